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

	recent map[cache.Key]*sim.Result // of the last plan, so that a preview need not read the store
}

// A Tally counts a plan's distinct runs.
type Tally struct{ Simulated, Cached int }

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
	r.each(ctx, jobs, func(job *measure.Job) {
		job.Key = sha256.Sum256(slices.Concat(program[:], measure.Fingerprint(&job.Board)))
		job.Result = r.recall(job.Key)
	})
	missing := slices.DeleteFunc(slices.Clone(jobs), func(job *measure.Job) bool { return job.Result != nil })
	r.simulate(ctx, missing)

	r.recent = map[cache.Key]*sim.Result{}
	for _, job := range jobs {
		r.recent[job.Key] = job.Result
		job.Recording = func(ctx context.Context) (*sim.Recording, error) { return recordingOf(ctx, job, r.Store) }
	}
	r.Store.Prune()
	if ctx.Err() != nil {
		return Tally{}, ctx.Err()
	}
	goals.Judge(p)
	return Tally{len(missing), len(jobs) - len(missing)}, nil
}

// simulate starts the longest jobs first, so that no core is left with one at the end.
func (r *Runner) simulate(ctx context.Context, jobs []*measure.Job) {
	slices.SortStableFunc(jobs, func(a, b *measure.Job) int { return cmp.Compare(b.Requests, a.Requests) })
	var progress sync.Mutex
	done := 0
	if r.Progress != nil && len(jobs) > 0 {
		r.Progress(0, len(jobs))
	}
	r.each(ctx, jobs, func(job *measure.Job) {
		result, err := sim.Run(ctx, &job.Board)
		if err == nil {
			job.Result = result
			r.keep(job.Key, result)
		} else if ctx.Err() == nil {
			job.Fail(err)
		}
		progress.Lock()
		defer progress.Unlock()
		done++
		if r.Progress != nil {
			r.Progress(done, len(jobs))
		}
	})
}

func (r *Runner) each(ctx context.Context, jobs []*measure.Job, work func(*measure.Job)) {
	parallel.For(r.Jobs, len(jobs), func(i int) {
		if ctx.Err() == nil {
			work(jobs[i])
		}
	})
}
