package block

import (
	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/spec"
	"example.com/loadbook/internal/theme"
)

// facts is a table of key numbers, with their sources.
type facts struct {
	Facts []*spec.Node `field:"facts" required:"true" help:"References, or mappings with a value, a label and a source. Without an id or a title, the list can be the whole block."`

	facts []fact
}

type fact struct {
	Value  diag.Text `field:"value" required:"true" help:"An expression, or a text with values in it."`
	Label  diag.Text `field:"label" help:"Its name in the table."`
	Source diag.Text `field:"source" help:"Where it comes from, in place of what the catalog says."`
}

func (f *facts) plan(p planner) bool {
	for _, n := range f.Facts {
		if entry := (fact{Value: n.Text}); n.Form == spec.Scalar || spec.Decode(n, "a fact", p.problems, &entry) {
			f.facts = append(f.facts, entry)
		}
	}
	return true
}

func (f *facts) evaluate(e *evaluator) view {
	site := e.Plan.Site()
	rows, ids := make([]theme.Fact, len(f.facts)), make([]string, len(f.facts))
	for i, entry := range f.facts {
		if spec.HasValues(entry.Value) {
			rows[i].Value = e.text(site, entry.Value)
		} else if expr, ok := spec.ReadExpression(entry.Value, e.problems); ok {
			answer := site.Show(expr)
			rows[i], ids[i] = theme.Fact{Label: answer.Label, Value: answer.String(), Source: answer.Source}, answer.ID
			if answer.Run != nil && answer.Source == "" {
				rows[i].Source = "From the run " + answer.Run.Ref
			}
			e.note(Finding{At: entry.Value.At, Name: expr.Source, Text: rows[i].Value})
		}
		if entry.Label.Value != "" {
			rows[i].Label = e.text(site, entry.Label)
		}
		if entry.Source.Value != "" {
			rows[i].Source = e.text(site, entry.Source)
		}
	}
	return func(frame theme.Frame, link func(string) theme.Link) theme.View {
		for i, id := range ids {
			rows[i].URL = link(id).URL
		}
		return theme.Facts{Frame: frame, Facts: rows}
	}
}
