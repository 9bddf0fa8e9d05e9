package cause

// Mistakes in where requests go when a node fails, and in how sessions come back.

import (
	"slices"

	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// failsFast names a node whose quick failures make it look idle to a balancer that goes by load.
func failsFast(c Cause) string {
	t, part := c.Target, c.failure.Part
	faults := injected.At(t, part, injected.FailsCalls)
	if c.failure.Kind != sim.FailureDown && c.failure.Kind != sim.FailureFlaky || len(faults) != 1 {
		return ""
	}
	at := t.Of(part)
	failing := at.With("refused").Number() / at.With("offered").Number()
	fairShare := float64(len(t.Run.Sim.Faults[faults[0]].Named())) / at.With("nodes_in_use").Number()
	for _, edge := range edgesInto(t, part) {
		lb, isBalancer := t.Run.Sim.Parts[edge.From].(*sim.Balancer)
		if isBalancer && (lb.Routing == "least_loaded" || lb.Routing == "two_choices") && fairShare > 0 && failing > 1.3*fairShare {
			return "A node of " + label(t.Run, part) + " fails at once, so it looks idle and draws more than its share."
		}
	}
	return ""
}

// allEjected names a node that fails every request, and gets far more of them than it takes to eject it again and again.
func allEjected(c Cause) string {
	t, part := c.Target, c.failure.Part
	faults := injected.At(t, part, func(f sim.Fault) bool { return injected.TakesDown(f) || f.Flaky == 1 })
	if c.failure.Kind != sim.FailureDown && c.failure.Kind != sim.FailureFlaky || len(faults) == 0 || len(faults) < len(injected.At(t, part, injected.FailsCalls)) {
		return ""
	}
	edges := edgesInto(t, part)
	if len(edges) == 0 || slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.From != edges[0].From }) {
		return ""
	}
	lb, isBalancer := t.Run.Sim.Parts[edges[0].From].(*sim.Balancer)
	if !isBalancer || lb.Eject == nil {
		return ""
	}
	ejections := float64(1+t.Run.Sim.Duration/lb.Eject.For) * t.Of(part).With("nodes_in_use").Number()
	if float64(c.failure.Count) <= 2*ejections*float64(lb.Eject.After) {
		return ""
	}
	return label(t.Run, edges[0].From) + " has ejected every node of " + label(t.Run, part) + " that it could pick, so it uses the failing one too."
}

// loneShard names a shard whose only node fails.
func loneShard(c Cause) string {
	service, isService := c.Target.Run.Sim.Parts[c.failure.Part].(*sim.Service)
	if !isService || c.failure.Kind != sim.FailureDown || service.Shards < 2 || service.Nodes > service.Shards {
		return ""
	}
	return "Each shard of " + label(c.Target.Run, c.failure.Part) + " has one node, and no other can answer for it."
}

func heavyFlow(c Cause) string {
	name, r := overloadingFlow(c), c.Target.Run
	if name == "" {
		return ""
	}
	return "The flow " + label(r, name) + " alone brings " + label(r, c.overloaded()) + " more work than its CPU can do."
}

// overloadingFlow returns another flow whose weight is so great that it would overload a service by itself, with nothing retried.
func overloadingFlow(c Cause) string {
	t, part := c.Target, c.overloaded()
	service, isService := t.Run.Sim.Parts[part].(*sim.Service)
	for _, name := range t.Run.Flows() {
		flow := t.Run.Sim.Flows[name]
		if !isService || flow.Weight <= 1 || name == t.Subject || !slices.Contains(flow.Path, part) {
			continue
		}
		needs := t.Of(name).With("offered").Number() * float64(flow.Weight) * service.Work.Seconds()
		if needs > t.Of(part).With("nodes_in_use").Number()*float64(max(service.VCPU, 1)) {
			return name
		}
	}
	return ""
}

// keepsDeadKeys reports whether a part is a cache that goes on placing keys on a node that is down.
func keepsDeadKeys(t measure.Target, part string) bool {
	cache, isCache := t.Run.Sim.Parts[part].(*sim.Cache)
	return isCache && cache.Placement != "" && cache.HealthCheck == nil && slices.ContainsFunc(injected.At(t, part, injected.TakesDown), injected.IsPartialIn(t.Run))
}

func deadKeys(c Cause) string {
	name, cache := cacheInFront(c, injected.TakesDown)
	if cache == nil || !keepsDeadKeys(c.Target, name) {
		return ""
	}
	return "With no health check, a dead node of " + label(c.Target.Run, name) + " keeps its keys, and they all miss."
}

// reconnectStorm names sessions that a fault has dropped, and whose return overloads a part.
func reconnectStorm(c Cause) string {
	t := c.Target
	for _, name := range t.Run.Flows() {
		flow := t.Run.Sim.Flows[name]
		if flow.Sessions == nil || !slices.Contains(reach.PartsAfter(t.Run, name), c.overloaded()) {
			continue
		}
		host, at := flow.Path[len(flow.Path)-1], t.Of(name)
		usual := float64(flow.Sessions.Count) / flow.Sessions.Lasting.Seconds()
		factor := at.With("attempts").Number() / (t.Span().To - t.Span().From).Seconds() / usual
		if factor > stormAbove && len(injected.At(t.Run.Overall(name), host, dropsSessions)) > 0 {
			return "The sessions that " + label(t.Run, host) + " drops come back together, and swamp " + label(t.Run, c.overloaded()) + "."
		}
	}
	return ""
}

func dropsSessions(f sim.Fault) bool { return f.Down || f.ScaleTo > 0 || injected.Restarts(f) }

// bySessions explains too few connected sessions by the flow that lacks most: by its failures, or else by its pauses or its time.
func (x *explainer) bySessions(t measure.Target) (Cause, bool) {
	lacking, most := "", 0.0
	for _, name := range t.Run.Flows() {
		flow := t.Run.Sim.Flows[name]
		if flow.Sessions == nil || !slices.Contains([]string{"", name, flow.Path[len(flow.Path)-1]}, t.Subject) {
			continue
		}
		if away := float64(flow.Sessions.Count) - t.Of(name).Number(); away > most {
			lacking, most = name, away
		}
	}
	if lacking == "" {
		return Cause{}, false
	}
	at, path := t.Of(lacking), t.Run.Sim.Flows[lacking].Path
	account, host := at.Accounts()[lacking], path[len(path)-1]
	connecting := at.With("offered").Number() * at.With("mean").Number() // by Little's law
	switch {
	case at.With("error_rate").Number() > noticeable:
		return x.failing(at, account.Failures, account.Time["failed"]), true
	case connecting > most/2 && len(account.Time["mean"]) > 0:
		return x.spending(at, at.Requests(), account.Time["mean"]), true
	}
	faults := injected.At(t.Run.Overall(lacking), host, dropsSessions)
	c := Cause{Settings: slices.Concat([]string{path[0] + ".backoff", path[0] + ".max_backoff"}, faults)}
	c.say("The sessions that " + label(t.Run, host) + " drops wait out their backoff before they connect again.")
	c.say(injected.InWords(t, faults)...)
	return c, true
}
