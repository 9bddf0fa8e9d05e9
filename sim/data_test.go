package sim_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

// readsAndWrites sends two flows with the same keys, named reads and load, along one chain.
func readsAndWrites(rate sim.Rate, duration time.Duration, keys int, parts ...sim.Part) *sim.Board {
	b := edit(chain(rate, duration, parts...), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: keys} })
	reads := b.Flows["load"]
	reads.Op = "read"
	b.Flows["reads"] = reads
	return b
}

func TestAddingACacheNodeMovesAsManyKeysAsItsPlacementSays(t *testing.T) {
	for placement, want := range map[string][2]float64{"modulo": {0.79, 0.81}, "ring": {0.17, 0.23}, "range": {0.49, 0.51}} {
		b := reading(chain(10000, 20*sec, &sim.Cache{Machines: sim.Machines{Nodes: 4}, Placement: placement}), &sim.Keys{Count: 10000})
		b.Windows = map[string]sim.Window{"before": {9 * sec, 10 * sec}, "after": {10 * sec, 10*sec + 50*ms}}
		o := run(t, withFault(b, sim.Fault{Part: "a", From: 10 * sec, ScaleTo: 5}))
		o.between("a", "moved", want[0], want[1])
		o.near("a", "nodes_in_use", 4.5, 0)
		o.in("before").near("a", "moved", 0, 0)
		o.in("before").near("a", "hit_rate", 1, 0.002)
		o.in("after").near("a", "moved", o.of("a", "moved"), 0)
		o.in("after").between("a", "hit_rate", 1-want[1]-0.05, 1-want[0]+0.05)
	}
}

func TestTheFirstKeyTakesItsShareOfTheLoad(t *testing.T) {
	b := reading(chain(10000, 20*sec, &sim.Store{Shards: 1000, Placement: "range"}), &sim.Keys{Count: 1000, Zipf: 1.2})
	run(t, b).near("a", "skew", 231, 0.015)
	for _, placement := range []string{"ring", "modulo", "range"} {
		run(t, reading(chain(10000, 10*sec, &sim.Store{Shards: 4, Placement: placement}), &sim.Keys{Count: 1e6})).between("a", "skew", 1, 1.15)
	}
}

func TestAWriteHoldsItsLockThroughItsCalls(t *testing.T) {
	for keys, want := range map[int]float64{1: 10, 1e6: 50} {
		b := edit(callingOnce(50, 100*sec, takesExactly(100*ms), sim.Call{}), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: keys} })
		b.Parts["a"] = &sim.Store{Connections: 50} // among endless waiters, some would never win the lock
		run(t, b).between("", "throughput", want*0.97, want*1.03)
	}
}

func TestAFailedCallRollsAWriteBack(t *testing.T) {
	b := edit(callingOnce(100, sec, &sim.Service{}, sim.Call{}), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1} })
	b.Parts["a"] = &sim.Store{DiskSync: sec}
	o := run(t, withFault(b, sim.Fault{Part: "b", Down: true}))
	o.near("", "error_rate", 1, 0)
	o.near("", "p99", 0, 0)
}

func TestAFollowerIsStaleForAsLongAsItsCopyTakes(t *testing.T) {
	// A read is stale if its key was written in the last 50 ms, at 10 writes a second.
	for from, want := range map[string]float64{"leader": 0, "followers": 1 - math.Exp(-0.5), "any": (1 - math.Exp(-0.5)) * 2 / 3} {
		o := run(t, readsAndWrites(1000, 30*sec, 100, &sim.Store{Shards: 2, Replicas: 3, ReplicationDelay: 50 * ms, ReplicationSpread: "fixed", ReadFrom: from}))
		for _, subject := range []string{"reads", "a", ""} {
			o.near(subject, "stale_reads", want, 0.03)
		}
		o.near("a", "lag", 0.05, 0)
		o.near("load", "p99", 0, 0)
	}
	everywhere := run(t, readsAndWrites(100, 30*sec, 100, &sim.Store{Replicas: 3, WriteQuorum: 3, ReplicationDelay: 50 * ms, ReplicationSpread: "fixed", ReadFrom: "followers"}))
	everywhere.near("reads", "stale_reads", 0, 0)
	everywhere.near("load", "p50", 0.05, 0)
}

func TestAReadOfItsOwnWriteMissesItAtAFollower(t *testing.T) {
	for from, want := range map[string]float64{"leader": 0, "followers": 1} {
		b := calling(100, 5*sec, &sim.Store{Replicas: 2, ReplicationDelay: ms, ReadFrom: from}, sim.Steps{{"put"}, {"get"}}, map[string]sim.Call{"put": {}, "get": {Op: "read"}})
		o := run(t, edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1e6} }))
		o.near("get", "stale_reads", want, 0)
		o.near("load", "stale_reads", want, 0)
	}
}

