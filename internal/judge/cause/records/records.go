// Package records names the mistakes in how a store's records are updated and moved. It changes no verdict.
package records

import (
	"cmp"
	"maps"
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// Evidence is what is known of a missed goal. Each part is "" if there is none.
type Evidence struct {
	Target     measure.Target
	Part       string // that accounts for the measure
	Conflicted string // whose conflicts it is about
	ShortOfCPU string
}

// Mistakes returns a short sentence for each that lies behind some evidence, and the settings that would mend them.
func Mistakes(e Evidence) (named, settings []string) {
	for _, find := range []func(Evidence) (string, []string){blindWrites, lastWriteWins, countedTwice, rolledBack, conflictingWrites, oldReads, wrongPace} {
		if sentence, mending := find(e); sentence != "" {
			named, settings = append(named, sentence), append(settings, mending...)
		}
	}
	return named, settings
}

// losesUpdates reports whether the measure is of a store's values, and a write there has overwritten another.
func (e Evidence) losesUpdates() bool {
	at := e.Target.Of(e.Part)
	return slices.Contains([]string{"lost_updates", "total", "accepted", "rejected"}, at.Measure) && at.With("lost_updates").Number() > at.With("lost").Number()
}

// updating lists the routes that update a store in some way, and their settings that say so.
func updating(r *measure.Run, store, update string) (names, settings []string) {
	for _, w := range r.WritesTo(store) {
		if w.Update == update {
			names, settings = append(names, r.QuotedRoute(w.Route)), append(settings, w.Route+".update")
		}
	}
	return names, settings
}

func blindWrites(e Evidence) (string, []string) {
	names, settings := updating(e.Target.Run, e.Part, "blind")
	if !e.losesUpdates() || names == nil {
		return "", nil
	}
	return "The blind writes of " + measure.Listed(names) + " overwrite those made since their read.", settings
}

func lastWriteWins(e Evidence) (string, []string) {
	store, found := e.Target.Run.Sim.Parts[e.Part].(*sim.Store)
	blind, _ := blindWrites(e) // which would lose updates under a leader too
	if !found || !store.Leaderless || !e.losesUpdates() || blind != "" {
		return "", nil
	}
	return "With no leader, two replicas of " + e.Target.Run.PartLabel(e.Part) + " add to the same old value, and the later write wins.", []string{e.Part + ".leaderless"}
}

func conflictingWrites(e Evidence) (string, []string) {
	r, store := e.Target.Run, e.Conflicted
	names, settings := updating(r, store, "if_unchanged")
	if names == nil {
		return "", nil
	}
	return "The writes of " + measure.Listed(names) + " conflict, since their record of " + r.PartLabel(store) + " has changed since they read it.", settings
}

// oldReads names reads that are stale already when they are made, which widens a race.
func oldReads(e Evidence) (string, []string) {
	r, store := e.Target.Run, e.Conflicted
	if blind, _ := blindWrites(e); blind != "" {
		store = e.Part
	}
	for _, edge := range r.Edges() {
		stale, _ := e.Target.Of(edge.Route).With("stale_reads").Value()
		if edge.To == store && edge.Read && r.Sim.Calls[edge.Route].Path != nil && stale.Number > measure.LargeShare {
			return stale.String() + " of the reads of " + r.QuotedRoute(edge.Route) + " are stale to begin with.", nil
		}
	}
	return "", nil
}

// wrongPace names a resharding whose copies take a node's CPU, or one that has yet to bring the relief that it is for.
func wrongPace(e Evidence) (string, []string) {
	const goodPart = 0.25
	t, part := e.Target, e.ShortOfCPU
	store, isStore := t.Run.Sim.Parts[part].(*sim.Store)
	if !isStore || !(t.Of(part).With("moved").Number() > 0) {
		return "", nil
	}
	moving, _ := t.Of(part).With("moving").Value()
	for _, name := range slices.Sorted(maps.Keys(t.Run.Sim.Faults)) {
		f, setting := t.Run.Sim.Faults[name], name+".copy_rate"
		if f.Part != part || f.ScaleTo == 0 || f.From >= t.Span().To {
			continue
		}
		if f.CopyRate == 0 {
			setting = part + ".copy_rate"
		}
		rate := float64(cmp.Or(f.CopyRate, store.CopyRate))
		// Copies that fit in a node's CPU, and have ended, may have had nothing to do with its queue.
		switch share := shareOfCPU(store, f.ScaleTo, rate); {
		case share >= 1 || share > goodPart && moving.Number > 0:
			return "Moving keys at " + quantity.Of(rate, quantity.Rate).String() + " takes CPU that the requests to " + t.Run.PartLabel(part) + " need.", []string{setting}
		case moving.Number > 0 && f.ScaleTo > store.Shards:
			return "The old shards of " + t.Run.PartLabel(part) + " still serve " + quantity.Counted(int(moving.Number), "key") + " that should have moved.", []string{setting}
		}
	}
	return "", nil
}

// shareOfCPU is how much of a node's CPU the copies alone ask for, at the shards that send them or at those that take them.
func shareOfCPU(store *sim.Store, shards int, rate float64) float64 {
	senders, receivers := store.Shards, shards
	switch {
	case store.Placement != "ring":
	case shards > store.Shards:
		receivers = shards - store.Shards
	case shards < store.Shards:
		senders = store.Shards - shards
	}
	share := func(shards int, perVCPU sim.Rate) float64 {
		if perVCPU == 0 {
			return 0
		}
		return rate / float64(shards*store.VCPU) / float64(perVCPU)
	}
	return max(share(senders, store.ReadsPerVCPU), share(receivers, store.WritesPerVCPU))
}
