package spec

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/quantity"
)

// An Expression is parsed text that keeps its place.
type Expression struct {
	*quantity.Expr
	Text diag.Text
}

// ReadExpression parses an expression, and reports whether it could.
func ReadExpression(text diag.Text, problems *diag.List) (Expression, bool) {
	e, err := quantity.ParseExpr(text.Value)
	if err != nil {
		problems.Errorf(PlaceOf(err, text), "%s", err)
	}
	return Expression{e, text}, err == nil
}

// HasValues reports whether a text has a {{ value }} in it, or an escaped brace.
func HasValues(text diag.Text) bool { return strings.Contains(text.Value, "{{") }

// PlaceOf returns where in a text an error from package quantity lies.
func PlaceOf(err error, text diag.Text) diag.Span {
	if located, ok := errors.AsType[*quantity.Error](err); ok {
		return text.Slice(located.Offset, located.Length).At
	}
	return text.At
}

// A Goal is a comparison that a variant must meet to pass.
type Goal struct{ Expression }

// Name is the goal's left side, by which expectations and references know it.
func (g Goal) Name() string { return g.Operands[0].Source }

func (d *decoder) goals(texts []diag.Text) []Goal {
	var goals []Goal
	for _, text := range texts {
		if text.At.File == nil {
			continue // not a scalar, as has been said
		}
		e, ok := ReadExpression(text, d.problems)
		switch {
		case !ok:
			d.failed = true
		case !e.IsComparison():
			d.errorf(text.At, "a goal is a comparison, as in p99 < 100ms")
		default:
			goals = append(goals, Goal{e})
		}
	}
	return goals
}

// An Expectation is the verdict that the author counts on.
type Expectation struct {
	At      diag.Span
	Pass    bool
	Failing []string // if not empty, the names of exactly the goals that fail, sorted
}

func readExpectation(n *Node, goals []Goal, problems *diag.List) *Expectation {
	if len(goals) == 0 {
		problems.Errorf(n.At, "expect needs the board to have goals")
		return nil
	}
	if n.Form == List {
		problems.Errorf(n.At, "expect is pass, fail, or the goals that fail, as in {fail: [p99]}")
		return nil
	}
	d := decoder{problems: problems}
	if n.Form == Scalar {
		var fields struct {
			Verdict string `field:"expect" oneof:"pass fail"`
		}
		d.structs(MappingOf(diag.Text{Value: "expect"}, n), "expect", reflect.ValueOf(&fields).Elem())
		if d.failed {
			return nil
		}
		return &Expectation{At: n.At, Pass: fields.Verdict == "pass"}
	}
	var fields struct {
		Fail []diag.Text `field:"fail" required:"true"`
	}
	if d.structs(n, "expect", reflect.ValueOf(&fields).Elem()); d.failed {
		return nil
	}
	var names, failing []string
	for _, goal := range goals {
		names = append(names, goal.Name())
	}
	for _, text := range fields.Fail {
		i := slices.IndexFunc(goals, func(g Goal) bool { return sameWords(g.Name(), text.Value) || sameWords(g.Source, text.Value) })
		if i < 0 {
			d.errorf(text.At, "there is no goal on %q%s", text.Value, diag.Suggest(text.Value, names))
			return nil
		}
		failing = append(failing, names[i])
	}
	slices.Sort(failing)
	return &Expectation{At: n.At, Pass: len(failing) == 0, Failing: slices.Compact(failing)}
}

func sameWords(a, b string) bool {
	return strings.ReplaceAll(a, " ", "") == strings.ReplaceAll(b, " ", "")
}
