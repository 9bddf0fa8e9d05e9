package faults

import (
	"maps"
	"slices"

	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/machine/cut"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/result"
)

// A cut is a fault of the network, and no node's health changes. Any part may feel it, be it struck or not.

type cuts struct {
	world *machine.World
	parts []*machine.Cluster // those with nodes
	first string             // that a cut strikes
}

func scheduleCuts(w *machine.World) {
	c, b := &cuts{world: w}, w.Board
	outlasted := w.End + Patience(b) // as a hang with no end is
	for _, name := range slices.Sorted(maps.Keys(b.Faults)) {
		f := b.Faults[name]
		if !f.Cut {
			continue
		}
		own := cut.Cut{From: b.Warmup + f.From, To: outlasted, Part: f.Part, Nodes: f.Named(), Region: w.Network.Index(f.Region)}
		if f.To > 0 {
			own.To = min(b.Warmup+f.To, outlasted)
		}
		if len(w.Network.Cuts) == 0 {
			c.prepare(f)
			w.At(outlasted, c.failUnanswered)
		}
		w.Network.Cuts = append(w.Network.Cuts, own)
		w.At(own.From, c.tellParts)
		w.At(own.To, c.tellParts)
	}
}

func (c *cuts) prepare(first model.Fault) {
	w := c.world
	for _, name := range slices.Sorted(maps.Keys(w.Parts)) {
		if k := w.Parts[name].AsCluster(); len(k.Nodes) > 0 {
			k.AllowCuts()
			c.parts = append(c.parts, k)
		}
	}
	c.first = append(w.Board.Struck(first), c.parts[0].Name)[0]
}

func (c *cuts) tellParts() {
	for _, k := range c.parts {
		k.NodesChanged()
	}
}

// failUnanswered blames the part that most requests wait for. If none does, they may wait for a quorum across a cut with no end.
func (c *cuts) failUnanswered() {
	blamed, most := c.first, 0
	for _, k := range c.parts {
		if k.Vanished() > most {
			blamed, most = k.Name, k.Vanished()
		}
	}
	hasNoEnd := slices.ContainsFunc(c.world.Network.Cuts, func(own cut.Cut) bool { return own.To == c.world.Now })
	if c.world.LoadGoesOn() && (most > 0 || hasNoEnd) {
		c.world.CutCooldown(result.Failure{Part: blamed, Kind: result.FailureUnanswered, Why: "where a cut in the network left them with no answer", Slow: true})
	}
	for _, k := range c.parts {
		k.FailVanished()
	}
}
