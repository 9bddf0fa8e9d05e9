package lab

import (
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/lab/outline"
	"example.com/loadbook/internal/read/spec"
)

// Rules limit what a reader may build, and judge it.
type Rules interface {
	// Palette returns the parts that may be added. It is given the catalog's entries and the bare kinds.
	Palette(usual []edit.Offer) []edit.Offer
	// Allows reports whether the editor offers to change what a path leads to: a setting, a named entity or a whole section.
	// The board may have errors.
	Allows(v *spec.Variant, path []string) (outline.Permission, bool)
	// Check reports what a sound board may not have, however it was written. An error stops the run.
	Check(v *spec.Variant, problems *diag.List)
	// Judge may add flaws to a run before its verdict is worded. What it returns reaches the page beside the result.
	Judge(r *measure.Run) any
}

// free are the rules everywhere but in an open level.
type free struct{}

func (free) Palette(usual []edit.Offer) []edit.Offer { return usual }

func (free) Allows(*spec.Variant, []string) (outline.Permission, bool) {
	return outline.Permission{}, true
}

func (free) Check(*spec.Variant, *diag.List) {}

func (free) Judge(*measure.Run) any { return nil }
