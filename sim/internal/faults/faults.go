// Package faults makes a board's faults happen: it works out each node's health over time, and flushes, resizes and restarts parts.
//
// What that health does to requests is up to package machine. It knows no kind of part.
package faults

import (
	"maps"
	"slices"

	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
)

// A Flusher is a part that a fault can empty.
type Flusher interface{ Flush(n *machine.Node) }

// A Scaler is a part that a fault can give another number of nodes.
type Scaler interface{ ScaleTo(nodes int) }

// A Resharder is a part that a fault can give another number of shards.
type Resharder interface{ Reshard(f model.Fault) }

// A target is a part that some faults strike.
type target struct {
	*machine.Cluster
	part      machine.Part
	faults    []model.Fault
	rollouts  []*rollout
	hangsOver bool // the run has outlasted the hangs that have no end
}

// Schedule has each part look at its health when a fault that strikes it starts, and when that ends.
func Schedule(w *machine.World) {
	targets := map[string]*target{}
	for _, name := range slices.Sorted(maps.Keys(w.Board.Faults)) {
		f := w.Board.Faults[name]
		for _, part := range w.Board.Struck(f) {
			if targets[part] == nil {
				targets[part] = newTarget(w.Parts[part])
			}
			targets[part].schedule(name, f)
		}
	}
	scheduleCuts(w)
}

func newTarget(part machine.Part) *target {
	t := &target{Cluster: part.AsCluster(), part: part}
	t.EquipNodes(func(n *machine.Node) { n.Health = t.healthOf(n) }) // for those that it gets later
	return t
}

func (t *target) schedule(name string, f model.Fault) {
	start := t.Board.Warmup + f.From
	if f.Rollout != nil {
		t.scheduleRollout(name, f)
		return
	}
	t.faults = append(t.faults, f)
	t.At(start, func() { t.start(f) })
	if f.To > 0 {
		t.At(t.Board.Warmup+f.To, func() { t.update(t.hitBy(f)) })
	}
	if f.Hang {
		t.AllowHangs()
	}
	if f.Hang && f.To == 0 {
		t.At(t.End+Patience(t.Board), t.endHangs)
	}
}

func (t *target) start(f model.Fault) {
	if store, reshards := t.part.(Resharder); f.ScaleTo > 0 && reshards {
		store.Reshard(f)
	} else if f.ScaleTo > 0 {
		t.part.(Scaler).ScaleTo(f.ScaleTo)
	}
	hit := t.hitBy(f)
	if cache, flushes := t.part.(Flusher); f.Flush && flushes {
		for _, n := range hit {
			cache.Flush(n)
		}
	}
	t.update(hit)
}

func (t *target) hitBy(f model.Fault) []*machine.Node {
	return slices.DeleteFunc(slices.Clone(t.Nodes), func(n *machine.Node) bool { return !f.Hits(int(n.Index), t.Machines.Regions) })
}

func (t *target) update(nodes []*machine.Node) { machine.SetHealth(t.part, nodes, t.healthOf) }

// healthOf takes all the faults that hold now, since they may overlap.
func (t *target) healthOf(n *machine.Node) machine.Health {
	h := machine.Health{Slow: 1}
	now := t.Now - t.Board.Warmup
	for _, f := range t.faults {
		if now < f.From || f.To != 0 && now >= f.To || !f.Hits(int(n.Index), t.Machines.Regions) {
			continue
		}
		h.Slow *= max(float64(f.Slow), 1)
		h.Flaky += float64((1 - h.Flaky) * float64(f.Flaky))
		h.Down = h.Down || f.Down
		h.ForGood = h.ForGood || f.Down && f.To == 0
		h.Hung = h.Hung || f.Hang && (f.To > 0 || !t.hangsOver)
	}
	for _, r := range t.rollouts {
		r.apply(n, &h)
	}
	h.Hung = h.Hung && !h.Down
	return h
}
