package topology

import (
	"slices"

	"example.com/loadbook/sim/internal/model"
)

// HasSaga reports whether a flow can lead to a call with an undo.
func (s *Topology) HasSaga(flow *Route) bool { return s.anyBelow(flow, (*Route).HasUndo) }

// HasUndo reports whether a route is a call with one.
func (r *Route) HasUndo() bool { return r.Call != nil && len(r.Call.Undo) > 0 }

// IsPartOfEffect reports whether a call at some step of a list does the work of that list's owner, such as what an undo of its caller would take back.
// An earlier step that stores nothing is taken to be a check, and a call with an undo answers for itself.
func (s *Topology) IsPartOfEffect(call *Route, isLastStep bool) bool {
	if call.HasUndo() || call.Call.Optional || !model.IsAwaited(call.Call) {
		return false
	}
	return isLastStep || s.FirstReached(call, func(*Route) bool { return true }, storesWrites) != ""
}

func storesWrites(part model.Part) bool {
	switch part.(type) {
	case *model.Store, *model.Database, *model.Queue:
		return true
	}
	return false
}

// markSagas sets InSaga on the calls that have an undo, and on all those below them.
func (s *Topology) markSagas() {
	marked := slices.DeleteFunc(slices.Clone(s.Calls), func(r *Route) bool { return !r.HasUndo() })
	for i := 0; i < len(marked); i++ {
		marked[i].InSaga = true
		for _, made := range s.CallsOf(marked[i]) {
			if !slices.Contains(marked, made) {
				marked = append(marked, made)
			}
		}
	}
}
