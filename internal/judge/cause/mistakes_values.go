package cause

// Mistakes in how a store's records are written, each with the settings that would mend it.

import (
	"slices"

	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/cause/records"
	"example.com/loadbook/sim"
)

func valueMistakesBehind(c Cause) (named, settings []string) {
	if sentence, mending := deferredWrites(c); sentence != "" {
		return []string{sentence}, mending
	}
	e := records.Evidence{Target: c.Target, Part: c.part}
	switch {
	case c.failure.Kind == sim.FailureConflict:
		e.Conflicted = c.failure.Part
	case c.Target.Measure == "conflicts":
		e.Conflicted = c.part
	case c.held.stages == nil || c.held.endsAt(sim.StageVCPU):
		e.ShortOfCPU = c.overloaded()
	}
	named, settings = records.Mistakes(e)
	if sentence, mending := nothingUndone(c); sentence != "" {
		return append(named, sentence), append(settings, mending...)
	}
	return named, settings
}

// deferredWrites names the queue, or the call that nothing waits for, that writers are answered ahead of.
func deferredWrites(c Cause) (string, []string) {
	r := c.Target.Run
	if c.Target.Measure != "stale_reads" || !c.Target.Of(c.part).IsOfStore() {
		return "", nil
	}
	routes := reach.RoutesTo(r, c.part)
	for _, e := range r.Edges() {
		call := r.Sim.Calls[e.Route]
		queue, isQueue := r.Sim.Parts[e.To].(*sim.Queue)
		switch {
		case !e.Write || !slices.ContainsFunc(routes, func(first sim.Edge) bool { return first.Route == e.Route }):
		case isQueue && !queue.Reply && slices.Contains(reach.PartsBefore(r, c.part, routes), e.To):
			lag := c.Target.Of(e.To).With("lag")
			value, _ := lag.Value()
			sentence := "Writers are answered by " + label(r, e.To) + ", whose p99 lag to " + label(r, c.part) + " is " + value.String() + "."
			behind, _ := new(explainer).byTime(lag)
			return sentence, behind.Settings
		case call.Wait != nil && !*call.Wait:
			return "Writers are answered without waiting for " + r.QuotedRoute(e.Route) + " to reach " + label(r, c.part) + ".", []string{e.Route + ".wait"}
		}
	}
	return "", nil
}
