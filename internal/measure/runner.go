package measure

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/loadbook/internal/cache"
	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/parallel"
	"example.com/loadbook/internal/quantity"
	"example.com/loadbook/sim"
)

// maxRequests limits all of a site's distinct runs together.
const maxRequests = 5e9

// A Runner simulates plans, one at a time.
type Runner struct {
	Store    *cache.Store // may be nil
	Jobs     int          // runs at once; 0 is one for each core
	Progress func(done, total int)

	recent map[cache.Key]*sim.Result // of the last plan, so that a preview need not read the store
}

// A Tally counts a plan's distinct runs.
type Tally struct{ Simulated, Cached int }

// A job is one distinct board, with all the timelines that its runs asked for.
type job struct {
	board    sim.Board
	first    *Run
	requests float64
	key      cache.Key
	result   *sim.Result
}

// Simulate gives each valid run of a plan its results, and judges its goals. Its only error is the context's.
func (r *Runner) Simulate(ctx context.Context, p *Plan) (Tally, error) {
	jobs := p.jobs()
	if !p.withinLimit(jobs) {
		return Tally{}, nil
	}
	program, err := cache.Executable()
	if err != nil {
		r.Store = nil // without it, an entry could be another version's
	}
	r.each(ctx, jobs, func(j *job) {
		j.key = keyOf(program, &j.board)
		j.result = r.recall(j.key)
	})
	missing := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.result != nil })
	r.simulate(ctx, missing, p.problems)

	r.recent = map[cache.Key]*sim.Result{}
	for _, j := range jobs {
		r.recent[j.key] = j.result
	}
	r.Store.Prune()
	if ctx.Err() != nil {
		return Tally{}, ctx.Err()
	}
	for _, run := range p.runs {
		run.judge()
	}
	return Tally{len(missing), len(jobs) - len(missing)}, nil
}

func (p *Plan) jobs() []*job {
	var jobs []*job
	byBoard := map[cache.Key]*job{}
	for _, r := range p.runs {
		if r.Sim == nil {
			continue
		}
		key := keyOf(cache.Key{}, r.Sim)
		if r.job = byBoard[key]; r.job == nil {
			r.job = &job{board: *r.Sim, first: r, requests: r.Sim.Requests()}
			r.job.board.Seed += p.Reseed
			byBoard[key], jobs = r.job, append(jobs, r.job)
		}
		for _, t := range r.timelines {
			if !slices.Contains(r.job.board.Timelines, t) {
				r.job.board.Timelines = append(r.job.board.Timelines, t)
			}
		}
	}
	return jobs
}

func (p *Plan) withinLimit(jobs []*job) bool {
	total := 0.0
	for _, j := range jobs {
		if len(j.board.Timelines) > 0 {
			for _, problem := range j.board.Validate() { // the timelines came after it was checked
				p.problems.Add(j.first.Locate(problem))
			}
		}
		if total += j.requests; total > maxRequests {
			p.problems.Reportf(diag.Refusal, j.first.At, "with this run the site passes the limit of %s simulated requests in a build", quantity.Of(maxRequests, quantity.Count))
			break
		}
	}
	return p.problems.Worst() < diag.Refusal
}

// keyOf hashes all that a result depends on. Labels, goals and prices are no part of a [sim.Board].
func keyOf(program cache.Key, b *sim.Board) cache.Key {
	hash := sha256.New()
	hash.Write(program[:])
	for _, name := range slices.Sorted(maps.Keys(b.Parts)) {
		fmt.Fprintf(hash, "%T\n", b.Parts[name])
	}
	if err := json.NewEncoder(hash).Encode(b); err != nil {
		panic(err) // a valid board has only finite numbers
	}
	return cache.Key(hash.Sum(nil))
}

func (r *Runner) recall(key cache.Key) *sim.Result {
	if result := r.recent[key]; result != nil {
		return result
	}
	var result sim.Result
	if data, ok := r.Store.Get(key); !ok || gob.NewDecoder(bytes.NewReader(data)).Decode(&result) != nil {
		return nil
	}
	return &result
}

// simulate starts the longest jobs first, so that no core is left with one at the end.
func (r *Runner) simulate(ctx context.Context, jobs []*job, problems *diag.List) {
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Compare(b.requests, a.requests) })
	var progress sync.Mutex
	done := 0
	r.each(ctx, jobs, func(j *job) {
		var err error
		j.result, err = sim.Run(ctx, &j.board)
		var encoded bytes.Buffer
		if p, ok := errors.AsType[sim.Problem](err); ok {
			problems.Add(j.first.Locate(p))
		} else if err != nil && ctx.Err() == nil {
			problems.Errorf(j.first.At, "%s", err)
		} else if err == nil && gob.NewEncoder(&encoded).Encode(j.result) == nil {
			_ = r.Store.Put(j.key, encoded.Bytes()) // a cache that cannot be written only costs time
		}
		progress.Lock()
		defer progress.Unlock()
		if done++; r.Progress != nil {
			r.Progress(done, len(jobs))
		}
	})
}

func (r *Runner) each(ctx context.Context, jobs []*job, work func(*job)) {
	parallel.For(r.Jobs, len(jobs), func(i int) {
		if ctx.Err() == nil {
			work(jobs[i])
		}
	})
}
