package measure

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/sim"
)

// maxRequests limits all of a site's distinct runs together.
const maxRequests = 5e9

// A Job is one distinct board, with all the recordings that its runs asked for.
// Whoever simulates it sets Result, or calls [Job.Fail].
type Job struct {
	Board    sim.Board
	Requests float64 // a rough bound on its size
	Result   *sim.Result

	// These are set by whoever keeps results in a cache.
	Key       [32]byte                                      // the same only for the same result
	Accounts  func() Accounts                               // in place of the result's
	Recording func(context.Context) (*sim.Recording, error) // likewise

	first *Run
}

// Accounts are those of a result, by window and then by subject. The window "" is the whole run.
type Accounts map[string]map[string]sim.Account

// Jobs returns the boards that have to be simulated. It reports false if the site passes a limit, and none may be.
func (p *Plan) Jobs() ([]*Job, bool) {
	runs := slices.DeleteFunc(slices.Clone(p.runs), func(r *Run) bool { return r.Sim == nil })
	keys := make([][sha256.Size]byte, len(runs))
	parallel.For(p.Workers, len(runs), func(i int) { keys[i] = sha256.Sum256(Fingerprint(runs[i].Sim)) })
	var jobs []*Job
	byBoard := map[[sha256.Size]byte]*Job{}
	for i, r := range runs {
		key := keys[i]
		if byBoard[key] == nil {
			job := &Job{Board: *r.Sim, Requests: r.Sim.Requests(), first: r}
			job.Board.Seed += p.Reseed
			job.Board.NoAccounts = true // until a run needs them
			byBoard[key] = job
			jobs = append(jobs, job)
		}
		r.job = byBoard[key]
		r.job.record(r)
	}
	return jobs, p.withinLimit(jobs)
}

func (j *Job) record(r *Run) {
	j.Board.NoAccounts = j.Board.NoAccounts && r.onlyPlotted
	j.Board.Record = j.Board.Record || r.played && r.plan.Reseed == 0 // no page shows a run under another seed
	for _, goal := range r.Goals {
		for _, read := range goal.References() {
			j.Board.FarTail = j.Board.FarTail || read.Ref[len(read.Ref)-1].Name == "p999"
		}
	}
	for _, p := range r.picks {
		if !slices.Contains(j.Board.Traces, p) {
			j.Board.Traces = append(j.Board.Traces, p)
		}
	}
	for _, t := range r.timelines {
		if !slices.Contains(j.Board.Timelines, t) {
			j.Board.Timelines = append(j.Board.Timelines, t)
		}
	}
}

func (p *Plan) withinLimit(jobs []*Job) bool {
	total := 0.0
	for _, j := range jobs {
		if len(j.Board.Timelines)+len(j.Board.Traces) > 0 {
			for _, problem := range j.Board.Validate() { // the recordings came after it was checked
				j.Fail(problem)
			}
		}
		total += j.Requests
		if total > maxRequests {
			p.problems.Reportf(diag.Refusal, j.first.At, "with this run the site passes the limit of %s simulated requests in a build", quantity.Of(maxRequests, quantity.Count))
			return false
		}
	}
	return p.Partial || p.problems.Worst() < diag.Refusal
}

// Fail reports why the simulator gave no result, at the setting to blame if there is one.
func (j *Job) Fail(err error) {
	problem, ok := errors.AsType[sim.Problem](err)
	if !ok {
		problem = sim.Problem{Message: err.Error()}
	}
	j.first.plan.problems.Add(j.first.Locate(problem))
}

// Fingerprint spells out all that a result depends on. Labels, goals and prices are no part of a [sim.Board].
func Fingerprint(b *sim.Board) []byte {
	var text bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(b.Parts)) {
		fmt.Fprintf(&text, "%T\n", b.Parts[name])
	}
	err := json.NewEncoder(&text).Encode(b)
	if err != nil {
		panic(err) // a valid board has only finite numbers
	}
	return text.Bytes()
}