func TestACallCanAskForTheLeader(t *testing.T) {
	calls := map[string]sim.Call{"put": {}, "own": {Op: "read", ReadFrom: "leader"}, "other": {Op: "read"}}
	b := calling(100, 5*sec, &sim.Store{Replicas: 2, ReplicationDelay: ms, ReadFrom: "followers"}, sim.Steps{{"put"}, {"own", "other"}}, calls)
	o := run(t, edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1e6} }))
	o.near("own", "stale_reads", 0, 0)
	o.near("other", "stale_reads", 1, 0)
}

func TestAFaultCanStrikeARegion(t *testing.T) {
	regions, network := threeRegions()
	for region, want := range map[string]float64{"us_west": 1, "tokyo": 0} {
		b := readsAndWrites(100, sec, 100, &sim.Store{Shards: 4, Replicas: 3, Regions: regions})
		b.Network = network
		run(t, withFault(b, sim.Fault{Part: "a", Region: region, Down: true})).near("", "error_rate", want, 0)
	}
}

func TestTheNearestReplicaAnswers(t *testing.T) {
	regions, network := threeRegions()
	network.Jitter = 0
	for from, want := range map[string]float64{"leader": 0.108, "nearest": 0} {
		b := reading(chain(100, sec, &sim.Store{Replicas: 3, Regions: regions, ReadFrom: from}), &sim.Keys{Count: 10})
		b.Parts["users"], b.Network = &sim.Users{Regions: []string{"tokyo"}}, network
		run(t, b).near("", "p99", want, 0)
	}
}

func TestAHedgedReadGoesToAnotherReplica(t *testing.T) {
	for _, from := range []string{"any", "nearest", "followers"} {
		store := &sim.Store{Replicas: 3, ReadFrom: from, RowRead: ms, VCPU: 1000}
		b := reading(callingOnce(100, 20*sec, store, sim.Call{HedgeAfter: 10 * ms}), &sim.Keys{Count: 100})
		run(t, withFault(b, sim.Fault{Part: "b", Node: new(1), Slow: 1000})).near("", "p999", 0.011, 0.005)
	}
}

func TestUsersWithoutRegionsAreNextToTheFirstNodeThatTheirCallsReach(t *testing.T) {
	regions, network := threeRegions()
	b := reading(callingOnce(100, sec, &sim.Store{Replicas: 3, Regions: regions}, sim.Call{}), &sim.Keys{Count: 10})
	b.Network = network
	run(t, b).between("", "p99", 0, 0.001)
}

func TestVersionsPassThroughCaches(t *testing.T) {
	// Writes go round the cache, so an entry is fresh only until the first of them, at one a second.
	b := readsAndWrites(10, 1000*sec, 10, &sim.Cache{TTL: sec}, &sim.Store{})
	edit(b, func(f *sim.Flow) { f.Path = []string{"users", "b"} })
	b.Flows["reads"] = sim.Flow{Path: []string{"users", "a", "b"}, Op: "read", Rate: 100, Keys: &sim.Keys{Count: 10}}
	want := 10.0 / 11 / math.E // ten hits follow each miss
	run(t, b).near("reads", "stale_reads", want, 0.04)

	// The same holds when a service behind the cache calls the store.
	b.Parts["app"], b.Calls = &sim.Service{}, map[string]sim.Call{"get": {Path: []string{"b"}}}
	b.Flows["reads"] = sim.Flow{Path: []string{"users", "a", "app"}, Then: sim.Steps{{"get"}}, Op: "read", Rate: 100, Keys: &sim.Keys{Count: 10}}
	o := run(t, b)
	o.near("reads", "stale_reads", want, 0.04)
	o.near("get", "stale_reads", 0, 0)

	for onWrite, hits := range map[string]float64{"drop": 0.5, "store": 1} {
		o := run(t, readsAndWrites(1000, 20*sec, 10, &sim.Cache{OnWrite: onWrite}, &sim.Store{}))
		o.near("a", "hit_rate", hits, 0.03)
		o.near("reads", "stale_reads", 0, 0)
	}
}

func TestKeysInDifferentSpacesNeverMeet(t *testing.T) {
	b := edit(readsAndWrites(1000, 10*sec, 10, &sim.Cache{}), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 10, Space: "other"} })
	run(t, b).near("a", "hit_rate", 1, 0.002)
}

