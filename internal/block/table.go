package block

// A run's verdict and its table, as boards and levels show them.

import (
	"cmp"
	"slices"
	"strings"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/measure"
	"example.com/loadbook/internal/quantity"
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
	var shown []theme.Row // the rows without their goals, to know a measure under another spelling
	for _, r := range runs {
		for _, v := range r.Verdicts {
			if !slices.Contains(goals, v.Source) {
				goals, rows = append(goals, v.Source), append(rows, e.goalRow(v, runs))
				shown = append(shown, plainRow(v.Operands[0], runs))
			}
		}
	}
	for _, other := range others {
		row := plainRow(other.Expr, runs)
		if slices.ContainsFunc(shown, func(r theme.Row) bool { return r.Label == row.Label && slices.Equal(r.Cells, row.Cells) }) {
			continue
		}
		shown = append(shown, row)
		if slices.ContainsFunc(rows, func(r theme.Row) bool { return r.Label == row.Label }) {
			row.Label += " (" + other.Source + ")"
		}
		for i, r := range runs {
			e.show(r, other.Source, row.Cells[i].Text)
		}
		rows = append(rows, row)
	}
	return rows
}

// plainRow shows an expression in each run that has it. Its label names a part or a flow if any run needs that.
func plainRow(expr *quantity.Expr, runs []*measure.Run) theme.Row {
	var row theme.Row
	for _, r := range runs {
		cell := theme.Cell{Text: "–"}
		if answer, ok := r.Whole().Try(expr); ok {
			if cell.Text = answer.String(); strings.HasPrefix(answer.Label, row.Label) {
				row.Label = answer.Label
			}
		}
		row.Cells = append(row.Cells, cell)
	}
	row.Label = cmp.Or(row.Label, expr.Source)
	return row
}

func (e *evaluator) goalRow(goal measure.Verdict, runs []*measure.Run) theme.Row {
	row := plainRow(goal.Operands[0], runs)
	row.Goal = goalText(goal)
	for i, r := range runs {
		row.Cells[i].Unjudged = true
		if j := slices.IndexFunc(r.Verdicts, func(v measure.Verdict) bool { return v.Source == goal.Source }); j >= 0 {
			left, _ := r.Verdicts[j].Sides()
			row.Cells[i] = theme.Cell{Text: left, Pass: r.Verdicts[j].Holds}
			if !r.Verdicts[j].Right.Same(goal.Right) {
				row.Goal = comparisons[goal.Op] + " " + goal.Operands[1].Source
			}
		}
		e.show(r, goalName(goal), row.Cells[i].Text)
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
	return theme.Variant{Name: r.Name, Label: label, Judged: len(r.Goals) > 0, Pass: r.Pass(), Sentence: sentence + bottleneckOf(r)}
}

// bottleneckOf calls a line the bottleneck only if it explains a miss.
func bottleneckOf(r *measure.Run) string {
	if b := r.Blame(); b.Part != "" {
		return "The bottleneck is " + r.PartLabel(b.Part) + ", " + b.Why + "."
	}
	if flow, slow := r.SlowFlow(); slow {
		causes := "work and round trips"
		if r.Number(flow, "attempts") > r.Number(flow, "requests") {
			causes = "work, round trips and retries"
		}
		return "No line stands out as the bottleneck: " + measure.MidSentence(measure.Words(cmp.Or(flow, "requests"))) + " spend most of their time on " + causes + "."
	}
	switch b, congested := r.Bottleneck(); {
	case b.Part == "":
		return "There is no bottleneck: no request waits."
	case congested:
		return "Requests wait most at " + r.PartLabel(b.Part) + ", for " + b.WaitFor + "."
	default:
		return "Requests hardly wait; the nearest thing to a bottleneck is " + r.PartLabel(b.Part) + "."
	}
}

// listed joins two or more names, as in "a, b and c".
func listed(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
