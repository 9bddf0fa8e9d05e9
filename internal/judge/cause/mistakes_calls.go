package cause

// Mistakes in how calls are made: their timeouts, their retries and their order.

import (
	"slices"
	"time"

	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// timeoutOf returns how long the caller of a flow or a call waits for each attempt, or 0 if it has no limit.
func timeoutOf(r *measure.Run, route string) time.Duration {
	flow, isFlow := r.Sim.Flows[route]
	if !isFlow {
		return r.Sim.Calls[route].Timeout
	}
	return r.Sim.Parts[flow.Path[0]].(*sim.Users).Timeout
}

// isOrdinary reports whether the time went on work or on the network, with no queue and no fault.
func (c chain) isOrdinary() bool {
	return len(c.stages) == 1 && c.root().Class != "waiting" && !isSlowed(c.root())
}

// timeoutTooShort names a timeout or a deadline that ordinary work outlasts.
func timeoutTooShort(c Cause) string {
	r := c.Target.Run
	if c.failure.Kind == sim.FailureDeadline && c.held.isOrdinary() {
		deadline, _ := r.SettingAt(c.failure.Settings[0])
		return "A deadline of " + deadline.String() + " cuts off healthy calls to " + label(r, c.held.root().Part) + "."
	}
	if c.failure.Kind != sim.FailureTimeout || !c.held.isOrdinary() {
		return ""
	}
	var limit time.Duration
	if call := callBehind(c.Target, c.failure); call != "" {
		limit = timeoutOf(r, call)
	} else if users, isUsers := r.Sim.Parts[c.failure.Part].(*sim.Users); isUsers {
		limit = users.Timeout
	} else if queue, isQueue := r.Sim.Parts[c.failure.Part].(*sim.Queue); isQueue && queue.Redeliver != nil {
		limit = queue.Redeliver.After
	}
	if limit == 0 {
		return ""
	}
	return "A timeout of " + timeText(limit) + " cuts off healthy calls to " + label(r, c.held.root().Part) + "."
}

// nothingRetried names a fault that hits only some attempts, where another attempt might succeed and none is made.
func nothingRetried(c Cause) string {
	t, part := c.Target, c.failure.Part
	var fate string
	switch {
	case c.failure.Kind == sim.FailureFlaky && injected.FailsSomeNodesOutright(t, part):
		fate = "go to a node that fails them all"
	case c.failure.Kind == sim.FailureFlaky:
		fate = "fail at random"
	case c.failure.Kind == sim.FailureTimeout && c.held.endsAt(sim.StageSlowedWork, sim.StageSlowedVCPU):
		part, fate = c.held.root().Part, "time out on a slowed node"
		if slices.ContainsFunc(injected.At(t, part, injected.Slows), func(name string) bool { return !injected.IsPartial(t.Run.Sim.Faults[name]) }) {
			return ""
		}
	default:
		return ""
	}
	routes := reach.RoutesTo(t.Run, part)
	for _, edge := range routes {
		if outcomes := t.Of(edge.Route).Outcomes(); outcomes.Retries+outcomes.Hedges > 0 || t.Run.Sim.Calls[edge.Route].Retries > 0 {
			return ""
		}
	}
	for _, before := range reach.PartsBefore(t.Run, part, routes) {
		if outcomes := t.Of(before).Outcomes(); outcomes.Retries+outcomes.Hedges > 0 {
			return ""
		}
	}
	return "Calls to " + label(t.Run, part) + " " + fate + ", and none is retried."
}

// timeoutsInverted names a call to a slow part that is still waiting when a caller further out gives up.
func timeoutsInverted(c Cause) string {
	t := c.Target
	if c.held.stages == nil || !c.held.isOrdinary() && !isSlowed(c.held.root()) {
		return ""
	}
	for _, inner := range reach.RoutesTo(t.Run, c.held.root().Part) {
		for _, outer := range reach.AwaitingRoutes(t.Run, inner.Route) {
			waits, allowed := timeoutOf(t.Run, inner.Route), timeoutOf(t.Run, outer)
			if allowed == 0 || waits < allowed || !gaveUp(t.Of(outer)) {
				continue
			}
			if waits == allowed {
				return "The inner timeout is as long as the outer, " + timeText(allowed) + ", so it never ends first."
			}
			return "The inner timeout, " + timeText(waits) + ", is longer than the outer, " + timeText(allowed) + "."
		}
	}
	return ""
}

// gaveUp reports whether a route's requests timed out, or were slow enough to be retried after doing so.
func gaveUp(t measure.Target) bool {
	timedOut := slices.ContainsFunc(t.Accounts()[t.Subject].Failures, func(f sim.Failure) bool { return f.Kind == sim.FailureTimeout })
	return timedOut || t.Outcomes().Retries > 0 && t.With("p99").Number() >= timeoutOf(t.Run, t.Subject).Seconds()
}

// callsInTurn names a call whose repeats wait for each other, where its part takes the most time.
func callsInTurn(c Cause) string {
	t := c.Target
	if !c.held.isOrdinary() || c.failure.Count > 0 {
		return ""
	}
	edges := edgesInto(t, c.held.root().Part)
	if len(edges) != 1 { // with more, the evidence does not say which
		return ""
	}
	call := t.Run.Sim.Calls[edges[0].Route]
	if call.AtOnce == 0 || call.AtOnce >= t.Run.Sim.Copies(call) {
		return ""
	}
	return "A request makes its " + count(t.Run.Sim.Copies(call)) + " calls to " + label(t.Run, edges[0].To) + " only " + count(call.AtOnce) + " at a time."
}

// stepsInTurn names calls that wait for each other, where no one of them takes most of the time.
func stepsInTurn(c Cause) string {
	t := c.Target
	if !c.held.isOrdinary() || c.failure.Count > 0 || c.share > 0.5 {
		return ""
	}
	edges := edgesInto(t, c.held.root().Part)
	if len(edges) != 1 || edges[0].Caller == "" {
		return ""
	}
	steps := map[int]bool{}
	for _, edge := range t.Run.Edges() {
		if edge.Caller == edges[0].Caller && edge.List == "" && reach.IsAwaited(t.Run.Sim.Calls[edge.Route]) {
			steps[edge.Step] = true
		}
	}
	if len(steps) < 2 {
		return ""
	}
	return label(t.Run, edges[0].From) + " waits for " + count(len(steps)) + " steps of calls, one after another."
}
