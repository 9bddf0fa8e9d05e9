package sim_test

import (
	"testing"

	"example.com/loadbook/sim"
)

func TestASharedFetchIsStoppedWithItsRead(t *testing.T) {
	// No two reads meet, so coalescing changes nothing: the store of capacity 1,000/s works only for those who still wait.
	for _, users := range []sim.Users{{Deadline: 10 * ms}, {Timeout: 10 * ms, Cancel: true}} {
		b := reading(chain(1500, 5*sec, &sim.Cache{Coalesce: true}, &sim.Service{Work: ms, Interrupt: true}), &sim.Keys{Count: 1e7})
		b.Parts["users"] = &users
		run(t, b).near("", "throughput", 1000, 0.04)
	}
}

func TestAReadDoesNotFailByTheDeadlineOfAnotherThatItJoined(t *testing.T) {
	b := reading(chain(200, 5*sec, &sim.Cache{Coalesce: true, TTL: ms}, takesExactly(20*ms)), &sim.Keys{Count: 1})
	b.Parts["hasty"] = &sim.Users{Deadline: 10 * ms}
	b.Flows["rush"] = sim.Flow{Path: []string{"hasty", "a", "b"}, Op: "read", Rate: 200, Keys: &sim.Keys{Count: 1}}
	o := run(t, b)
	o.between("load", "failed", 0, 0)
	o.between("load", "p99", 0.020, 0.0302) // at worst, a fetch that is stopped and then its own
}

func TestTheRefreshOfAStaleEntryHasNoDeadline(t *testing.T) {
	b := reading(chain(200, 5*sec, &sim.Cache{ServeStale: true, TTL: ms}, &sim.Service{Latency: 20 * ms, Spread: "fixed", Interrupt: true}), &sim.Keys{Count: 1})
	b.Parts["hasty"] = &sim.Users{Deadline: 10 * ms}
	b.Flows["rush"] = sim.Flow{Path: []string{"hasty", "a", "b"}, Op: "read", Rate: 200, Keys: &sim.Keys{Count: 1}}
	b.Warmup = sec
	// Each refresh takes 20 ms, its entry lasts 1 ms, and the next read comes 2.5 ms later.
	run(t, b).near("b", "throughput", 1/0.0235, 0.05)
}
