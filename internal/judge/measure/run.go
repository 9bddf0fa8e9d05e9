package measure

import (
	"context"
	"slices"
	"time"

	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/sim"
)

// A Run is one variant's simulation.
type Run struct {
	*spec.Variant
	Verdicts []Verdict // by goal
	Flaws    []Flaw    // that no goal is about

	plan        *Plan
	varied      string         // the path of the setting that its name gives the value of
	timelines   []sim.Timeline // that it asked for
	picks       []sim.Pick     // and the requests that it asked to follow
	played      bool
	onlyPlotted bool
	job         *Job
	judged      bool
}

// Record asks for a timeline of the run.
func (r *Run) Record(t sim.Timeline) { r.timelines = append(r.timelines, t) }

// Follow asks for a trace of one request of the run.
func (r *Run) Follow(p sim.Pick) { r.picks = append(r.picks, p) }

// RecordPlayback asks for a recording of the run.
func (r *Run) RecordPlayback() { r.played = true }

// Recording returns the one that was asked for, or nil. That may take another simulation, which the context can stop.
func (r *Run) Recording(ctx context.Context) (*sim.Recording, error) {
	if !r.played || !r.Done() {
		return nil, nil
	}
	if r.job.Recording != nil {
		return r.job.Recording(ctx)
	}
	return r.result().Recording, nil
}

// ResultKey is the same for two runs only if their results are. It is zero outside a build.
func (r *Run) ResultKey() [32]byte { return r.job.Key }

// PlotOnly says that nothing will ask for the causes of the run's figures, which saves finding them.
func (r *Run) PlotOnly() { r.onlyPlotted = true }

// Trace returns a trace that was asked for.
func (r *Run) Trace(p sim.Pick) sim.Trace {
	return r.result().Traces[slices.Index(r.job.Board.Traces, p)]
}

// Portrait describes a part as the run left it.
func (r *Run) Portrait(part string) sim.Portrait { return r.result().Portraits[part] }

// Scalings lists each change to the number of a part's nodes.
func (r *Run) Scalings(part string) []sim.Scaling { return r.result().Scalings[part] }

// Warmup is the one that the board states, or else the time that its caches took to fill.
func (r *Run) Warmup() time.Duration { return r.result().Warmup }

// Done reports whether the run has its results and its verdicts. If not, the reason has been reported.
func (r *Run) Done() bool { return r.judged }

func (r *Run) result() *sim.Result {
	if r.job == nil {
		return nil
	}
	return r.job.Result
}

// Whole is the scope in which a run's labels and goals are read.
func (r *Run) Whole() Scope { return Scope{plan: r.plan, run: r} }

// Buckets returns a scope for each bucket of a timeline that was recorded.
func (r *Run) Buckets(t sim.Timeline) []Scope {
	spans := r.result().Timelines[slices.Index(r.job.Board.Timelines, t)]
	scopes := make([]Scope, len(spans))
	for i := range spans {
		scopes[i] = Scope{plan: r.plan, run: r, Bucket: &spans[i]}
	}
	return scopes
}
