package spec

// Notes on settings that have no effect.

import (
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/sim"
)

// Notes reports the settings that do nothing, given every variant, sweep point and level choice of a site.
// A place is noted once, and only if what is written there has no effect in any run that inherits it.
// What the catalog gives is never noted, since it is there for other boards too.
func Notes(variants []*Variant, jobs int, problems *diag.List) {
	if slices.ContainsFunc(variants, func(v *Variant) bool { return v.Sim == nil }) {
		return // the run that could not be read may be the one that uses the setting
	}
	notes := make([][]sim.Problem, len(variants))
	parallel.For(jobs, len(variants), func(i int) { notes[i] = append(variants[i].Sim.Notes(), variants[i].ownNotes()...) })
	var places []diag.Span
	first := map[diag.Span]diag.Problem{}
	certain, effective := map[diag.Span]bool{}, map[diag.Span]bool{}
	idle := make([][][]string, len(variants))
	for i, v := range variants {
		for _, note := range notes[i] {
			ofDesign := v.isOfDesign(note)
			if !ofDesign || !v.visits(note.Path[1]) {
				idle[i] = append(idle[i], note.Path)
			}
			located := v.Locate(note)
			located.Severity = diag.Note
			if _, seen := first[located.At]; !seen && located.At.File != v.Board.catalog.File {
				first[located.At], places = located, append(places, located.At)
			}
			certain[located.At] = certain[located.At] || ofDesign
		}
	}
	if len(places) == 0 {
		return
	}
	for i, v := range variants {
		v.tree.Walk(nil, func(path []string, at diag.Span) {
			if _, noted := first[at]; noted && !slices.ContainsFunc(idle[i], func(outer []string) bool { return startsWith(path, outer) }) {
				effective[at] = true
			}
		})
	}
	for _, at := range places {
		if certain[at] || !effective[at] {
			problems.Add(first[at])
		}
	}
}

// isOfDesign reports whether a note is about a whole part, and tells of a figure that misleads in this
// very run, whatever the others do. A part that is merely left out of a variant, and is free, misleads nobody.
func (v *Variant) isOfDesign(note sim.Problem) bool {
	if len(note.Path) != 2 || note.Path[0] != "parts" {
		return false
	}
	prices := v.Prices(note.Path[1])
	return v.visits(note.Path[1]) || prices.VCPU > 0 || prices.Node > 0
}

func (v *Variant) visits(part string) bool { return touches(v.Edges(), part) }

func touches(edges []sim.Edge, part string) bool {
	return slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.From == part || e.To == part })
}

func startsWith(path, start []string) bool {
	return len(path) >= len(start) && slices.Equal(path[:len(start)], start)
}
