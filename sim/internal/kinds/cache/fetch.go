package cache

import (
	"time"

	"example.com/loadbook/sim/internal/base/lru"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
)

// A fetch fills an entry when its answer comes back: that of a read that missed, or of a write that is stored.

// A sharedFetch is one that the reads of a key at a node have in common.
//
// It has the deadline of the read that it is made for, and is cancelled when the last of its reads is. If it is stopped
// while others still wait, it is made again for them. The refresh of a stale entry is made for no read.
type sharedFetch struct {
	waiting machine.WaitQueue
	fetch   *machine.Request
}

func (c *cache) fetch(r *machine.Request, then machine.Step) {
	c.filling[r.Flow].Fetching++
	r.PassOn(then)
}

func (c *cache) fetched(r *machine.Request) {
	c.keep(r)
	machine.Reply(r)
}

// keep makes the entries follow a fetch that has been answered.
func (c *cache) keep(r *machine.Request) {
	c.filling[r.Flow].Fetching--
	switch {
	case !r.Read && r.Failure != nil:
		c.drop(r, nil) // the write may have taken effect all the same
	case !r.Read:
		c.drop(r, r.Node)
		c.fill(r)
	case r.Failure == nil:
		c.fill(r)
	}
}

// share makes sure that one fetch of a read's key is under way, and can have the read wait for it.
func (c *cache) share(r *machine.Request, waits bool) {
	slot := c.nodeCaches[r.Node.Index].shared.Ensure(r.Key)
	isUnderWay := *slot != nil
	if !isUnderWay {
		*slot = c.sharedFetches.Get()
		(*slot).waiting.Init(c.forFetch, nil)
		(*slot).waiting.DropsCancelled, (*slot).waiting.OnDrop = true, c.onLeftFetch
	}
	f := *slot
	if waits {
		f.waiting.Push(r)
	}
	if !isUnderWay {
		c.startShared(f, r)
	}
}

func (c *cache) startShared(f *sharedFetch, read *machine.Request) {
	fetch := read.Offshoot(read.Hop, nil, "fetch")
	fetch.Node, fetch.State, f.fetch = read.Node, f, fetch
	if f.waiting.Len() > 0 {
		fetch.ShareDeadline(read)
	}
	fetch.BeginAccess()
	fetch.Track.Take(c.forFetch.Stage)
	c.fetch(fetch, c.onShared)
}

// leftFetch fails a read that has been cancelled.
func (c *cache) leftFetch(read *machine.Request, why *observe.Failure) {
	if f := *c.nodeCaches[read.Node.Index].shared.Find(read.Key); f.waiting.Len() == 0 && f.fetch.CanBeStopped() {
		f.fetch.CancelIfAbandoned()
		f.fetch.Abandon(why)
	}
	c.Refuse(read, why)
}

// mostPatient returns the read with the latest deadline among those that still want a fetch, or nil.
func (c *cache) mostPatient(f *sharedFetch) (most *machine.Request) {
	for r, _ := f.waiting.Ends(); r != nil; r = r.NextToArrive() {
		if r.Cancelled == nil && r.Deadline() > c.Now && (most == nil || r.Deadline() > most.Deadline()) {
			most = r
		}
	}
	return most
}

// shared answers the reads that wait for a fetch. The fetch is judged by when it began, so if a read that joined it
// later finds it old, that is the cache's doing and not the store's.
func (c *cache) shared(fetch *machine.Request) {
	c.keep(fetch)
	fetch.EndAccess(fetch.Segment)
	f, result, node, key, wasStopped := fetch.State.(*sharedFetch), fetch.Outcome, fetch.Node, fetch.Key, fetch.Cancelled != nil
	if result.Source != nil {
		result.Source, result.Counted = &c.answers, false
	}
	fetch.Track.GiveBack(c.forFetch.Stage)
	fetch.Release()
	if wasStopped {
		if read := c.mostPatient(f); read != nil {
			c.startShared(f, read)
			return
		}
	}
	c.nodeCaches[node.Index].shared.Delete(key)
	for f.waiting.Len() > 0 {
		r := f.waiting.Pop()
		r.Outcome = result
		machine.Reply(r)
	}
	c.sharedFetches.Put(f)
}

// fill stores a request's keys. A cache that stores writes never puts an older version over a newer one.
func (c *cache) fill(r *machine.Request) {
	for item := range r.Weight {
		n, key, version := c.homeOf(r, item), r.KeyOf(item), r.VersionOf(item)
		if n.Down || !n.IsServing() {
			continue
		}
		entries := c.nodeCaches[n.Index]
		if c.settings.OnWrite == "store" && version != machine.NoVersion {
			held, _ := entries.Use(key)
			version = max(version, held.Version)
		}
		entry := lru.Entry{Expires: int64(c.expiry(1)), Version: version}
		entries.Put(key, entry)
		if entries.Len() > entries.mostEntries {
			entries.mostEntries++
			c.gained(r, entries, key, entry)
		}
	}
}

// expiry returns when an entry that is stored now expires, if it has some share of its life left.
func (c *cache) expiry(left float64) time.Duration {
	s := c.settings
	if s.TTL == 0 {
		return kernel.Never
	}
	return c.Now + nanos.Round(float64(s.TTL)*c.lifetimes.Shortened(float64(s.TTLJitter))*left)
}
