// Package event orders the things that are going to happen.
package event

type entry[T any] struct {
	at    int64
	order uint64
	item  T
}

func (a *entry[T]) before(b *entry[T]) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

const nearSize = 8

// A Queue gives back items by time, and ties in the order they were pushed.
//
// Most events are due within a few others, so the soonest are kept in a short
// sorted array, and only the overflow pays for a heap.
type Queue[T any] struct {
	near   [nearSize]entry[T] // latest first
	inNear int
	far    []entry[T] // a 4-ary heap
	pushed uint64
}

// Empty reports whether nothing is left.
func (q *Queue[T]) Empty() bool { return q.inNear == 0 && len(q.far) == 0 }

// Push adds an item that is due at a time.
func (q *Queue[T]) Push(at int64, item T) {
	q.pushed++
	i := q.inNear
	if i >= nearSize {
		q.overflow(entry[T]{at, q.pushed, item})
		return
	}
	q.inNear++
	for ; i > 0 && q.near[i-1].at <= at; i-- {
		q.near[i] = q.near[i-1]
	}
	q.near[i] = entry[T]{at, q.pushed, item}
}

// overflow sends the latest of a new entry and the near ones to the heap.
func (q *Queue[T]) overflow(e entry[T]) {
	if e.at < q.near[0].at {
		latest, i := q.near[0], 0
		for ; i < nearSize-1 && q.near[i+1].at > e.at; i++ {
			q.near[i] = q.near[i+1]
		}
		q.near[i], e = e, latest
	}
	i := len(q.far)
	q.far = append(q.far, e)
	for ; i > 0 && e.before(&q.far[(i-1)/4]); i = (i - 1) / 4 {
		q.far[i] = q.far[(i-1)/4]
	}
	q.far[i] = e
}

// Pop removes the item that is due first. The queue must not be empty.
func (q *Queue[T]) Pop() (int64, T) {
	if len(q.far) > 0 && (q.inNear == 0 || q.far[0].before(&q.near[q.inNear-1])) {
		return q.popFar()
	}
	q.inNear--
	e := &q.near[q.inNear]
	return e.at, e.item
}

func (q *Queue[T]) popFar() (int64, T) {
	size := len(q.far) - 1
	heap, top, last, i := q.far, q.far[0], q.far[size], 0
	for child := 1; child < size; child = 4*i + 1 {
		for sibling, end := child+1, min(child+4, size); sibling < end; sibling++ {
			if heap[sibling].before(&heap[child]) {
				child = sibling
			}
		}
		if last.before(&heap[child]) {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], q.far = last, heap[:size]
	return top.at, top.item
}
