package sim_test

// Checkers of a store's values under random crashes, hangs and cuts. They compare the store with what its callers saw.

import (
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

// troubledStore has a flow that reads a record of the store b and then adds 3 to it, while faults strike the store's nodes.
func (d dice) troubledStore(store *sim.Store, update string, resharded bool) *sim.Board {
	store.Shards, store.VCPU, store.Placement = 1+d.IntN(3), 4, oneOf(d, "ring", "modulo", "range")
	store.DiskSync, store.WritesPerVCPU, store.ReadsPerVCPU, store.CopyRate = d.time()/10, 2000, 5000, oneOf[sim.Rate](d, 20, 500)
	calls := map[string]sim.Call{"look": {Op: "read", Timeout: 200 * ms}, "take": {Add: adding(3), Update: update, Timeout: 200 * ms}}
	// With few keys writes race, and with many no later write covers up what a fault has left.
	b := withKeys(calling(300, 3*sec, store, sim.Steps{{"look"}, {"take"}}, calls), oneOf(d, 4, 20, 500))
	b.Seed, b.Network = d.Int64N(1000), sim.Network{LocalRTT: ms + d.time()/4, Jitter: 0.5}
	moment := func() time.Duration { return time.Duration(d.Int64N(int64(2 * sec))) }
	shards := store.Shards
	for i := 0; resharded && i < 1+d.IntN(3); i++ {
		f := sim.Fault{Part: "b", From: moment(), ScaleTo: 1 + d.IntN(4)}
		shards = max(shards, f.ScaleTo)
		withFault(b, f)
	}
	for range 1 + d.IntN(6) {
		f := oneOf(d, sim.Fault{Down: true}, sim.Fault{Hang: true}, sim.Fault{Cut: true})
		f.Part, f.Node, f.From = "b", new(d.IntN(shards*max(store.Replicas, 1))), moment()
		if d.flag() {
			*f.Node -= *f.Node % max(store.Replicas, 1) // its shard's first leader
		}
		f.To = f.From + ms + moment()/3
		withFault(b, f)
	}
	return b
}

func troubledSeeds() int { return testneeds.Repeats(80, 1000) }

// checkTotal wants every add that its caller saw succeed to be in the total or counted as lost, and none there that was never sent.
func (o outcome) checkTotal() {
	o.t.Helper()
	kept := o.of("b", "total") / 3
	sent := o.of("load", "requests")
	answered := sent - o.of("load", "failed")
	o.between("b", "accepted", answered, sent)
	o.between("b", "lost_updates", o.of("b", "accepted")-kept, sent-kept-o.of("b", "conflicts"))
}

func TestTheTotalAccountsForEveryAnsweredAdd(t *testing.T) {
	lost := 0.0
	eachSeed(t, troubledSeeds(), func(t *testing.T, d dice) {
		store := &sim.Store{Replicas: 3, WriteQuorum: oneOf(d, 1, 1, 2, 3), ReplicationDelay: oneOf(d, d.time(), 40*ms), Leaderless: d.IntN(3) == 0}
		if !store.Leaderless {
			store.Failover, store.ReadFrom = oneOf(d, nil, new(50*ms), new(50*ms)), oneOf(d, "leader", "any")
		}
		update := oneOf(d, "atomic", "blind", "if_unchanged")
		o := run(t, d.troubledStore(store, update, d.flag()))
		o.checkTotal()
		lost += o.of("b", "lost_updates")
		if !store.Leaderless && update != "blind" {
			o.near("b", "lost_updates", o.of("b", "lost"), 0) // only a failover can take one
		}
	})
	if lost < 1000 {
		t.Errorf("only %g updates were lost, so the checker saw little", lost)
	}
}

func TestReshardingLosesNothing(t *testing.T) {
	moved := 0.0
	eachSeed(t, troubledSeeds(), func(t *testing.T, d dice) {
		// None of these stores loses an answered write by itself.
		store := oneOf(d,
			&sim.Store{},
			&sim.Store{Replicas: 3, ReplicationDelay: d.time()},
			&sim.Store{Replicas: 3, WriteQuorum: 2, ReplicationDelay: d.time(), Failover: new(50 * ms)},
			&sim.Store{Replicas: 3, Consensus: &sim.Consensus{Heartbeat: 20 * ms, ElectionTimeout: 100 * ms}},
		)
		o := run(t, d.troubledStore(store, oneOf(d, "atomic", "if_unchanged"), true))
		o.checkTotal()
		o.near("b", "lost_updates", 0, 0)
		if store.Failover == nil { // a leader that has been replaced may not know it
			o.near("look", "stale_reads", 0, 0)
		}
		moved += o.of("b", "moved")
	})
	if moved < 20 {
		t.Errorf("the keys moved only %g times over", moved)
	}
}
