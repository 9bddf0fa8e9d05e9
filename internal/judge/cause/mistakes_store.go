package cause

// Mistakes in a store's replicas and quorums.

import (
	"cmp"
	"slices"
	"time"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/cause/split"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// replicated returns a part if it is a store with several replicas of each shard.
func replicated(r *measure.Run, part string) (*sim.Store, bool) {
	store, isStore := r.Sim.Parts[part].(*sim.Store)
	return store, isStore && store.Replicas > 1
}

// edgesInto lists the hops by which a target's requests enter a part.
func edgesInto(t measure.Target, part string) []sim.Edge {
	routes := reach.RoutesFrom(t.Run, t.Subject)
	return slices.DeleteFunc(t.Run.Edges(), func(e sim.Edge) bool {
		return e.To != part || t.Subject != "" && !t.IsOfPart() && !slices.Contains(routes, e.Route)
	})
}

// A quorum is how many replicas a read or a write needs.
type quorum struct {
	of   string // "read" or "write"
	size int
}

func (q quorum) String() string { return q.of + " quorum of " + count(q.size) }

// quorumsOf lists those of over one replica that a target's requests need at a store.
func quorumsOf(t measure.Target, part string, store *sim.Store) []quorum {
	edges := edgesInto(t, part)
	var quorums []quorum
	if store.WriteQuorum > 1 && store.Consensus == nil && slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.Write }) {
		quorums = append(quorums, quorum{"write", store.WriteQuorum})
	}
	if store.Leaderless && store.ReadQuorum > 1 && slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.Read }) {
		quorums = append(quorums, quorum{"read", store.ReadQuorum})
	}
	return quorums
}

// isDown reports whether a fault has a node of a store down at some time.
func isDown(t measure.Target, part string, node int, at time.Duration) bool {
	regions := t.Run.Part(part).Regions
	return len(injected.At(t, part, func(f sim.Fault) bool {
		return f.Down && f.From <= at && (f.To == 0 || at < f.To) && f.Hits(node, regions)
	})) > 0
}

// fewestUp returns the fewest live replicas that any shard has in a target's span.
func fewestUp(t measure.Target, part string, store *sim.Store) int {
	fewest := store.Replicas
	for _, name := range injected.At(t, part, injected.TakesDown) {
		at := max(t.Run.Sim.Faults[name].From, t.Span().From)
		up := make([]int, max(store.Shards, 1))
		for node := range len(up) * store.Replicas {
			if !isDown(t, part, node, at) {
				up[node/store.Replicas]++
			}
		}
		fewest = min(fewest, slices.Min(up))
	}
	return fewest
}

// failingStore returns the replicated store whose dead nodes fail a cause's requests.
func failingStore(c Cause) (*sim.Store, bool) {
	store, found := replicated(c.Target.Run, c.failure.Part)
	return store, found && (c.failure.Kind == sim.FailureDown || c.failure.Kind == sim.FailureNoQuorum)
}

func quorumTooLarge(c Cause) string {
	store, found := failingStore(c)
	if !found {
		return ""
	}
	up := fewestUp(c.Target, c.failure.Part, store)
	for _, q := range quorumsOf(c.Target, c.failure.Part, store) {
		if q.size > up && up > 0 {
			return "A " + q.String() + " fails when " + label(c.Target.Run, c.failure.Part) + " is down to " + quantity.Counted(up, "replica") + "."
		}
	}
	return ""
}

// leaderDown names a leader's death, and what follows it.
func leaderDown(c Cause) string {
	t, part := c.Target, c.failure.Part
	store, found := failingStore(c)
	if !found || store.Leaderless || store.Consensus != nil || c.failure.Kind != sim.FailureDown || quorumTooLarge(c) != "" {
		return ""
	}
	leaderDies := injected.At(t, part, func(f sim.Fault) bool {
		for shard := range max(store.Shards, 1) {
			if f.Down && f.Hits(shard*store.Replicas, store.Regions) {
				return true
			}
		}
		return false
	})
	switch {
	case len(leaderDies) == 0:
		return ""
	case fewestUp(t, part, store) == 0:
		return "No replica of " + label(t.Run, part) + " is left up to take over from its leader."
	case store.Failover == nil:
		return "A leader of " + label(t.Run, part) + " dies, and no follower takes over."
	}
	return "A leader of " + label(t.Run, part) + " dies, and a failover takes " + timeText(*store.Failover) + "."
}

