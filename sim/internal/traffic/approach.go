package traffic

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
)

// An approach is a flow's requests on their way to the first part, worked out in batches.
// When nothing in the run can change that way, a request is made only as it gets
// there. That saves an event, and keeps the longest waits out of the queue of events.
type approach struct {
	arrivals arrivals
	channel  *machine.Channel // the zero one if requests are made as they start, and travel by themselves
	coming   []arrival        // soonest first
	next     int              // in coming
	settled  int              // how many of coming no later start can overtake
}

// An arrival is a request that gets to the first part at a time, after half of its round trip.
type arrival struct{ at, trip time.Duration }

func (a arrival) start() time.Duration { return a.at - a.trip>>1 }
func (a arrival) back() time.Duration  { return a.trip - a.trip>>1 }

// mostOvertaking keeps sorting by insertion quick.
const mostOvertaking = 16

func (a *approach) start(f *Flow) {
	a.arrivals, a.channel = newArrivals(f.world, f.Route.Name, f.settings), new(machine.Channel)
	if canWorkAhead(f) {
		a.channel = &f.first.Channel
		a.channel.AlreadyArrived = true
	}
	a.refill(f.world)
}

// canWorkAhead reports whether a flow's way to its first part is independent of the run.
func canWorkAhead(f *Flow) bool {
	h := f.first
	overtaking := float64(f.settings.Rate) * h.RTT.Seconds() * h.Jitter
	return f.users.caller.IsPlain && h.Records == nil && f.world.Network.Regions() == 1 && overtaking < mostOvertaking && h.To.RoutesBlindly(h)
}

func (a *approach) peek() arrival { return a.coming[a.next] }

func (a *approach) nextAt() time.Duration {
	if a.next == a.settled {
		return kernel.Never
	}
	return a.peek().at
}

func (a *approach) pop(w *machine.World) arrival {
	popped := a.peek()
	a.next++
	if a.next == a.settled {
		a.refill(w)
	}
	return popped
}

// refill settles more requests, if there are any.
func (a *approach) refill(w *machine.World) {
	a.coming = a.coming[:copy(a.coming, a.coming[a.next:])]
	a.next, a.settled = 0, 0
	var buffer [draw.Batch]time.Duration
	for a.settled == 0 && !a.arrivals.areOver() {
		starts := a.arrivals.next(&buffer)
		if len(starts) == 0 {
			continue
		}
		measured, _ := slices.BinarySearch(starts, w.Board.Duration)
		w.Began(0, measured)
		soonest := a.add(starts, w.Board.Warmup)
		a.settled = len(a.coming)
		for a.settled > 0 && a.coming[a.settled-1].at > soonest {
			a.settled--
		}
	}
	if a.arrivals.areOver() {
		a.settled = len(a.coming)
	}
}

// add puts requests in their places, and returns the soonest that a later one can arrive. Their starts count from the end of the warm-up.
func (a *approach) add(starts []time.Duration, warmup time.Duration) (soonest time.Duration) {
	c := a.channel
	meanJitter := float64(c.RTT) * c.Jitter
	for _, start := range starts {
		trip := c.RTT
		if meanJitter > 0 {
			trip += nanos.Round(meanJitter * c.Draws.Next())
		}
		a.insert(arrival{warmup + start + trip>>1, trip})
	}
	return warmup + starts[len(starts)-1] + c.RTT>>1
}

// insert keeps ties in the order of their starts.
func (a *approach) insert(added arrival) {
	coming := append(a.coming, added)
	i := len(coming) - 1
	for ; i > 0 && coming[i-1].at > added.at; i-- {
		coming[i] = coming[i-1]
	}
	coming[i], a.coming = added, coming
}
