// Package origin follows a user's request through all that is done for it: its attempts, its messages, and the calls
// that nobody waits for. It says when all of that has ended, whether any was lost, and which effects it has had.
//
// Only flows that need it have origins. The package knows no request, node or kind of part.
package origin

import (
	"hash/fnv"
	"iter"
	"time"

	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/observe"
)

// An Origin is one request of a flow, or a batch of them. It lives until nothing more is being done for it.
type Origin struct {
	flow    *Flow
	holders int
	items   []Ref // of a batch

	start, end time.Duration
	segment    int32
	poisoned   bool
	failure    *observe.Failure // that the user was given
	lost       bool
	effects    effectTable
	doubts     []doubt
}

// A Ref is a place in the tree of an origin's calls. Retries, hedges and redeliveries have the same place, and other
// calls have others, so it serves as an idempotency key. The zero one follows nothing, and all its methods do nothing.
type Ref struct {
	origin *Origin
	// path is the sum of the steps from the flow to here. A batch's can thus be added to that of each of its requests.
	path uint64
}

// A Step leads from a request to one of its calls, or from a call to one of its copies.
type Step uint64

// NewStep returns the one with some name.
func NewStep(name string) Step {
	h := fnv.New64a()
	h.Write([]byte(name))
	return Step(h.Sum64()).Nth(0)
}

// Nth returns one of a series of steps that have nothing in common. It is the finalizer of SplitMix64.
func (s Step) Nth(n int) Step {
	z := uint64(s) + uint64(n+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return Step(z ^ z>>31)
}

// A Flow has the origins of one flow, and records how they end.
type Flow struct {
	Lag  observe.Latencies // from a request's start until the end of all its work
	Lost []int64           // by segment: requests that succeeded, and whose later work failed

	doubts []doubt // of the calls that have failed
	spare  pool.Pool[Origin]
}

// NewFlow returns an empty record.
func NewFlow(r *observe.Recorder) *Flow {
	return &Flow{Lag: r.NewLatencies(), Lost: make([]int64, r.Segments())}
}

func (f *Flow) newOrigin() *Origin {
	o := f.spare.Get()
	*o = Origin{flow: f, holders: 1, items: o.items[:0], effects: o.effects.emptied(), doubts: o.doubts[:0]}
	return o
}

// Begin starts to follow a request.
func (f *Flow) Begin(start time.Duration, segment int32, poisoned bool) Ref {
	o := f.newOrigin()
	o.start, o.segment, o.poisoned = start, segment, poisoned
	return Ref{origin: o}
}

// IsFollowed reports whether there is an origin.
func (r Ref) IsFollowed() bool { return r.origin != nil }

// Retain returns a copy that keeps the origin alive until it is released.
func (r Ref) Retain() Ref {
	if r.origin != nil {
		r.origin.holders++
	}
	return r
}

// Release undoes Retain.
func (r Ref) Release() {
	if r.origin != nil {
		r.origin.release()
	}
}

func (o *Origin) release() {
	o.holders--
	if o.holders > 0 {
		return
	}
	o.countDebts()
	for _, item := range o.items {
		item.Release()
	}
	if len(o.items) == 0 {
		o.flow.Lag.Record(o.segment, o.end-o.start, o.failure)
		if o.lost && o.failure == nil {
			o.flow.Lost[o.segment]++
		}
	}
	o.flow.spare.Put(o)
}

// Follow moves a ref on by a step.
func (r *Ref) Follow(s Step) { r.path += uint64(s) }

// Absorb makes the ref of a batch, which starts as the zero one, stand for one more request of the same flow.
func (r *Ref) Absorb(item Ref) {
	if item.origin == nil {
		return
	}
	if r.origin == nil {
		r.origin = item.origin.flow.newOrigin()
	}
	r.origin.items = append(r.origin.items, item.Retain())
}

// NarrowTo makes the ref of a batch stand for just one of its requests.
func (r *Ref) NarrowTo(item int32) {
	if batch := *r; batch.origin != nil && len(batch.origin.items) > 0 {
		*r = batch.item(int(item)).Retain()
		batch.Release()
	}
}

func (r Ref) item(i int) Ref {
	item := r.origin.items[i]
	item.path += r.path
	return item
}

// Items yields the ref of each request in a batch, or else the ref itself.
func (r Ref) Items() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		if r.origin == nil {
			return
		}
		if len(r.origin.items) == 0 {
			yield(r)
			return
		}
		for i := range r.origin.items {
			if !yield(r.item(i)) {
				return
			}
		}
	}
}

// IsPoisoned reports whether the request is poison, or any in the batch is.
func (r Ref) IsPoisoned() bool {
	for item := range r.Items() {
		if item.origin.poisoned {
			return true
		}
	}
	return false
}

// Segment returns the one in which a single request arrived.
func (r Ref) Segment() int32 { return r.origin.segment }

// Answered notes what the user was told, and when.
func (r Ref) Answered(at time.Duration, failure *observe.Failure) {
	if o := r.origin; o != nil {
		o.end, o.failure = max(o.end, at), failure
	}
}

// Ended notes the end of some work whose outcome the user does not hear.
func (r Ref) Ended(at time.Duration, lost bool) {
	for item := range r.Items() {
		o := item.origin
		o.end, o.lost = max(o.end, at), o.lost || lost
	}
}
