package calls

import (
	"fmt"

	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/origin"
)

// Steps are a list of calls, such as a route's then. They run in order, and the calls of one step run side by side.
type Steps struct {
	directory *Directory
	calls     [][]listed
	role      string // of each call, in a trace
	isSaga    bool   // some call has an undo
}

// A listed call is one at its place in a list, which gives it an idempotency key of its own.
type listed struct {
	*Named
	place  origin.Step
	isPart bool // of the effect of the call that makes it
}

// Steps takes the name of what has a list of calls, and their role in a trace. It returns nil if the list is empty.
func (d *Directory) Steps(owner, role string, list model.Steps) *Steps {
	if len(list) == 0 {
		return nil
	}
	s := &Steps{directory: d, role: role}
	for step, names := range list {
		var sideBySide []listed
		for side, name := range names {
			call := d.Named(name)
			isPart := call.route.InSaga && d.world.Topology.IsPartOfEffect(call.route, step == len(list)-1)
			sideBySide = append(sideBySide, listed{call, origin.NewStep(fmt.Sprintln(owner, role, step, side)), isPart})
			s.isSaga = s.isSaga || call.undo != nil
		}
		s.calls = append(s.calls, sideBySide)
	}
	return s
}

// Make and MakeInTransaction are those of [machine.Calls].
func (s *Steps) Make(r *machine.Request)              { s.start(r, r.Node, false) }
func (s *Steps) MakeInTransaction(r *machine.Request) { s.start(r, r.Node, true) }

// Recover makes the calls for a request that stands for something that has failed, at the node that is its Caller.
// It then takes a step, with their outcome in the request.
func (s *Steps) Recover(r *machine.Request, then machine.Step) {
	r.Outcome = machine.Outcome{}
	r.Await(then)
	s.start(r, r.Caller, true)
}

// A sequence makes the calls of one request, a step at a time.
type sequence struct {
	Join
	steps       *Steps
	request     *machine.Request // nil once it is resumed
	caller      *machine.Node
	left        [][]listed // the steps that are still to be made
	uncommitted bool
	saga
}

func (s *Steps) start(request *machine.Request, caller *machine.Node, uncommitted bool) {
	own := s.directory.sequences.Get()
	// A saga hears the rest of a step that has failed, since what succeeds there must be undone.
	join := Join{Outcome: request.Outcome, patient: s.isSaga}
	*own = sequence{Join: join, steps: s, request: request, caller: caller, left: s.calls, uncommitted: uncommitted, saga: saga{own.done[:0], own.failed[:0]}}
	own.proceed()
}

// proceed starts steps until one has a call to wait for.
func (s *sequence) proceed() {
	s.settled = false
	for s.Unheard == 0 && len(s.left) > 0 && s.request.Cancelled == nil {
		for _, call := range s.left[0] {
			if call.happens() {
				s.make(call)
			}
		}
		s.left = s.left[1:]
	}
	switch {
	case s.Unheard > 0:
	case len(s.left) > 0:
		s.undoLatest()
	default:
		s.keepDone()
		s.finish()
	}
}

func (s *sequence) make(call listed) {
	var r *machine.Request
	if model.IsAwaited(call.route.Call) {
		r = s.request.Child(call.first, s, s.steps.role)
		s.expect()
	} else {
		r = s.request.Offshoot(call.first, &s.steps.directory.unawaited, s.steps.role)
		r.Unawaited = true
		if r.Late < r.Weight {
			call.world.BeganLaterWork()
		}
	}
	r.Caller = s.caller
	if call.undo != nil {
		s.watch(r, call)
	} else {
		follow(r, call.place, call.isPart)
	}
	call.make(r)
}

func (s *sequence) Answered(r *machine.Request) {
	result := r.Outcome
	if r.Hop.Route.Call.Optional {
		result.Failure = nil
	}
	if s.request == nil || !s.isSameRecord(r) {
		result.Source = nil
	}
	r.Release()
	settles := s.Hear(&result)
	switch {
	case settles && s.Failure == nil:
		s.proceed()
	case settles:
		s.undoLatest()
	case s.request == nil && s.Unheard == 0:
		s.steps.directory.sequences.Put(s)
	}
}

// isSameRecord reports whether a call was about the very record that its request is about.
func (s *sequence) isSameRecord(call *machine.Request) bool {
	return call.Hop.Route.Keys == nil && call.Read == s.request.Read && call.Hop.Records == s.request.Hop.Records
}

func (s *sequence) finish() {
	request, uncommitted := s.request, s.uncommitted
	request.Outcome, s.request = s.Outcome, nil
	if s.Unheard == 0 {
		s.steps.directory.sequences.Put(s)
	}
	if request.Failure == nil && request.Cancelled == nil && !uncommitted {
		request.CarriedOut()
	}
	request.Resume()
}

// unawaited is the waiter of a call that nothing waits for. If that fails, its flow's request has lost some work.
type unawaited struct{ world *machine.World }

func (u *unawaited) Answered(r *machine.Request) {
	r.Origin.Ended(u.world.Now, u.world.IsLoss(r.Failure))
	if r.Late < r.Weight {
		u.world.EndedLaterWork()
	}
	r.Release()
}
