package queueing

import (
	"math"
	"slices"

	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
)

// An Order keeps its waiters in lanes, each in order of arrival, and has a discipline choose among the ends of those.
// A nil one stands for the order of arrival.
type Order struct {
	discipline
	isUrgent  func(*machine.Request) bool // may be nil
	mayStarve bool

	lanes    []lane
	waiters  []waiter // by a request's Place
	vacant   []int    // places
	arrivals uint64
}

// A discipline is one value of the setting order.
type discipline interface {
	// classOf says which lane a request joins. It is not negative.
	classOf(r *machine.Request) int
	// before reports whether one waiter is served before another.
	before(a, b *waiter) bool
	// dispensable ranks a lane of some length. A full queue drops from the highest, unless the newcomer's would be as high.
	dispensable(class, length int) int
	served(class int)
}

const (
	urgent  = -1 // the class that goes before any discipline
	nowhere = -1 // the place beyond either end of a lane
)

type lane struct{ class, length, oldest, newest int }

type waiter struct {
	request       *machine.Request
	class         int
	arrival       uint64
	ahead, behind int // places in its lane
}

func (o *Order) laneOf(class int) *lane {
	i := slices.IndexFunc(o.lanes, func(l lane) bool { return l.class == class })
	if i < 0 {
		i, o.lanes = len(o.lanes), append(o.lanes, lane{class: class, oldest: nowhere, newest: nowhere})
	}
	return &o.lanes[i]
}

// Add puts a request at the back of its lane.
func (o *Order) Add(r *machine.Request) {
	class := o.classOf(r)
	if o.isUrgent != nil && o.isUrgent(r) {
		class = urgent
	}
	l := o.laneOf(class)
	o.arrivals++
	r.Place = o.newPlace()
	o.waiters[r.Place] = waiter{r, class, o.arrivals, l.newest, nowhere}
	if l.length == 0 {
		l.oldest = r.Place
	} else {
		o.waiters[l.newest].behind = r.Place
	}
	l.newest = r.Place
	l.length++
}

func (o *Order) newPlace() int {
	last := len(o.vacant) - 1
	if last < 0 {
		o.waiters = append(o.waiters, waiter{})
		return len(o.waiters) - 1
	}
	place := o.vacant[last]
	o.vacant = o.vacant[:last]
	return place
}

// Remove takes any request out.
func (o *Order) Remove(r *machine.Request, served bool) {
	w := &o.waiters[r.Place]
	l := o.laneOf(w.class)
	if w.ahead == nowhere {
		l.oldest = w.behind
	} else {
		o.waiters[w.ahead].behind = w.behind
	}
	if w.behind == nowhere {
		l.newest = w.ahead
	} else {
		o.waiters[w.behind].ahead = w.ahead
	}
	l.length--
	o.vacant = append(o.vacant, r.Place)
	if served && w.class != urgent {
		o.served(w.class)
	}
}

// Next returns the request to serve.
func (o *Order) Next() *machine.Request {
	var next *waiter
	for _, l := range o.lanes {
		if l.length == 0 {
			continue
		}
		if l.class == urgent {
			return o.waiters[l.oldest].request
		}
		for _, place := range [...]int{l.oldest, l.newest} {
			if w := &o.waiters[place]; next == nil || o.before(w, next) {
				next = w
			}
		}
	}
	return next.request
}

// Before reports whether one of the order's requests would be served before another.
func (o *Order) Before(a, b *machine.Request) bool {
	if o == nil {
		return a.WaitingSince() < b.WaitingSince()
	}
	return o.before(&o.waiters[a.Place], &o.waiters[b.Place])
}

// mostDispensable returns the lane that a full queue drops from, and its rank. That is the lowest of all if none waits.
func (o *Order) mostDispensable() (most lane, rank int) {
	rank = math.MinInt
	for _, l := range o.lanes {
		if l.length == 0 {
			continue
		}
		own := o.dispensable(l.class, l.length)
		if own > rank || own == rank && o.waiters[l.newest].arrival > o.waiters[most.newest].arrival {
			most, rank = l, own
		}
	}
	return most, rank
}

// Displaces reports whether a full queue would rather drop a waiter than refuse a newcomer.
func (o *Order) Displaces(newcomer *machine.Request) bool {
	if o == nil {
		return false
	}
	own := o.laneOf(o.classOf(newcomer))
	_, rank := o.mostDispensable()
	return rank > o.dispensable(own.class, own.length+1)
}

// Victim returns the waiter that a full queue drops.
func (o *Order) Victim() *machine.Request {
	l, _ := o.mostDispensable()
	return o.waiters[l.newest].request
}

// MakeRoom drops a waiter from a full queue if its order prefers a newcomer, and reports whether it has.
func MakeRoom(q *machine.WaitQueue, newcomer *machine.Request, full *observe.Failure) bool {
	o, _ := q.Order().(*Order)
	if !o.Displaces(newcomer) {
		return false
	}
	q.Drop(o.Victim(), full)
	return true
}

// Share makes a queue one of several that the order ranks together. Its requests must all be of one class.
func (o *Order) Share(q *machine.WaitQueue) {
	if o != nil {
		q.SetOrder(sharedOrder{o, q})
	}
}

type sharedOrder struct {
	*Order
	queue *machine.WaitQueue
}

func (s sharedOrder) Next() *machine.Request {
	oldest, newest := s.queue.Ends()
	if s.Before(newest, oldest) {
		return newest
	}
	return oldest
}
