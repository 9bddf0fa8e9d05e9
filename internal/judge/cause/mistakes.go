package cause

// Mistakes in a design. Two boards can show the same queue or the same failure for different reasons, and these tell them apart.

import (
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/sim"
)

// mistakes each look at a cause's evidence and at the board, and return a short sentence or "". The deepest come first.
var mistakes = []func(Cause) string{
	quorumTooLarge, quorumsApart, quorumWaits, quorumLoses, staleFollowers, leaderDown,
	idleFollowers, repeatedWrites, distantReads,
	allEjected, failsFast, loneShard, reconnectStorm, heavyFlow,
	deadKeys, keysMoved, stampede, keysCachedTwice,
	nodesCut, nodesLate, loneNodeDies, rowsMissing, herding,
	timeoutTooShort, nothingRetried, timeoutsInverted, repeatsPileUp, worksForNobody, unevenKeys,
	callsInTurn, stepsInTurn, smallBucket, hastyRedelivery,
}

func mistakesBehind(c Cause) []string {
	var named []string
	for _, find := range mistakes {
		if sentence := find(c); sentence != "" {
			named = append(named, sentence)
		}
	}
	return named
}

// overloaded returns the part that has more to do than it can, or "".
func (c Cause) overloaded() string {
	if c.Target.About().Miss.Blame == "cpu" && c.held.stages == nil {
		return c.part
	}
	if c.held.endsAt(sim.StageVCPU, sim.StageThread, sim.StageConnection, sim.StageLock, sim.StageRateLimit, sim.StageConsumer, sim.StageBandwidth) {
		return c.held.root().Part
	}
	return ""
}

// repeatsPileUp names the retries, hedges or redeliveries that lengthen a queue.
func repeatsPileUp(c Cause) string {
	part := c.overloaded()
	if part == "" || heavyFlow(c) != "" {
		return ""
	}
	at := c.Target.Of(part)
	all := reach.MultipliersOf(at)
	repeats := slices.DeleteFunc(slices.Clone(all), func(m reach.Multiplier) bool { return !m.Repeats || m.Factor <= stormAbove || m.IsSliver(at, all) })
	if len(repeats) == 0 {
		return ""
	}
	most := slices.MaxFunc(repeats, reach.ByFactor)
	return label(c.Target.Run, part) + " is swamped by " + most.Sort + ": " + reach.InTenths(most.Factor) + " attempts for each request."
}

// unevenKeys names the shard, partition or node that gets more than its share, where that makes a queue or costs a cache its hits.
func unevenKeys(c Cause) string {
	r := c.Target.Run
	var parts []string
	if c.overloaded() != "" && !c.held.endsAt(sim.StageLock) || c.Target.Measure == "hit_rate" { // a lock's key is hot on any shard
		parts = append(parts, c.part)
		for _, stage := range c.held.stages {
			parts = append(parts, stage.Part)
		}
	}
	for _, part := range parts {
		skew := c.Target.Of(part).With("skew").Number()
		if !(skew > unevenAbove) { // it may have no data
			continue
		}
		piece := "node"
		switch r.Sim.Parts[part].(type) {
		case *sim.Store:
			piece = "shard"
		case *sim.Queue:
			piece = "partition"
		}
		return "One " + piece + " of " + label(r, part) + " gets " + reach.InTenths(skew) + " times its share of the load."
	}
	return ""
}

// herding names a choice of rows by old reports, where the rows together could take the writes.
func herding(c Cause) string {
	part := c.overloaded()
	db, isDatabase := c.Target.Run.Sim.Parts[part].(*sim.Database)
	if !isDatabase || !c.held.endsAt(sim.StageLock) || db.LoadAge == 0 || db.Routing != "least_loaded" && db.Routing != "two_choices" {
		return ""
	}
	at := c.Target.Of(part)
	rows := at.With("mean_rows").Number()
	if rows < 2 || at.With("writes_offered").Number() > rows*at.With("row_limit").Number() {
		return ""
	}
	return "Writes crowd onto rows that looked idle up to " + quantity.OfTime(db.LoadAge).String() + " ago."
}
