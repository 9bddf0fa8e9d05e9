package sim_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

func takes(latency time.Duration) *sim.Service { return &sim.Service{Latency: latency} }

func takesExactly(latency time.Duration) *sim.Service {
	return &sim.Service{Latency: latency, Spread: "fixed"}
}

// calling sends a flow to a part named a, which makes some steps. Every call without a path goes to b.
func calling(rate sim.Rate, duration time.Duration, b sim.Part, steps sim.Steps, calls map[string]sim.Call) *sim.Board {
	board := edit(chain(rate, duration, &sim.Service{}, b), func(f *sim.Flow) { f.Path, f.Then = []string{"users", "a"}, steps })
	for name, c := range calls {
		if c.Path == nil {
			c.Path = []string{"b"}
			calls[name] = c
		}
	}
	board.Calls = calls
	return board
}

// callingOnce has one call, named x.
func callingOnce(rate sim.Rate, duration time.Duration, b sim.Part, x sim.Call) *sim.Board {
	return calling(rate, duration, b, sim.Steps{{"x"}}, map[string]sim.Call{"x": x})
}

func TestCallsInOrderAddUpAndSideBySideTakeTheLongest(t *testing.T) {
	three := func(steps sim.Steps) outcome {
		return run(t, calling(1000, 60*sec, takes(10*ms), steps, map[string]sim.Call{"x": {}}))
	}
	copies := func(c sim.Call) outcome { return run(t, callingOnce(1000, 60*sec, takes(10*ms), c)) }
	for _, inOrder := range []outcome{three(sim.Steps{{"x"}, {"x"}, {"x"}}), copies(sim.Call{Times: 3, AtOnce: 1})} {
		inOrder.near("", "mean", 0.030, 0.01)
		inOrder.near("", "p99", 0.0841, 0.02)
		inOrder.near("x", "p90", 0.010*math.Log(10), 0.02)
		inOrder.near("x", "p95", 0.010*math.Log(20), 0.02)
		inOrder.near("x", "requests", 3*inOrder.of("", "requests"), 0.001)
	}
	for _, sideBySide := range []outcome{three(sim.Steps{{"x", "x", "x"}}), copies(sim.Call{Times: 3})} {
		sideBySide.near("", "mean", 0.01833, 0.01)
		sideBySide.near("", "p99", 0.0570, 0.02)
	}
	copies(sim.Call{Times: 3, WaitFor: 2}).near("", "mean", 0.00833, 0.01)
}

func TestATimeoutWithRetriesMatchesItsExactValues(t *testing.T) {
	o := run(t, callingOnce(1000, 100*sec, takes(10*ms), sim.Call{Timeout: 10 * ms, Retries: 2}))
	o.near("", "error_rate", 0.0498, 0.04)
	o.near("x", "attempts", 1.503*o.of("x", "requests"), 0.005)
	o.near("", "p99", 0.030, 0)
}

func TestAHedgeTakesTheSoonerOfTwo(t *testing.T) {
	// It waits for the first for up to its mean, and then for the sooner of two.
	want := 0.010*(1-1/math.E) + 0.005/math.E
	run(t, callingOnce(1000, 60*sec, takes(10*ms), sim.Call{HedgeAfter: 10 * ms})).near("", "mean", want, 0.01)
}

func TestRetriesMultiplyThroughLayers(t *testing.T) {
	b := calling(100, 2*sec, &sim.Service{}, sim.Steps{{"x"}}, map[string]sim.Call{
		"x": {Retries: 2, Then: sim.Steps{{"y"}}},
		"y": {Path: []string{"c"}, Retries: 2},
	})
	b.Parts["users"], b.Parts["c"] = &sim.Users{Retries: 2}, &sim.Service{}
	o := run(t, withFault(b, sim.Fault{Part: "c", Down: true}))
	o.near("c", "offered", 27*o.of("load", "offered"), 1e-9)
}

func TestAFailureEndsTheStepsUnlessItIsOptional(t *testing.T) {
	five := sim.Steps{{"x"}, {"x"}, {"x"}, {"x"}, {"x"}}
	flaky := func(x sim.Call) outcome {
		return run(t, withFault(calling(1000, 60*sec, &sim.Service{}, five, map[string]sim.Call{"x": x}), sim.Fault{Part: "b", Flaky: 0.01}))
	}
	o := flaky(sim.Call{})
	o.near("", "error_rate", 0.0490, 0.05)
	o.near("x", "requests", o.of("", "requests")*(1-math.Pow(0.99, 5))/0.01, 0.003)
	for _, spared := range []sim.Call{{Optional: true}, {Wait: new(false)}} {
		o = flaky(spared)
		o.near("", "error_rate", 0, 0)
		o.near("x", "error_rate", 0.01, 0.06)
		o.near("x", "requests", 5*o.of("", "requests"), 0)
	}
}

