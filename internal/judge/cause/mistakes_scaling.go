package cause

import (
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/sim"
)

// Mistakes in how a part grows and shrinks.

// nodesCut names a cut of over a quarter of a part's nodes. A smaller one is only background.
func nodesCut(c Cause) string {
	if c.held.stages == nil {
		return ""
	}
	if cut, found := harmfulCut(c.Target, c.held.root().Part); !found || 4*cut.To >= 3*cut.From {
		return ""
	}
	sentence, _ := scaleIn(c.Target, c.held)
	return sentence
}

// nodesLate names an autoscaler that was still growing a part when its queue formed, and never ran into its limit.
func nodesLate(c Cause) string {
	r, part, span := c.Target.Run, c.overloaded(), c.Target.Span()
	service, isService := r.Sim.Parts[part].(*sim.Service)
	if !isService || service.Autoscale == nil || nodesCut(c) != "" {
		return ""
	}
	grew := false
	for _, s := range r.Scalings(part) {
		if s.To >= service.Autoscale.Max && s.At+service.Autoscale.Boot < span.To {
			return ""
		}
		grew = grew || s.To > s.From && s.At < span.To && s.At+service.Autoscale.Boot > span.From
	}
	if !grew {
		return ""
	}
	return "The autoscaler's new nodes reach " + label(r, part) + " too late."
}

// loneNodeDies names the death of an autoscaled part's only node, whose replacement has yet to boot.
func loneNodeDies(c Cause) string {
	t, part := c.Target, c.failure.Part
	service, isService := t.Run.Sim.Parts[part].(*sim.Service)
	isNamed := func(f sim.Fault) bool { return f.Down && f.Named() != nil }
	if !isService || service.Autoscale == nil || c.failure.Kind != sim.FailureDown || max(service.Nodes, service.Autoscale.Min) > 1 {
		return ""
	}
	if len(injected.At(t, part, isNamed)) == 0 || len(t.Run.Scalings(part)) > 0 {
		return ""
	}
	return "The only node of " + label(t.Run, part) + " dies, and nothing serves until the autoscaler's replacement has booted."
}

// rowsMissing names a counter that resizes, and has too few rows at some time although it may have more.
func rowsMissing(c Cause) string {
	part := c.overloaded()
	db, isDatabase := c.Target.Run.Sim.Parts[part].(*sim.Database)
	if !isDatabase || db.Resize == nil || !c.held.endsAt(sim.StageLock) {
		return ""
	}
	at := c.Target.Of(part)
	peak := at.With("peak_rows").Number()
	if at.With("resizes").Number() == 0 || peak == float64(db.Resize.MaxRows) {
		return ""
	}
	if peak == at.With("start_rows").Number() && at.With("mean_rows").Number() < peak {
		return label(c.Target.Run, part) + " gives up rows that it needs again."
	}
	return "New rows reach " + label(c.Target.Run, part) + " too late for its load."
}
