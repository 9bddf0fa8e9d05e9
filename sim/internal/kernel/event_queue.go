package kernel

import (
	"cmp"
	"math/bits"
	"slices"
	"time"
)

// An event rings a timer, unless that has since been cancelled or set again.
type event struct {
	at     uint64
	ticket uint64 // says which it was to be scheduled, from 1
	timer  *Timer
}

const slots = 8

// An eventQueue gives back events by time, and ties in the order they were scheduled.
//
// Most events are due within a few others, so the soonest are kept in a few
// slots, and only the overflow pays for a heap. The slots are ranked by counting
// and not by searching, because a processor cannot predict where a search ends.
type eventQueue struct {
	keys      [slots]uint64 // the complement of each slot's time, so that an empty slot is the latest
	tickets   [slots]uint64
	timers    [slots]*Timer
	ranking   uint32 // the slots, four bits each, soonest lowest
	later     eventHeap
	tied      []event // that have left the heap together, and are due now; the first is last
	topKey    uint64  // like a slot's key, for the first in those two
	scheduled uint64
}

func newEventQueue() eventQueue { return eventQueue{ranking: 0x76543210} }

func (q *eventQueue) soonestSlot() uint32 { return q.ranking % slots }
func (q *eventQueue) latestSlot() uint32  { return q.ranking >> 28 % slots }

// Set has a timer ring at a time, in place of any other. Timers that are due together ring in the order that they were set.
// The time must not be past.
func (q *eventQueue) Set(t *Timer, at time.Duration) {
	slot, key, k := q.latestSlot(), ^uint64(at), &q.keys
	if k[slot] != 0 {
		q.overflow(t, at)
		return
	}
	sooner := atLeast(k[0], key) + atLeast(k[1], key) + atLeast(k[2], key) + atLeast(k[3], key) +
		atLeast(k[4], key) + atLeast(k[5], key) + atLeast(k[6], key) + atLeast(k[7], key)
	place := uint32(1) << (4 * sooner % 32)
	later := q.ranking & -place
	q.ranking += 15*later + slot*place // which moves the later ones up a place, and drops the last

	q.scheduled++
	t.ticket = q.scheduled
	k[slot], q.tickets[slot], q.timers[slot] = key, t.ticket, t
}

func atLeast(a, b uint64) uint8 {
	if a >= b {
		return 1
	}
	return 0
}

// overflow sends the latest of a new event and those in the slots to the heap.
func (q *eventQueue) overflow(t *Timer, at time.Duration) {
	latest := q.latestSlot()
	if uint64(at) >= q.inSlot(latest).at {
		q.scheduled++
		t.ticket = q.scheduled
		q.postpone(event{uint64(at), t.ticket, t})
		return
	}
	q.postpone(q.inSlot(latest))
	q.keys[latest] = 0
	q.Set(t, at)
}

func (q *eventQueue) postpone(e event) {
	q.topKey = max(q.topKey, ^e.at)
	q.later.push(e)
}

func (q *eventQueue) inSlot(slot uint32) event {
	return event{^q.keys[slot], q.tickets[slot], q.timers[slot]}
}

// slotAt and heapAt return when the first event in each place is due, or a time past any if there is none.
func (q *eventQueue) slotAt() uint64 { return ^q.keys[q.soonestSlot()] }
func (q *eventQueue) heapAt() uint64 { return ^q.topKey }

// popSlot removes the first event, when slotAt is before heapAt.
func (q *eventQueue) popSlot() event {
	slot := q.soonestSlot()
	first := q.inSlot(slot)
	q.keys[slot], q.ranking = 0, bits.RotateLeft32(q.ranking, -4)
	return first
}

// popHeap removes the first event, when heapAt is no later than slotAt. In a tie, that may be in a slot.
func (q *eventQueue) popHeap() event {
	if len(q.tied) == 0 {
		top := &q.later.places[0]
		first := *top
		q.later.dropTop()
		if top.at != first.at && q.slotAt() != first.at {
			q.topKey = ^top.at
			return first
		}
		q.gatherTies(first)
	}
	return q.popTied()
}

func (q *eventQueue) gatherTies(first event) {
	q.tied = append(q.tied, first)
	for top := &q.later.places[0]; top.at == first.at; q.later.dropTop() {
		q.tied = append(q.tied, *top)
	}
	slices.SortFunc(q.tied, func(a, b event) int { return cmp.Compare(b.ticket, a.ticket) })
}

func (q *eventQueue) popTied() event {
	last := len(q.tied) - 1
	first := q.tied[last]
	if rival := q.inSlot(q.soonestSlot()); rival.at == first.at && rival.ticket < first.ticket {
		return q.popSlot()
	}
	q.tied = q.tied[:last]
	if last == 0 {
		q.topKey = ^q.later.places[0].at
	}
	return first
}
