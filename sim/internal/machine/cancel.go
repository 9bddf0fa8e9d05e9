package machine

import (
	"cmp"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/observe"
)

// How a request is stopped: by its deadline, or by a cancellation that comes down its tree.
//
// Either way its sender stops waiting, and it starts nothing more. Past its deadline it stays in a queue, and is dropped
// when its turn comes. A cancelled one leaves at once. Each request is stopped in an event of its own, so that no part is
// re-entered in the middle of a step.

// A stopper belongs to a request that can be stopped. Each of that request's children has one too.
type stopper struct {
	request *Request
	timer   kernel.Timer

	deadline  time.Duration    // kernel.Never if it has none
	overdue   *observe.Failure // how it fails past that
	cancelled *observe.Failure // why, once a cancellation is on its way to it

	cancels  bool // it is cancelled when its caller stops waiting
	inCaller bool // its caller has it, and any wait of its own is the caller's
	sent     bool // to a part, and its sender still waits
}

func (r *Request) ensureStopper() *stopper {
	if r.stopper == nil {
		s := r.world.stoppers.Get()
		*s = stopper{request: r, deadline: kernel.Never}
		s.timer.Target, r.stopper = s, s
	}
	return r.stopper
}

func (r *Request) dropStopper() {
	r.stopper.timer.Cancel()
	r.world.stoppers.Put(r.stopper)
	r.stopper = nil
}

// CanBeStopped reports whether a request has a deadline, or may be cancelled.
func (r *Request) CanBeStopped() bool { return r.stopper != nil }

// isStopped reports whether a request may start no more work.
func (r *Request) isStopped() bool { return r.Cancelled != nil && !r.Committing && !r.Background }

// Deadline is kernel.Never if a request has none.
func (r *Request) Deadline() time.Duration {
	if r.stopper == nil {
		return kernel.Never
	}
	return r.stopper.deadline
}

// SetDeadline stops a request at a time, and the children that it has from now on. An earlier deadline stays.
func (r *Request) SetDeadline(at time.Duration, overdue *observe.Failure) {
	s := r.ensureStopper()
	if at >= s.deadline {
		return
	}
	s.deadline, s.overdue = at, overdue
	if at <= r.world.Now {
		r.Cancelled = cmp.Or(r.Cancelled, overdue)
	} else {
		r.world.Set(&s.timer, at)
	}
}

// CancelIfAbandoned has a request cancelled, with all below it, once its caller no longer waits for it.
func (r *Request) CancelIfAbandoned() { r.ensureStopper().cancels = true }

// StayWithCaller says that a request goes nowhere itself, so that being stopped ends its pause or its wait for a place.
func (r *Request) StayWithCaller() {
	if r.stopper != nil {
		r.stopper.inCaller = true
	}
}

// inheritStopper gives a new child what stops its parent.
func (r *Request) inheritStopper(parent *Request) {
	r.Cancelled = parent.Cancelled
	r.SetDeadline(parent.stopper.deadline, parent.stopper.overdue)
}

// Abandon notes that a request's caller has stopped waiting for it, and why.
func (r *Request) Abandon(why *observe.Failure) {
	r.markAbandoned()
	r.ForgetVanished()
	if r.stopper != nil && r.stopper.cancels {
		r.stopper.cancel(why)
	}
}

// ShieldChildren lets a request's children finish whatever becomes of it, as the copies of a write must.
func (r *Request) ShieldChildren() {
	for r.firstChild != nil {
		child := r.firstChild
		child.leaveParent()
		if child.stopper != nil {
			child.dropStopper()
		}
	}
}

// Shield keeps a new child from being stopped with its parent, or abandoned.
func (r *Request) Shield() {
	if r.stopper != nil {
		r.dropStopper()
	}
	r.Cancelled, r.abandoned, r.shielded = nil, false, true
}

// StandFor has a batch stopped with the one message that it carries, or once the last of several is past its deadline.
func (r *Request) StandFor(messages []*Request) {
	r.abandoned = !slices.ContainsFunc(messages, func(m *Request) bool { return !m.abandoned })
	if len(messages) == 1 {
		messages[0].Adopt(r)
	}
	r.ShareDeadline(slices.MaxFunc(messages, func(a, b *Request) int { return cmp.Compare(a.Deadline(), b.Deadline()) }))
}

// ShareDeadline has a request that works for another, and is not its child, stopped no later than that is.
func (r *Request) ShareDeadline(other *Request) {
	if other.stopper != nil {
		r.inheritStopper(other)
	}
}

func (s *stopper) cancel(why *observe.Failure) {
	if w := s.request.world; s.cancelled == nil {
		s.cancelled = why
		w.Set(&s.timer, w.Now)
	}
}

// Ring frees the sender at once. The part that has the request hears of a cancellation after a trip, and of a deadline from its own clock.
func (s *stopper) Ring() {
	r, w := s.request, s.request.world
	if s.cancels {
		s.cancelled = cmp.Or(s.cancelled, s.overdue)
	}
	why := cmp.Or(s.cancelled, s.overdue)
	if !s.sent {
		s.stop(why)
		return
	}
	s.sent = false
	standIn := r.disown(why)
	heardAt := min(w.Now+r.Back, s.deadline)
	if r.Node != nil && r.crossesCut(r.Node, w.Now, heardAt) {
		s.cancelled, heardAt = nil, s.deadline // the cancellation vanishes
	}
	if heardAt <= w.Now {
		s.stop(why)
	} else if heardAt != kernel.Never {
		w.Set(&s.timer, heardAt)
	}
	TellWaiter(standIn)
}

func (s *stopper) stop(why *observe.Failure) {
	r, q := s.request, s.request.queue
	r.Cancelled = cmp.Or(r.Cancelled, why)
	for child := r.firstChild; child != nil && s.cancelled != nil; child = child.older {
		if child.stopper != nil {
			child.stopper.cancel(why)
		}
	}
	switch {
	case r.Committing:
	case s.inCaller:
		if r.endWait() {
			r.Resume()
		}
	case q != nil:
		if s.cancelled != nil && q.DropsCancelled {
			r.timer.Cancel()
			q.Drop(r, r.Cancelled)
		}
	case r.isVisitor && r.host != nil && r.host.cluster.Traits.Interrupts && r.timer.IsSet():
		r.endWait()
		refuseStopped(r)
	}
}

func refuseStopped(r *Request) { r.Node.cluster.Refuse(r, r.Cancelled) }
