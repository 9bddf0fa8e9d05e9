package measure

// Whether waiting is why a run misses its goals.

import (
	"slices"

	"example.com/loadbook/sim"
)

// Bottleneck returns where requests waited longest over the whole run, and whether that is worth a reader's attention.
func (r *Run) Bottleneck() (b sim.Bottleneck, congested bool) {
	whole := &r.result().Whole
	return whole.Bottlenecks[""], r.congested(whole, "")
}

// congested reports, by Little's law, whether a flow's requests, or for "" all, spend over a twentieth of their time at their bottleneck.
func (r *Run) congested(span *sim.Span, flow string) bool {
	return 20*span.Bottlenecks[flow].Waiting > r.number(span, flow, "offered")*r.number(span, flow, "mean")
}

// notFromWaiting are the measures that follow from a board's settings more than from its lines.
var notFromWaiting = []string{"cost", "staleness", "start_rows", "peak_rows", "mean_rows", "final_rows", "resizes"}

// Blame returns the bottleneck that explains a missed goal, for that goal's window and flow, or zero if none does.
// A run without goals is judged as a whole.
func (r *Run) Blame() sim.Bottleneck {
	if b, congested := r.Bottleneck(); congested && len(r.Goals) == 0 {
		return b
	}
	for _, v := range r.Missed() {
		span, flow, unrelated := &r.result().Whole, "", false
		for _, step := range v.Operands[0].Ref {
			switch {
			case slices.Contains(r.windows(), step.Name):
				span = r.span(step.Name)
			case slices.Contains(r.Flows(), step.Name):
				flow = step.Name
			case slices.Contains(notFromWaiting, step.Name):
				unrelated = true
			}
		}
		if !unrelated && r.congested(span, flow) {
			return span.Bottlenecks[flow]
		}
	}
	return sim.Bottleneck{}
}
