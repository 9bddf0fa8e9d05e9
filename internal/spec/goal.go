package spec

import (
	"strings"

	"example.com/loadbook/internal/diag"
)

// A Goal is a comparison that a variant must meet to pass.
type Goal struct{ Expression }

// Name is the goal's left side, by which expectations and references know it.
func (g Goal) Name() string { return g.Operands[0].Source }

// IsOn reports whether a text is the goal's left side, however it is spaced.
func (g Goal) IsOn(text string) bool { return sameWords(g.Name(), text) }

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

func sameWords(a, b string) bool {
	return strings.ReplaceAll(a, " ", "") == strings.ReplaceAll(b, " ", "")
}