func TestAFailoverTakesItsTimeAndLosesWhatWasOnTheWay(t *testing.T) {
	failing := func(s *sim.Store) outcome {
		b := readsAndWrites(1000, 30*sec, 1e6, s)
		b.Windows = map[string]sim.Window{"dead": {10 * sec, 15 * sec}, "after": {15 * sec, 30 * sec}}
		return run(t, withFault(b, sim.Fault{Part: "a", Node: new(0), Down: true, From: 10 * sec, To: 25 * sec}))
	}
	o := failing(&sim.Store{Replicas: 3, ReplicationDelay: 500 * ms, ReplicationSpread: "fixed", Failover: new(5 * sec)})
	o.in("dead").near("", "error_rate", 1, 0)
	o.in("after").near("", "error_rate", 0, 0)
	o.near("a", "lost", 500, 0.12)
	if leaders := o.Portraits["a"].Leaders; leaders[0] == 0 {
		t.Errorf("the leaders are %v", leaders)
	}
	failing(&sim.Store{Replicas: 3, WriteQuorum: 2, ReplicationDelay: 500 * ms, Failover: new(5 * sec)}).near("a", "lost", 0, 0)

	never := failing(&sim.Store{Replicas: 3, ReplicationDelay: 500 * ms})
	never.in("after").near("", "error_rate", 2.0/3, 0.03)
	never.near("a", "lost", 0, 0)
}

func TestALeaderlessStoreWaitsForItsQuorums(t *testing.T) {
	quorums := func(write, read int) *sim.Board {
		return readsAndWrites(1000, 20*sec, 100, &sim.Store{VCPU: 100, Replicas: 3, Leaderless: true, WriteQuorum: write, ReadQuorum: read, ReadsPerVCPU: 1000, ReplicationDelay: 50 * ms, ReplicationSpread: "fixed"})
	}
	one := run(t, quorums(1, 1))
	one.near("reads", "mean", 0.001/3, 0.03)
	one.between("reads", "stale_reads", 0.24, 0.3)
	one.near("a", "lag", 0.05, 0.001)
	two := run(t, withFault(quorums(2, 2), sim.Fault{Part: "a", Node: new(2), Down: true}))
	two.near("reads", "stale_reads", 0, 0)
	two.near("", "error_rate", 0, 0)
	run(t, withFault(quorums(3, 1), sim.Fault{Part: "a", Node: new(2), Down: true})).near("load", "error_rate", 1, 0)

	// A node that comes back is given the writes that it missed.
	b := withFault(quorums(1, 1), sim.Fault{Part: "a", Node: new(2), Down: true, To: 10 * sec})
	edit(b, func(f *sim.Flow) { f.Shape = &sim.Shape{Points: map[time.Duration]sim.Share{5 * sec: 1, 6 * sec: 0}} })
	b.Windows = map[string]sim.Window{"back": {11 * sec, 20 * sec}}
	run(t, b).in("back").near("reads", "stale_reads", 0, 0)
}

func TestImpossibleStoresSayWhatToChange(t *testing.T) {
	for want, s := range map[string]*sim.Store{
		"parts.a.write_quorum: write_quorum is 3, but a shard has 2 replicas; lower it": {Replicas: 2, WriteQuorum: 3},
		"parts.a.read_quorum: read_quorum is 2, but a shard has 1 replica; lower it":    {Leaderless: true, ReadQuorum: 2},
		"parts.a.read_from: a shard of one replica has no followers":                    {ReadFrom: "followers"},
		"parts.a.shards: shards × replicas is 15,000 nodes":                             {Shards: 1000, Replicas: 15},
	} {
		if _, err := sim.Run(t.Context(), readsAndWrites(1, sec, 1, s)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEachPartitionHasOneConsumer(t *testing.T) {
	for keys, want := range map[int]float64{1: 100, 1e6: 400} {
		b := edit(chain(1000, 10*sec, &sim.Queue{Partitions: 4}, takesExactly(10*ms)), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: keys} })
		o := run(t, b)
		o.near("b", "offered", want, 0.005)
		o.near("a", "skew", 400/want, 0.05)
	}
}

func TestABatchGoesAgainUntilItsLastAttempt(t *testing.T) {
	redelivering := func(r sim.Redeliver, worker *sim.Service) *sim.Board {
		return chain(1000, 20*sec, &sim.Queue{Redeliver: &r}, worker)
	}
	o := run(t, withFault(redelivering(sim.Redeliver{Attempts: 3}, takes(ms)), sim.Fault{Part: "b", Flaky: 0.5}))
	o.near("a", "lost", o.of("", "requests")/8, 0.05)
	o.near("a", "duplicates", 0, 0)

	// An attempt that is too slow is still carried out.
	o = run(t, redelivering(sim.Redeliver{After: 10 * ms, Attempts: 2}, takes(10*ms)))
	o.near("a", "duplicates", o.of("", "requests")/math.E, 0.03)
	o.near("a", "lost", o.of("", "requests")/math.E/math.E, 0.05)

	// So is a call that comes before one that fails.
	b := edit(redelivering(sim.Redeliver{Attempts: 2}, takes(ms)), func(f *sim.Flow) { f.Then = sim.Steps{{"charge"}, {"mail"}} })
	b.Parts["c"], b.Parts["d"], b.Calls = takes(ms), takes(ms), map[string]sim.Call{"charge": {Path: []string{"c"}}, "mail": {Path: []string{"d"}}}
	o = run(t, withFault(b, sim.Fault{Part: "d", Flaky: 0.2}))
	o.near("a", "duplicates", o.of("", "requests")/5, 0.05)
}

func TestABatchCostsByTheItem(t *testing.T) {
	b := chain(1000, 20*sec, &sim.Queue{Batch: 10, Linger: sec}, &sim.Service{Work: ms, ItemWork: new(500 * us), Spread: "fixed"})
	run(t, b).near("b", "busy", 100*0.0055, 0.02)

	b = edit(chain(1000, 20*sec, &sim.Queue{Batch: 10, Linger: sec}, &sim.Store{Shards: 4}), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1000} })
	run(t, b).near("b", "offered", 1000, 0.02)
}