func splitBehind(c Cause) (sentence string, settings []string) {
	e := split.Evidence{Target: c.Target, Part: cmp.Or(c.part, c.failure.Part), Failure: c.failure.Kind}
	if c.held.stages != nil {
		e.Part, e.Stage = c.held.root().Part, c.held.root().Kind
	}
	if store, found := replicated(c.Target.Run, e.Part); found {
		e.FewestUp = fewestUp(c.Target, e.Part, store)
	}
	return split.Mistake(e)
}

// quorumsApart names quorums that need have no replica in common.
func quorumsApart(c Cause) string {
	store, found := replicated(c.Target.Run, c.part)
	if !found || c.Target.Measure != "stale_reads" || !store.Leaderless || store.ReadQuorum+store.WriteQuorum > store.Replicas {
		return ""
	}
	read, write := quorum{"read", store.ReadQuorum}, quorum{"write", store.WriteQuorum}
	return "Among " + count(store.Replicas) + " replicas, a " + read.String() + " can miss a " + write.String() + "."
}

func staleFollowers(c Cause) string {
	store, found := replicated(c.Target.Run, c.part)
	if !found || c.Target.Measure != "stale_reads" || store.Leaderless || store.Consensus != nil || store.WriteQuorum >= store.Replicas || !readsFollowers(c.Target.Run, c.part, store) {
		return ""
	}
	return "Reads go to followers that a " + quorum{"write", store.WriteQuorum}.String() + " does not wait for."
}

func quorumLoses(c Cause) string {
	store, found := replicated(c.Target.Run, c.part)
	if !found || c.Target.Measure != "lost" && (c.Target.Measure != "lost_updates" || c.Target.With("lost").Number() == 0) {
		return ""
	}
	return "With a " + quorum{"write", store.WriteQuorum}.String() + ", a failover loses answered writes."
}

// quorumWaits names a quorum that takes in a slow or a distant replica.
func quorumWaits(c Cause) string {
	if inCut, _ := splitBehind(c); c.held.stages == nil || inCut != "" {
		return ""
	}
	t, root := c.Target, c.held.root()
	store, found := replicated(t.Run, root.Part)
	if !found {
		return ""
	}
	quorums := quorumsOf(t, root.Part, store)
	if len(quorums) != 1 { // with two, the evidence does not say which
		return ""
	}
	q := quorums[0]
	switch {
	case root.Kind == sim.StageQuorum && q.size > replicasIn(store, store.Regions[:min(len(store.Regions), 1)]):
		return "A " + q.String() + " has to wait for another region."
	case root.Kind == sim.StageQuorum:
		return "A " + q.String() + " has to wait for followers."
	case !store.Leaderless:
		return ""
	case isSlowed(root):
		return "A " + q.String() + " has to wait for a slowed replica."
	case root.Kind == sim.StageReplicationDelay:
		return "A " + q.String() + " has to wait for copies to other replicas."
	case root.Kind == sim.StageNetwork && q.size > replicasIn(store, callersRegions(t, root.Part)):
		return "A " + q.String() + " has to wait for another region."
	}
	return ""
}

// replicasIn returns the most replicas that any one shard has in any one of some regions. With no regions, all are together.
func replicasIn(store *sim.Store, regions []string) int {
	if len(regions) == 0 || len(store.Regions) == 0 {
		return store.Replicas
	}
	type place struct {
		shard  int
		region string
	}
	held, most := map[place]int{}, 0
	for node := range max(store.Shards, 1) * store.Replicas {
		p := place{node / store.Replicas, store.Regions[node%len(store.Regions)]}
		if slices.Contains(regions, p.region) {
			held[p]++
			most = max(most, held[p])
		}
	}
	return most
}

