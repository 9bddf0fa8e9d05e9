package measure

import (
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
)

// Review checks what only all the runs together can tell: that they are priced in one currency,
// and which settings have no effect in any. Call it once every run has been added.
func (p *Plan) Review() {
	var variants, sound []*spec.Variant
	for _, r := range p.runs {
		variants = append(variants, r.Variant)
		if r.Sim != nil {
			sound = append(sound, r.Variant)
		}
	}
	p.currency = p.catalog.Currency(sound, p.problems)
	spec.Notes(variants, p.Workers, p.problems)
}

// reviewSettings notes those of some settings, laid over runs after the review, that have no effect in any.
func (p *Plan) reviewSettings(runs []*Run, settings []yamltree.Entry) {
	if len(settings) == 0 {
		return
	}
	var variants []*spec.Variant
	for _, r := range runs {
		variants = append(variants, r.Variant)
	}
	var notes diag.List
	spec.Notes(variants, p.Workers, &notes)
	for _, note := range notes.Sorted() {
		if note.At.File == settings[0].Key.At.File {
			p.problems.Add(note)
		}
	}
}
