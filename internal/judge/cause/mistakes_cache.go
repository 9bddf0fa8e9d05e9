package cause

import (
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/sim"
)

// Mistakes in how a cache places and fetches its keys.

// cacheInFront returns a cache that a cause is about, or that stands just before its queue, and that a fault hits in its span.
func cacheInFront(c Cause, ofSort func(sim.Fault) bool) (string, *sim.Cache) {
	r := c.Target.Run
	for _, edge := range r.Edges() {
		cache, isCache := r.Sim.Parts[edge.From].(*sim.Cache)
		concerned := edge.To == c.overloaded() || c.Target.Measure == "hit_rate" && edge.From == c.part
		if isCache && concerned && len(injected.At(c.Target, edge.From, ofSort)) > 0 {
			return edge.From, cache
		}
	}
	return "", nil
}

// keysMoved names a change of a cache's nodes that sends keys to nodes that do not have them.
func keysMoved(c Cause) string {
	name, cache := cacheInFront(c, func(f sim.Fault) bool { return f.Down || f.ScaleTo > 0 })
	if cache == nil {
		return ""
	}
	moved, _ := c.Target.Of(name).With("moved").Value()
	if moved.Missing() || moved.Number < 0.1 {
		return ""
	}
	return "A change of nodes moves " + moved.String() + " of the keys of " + label(c.Target.Run, name) + ", and those miss."
}

// stampede names an emptied cache whose misses for one key do not share a fetch.
func stampede(c Cause) string {
	name, cache := cacheInFront(c, func(f sim.Fault) bool { return f.Flush })
	if cache == nil || cache.Coalesce || c.overloaded() == "" {
		return ""
	}
	r := c.Target.Run
	return "Once " + label(r, name) + " is emptied, every miss goes to " + label(r, c.overloaded()) + " on its own."
}

// keysCachedTwice names a small cache whose nodes do not share out the keys, where its misses or their cost are the trouble.
func keysCachedTwice(c Cause) string {
	r := c.Target.Run
	for _, edge := range r.Edges() {
		cache, isCache := r.Sim.Parts[edge.From].(*sim.Cache)
		concerned := c.Target.Measure == "hit_rate" && edge.From == c.part || c.Target.Measure == "cost" && edge.To == c.part
		if !isCache || !concerned || cache.Placement != "" || cache.Entries == 0 {
			continue
		}
		if r.Portrait(edge.From).Nodes > max(len(r.Part(edge.From).Regions), 1) && c.Target.Of(edge.From).With("hit_rate").Number() < 0.95 {
			return "The nodes of " + label(r, edge.From) + " all cache the same keys, so more reads miss."
		}
	}
	return ""
}
