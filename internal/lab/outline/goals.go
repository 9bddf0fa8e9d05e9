package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/lab/edit"
)

var comparisons = []Option{
	{Value: "<", Label: "under"}, {Value: "<=", Label: "at most"}, {Value: ">", Label: "over"},
	{Value: ">=", Label: "at least"}, {Value: "==", Label: "exactly"}, {Value: "!=", Label: "not"},
}

func (b Board) goals() []Entity {
	var entities []Entity
	locked, measures := !b.allows("goals"), b.measures()
	for i, written := range itemsOf(b.Written.Get("goals")) {
		text := cmp.Or(written.Get("value"), written)
		e := Entity{Path: []string{"goals", strconv.Itoa(i)}, Title: cmp.Or(text.Value, "An empty goal"), Sort: "goal", Locked: locked}
		add := func(piece string, c Control) {
			c.Path, c.Leads, c.Locked = append(slices.Clip(e.Path), piece), true, locked
			e.Controls = append(e.Controls, c)
		}
		problem := problemAt(text, b.Problems)
		goal, isComparison := edit.SplitGoal(text.Value)
		if !isComparison {
			add(edit.GoalText, Control{Label: "Goal", Help: "A comparison, as in p99 < 100ms.", Value: text.Value, Problem: problem})
			entities = append(entities, e)
			continue
		}
		add(edit.GoalMeasure, Control{Label: "Measure", Help: goal.About().Help, Value: goal.Measure, Options: measures})
		add(edit.GoalComparison, Control{Label: "Must be", Value: goal.Comparison, Options: comparisons})
		add(edit.GoalBound, Control{Label: "Limit", Help: "With its unit, as in 100ms or 1%.", Value: goal.Bound, Problem: problem})

		subject := b.labelOf(goal.Measure)
		if label := written.Get("label"); label != nil {
			subject = label.Value
		}
		comparison := comparisons[slices.IndexFunc(comparisons, func(o Option) bool { return o.Value == goal.Comparison })]
		e.Title = subject + " " + comparison.Label + " " + inWords(goal.Bound)
		entities = append(entities, e)
	}
	return entities
}

// labelOf names the left side of a goal as a table would, if the board has such a measure.
func (b Board) labelOf(expression string) string {
	e, err := quantity.ParseExpr(expression)
	if err != nil || b.Rehearsal == nil {
		return cmp.Or(edit.Goal{Measure: expression}.About().Label, expression)
	}
	answer, _ := b.Rehearsal.Whole().Try(e)
	return cmp.Or(answer.Label, expression)
}

func inWords(bound string) string {
	if value, err := quantity.Parse(bound); err == nil && hasManyDigits(bound) {
		return value.Computed().String()
	} else if err == nil {
		return value.String()
	}
	return bound
}

// measures lists those over the whole run that a goal can be on: the board's own, and then those of each subject.
func (b Board) measures() []Option {
	if b.Rehearsal == nil {
		return []Option{}
	}
	var own, others []Option
	for _, t := range Targets(b.Rehearsal) {
		if t.Subject == "" {
			own = append(own, Option{Value: t.String(), Label: t.About().Label, Group: "The whole board"})
			continue
		}
		subject := edit.Title(b.Variant, t.Subject)
		others = append(others, Option{Value: t.String(), Label: subject + ": " + measure.MidSentence(t.About().Label), Group: subject})
	}
	return append(own, others...)
}

// Targets lists the numbers that are measured over the whole of a run.
func Targets(r *measure.Run) []measure.Target {
	var targets []measure.Target
	for name, value := range r.Values() {
		steps := strings.Split(name, ".")
		_, inWindow := r.Sim.Windows[steps[0]]
		if value.Kind != quantity.Numeric || inWindow && len(steps) > 1 {
			continue
		}
		targets = append(targets, measure.Target{Run: r, Subject: strings.Join(steps[:len(steps)-1], "."), Measure: steps[len(steps)-1]})
	}
	return targets
}
