package cause

// What goes on beside a request's own answer: wasted and repeated work, fallbacks, undos, dead letters, and a flow's later work.

import (
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// byOutcome explains the measures of those things.
func (x *explainer) byOutcome(t measure.Target) (Cause, bool) {
	switch {
	case t.Measure == "wasted":
		return byWaste(t), true
	case t.Measure == "duplicates" && !t.IsOfQueue():
		return byRepeats(t), true
	case t.Measure == "stranded":
		return x.byStranding(t), true
	case t.Measure == "undone":
		return x.byUndoing(t), true
	case t.Measure == "fell_back":
		return byFallback(t), true
	case t.Measure == "dead_lettered":
		return byDeadLetters(t), true
	}
	return Cause{}, false
}

// callerOf names what has the policies of a route: its users, or the call itself.
func callerOf(first sim.Edge) string {
	if first.Caller == "" {
		return first.From
	}
	return first.Route
}

func byWaste(t measure.Target) Cause {
	r := t.Run
	c := Cause{part: t.Subject}
	c.say(r.PartLabel(t.Subject) + " works on requests whose callers have stopped waiting.")
	isTold := false
	for _, first := range reach.RoutesTo(r, t.Subject) {
		call, caller := r.Sim.Calls[first.Route], callerOf(first)
		cancels, _ := r.SettingAt(caller + ".cancel")
		isTold = isTold || cancels.True || setting(r, caller, "deadline") > 0
		if !cancels.True && (timeoutOf(r, first.Route) > 0 || call.HedgeAfter > 0 || call.WaitFor > 0) {
			c.Settings = append(c.Settings, caller+".cancel")
		}
	}
	service, isService := r.Sim.Parts[t.Subject].(*sim.Service)
	switch {
	case !isTold:
		c.say("No deadline or cancellation tells it that they have.")
	case isService && !service.Interrupt:
		c.say("It drops those that are still queued, but finishes those that it has begun.")
		c.Settings = append(c.Settings, t.Subject+".interrupt")
	default:
		c.say("They are stopped, but only after some of their work is done.")
	}
	for _, field := range []string{"order", "queue_timeout", "queue_limit", "vcpu"} {
		if hasField(r, t.Subject, field) {
			c.Settings = append(c.Settings, t.Subject+"."+field)
		}
	}
	return c
}

// worksForNobody names an overload in which most of the work that is done comes too late.
func worksForNobody(c Cause) string {
	part := c.overloaded()
	gaveUp := c.failure.Kind == sim.FailureTimeout || c.failure.Kind == sim.FailureDeadline
	if part == "" || !gaveUp || repeatsPileUp(c) != "" || !c.held.endsAt(sim.StageVCPU) {
		return ""
	}
	if !(c.Target.Of(part).With("wasted").Number() > 0.5) { // it may have no data
		return ""
	}
	return label(c.Target.Run, part) + " cannot keep up, and spends most of its CPU on requests whose callers have given up."
}

func byRepeats(t measure.Target) Cause {
	c := Cause{part: t.Subject, Settings: []string{t.Subject + ".idempotent"}}
	c.say(t.Run.PartLabel(t.Subject) + " is not idempotent, so a write that is sent again takes effect again.")
	for _, m := range reach.MultipliersOf(t) {
		if m.Repeats && t.Run.Sim.Calls[m.Subject].Op != "read" {
			c.say(measure.Capital(m.Fact) + ".")
		}
	}
	return c
}

// byStranding blames the undo that fails most, or else what kept the saga from making it.
func (x *explainer) byStranding(t measure.Target) Cause {
	r := t.Run
	if revoked := float64(t.Outcomes().Revoked); revoked > t.Number()/2 {
		return byRevoking(t)
	}
	if unheard := float64(t.Outcomes().Unheard); unheard > t.Number()/2 {
		c := x.explain(t.With("failed"))
		c.Sentences = slices.Insert(c.Sentences, min(1, len(c.Sentences)), "Some of "+t.Requests()+" fail and yet take effect, in whole or in part, so the saga does not know to undo them.")
		return c
	}
	worst, failed := t, 0.0
	for _, name := range slices.Concat(r.Sim.Calls[t.Subject].Undo...) {
		if own := t.Of(name).With("failed"); own.Number() > failed {
			worst, failed = own, own.Number()
		}
	}
	if failed > 0 && failed >= t.Number()/2 {
		c := x.explain(worst)
		c.Sentences = slices.Insert(c.Sentences, min(1, len(c.Sentences)), "So the undo of "+label(r, t.Subject)+" fails too.")
		c.Settings = append(c.Settings, worst.Subject+".retries")
		return c
	}
	var c Cause
	for _, edge := range r.Edges() {
		faults := injected.At(t, edge.From, func(f sim.Fault) bool { return injected.TakesDown(f) || injected.Restarts(f) })
		if edge.Route == t.Subject && edge.First && len(faults) > 0 {
			c.say("A node of " + label(r, edge.From) + " dies in the middle of a saga, and nothing else knows what to undo.")
			c.say(injected.InWords(t, faults)...)
			c.Settings = faults
			return c
		}
	}
	if reach.IsUndoRejected(t) {
		c.say("The undo of " + label(r, t.Subject) + " is rejected, so its effect stays.")
		return c
	}
	if later, failed := reach.WorstLaterCall(t); failed {
		c = x.explain(later)
		c.Settings = append(c.Settings, later.Subject+".timeout")
	}
	c.Sentences = slices.Insert(c.Sentences, 0, "The saga waits until it is too late to undo "+label(r, t.Subject)+".")
	return c
}

// byRevoking offers a guard where the saga runs, at which a retry would wait for the attempt before it.
func byRevoking(t measure.Target) Cause {
	var c Cause
	c.say("Two attempts at a request share one " + label(t.Run, t.Subject) + ", and one undoes it while the other goes on.")
	for _, edge := range t.Run.Edges() {
		if edge.Route == t.Subject && edge.First && hasField(t.Run, edge.From, "idempotent") {
			c.Settings = append(c.Settings, edge.From+".idempotent")
		}
	}
	return c
}

// byUndoing explains the failures that come after a call.
func (x *explainer) byUndoing(t measure.Target) Cause {
	var c Cause
	if worst, failed := reach.WorstLaterCall(t); failed {
		c = x.explain(worst)
	}
	undoing := "Each time that a later call fails or is rejected, " + label(t.Run, t.Subject) + " must be undone."
	c.Sentences = slices.Insert(c.Sentences, min(1, len(c.Sentences)), undoing)
	return c
}

// nothingUndone names a write that stays in a store's total although a later step of its request fails.
func nothingUndone(c Cause) (string, []string) {
	t, r := c.Target, c.Target.Run
	if t.Measure != "total" {
		return "", nil
	}
	for _, own := range r.Edges() {
		writesThere := slices.ContainsFunc(r.WritesTo(t.Subject), func(w measure.Write) bool { return w.Route == own.Route })
		if !writesThere || own.Caller == "" || own.List != "" {
			continue
		}
		if _, failed := reach.WorstLaterCall(t.Of(own.Route)); failed && r.Sim.Calls[own.Route].Undo == nil {
			return "Nothing undoes " + label(r, own.Route) + " when a later call fails.", []string{own.Route + ".undo"}
		}
		if t.Of(own.Route).With("stranded").Number() > 0 {
			return "Some of " + t.Of(own.Route).Requests() + " are stranded at " + label(r, t.Subject) + ".", new(explainer).byStranding(t.Of(own.Route).With("stranded")).Settings
		}
	}
	return "", nil
}

func byFallback(t measure.Target) Cause {
	var c Cause
	c.say("Some of " + t.Requests() + " fail, and turn to their fallback.")
	c.blameFaultsOn(t, t.Run.Sim.Calls[t.Subject].Path)
	for _, field := range []string{"timeout", "deadline", "bulkhead"} {
		if setting(t.Run, t.Subject, field) > 0 {
			c.Settings = append(c.Settings, t.Subject+"."+field)
		}
	}
	c.Settings = append(c.Settings, t.Subject+".retries")
	return c
}

func byDeadLetters(t measure.Target) Cause {
	r := t.Run
	var c Cause
	c.say("Some requests fail at every attempt that " + r.PartLabel(t.Subject) + " makes.")
	for _, first := range reach.RoutesTo(r, t.Subject) {
		if poison := r.Sim.Flows[first.Route].Poison; poison > 0 {
			c.say(quantity.Of(float64(poison), quantity.Share).String() + " of " + t.Of(first.Route).Requests() + " are poison.")
			c.Settings = append(c.Settings, first.Route+".poison")
		}
		c.blameFaultsOn(t, reach.PartsAfter(r, first.Route))
	}
	c.Settings = append(c.Settings, t.Subject+".redeliver")
	return c
}

func (c *Cause) blameFaultsOn(t measure.Target, parts []string) {
	for _, part := range parts {
		faults := injected.At(t, part, func(f sim.Fault) bool { return injected.FailsCalls(f) || injected.Slows(f) || injected.Hangs(f) })
		c.say(injected.InWords(t, faults)...)
		c.Settings = append(c.Settings, faults...)
	}
}

// laterWorkOf returns the measure that decides a flow's lag or loss: that of a queue, of a call that nothing waits for, or its own p99.
func laterWorkOf(t measure.Target) measure.Target {
	r := t.Run
	ofCall := map[string]string{"lag": "p99", "lost": "failed"}[t.Measure]
	worst, most := t.With(ofCall), 0.0
	consider := func(other measure.Target) {
		if other.Number() > most {
			worst, most = other, other.Number()
		}
	}
	if t.Measure == "lag" {
		consider(worst)
	}
	for _, part := range reach.PartsAfter(r, t.Subject) {
		if t.Of(part).IsOfQueue() {
			consider(t.Of(part))
		}
	}
	for _, route := range reach.RoutesFrom(r, t.Subject) {
		if !reach.IsAwaited(r.Sim.Calls[route]) {
			consider(t.Of(route).With(ofCall))
		}
	}
	return worst
}

// behindThrottle explains the failures that made a caller hold its requests back, since those are the cause.
func (x *explainer) behindThrottle(t measure.Target, failures []sim.Failure, spent []sim.Spent) Cause {
	shares, _ := sharesOf(t, failures)
	x.isNewFailure(failures[1])
	c := x.failing(t, failures[1:], spent)
	c.say("The caller's throttle then refuses requests before they are sent.", shares)
	return c
}
