package cause

// Measures that one part accounts for.

import (
	"slices"
	"strings"

	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/cause/records"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/sim"
)

// byPart explains a measure in its own words, at the part that it is of or that has the most of it.
func (x *explainer) byPart(t measure.Target) Cause {
	about, part := t.About(), t.Subject
	if !t.IsOfPart() {
		part = mostOf(t)
	}
	if about.Miss.Why == "" || part == "" {
		return Cause{}
	}
	if about.Miss.Blame == "origin" {
		part = originOf(t, part)
	}
	if queue, delayed := delayAt(t, part); delayed {
		return byDelay(t, queue)
	}
	if c, isSymptom := byWakeUps(t, part); isSymptom {
		return c
	}
	var c Cause
	for _, path := range strings.Fields(about.Miss.Relief) {
		if hasField(t.Run, part, path) {
			c.Settings = append(c.Settings, part+"."+path)
		}
	}
	if about.Miss.Blame == "cpu" || about.Miss.Blame == "line" {
		c.Bottleneck = part
	}
	c.part = part
	if about.Miss.Blame == "cpu" && slices.ContainsFunc(x.stages, isLike(sim.Stage{Part: part, Kind: sim.StageVCPU})) {
		return c // its queue has been told of
	}
	if doubt, settings := records.InDoubt(records.Evidence{Target: t, Part: part}); doubt != "" {
		c.say(doubt)
		c.Settings = settings
	} else if lead, found := leadsOfMeasures[t.Measure]; found {
		c.say(strings.Replace(lead, "%s", t.Run.PartLabel(part), 1))
	} else {
		c.say("For " + measure.MidSentence(about.Label) + ", the cause is " + t.Run.PartLabel(part) + ", " + about.Miss.Why + ".")
	}
	if t.Measure == "hit_rate" {
		faults := injected.At(t, part, injected.EmptiesCache)
		c.say(injected.InWords(t, faults)...)
		c.Settings = slices.Concat(faults, c.Settings)
		if keepsDeadKeys(t, part) {
			c.Settings = slices.Insert(c.Settings, 0, part+".health_check")
		}
	}
	return c
}

// byWakeUps blames a lock for a part's CPU, if requests wait most for that lock, and their own work would meet the goal.
// The rest of the CPU goes on waking those that wait.
func byWakeUps(t measure.Target, part string) (Cause, bool) {
	spent := t.Accounts()[""].Time["mean"]
	if t.About().Miss.Blame != "cpu" || len(spent) == 0 {
		return Cause{}, false
	}
	held := chainOf(spent[0].Stage, spent[0].Behind)
	own, known := writesAlone(t, part)
	if !held.endsAt(sim.StageLock) || held.root().Part != part || !known {
		return Cause{}, false
	}
	for _, goal := range t.Run.Missed() {
		if slices.Contains(goal.Targets, t) && !t.Run.WouldHold(goal, measure.Supposed{t: own}) {
			return Cause{}, false
		}
	}
	c := causeOf(t, held)
	c.say("The busy CPU at " + label(t.Run, part) + " is a symptom: each time the lock is freed, all who wait for it are woken.")
	return c, true
}

// writesAlone returns the share of one node's CPU that all of a part's writes would need if none had to wait.
// It reports false unless they are all its work, one by one, and waking costs CPU.
func writesAlone(t measure.Target, part string) (share float64, known bool) {
	r, at := t.Run, t.Of(part)
	writes := at.With("writes_offered").Number()
	capacity := setting(r, part, "writes_per_vcpu") * setting(r, part, "vcpu")
	batched := slices.ContainsFunc(reach.PartsBefore(r, part, reach.RoutesTo(r, part)), func(name string) bool { return r.Overall(name).IsOfQueue() })
	if batched || capacity == 0 || writes < at.With("offered").Number() || setting(r, part, "wake_cost") == 0 {
		return 0, false
	}
	return writes / capacity, true
}

// setting reads a part's number in base units. It is 0 if it is left out.
func setting(r *measure.Run, part, field string) float64 {
	s, _ := r.SettingAt(part + "." + field)
	return s.Number
}

// delayAt finds a queue at a part that is long enough to account for half of a time of the part's own, such as its staleness.
func delayAt(t measure.Target, part string) (sim.Spent, bool) {
	var longest sim.Spent
	share := 0.0
	for _, spent := range slices.Backward(t.Accounts()[""].Time["p99"]) {
		if spent.Part == part && spent.Class == "waiting" {
			longest = spent
			share += spent.Share
		}
	}
	return longest, t.About().Unit == "s" && share*t.Of("").With("p99").Number() > t.Number()/2
}

func byDelay(t measure.Target, queue sim.Spent) Cause {
	held := chainOf(queue.Stage, queue.Behind)
	c := causeOf(t, held)
	c.say("The queue for " + queue.What + " at " + t.Run.PartLabel(queue.Part) + " holds up that part's own work too, and so its " + measure.MidSentence(t.About().Label) + ".")
	c.say(held.holders(t.Run)...)
	return c
}

// hasField reports whether a part's kind has the field at the start of a path.
func hasField(r *measure.Run, part, path string) bool {
	name, _, _ := strings.Cut(path, ".")
	return slices.ContainsFunc(field.Of(decode.PartTypes(r.Part(part).Kind)[0]), func(f field.Field) bool { return f.Name == name })
}

// originOf goes on from a part to any behind it that has over half as much of a measure, as from a cache to a store's followers.
func originOf(t measure.Target, part string) string {
	edges, passed := t.Run.Edges(), []string{part}
	for {
		i := slices.IndexFunc(edges, func(e sim.Edge) bool {
			return e.From == part && !slices.Contains(passed, e.To) && t.Of(e.To).Number() > t.Of(part).Number()/2
		})
		if i < 0 {
			return part
		}
		part = edges[i].To
		passed = append(passed, part)
	}
}

// mostOf returns the part that has the most of a measure, among those that the subject's requests reach.
func mostOf(t measure.Target) string {
	found, most := "", 0.0
	for _, part := range reach.PartsAfter(t.Run, t.Subject) {
		n := t.Of(part).Number()
		if n > most && !isSender(t.Run, part) {
			found, most = part, n
		}
	}
	return found
}
