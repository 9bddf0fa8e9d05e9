package scaling

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/machine"
)

// An autoscaler keeps its number of working nodes, as a ReplicaSet or an Auto Scaling group does.

// ReplaceSilent starts a node for each that does not answer, unless a rollout is restarting it or a new one would be no better.
func (g *Group) ReplaceSilent(boot time.Duration) {
	k, replaced := g.part, len(g.replaced)
	for _, n := range k.Nodes {
		if n.Phase == machine.Retired || n.Restarting || k.Network.Reaches(nil, n) || slices.Contains(g.replaced, n) {
			continue
		}
		spare := g.soundSpare()
		if spare == nil || 2*len(g.replaced) >= len(g.readyAt) { // the other half of the slots is for the nodes that are wanted
			break
		}
		spare.Phase, g.readyAt[spare.Index] = machine.Booting, k.Now+boot
		g.replaced = append(g.replaced, n)
	}
	if len(g.replaced) > replaced && boot > 0 {
		k.At(k.Now+boot, g.putToWork)
	}
	if len(g.replaced) > 0 {
		g.putToWork()
	}
}

// soundSpare returns a node that is not in use and that answers, or nil.
func (g *Group) soundSpare() *machine.Node {
	k := g.part
	if i := slices.IndexFunc(k.Nodes, func(n *machine.Node) bool { return n.Phase == machine.Retired && k.Network.Reaches(nil, n) }); i >= 0 {
		return k.Nodes[i]
	}
	for index := len(k.Nodes); index < len(g.readyAt); index++ {
		if g.isSilenced(index) {
			continue
		}
		for len(k.Nodes) <= index {
			k.NewNode().Phase = machine.Retired
		}
		return k.Nodes[index]
	}
	return nil
}

// isSilenced reports whether a fault would keep a new node from answering, as one on a whole part or region does.
func (g *Group) isSilenced(index int) bool {
	k, now := g.part, g.part.Now-g.part.Board.Warmup
	for _, f := range k.Board.Faults {
		holds := (f.Down || f.Hang || f.Cut) && f.From <= now && (f.To == 0 || now < f.To)
		if holds && k.Board.Strikes(f, k.Name) && f.Hits(index, k.Machines.Regions) {
			return true
		}
	}
	return false
}

// retireReplaced leaves a node in service while a cut keeps that order from it, or while no other could take the calls.
func (g *Group) retireReplaced() {
	k := g.part
	hasOther := slices.ContainsFunc(k.Nodes, func(n *machine.Node) bool { return n.Phase == machine.Serving && !slices.Contains(g.replaced, n) })
	g.replaced = slices.DeleteFunc(g.replaced, func(n *machine.Node) bool {
		if n.Phase == machine.Serving && (!hasOther || k.Network.IsCut(nil, machine.NoRegion, n)) {
			return false
		}
		n.Phase = machine.Retired
		return true
	})
	g.countInUse()
}
