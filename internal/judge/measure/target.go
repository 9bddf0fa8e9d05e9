package measure

// What a reference names within one run.

import (
	"cmp"
	"maps"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/sim"
)

// A Target is one measure of one run: what a reference such as spike.reads.p99 resolves to.
type Target struct {
	Run     *Run
	Window  string // "" for the whole run
	Subject string // a flow, a call, a part, or "" for the board
	Measure string
}

// Span returns the stretch of the run that the target is measured over. For its accounts, use [Target.Accounts].
func (t Target) Span() *sim.Span { return t.Run.span(t.Window) }

// Accounts says, for each subject, where its requests' time went in that stretch and why they failed.
func (t Target) Accounts() map[string]sim.Account {
	if t.Run.job.Accounts != nil {
		return t.Run.job.Accounts()[t.Window]
	}
	return t.Span().Accounts
}

// Of returns the same measure of another subject.
func (t Target) Of(subject string) Target {
	t.Subject = subject
	return t
}

// With returns another measure of the same subject.
func (t Target) With(measure string) Target {
	t.Measure = measure
	return t
}

// Value reads the measure. It reports false if the subject does not have it.
func (t Target) Value() (quantity.Value, bool) { return t.Run.value(t.Span(), t.Column()) }

// Number is Value in base units, or 0 if the subject does not have the measure.
func (t Target) Number() float64 {
	v, _ := t.Value()
	return v.Number
}

// About describes the measure.
func (t Target) About() sim.Measure { return byName[t.Measure] }

// Column is where the simulator keeps the measure.
func (t Target) Column() sim.Column { return sim.Column{Subject: t.Subject, Measure: t.Measure} }

// subjects names all that may stand before a measure: parts, flows and calls.
func (r *Run) subjects() []string {
	names := slices.Concat(r.Parts(), r.Flows())
	for _, c := range r.result().Columns {
		if c.Subject != "" && !slices.Contains(names, c.Subject) {
			names = append(names, c.Subject)
		}
	}
	return names
}

// isSubject reports whether a name is among the subjects.
func (r *Run) isSubject(name string) bool {
	_, isPart := r.Sim.Parts[name]
	_, isFlow := r.Sim.Flows[name]
	return isPart || isFlow || name != "" && slices.ContainsFunc(r.result().Columns, func(c sim.Column) bool { return c.Subject == name })
}

// resolve reads [WINDOW.][SUBJECT.]MEASURE from the start of a reference, whether or not the subject has such a
// measure. It returns the rest, which starts at the measure. The author's names come first.
func (r *Run) resolve(ref quantity.Reference) (Target, quantity.Reference) {
	t := Target{Run: r}
	if _, isWindow := r.Sim.Windows[ref[0].Name]; isWindow && len(ref) > 1 {
		t.Window, ref = ref[0].Name, ref[1:]
	}
	if len(ref) > 1 && r.isSubject(ref[0].Name) {
		t.Subject, ref = ref[0].Name, ref[1:]
	}
	t.Measure = ref[0].Name
	return t, ref
}