func TestTransfersShareANodesBandwidth(t *testing.T) {
	for op, egress := range map[string]float64{"read": 5e6, "write": 0} {
		b := edit(chain(5, 20000*sec, &sim.Service{Machines: sim.Machines{Bandwidth: 10e6}}), func(f *sim.Flow) { f.Op, f.Size = op, 1e6 })
		o := run(t, b)
		o.near("", "mean", 0.2, 0.02)
		o.near("a", "egress", egress, 0.01)
	}
	// Sharing evenly, a small answer is not stuck behind a large one: each takes twice as long as it would alone.
	b := edit(chain(0.25, 50000*sec, &sim.Service{Machines: sim.Machines{Bandwidth: 10e6}}), func(f *sim.Flow) { f.Op, f.Size = "read", 10e6 })
	b.Flows["small"] = sim.Flow{Path: []string{"users", "a"}, Op: "read", Rate: 2.5, Size: 1e6}
	run(t, b).near("small", "mean", 0.2, 0.04)
}

func TestEgressStaysWithinTheBandwidth(t *testing.T) {
	b := edit(chain(15, 100*sec, &sim.Service{Machines: sim.Machines{Bandwidth: 10e6}}), func(f *sim.Flow) { f.Op, f.Size = "read", 1e6 })
	run(t, b).near("a", "egress", 10e6, 0.02)
}

func TestOnlyMissesLeaveTheOrigin(t *testing.T) {
	b := edit(reading(chain(1000, 20*sec, &sim.Cache{Entries: 25}, &sim.Service{}), &sim.Keys{Count: 100}), func(f *sim.Flow) { f.Size = 1000 })
	o := run(t, b)
	o.near("a", "egress", 1e6, 0.02)
	o.near("b", "egress", 0.75e6, 0.02)
}

func TestTheLegsOfAFanOutGoToDifferentShards(t *testing.T) {
	eight := sim.Machines{Nodes: 8}
	for _, sharded := range []sim.Part{&sim.Store{Shards: 8}, &sim.Store{Shards: 8, Placement: "range"}, &sim.Cache{Machines: eight, Placement: "ring"}, &sim.Queue{Machines: eight, Partitions: 8}} {
		b := reading(chain(100, 5*sec, &sim.Service{FanOut: 8}, sharded), &sim.Keys{Count: 3})
		run(t, b).near("b", "skew", 1, 0)
		run(t, withFault(b, sim.Fault{Part: "b", Node: new(5), Down: true})).near("", "error_rate", 1, 0)
	}
}

func TestAFanOutReachesEveryShardThroughPartsThatOnlyPassItOn(t *testing.T) {
	for _, between := range []sim.Part{&sim.Balancer{}, &sim.Cache{TTL: 1}, &sim.Limiter{Limit: 1e6, Burst: 10, PerKey: true}} {
		b := reading(chain(100, 5*sec, &sim.Service{FanOut: 4}, between, &sim.Store{Shards: 4}), &sim.Keys{Count: 1})
		run(t, b).near("c", "skew", 1, 0)
	}
}

