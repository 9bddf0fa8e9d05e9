package queueing

import "example.com/loadbook/sim/internal/machine"

// A Starvation gathers waiters whom their orders may pass over for ever.
type Starvation struct{ foremost map[*Order]*waiter }

// Add reports false if a request is in no such order: one that lets newcomers go first, and times nobody out.
func (s *Starvation) Add(r *machine.Request) bool {
	var o *Order
	switch own := r.Queue().Order().(type) {
	case *Order:
		o = own
	case sharedOrder:
		o = own.Order
	}
	if o == nil || !o.mayStarve {
		return false
	}
	if s.foremost == nil {
		s.foremost = map[*Order]*waiter{}
	}
	if w, first := &o.waiters[r.Place], s.foremost[o]; first == nil || o.before(w, first) {
		s.foremost[o] = w
	}
	return true
}

// Ahead counts, for each order, the waiters that would be served before any of those gathered.
func (s *Starvation) Ahead() map[*Order]int {
	ahead := map[*Order]int{}
	for o, first := range s.foremost {
		count := 0
		for _, l := range o.lanes {
			for place := l.oldest; place != nowhere; place = o.waiters[place].behind {
				if o.before(&o.waiters[place], first) {
					count++
				}
			}
		}
		ahead[o] = count
	}
	return ahead
}
