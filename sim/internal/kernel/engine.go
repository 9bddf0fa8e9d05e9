// Package kernel runs events in order of time, within a budget.
//
// It has the clock, the timers and the cool-down. It knows no request, node or kind of part.
package kernel

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/topology"
)

// An Engine is the clock and the events of one run. Its times count from the start of the warm-up.
type Engine struct {
	Now time.Duration
	End time.Duration // of the measured time
	observe.Recorder

	Board    *model.Board
	Topology *topology.Topology
	Budget   Budget

	// NextArrival is when Arrivals next rings. That timer is never set: it stays out of the queue of events, and loses a tie with one.
	NextArrival time.Duration
	Arrivals    Timer

	eventQueue
	nextMark    time.Duration
	laneTickets uint64
	cooldown    cooldown
	err         error
}

// Horizon caps the clock, so that adding a delay cannot overflow. Never is later than any time.
const (
	Horizon time.Duration = 1 << 62
	Never   time.Duration = math.MaxInt64
)

// ErrInvariant is the error of a run that has broken one of its own rules.
var ErrInvariant = errors.New("the simulator broke one of its own rules, which is a bug in it")

// Init prepares the run of a valid board.
func (e *Engine) Init(b *model.Board, limits Limits) {
	*e = Engine{End: b.Warmup + b.Duration, Board: b, Topology: topology.New(b), Budget: Budget{Limits: limits}, NextArrival: Never}
	e.Recorder, e.eventQueue = observe.NewRecorder(b, &e.Now), newEventQueue()
}

// Stream returns the random draws that a part, a flow or a call has for one purpose.
func (e *Engine) Stream(name, purpose string) draw.Stream {
	return draw.New(e.Board.Seed, name, purpose)
}

// Stop ends the run after the current event.
func (e *Engine) Stop(err error) {
	if e.err == nil {
		e.err, e.nextMark = err, math.MinInt64
	}
}

// Err returns the reason why the run was stopped, or nil.
func (e *Engine) Err() error { return e.err }

// Events counts those that have been scheduled, and the arrivals.
func (e *Engine) Events() int64 {
	return int64(e.scheduled) + e.RequestsMade()
}

// Run goes on until no event is left, or it has done enough. Now and then it calls check, which may stop it.
func (e *Engine) Run(ctx context.Context, check func() (enough bool)) error {
	for e.err == nil && ctx.Err() == nil {
		if !e.runEvents() {
			e.passMarks(e.End)
			return e.err
		}
		e.Budget.Events += eventsPerCheck
		if check() {
			break
		}
	}
	return cmp.Or(e.err, ctx.Err())
}

// runEvents runs those up to the next check, and reports whether there may be more.
func (e *Engine) runEvents() bool {
	for range eventsPerCheck {
		next := event{at: uint64(e.NextArrival), timer: &e.Arrivals}
		switch slotAt, heapAt := e.slotAt(), e.heapAt(); {
		case next.at < min(slotAt, heapAt):
		case slotAt < heapAt:
			next = e.popSlot()
		default:
			next = e.popHeap()
		}
		if next.timer.ticket != next.ticket {
			continue // it was cancelled
		}
		at := time.Duration(next.at)
		if at >= e.nextMark {
			if at == Never || e.err != nil {
				return false
			}
			e.passMarks(at)
		}
		e.Now = at
		next.timer.ring()
	}
	return true
}

func (e *Engine) passMarks(until time.Duration) {
	if e.err != nil {
		return
	}
	e.PassMarks(until)
	e.nextMark = min(e.NextMark(), Horizon)
	if until >= Horizon {
		e.stopForBacklog("this run would go on for over a century of simulated time; lower the retries, or shorten backoff")
	}
}
