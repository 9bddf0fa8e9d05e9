package sim

import "example.com/loadbook/sim/internal/event"

// A link shares a node's bandwidth evenly. Its own clock tells how long each
// transfer has had the whole of it, and so runs n times slower with n under way.
type link struct {
	w         *wire
	e         *engine
	transfers event.Queue[*call] // by when they end on its clock
	underWay  int64
	clock     int64
	asOf      int64
	alarm     *call // for the next to end; any earlier one is void
	onDue     step

	answers, answersBegan int64 // of the transfers, those that go out; and the sum of its clock at their starts
}

func (l *link) advance() {
	if l.underWay == 0 {
		l.clock, l.asOf = 0, l.e.now
		return
	}
	each := (l.e.now - l.asOf) / l.underWay
	l.clock, l.asOf = l.clock+each, l.asOf+each*l.underWay
}

func (l *link) add(c *call) {
	l.advance()
	l.underWay++
	if c.read {
		l.answers, l.answersBegan = l.answers+1, l.answersBegan+l.clock
	}
	l.transfers.Push(l.clock+l.w.alone(c), c)
	l.setAlarm()
}

func (l *link) setAlarm() {
	l.alarm = l.e.newChore()
	at := l.asOf + nanos(float64(l.transfers.Soonest()-l.clock)*float64(l.underWay))
	l.e.after(max(at-l.e.now, 0), l.alarm, l.onDue)
}

func (l *link) due(alarm *call) {
	l.e.release(alarm)
	if alarm != l.alarm {
		return
	}
	ends, c := l.transfers.Pop()
	l.clock, l.asOf, l.alarm = ends, l.e.now, nil
	l.underWay--
	if c.read {
		l.answers, l.answersBegan = l.answers-1, l.answersBegan-(ends-l.w.alone(c))
	}
	if l.underWay > 0 {
		l.setAlarm()
	}
	l.w.forTransfer.leave(c, l.e.now)
	c.then(c)
}
