package cause

// The short sentence that names a cause, by the kind of its stage or its failure.

import (
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// leadOfChain names the end of a chain.
func leadOfChain(t measure.Target, stages chain) string {
	r, root := t.Run, stages.root()
	part, at := label(r, root.Part), t.Of(root.Part)
	switch {
	case root.Kind == sim.StageHang && stages.first().Kind == sim.StageThread && stages.first().Part != root.Part:
		return "The threads of " + label(r, stages.first().Part) + " are tied up by calls to a node of " + part + " that has hung."
	case root.Kind == sim.StageCut:
		return "Requests to " + part + " vanish in a cut in the network."
	case root.Kind == sim.StageHang:
		return "Requests go to a node of " + part + " that has hung."
	case isSlowed(root) && stages.first().Kind == sim.StageThread && stages.first().Part != root.Part:
		return "The threads of " + label(r, stages.first().Part) + " are tied up by slowed calls to " + part + "."
	case isSlowed(root) && slices.ContainsFunc(injected.At(t, root.Part, injected.Slows), injected.IsPartialIn(r)):
		return "Requests go to a node of " + part + " that a fault has slowed."
	case isSlowed(root):
		return "A fault has slowed " + part + "."
	case isPause(root) && isSender(r, root.Part):
		return "The largest delay is the pause before a retry."
	case isPause(root):
		return "Requests fail at " + part + ", and then wait to be retried."
	case root.Kind == sim.StageLatency:
		return "The largest delay is the time that " + part + " takes to answer."
	case root.Kind == sim.StageNetwork:
		return "The largest delay is the network to " + part + "."
	case root.Class != "waiting":
		return "The largest delay is " + root.What + " at " + part + "."
	case root.Kind == sim.StageAdaptiveLimit:
		return "More requests want to be under way at " + part + " than its adaptive limit allows."
	case root.Kind == sim.StageBulkhead:
		return "A bulkhead on the way to " + part + " is full."
	case root.Kind == sim.StageLock && stages.isHeldElsewhere():
		return "A lock at " + part + " is held until " + label(r, stages.holding.Part) + " answers."
	case root.Kind == sim.StageThread && stages.isHeldElsewhere():
		return "The threads of " + part + " are tied up waiting for " + label(r, stages.holding.Part) + "."
	case root.Kind == sim.StageConsumer && stages.isHeldElsewhere():
		return "The consumers of " + part + " are tied up waiting for " + label(r, stages.holding.Part) + "."
	case isPool(root) && at.With("waiting").Number() == 0: // it has no waiting room
		return "Requests need " + root.What + " at " + part + ", and none is free."
	case root.Kind == sim.StageVCPU && at.With("cpu").Number() > 1 && r.Portrait(root.Part).Nodes > 1:
		return "A node of " + part + " gets more work than its CPU can do."
	case root.Kind == sim.StageVCPU && at.With("cpu").Number() > 1:
		return "The CPU of " + part + " cannot keep up with the load."
	case root.Kind == sim.StageLock && at.With("row_rate").Number() > at.With("row_limit").Number():
		return "A row of " + part + " gets more writes than its lock can pass."
	}
	return "Requests wait for " + root.What + " at " + part + "."
}

// leadOfFailure names a failure that no queue lies behind.
func leadOfFailure(t measure.Target, f sim.Failure) string {
	r := t.Run
	part := label(r, f.Part)
	switch f.Kind {
	case sim.FailureDown:
		if len(injected.At(t, f.Part, injected.TakesDown)) == 0 && len(injected.At(t, f.Part, injected.Restarts)) > 0 {
			return "Requests fail at the nodes of " + part + " that a rollout restarts."
		}
		if slices.ContainsFunc(injected.At(t, f.Part, injected.TakesDown), injected.IsPartialIn(r)) {
			return "Requests go to a node of " + part + " that is down."
		}
		return "Requests reach " + part + " while it is down."
	case sim.FailureFlaky:
		if injected.FailsSomeNodesOutright(t, f.Part) {
			return "Requests go to a node of " + part + " that fails them all."
		}
		return "A fault makes calls to " + part + " fail at random."
	case sim.FailurePoison:
		return "Some requests are poison, and fail at " + part + " however often they are sent."
	case sim.FailureOverLimit:
		return part + " refuses requests over its limit" + limitOf(r, f.Part) + "."
	case sim.FailureNoQuorum:
		return "Too few replicas of " + part + " are up for a quorum."
	case sim.FailureBreakerOpen:
		if breaker := r.Sim.Calls[callBehind(t, f)].Breaker; breaker != nil {
			return "An open breaker cuts " + part + " off, for " + timeText(breaker.OpenFor) + " at a time."
		}
	}
	return "Requests fail at " + where(t, f) + "."
}

// limitOf follows "its limit", as in " of 40/s for each key, with bursts of 6".
func limitOf(r *measure.Run, part string) string {
	limiter, isLimiter := r.Sim.Parts[part].(*sim.Limiter)
	if !isLimiter {
		return ""
	}
	words := " of " + quantity.Of(float64(limiter.Limit), quantity.Rate).String()
	if limiter.PerKey {
		words += " a key"
	}
	if limiter.Burst > 1 && limiter.Window == 0 {
		words += ", with bursts of " + count(limiter.Burst)
	}
	if limiter.MaxWait > 0 {
		words += ", if they would wait over " + timeText(limiter.MaxWait)
	}
	return words
}

// leadsOfMeasures name the part that accounts for a measure, in place of the %s. Any other measure is told in its own words.
var leadsOfMeasures = map[string]string{
	"busy":        "The CPU of %s is too busy.",
	"cpu":         "The CPU of %s is too busy.",
	"hit_rate":    "Too many reads find no fresh entry at %s.",
	"stale_reads": "Reads at %s can get a copy that lacks the latest write.",
	"staleness":   "The stored total at %s grows old between two sums.",
	"skew":        "The keys spread the load on %s unevenly.",
	"duplicates":  "%s sends batches again that are already carried out.",
	"final_rows":  "The settings of %s decide how many rows it keeps.",
}
