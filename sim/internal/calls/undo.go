package calls

import (
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/origin"
)

// How a sequence that has failed undoes the calls that had succeeded, latest first.
//
// The request waits for its undos, and nothing stops them but the death of its node. The saga lives only in that
// node's memory, so what it had done is then stranded, unless a retry or a redelivery takes it over.

// A saga is what a sequence has done that it may have to undo, and what has failed and may have taken effect all the same.
type saga struct{ done, failed []*undoable }

// follow gives a request the idempotency key of a step from its parent's place.
func follow(r *machine.Request, step origin.Step, isPartOfParent bool) {
	if isPartOfParent {
		r.Origin.FollowToPart(step)
	} else {
		r.Origin.Follow(step)
	}
}

// An undoable is a call that has an undo. It hears the call's answer before the sequence does, and later that of the undo.
type undoable struct {
	listed
	sequence *sequence
	round    int
	segment  int32            // in which it was made
	subject  *machine.Request // once it has succeeded, a blank request with its key, op and size
}

// watch takes the request for a call that is about to be made.
func (s *sequence) watch(r *machine.Request, call listed) {
	u := s.steps.directory.undoables.Get()
	*u = undoable{listed: call, sequence: s, round: r.Origin.Round(call.place), segment: call.world.Segment}
	r.Origin.Follow(u.madeAs())
	r.Waiter = u
}

func (u *undoable) madeAs() origin.Step { return u.place.Nth(u.round) }

func (u *undoable) Answered(r *machine.Request) {
	s := u.sequence
	switch {
	case u.subject != nil:
		u.ended(r)
	case r.Failure == nil:
		s.request.Origin.Heard(u.madeAs())
		u.subject = r.KeepSubject()
		s.done = append(s.done, u)
		s.Answered(r)
	default:
		s.failed = append(s.failed, u)
		s.Answered(r)
	}
}

// undoLatest goes on with a sequence that has failed.
func (s *sequence) undoLatest() {
	if len(s.done) == 0 || s.request.HostIsDown() {
		for _, u := range s.done {
			u.strand()
		}
		for _, u := range s.failed {
			s.request.Origin.Failed(u.madeAs(), &u.unheard[u.segment])
		}
		s.forgetCalls()
		s.finish()
		return
	}
	u := s.done[len(s.done)-1]
	r := s.request.Child(u.first, u, "undo")
	r.Shield()
	r.TakeSubject(u.subject)
	r.Origin.Follow(origin.UndoStep)
	r.Caller = s.caller
	u.undo.Recover(r, machine.TellWaiter)
}

// ended takes the answer to an undo. One that is rejected has not undone anything either.
func (u *undoable) ended(undo *machine.Request) {
	s := u.sequence
	if undo.Failure == nil {
		u.undone[u.segment] += int64(s.request.Weight)
		s.request.Origin.Undone(u.place, u.round)
	} else {
		u.strand()
	}
	undo.Release()
	s.done = s.done[:len(s.done)-1]
	u.forget()
	s.undoLatest()
}

// strand counts a call that is left standing, unless another attempt at its request can take it over.
func (u *undoable) strand() {
	if u.isIdempotent {
		u.sequence.request.Origin.Strand(u.madeAs(), &u.stranded[u.segment])
	} else {
		u.stranded[u.segment] += int64(u.sequence.request.Weight)
	}
}

// keepDone ends a saga all of whose steps have been made.
func (s *sequence) keepDone() {
	for _, u := range s.done {
		var revoked *int64
		if u.isIdempotent {
			revoked = &u.revoked[u.segment]
		}
		s.request.Origin.Finished(u.place, u.round, revoked)
	}
	for _, optional := range s.failed {
		s.request.Origin.Heard(optional.madeAs())
	}
	s.forgetCalls()
}

func (u *undoable) forget() {
	u.subject.Release()
	u.sequence.steps.directory.undoables.Put(u)
}

func (s *sequence) forgetCalls() {
	for _, u := range s.done {
		u.forget()
	}
	for _, u := range s.failed {
		s.steps.directory.undoables.Put(u)
	}
	s.done, s.failed = s.done[:0], s.failed[:0]
}
