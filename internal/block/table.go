package block

// A run's verdict and its table, as boards and levels show them.

import (
	"cmp"
	"slices"
	"strings"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/measure"
	"example.com/loadbook/internal/spec"
	"example.com/loadbook/internal/theme"
)

var comparisons = map[string]string{"<": "under", "<=": "at most", ">": "over", ">=": "at least", "==": "exactly", "!=": "not"}

// goalText is the right side of a goal in words, as in "under 100 ms".
func goalText(v measure.Verdict) string { return comparisons[v.Op] + " " + v.Right.String() }

func goalName(v measure.Verdict) string { return spec.Goal{Expression: v.Expression}.Name() }

// readRows parses the measures that a board's table shows below its goals.
func readRows(b *spec.Board, problems *diag.List) []spec.Expression {
	texts := b.Table
	if texts == nil {
		for _, name := range measure.Usual {
			texts = append(texts, diag.Text{Value: name, At: b.Source.Start})
		}
	}
	var rows []spec.Expression
	for _, text := range texts {
		if text.At.File == nil {
			continue // not a scalar, as has been said
		}
		if row, ok := spec.ReadExpression(text, problems); ok {
			rows = append(rows, row)
		}
	}
	return rows
}

// table has a row for each goal of any of the runs, and then for each other measure that those do not show.
func (e *evaluator) table(runs []*measure.Run, others []spec.Expression) []theme.Row {
	var rows []theme.Row
	var goals []string
	for _, r := range runs {
		for _, v := range r.Verdicts {
			if !slices.Contains(goals, v.Source) {
				goals, rows = append(goals, v.Source), append(rows, e.goalRow(v, runs))
			}
		}
	}
	for _, other := range others {
		var row theme.Row
		for _, r := range runs {
			cell := theme.Cell{Text: "–"}
			if answer, ok := r.Whole().Try(other.Expr); ok {
				row.Label, cell.Text = cmp.Or(row.Label, answer.Label), answer.String()
			}
			row.Cells = append(row.Cells, cell)
		}
		row.Label = cmp.Or(row.Label, other.Source)
		if slices.ContainsFunc(rows, func(shown theme.Row) bool { return shown.Label == row.Label }) {
			continue
		}
		for i, r := range runs {
			e.show(r, other.Source, row.Cells[i].Text)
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
	switch {
	case len(missed) > 1:
		sentence = "It misses the goals for " + listed(missed) + ". "
	case len(missed) == 1:
		sentence = "It misses the goal for " + missed[0] + ". "
	case len(r.Goals) > 0:
		sentence = "It meets every goal. "
	}
	sentence = strings.TrimSpace(sentence + waitingOf(r))
	return theme.Variant{Name: r.Name, Label: label, Judged: len(r.Goals) > 0, Pass: r.Pass(), Sentence: sentence}
}

// waitingOf tells where requests wait, unless a reader would take that for the cause of a miss that it does not explain.
func waitingOf(r *measure.Run) string {
	if b := r.Blame(); b.Part != "" {
		return "The bottleneck is " + r.PartLabel(b.Part) + ", where requests wait for " + b.WaitFor + "."
	}
	switch b, congested := r.Bottleneck(); {
	case b.Part == "":
		return "There is no bottleneck: no request waits."
	case !congested:
		return "Requests hardly wait; the nearest thing to a bottleneck is " + r.PartLabel(b.Part) + "."
	case r.Pass():
		return "Requests wait most at " + r.PartLabel(b.Part) + ", for " + b.WaitFor + "."
	}
	return ""
}

// listed joins two or more names, as in "a, b and c".
func listed(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
