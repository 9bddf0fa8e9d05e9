// Package calls is how a part asks others for help: timeouts, deadlines, retries, hedges, breakers, throttles, bulkheads, fan-outs and the steps of a then.
//
// Users, services, named calls and queues all use its [Caller]. It knows no kind of part.
package calls

import (
	"time"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// A Policy says how hard a caller tries.
type Policy struct {
	model.RetryPolicy
	HedgeAfter   time.Duration
	Breaker      *model.Breaker
	Bulkhead     int
	BulkheadWait time.Duration
}

// savedRetries stops a long calm from paying for a storm.
const savedRetries = 10

// A Caller sees requests through by a policy, in one or more attempts.
type Caller struct {
	Policy
	// Send starts an attempt on its way. It is [machine.Dispatch] unless it is changed.
	Send machine.Step
	// OnRetry, unless it is nil, is called with a request whose pause is over. It must call Retry, at once or later.
	OnRetry machine.Step
	// Picks draws the nodes for attempts that may be hedged.
	Picks *draw.Stream
	// IsPlain says that a request is its own one attempt.
	IsPlain bool

	TimedOut, Overdue *observe.Failure
	BackoffSetting    string
	Retried, Hedged   stats.Counter // requests, and attempts
	Refused           stats.Counter // by its own guards

	name             string
	world            *machine.World
	guards           *guards      // nil if there are none
	timeouts, hedges *kernel.Lane // nil if there are none
	jitter           draw.Stream
	saved            float64 // retries that the budget allows

	pauses              map[*observe.Failure]*observe.Stage // by the failure that is retried
	states              pool.Pool[retryState]
	attempts            pool.Pool[attempt]
	onPaused, onRefused machine.Step
}

// A retryState is what a caller keeps for one request.
type retryState struct {
	machine.Tries
	caller      *Caller
	request     *machine.Request // nil once it is answered
	guard       *guard           // nil if the caller has none
	lastFailure *observe.Failure // that led to the latest retry
	hasPlace    bool             // in the guard's bulkhead
	inFlight    int              // attempts that have yet to come back
	notTimedOut int              // of those
}

// NewCaller takes the name and the memory account of what has the policy, and the part that a timeout is laid to.
func NewCaller(w *machine.World, name string, memory *kernel.MemoryAccount, blamed string, p Policy) *Caller {
	c := &Caller{Policy: p, Send: machine.Dispatch, BackoffSetting: name + ".backoff", name: name, world: w, jitter: w.Stream(name, "backoff")}
	c.TimedOut = w.NewFailure(result.Failure{Part: blamed, Kind: result.FailureTimeout, Why: "where they timed out", Slow: true, Settings: []string{name + ".timeout"}})
	c.Overdue = w.NewFailure(result.Failure{Part: blamed, Kind: result.FailureDeadline, Why: "whose deadline passed", Slow: true, Settings: []string{name + ".deadline"}})
	c.pauses, c.onPaused, c.onRefused = map[*observe.Failure]*observe.Stage{}, c.paused, c.refused
	c.guards = newGuards(c, name, blamed)
	memory.Watch(&c.Retried, &c.Hedged, &c.Refused)
	if p.Timeout > 0 {
		c.timeouts = w.NewLane(p.Timeout, memory)
	}
	if p.HedgeAfter > 0 {
		c.hedges = w.NewLane(p.HedgeAfter, memory)
	}
	c.IsPlain = c.timeouts == nil && c.hedges == nil && c.Retries == 0 && c.guards == nil && c.Deadline == 0 && !c.Cancel
	return c
}

// Call sends a request, and in the end tells its waiter. If it has a node, its first attempt goes there.
func (c *Caller) Call(request *machine.Request) {
	// A request that can be stopped is kept here, so that its time is accounted for although its attempt never comes back.
	if c.IsPlain && !request.CanBeStopped() {
		c.Send(request)
		return
	}
	if c.Deadline > 0 {
		request.SetDeadline(c.world.Now+c.Deadline, c.Overdue)
	}
	if c.Cancel {
		request.CancelIfAbandoned()
	}
	request.StayWithCaller()
	s := c.states.Get()
	*s = retryState{Tries: machine.Tries{Tried: s.Tried[:0]}, caller: c, request: request}
	request.State = s
	if !c.IsPlain {
		request.Tries = &s.Tries
	}
	switch {
	case request.Cancelled != nil:
		s.refuse(request.Cancelled)
	case c.guards != nil:
		c.guards.enter(s)
	default:
		s.begin()
	}
}

// begin makes the first attempt.
func (s *retryState) begin() {
	c := s.caller
	if budget := c.RetryBudget; budget != nil {
		c.saved = min(c.saved+float64(*budget), max(savedRetries, float64(*budget)))
	}
	s.try(s.request.Node, "attempt")
}

// refuse fails a request that has made no attempt. That takes an event, or a million refused copies would nest.
func (s *retryState) refuse(why *observe.Failure) {
	s.request.Failure = why
	s.request.After(0, s.caller.onRefused)
}

func (c *Caller) refused(request *machine.Request) {
	request.State.(*retryState).finish(request.Outcome)
}

// hear takes the first answer that is no error, and retries when every attempt under way has failed.
func (s *retryState) hear(result machine.Outcome) {
	s.notTimedOut--
	switch {
	case s.request == nil || result.Failure.IsError() && s.notTimedOut > 0:
	case result.Failure.IsError() && s.mayRetry():
		s.pause(result.Failure)
	default:
		s.finish(result)
	}
}

func (s *retryState) mayRetry() bool {
	c := s.caller
	return s.request.Moot() == nil && s.Retries < c.Retries && (c.RetryBudget == nil || c.saved >= 1)
}

func (s *retryState) pause(after *observe.Failure) {
	c := s.caller
	c.saved--
	pause := c.Pause(s.Retries)
	s.Retries++
	s.lastFailure = after
	if s.request.Track != nil {
		s.request.Track.Enter(c.pauseAfter(after))
	}
	s.request.After(pause, c.onPaused)
}

// Pause draws the backoff of a request that has been retried some times. The jitter comes after the cap, so that long pauses stay spread out.
func (c *Caller) Pause(retries int) time.Duration {
	const mostDoublings = 60
	full := float64(c.Backoff) * float64(int64(1)<<min(retries, mostDoublings))
	if c.MaxBackoff > 0 {
		full = min(full, float64(c.MaxBackoff))
	}
	return nanos.Round(full * c.jitter.Shortened(float64(c.RetryJitter)))
}

// pauseAfter lays a pause to the part whose failure led to it.
func (c *Caller) pauseAfter(failure *observe.Failure) *observe.Stage {
	if c.pauses[failure] == nil {
		c.pauses[failure] = observe.NewStage(failure.Part, result.StageBackoff, "the pause before a retry", []string{c.BackoffSetting})
		c.pauses[failure].After = failure.Why
	}
	return c.pauses[failure]
}

func (c *Caller) paused(request *machine.Request) {
	s, why := request.State.(*retryState), request.Cancelled
	if why == nil && s.guard != nil {
		why = c.guards.pass(s.guard)
	}
	switch {
	case why != nil && why.Kind == result.FailureThrottled: // the throttle only withheld the retry
		s.finish(machine.Outcome{Failure: s.lastFailure})
	case why != nil:
		s.finish(machine.Outcome{Failure: why})
	case c.OnRetry != nil:
		c.OnRetry(request)
	default:
		c.Retry(request)
	}
}

// Retry makes the next attempt at a request that OnRetry was given, unless the request has been cancelled since.
func (c *Caller) Retry(request *machine.Request) {
	s := request.State.(*retryState)
	if request.Cancelled != nil {
		s.finish(machine.Outcome{Failure: request.Cancelled})
		return
	}
	c.Retried.N += int64(request.Weight)
	s.try(nil, "retry")
}

func (s *retryState) finish(result machine.Outcome) {
	c, request := s.caller, s.request
	s.request = nil
	if s.hasPlace {
		c.guards.bulkheads.leave(s.guard, request)
	}
	if s.inFlight == 0 {
		c.states.Put(s)
	}
	request.Outcome = result
	machine.TellWaiter(request)
}
