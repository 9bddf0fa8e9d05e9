package run

import (
	"maps"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/faults"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/queueing"
)

// Under a lasting overload, a lifo or priority queue never gets to some requests. The cool-down would wait for them until
// it ran out of budget, so it ends once they are all that is left, and they are getting no nearer to their turn.

// eventsBetweenLooks keeps a long busy spell of a stable queue from being taken for an overload.
const eventsBetweenLooks = 250_000

type starvationWatch struct {
	run      *run
	interval time.Duration
	nextAt   time.Duration // kernel.Never if there is nothing to look for
	nextFrom int64         // events
	last     *waiters      // nil if some measured work was not starving at the last look
}

// waiters are the measured requests at one look.
type waiters struct {
	count int
	ahead map[*queueing.Order]int
}

// newStarvationWatch ends no run before every caller who would give up has done so.
func (r *run) newStarvationWatch() *starvationWatch {
	w := &starvationWatch{run: r, interval: faults.Patience(r.Board) / 2, nextAt: kernel.Never}
	mayStarve := func(part model.Part) bool { return queueing.MayStarve(model.QueuePolicyOf(part)) }
	if steady, settles := steadyFrom(r.Board); settles && slices.ContainsFunc(slices.Collect(maps.Values(r.Board.Parts)), mayStarve) {
		w.nextAt = r.Board.Warmup + steady + w.interval
	}
	return w
}

// steadyFrom returns when the measured time is over, and no shape or fault will change the load or the capacity again.
func steadyFrom(b *model.Board) (at time.Duration, settles bool) {
	at = b.Duration
	for _, f := range b.Flows {
		if f.Shape == nil {
			continue
		}
		if f.Shape.Decay > 0 {
			return 0, false
		}
		for point := range f.Shape.Points {
			at = max(at, point)
		}
	}
	for _, f := range b.Faults {
		at = max(at, f.From, f.To)
		for _, part := range b.Struck(f) {
			if f.Rollout != nil {
				at = max(at, f.From+nanos.Round(float64(model.MostNodes(b, part))*float64(f.Rollout.Drain+f.Rollout.Boot)))
			}
		}
	}
	return at, true
}

func (w *starvationWatch) check() {
	r := w.run
	if r.Now < w.nextAt || r.Budget.Events < w.nextFrom || !r.LoadGoesOn() {
		return
	}
	before := w.last
	w.last, w.nextAt, w.nextFrom = w.look(), r.Now+w.interval, r.Budget.Events+eventsBetweenLooks
	if before != nil && w.last != nil && w.last.areNoNearerThan(before) {
		r.GiveUpOnBacklog()
	}
}

// look returns nil if any measured request is being served, or waits where its turn must come, or if more nodes may yet help.
func (w *starvationWatch) look() *waiters {
	for name, part := range w.run.Parts {
		service, isService := w.run.Board.Parts[name].(*model.Service)
		if isService && service.Autoscale != nil && part.AsCluster().CPUWait.Len() > 0 && len(part.AsCluster().Serving.All) < model.MaxNodes(service.Autoscale) {
			return nil
		}
	}
	var starving queueing.Starvation
	count := 0
	for r := range w.run.UnderWay {
		switch {
		case r.Background || r.Late == r.Weight:
		case r.IsTimed() || r.Queue() != nil && !starving.Add(r):
			return nil
		default:
			count++
		}
	}
	return &waiters{count, starving.Ahead()}
}

// areNoNearerThan allows for a queue whose length wavers about its limit.
func (now *waiters) areNoNearerThan(before *waiters) bool {
	for order, ahead := range now.ahead {
		if ahead == 0 || 10*ahead < 9*before.ahead[order] {
			return false
		}
	}
	return len(now.ahead) > 0 && now.count == before.count
}
