package kernel

import "time"

// A Timer rings its target when it is due. Cancelling it, or setting it again, is the one way to void an event.
type Timer struct {
	Target Ringer
	ticket uint64 // of the event that may ring it; 0 if none may
}

// A Ringer is told when its timer is due.
type Ringer interface{ Ring() }

// A Func is a function as a [Ringer].
type Func func()

// Ring calls the function.
func (f Func) Ring() { f() }

// IsSet reports whether the timer has yet to ring.
func (t *Timer) IsSet() bool { return t.ticket != 0 }

// Cancel keeps the timer from ringing. Its event stays in the queue, and is skipped.
func (t *Timer) Cancel() { t.ticket = 0 }

func (t *Timer) ring() {
	t.ticket = 0
	t.Target.Ring()
}

// SetIfIdle leaves a timer alone if it is set already.
func (e *Engine) SetIfIdle(t *Timer, at time.Duration) {
	if !t.IsSet() {
		e.Set(t, at)
	}
}

// At schedules something that is too rare for its allocation to matter.
func (e *Engine) At(at time.Duration, do func()) { e.Set(&Timer{Target: Func(do)}, at) }

// Every does something regularly while the load goes on, counting from the end of the warm-up.
func (e *Engine) Every(period time.Duration, do func()) {
	tick := new(Timer)
	tick.Target = Func(func() {
		do()
		if e.LoadGoesOn() {
			e.Set(tick, e.Now+period)
		}
	})
	e.Set(tick, e.Board.Warmup%period)
}
