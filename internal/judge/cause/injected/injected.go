// Package injected finds the faults of a board that a cause may blame, and words them.
// It does not know which cause is chosen, and changes no verdict.
package injected

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// At names the faults of some sort that hit a part during a target's span.
func At(t measure.Target, part string, ofSort func(sim.Fault) bool) []string {
	var names []string
	for name, f := range t.Run.Sim.Faults {
		if t.Run.Sim.Strikes(f, part) && ofSort(f) && overlaps(t.Run.Sim, f, t.Span()) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func overlaps(b *sim.Board, f sim.Fault, span *sim.Span) bool {
	return f.From < span.To && (f.From >= span.From || b.EndOf(f) > span.From)
}

// These are the sorts of fault.

func Slows(f sim.Fault) bool        { return f.Slow > 1 }
func TakesDown(f sim.Fault) bool    { return f.Down }
func Hangs(f sim.Fault) bool        { return f.Hang }
func Restarts(f sim.Fault) bool     { return f.Rollout != nil }
func FailsCalls(f sim.Fault) bool   { return f.Down || f.Hang || f.Cut || f.Flaky > 0 || Restarts(f) }
func EmptiesCache(f sim.Fault) bool { return f.Down || f.Flush || f.ScaleTo > 0 || Restarts(f) }

// IsPartial reports whether a fault picks some of its part's nodes.
func IsPartial(f sim.Fault) bool { return f.Named() != nil || f.Region != "" }

// IsPartialIn is IsPartial, for the name of one of a run's faults.
func IsPartialIn(r *measure.Run) func(name string) bool {
	return func(name string) bool { return IsPartial(r.Sim.Faults[name]) }
}

// FailsSomeNodesOutright reports whether a part's flaky faults each pick some nodes and fail all of their calls, which is not at random.
func FailsSomeNodesOutright(t measure.Target, part string) bool {
	isRandom := func(f sim.Fault) bool { return f.Flaky > 0 && (f.Flaky < 1 || !IsPartial(f)) }
	return len(At(t, part, isRandom)) == 0
}

// InWords says what some faults do, and to which nodes, in a sentence for each.
func InWords(t measure.Target, names []string) []string {
	var told []string
	for _, name := range names {
		f := t.Run.Sim.Faults[name]
		told = append(told, "The fault "+measure.Quoted(name)+" "+effectOf(f, nodesHit(t.Run, f))+".")
	}
	return told
}

// nodesHit words them, as in "nodes 0 and 1 of App".
func nodesHit(r *measure.Run, f sim.Fault) string {
	var numbers []string
	for _, node := range f.Named() {
		numbers = append(numbers, strconv.Itoa(node))
	}
	switch last := len(numbers) - 1; {
	case f.Part == "":
		return "every part in " + measure.Place(f.Region)
	case f.Region != "":
		return r.PartLabel(f.Part) + " in " + measure.Place(f.Region)
	case last == 0:
		return "node " + numbers[0] + " of " + r.PartLabel(f.Part)
	case last > 0:
		return "nodes " + strings.Join(numbers[:last], ", ") + " and " + numbers[last] + " of " + r.PartLabel(f.Part)
	}
	return r.PartLabel(f.Part)
}

func effectOf(f sim.Fault, nodes string) string {
	when := " from " + timeText(f.From)
	switch {
	case f.To > 0:
		when += " to " + timeText(f.To)
	case f.From == 0:
		when = " throughout"
	}
	switch {
	case f.Down:
		return "takes " + nodes + " down" + when
	case f.Cut && f.Part == "":
		return "cuts " + measure.Place(f.Region) + " off" + when
	case f.Cut:
		return "cuts " + nodes + " off" + when
	case f.Hang:
		return "makes " + nodes + " hang" + when
	case Restarts(f):
		return "restarts " + nodes + ", " + strconv.Itoa(max(f.Rollout.AtOnce, 1)) + " at a time, from " + timeText(f.From)
	case f.Flaky > 0:
		return "makes calls to " + nodes + " fail" + when
	case f.Flush:
		return "empties " + nodes + " at " + timeText(f.From)
	case f.ScaleTo > 0:
		return "resizes " + nodes + " at " + timeText(f.From)
	}
	return "slows " + nodes + when
}

func timeText(d time.Duration) string { return quantity.OfTime(d).String() }
