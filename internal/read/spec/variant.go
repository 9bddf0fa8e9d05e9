package spec

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/sim"
)

// A Variant is a board with every layer applied: one thing to simulate.
type Variant struct {
	Board  *Board
	Name   string
	Ref    string // how references and results.json name it
	At     diag.Span
	Label  diag.Text
	Sim    *sim.Board // nil if it has problems, which have been reported
	Goals  []Goal
	Expect *Expectation

	layered *yamltree.Node // before the catalog is merged in, so that a setting can change "use"
	tree    *yamltree.Node
	edges   []sim.Edge
	prices  []price
	fill    func(*yamltree.Node) (*yamltree.Node, error) // in a draft, whose settings are filled in as they are read
}

// With returns the variant that some more settings make of this one. It expects nothing.
func (v *Variant) With(ref string, settings []yamltree.Entry, problems *diag.List) *Variant {
	derived := &Variant{Board: v.Board, Name: v.Name, Ref: ref, At: v.At, Label: v.Label}
	if v.Sim != nil {
		derived.resolve(v.layered, settings, newBoardDecoder(problems, v.Ref))
	}
	return derived
}

// SameAs reports whether two variants simulate the same board, at the same prices and with the same goals.
func (v *Variant) SameAs(other *Variant) bool {
	sameGoals := slices.EqualFunc(v.Goals, other.Goals, func(a, b Goal) bool { return sameWords(a.Source, b.Source) })
	return sameGoals && reflect.DeepEqual(v.Sim, other.Sim) && !slices.ContainsFunc(v.Parts(), func(part string) bool {
		return v.Prices(part) != other.Prices(part)
	})
}

// Reaches reports whether a dotted path starts at something that this variant has.
func (v *Variant) Reaches(path string) bool {
	first, _, _ := strings.Cut(path, ".")
	return v.Sim != nil && slices.Contains(firstSteps(v.layered), first)
}

// resolve reports whether the goals could be read, even if the rest could not.
func (v *Variant) resolve(tree *yamltree.Node, settings []yamltree.Entry, d boardDecoder) bool {
	tree = d.applyAll(tree, settings)
	filled := v.Board.symbols.fill(tree, nil)
	if filled == nil {
		d.Failed, d.SkipQuotes = true, true
	}
	v.layered = cmp.Or(filled, tree)
	v.tree = v.Board.catalog.expand(v.layered, &d)

	var board sim.Board
	var goals goalFields
	// The block's other fields are absent here, and take part only to be suggested.
	d.Structs(v.tree, "a board", reflect.ValueOf(&board).Elem(), reflect.ValueOf(&goals).Elem(), reflect.New(reflect.TypeFor[boardFields]()).Elem())
	d.checkNames(v.tree)
	v.Goals = d.goals(goals.Goals)
	if !d.Failed {
		d.checkLoads(v.tree)
		v.prices = pricesIn(v.tree)
		d.checkCurrency(v.Board.catalog.pricesUsed(v))
	}
	if d.Failed || !v.validate(&board, d.Problems) {
		return len(v.Goals) > 0 && len(v.Goals) == len(goals.Goals)
	}
	pruneNetwork(&board.Network, v.regions())
	board.FillCaches = v.tree.Get("warmup") == nil && v.hasCache()
	v.Sim, v.edges = &board, board.Edges()
	return true
}

// Edges is [sim.Board.Edges], without working them out again.
func (v *Variant) Edges() []sim.Edge { return slices.Clone(v.edges) }

func (d *boardDecoder) checkNames(board *yamltree.Node) {
	places, reserved := map[string]diag.Span{}, slices.Concat(reservedNames, reservedOnBoards)
	for _, section := range sections {
		for _, e := range board.Get(section).Present() {
			if first, taken := places[e.Key.Value]; taken {
				d.Errorf(e.Key.At, "the name %q is also used at %s; %s share one set of names", e.Key.Value, first.Place(), sharers(board))
			}
			places[e.Key.Value] = e.Key.At
			d.Failed = !checkName(e.Key, reserved, d.Problems) || d.Failed
		}
	}
}

func sharers(board *yamltree.Node) string {
	if board.Get("calls") != nil {
		return "parts, flows, calls, windows and faults"
	}
	return "parts, flows, windows and faults"
}

// checkLoads tells a rate left out from a rate of zero, which the simulator cannot.
func (d *boardDecoder) checkLoads(board *yamltree.Node) {
	for _, e := range board.Get("traffic").Present() {
		if e.Value.Get("rate") == nil && e.Value.Get("clients") == nil && e.Value.Get("sessions") == nil {
			d.Errorf(cmp.Or(e.Value.Removal("rate"), e.Value.Removal("clients"), e.Value.Removal("sessions"), e.Key.At), "the flow %s needs a rate or clients, or else sessions", e.Key.Value)
		}
	}
}

func (v *Variant) validate(board *sim.Board, problems *diag.List) bool {
	found := board.Validate()
	for _, p := range found {
		problems.Add(v.Locate(p))
	}
	return len(found) == 0
}

// Locate places a problem that the simulator found.
func (v *Variant) Locate(p sim.Problem) diag.Problem {
	located := diag.Problem{At: v.tree.Locate(p.Path), Severity: diag.Error, Message: p.Message}
	if len(p.Path) == 0 {
		located.At = v.At
	}
	if p.Unknown != "" {
		located.Message += diag.Suggest(p.Unknown, p.Known)
	}
	if p.Limit {
		located.Severity = diag.Refusal
	}
	if v.Board.ID.Value != "" {
		located.Run = v.Ref
	}
	return located
}

// regions lists the regions that any part is in.
func (v *Variant) regions() []string {
	var regions []string
	for _, name := range v.Parts() {
		regions = append(regions, v.Part(name).Regions...)
	}
	return regions
}

func (v *Variant) hasCache() bool {
	return slices.ContainsFunc(v.Parts(), func(name string) bool { return v.Part(name).Kind == "cache" })
}

// A boardDecoder adds to the decoder the checks that only a board or a catalog needs.
type boardDecoder struct {
	decode.Decoder
	base string // the variant that settings are laid over, since another may have what it lacks
}

func newBoardDecoder(problems *diag.List, base string) boardDecoder {
	return boardDecoder{decode.Decoder{Problems: problems}, base}
}
