// Package schedule simulates a plan's boards, in parallel and through the cache. It does not know which block asked for them.
package schedule

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/judge/goals"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// A Runner simulates plans, one at a time.
type Runner struct {
	Store    *cache.Store // may be nil
	Jobs     int          // runs at once; 0 is one for each core
	Progress func(done, total int)

	recent map[cache.Key]*entry // of the last plan, so that a preview need not read the store
}

// A Tally counts a plan's distinct runs.
type Tally struct{ Simulated, Cached int }

// A task is a job, and its entry once that is found or made.
type task struct {
	*measure.Job
	entry *entry
}

// Simulate gives each valid run of a plan its results, and judges its goals. Its only error is the context's.
func (r *Runner) Simulate(ctx context.Context, p *measure.Plan) (Tally, error) {
	jobs, allowed := p.Jobs()
	if !allowed {
		return Tally{}, nil
	}
	program, err := cache.Executable()
	if err != nil {
		r.Store = nil // without it, an entry could be another version's
	}
	tasks := make([]*task, len(jobs))
	for i, job := range jobs {
		tasks[i] = &task{Job: job}
	}
	r.each(ctx, tasks, func(t *task) {
		t.Key = sha256.Sum256(slices.Concat(program[:], measure.Fingerprint(&t.Board)))
		t.entry = r.recall(t.Key)
	})
	missing := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.entry != nil })
	r.simulate(ctx, missing)

	r.recent = map[cache.Key]*entry{}
	for _, t := range tasks {
		if t.entry != nil {
			r.recent[t.Key] = t.entry
			t.entry.answer(t.Job, r.Store)
		}
	}
	if ctx.Err() != nil {
		return Tally{}, ctx.Err()
	}
	goals.Judge(p)
	return Tally{len(missing), len(jobs) - len(missing)}, nil
}

// simulate starts the longest jobs first, so that no core is left with one at the end.
func (r *Runner) simulate(ctx context.Context, tasks []*task) {
	slices.SortStableFunc(tasks, func(a, b *task) int { return cmp.Compare(b.Requests, a.Requests) })
	var progress sync.Mutex
	done := 0
	if r.Progress != nil && len(tasks) > 0 {
		r.Progress(0, len(tasks))
	}
	r.each(ctx, tasks, func(t *task) {
		result, err := sim.Run(ctx, &t.Board)
		if err == nil {
			t.entry = r.keep(t.Key, result)
		} else if ctx.Err() == nil {
			t.Fail(err)
		}
		progress.Lock()
		defer progress.Unlock()
		done++
		if r.Progress != nil {
			r.Progress(done, len(tasks))
		}
	})
}

func (r *Runner) each(ctx context.Context, tasks []*task, work func(*task)) {
	parallel.For(r.Jobs, len(tasks), func(i int) {
		if ctx.Err() == nil {
			work(tasks[i])
		}
	})
}
