package sim_test

// Calls that fail, and take effect in part or late. The store's total counts them apart from the saga.

import (
	"math"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

// reserving has a part named a take from the store b, and then pay. Each take that stands adds 1 to the total.
func reserving(store *sim.Store, take sim.Call) *sim.Board {
	take.Undo = sim.Steps{{"give"}}
	calls := map[string]sim.Call{"take": take, "give": {Add: adding(-1)}, "pay": {Path: []string{"bank"}}}
	b := withKeys(calling(100, 4*sec, store, sim.Steps{{"take"}, {"pay"}}, calls), 1e7)
	b.Parts["bank"] = takesExactly(ms)
	return b
}

// wantSurplusStranded wants what the total has beyond the successes to be stranded, and at least some number.
func (o outcome) wantSurplusStranded(least float64) {
	o.t.Helper()
	surplus := o.of("b", "total") - o.of("load", "requests") + o.of("load", "failed") + o.of("load", "lost")
	if stranded := o.of("take", "stranded"); surplus < least || stranded != surplus {
		o.t.Errorf("%g calls are stranded, and %g stand for requests that failed", stranded, surplus)
	}
}

func TestACallOfWhichOnlySomeCopiesSucceedIsStranded(t *testing.T) {
	for _, take := range []sim.Call{{To: "every_shard"}, {Path: []string{"spreader", "b"}}} {
		b := withFault(reserving(&sim.Store{Shards: 2}, take), sim.Fault{Part: "b", Node: new(1), Down: true})
		if take.Path != nil {
			b.Parts["spreader"] = &sim.Service{FanOut: 2}
		}
		o := run(t, b)
		o.share("load", "failed", 1, 0)
		o.wantSurplusStranded(300)
	}
	// One copy of two succeeds with a chance of 2 × 0.8 × 0.2.
	b := withServices(sim.Steps{{"x"}, {"y"}}, map[string]sim.Call{"x": {Times: 2, Undo: sim.Steps{{"unx"}}}, "y": {}, "unx": {}})
	run(t, flaky(b, 0.2, "at_x")).share("x", "stranded", 0.32, 0.03)
}

func TestALeaderlessWriteThatMissesItsQuorumIsStranded(t *testing.T) {
	b := reserving(&sim.Store{Replicas: 3, Leaderless: true, WriteQuorum: 3, DiskSync: ms}, sim.Call{})
	run(t, withFault(b, sim.Fault{Part: "b", Node: new(2), Down: true})).wantSurplusStranded(300)
}

func TestAWriteThatALaterLeaderCommitsIsStranded(t *testing.T) {
	// The leader dies with 100/s × 200 ms of writes on their way to its followers or back.
	b := reserving(raftStore(3), sim.Call{})
	b.Network.LocalRTT = 200 * ms
	b.Duration = 8 * sec
	run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Down: true, From: sec})).wantSurplusStranded(10)
}

func TestAFailedWriteThatAFailoverRollsBackIsNotStranded(t *testing.T) {
	b := reserving(&sim.Store{Replicas: 3, WriteQuorum: 2, ReplicationDelay: 200 * ms, Failover: new(100 * ms)}, sim.Call{})
	o := run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Down: true, From: sec}))
	o.between("load", "failed", 10, 100)
	o.wantSurplusStranded(0)
}

func TestACallWhoseOwnWriteTakesEffectUnheardIsStranded(t *testing.T) {
	b := reserving(&sim.Store{DiskSync: 20 * ms}, sim.Call{Path: []string{"inventory"}, Then: sim.Steps{{"check"}, {"write"}}})
	b.Parts["inventory"] = &sim.Service{}
	b.Calls["check"], b.Calls["write"] = sim.Call{Path: []string{"bank"}}, sim.Call{Path: []string{"b"}, Timeout: 30 * ms}
	run(t, b).wantSurplusStranded(100)

	// The check before it stores nothing.
	run(t, withFault(b, sim.Fault{Part: "b", Down: true})).between("take", "stranded", 0, 0)
}

func TestAnOptionalCallThatTakesEffectUnheardIsStrandedIfItsSagaFails(t *testing.T) {
	b := reserving(&sim.Store{DiskSync: 20 * ms}, sim.Call{Optional: true, Timeout: 10 * ms})
	run(t, flaky(b, 0.25, "bank")).wantSurplusStranded(70)
}