func TestTheFirstFailureDoesNotWaitForTheCallsBesideIt(t *testing.T) {
	b := calling(100, sec, takesExactly(sec), sim.Steps{{"x", "y"}}, map[string]sim.Call{"x": {}, "y": {Timeout: 5 * ms}})
	run(t, b).near("", "p99", 0.005, 0)
}

func TestACallCanBeMadeByChanceOrNotWaitedFor(t *testing.T) {
	o := run(t, callingOnce(1000, 20*sec, takesExactly(sec), sim.Call{Chance: new(sim.Share(0.25))}))
	o.near("", "mean", 0.25, 0.04)
	o = run(t, callingOnce(100, 20*sec, takesExactly(sec), sim.Call{Wait: new(false), Times: 4, AtOnce: 2}))
	o.near("", "p999", 0, 0)
	o.near("x", "offered", 400, 0.08)
}

func TestThreadsWithNoWaitingRoomMatchErlangB(t *testing.T) {
	b := callingOnce(80, 2000*sec, takes(100*ms), sim.Call{})
	b.Parts["a"] = &sim.Service{Threads: 10, QueueLimit: new(0)}
	run(t, b).near("", "error_rate", 0.1217, 0.03)

	// A thread is held through the rest of a path as well.
	run(t, chain(80, 2000*sec, b.Parts["a"], takes(100*ms))).near("", "error_rate", 0.1217, 0.03)
}

func TestABulkheadMatchesErlangBOnEachNode(t *testing.T) {
	b := callingOnce(160, 1000*sec, takes(100*ms), sim.Call{Bulkhead: 10})
	b.Parts["a"] = &sim.Service{Machines: sim.Machines{Nodes: 2}}
	run(t, b).near("x", "refused", 160*0.1217, 0.03)
}

func TestABreakerOpensTriesOnceAndCloses(t *testing.T) {
	b := callingOnce(100, 60*sec, takesExactly(ms), sim.Call{Breaker: &sim.Breaker{OpenAbove: 0.5, Over: 20, OpenFor: 10 * sec}})
	b.Windows = map[string]sim.Window{"outage": {10 * sec, 35 * sec}, "still open": {35 * sec, 40 * sec}, "after": {41 * sec, 60 * sec}}
	o := run(t, withFault(b, sim.Fault{Part: "b", Down: true, From: 10 * sec, To: 35 * sec}))
	o.in("outage").near("b", "offered", (11+2)/25.0, 1e-9) // eleven of twenty, and two trials
	o.in("still open").near("x", "error_rate", 1, 0)
	o.in("still open").near("b", "offered", 0, 0)
	o.in("after").near("x", "error_rate", 0, 0)
}

func TestALimiterMatchesItsExactValues(t *testing.T) {
	run(t, chain(200, 500*sec, &sim.Limiter{Limit: 100})).near("", "throughput", 66.67, 0.01)
	run(t, chain(200, 100*sec, &sim.Limiter{Limit: 100, Burst: 500})).near("", "throughput", 105, 0.002)
	run(t, chain(300, 100*sec, &sim.Limiter{Limit: 100, Window: 2 * sec})).near("", "throughput", 100, 0)
	run(t, chain(600, 100*sec, &sim.Limiter{Machines: sim.Machines{Nodes: 2}, Limit: 100, Window: 2 * sec})).near("", "throughput", 200, 0)

	b := reading(chain(1000, 20*sec, &sim.Limiter{Limit: 10, Window: sec, PerKey: true}), &sim.Keys{Count: 1, Space: "noisy"})
	b.Flows["quiet"] = sim.Flow{Path: []string{"users", "a"}, Rate: 100, Keys: &sim.Keys{Count: 1000}}
	o := run(t, b)
	o.near("load", "throughput", 10, 0)
	o.near("quiet", "error_rate", 0, 0)
}

func TestStallsHoldUpTheRequestsThatMeetThem(t *testing.T) {
	stalls := sim.Machines{VCPU: 1000, Stalls: &sim.Stalls{Every: 900 * ms, Lasting: 100 * ms}}
	for _, part := range []sim.Part{&sim.Service{Machines: stalls}, &sim.Limiter{Machines: stalls, Limit: 1e6, Burst: 1000}, &sim.Database{Machines: stalls}} {
		o := run(t, chain(10, 10000*sec, part))
		o.near("", "mean", 0.1*0.1, 0.06) // a tenth meet one, and what is left of it is as long as a whole one
		o.near("", "p99", 0.1*math.Log(10), 0.06)
	}
	run(t, chain(1, 10000*sec, &sim.Service{Machines: stalls, Work: 9 * sec, Spread: "fixed"})).near("", "mean", 10.01, 0.005)
}

