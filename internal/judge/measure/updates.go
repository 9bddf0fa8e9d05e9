package measure

// What a board's writes do to the values of its stores.

import (
	"cmp"
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/sim"
)

// A Write is a flow or a call that writes to a store on its own path.
type Write struct {
	Route  string
	Add    *int64 // nil if it is left out
	Update string // "" if it is left out
}

// WriteOf returns what a flow or a call says of its writes.
func (r *Run) WriteOf(route string) Write {
	flow, call := r.Sim.Flows[route], r.Sim.Calls[route]
	return Write{route, cmp.Or(flow.Add, call.Add), cmp.Or(flow.Update, call.Update)}
}

// WritesTo lists those of a part.
func (r *Run) WritesTo(part string) []Write {
	var writes []Write
	for _, e := range r.Edges() {
		if w := r.WriteOf(e.Route); e.To == part && e.Write && !slices.Contains(writes, w) {
			writes = append(writes, w)
		}
	}
	return writes
}

// HoldsValues reports whether a part is a store whose values the board speaks of. Where it does not, a write
// stands for a new content of its record, such as a profile, and nothing is lost when a later one replaces it.
func (r *Run) HoldsValues(part string) bool {
	store, isStore := r.Sim.Parts[part].(*sim.Store)
	if !isStore {
		return false
	}
	isOnValues := func(t Target) bool {
		return t.Run == r && t.Subject == part && (t.Measure == "total" || t.Measure == "lost_updates")
	}
	return store.StartValue != 0 || store.Floor != nil ||
		slices.ContainsFunc(r.WritesTo(part), func(w Write) bool { return w != Write{Route: w.Route} }) ||
		slices.ContainsFunc(r.Verdicts, func(goal Verdict) bool { return slices.ContainsFunc(goal.Targets, isOnValues) })
}

// Overwritten reports whether a store has lost updates that matter, beyond those that its failovers undid.
func (t Target) Overwritten() bool {
	return t.With("lost_updates").Number() > t.With("lost").Number() && t.Run.HoldsValues(t.Subject)
}

// repeatsInWords states the writes that change a store's values twice.
func (r *Run) repeatsInWords() []string {
	var facts []string
	for _, part := range r.Parts() {
		if t := r.Overall(part).With("duplicates"); r.HoldsValues(part) && t.Number() > 0 {
			facts = append(facts, r.FixedLabel(part)+" applies "+quantity.Counted(int(t.Number()), "write")+" more than once")
		}
	}
	return facts
}

// lostUpdatesInWords states each store's lost updates, since neither a goal that allows them nor a board without values may hide them.
func (r *Run) lostUpdatesInWords() []string {
	var facts []string
	for _, part := range r.Parts() {
		t := r.Overall(part).With("lost_updates")
		switch {
		case !t.IsOfStore() || !(t.Number() > t.With("lost").Number()):
		case r.HoldsValues(part):
			facts = append(facts, t.Failures().InWords())
		default:
			facts = append(facts, "concurrent writes replace "+quantity.Counted(int(t.Number()), "answered write")+" at "+r.FixedLabel(part))
		}
	}
	return facts
}
