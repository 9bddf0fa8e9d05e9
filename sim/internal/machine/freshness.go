package machine

import (
	"example.com/loadbook/sim/internal/baggage"
	"example.com/loadbook/sim/internal/observe"
)

// A read is stale if it lacks a write whose sender had been answered before the read began.

// BeginAccess is called as a sender sends a request that has its key.
func (r *Request) BeginAccess() {
	if r.Hop.Records != nil {
		r.beginAccess()
	}
}

func (r *Request) beginAccess() {
	switch h := r.Hop; {
	case r.Read:
		r.Expected = h.Records.Expect(r.Key)
	case h.deferred != nil && r.Weight == 1:
		r.bag = r.world.bags.WithPromises(r.bag, h.deferred, r.Key)
	}
}

// EndAccess is called as the sender hears the answer. A read is judged in some segment.
func (r *Request) EndAccess(segment int32) {
	if r.Hop.Records != nil && r.Failure == nil {
		r.endAccess(segment)
	}
}

func (r *Request) endAccess(segment int32) {
	switch records := r.Hop.Records; {
	case r.Read && r.Source != nil:
		r.judge(segment)
		r.NoteRead(r.Key, r.Value)
	case !r.Read:
		if r.Source == records.Reads() && r.Batch == nil {
			records.Told(r.Key, r.Value)
		}
		if r.bag != nil {
			r.bag.TellStores(r.Hop.deferred)
		}
	}
}

func (r *Request) judge(segment int32) {
	verdict := observe.Fresh
	if !r.Hop.Records.Meets(r.Expected, r.Value) {
		verdict = observe.Stale
	}
	if !r.Counted {
		r.Source.Count(segment, verdict)
	}
	r.Freshness, r.Counted = max(r.Freshness, verdict), true
}

// NoteRead remembers the version of a key that a read has found, if a later write may go by it.
func (r *Request) NoteRead(key, version int64) {
	if records := r.Hop.Records; records != nil && version != NoVersion && records.NeedsLastReads() {
		r.bag = r.world.bags.WithRead(r.bag, records, key, version)
	}
}

// LastRead returns the version of its record that a request last read, or 0 if it has read none.
func (r *Request) LastRead(records baggage.Records) int64 {
	version, found := r.bag.LastRead(records, r.Key)
	if !found {
		version, _ = r.Batch.BagOfItem().LastRead(records, r.Key)
	}
	return version
}

// KeepPromises notes the version that a write has made.
func (r *Request) KeepPromises(records baggage.Records, version int64) {
	if r.bag != nil || r.Batch != nil {
		write := baggage.DeferredWrite{Route: r.Hop.Route, Records: records}
		r.bag.KeepPromises(write, r.Key, version)
		r.Batch.BagOfItem().KeepPromises(write, r.Key, version)
	}
}

func (r *Request) handBackBag() {
	if r.parent != nil {
		r.parent.bag = r.world.bags.WithReadsOf(r.parent.bag, r.bag)
	}
	r.world.bags.Release(r.bag)
}
