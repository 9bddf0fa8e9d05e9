package sim_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

func TestRetriesAfterTheRunStillMeetTheLoad(t *testing.T) {
	// Each of the six attempts passes with a chance p, and 150 × (1 − (1 − p)⁶) = 100 must pass, so a third fail.
	b := chain(150, 20*sec, &sim.Limiter{Limit: 100, Burst: 100})
	b.Warmup, b.Parts["users"] = 100*sec, &sim.Users{Retries: 5, Backoff: sec}
	run(t, b).near("", "error_rate", 1.0/3, 0.1)
}

func TestClientsGoOnUntilTheLastMeasuredRequestEnds(t *testing.T) {
	// The one request of the run has two calls. Each waits behind the nine others of a second flow's clients.
	b := edit(callingOnce(0, ms, fixedWork(sec), sim.Call{Times: 2, AtOnce: 1}), func(f *sim.Flow) { f.Clients = 1 })
	b.Flows["others"] = sim.Flow{Path: []string{"users", "b"}, Clients: 9}
	run(t, b).near("load", "p50", 20, 0)
}

func TestRequestsThatOutlastTheBudgetCountAsUnanswered(t *testing.T) {
	// Half of the requests fail once, and would be retried after a day of load.
	b := withFault(chain(1000, 10*sec, &sim.Service{}), sim.Fault{Part: "a", Flaky: 0.5})
	b.Parts["users"] = &sim.Users{Retries: 1, Backoff: day}
	o := runBriefly(t, b)
	o.near("", "error_rate", 0.5, 0.04)
	if why := o.Whole.Accounts[""].Failures[0].Why; why != "who had no answer yet when the run reached its limit" {
		t.Errorf("they failed at users, %s", why)
	}
}

func TestACountLeavesOutTheWritesOfTheCooldown(t *testing.T) {
	b := chain(100, 10*sec, &sim.Queue{Batch: 7, Linger: time.Minute}, &sim.Database{DiskSync: 50 * ms})
	o := run(t, b)
	o.near("b", "count", o.of("", "requests"), 0)
}

// A fifth of the requests are still at the first service when the measured time ends. Nothing fails, so all must be written.
func TestWorkThatARequestLeavesBehindAfterTheEndStillFindsALeader(t *testing.T) {
	keyed := func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1000} }
	front, slow := &sim.Service{Latency: sec, Spread: "fixed"}, &sim.Service{Latency: 3 * sec, Spread: "fixed"}
	queued := edit(chain(20, 5*sec, front, &sim.Queue{}, slow, raftStore(3)), keyed)
	unawaited := edit(chain(20, 5*sec, front, &sim.Service{}, slow, raftStore(3)), func(f *sim.Flow) {
		f.Keys, f.Path, f.Then = &sim.Keys{Count: 1000}, f.Path[:2], sim.Steps{{"later"}}
	})
	unawaited.Calls = map[string]sim.Call{"later": {Path: []string{"b", "c", "d"}, Wait: new(false)}}
	for _, b := range []*sim.Board{queued, unawaited} {
		o := run(t, b)
		o.between("load", "lost", 0, 0)
		o.near("d", "total", o.of("", "requests"), 0)
	}
}

func TestAQueuesThroughputCountsTheRequestsWhoseBatchSucceeded(t *testing.T) {
	b := withFault(chain(1000, 10*sec, &sim.Queue{Batch: 5, Linger: sec}, &sim.Service{}), sim.Fault{Part: "b", Flaky: 0.2})
	run(t, b).near("a", "throughput", 800, 0.05)
}

func TestOnlyABacklogThatKeepsGrowingIsNamed(t *testing.T) {
	// The consumer takes 100 a second.
	for name, c := range map[string]struct {
		rate  sim.Rate
		shape *sim.Shape
		limit *int
		grows bool
	}{
		"a fifth too much":     {rate: 120, grows: true},
		"nearly full":          {rate: 97},
		"a spike that is over": {rate: 80, shape: &sim.Shape{Points: map[time.Duration]sim.Share{20 * sec: 1, 21 * sec: 5, 30 * sec: 5, 31 * sec: 1}}},
		"a line with a limit":  {rate: 200, limit: new(1000)},
	} {
		b := edit(chain(c.rate, 60*sec, &sim.Queue{Consumers: 1, QueueLimit: c.limit}, fixedWork(10*ms)), func(f *sim.Flow) { f.Shape = c.shape })
		if got := run(t, b).Growing; slices.Contains(got, "a") != c.grows {
			t.Errorf("%s: those that grow are %q", name, got)
		}
	}
}

func TestOutcomesTellSuccessesFromFailures(t *testing.T) {
	o := run(t, withFault(chain(1000, 10*sec, takesExactly(sec)), sim.Fault{Part: "a", Flaky: 0.7}))
	got := o.Whole.Outcomes[""]
	o.near("", "p50", 0, 0)
	o.near("", "failed", float64(got.Failed), 0)
	if got.OfSuccesses["p50"] != 1 || !math.IsInf(got.FailuresSlowest["p50"], 1) || o.Whole.Samples[sim.Column{Measure: "p50"}] != got.Ended {
		t.Errorf("got %+v", got)
	}
}

func TestACooldownDoesNotWaitForRequestsThatAreStarved(t *testing.T) {
	// The server takes 1,000 of 1,500 a second, and the others wait for ever.
	for _, s := range []*sim.Service{{Order: "lifo"}, {Order: "priority"}, {Order: "lifo", QueueLimit: new(200)}} {
		s.Work = ms
		b := edit(chain(1200, 20*sec, s), func(f *sim.Flow) { f.Priority = 1 })
		b.Flows["extra"] = sim.Flow{Path: []string{"users", "a"}, Rate: 300}
		ctx := &countedContext{Context: t.Context()}
		r, err := sim.Run(ctx, b)
		if err != nil || ctx.checks > 60 {
			t.Fatalf("got %v after %d checks of the budget", err, ctx.checks)
		}
		failing := map[string]float64{"lifo": 1.0 / 3, "priority": 0.2}[s.Order]
		outcome{t, r, r.Whole}.near("", "error_rate", failing, 0.05)
	}
}

func TestACooldownWaitsForRequestsThatAreOnlyFarBack(t *testing.T) {
	// A spike leaves 10,000 important requests, which take 100 s to work off. The others' turn then comes.
	b := edit(chain(900, 2*sec, &sim.Service{Work: ms, Order: "priority"}), func(f *sim.Flow) {
		f.Priority, f.Shape = 1, &sim.Shape{Points: map[time.Duration]sim.Share{0: 12, sec: 12, sec + ms: 1}}
	})
	b.Flows["extra"] = sim.Flow{Path: []string{"users", "a"}, Rate: 300}
	run(t, b).between("", "failed", 0, 0)
}

func TestAHangWithNoEndOutlastsARedelivery(t *testing.T) {
	// Half of the batches meet the hung node, and ten attempts leave one in a thousand.
	b := chain(20, 2*sec, &sim.Queue{Batch: 1, Redeliver: &sim.Redeliver{After: 30 * sec, Attempts: 10}}, fleet(2, ms))
	run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Hang: true})).between("a", "lost", 0, 1)
}