// inRun answers a measure of the scope's run, and failing that a goal's threshold or a setting.
func (s Scope) inRun(ref quantity.Reference) (Answer, error) {
	r := s.run
	if r.result() == nil {
		return Answer{}, spec.ErrReported
	}
	if _, isFault := r.Sim.Faults[ref[0].Name]; isFault && len(ref) > 1 {
		return r.setting(ref, nil)
	}
	t, rest := r.resolve(ref)
	span := t.Span()
	if s.Bucket != nil && t.Window == "" {
		span = s.Bucket
	}
	if s.Bucket != nil && t.Measure == "rows" {
		t.Measure = "mean_rows"
	}
	needsVerdicts := t.Measure == "pass" || t.Measure == "bottleneck"
	if needsVerdicts && s.numbersOnly {
		return Answer{}, rest[0].Errorf("a goal or a part's label cannot refer to %s", t.Measure)
	}
	if needsVerdicts && !r.Done() {
		return Answer{}, spec.ErrReported
	}

	value, isMeasure := r.value(span, t.Column())
	isWindowEnd := t.Subject == "" && (t.Measure == "from" || t.Measure == "to")
	switch {
	case isMeasure && len(rest) == 1:
		return Answer{Value: value, Label: t.Label(), Run: r, Targets: []Target{t}}, nil
	case isMeasure:
		return Answer{}, rest[1].Errorf("%s is a measure, and nothing can follow it", rest[0].Name)
	case t.Column() == sim.Column{Measure: "pass"}:
		return Answer{}, rest[0].Errorf("pass is the verdict on a whole run, and a part of one has none; use a measure that the goals name")
	case t.Window != "" && !isWindowEnd:
		return Answer{}, t.notInWindow(rest[0])
	case ref[0].Name == "goals":
		return s.threshold(ref)
	}
	return r.setting(ref, r.measuresOf(t.Subject, span))
}

// notInWindow is the error for a step after a window that is no measure. A window has no settings but its ends.
func (t Target) notInWindow(step quantity.Step) error {
	known := t.Run.measuresOf(t.Subject, t.Span())
	if t.Subject == "" {
		if t.Run.isSubject(step.Name) {
			return step.Errorf("%s needs a measure after it", step.Name)
		}
		known = append(known, t.Run.subjects()...)
	}
	return step.Errorf("%s has no measure %q%s", cmp.Or(t.Subject, t.Window), step.Name, diag.Suggest(step.Name, known))
}

func (r *Run) measuresOf(subject string, span *sim.Span) []string {
	var measures []string
	for _, c := range r.columns(span) {
		if c.Subject == subject {
			measures = append(measures, c.Measure)
		}
	}
	return measures
}

// setting answers a reference to a setting. Measures are names to suggest, beside the settings', if it is none.
func (r *Run) setting(ref quantity.Reference, measures []string) (Answer, error) {
	setting, err := r.Setting(ref, measures)
	if len(ref) == 1 && ref[0].Name == "warmup" && r.Sim.FillCaches && err != nil {
		setting, err = spec.Setting{Value: quantity.OfTime(r.Warmup()), Path: []string{"warmup"}}, nil
	}
	if setting.Part != "" {
		setting.Part = r.FixedLabel(ref[0].Name)
	}
	return Answer{Value: setting.Value, Label: SettingLabel(setting), Source: setting.Source, Run: r}, err
}

// threshold answers goals.p99 with the right side of the goal on p99.
func (s Scope) threshold(ref quantity.Reference) (Answer, error) {
	if len(ref) == 1 {
		return Answer{}, ref[0].Errorf("goals needs the left side of a goal, as in goals.p99")
	}
	name := ref[1].Name
	for _, step := range ref[2:] {
		name += "." + step.Name
	}
	var names []string
	for _, goal := range s.run.Goals {
		names = append(names, goal.Name())
	}
	i := slices.Index(names, name)
	switch {
	case i < 0:
		return Answer{}, ref[1].Errorf("there is no goal on %q%s", name, diag.Suggest(name, names))
	case s.numbersOnly:
		return Answer{}, ref[1].Errorf("a goal or a part's label cannot refer to a goal")
	case !s.run.Done():
		return Answer{}, spec.ErrReported
	}
	verdict := s.run.Verdicts[i]
	return Answer{Value: verdict.Right, Label: "Goal for " + MidSentence(verdict.Label), Run: s.run}, nil
}

// Windows lists the names of the run's windows, sorted.
func (r *Run) Windows() []string { return slices.Sorted(maps.Keys(r.Sim.Windows)) }

// span returns a window, or for "" the whole run.
func (r *Run) span(window string) *sim.Span {
	if window == "" {
		return &r.result().Whole
	}
	return new(r.result().Windows[window])
}