func TestASagaOfABatchCountsEachOfItsRequests(t *testing.T) {
	batched := func(take sim.Call) (*sim.Board, *sim.Queue) {
		q := &sim.Queue{Batch: 5, Linger: 200 * ms}
		b := edit(reserving(&sim.Store{DiskSync: 20 * ms, Idempotent: true}, take), func(f *sim.Flow) {
			f.Path, f.Shape = []string{"users", "queue", "a"}, &sim.Shape{Points: map[time.Duration]sim.Share{0: 1, 3 * sec: 1, 3*sec + ms: 0}}
		})
		b.Parts["queue"] = q
		return b, q
	}
	b, _ := batched(sim.Call{Timeout: 10 * ms})
	run(t, b).wantSurplusStranded(250)

	// A request that is sent again alone must not find the key of its batch's take, which was undone.
	b, q := batched(sim.Call{})
	q.DeadLetter, b.Calls["park"], b.Parts["parked"] = sim.Steps{{"park"}}, sim.Call{Path: []string{"parked"}}, takes(ms)
	o := run(t, flaky(b, 0.5, "bank"))
	o.near("b", "total", o.of("load", "requests")-o.of("queue", "dead_lettered"), 0)
	o.share("take", "undone", 0.5+0.25, 0.2)
}

// troubledSaga runs reserving on any sort of store, with any policies, through crashes, hangs, cuts and a resharding. It then rests.
func (d dice) troubledSaga() *sim.Board {
	s := &sim.Store{Shards: 2, Replicas: 3, DiskSync: 3 * ms, ReplicationDelay: 5 * ms, WriteQuorum: 1 + d.IntN(3), Idempotent: true, Leaderless: d.IntN(4) == 0}
	switch {
	case s.Leaderless:
	case d.flag():
		s.Failover = new(30 * ms)
	default:
		s.Consensus, s.WriteQuorum = &sim.Consensus{Heartbeat: 10 * ms, ElectionTimeout: 40 * ms}, 0
	}
	b := reserving(s, sim.Call{Timeout: 20 * ms, Retries: d.IntN(3), HedgeAfter: oneOf(d, 0, 5*ms), Cancel: d.flag()})
	b.Calls["give"] = sim.Call{Path: []string{"b"}, Add: adding(-1), Timeout: 20 * ms, Retries: d.IntN(3)}
	b.Calls["pay"] = sim.Call{Path: []string{"bank"}, Timeout: 20 * ms}
	b.Seed, b.Network.LocalRTT, b.Duration = d.Int64N(1000), ms, 3*sec
	b.Parts["users"] = &sim.Users{Timeout: oneOf(d, 25*ms, sec), Retries: d.IntN(3), Deadline: oneOf(d, 0, 40*ms), Cancel: d.flag()}
	b.Parts["a"], b.Parts["bank"] = &sim.Service{Machines: sim.Machines{Nodes: 3}, Idempotent: d.flag()}, takes(5*ms)
	// The orders count the requests whose sagas ran to their end, whether or not a user heard so.
	b.Parts["orders"], b.Calls["ship"] = &sim.Store{Idempotent: true}, sim.Call{Path: []string{"orders"}, Wait: new(false)}
	path := []string{"users", "a"}
	if d.flag() {
		q := &sim.Queue{Batch: oneOf(d, 1, 4), Linger: 10 * ms, Redeliver: &sim.Redeliver{After: 60 * ms, Attempts: 2}, DeadLetter: sim.Steps{{"park"}}}
		b.Parts["queue"], b.Parts["parked"], b.Calls["park"] = q, takes(ms), sim.Call{Path: []string{"parked"}}
		b.Parts["users"], path = &sim.Users{}, []string{"users", "queue", "a"}
	}
	edit(b, func(f *sim.Flow) {
		f.Path, f.Rate, f.Keys, f.Then = path, 200, &sim.Keys{Count: 2000}, sim.Steps{{"take"}, {"pay"}, {"ship"}}
		f.Shape = &sim.Shape{Points: map[time.Duration]sim.Share{0: 1, sec: 1, sec + ms: 0}}
	})
	withFault(b, sim.Fault{Part: "a", Node: new(0), Down: true, From: 500 * ms, To: 510 * ms})
	if d.flag() {
		withFault(b, sim.Fault{Part: "b", From: 200 * ms, ScaleTo: 3, CopyRate: 2000})
	}
	if d.flag() {
		withFault(b, sim.Fault{Part: "b", From: 100 * ms, Rollout: &sim.Rollout{Drain: 50 * ms, Boot: 50 * ms}})
	}
	return d.troubled(flaky(b, 0.2, "bank"), 3, "b")
}

func TestNoSagaLeavesTheStockWrongWithoutAMeasureThatSaysSo(t *testing.T) {
	count, wrong := 30, 0
	if testneeds.FullRun() {
		count = 600
	}
	eachSeed(t, count, func(t *testing.T, d dice) {
		b := d.troubledSaga()
		o := run(t, b)
		done := o.of("orders", "total")
		off, told := math.Abs(o.of("b", "total")-done), o.of("take", "stranded")+o.of("b", "lost_updates")
		if off > told {
			t.Errorf("the total is off by %g, and only %g are stranded or lost", off, told)
		}
		if off > 0 {
			wrong++
		}
	})
	if wrong < count/3 {
		t.Errorf("only %d boards went wrong", wrong)
	}
}
