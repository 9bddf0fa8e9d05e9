// Package cause says why a run misses its goals. It changes no verdict, and knows no page.
//
// Each missed goal is explained by its own measure: errors by where and why they happened, a latency by where the
// requests that decide it spent their time, cost by part, and the rest in the words that the measure states.
package cause

import (
	"slices"

	"example.com/loadbook/internal/judge/cause/nodata"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// A Cause explains one measure of a run.
type Cause struct {
	Target     measure.Target
	Sentences  []string // the first is short and names the cause, and the rest give the evidence; each stands alone
	Bottleneck string   // the part that holds requests up or fails them, or "" if none does
	Settings   []string // whose change relieves it, as dotted paths, the likeliest first; a fault goes by its name
	Faults     []string // to whose nodes the bottleneck is confined, if it is their doing

	held      chain       // where the time went, if that is the evidence
	share     float64     // of that time, at its first stage
	failure   sim.Failure // the commonest, if failures are the evidence
	part      string      // that accounts for the measure, if neither is
	isMistake bool        // its first sentence names a mistake in the design
	isSequel  bool        // it follows from failures, which are the deeper cause
}

// say adds sentences, but for those that are "".
func (c *Cause) say(sentences ...string) {
	for _, sentence := range sentences {
		if sentence != "" {
			c.Sentences = append(c.Sentences, sentence)
		}
	}
}

// depth is lower for a cause that is likelier to lie behind the others.
func (c Cause) depth() int {
	switch {
	case c.Target.Measure == "cost":
		return 3
	case c.isSequel:
		return 2
	case c.isMistake:
		return 0
	case c.held.stages != nil || c.failure.Count > 0:
		return 1
	}
	return 2
}

// noticeable is the error rate past which a run without goals is explained by its failures.
const noticeable = 0.01

// Of explains each goal that a run misses, and each of its flaws. The root cause comes first, and nothing is said twice.
// A goal that is on a setting, or that asks for a worse result, needs no explaining.
func Of(r *measure.Run) []Cause {
	var x explainer
	var all []Cause
	for _, t := range troubles(r) {
		all = append(all, x.explain(t))
	}
	slices.SortStableFunc(all, func(a, b Cause) int { return a.depth() - b.depth() })
	var causes []Cause
	var said []string
	for _, c := range all {
		before := len(said)
		for _, sentence := range c.Sentences {
			if !slices.Contains(said, sentence) {
				said = append(said, sentence)
			}
		}
		if c.Sentences = slices.Clone(said[before:]); len(c.Sentences) > 0 {
			causes = append(causes, c)
		}
	}
	return causes
}

// Bottlenecks names the parts that a diagram marks, in the order of their causes.
func Bottlenecks(r *measure.Run) []string {
	var parts []string
	for _, c := range Of(r) {
		if c.Bottleneck != "" && !slices.Contains(parts, c.Bottleneck) {
			parts = append(parts, c.Bottleneck)
		}
	}
	if len(parts) > 0 || len(r.Goals) > 0 {
		return parts
	}
	if queue, congested := longestQueue(r); congested {
		return []string{queue.Part}
	}
	return nil
}

// ConfinedTo names the faults whose nodes alone make a part a bottleneck. It is nil if the whole part is one.
func ConfinedTo(r *measure.Run, part string) []string {
	var faults []string
	for _, c := range Of(r) {
		if c.Bottleneck != part {
			continue
		}
		if c.Faults == nil {
			return nil
		}
		faults = append(faults, c.Faults...)
	}
	return faults
}

// troubles lists the measures to explain.
func troubles(r *measure.Run) []measure.Target {
	var targets []measure.Target
	for _, v := range r.Missed() {
		t, ok := subjectOf(v, r)
		if ok && !slices.Contains(targets, t) {
			targets = append(targets, t)
		}
	}
	for _, flaw := range r.Flaws {
		if !slices.Contains(targets, flaw.Target) {
			targets = append(targets, flaw.Target)
		}
	}
	if rate := (measure.Target{Run: r, Measure: "error_rate"}); len(r.Goals) == 0 && rate.Number() > noticeable {
		targets = append(targets, rate)
	}
	return targets
}

// subjectOf returns the measure that a missed goal is about: the first of its run's that it reads.
func subjectOf(v measure.Verdict, r *measure.Run) (measure.Target, bool) {
	i := slices.IndexFunc(v.Targets, func(t measure.Target) bool { return t.Run == r })
	if i < 0 {
		return measure.Target{}, false
	}
	t := v.Targets[i]
	switch v.Caveat.Kind {
	case measure.TooFew:
		return t, false
	case measure.NoSuccess, measure.FailuresCount:
		return v.Caveat.Target.Failures().Target, true
	case measure.SlowSuccesses:
		return amongSuccesses(v.Caveat), true
	}
	if t.About().Unit == "s" && t.Failures().Share() == 1 {
		return t.Failures().Target, true
	}
	value, _ := t.Value()
	own, bound := v.Left, v.Right
	if !own.Same(value) {
		own, bound = bound, own
	}
	if !own.Same(value) { // within a formula, which way it should go is not plain
		return t, true
	}
	tooGood := t.About().Miss.Better == "lower" && own.Number < bound.Number || t.About().Miss.Better == "higher" && own.Number > bound.Number
	return t, !tooGood
}

// amongSuccesses returns the lowest percentile that is decided by slow successes, since the goal's own falls among quick
// failures. If the successes are too few to decide any, the failures are what there is to explain.
func amongSuccesses(c measure.Caveat) measure.Target {
	for _, percentile := range []string{"p50", "p90", "p95", "p99", "p999"} {
		if t := c.Target.With(percentile); t.Number() >= c.OfSuccesses.Number {
			return t
		}
	}
	return c.Target.Failures().Target
}

// An explainer words the causes of one run. Two goals that are missed for one reason get one set of figures.
type explainer struct {
	stages   []sim.Stage   // whose share of the time has been told
	failures []sim.Failure // and of the failures
}

func (x *explainer) explain(t measure.Target) Cause {
	if value, _ := t.Value(); value.Missing() {
		return Cause{Target: t, Sentences: []string{"There is no data for " + measure.MidSentence(t.Label()) + ", since " + nodata.Why(t) + "."}}
	}
	if t.IsOfLaterWork() {
		c := x.explain(laterWorkOf(t))
		c.Target = t
		return c
	}
	var c Cause
	explained := false
	switch t.About().Miss.Blame {
	case "outcome":
		c, explained = x.byOutcome(t)
	case "time":
		c, explained = x.byTime(t)
	case "failures":
		c, explained = x.byFailures(t)
	case "line":
		c, explained = x.byLine(t)
	case "load":
		c, explained = byLoad(t)
	case "sessions":
		c, explained = x.bySessions(t)
	case "cost":
		c, explained = byCost(t)
	}
	if !explained {
		c = x.byPart(t)
	}
	c.Target = t
	c.addQueuePolicy()
	sequel, _ := nothingUndone(c)
	c.isSequel = sequel != ""
	named, mending := valueMistakesBehind(c)
	if sentence, settings := splitBehind(c); sentence != "" {
		named, mending = append(named, sentence), append(mending, settings...)
	}
	c.Settings = slices.Concat(mending, c.Settings)
	if flow := overloadingFlow(c); flow != "" {
		c.Settings = append(c.Settings, flow+".weight")
	}
	if named = append(named, mistakesBehind(c)...); named != nil {
		evidence := c.Sentences
		if len(evidence) > 0 && t.Measure != "cost" { // the first names only the mistake's symptom, which the rest shows
			evidence = evidence[1:]
		}
		c.Sentences, c.isMistake = slices.Concat(named, evidence), true
	}
	return c
}

// isNewStage reports whether a stage's share of the time is news, and remembers it.
func (x *explainer) isNewStage(stage sim.Stage) bool {
	known := slices.ContainsFunc(x.stages, isLike(stage))
	x.stages = append(x.stages, stage)
	return !known
}

// isNewFailure does the same for a failure.
func (x *explainer) isNewFailure(failure sim.Failure) bool {
	known := slices.ContainsFunc(x.failures, isSameFailure(failure))
	x.failures = append(x.failures, failure)
	return !known
}
