// Package scaling gives a part more nodes and fewer: by a fault, by an autoscaler, or on demand. It knows no kind of part.
package scaling

import (
	"cmp"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/base/words"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/result"
)

// A Group is the nodes of a part whose number can change.
type Group struct {
	part     *machine.Cluster
	wanted   int             // nodes that serve or boot
	readyAt  []time.Duration // by node: when it has booted
	replaced []*machine.Node // that are not counted in wanted, and have yet to be retired
	peak     stats.Peak
	history  []result.Scaling
}

// NewGroup returns nil for a part whose nodes are fixed.
func NewGroup(k *machine.Cluster) *Group {
	if !model.CanScale(k.Board, k.Name) {
		return nil
	}
	g := &Group{part: k, wanted: len(k.Nodes), readyAt: make([]time.Duration, model.NodeSlots(k.Board, k.Name))}
	k.InUse = new(stats.Gauge)
	k.Memory.Watch(k.InUse, &g.peak)
	g.countInUse()
	return g
}

// Resize adds nodes that serve after a time, or stops sending to some.
func (g *Group) Resize(wanted int, boot time.Duration) {
	k, had := g.part, g.wanted
	switch {
	case wanted == had:
		return
	case wanted < had:
		g.retire(had - wanted)
	default:
		g.launch(wanted-had, boot)
	}
	if k.Now < k.End {
		g.history = append(g.history, result.Scaling{At: k.Now - k.Board.Warmup, From: had, To: wanted})
	}
	g.wanted = wanted
	g.putToWork()
	g.countInUse()
}

// retire takes dead and hung nodes first, then those that are booting, and then the newest. One node always stays to take the calls.
func (g *Group) retire(count int) {
	health := func(n *machine.Node) int {
		if !n.Responds() {
			return 0
		}
		return 1
	}
	members := slices.DeleteFunc(slices.Clone(g.part.Nodes), func(n *machine.Node) bool {
		return n.Phase == machine.Retired || slices.Contains(g.replaced, n)
	})
	slices.SortFunc(members, func(a, b *machine.Node) int {
		return cmp.Or(cmp.Compare(health(a), health(b)), cmp.Compare(a.Phase, b.Phase), cmp.Compare(b.Index, a.Index))
	})
	stillServing := 0
	for _, n := range members {
		if n.Phase == machine.Serving {
			stillServing++
		}
	}
	for _, n := range members {
		if count == 0 || n.Phase == machine.Serving && stillServing == 1 {
			continue
		}
		if n.Phase == machine.Serving {
			stillServing--
		}
		n.Phase = machine.Retired
		count--
	}
}

func (g *Group) launch(count int, boot time.Duration) {
	k := g.part
	for range count {
		n := g.spareNode()
		n.Phase, g.readyAt[n.Index] = machine.Booting, k.Now+boot
	}
	if boot > 0 {
		k.At(k.Now+boot, g.putToWork)
	}
}

// spareNode returns a node that is not in use, and is alive if one can be had.
func (g *Group) spareNode() *machine.Node {
	k := g.part
	if i := slices.IndexFunc(k.Nodes, func(n *machine.Node) bool { return n.Phase == machine.Retired && n.Responds() }); i >= 0 {
		return k.Nodes[i]
	}
	if len(k.Nodes) < len(g.readyAt) {
		return k.NewNode()
	}
	return k.Nodes[slices.IndexFunc(k.Nodes, func(n *machine.Node) bool { return n.Phase == machine.Retired })]
}

// putToWork has the nodes that have booted serve.
func (g *Group) putToWork() {
	k := g.part
	for _, n := range k.Nodes {
		if n.Phase == machine.Booting && g.readyAt[n.Index] <= k.Now {
			n.Phase = machine.Serving
		}
	}
	if len(g.replaced) > 0 {
		g.retireReplaced()
	}
	k.ListServing()
}

// Finished is told of a node that has no request left.
func (g *Group) Finished(n *machine.Node) {
	if n.Phase == machine.Retired {
		g.countInUse()
	}
}

// countInUse includes the nodes that are no longer wanted, but still have requests to finish.
func (g *Group) countInUse() {
	var inUse int64
	for _, n := range g.part.Nodes {
		if n.Phase != machine.Retired || n.Threads != nil && n.Threads.InUse() > 0 {
			inUse++
		}
	}
	g.part.InUse.Set(g.part.Now, inUse)
	g.peak.Set(inUse)
}

// Describe tells how the nodes changed. A nil group has nothing to tell.
func (g *Group) Describe(into *result.Result) {
	if g == nil {
		return
	}
	name, whole := g.part.Name, g.part.Whole()
	p := into.Portraits[name]
	p.Nodes = int(g.peak.Over(whole))
	p.Lines = append(p.Lines, words.Changes("node", int(g.peak.At(whole.From)), p.Nodes, int(g.peak.At(whole.To))))
	into.Portraits[name] = p
	if g.history != nil {
		into.Scalings[name] = g.history
	}
}
