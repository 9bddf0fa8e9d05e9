// Package cache runs a part that answers the reads whose keys it holds. It knows no other kind.
package cache

import (
	"slices"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/keyed"
	"example.com/loadbook/sim/internal/base/lru"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/scaling"
)

type cache struct {
	machine.Cluster
	settings    *model.Cache
	nodeCaches  []*nodeCache // by node
	work        draw.Exponentials
	lifetimes   draw.Stream
	placing     *placing // nil if any node may hold any key
	memberships []membership
	group       *scaling.Group // nil if its nodes are fixed

	forFetch      *observe.Wait
	sharedFetches pool.Pool[sharedFetch]
	filling       []machine.FillLevel // by flow

	answers     observe.ReadStats
	reads, hits stats.Counter

	onWorked, onFetched, onShared machine.Step
	onLeftFetch                   func(*machine.Request, *observe.Failure)
}

// A nodeCache is what a cache adds to a node.
type nodeCache struct {
	*lru.Set
	mostEntries int                       // that it has had
	shared      keyed.Table[*sharedFetch] // of each key that is being fetched once for all
}

// Start returns a running cache.
func Start(w *machine.World, name string, settings *model.Cache) machine.Part {
	c := &cache{settings: settings, work: w.Stream(name, "work").Exponentials(), lifetimes: w.Stream(name, "ttl"), answers: w.NewReadStats()}
	c.Init(w, name, c.serve)
	c.group = scaling.NewGroup(&c.Cluster)
	c.onWorked, c.onFetched, c.onShared = c.lookUp, c.fetched, c.shared
	c.onLeftFetch = c.leftFetch
	c.WriteWork.Settings = c.Settings("work")
	c.forFetch = c.NewWait(result.StageFetch, "the fetch of a missing key")
	c.filling = make([]machine.FillLevel, len(w.Board.Flows))
	c.memberships = []membership{{nodes: slices.Clone(c.Serving.All)}}
	c.Memory.Watch(&c.reads, &c.hits)
	if settings.Placement != "" {
		c.startPlacing()
	}
	c.EquipNodes(func(*machine.Node) {
		own := &nodeCache{Set: lru.New(settings.Entries)}
		c.nodeCaches = append(c.nodeCaches, own)
		c.Memory.Grows(own.Bytes)
	})
	return c
}

func (c *cache) RoutesBlindly(*machine.Hop) bool { return !c.mayMoveKeys() }
func (c *cache) Describe(into *result.Result)    { c.group.Describe(into) }

// serve treats a dead node as a miss, as a cache's clients do.
func (c *cache) serve(r *machine.Request) {
	switch {
	case r.Node.Down:
		c.Offer(r)
		c.lookUp(r)
	case c.Admit(r):
		r.Node.Compute(r, nanos.Round(float64(c.settings.Work)*c.work.Next()), c.onWorked)
	}
}

func (c *cache) lookUp(r *machine.Request) {
	switch {
	case r.Read:
		c.read(r)
	case c.settings.OnWrite == "store" && !r.Node.Down:
		c.fetch(r, c.onFetched)
	default:
		c.drop(r, nil)
		c.passBy(r)
	}
}

// drop removes a write's keys from every node that may answer for them, but for one, and for any that is across a cut.
func (c *cache) drop(r *machine.Request, spared *machine.Node) {
	for item := range r.Weight {
		key, holders := r.KeyOf(item), c.Nodes
		if c.placing != nil {
			holders = c.Nodes[c.placing.nodeOf(key, r.Region):][:1]
		}
		for _, n := range holders {
			if n != spared && !c.Network.IsCut(r.Node, r.Region, n) {
				c.nodeCaches[n.Index].Drop(key)
			}
		}
		c.Budget.Charge(len(holders))
	}
}

// passBy sends a request on without a fetch. A dead node with nothing behind it can only fail the request.
func (c *cache) passBy(r *machine.Request) {
	if r.Node.Down && r.Hop.IsLast() {
		c.Refuse(r, c.Dead)
	} else {
		machine.PassOnAndReply(r)
	}
}

// read answers a batch only if it has all of its keys, and fresh.
func (c *cache) read(r *machine.Request) {
	c.reads.N += int64(r.Weight)
	c.filling[r.Flow].Lookups += int64(r.Weight)
	var last lru.Entry
	var found, fresh int32
	for item := range r.Weight {
		entry, ok := c.nodeCaches[c.homeOf(r, item).Index].Use(r.KeyOf(item))
		if !ok {
			continue
		}
		last, found = entry, found+1
		if int64(c.Now) < entry.Expires {
			fresh++
			r.NoteRead(r.KeyOf(item), entry.Version)
		}
	}
	switch single := r.Weight == 1; {
	case r.Node.Down:
		c.passBy(r)
	case fresh == r.Weight || single && found == 1 && c.settings.ServeStale:
		c.hits.N += int64(r.Weight)
		if fresh == 0 {
			c.share(r, false)
		}
		if single && last.Version != machine.NoVersion {
			r.Value, r.Source = last.Version, &c.answers
		}
		machine.Reply(r)
	case single && c.settings.Coalesce:
		c.share(r, true)
	default:
		c.hits.N += int64(fresh)
		c.fetch(r, c.onFetched)
	}
}

func (c *cache) Flush(n *machine.Node) { c.nodeCaches[n.Index].Clear() }
func (c *cache) Crash(n *machine.Node) { c.Flush(n) }

func (c *cache) Report(s stats.Span, put observe.Put) {
	c.Cluster.Report(s, put)
	put("hit_rate", float64(c.hits.Over(s))/float64(c.reads.Over(s)))
	put("skew", c.skew(s))
	put("moved", c.placing.moved(s))
	put("stale_reads", observe.StaleShare(s, &c.answers))
}

func (c *cache) Detail(s stats.Span, into *result.Span) {
	into.Samples[result.Column{Subject: c.Name, Measure: "hit_rate"}] = c.reads.Over(s)
	into.Samples[result.Column{Subject: c.Name, Measure: "stale_reads"}] = c.answers.Judged(s)
}
