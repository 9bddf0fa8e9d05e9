package sim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

func TestAWorkerThatOnlyReadsAfterItsWorkStillRepeatsThatWork(t *testing.T) {
	queue := &sim.Queue{Redeliver: &sim.Redeliver{After: 10 * ms, Attempts: 2}}
	b := edit(chain(1000, 20*sec, queue, takes(10*ms)), func(f *sim.Flow) { f.Then = sim.Steps{{"look"}} })
	b.Parts["c"], b.Calls = &sim.Service{}, map[string]sim.Call{"look": {Path: []string{"c"}, Op: "read"}}
	o := run(t, b)
	o.near("a", "duplicates", o.of("", "requests")/math.E, 0.03)
}

func TestDuplicatesAreCountedForEachRequestOfABatch(t *testing.T) {
	// Nearly every batch has a failed write and goes again. A write is carried out twice if it succeeds both times.
	for _, store := range []*sim.Store{{}, {Replicas: 2, WriteQuorum: 2, Leaderless: true}} {
		queue := &sim.Queue{Batch: 10, Linger: sec, Redeliver: &sim.Redeliver{Attempts: 2}}
		b := edit(chain(1000, 20*sec, queue, store), func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1e6} })
		o := run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Flaky: 0.5}))
		o.near("a", "duplicates", o.of("", "requests")/4, 0.04)
	}
}

func TestABatchLeavesItsVersionsInACache(t *testing.T) {
	// Half of the writes go round the cache, so the last write of a key is missing from it half of the time.
	b := readsAndWrites(200, 60*sec, 100, &sim.Queue{Batch: 2, Linger: sec}, &sim.Cache{OnWrite: "store"}, &sim.Store{})
	keys := b.Flows["load"].Keys
	b.Flows["reads"] = sim.Flow{Path: []string{"users", "b", "c"}, Op: "read", Rate: 200, Keys: keys}
	// Without them, a read lacks only a write that still waits for its batch: 2 a second to its key, for 2.5 ms on average.
	run(t, b).between("reads", "stale_reads", 0.003, 0.007)
	b.Flows["round"] = sim.Flow{Path: []string{"users", "c"}, Rate: 200, Keys: keys}
	run(t, b).near("reads", "stale_reads", 0.5, 0.05)
}

func TestWhatABatchCannotDoIsNoted(t *testing.T) {
	b := edit(chain(10, sec, &sim.Queue{Batch: 10}, &sim.Limiter{Limit: 10}, &sim.Store{}), func(f *sim.Flow) {
		f.Keys, f.Then = &sim.Keys{Count: 1}, sim.Steps{{"pay"}}
	})
	b.Parts["d"], b.Calls = takes(ms), map[string]sim.Call{"pay": {Path: []string{"d"}}}
	if notes := fmt.Sprint(b.Notes()); !strings.Contains(notes, "holds no lock") {
		t.Errorf("the notes are %s", notes)
	}
}

func TestAReadWaitsForItsBatch(t *testing.T) {
	// A read waits 4.5 gaps on average for the others of its ten, and then for the work.
	b := reading(chain(100, 100*sec, &sim.Queue{Batch: 10, Linger: time.Hour}, takesExactly(sec)), nil)
	run(t, b).near("", "mean", 1.045, 0.005)
}

func TestAFailedReadIsAnErrorAndNoLoss(t *testing.T) {
	o := run(t, withFault(reading(chain(100, sec, &sim.Queue{}, &sim.Service{}), nil), sim.Fault{Part: "b", Down: true}))
	o.near("", "error_rate", 1, 0)
	o.near("a", "lost", 0, 0)
}

func TestAReadThroughAQueueCanBeStale(t *testing.T) {
	b := readsAndWrites(100, 10*sec, 1, &sim.Queue{Batch: 4, Linger: sec}, &sim.Store{Replicas: 2, ReplicationDelay: time.Hour, ReadFrom: "followers"})
	run(t, b).near("reads", "stale_reads", 1, 0.02)
}

func TestAQueueCountsEachRequestOfABatch(t *testing.T) {
	// The second queue drains 500 of the 1,000 a second, and holds 1,000.
	for _, second := range []*sim.Queue{{Consumers: 1}, {Partitions: 1}} {
		second.Batch, second.QueueLimit = 10, new(1000)
		b := chain(1000, 60*sec, &sim.Queue{Consumers: 1, Batch: 100, Linger: sec}, second, fixedWork(20*ms))
		o := run(t, edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1000} }))
		o.near("a", "lost", 29000, 0.03)
		o.between("b", "peak_depth", 900, 1000)
		o.near("b", "offered", 1000, 0.02)
		o.near("b", "refused", 29000.0/60, 0.03)
	}
}

func TestAQueueCountsItsLossesWhenItAcceptedThem(t *testing.T) {
	t.Parallel()
	// The service lets through 50 of the 500 a second, and a fifth of those are lost.
	o := run(t, withFault(chain(500, 100*sec, fixedWork(20*ms), &sim.Queue{}, &sim.Service{}), sim.Fault{Part: "c", Flaky: 0.2}))
	o.near("b", "lost", 50*100*0.2, 0.08)
}

func TestALimiterCountsEachRequestOfABatch(t *testing.T) {
	t.Parallel()
	for _, limiter := range []*sim.Limiter{{Limit: 100, Burst: 200}, {Limit: 100}, {Limit: 100, Window: sec}, {Limit: 10, Burst: 200, PerKey: true}} {
		b := chain(10000, 40*sec, &sim.Queue{Batch: 50, Linger: sec}, limiter)
		b.Warmup = 10 * sec
		o := run(t, edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 10} }))
		if passed := o.of("b", "offered") - o.of("b", "refused"); math.Abs(passed-100) > 6 {
			t.Errorf("%+v let %g a second through", limiter, passed)
		}
	}
}
