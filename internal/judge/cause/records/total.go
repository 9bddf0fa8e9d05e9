package records

// Why a store's total is not the sum of the writes that succeeded.

import (
	"slices"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// writesOfTotal lists the flows and calls that add to a total. It is nil if the evidence is of another measure.
func (e Evidence) writesOfTotal() []measure.Write {
	if e.Target.Measure != "total" {
		return nil
	}
	return e.Target.Run.WritesTo(e.Part)
}

// countedTwice names the first part on the way to a store at which a write takes effect again.
func countedTwice(e Evidence) (string, []string) {
	r, writes := e.Target.Run, e.writesOfTotal()
	if writes == nil || e.Target.With("duplicates").Number() == 0 {
		return "", nil
	}
	var repeating, settings []string
	for _, edge := range r.Edges() {
		_, isService := r.Sim.Parts[edge.To].(*sim.Service)
		isOnTheWay := slices.ContainsFunc(writes, func(w measure.Write) bool { return w.Route == edge.Route })
		repeats := (isService || edge.To == e.Part) && e.Target.Of(edge.To).With("duplicates").Number() > 0
		if isOnTheWay && repeats && !slices.Contains(repeating, edge.To) {
			repeating, settings = append(repeating, edge.To), append(settings, edge.To+".idempotent")
		}
	}
	if repeating == nil {
		return "", nil
	}
	return r.PartLabel(repeating[0]) + " is not idempotent, so a write that is sent again takes effect again.", settings
}

// rolledBack names a failover that takes answered writes out of a total.
func rolledBack(e Evidence) (string, []string) {
	if e.writesOfTotal() == nil || e.Target.With("lost").Number() == 0 {
		return "", nil
	}
	return "The total at " + e.Target.Run.PartLabel(e.Part) + " lacks the answered writes that a failover loses.", []string{e.Part + ".write_quorum"}
}

// InDoubt names the writes to a store that fail, since a total may have them or not. That is no mistake in itself.
// It returns "" for any other measure, and where the failures may be conflicts, which are known to change nothing.
func InDoubt(e Evidence) (sentence string, settings []string) {
	var names []string
	for _, w := range e.writesOfTotal() {
		if w.Update != "if_unchanged" && e.Target.Of(w.Route).With("failed").Number() > 0 {
			names = append(names, e.Target.Run.QuotedRoute(w.Route))
			if _, isCall := e.Target.Run.Sim.Calls[w.Route]; isCall {
				settings = append(settings, w.Route+".retries")
			}
		}
	}
	if names == nil {
		return "", nil
	}
	return "Some writes of " + measure.Listed(names) + " fail, and the total at " + e.Target.Run.PartLabel(e.Part) + " may lack them or have them all the same.", settings
}
