// Package quantity reads, shows and computes with numbers that carry units.
//
// Numbers are held in base units: seconds, per second, fractions, bytes and
// USD a month.
package quantity

import "math"

// A Unit says what a number measures and how it is shown.
type Unit struct {
	dimension
	style style
	noun  string // what a rate counts, as in "writes"
}

// A dimension holds the power of each base unit.
type dimension struct{ time, money, bytes int }

// A style tells apart the units that have no dimension.
type style uint8

const (
	plain style = iota
	whole
	percent
	times
)

// The units that settings and measures have.
var (
	Number = Unit{}
	Count  = Unit{style: whole}
	Share  = Unit{style: percent}
	Factor = Unit{style: times}
	Time   = Unit{dimension: dimension{time: 1}}
	Rate   = Unit{dimension: dimension{time: -1}}
	Price  = Unit{dimension: dimension{money: 1}}
	Size   = Unit{dimension: dimension{bytes: 1}}
)

var unitNames = map[Unit]struct{ name, symbol, example string }{
	Number: {"a plain number", "", "1.5"},
	Count:  {"a whole number", "count", "64"},
	Share:  {"a percentage", "fraction", "80%"},
	Factor: {"a factor", "x", "10x"},
	Time:   {"a time", "s", "50ms"},
	Rate:   {"a rate", "/s", "3000/s"},
	Price:  {"a price", "USD/mo", "4 USD/mo"},
	Size:   {"a size", "B", "2GB"},
}

// Base returns the unit without its noun, for comparing with [Rate] and the others.
func (u Unit) Base() Unit {
	u.noun = ""
	return u
}

// Name describes the unit in a message, as in "a time".
func (u Unit) Name() string {
	if known, ok := unitNames[u.Base()]; ok {
		return known.name
	}
	return "a number of " + u.dimension.String()
}

// Symbol names the base unit, as in "s".
func (u Unit) Symbol() string {
	if known, ok := unitNames[u.Base()]; ok {
		return known.symbol
	}
	return u.dimension.String()
}

// Example shows how a value of this unit is typed.
func (u Unit) Example() string { return unitNames[u.Base()].example }

// A Kind is one of the three sorts of value.
type Kind uint8

const (
	Numeric Kind = iota
	Truth
	Words
)

// A Value is a number with a unit, a truth, or some words.
type Value struct {
	Kind   Kind
	Number float64 // NaN when there is no data
	Unit   Unit
	True   bool
	Text   string // the words; for a truth, what is shown in place of "yes" or "no"
}

// Of returns a number with a unit.
func Of(number float64, unit Unit) Value { return Value{Number: number, Unit: unit} }

// Bool returns a truth.
func Bool(b bool) Value { return Value{Kind: Truth, True: b} }

// Text returns words.
func Text(s string) Value { return Value{Kind: Words, Text: s} }

// Missing reports whether v is a number for which there is no data.
func (v Value) Missing() bool { return v.Kind == Numeric && math.IsNaN(v.Number) }

// Same reports whether two values are equal, however they were spelt.
func (v Value) Same(w Value) bool {
	switch {
	case v.Kind != w.Kind:
		return false
	case v.Kind == Truth:
		return v.True == w.True
	case v.Kind == Words:
		return v.Text == w.Text
	}
	return v.Unit.dimension == w.Unit.dimension && nearlyEqual(v.Number, w.Number)
}

// Describe names the sort of value in a message, as in "a time".
func (v Value) Describe() string {
	switch v.Kind {
	case Truth:
		return "a truth"
	case Words:
		return "text"
	}
	return v.Unit.Name()
}

// nearlyEqual forgives rounding, so that 1 / 0.4ms equals 2500/s.
func nearlyEqual(a, b float64) bool {
	return math.Abs(a-b) <= 1e-12*max(math.Abs(a), math.Abs(b))
}
