package calls

import (
	"cmp"
	"slices"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/origin"
	"example.com/loadbook/sim/internal/routing"
)

// A Fan sends legs of a request to different nodes of one part, and resumes the request when enough have succeeded.
type Fan struct {
	width        int
	atOnce       int
	join         Join        // that each request starts with
	scatters     bool        // its legs go to different shards, where the key decides the node
	toEveryShard bool        // they do so whatever lies on their way
	legs         origin.Step // gives each leg an idempotency key of its own
	role         string
	send         machine.Step

	world   *machine.World
	draws   *draw.Stream
	decks   map[viewpoint]*deck
	fanOuts pool.Pool[fanOut]
}

// NewFan returns a service's, which sends all its legs at once by a caller, and waits for all.
func NewFan(width int, caller *Caller) *Fan {
	return &Fan{
		width: width, atOnce: width, join: All(width), scatters: true, role: "leg", send: caller.Call,
		legs: origin.NewStep("legs of " + caller.name), world: caller.world, draws: caller.Picks, decks: map[viewpoint]*deck{},
	}
}

// newCopyFan returns that of a call which is made several times.
func newCopyFan(c *model.Call, width int, caller *Caller, send machine.Step) *Fan {
	join := Quorum(cmp.Or(c.WaitFor, width), width)
	join.patient = c.Optional || !model.IsAwaited(c) // copies whose failure costs the request nothing are all made, and all heard
	return &Fan{
		width: width, atOnce: min(cmp.Or(c.AtOnce, width), width), join: join, toEveryShard: c.To == model.EveryShard, role: "copy", send: send,
		legs: origin.NewStep("legs of " + caller.name), world: caller.world, draws: caller.Picks, decks: map[viewpoint]*deck{},
	}
}

// A deck is a part's nodes as callers in one region see them: the near ones first. Each group is reshuffled for every request.
type deck struct {
	order   []int32
	near    int
	version int
}

type viewpoint struct {
	serving *machine.NodeSet
	region  int32
}

func newDeck(serving *machine.NodeSet, region int32) *deck {
	near := serving.Near(region)
	far := slices.DeleteFunc(slices.Clone(serving.All), func(node int32) bool { return slices.Contains(near, node) })
	return &deck{slices.Concat(near, far), len(near), serving.Version}
}

// A fanOut is one request's legs.
type fanOut struct {
	Join
	fan       *Fan
	request   *machine.Request
	key       int64 // the request's
	hop       *machine.Hop
	nodes     []int32 // for the legs, in turn; empty if each goes to another shard of a service
	sent      int
	scattered bool // each leg after the first has a sibling of the key
}

// Out sends a request's legs over a hop, and takes a step when their outcome is known.
func (f *Fan) Out(request *machine.Request, h *machine.Hop, then machine.Step) {
	request.Await(then)
	o := f.fanOuts.Get()
	*o = fanOut{Join: f.join, fan: f, request: request, key: request.Key, hop: h, nodes: o.nodes[:0]}
	o.scattered = f.toEveryShard || f.scatters && h.LeadsToShards()
	if !o.scattered || !h.Cluster.HasShards() {
		o.nodes = f.deal(o.nodes, h.Cluster.ServingFor(request.Key), request.Region)
	}
	for o.sent < f.atOnce && f.world.Err() == nil {
		o.sendLeg()
	}
}

// deal picks a different node for each leg, as far as there are enough, and those in the caller's region before any other.
func (f *Fan) deal(nodes []int32, serving *machine.NodeSet, region int32) []int32 {
	d := f.decks[viewpoint{serving, region}]
	if d == nil || d.version != serving.Version {
		d = newDeck(serving, region)
		f.decks[viewpoint{serving, region}] = d
	}
	legs := min(f.width, len(d.order))
	for i := range legs {
		end := len(d.order)
		if i < d.near {
			end = d.near
		}
		j := i + f.draws.Below(end-i)
		d.order[i], d.order[j] = d.order[j], d.order[i]
	}
	return append(nodes, d.order[:legs]...)
}

// nextNode returns nil if the next leg is to find a node by itself.
func (o *fanOut) nextNode() *machine.Node {
	if len(o.nodes) == 0 {
		return nil
	}
	part := o.hop.Cluster
	n := part.Nodes[o.nodes[o.sent%len(o.nodes)]]
	hasOtherKey := part.HasShards() && o.hop.Route.Keys != nil && !o.fan.scatters
	if !n.IsServing() || hasOtherKey { // it may have been scaled away since they were picked
		return nil
	}
	return n
}

func (o *fanOut) sendLeg() {
	leg := o.request.Child(o.hop, o, o.fan.role)
	leg.Node = o.nextNode()
	if leg.Origin.IsFollowed() {
		follow(leg, o.fan.legs.Nth(o.sent), o.hop.Route.InSaga)
	}
	if o.scattered {
		leg.ReplaceKeys(func(key int64) int64 { return key + int64(o.sent)*routing.SiblingStep })
		leg.BeginAccess()
	}
	o.sent++
	o.fan.send(leg)
}

func (o *fanOut) Answered(leg *machine.Request) {
	f, request := o.fan, o.request
	if o.scattered {
		leg.EndAccess(leg.Segment)
		if leg.Key != o.key {
			leg.Source = nil // its version is another record's
		}
	}
	settles := o.Hear(&leg.Outcome)
	leg.Release()
	for ; !o.settled && request.Cancelled != nil && o.sent < f.width; o.sent++ {
		settles = o.Hear(&machine.Outcome{Failure: request.Cancelled})
	}
	result := o.Outcome
	switch {
	case !o.settled && o.sent < f.width:
		o.sendLeg()
	case o.Unheard == f.width-o.sent:
		f.fanOuts.Put(o)
	}
	if settles {
		request.Outcome = result
		request.Resume()
	}
}