func TestAHealthCheckDropsADeadNodeAndTakesItBack(t *testing.T) {
	b := chain(200, 60*sec, &sim.Balancer{HealthCheck: &sim.HealthCheck{Every: 5 * sec, Misses: 2}}, &sim.Service{Machines: sim.Machines{Nodes: 2}, Work: ms})
	b.Warmup, b.Windows = 3*sec, map[string]sim.Window{"unnoticed": {11 * sec, 20 * sec}, "dropped": {20 * sec, 45 * sec}, "back": {45 * sec, 60 * sec}}
	o := run(t, withFault(b, sim.Fault{Part: "b", Node: new(1), Down: true, From: 11 * sec, To: 41 * sec}))
	o.in("unnoticed").near("", "error_rate", 0.5, 0.08)
	o.in("dropped").near("", "error_rate", 0, 0)
	o.in("dropped").near("b", "busy", 0.2, 0.06)
	o.in("back").near("b", "busy", 0.1, 0.12)
}

func TestABalancerCanAvoidTheNodesThatWereTried(t *testing.T) {
	for avoid, want := range map[bool]float64{false: 0.25, true: 0} {
		b := chain(200, 30*sec, &sim.Balancer{AvoidTried: avoid}, &sim.Service{Machines: sim.Machines{Nodes: 2}})
		b.Parts["users"] = &sim.Users{Retries: 1}
		run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Down: true})).near("", "error_rate", want, 0.08)
	}
	slowNode := fixed(10 * ms)
	slowNode.Nodes = 2
	b := chain(100, 10*sec, &sim.Service{HedgeAfter: 20 * ms}, &sim.Balancer{AvoidTried: true}, slowNode)
	run(t, withFault(b, sim.Fault{Part: "c", Node: new(0), Slow: 100})).near("", "p999", 0.030, 0)
}

func TestAutoscalingPaysAtOnceServesLateAndShrinksAfterCalm(t *testing.T) {
	s := &sim.Service{Work: 10 * ms, Spread: "fixed", Autoscale: &sim.Autoscale{Target: 0.5, Every: 10 * sec, Boot: 25 * sec, Min: 4, Max: 20, Calm: 60 * sec}}
	b := edit(chain(330, 300*sec, s), func(f *sim.Flow) {
		f.Shape = &sim.Shape{Points: map[time.Duration]sim.Share{100 * sec: 1, 100*sec + 1: 0.1}}
	})
	b.Windows = map[string]sim.Window{"first": {0, 10 * sec}, "booting": {10 * sec, 35 * sec}, "grown": {40 * sec, 100 * sec}, "calm": {100 * sec, 160 * sec}, "shrunk": {161 * sec, 300 * sec}}
	o := run(t, b)
	o.in("first").near("a", "nodes_in_use", 4, 0)
	o.in("booting").near("a", "nodes_in_use", 7, 0) // 3.3 busy nodes at 50%
	o.in("booting").near("a", "busy", 0.825, 0.06)
	o.in("grown").near("a", "busy", 3.3/7, 0.06)
	o.in("calm").near("a", "nodes_in_use", 7, 0)
	o.in("shrunk").near("a", "nodes_in_use", 4, 0)
	if got := o.Portraits["a"].Lines; got[0] != "4 → 7 → 4 nodes" {
		t.Errorf("its portrait says %q", got)
	}
}

func TestANodeThatIsScaledAwayFinishesItsRequests(t *testing.T) {
	s := takesExactly(10 * sec)
	s.Nodes = 3
	o := run(t, withFault(chain(300, 40*sec, s), sim.Fault{Part: "a", From: 10 * sec, ScaleTo: 1}))
	o.near("", "error_rate", 0, 0)
	o.near("a", "nodes_in_use", 2, 0.002)
}

func TestADeadlockIsNamed(t *testing.T) {
	t.Parallel()
	b := callingOnce(100, sec, &sim.Service{}, sim.Call{Path: []string{"a"}})
	b.Parts["a"] = &sim.Service{Threads: 1}
	if _, err := sim.Run(t.Context(), b); err == nil || !strings.HasPrefix(err.Error(), "parts.a: this board deadlocks") {
		t.Errorf("got %v", err)
	}
}

func TestAMillionCopiesRun(t *testing.T) {
	for _, x := range []sim.Call{{Times: 1e6, AtOnce: 100}, {Times: 1e6, AtOnce: 2, Bulkhead: 1, Optional: true}} {
		b := edit(callingOnce(0, 1, takesExactly(ms), x), func(f *sim.Flow) { f.Clients = 1 })
		b.Duration = 1000 * sec
		b.Parts["users"] = &sim.Users{RTT: 1000 * sec}
		run(t, b).near("x", "requests", 1e6, 0)
	}
}

