package machine

import (
	"time"

	"example.com/loadbook/sim/internal/baggage"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine/batch"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/origin"
)

// A Step is the next thing to do with a request. Bind a method as one once, when its part starts, so that a request allocates nothing.
type Step func(*Request)

// A Waiter is told of a request's answer, and then releases the request.
type Waiter interface{ Answered(r *Request) }

// A Request is one piece of work for one node, or a step that a node takes in getting such work done, such as a call with retries.
type Request struct {
	Info
	Outcome
	Scope

	Hop    *Hop
	Node   *Node // that it is for; nil until one is picked
	Waiter Waiter
	Track  *observe.Track // nil unless it is in the sample whose time is accounted for

	Origin origin.Ref // the user's request that it is done for, if its flow follows those

	// State is what the part that has it keeps for it. A pointer there allocates nothing.
	State     any
	LaterWork time.Duration       // CPU time that it will need after its present step
	Start     time.Duration       // of a flow's request or a background task
	Expected  baggage.Expectation // of a read

	// Back is how long its answer travels. If AnswersAhead, its waiter is told as the answer leaves, and adds that time itself.
	Back         time.Duration
	AnswersAhead bool
	Background   bool // a part's own task, which is no one's request
	loans        int8 // times taken from the pool, less times released

	world *World
	bag   *baggage.Bag
	timer kernel.Timer
	next  Step // when what it waits for is over
	queuePlace
	visit
}

// Info is what sort of request it is. A child starts with its parent's.
type Info struct {
	Batch    *batch.Batch // that it serves, if any
	Caller   *Node        // that made the named call that it belongs to
	sender   *Node        // that it left for its part; nil for users
	Size     int64        // in bytes
	Key      int64
	Flow     int32 // its index
	Region   int32
	Segment  int32 // in which it arrived
	Weight   int32 // requests that it stands for: more than one in a batch
	Late     int32 // those of them that were made in the cool-down
	Priority int16 // 1 goes first, and 0 last
	Delivery int16 // of the batch that it serves, from 0
	Read     bool

	usedInRegion bool // the nearest part before it that uses its answer is in this region
}

// An Outcome is what an answer says.
type Outcome struct {
	Failure   *observe.Failure   // nil for a success
	Value     int64              // the sum or the version that a read found, or the version that a write made
	Source    *observe.ReadStats // of the part that gave the version; nil if the value is not one
	Counted   bool               // in the source
	Freshness observe.Freshness
}

// NewRequest returns a blank one.
func (w *World) NewRequest() *Request {
	r := w.requests.get(w)
	*r = Request{}
	r.world, r.timer.Target, r.loans = w, r, 1
	return r
}

// NewBackgroundTask returns a request for a part's own work.
func (w *World) NewBackgroundTask() *Request {
	r := w.NewRequest()
	r.Background, r.Flow, r.Segment = true, int32(len(w.Board.Flows)), w.Segment
	return r
}

// Child returns a request that is made on this one's behalf, at the same node, and that this one waits for.
// Its role names it in a trace.
func (r *Request) Child(h *Hop, waiter Waiter, role string) *Request {
	child := r.derive(h, waiter)
	child.Tries, child.Unawaited, child.abandoned = r.Tries, r.Unawaited, r.abandoned
	r.Adopt(child)
	if r.stopper != nil {
		child.inheritStopper(r)
	}
	if r.Track != nil {
		child.Track = r.Track.Child(role, h.Route)
	}
	return child
}

// Offshoot is like Child, for a request that this one does not wait for.
func (r *Request) Offshoot(h *Hop, waiter Waiter, role string) *Request {
	offshoot := r.derive(h, waiter)
	if r.Track != nil {
		offshoot.Track = r.Track.Branch(role, h.Route)
		offshoot.Track.Abandon(nil)
	}
	return offshoot
}

func (r *Request) derive(h *Hop, waiter Waiter) *Request {
	derived := r.world.NewRequest()
	derived.Info, derived.Hop, derived.Waiter, derived.host = r.Info, h, waiter, r.host
	derived.Batch.Retain()
	derived.Origin = r.Origin.Retain()
	derived.bag = r.bag.Retain()
	return derived
}

