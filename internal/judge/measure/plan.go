// Package measure gathers the runs that a site asks for into distinct jobs, and answers references to their results. It simulates
// nothing, draws nothing, and leaves the rules for passing to package goals.
package measure

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/expression"
	"example.com/loadbook/internal/read/spec"
)

// A Plan is all the runs that a site asks for, and the names they go by.
type Plan struct {
	Reseed  int64 // added to every seed
	Partial bool  // the other runs are simulated even if some input was refused
	Workers int   // runs worked on at once; 0 is one for each core
	Symbols *spec.Symbols

	catalog  *spec.Catalog
	problems *diag.List
	runs     []*Run
	sources  map[string]*Source
	facts    factValues
	currency string // of the site's prices, once they have been reviewed
}

// A Source is what a board's or a sweep's id stands for. It has neither runs nor lines if it could not be read.
type Source struct {
	ID    string
	Runs  []*Run // of a board
	Lines []Line // of a sweep

	Rows  []expression.Expression // of a board's table, below the goals
	Plots []expression.Expression // of a sweep
}

// A Line is one variant's points in a sweep.
type Line struct {
	Variant *Run
	Points  []Point
}

// Order returns the points' indexes from left to right: by value if all are numbers, and else as written.
func (l Line) Order() (order []int, numeric bool) {
	numeric = true
	for i, p := range l.Points {
		order = append(order, i)
		numeric = numeric && p.Value.Kind == quantity.Numeric
	}
	if numeric {
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(l.Points[a].Value.Number, l.Points[b].Value.Number) })
	}
	return order, numeric
}

// A Point is the run of one value of a varied setting.
type Point struct {
	Key   string // between the brackets in results.json
	At    diag.Span
	Value quantity.Value
	Run   *Run
}

// NewPlan returns an empty plan, which reports to problems.
func NewPlan(catalog *spec.Catalog, problems *diag.List) *Plan {
	return &Plan{Symbols: spec.NewSymbols(catalog, problems), catalog: catalog, problems: problems, sources: map[string]*Source{}}
}

// Add asks for a variant to be simulated.
func (p *Plan) Add(v *spec.Variant) *Run {
	r := &Run{Variant: v, plan: p}
	p.runs = append(p.runs, r)
	return r
}

// AddPoint is Add for a variant that stands for one value of a varied setting.
func (p *Plan) AddPoint(v *spec.Variant, varied string) *Run {
	r := p.Add(v)
	r.varied = varied
	return r
}

// Name makes a source's results known by its id.
func (p *Plan) Name(s *Source) { p.sources[s.ID] = s }

// Source returns the board or sweep with an id, or nil.
func (p *Plan) Source(id string) *Source { return p.sources[id] }

// Sources returns every board and sweep that has an id, sorted by id.
func (p *Plan) Sources() []*Source {
	return slices.SortedFunc(maps.Values(p.sources), func(a, b *Source) int { return strings.Compare(a.ID, b.ID) })
}

// HasUnnamed reports whether any board lacks an id, and so is no source.
func (p *Plan) HasUnnamed() bool {
	return slices.ContainsFunc(p.runs, func(r *Run) bool { return r.Board.ID.Value == "" })
}

// All returns a source's runs, in the order written.
func (s *Source) All() []*Run {
	runs := slices.Clone(s.Runs)
	for _, line := range s.Lines {
		for _, point := range line.Points {
			runs = append(runs, point.Run)
		}
	}
	return runs
}

// Site is the scope of prose, in which every reference starts with an id.
func (p *Plan) Site() Scope { return Scope{plan: p} }