func TestCallsThatMakeNoSenseAreNamedWithTheirPlace(t *testing.T) {
	for want, calls := range map[string]map[string]sim.Call{
		`traffic.load.then.0.0: the board has no call "x"`:                              {"y": {}},
		"calls.x.then.0.0: b is a part, and this is a list of calls":                    {"x": {Then: sim.Steps{{"b"}}}},
		"calls.y.then.1.1: these calls form a cycle, and would never end: x makes y ma": {"x": {Then: sim.Steps{{"y"}}}, "y": {Then: sim.Steps{{"z"}, {"z", "x"}}}, "z": {}},
		"calls.x.wait_for: wait_for is 3, but times is 2":                               {"x": {Times: 2, WaitFor: 3}},
		"calls.x.path.0: users can only start a flow's path":                            {"x": {Path: []string{"users", "b"}}},
		"calls.b: a call needs a name that no part or flow has":                         {"x": {}, "b": {}},
		"calls.x: one request would make about 1,000,001,000,000 calls":                 {"x": {Times: 1e6, Then: sim.Steps{{"y"}}}, "y": {Times: 1e6}},
		"traffic.load: this run would take about":                                       {"x": {Times: 1e6}},
	} {
		if _, err := sim.Run(t.Context(), calling(1000, sec, &sim.Service{}, sim.Steps{{"x"}}, calls)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAWindowCarriesAFractionOver(t *testing.T) {
	run(t, chain(200, 60*sec, &sim.Limiter{Limit: 100.0 / 60, Window: sec})).near("", "throughput", 100.0/60, 1e-9)
}

func TestScalingInTakesADeadNodeFirst(t *testing.T) {
	for node := range 4 {
		fixed := &sim.Service{Machines: sim.Machines{Nodes: 4}, Work: ms}
		scaled := &sim.Service{Machines: sim.Machines{Nodes: 4}, Work: ms, Autoscale: &sim.Autoscale{Target: 0.6, Every: 5 * sec}}
		for _, part := range []sim.Part{fixed, scaled, &sim.Cache{Machines: sim.Machines{Nodes: 4}, Placement: "ring"}} {
			b := withFault(reading(chain(100, 30*sec, part), &sim.Keys{Count: 100}), sim.Fault{Part: "a", Node: new(node), From: sec, Down: true})
			if part != scaled {
				withFault(b, sim.Fault{Part: "a", From: 5 * sec, ScaleTo: 3})
				withFault(b, sim.Fault{Part: "a", From: 8 * sec, ScaleTo: 4}) // which must not bring it back
			}
			b.Windows = map[string]sim.Window{"late": {10 * sec, 30 * sec}}
			run(t, b).in("late").near("", "error_rate", 0, 0)
		}
	}
}

func TestAnAutoscalerLeavesADeadNodeOutOfItsMean(t *testing.T) {
	// The survivor is fully busy, so the two nodes should be 2 × 100% ÷ 60%.
	s := &sim.Service{Work: 10 * ms, Autoscale: &sim.Autoscale{Target: 0.6, Every: 10 * sec, Min: 2}}
	b := chain(110, 15*sec, &sim.Balancer{HealthCheck: &sim.HealthCheck{Every: ms}}, s)
	got := run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), Down: true})).Scalings["b"]
	if want := []sim.Scaling{{At: 10 * sec, From: 2, To: 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestHealthChecksCostNothingWhileNothingChanges(t *testing.T) {
	b := chain(10, 60*sec, &sim.Balancer{HealthCheck: &sim.HealthCheck{Every: us, Misses: 3}}, &sim.Service{Machines: sim.Machines{Nodes: 100}})
	o := run(t, withFault(b, sim.Fault{Part: "b", Node: new(0), From: sec, To: 50 * sec, Down: true}))
	o.near("", "error_rate", 0, 0)
	if o.Events > 10_000 {
		t.Errorf("the run took %d events", o.Events)
	}
}

func TestAServiceThatOnlyWaitsNeedsNoVCPU(t *testing.T) {
	// With no jitter the copies arrive at one instant. Had they to queue for the one vCPU, most would find its queue full.
	provider := takesExactly(10 * ms)
	provider.VCPU, provider.QueueLimit = 1, new(1)
	got := run(t, callingOnce(100, 10*sec, provider, sim.Call{Times: 20}))
	if failing := got.of("load", "error_rate"); failing != 0 {
		t.Errorf("%g of the requests fail", failing)
	}
}
