package block

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"sync"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/draw/theme"
	"example.com/loadbook/internal/draw/waterfall"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// A trace draws one real request of a run as a waterfall.
type trace struct {
	Board   diag.Text `field:"board" required:"true" help:"The id of the board."`
	Variant diag.Text `field:"variant" help:"The variant whose run it is from. Left out, the first."`
	Flow    diag.Text `field:"flow" help:"The flow that the request belongs to. It may be left out if there is only one."`
	At      string    `field:"at" default:"p50" oneof:"p50 p90 p95 p99 p999 failed" help:"Which request: the one nearest to that percentile of latency, or one that failed."`
	Caption diag.Text `field:"caption" help:"The point that the trace makes."`

	run  *measure.Run
	pick sim.Pick
}

func (t *trace) plan(p planner) bool {
	runs := p.variants(t.Board, t.Variant)
	if runs == nil {
		return false
	}
	t.run = runs[0]
	flows := t.run.Flows()
	t.pick = sim.Pick{Flow: cmp.Or(t.Flow.Value, flows[0]), At: t.At}
	_, isCall := t.run.Sim.Calls[t.pick.Flow]
	switch {
	case t.Flow.Value == "" && len(flows) > 1:
		p.problems.Errorf(p.fence.Source.Start, "%s has the flows %s, so say which to trace, as in flow: %s", t.run.Ref, measure.Listed(flows), flows[0])
	case isCall:
		p.problems.Errorf(t.Flow.At, "%s is a call, and a trace starts at a flow; trace one that makes it, as in flow: %s", t.pick.Flow, t.flowThatMakes(t.pick.Flow))
	case !slices.Contains(flows, t.pick.Flow):
		p.problems.Errorf(t.Flow.At, "%s has no flow %q%s", t.run.Ref, t.pick.Flow, diag.Suggest(t.pick.Flow, flows))
	default:
		t.run.Follow(t.pick)
		return true
	}
	return false
}

// flowThatMakes returns a flow that leads to a call, or any flow if none does.
func (t *trace) flowThatMakes(route string) string {
	for _, e := range t.run.Edges() {
		if e.Route == route && e.Caller != "" {
			return t.flowThatMakes(e.Caller)
		}
	}
	if slices.Contains(t.run.Flows(), route) {
		return route
	}
	return t.run.Flows()[0]
}

func (t *trace) evaluate(e *evaluator) view {
	if !t.run.Done() {
		return nil
	}
	shown := theme.Trace{Caption: e.text(t.run.Whole(), t.Caption)}
	recorded := t.run.Trace(t.pick)
	name := fmt.Sprintf("the trace of %s.%s at %s", t.run.Ref, t.pick.Flow, t.At)
	at := e.entry.fence.Source.Start
	if written := e.entry.written.Get("at"); written != nil {
		at = written.At
	}
	e.claim(at, name, t.whyMissing(recorded), "")
	if len(recorded.Bars) == 0 {
		return nil
	}
	e.inGroup("trace")
	e.note(Finding{At: at, Name: "time in " + name, Text: quantity.OfTime(waterfall.EndOf(recorded.Bars[0])).String()})
	shown.Summary = t.summary(e, recorded)
	if recorded.Omitted > 0 {
		shown.Note = "The request did more than can be drawn, so the trace leaves out " + quantity.Counted(recorded.Omitted, "bar") + "."
	}
	draw := sync.OnceValue(waterfall.Of(t.run, recorded).HTML)
	return func(frame theme.Frame, link func(string) theme.Link) theme.View {
		shown.Frame, shown.Board, shown.Waterfall = frame, link(addressOf(t.Board.Value, t.run)), template.HTML(draw())
		return shown
	}
}

// whyMissing says why the run has no such request, or returns "" if it has one.
func (t *trace) whyMissing(recorded sim.Trace) string {
	switch {
	case len(recorded.Bars) > 0:
		return ""
	case t.run.Number(t.pick.Flow, "requests") == 0:
		return fmt.Sprintf("there is no request to trace, since %s sent none in %s; raise its rate, or the duration", t.pick.Flow, t.run.Ref)
	case t.At == "failed":
		return fmt.Sprintf("there is no request to trace, since none of %s failed in %s; choose another variant, or write at: p99", t.pick.Flow, t.run.Ref)
	}
	return fmt.Sprintf("there is no request to trace, since none of %s was answered in %s; choose another variant, or write at: failed", t.pick.Flow, t.run.Ref)
}

func (t *trace) summary(e *evaluator, recorded sim.Trace) string {
	which := "the one nearest to " + t.At
	if t.At == "failed" {
		which = "one of those that failed"
	}
	outcome := "took"
	if recorded.Bars[0].Failure != "" {
		outcome = "failed after"
	} else if recorded.Bars[0].Rejected {
		outcome = "was rejected after"
	}
	source := "the flow “" + t.run.RouteName(t.pick.Flow) + "”"
	if len(t.run.Board.Resolved) > 1 {
		source += " in the variant “" + e.label(t.run) + "”"
	}
	return fmt.Sprintf("A real request of %s: %s. It began %s into the run and %s %s.", source, which, quantity.OfTime(recorded.Start), outcome, quantity.OfTime(waterfall.EndOf(recorded.Bars[0])))
}
