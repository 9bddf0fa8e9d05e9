// Package run puts a board's parts and flows together, runs them, audits the run and reports on it.
//
// It is the one package that knows every kind of part.
package run

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/loadbook/sim/internal/base/words"
	"example.com/loadbook/sim/internal/calls"
	"example.com/loadbook/sim/internal/faults"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/kinds/balancer"
	"example.com/loadbook/sim/internal/kinds/cache"
	"example.com/loadbook/sim/internal/kinds/database"
	"example.com/loadbook/sim/internal/kinds/limiter"
	"example.com/loadbook/sim/internal/kinds/queue"
	"example.com/loadbook/sim/internal/kinds/service"
	"example.com/loadbook/sim/internal/kinds/store"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/playback"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/traffic"
)

// A run is one simulation of a board.
type run struct {
	*machine.World
	parts     []string // sorted
	calls     *calls.Directory
	flows     []*traffic.Flow
	recording *playback.Recorder // nil unless the board asks for one
}

// startPart is where a kind's settings meet the package that runs it.
func startPart(w *machine.World, name string) machine.Part {
	switch settings := w.Board.Parts[name].(type) {
	case *model.Users:
		return traffic.StartUsers(w, name, settings)
	case *model.Service:
		return service.Start(w, name, settings)
	case *model.Balancer:
		return balancer.Start(w, name, settings)
	case *model.Limiter:
		return limiter.Start(w, name, settings)
	case *model.Cache:
		return cache.Start(w, name, settings)
	case *model.Queue:
		return queue.Start(w, name, settings)
	case *model.Database:
		return database.Start(w, name, settings)
	case *model.Store:
		return store.Start(w, name, settings)
	default:
		panic(fmt.Sprintf("nothing runs a part of type %T", settings))
	}
}

// newRun goes by sorted names, so that the order in which a board was written changes nothing. The run must be closed.
func newRun(b *model.Board, limits kernel.Limits) *run {
	w := machine.NewWorld(b, limits)
	r := &run{World: w, parts: slices.Sorted(maps.Keys(b.Parts))}
	for _, name := range r.parts {
		w.Parts[name] = startPart(w, name)
	}
	faults.Schedule(w)
	r.calls = calls.NewDirectory(w)
	r.flows = traffic.Start(w, r.calls)
	if b.Record {
		r.recording = playback.NewRecorder(w, r.flows)
	}
	return r
}

// Board simulates a valid board until every request has ended.
func Board(ctx context.Context, b *model.Board, limits kernel.Limits) (*result.Result, error) {
	if b.FillCaches {
		warmup, err := timeToFill(ctx, b, limits)
		if err != nil {
			return nil, err
		}
		b = new(*b)
		b.Warmup = warmup
	}
	r := newRun(b, limits)
	defer r.Close()
	if err := r.runUntil(ctx, func() bool { return false }); err != nil {
		return nil, err
	}
	for _, name := range r.parts {
		r.Parts[name].Settle()
	}
	for _, f := range r.flows {
		f.Settle()
	}
	if err := r.audit(); err != nil {
		return nil, err
	}
	res := r.result()
	if err := r.addTraces(ctx, res); err != nil {
		return nil, err
	}
	return res, nil
}

// runUntil keeps to the budget, and goes on until no event is left or it has done enough.
func (r *run) runUntil(ctx context.Context, enough func() bool) error {
	starvation := r.newStarvationWatch()
	return r.Run(ctx, func() bool {
		r.CheckBudget()
		starvation.check()
		return enough()
	})
}

// audit checks, after every run, that each request ended once, and that nothing was lost or kept.
func (r *run) audit() error {
	if w := r.LongestWait(); w != nil {
		return model.Problem{Path: []string{"parts", w.Part}, Message: fmt.Sprintf(
			"this board deadlocks: %s wait at %s for %s, and those who hold it wait for them; give the call that comes back to %s a timeout, or make it with wait: false",
			words.Counted(int(w.Len()), "request"), w.Part, w.What, w.Part)}
	}
	errs := []error{r.AuditRequests()}
	for _, f := range r.flows {
		if !f.Stats.IsBalanced() {
			errs = append(errs, fmt.Errorf("%w: a request of %s never ended, or ended twice", kernel.ErrInvariant, f.Route.Name))
		}
	}
	for _, route := range r.Topology.Calls {
		errs = append(errs, r.calls.Named(route.Name).Audit())
	}
	for _, name := range r.parts {
		errs = append(errs, r.Parts[name].Audit())
	}
	return errors.Join(errs...)
}
