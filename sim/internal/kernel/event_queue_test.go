package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestEventsComeByTimeAndTiesInOrder(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	q := newEventQueue()
	var want []event
	var now uint64
	for i := range 20000 {
		if growing := i/500%2 == 0; len(want) == 0 || dice.IntN(3) > 0 == growing {
			at, timer := now+dice.Uint64N([]uint64{3, 20, 1e6}[i/1000%3]), new(Timer)
			q.Set(timer, time.Duration(at))
			place, _ := slices.BinarySearchFunc(want, at+1, func(e event, at uint64) int { return int(e.at - at) })
			want = slices.Insert(want, place, event{at, timer.ticket, timer})
		} else {
			pop := q.popHeap
			if q.slotAt() < q.heapAt() {
				pop = q.popSlot
			}
			if got := pop(); got != want[0] {
				t.Fatalf("popped %v, want %v", got, want[0])
			}
			now, want = want[0].at, want[1:]
		}
		soonest := uint64(math.MaxUint64)
		if len(want) > 0 {
			soonest = want[0].at
		}
		if got := min(q.slotAt(), q.heapAt()); got != soonest {
			t.Fatalf("the first event is said to be due at %d, want %d", got, soonest)
		}
	}
}

func TestAnEventThatDisplacesAnotherIsCountedOnce(t *testing.T) {
	const events = 100
	q := newEventQueue()
	for i := range events {
		q.Set(new(Timer), time.Duration(events-i))
	}
	if q.scheduled != events {
		t.Errorf("%d events were scheduled, want %d", q.scheduled, events)
	}
}
