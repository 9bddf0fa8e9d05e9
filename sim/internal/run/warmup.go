package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/topology"
	"example.com/loadbook/sim/internal/traffic"
)

// A trial run finds how long a board's caches take to fill.

const (
	longestWarmup     = 366 * 24 * time.Hour
	maxWarmupRequests = 25_000_000
	maxWarmupEvents   = 250_000_000
	// A cache has filled once it gains no more than one entry in this many lookups.
	lookupsForEachGain = 1000
)

var (
	errFilled  = errors.New("the caches have filled")
	errTooLong = errors.New("a cache cannot fill within the limits")
)

// A fillWatch follows one part until it has filled for one flow, since a busy flow's hits would hide a quiet one's misses.
type fillWatch struct {
	name  string
	part  machine.Filler
	flow  *traffic.Flow
	index int32 // of the flow
	since time.Duration
	level machine.FillLevel // at that time
	ended int64             // requests of the flow, by that time
	forecast
}

// timeToFill runs a board's starting load, with no faults, until every cache has filled.
func timeToFill(ctx context.Context, b *model.Board, limits kernel.Limits) (time.Duration, error) {
	trial := newRun(&model.Board{
		Parts: b.Parts, Flows: b.Flows, Calls: b.Calls, Network: b.Network, Seed: b.Seed,
		Warmup: longestWarmup, Duration: 1, FillCaches: true, NoAccounts: true,
	}, limits)
	defer trial.Close()
	filling := trial.newFillWatches()
	var longest time.Duration
	var look func()
	look = func() {
		filling = slices.DeleteFunc(filling, func(w *fillWatch) bool {
			filled := w.hasFilled(trial.Now)
			if filled {
				longest = max(longest, w.since)
			}
			return filled
		})
		if hopeless := slices.IndexFunc(filling, trial.cannotWaitFor); hopeless >= 0 {
			filling = filling[hopeless:]
			trial.Stop(errTooLong)
		} else if len(filling) == 0 {
			trial.Stop(errFilled)
		} else if next := nextRoundTime(trial.Now); next < longestWarmup {
			trial.At(next, look)
		}
	}
	look()
	// Whatever else stops the trial is a limit too, and has the same cure.
	_ = trial.Run(ctx, func() bool {
		trial.CheckMemory()
		return trial.wouldPassLimits(1)
	})
	if ctx.Err() != nil || len(filling) == 0 {
		return longest, ctx.Err()
	}
	return 0, model.Problem{Path: []string{"parts", filling[0].name}, Limit: true, Message: fmt.Sprintf(
		"%s would still be filling after %s, which is too long for a warm-up that is left out; write a warmup, or warmup: 0s to start cold",
		filling[0].name, max(trial.Now, filling[0].fullNoSoonerThan).Truncate(time.Second))}
}

// wouldPassLimits reports whether a trial would, if it went on for some multiple of its time so far.
func (r *run) wouldPassLimits(factor float64) bool {
	mostEvents := min(r.Budget.MaxEvents, maxWarmupEvents)
	return factor*float64(r.RequestsMade()) > maxWarmupRequests || factor*float64(r.Budget.Events) > float64(mostEvents)
}

// cannotWaitFor reports whether a trial is sure to pass its limits before the first look at which a part could have filled.
func (r *run) cannotWaitFor(w *fillWatch) bool {
	if w.fullNoSoonerThan <= r.Now {
		return false
	}
	look := nextRoundTime(min(w.fullNoSoonerThan, longestWarmup) - 1)
	return r.wouldPassLimits(float64(look) / float64(r.Now))
}

// newFillWatches leaves out a flow that reads nothing from a part during the warm-up.
func (r *run) newFillWatches() []*fillWatch {
	var watches []*fillWatch
	for i, f := range r.flows {
		settings := r.Board.Flows[f.Route.Name]
		if settings.Clients == 0 && model.ExpectedArrivals(r.Board, settings, -longestWarmup, 0) == 0 {
			continue
		}
		alone := topology.New(&model.Board{Parts: r.Board.Parts, Calls: r.Board.Calls, Flows: map[string]model.Flow{f.Route.Name: settings}})
		for _, name := range r.parts {
			if part, fills := r.Parts[name].(machine.Filler); fills && alone.IsRead(name) {
				watches = append(watches, &fillWatch{name: name, part: part, flow: f, index: int32(i)})
			}
		}
	}
	return watches
}

// hasFilled reports whether the part had filled by the time in since. If it has gained entries, it moves that time on.
func (w *fillWatch) hasFilled(now time.Duration) bool {
	level, ended := w.part.FillLevel(w.index), w.flow.Stats.Latencies.Count()
	w.observe(now, level)
	// Fetches count, or a slow source would make a cache seem to have stopped filling.
	gained := level.Gained - w.level.Gained + max(level.Fetching-w.level.Fetching, w.level.Fetching-level.Fetching)
	lookups := level.Lookups - w.level.Lookups
	if level.Settled || gained*lookupsForEachGain > lookups {
		w.since, w.level, w.ended = now, level, ended
		return level.Settled
	}
	// A cache behind another may get no more lookups at all.
	return lookups >= lookupsForEachGain || ended-w.ended >= 10*lookupsForEachGain
}

// nextRoundTime returns the next of the times at which the trial looks, which are those that an author might write.
func nextRoundTime(after time.Duration) time.Duration {
	for _, unit := range []time.Duration{time.Second, time.Minute, time.Hour} {
		for _, count := range []time.Duration{1, 2, 3, 5, 7, 10, 15, 20, 30, 45} {
			if count*unit > after {
				return count * unit
			}
		}
	}
	const day = 24 * time.Hour
	return (after + after/2).Truncate(day) + day
}
