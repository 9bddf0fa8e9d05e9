package machine

import (
	"time"

	"example.com/loadbook/sim/internal/observe"
)

// A WaitQueue is where requests wait for something: a vCPU, a thread, a connection, a lock, a disk, a consumer and so on.
// It owns their order and its limit, tells the observers, and can give up any waiter. Package queueing has its policies.
type WaitQueue struct {
	// OnDrop, unless it is nil, fails a request that Drop has taken out. Otherwise the queue's node refuses it.
	OnDrop func(r *Request, why *observe.Failure)
	// DropsCancelled has a request leave as soon as it is cancelled. Otherwise it waits to the end, as for a commit.
	DropsCancelled bool

	wait           *observe.Wait // nil if its requests are being served, and do not count as waiting
	node           *Node         // that has yet to serve them; nil if it has no part in the wait
	oldest, newest *Request
	order          Order // nil if it is that of arrival
	watchers       []QueueWatcher
	length         int

	limit int
	full  *observe.Failure // nil if it has no limit
}

// An Order decides which waiter is next.
type Order interface {
	Add(r *Request)
	Remove(r *Request, served bool)
	Next() *Request
}

// A QueueWatcher is told of each request that comes and goes, as a timeout must be.
type QueueWatcher interface {
	Joined(r *Request)
	Leaving(r *Request)
}

// queuePlace is where a request is in the one queue that it can be in.
type queuePlace struct {
	queue         *WaitQueue
	ahead, behind *Request // in order of arrival
	waitingSince  time.Duration
	Place         int // is for the queue's Order to use
}

// Init makes an empty queue, which serves in order of arrival.
func (q *WaitQueue) Init(wait *observe.Wait, n *Node) { *q = WaitQueue{wait: wait, node: n} }

// SetOrder changes the order of an empty queue.
func (q *WaitQueue) SetOrder(o Order) { q.order = o }

// Order is nil if the queue serves in order of arrival.
func (q *WaitQueue) Order() Order { return q.order }

// SetLimit sets how many may wait, and how any more fail. A nil limit is none.
func (q *WaitQueue) SetLimit(limit *int, full *observe.Failure) {
	if limit != nil {
		q.limit, q.full = *limit, full
	}
}

// Watch adds a watcher to an empty queue.
func (q *WaitQueue) Watch(w QueueWatcher) { q.watchers = append(q.watchers, w) }

// Len returns how many are waiting.
func (q *WaitQueue) Len() int { return q.length }

// Ends returns the waiters that came first and last, whatever the order.
func (q *WaitQueue) Ends() (oldest, newest *Request) { return q.oldest, q.newest }

// Peek returns the waiter that is next. The queue must not be empty.
func (q *WaitQueue) Peek() *Request {
	if q.order != nil {
		return q.order.Next()
	}
	return q.oldest
}

// Push adds a waiter.
func (q *WaitQueue) Push(r *Request) {
	now := r.world.Now
	r.queue, r.waitingSince = q, now
	q.link(r)
	if q.order != nil {
		q.order.Add(r)
	}
	if q.watchers != nil {
		q.tell(QueueWatcher.Joined, r)
	}
	if q.wait == nil {
		return
	}
	q.wait.ByFlow[r.Flow].Rise(now)
	if q.node != nil && !r.Background {
		q.node.Waiting.N++
	}
	if r.Track != nil {
		r.Track.Enter(q.stage())
	}
}

// Pop removes the waiter that is next, to be served. The queue must not be empty.
func (q *WaitQueue) Pop() *Request {
	r := q.Peek()
	q.remove(r, true)
	return r
}

// Remove takes any waiter out.
func (q *WaitQueue) Remove(r *Request) { q.remove(r, false) }

// Drop takes any waiter out, and fails it.
func (q *WaitQueue) Drop(r *Request, why *observe.Failure) {
	q.Remove(r)
	if q.OnDrop != nil {
		q.OnDrop(r, why)
	} else {
		r.Node.cluster.Refuse(r, why)
	}
}

func (q *WaitQueue) remove(r *Request, served bool) {
	if q.watchers != nil {
		q.tell(QueueWatcher.Leaving, r)
	}
	r.queue = nil
	q.unlink(r)
	if q.order != nil {
		q.order.Remove(r, served)
	}
	if q.wait == nil {
		return
	}
	q.wait.ByFlow[r.Flow].Fall(r.world.Now)
	if q.node != nil && !r.Background {
		q.node.Waiting.N--
	}
}

func (q *WaitQueue) tell(news func(QueueWatcher, *Request), r *Request) {
	for _, w := range q.watchers {
		news(w, r)
	}
}

func (q *WaitQueue) link(r *Request) {
	r.ahead, r.behind = q.newest, nil
	if q.newest == nil {
		q.oldest = r
	} else {
		q.newest.behind = r
	}
	q.newest = r
	q.length++
}

func (q *WaitQueue) unlink(r *Request) {
	if r.ahead == nil {
		q.oldest = r.behind
	} else {
		r.ahead.behind = r.behind
	}
	if r.behind == nil {
		q.newest = r.ahead
	} else {
		r.behind.ahead = r.ahead
	}
	q.length--
}

// Queue returns the one that a request waits in, or nil.
func (r *Request) Queue() *WaitQueue { return r.queue }

// NextToArrive returns the waiter that joined the same queue after this one, or nil.
func (r *Request) NextToArrive() *Request { return r.behind }

// WaitingSince returns when a request joined the queue that it is in, or was last in.
func (r *Request) WaitingSince() time.Duration { return r.waitingSince }

// stage lays a wait at a node that has stalled or been slowed to that, since a shorter queue is no cure for it.
func (q *WaitQueue) stage() *observe.Stage {
	switch n := q.node; {
	case n == nil || q == n.held || !n.cluster.Traits.Works:
	case n.stalls != nil && n.stalls.Lengthen(0) > 0:
		return n.cluster.stalled
	case n.Slow > 1 && q == &n.CPU.WaitQueue:
		return n.cluster.SlowedWait
	}
	return q.wait.Stage
}
