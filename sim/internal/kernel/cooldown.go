package kernel

import (
	"time"

	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// The cool-down: after the measured time the load goes on, unmeasured, until the measured requests have ended.
// Otherwise their last retries would find the servers idle, and an overloaded board would look healthy.

// A cool-down may take this many times the events of the run before it, or leastCooldown if that is more.
const (
	cooldownFactor = 10
	leastCooldown  = 20_000_000
)

type cooldown struct {
	open         int64 // requests, calls and messages that began before the end, and have yet to end
	isOver       bool  // the load has stopped, and later work cannot start it again
	checksBefore int   // of the budget, before the end
	eventsBefore int64
	cutAt        time.Duration
	unanswered   *observe.Failure // nil unless the budget or a fault has cut it short
	isOverBudget bool
}

// LoadGoesOn reports whether flows still make requests, and control loops still run.
func (e *Engine) LoadGoesOn() bool {
	return e.Now < e.End || e.cooldown.open > 0 && !e.cooldown.isOver && e.cooldown.unanswered == nil
}

// Cutoff is nil, or once the budget has cut the cool-down short, how every request that is left fails.
func (e *Engine) Cutoff() *observe.Failure { return e.cooldown.unanswered }

// IsLoss reports whether later work that ends in some way will never be done. A backlog that only the budget has cut off would have been.
func (e *Engine) IsLoss(why *observe.Failure) bool {
	return why.IsError() && (why != e.cooldown.unanswered || !e.cooldown.isOverBudget)
}

// Began notes the start of some requests, calls or messages that belong to a segment.
func (e *Engine) Began(segment int32, count int) {
	if e.IsMeasured(segment) {
		e.cooldown.open += int64(count)
	}
}

// Ended notes the end of one. If that comes after a cutoff, it changes the ending to one at the cutoff, with no answer.
func (e *Engine) Ended(ending *observe.Ending) {
	if !e.IsMeasured(ending.Segment) {
		return
	}
	c := &e.cooldown
	c.open--
	if c.unanswered != nil {
		ending.End, ending.Failure = max(c.cutAt, ending.Start), c.unanswered
	}
}

// BeganLaterWork notes a message, or a call that nothing waits for, that a measured request has left behind. Even if it
// begins after the end, it counts in its flow's lag and loss and in a store's total, so the load goes on until it has ended.
func (e *Engine) BeganLaterWork() {
	e.cooldown.isOver = !e.LoadGoesOn()
	e.cooldown.open++
}

// EndedLaterWork notes its end.
func (e *Engine) EndedLaterWork() { e.cooldown.open-- }

// checkCooldown leaves half of what remained of the budget for the requests that are under way when the load stops.
func (e *Engine) checkCooldown() {
	b, c := &e.Budget, &e.cooldown
	if e.Now < e.End {
		c.checksBefore, c.eventsBefore = b.checks, b.Events
		return
	}
	allowed := max(cooldownFactor*c.checksBefore, leastCooldown/eventsPerCheck)
	if b.checks-c.checksBefore > allowed || b.Events > (c.eventsBefore+b.MaxEvents)/2 {
		e.GiveUpOnBacklog()
	}
}

// GiveUpOnBacklog stops the load. Every part then refuses what it is sent, so that the run soon ends.
func (e *Engine) GiveUpOnBacklog() {
	if e.cooldown.unanswered != nil {
		return
	}
	why := result.Failure{Part: e.Topology.Flows[0].Path[0], Kind: result.FailureUnanswered, Why: "who had no answer yet when the run reached its limit", Slow: true}
	if w := e.LongestWait(); w != nil && w.Len() > int64(e.Budget.underWay/10) {
		why.Part, why.Settings = w.Part, w.Settings
		why.Why = "whose queue had kept them waiting until the run reached its limit"
	}
	e.cooldown.isOverBudget = true
	e.CutCooldown(why)
}

// CutCooldown stops the load for some reason, unless it has been stopped. The measured requests that are left fail in that way.
func (e *Engine) CutCooldown(why result.Failure) {
	if e.cooldown.unanswered == nil {
		e.cooldown.cutAt, e.cooldown.unanswered = e.Now, e.NewFailure(why)
	}
}
