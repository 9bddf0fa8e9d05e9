package traffic

import (
	"time"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
)

// A scheduler tells the engine when the next request of any flow arrives.
type scheduler struct {
	world   *machine.World
	flows   []*Flow
	next    *Flow         // whose request arrives first
	rivalAt time.Duration // when that of any other flow does
}

func (s *scheduler) findNext() {
	w := s.world
	w.NextArrival, s.rivalAt = s.next.approach.nextAt(), kernel.Never
	for _, f := range s.flows {
		switch at := f.approach.nextAt(); {
		case at < w.NextArrival:
			s.next, w.NextArrival, s.rivalAt = f, at, w.NextArrival
		case f != s.next:
			s.rivalAt = min(s.rivalAt, at)
		}
	}
}

// Ring makes the request that is due.
func (s *scheduler) Ring() {
	w, f := s.world, s.next
	isOver := !w.LoadGoesOn() && f.approach.peek().start() >= w.End
	if isOver {
		f.approach.arrivals.stop()
	}
	a := f.approach.pop(w)
	if w.NextArrival = f.approach.nextAt(); w.NextArrival > s.rivalAt {
		s.findNext()
	}
	if !isOver {
		f.arrive(a)
	}
}