func TestEachLegOfAFanOutReadsItsOwnShardsRecord(t *testing.T) {
	for from, want := range map[string]float64{"leader": 0, "followers": 1} {
		b := readsAndWrites(100, 10*sec, 1, &sim.Service{FanOut: 4}, &sim.Store{Shards: 4, Replicas: 2, ReplicationDelay: time.Hour, ReadFrom: from})
		run(t, b).near("reads", "stale_reads", want, 0.01)
	}
}

func TestFollowersLagByDifferentAmountsRoundTheMean(t *testing.T) {
	stale := func(quorum int, spread string) outcome {
		return run(t, readsAndWrites(100, 600*sec, 1000, &sim.Store{Replicas: 3, WriteQuorum: quorum, ReplicationDelay: 200 * ms, ReplicationSpread: spread, ReadFrom: "followers"}))
	}
	// A key is written 0.1 times a second, so 2% of reads come within the mean delay of a write.
	stale(1, "uniform").near("reads", "stale_reads", 0.02, 0.1)
	// The slower follower trails the quicker by a little over half of the mean, and takes half of the reads.
	stale(2, "uniform").near("reads", "stale_reads", 0.0054, 0.2)
	stale(2, "fixed").near("reads", "stale_reads", 0, 0)
}

func TestAStoreOfOneReplicaIsNeverStaleBehindASharedFetch(t *testing.T) {
	b := readsAndWrites(200, 10*sec, 5, &sim.Cache{TTL: ms, Coalesce: true}, &sim.Store{})
	b.Network.LocalRTT = 100 * ms
	o := run(t, edit(b, func(f *sim.Flow) { f.Path = []string{"users", "b"} }))
	o.near("b", "stale_reads", 0, 0)
	o.between("a", "stale_reads", 0.1, 0.5)
}

func TestANodeCatchesUpOnMoreWritesThanCanBeUnderWay(t *testing.T) {
	for _, leaderless := range []bool{false, true} {
		b := readsAndWrites(1000, 80*sec, 10, &sim.Store{Replicas: 2, WritesPerVCPU: 20000, DiskSync: 10 * us, ReadFrom: "followers", Leaderless: leaderless})
		b.Windows = map[string]sim.Window{"back": {70 * sec, 80 * sec}}
		o := runWithin(t, sim.Runner{MaxBytes: 15e6}, withFault(b, sim.Fault{Part: "a", Node: new(1), To: 60 * sec, Down: true}))
		o.in("back").between("reads", "stale_reads", 0, 0.05)
		o.between("a", "lag", 59, 63)
	}
}

func TestEachDirectionHasTheBandwidth(t *testing.T) {
	// Each direction is half used, so a transfer takes twice as long as it would alone.
	b := edit(chain(5, 10000*sec, &sim.Service{Machines: sim.Machines{Bandwidth: 10e6}}), func(f *sim.Flow) { f.Size = 1e6 })
	b.Flows["down"] = sim.Flow{Path: []string{"users", "a"}, Op: "read", Rate: 5, Size: 1e6}
	run(t, b).near("", "mean", 0.2, 0.03)
}

func TestClientsCanBeHeldUpByBandwidthAlone(t *testing.T) {
	b := edit(chain(0, 60*sec, &sim.Service{Machines: sim.Machines{Bandwidth: 10e6}}), func(f *sim.Flow) { f.Op, f.Clients, f.Size = "read", 4, 10e6 })
	run(t, b).near("", "p50", 4, 0)
}

func TestOnlyBytesThatLeaveTheRegionAreBilled(t *testing.T) {
	in := func(region string) sim.Machines { return sim.Machines{Regions: []string{region}} }
	for name, c := range map[string]struct {
		before sim.Part
		billed float64
	}{
		"a service in the region": {&sim.Service{Machines: in("us_east")}, 0},
		"a service elsewhere":     {&sim.Service{Machines: in("tokyo")}, 1},
		"users, by a balancer":    {&sim.Balancer{}, 1},
		"users, by a cache":       {&sim.Cache{Entries: 1}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			origin := &sim.Service{Machines: sim.Machines{Regions: []string{"us_east"}, Bandwidth: 1e5}}
			b := edit(reading(chain(50, 10*sec, c.before, origin), &sim.Keys{Count: 1000}), func(f *sim.Flow) { f.Size = 1000 })
			_, b.Network = threeRegions()
			o := run(t, b)
			o.near("b", "egress", 50_000, 0.15)
			o.near("b", "billed_egress", c.billed*o.of("b", "egress"), 0)
			o.near("a", "billed_egress", o.of("a", "egress"), 0)
		})
	}
}