// KeepSubject returns a request that goes nowhere, and only keeps what this one is about. It must be released.
func (r *Request) KeepSubject() *Request {
	kept := r.derive(r.Hop, nil)
	kept.host = nil
	return kept
}

// TakeSubject makes a request be about what a kept one is. That is left fit only to be released.
func (r *Request) TakeSubject(kept *Request) {
	r.Key, r.Size, r.Read = kept.Key, kept.Size, kept.Read
	r.Batch, kept.Batch = kept.Batch, r.Batch
	r.Origin, kept.Origin = kept.Origin, r.Origin
}

// Release ends a request's life. Any children that it still has are abandoned.
func (r *Request) Release() {
	if r.bag != nil {
		r.handBackBag()
	}
	r.leaveParent()
	for r.firstChild != nil {
		r.firstChild.Abandon(r.world.unneeded)
		r.firstChild.leaveParent()
	}
	if r.stopper != nil {
		r.dropStopper()
	}
	if r.abandoned && r.cpuTime > 0 {
		r.countWaste()
	}
	if r.Track != nil {
		r.Track.End(r.Failure)
	}
	if r.Batch != nil {
		r.Batch.Release()
	}
	r.Origin.Release()
	r.world.requests.put(r)
}

// After takes a step once some time has passed.
func (r *Request) After(delay time.Duration, then Step) {
	r.next = then
	r.world.Set(&r.timer, r.world.Now+delay)
}

// Ring takes the step that After was given.
func (r *Request) Ring() { r.next(r) }

// endWait takes a request out of its queue, and stops its timer. It reports false if it had neither.
func (r *Request) endWait() bool {
	q, isTimed := r.queue, r.timer.IsSet()
	r.timer.Cancel()
	r.cutWorkShort()
	if q != nil {
		q.Remove(r)
	}
	return q != nil || isTimed
}

// Await sets the step that Resume takes, once the request's children have done what it needs.
func (r *Request) Await(then Step) { r.next = then }

// Resume goes on with a request whose children have given it its outcome.
func (r *Request) Resume() {
	if r.Cancelled != nil {
		r.Failure = r.Cancelled
	}
	r.next(r)
}

// Moot is nil, or how a request fails that is not worth serving: it has been stopped, or the load has, and no figure depends on it.
// Without the latter, an overloaded board would take far longer to work off its cool-down's backlog than to make it.
func (r *Request) Moot() *observe.Failure {
	if r.isStopped() {
		return r.Cancelled
	}
	if w := r.world; !w.LoadGoesOn() && !r.Background {
		if r.Late == r.Weight {
			return w.unmeasured
		}
		return w.Cutoff()
	}
	return nil
}

// Dispatch hands a request to the part that its hop leads to, unless it has been stopped.
func Dispatch(r *Request) {
	if r.host != nil {
		r.sender = r.host
	}
	if r.stopper != nil {
		if r.Cancelled != nil {
			r.Failure = r.Cancelled
			r.After(0, TellWaiter)
			return
		}
		r.stopper.sent = true
	}
	r.host, r.Unawaited = nil, false
	r.Hop.Sent.N += int64(r.Weight)
	r.Hop.To.Send(r)
}

// TellWaiter tells a request's waiter of its outcome, with no trip.
func TellWaiter(r *Request) { r.Waiter.Answered(r) }

// PassOn has whatever lies behind a request's part done: the rest of its path, or else its calls.
// It then takes a step, with the outcome of that in the request.
func (r *Request) PassOn(then Step) {
	switch h := r.Hop; {
	case h.Next != nil:
		r.PassTo(nil, then)
	case h.Calls != nil:
		r.Await(then)
		h.Calls.Make(r)
	default:
		r.CarriedOut()
		then(r)
	}
}

// PassTo is PassOn along the path, to a node of the next part that has been picked, if any has.
func (r *Request) PassTo(n *Node, then Step) {
	r.Await(then)
	child := r.Child(r.Hop.Next, r, "hop")
	child.Node, child.Outcome = n, r.Outcome
	Dispatch(child)
}

// Answered makes a request the waiter of the child that it passed on.
func (r *Request) Answered(child *Request) {
	r.Outcome = child.Outcome
	child.Release()
	r.Resume()
}

// PassOnAndReply passes a request on, and then replies.
func PassOnAndReply(r *Request) { r.PassOn(Reply) }
