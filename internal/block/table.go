package block

// A run's verdict and its table, as boards and levels show them.

import (
	"slices"
	"strings"

	"example.com/loadbook/internal/measure"
	"example.com/loadbook/internal/quantity"
	"example.com/loadbook/internal/spec"
	"example.com/loadbook/internal/theme"
)

// usualRows are shown whether or not there is a goal on them.
var usualRows = []string{"p99", "cpu", "cost", "error_rate"}

var comparisons = map[string]string{"<": "under", "<=": "at most", ">": "over", ">=": "at least", "==": "exactly", "!=": "not"}

// goalText is the right side of a goal in words, as in "under 100 ms".
func goalText(v measure.Verdict) string { return comparisons[v.Op] + " " + v.Right.String() }

func goalName(v measure.Verdict) string { return spec.Goal{Expression: v.Expression}.Name() }

// table has a row for each goal of any of the runs, and then the usual rows.
func (e *evaluator) table(runs []*measure.Run) []theme.Row {
	var rows []theme.Row
	var goals, names []string
	for _, r := range runs {
		for _, v := range r.Verdicts {
			if !slices.Contains(goals, v.Source) {
				goals, names = append(goals, v.Source), append(names, goalName(v))
				rows = append(rows, e.goalRow(v, runs))
			}
		}
	}
	for _, name := range usualRows {
		if slices.Contains(names, name) {
			continue
		}
		var row theme.Row
		for _, r := range runs {
			answer, _ := r.Whole().Try(&quantity.Expr{Ref: quantity.Reference{{Name: name}}})
			row.Label, row.Cells = answer.Label, append(row.Cells, theme.Cell{Text: e.show(r, name, answer.String())})
		}
		rows = append(rows, row)
	}
	return rows
}

func (e *evaluator) goalRow(goal measure.Verdict, runs []*measure.Run) theme.Row {
	row := theme.Row{Label: goal.Label, Goal: goalText(goal)}
	for _, r := range runs {
		cell := theme.Cell{Text: "–", Unjudged: true}
		if i := slices.IndexFunc(r.Verdicts, func(v measure.Verdict) bool { return v.Source == goal.Source }); i >= 0 {
			left, _ := r.Verdicts[i].Sides()
			cell = theme.Cell{Text: left, Pass: r.Verdicts[i].Holds}
			if !r.Verdicts[i].Right.Same(goal.Right) {
				row.Goal = comparisons[goal.Op] + " " + goal.Operands[1].Source
			}
		} else if answer, ok := r.Whole().Try(goal.Operands[0]); ok {
			cell.Text = answer.String()
		}
		e.show(r, goalName(goal), cell.Text)
		row.Cells = append(row.Cells, cell)
	}
	return row
}

func variantOf(r *measure.Run, label string) theme.Variant {
	var missed []string
	for _, v := range r.Missed() {
		if name := measure.MidSentence(v.Label); !slices.Contains(missed, name) {
			missed = append(missed, name)
		}
	}
	var sentence string
	switch last := len(missed) - 1; {
	case last > 0:
		sentence = "It misses the goals for " + strings.Join(missed[:last], ", ") + " and " + missed[last] + ". "
	case last == 0:
		sentence = "It misses the goal for " + missed[0] + ". "
	case len(r.Goals) > 0:
		sentence = "It meets every goal. "
	}
	switch b := r.Bottleneck(); {
	case b.Part == "":
		sentence += "There is no bottleneck: no request waits."
	case isCongested(r):
		sentence += "The bottleneck is " + r.PartLabel(b.Part) + ", where requests wait for " + b.WaitFor + "."
	default:
		sentence += "Requests hardly wait; the nearest thing to a bottleneck is " + r.PartLabel(b.Part) + "."
	}
	return theme.Variant{Name: r.Name, Label: label, Judged: len(r.Goals) > 0, Pass: r.Pass(), Sentence: sentence}
}

// isCongested reports whether the bottleneck is worth a reader's attention: by Little's
// law, whether requests spend over a twentieth of their time waiting there.
func isCongested(r *measure.Run) bool {
	part := r.Bottleneck().Part
	return part != "" && 20*r.Number(part, "waiting") > r.Number("", "offered")*r.Number("", "mean")
}
