package measure

// What goes wrong in a run beside its goals.

import (
	"maps"
	"slices"
)

// A Flaw fails a run whatever its goals say, since none of them is about it.
type Flaw struct {
	Target Target // the measure that shows it
	Fact   string // as in "20% of the requests fail"

	Goal string // one that would be about it; "" if the flaw breaks a rule that Fact states
}

// InWords is a sentence's worth, with no capital and no full stop.
func (f Flaw) InWords() string {
	if f.Goal == "" {
		return f.Fact
	}
	return f.Fact + ", which no goal is about"
}

// Overall is a subject over the whole run, with no measure yet.
func (r *Run) Overall(subject string) Target { return Target{Run: r, Subject: subject} }

// Growing lists the queues whose backlogs keep growing.
func (r *Run) Growing() []string { return r.result().Growing }

// GrowthInWords states that a queue is one of those.
func (r *Run) GrowthInWords(queue string) string {
	return "the backlog at " + r.FixedLabel(queue) + " keeps growing"
}

// Blemishes states what a Pass must not hide: each large share that fails or is made up for, each backlog that keeps growing, each stranding, and lost or repeated updates.
func (r *Run) Blemishes() []string {
	var facts []string
	for _, f := range r.LargeFailures() {
		facts = append(facts, f.InWords())
	}
	for _, queue := range r.Growing() {
		facts = append(facts, r.GrowthInWords(queue))
	}
	return slices.Concat(facts, r.recoveriesInWords(), r.lostUpdatesInWords(), r.repeatsInWords())
}

// LargeFailures lists the flows, queues and calls of which over 1% fail, in the whole run or else in a window that a goal reads.
// A call that fails its request with it is left out, since its flow tells of that.
func (r *Run) LargeFailures() []Failures {
	subjects := r.Flows()
	for _, name := range slices.Sorted(maps.Keys(r.Sim.Calls)) {
		call := r.Sim.Calls[name]
		if call.Optional || call.Wait != nil && !*call.Wait || call.WaitFor > 0 && call.WaitFor < r.Sim.Copies(call) {
			subjects = slices.Concat(subjects, []string{name})
		}
	}
	queues := slices.DeleteFunc(slices.Clone(r.Parts()), func(part string) bool { return !r.Overall(part).IsOfQueue() })
	windows := []string{""}
	for _, goal := range r.Verdicts {
		for _, t := range r.OwnTargets(goal) {
			windows = append(windows, t.Window)
		}
	}
	var large []Failures
	for _, subject := range slices.Concat(subjects, queues) {
		for _, window := range windows {
			if f := (Target{Run: r, Window: window, Subject: subject}).Failures(); f.Share() > LargeShare {
				large = append(large, f)
				break
			}
		}
	}
	return large
}
