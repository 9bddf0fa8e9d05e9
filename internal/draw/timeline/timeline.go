// Package timeline says what a chart over the time of a run shades. It knows no block.
package timeline

import (
	"maps"
	"slices"
	"time"

	"example.com/loadbook/internal/draw/figure"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// AddRanges adds a board's windows and faults, as far as they are in a span and are not among the ranges yet.
func AddRanges(ranges []figure.Range, b *sim.Board, span sim.Timeline) []figure.Range {
	add := func(name string, from, to time.Duration, kind figure.RangeKind) {
		shaded := figure.Range{Label: measure.Words(name), From: max(from, span.From).Seconds(), To: min(to, span.To).Seconds(), Kind: kind}
		inView := shaded.From < shaded.To || from == to && shaded.From == shaded.To
		if !inView || slices.Contains(ranges, shaded) {
			return
		}
		// A fault that lasts longer in another variant starts at the same place, so its name would be written twice.
		if kind == figure.Fault && slices.ContainsFunc(ranges, func(r figure.Range) bool { return r.Label == shaded.Label && r.From == shaded.From }) {
			shaded.Label = ""
		}
		if !slices.Contains(ranges, shaded) {
			ranges = append(ranges, shaded)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.Windows)) {
		add(name, b.Windows[name][0], b.Windows[name][1], figure.Window)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Faults)) {
		f := b.Faults[name]
		add(name, f.From, b.EndOf(f), figure.Fault)
	}
	return ranges
}
