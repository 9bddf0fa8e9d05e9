package block

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/assemble/knob"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
)

// varied has the fields of a block that tries other values of a board's settings.
type varied struct {
	Board  diag.Text            `field:"board" required:"true" help:"The id of the board."`
	Vary   *yamltree.Node       `field:"vary" required:"true" help:"A setting's dotted path, and a list of values to try. Only a level takes more than one."`
	Labels map[string]diag.Text `field:"labels" help:"Names those settings for the reader, by path."`
}

// knobs reads vary, which may list up to most values, and returns nil if there is a problem.
func (v varied) knobs(p planner, most int) []knob.Knob {
	if v.Vary.Form != yamltree.Mapping || len(v.Vary.Entries) == 0 {
		p.problems.Errorf(v.Vary.At, "vary gives a setting and its values, as in {db.rows: [1, 2, 4]}")
		return nil
	}
	var knobs []knob.Knob
	combinations := 1
	for _, e := range v.Vary.Entries {
		if e.Value.Form != yamltree.List || len(e.Value.Items) == 0 {
			p.problems.Errorf(e.Value.At, "%s needs a list of values to try, as in [1, 2, 4]", e.Key.Value)
			return nil
		}
		combinations *= len(e.Value.Items)
		if combinations > most {
			p.problems.Reportf(diag.Refusal, e.Value.At, "these values make this %s pass its limit of %d runs", p.fence.Kind, maxRuns)
			return nil
		}
		options := p.Plan.Symbols.FillOptions(e.Key.Value, e.Value)
		if options == nil {
			return nil
		}
		knobs = append(knobs, knob.Knob{Path: e.Key, Options: options.Items})
	}
	for path, label := range v.Labels {
		if paths := v.Vary.Keys(); !slices.Contains(paths, path) {
			p.problems.Errorf(label.At, "%q is not a setting that is varied%s", path, diag.Suggest(path, paths))
		}
	}
	return knobs
}

// maxRuns limits a sweep's points, a demo's steps and a level's combinations.
const maxRuns = 256

// oneKnob is knobs for a block that varies one setting, on each of some variants.
func (v varied) oneKnob(p planner, variants int) (knob.Knob, bool) {
	knobs := v.knobs(p, maxRuns/variants)
	if len(knobs) > 1 {
		p.problems.Errorf(knobs[1].Path.At, "a %s varies one setting; make the other a variant of the board", p.fence.Kind)
	}
	if len(knobs) != 1 {
		return knob.Knob{}, false
	}
	return knobs[0], true
}

// points plans a run for each of a knob's values. It returns nil if there is a problem.
func (p planner) points(base *measure.Run, k knob.Knob) []measure.Point {
	var points []measure.Point
	name := base.Ref
	if p.ID.Value != "" {
		name = p.ID.Value + "." + base.Name
	}
	resolved := make([]*spec.Variant, len(k.Options))
	parallel.For(p.jobs, len(resolved), func(i int) {
		resolved[i] = base.With(name+"["+keyOf(k.Options[i])+"]", []yamltree.Entry{k.Setting(i)}, p.problems)
	})
	for i, option := range k.Options {
		v, key := resolved[i], keyOf(option)
		v.At = option.At
		if v.Sim == nil {
			continue
		}
		value := k.ValueIn(v, option)
		if value.Unit == quantity.Count {
			key = strconv.FormatFloat(value.Number, 'f', -1, 64)
			v.Ref = name + "[" + key + "]"
		}
		if j := slices.IndexFunc(points, func(p measure.Point) bool { return p.Value.Same(value) }); j >= 0 {
			p.problems.Errorf(option.At, "%s is listed twice; the first is at %s", value, points[j].At.Place())
			continue
		}
		points = append(points, measure.Point{Key: key, At: option.At, Value: value, Run: p.Plan.AddPoint(v, k.Path.Value)})
	}
	if len(points) < len(k.Options) {
		return nil
	}
	return points
}

// keyOf spells an option as it stands between a point's brackets.
func keyOf(option *yamltree.Node) string {
	if option.Form == yamltree.Null {
		return "null"
	}
	return strings.ReplaceAll(cmp.Or(option.Quoted(), option.String()), " ", "")
}

// label names a knob for the reader.
func (v varied) label(e *evaluator, k knob.Knob, base *measure.Run) string {
	if label, ok := v.Labels[k.Path.Value]; ok {
		return e.text(base.Whole(), label)
	}
	return k.Label(base)
}
