package reach

// What comes after a call in a saga.

import (
	"slices"

	"example.com/loadbook/internal/judge/measure"
)

// IsUndoRejected reports whether a call's undo leads to a store that rejects writes.
func IsUndoRejected(t measure.Target) bool {
	return slices.ContainsFunc(slices.Concat(t.Run.Sim.Calls[t.Subject].Undo...), func(undo string) bool {
		return slices.ContainsFunc(PartsAfter(t.Run, undo), func(part string) bool {
			return t.Of(part).IsOfStore() && t.Of(part).With("rejected").Number() > 0
		})
	})
}

// WorstLaterCall returns the failures of the call that has most, among those after a call or beside it.
func WorstLaterCall(t measure.Target) (worst measure.Target, found bool) {
	edges := t.Run.Edges()
	for _, own := range edges {
		for _, other := range edges {
			isInList := own.Route == t.Subject && own.Caller != "" && other.Caller == own.Caller && other.List == own.List
			if !isInList || other.Step < own.Step || other.Route == t.Subject {
				continue
			}
			if failed := t.Of(other.Route).With("failed"); failed.Number() > 0 && (!found || failed.Number() > worst.Number()) {
				worst, found = failed, true
			}
		}
	}
	return worst, found
}