func callersRegions(t measure.Target, part string) []string {
	var regions []string
	for _, edge := range edgesInto(t, part) {
		regions = append(regions, t.Run.Part(edge.From).Regions...)
	}
	return regions
}

// readsFollowers reports whether any read of a store may go to a follower.
func readsFollowers(r *measure.Run, part string, store *sim.Store) bool {
	return slices.ContainsFunc(r.Edges(), func(e sim.Edge) bool {
		return e.To == part && e.Read && readFrom(r, e, store) != "leader"
	})
}

// busyStore returns a store with leaders that is short of CPU, and the vCPUs that all its reads, and all its writes, need once.
func busyStore(c Cause) (store *sim.Store, reads, writes float64) {
	part := c.overloaded()
	store, found := replicated(c.Target.Run, part)
	if !found || store.Leaderless || c.held.stages != nil && !c.held.endsAt(sim.StageVCPU) {
		return nil, 0, 0
	}
	at := c.Target.Of(part)
	written := at.With("writes_offered").Number()
	read := at.With("offered").Number() - written
	reads = read * store.RowRead.Seconds()
	if store.ReadsPerVCPU > 0 {
		reads += read / float64(store.ReadsPerVCPU)
	}
	if store.WritesPerVCPU > 0 {
		writes = written / float64(store.WritesPerVCPU)
	}
	return store, reads, writes
}

// idleFollowers names leaders that do all the reading, where that is most of their work.
func idleFollowers(c Cause) string {
	store, reads, writes := busyStore(c)
	if store == nil || reads <= writes || readsFollowers(c.Target.Run, c.overloaded(), store) {
		return ""
	}
	return "The followers of " + label(c.Target.Run, c.overloaded()) + " take no reads, so a leader is overloaded."
}

// repeatedWrites names writes as most of a replica's work, which more replicas cannot share.
func repeatedWrites(c Cause) string {
	store, reads, writes := busyStore(c)
	if store == nil {
		return ""
	}
	if readsFollowers(c.Target.Run, c.overloaded(), store) {
		reads /= float64(store.Replicas - 1)
	}
	// Uneven keys may put that many times the mean reads on the busiest shard.
	if writes <= reads*max(c.Target.Of(c.overloaded()).With("skew").Number(), 1) {
		return ""
	}
	return "Each replica of " + label(c.Target.Run, c.overloaded()) + " has to repeat all of its shard's writes."
}

// distantReads names reads that cross to another region although their own has a replica.
func distantReads(c Cause) string {
	if !c.held.endsAt(sim.StageNetwork) {
		return ""
	}
	t, part := c.Target, c.held.root().Part
	store, found := replicated(t.Run, part)
	if !found || store.Leaderless || store.Shards > 1 || len(store.Regions) < 2 {
		return ""
	}
	edges := edgesInto(t, part)
	if len(edges) != 1 || edges[0].Write {
		return ""
	}
	followers := store.Regions[1:min(store.Replicas, len(store.Regions))]
	if !slices.ContainsFunc(callersRegions(t, part), func(region string) bool { return slices.Contains(followers, region) }) {
		return ""
	}
	switch readFrom(t.Run, edges[0], store) {
	case "leader":
		return "Reads go to the leader of " + label(t.Run, part) + ", though a follower is nearer."
	case "any", "followers":
		return "Reads go to distant replicas of " + label(t.Run, part) + ", and not only to the nearest."
	}
	return ""
}

// readFrom says which replicas answer the reads along an edge.
func readFrom(r *measure.Run, e sim.Edge, store *sim.Store) string {
	return cmp.Or(r.Sim.Flows[e.Route].ReadFrom, r.Sim.Calls[e.Route].ReadFrom, store.ReadFrom)
}
