package measure

// Why a run misses its goals.

import (
	"cmp"
	"slices"

	"example.com/loadbook/sim"
)

// A Blame is a part that explains a missed goal.
type Blame struct {
	Part string
	Why  string // follows the part's name, as in "where requests wait for a vCPU"
}

// A scene is where a goal looks.
type scene struct {
	span                *sim.Span
	flow, part, measure string // each may be ""
}

var (
	latencies = []string{"p50", "p99", "p999", "mean"}
	failures  = []string{"error_rate", "failed", "throughput", "refused"}
	// These follow from a board's settings more than from its lines.
	notFromLoad = []string{"cost", "staleness", "start_rows", "peak_rows", "mean_rows", "final_rows", "resizes"}
)

// Bottleneck returns where requests waited longest over the whole run, and whether that is worth a reader's attention.
func (r *Run) Bottleneck() (b sim.Bottleneck, congested bool) {
	whole := scene{span: r.span("")}
	return whole.span.Bottlenecks[""], r.waitsOver(0.05, whole)
}

// waitsOver reports, by Little's law, whether requests spend over some share of their time at their bottleneck.
func (r *Run) waitsOver(share float64, s scene) bool {
	return s.span.Bottlenecks[s.flow].Waiting > share*r.number(s.span, s.flow, "offered")*r.number(s.span, s.flow, "mean")
}

// Blame explains the first missed goal that it can, or is zero. A run without goals is judged as a whole.
func (r *Run) Blame() Blame {
	if len(r.Goals) == 0 {
		return r.blameIn(scene{span: r.span(""), measure: "error_rate"})
	}
	for _, s := range r.missedScenes() {
		if b := r.blameIn(s); b.Part != "" {
			return b
		}
	}
	return Blame{}
}

// SlowFlow reports whether a goal on latency is missed, and for which flow, or "" for all.
func (r *Run) SlowFlow() (flow string, slow bool) {
	for _, s := range r.missedScenes() {
		if slices.Contains(latencies, s.measure) {
			return s.flow, true
		}
	}
	return "", false
}

func (r *Run) missedScenes() []scene {
	var scenes []scene
	for _, v := range r.Missed() {
		s := scene{span: r.span("")}
		for _, step := range v.Operands[0].Ref {
			switch name := step.Name; {
			case slices.Contains(r.windows(), name):
				s.span = r.span(name)
			case slices.Contains(r.Flows(), name):
				s.flow = name
			case slices.Contains(r.Parts(), name):
				s.part = name
			default:
				s.measure = name
			}
		}
		scenes = append(scenes, s)
	}
	return scenes
}

func (r *Run) blameIn(s scene) Blame {
	line := s.span.Bottlenecks[s.flow]
	refuser := r.mostOf("refused", s)
	switch {
	case slices.Contains(notFromLoad, s.measure):
		return Blame{}
	// A part that refuses because its line is long is better explained by the line.
	case slices.Contains(failures, s.measure) && refuser != "" && (refuser != line.Part || !r.waitsOver(0.75, s)):
		return Blame{refuser, "which turns requests away"}
	case r.waitsOver(0.05, s) && cmp.Or(s.part, line.Part) == line.Part:
		return Blame{line.Part, "where requests wait for " + line.WaitFor}
	case s.measure == "cpu" || s.measure == "busy":
		return Blame{r.mostOf(s.measure, s), "whose CPU is too busy"}
	}
	return Blame{}
}

// mostOf returns the part in a scene that has the most of a measure, or "" if none has any.
func (r *Run) mostOf(measure string, s scene) string {
	parts := slices.Sorted(slices.Values(r.Parts()))
	if s.part != "" {
		parts = []string{s.part}
	} else if s.flow != "" {
		parts = r.Sim.Flows[s.flow].Path
	}
	found, most := "", 0.0
	for _, part := range parts {
		if n := r.number(s.span, part, measure); n > most {
			found, most = part, n
		}
	}
	return found
}
