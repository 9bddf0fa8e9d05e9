package measure

// What a run does about failures that its users do not see: undos, fallbacks and dead letters.

import (
	"maps"
	"slices"

	"example.com/loadbook/internal/base/quantity"
)

// Stranded lists, as that measure, the calls of which some should have been undone and were not.
func (r *Run) Stranded() []Target {
	var stranded []Target
	for _, name := range slices.Sorted(maps.Keys(r.Sim.Calls)) {
		if t := r.Overall(name).With("stranded"); t.Number() > 0 {
			stranded = append(stranded, t)
		}
	}
	return stranded
}

// StrandingInWords states one of those.
func (t Target) StrandingInWords() string {
	count, are := quantity.Of(t.Number(), quantity.Count).String(), "are"
	if t.Number() == 1 {
		count, are = "one", "is"
	}
	some := count + " of " + t.Requests()
	switch revoked := float64(t.Outcomes().Revoked); revoked {
	case 0:
		return some + " should be undone and " + are + " not"
	case t.Number():
		return some + " " + are + " undone although the saga goes through"
	}
	return some + " are undone although the saga goes through, or left standing although it fails"
}

// recoveriesInWords states each stranding, and each large share that is served by a fallback or set aside as dead letters.
func (r *Run) recoveriesInWords() []string {
	var facts []string
	for _, t := range r.Stranded() {
		facts = append(facts, t.StrandingInWords())
	}
	tell := func(t Target, fate string) {
		share := t.Number() / float64(max(t.Outcomes().Ended, 1))
		if share > LargeShare {
			facts = append(facts, quantity.Of(share, quantity.Share).String()+" of "+t.Requests()+" "+fate)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Sim.Calls)) {
		tell(r.Overall(name).With("fell_back"), "turn to a fallback")
	}
	for _, part := range r.Parts() {
		if t := r.Overall(part); t.IsOfQueue() {
			tell(t.With("dead_lettered"), "end as dead letters")
		}
	}
	return facts
}

// IsOfLaterWork reports whether a measure is a flow's lag or loss, which are about what follows its answers.
func (t Target) IsOfLaterWork() bool {
	_, isFlow := t.Run.Sim.Flows[t.Subject]
	return isFlow && (t.Measure == "lag" || t.Measure == "lost")
}

// FlowsTo lists the flows whose requests can lead to a part or a call.
func (r *Run) FlowsTo(subject string) []string {
	edges, routes := r.Edges(), []string{subject}
	for i := 0; i < len(routes); i++ {
		for _, e := range edges {
			above := e.Caller
			if e.To == routes[i] {
				above = e.Route
			} else if e.Route != routes[i] {
				continue
			}
			if above != "" && !slices.Contains(routes, above) {
				routes = append(routes, above)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Flows()), func(flow string) bool { return !slices.Contains(routes, flow) })
}
