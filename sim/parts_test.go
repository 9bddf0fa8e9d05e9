package sim_test

import (
	"fmt"
	"testing"

	"example.com/loadbook/sim"
)

func TestARetryStormOutlivesItsCauseUnlessThereIsABudget(t *testing.T) {
	t.Parallel()
	users := &sim.Users{Timeout: 500 * ms, Retries: 3}
	b := chain(600, 120*sec, servers(1, 1))
	b.Parts["users"] = users
	b.Faults = map[string]sim.Fault{"slow": {Part: "a", From: 10 * sec, To: 15 * sec, Slow: 10}}
	b.Windows = map[string]sim.Window{"before": {0, 9 * sec}, "after": {60 * sec, 120 * sec}}

	storm := run(t, b)
	storm.in("before").near("", "error_rate", 0, 0)
	storm.in("after").near("", "error_rate", 1, 0)
	storm.in("after").near("", "attempts", 4*storm.in("after").of("", "requests"), 0)
	storm.in("after").near("", "p99", 2, 1e-9)

	users.RetryBudget = new(sim.Share(0.1))
	capped := run(t, b)
	capped.in("after").near("", "error_rate", 0, 0)
	capped.between("", "attempts", capped.of("", "requests")+1, 1.1*capped.of("", "requests"))
}

func TestBackoffDoublesAndJitterShortensIt(t *testing.T) {
	users := &sim.Users{RTT: 10 * ms, Retries: 3, Backoff: 100 * ms}
	b := chain(1000, 10*sec, &sim.Service{})
	b.Parts["users"], b.Faults = users, map[string]sim.Fault{"dead": {Part: "a", Down: true}}
	run(t, b).near("", "mean", 0.74, 1e-9)
	users.RetryJitter = 1
	run(t, b).near("", "mean", 0.39, 0.02)
}

// A timeout makes each request travel as an event, where it would otherwise be worked out ahead.
func TestATimeoutThatNeverFiresChangesNothing(t *testing.T) {
	for _, jitter := range []sim.Share{0, 0.05, 0.5} {
		users := &sim.Users{RTT: 20 * ms}
		b := chain(800, 20*sec, servers(1, 1))
		b.Warmup, b.Parts["users"], b.Network.Jitter = sec, users, jitter
		b.Windows = map[string]sim.Window{"brief": {5 * sec, 5*sec + 50*ms}}
		ahead := run(t, b)
		users.Timeout = day
		figures := func(o outcome) string { return fmt.Sprint(o.Whole.Values, o.Windows["brief"].Values) }
		if got, want := figures(run(t, b)), figures(ahead); got != want {
			t.Errorf("with jitter %v:\n%v\n%v", jitter, got, want)
		}
	}
}

func TestFaultsStrikeOneNodeForTheirSpan(t *testing.T) {
	b := chain(1000, 30*sec, &sim.Service{Machines: sim.Machines{Nodes: 4, VCPU: 64}, Work: ms, Spread: "fixed"})
	b.Warmup = 5 * sec
	b.Faults = map[string]sim.Fault{
		"dead": {Part: "a", Node: new(0), From: 0, To: 10 * sec, Down: true},
		"slow": {Part: "a", Node: new(1), From: 10 * sec, To: 20 * sec, Slow: 10},
	}
	b.Windows = map[string]sim.Window{"first": {0, 10 * sec}, "second": {10 * sec, 20 * sec}, "third": {20 * sec, 30 * sec}}
	o := run(t, b)
	o.in("first").near("", "error_rate", 0.25, 0.05)
	o.in("second").near("", "error_rate", 0, 0)
	o.in("second").near("", "p99", 0.010, 1e-9)
	o.in("third").near("", "p999", 0.001, 1e-9)
}

func TestWhatIsStalledCannotHideBehindWhatIsIdle(t *testing.T) {
	b := chain(100, 20*sec, servers(2, 1), servers(1, 1))
	b.Windows = map[string]sim.Window{"bad": {5 * sec, 10 * sec}}
	b.Faults = map[string]sim.Fault{"stall": {Part: "a", Node: new(0), From: 4 * sec, To: 12 * sec, Slow: 1e6}}
	run(t, b).in("bad").near("a", "cpu", 1, 0)

	b.Faults["stall"] = sim.Fault{Part: "b", From: 4 * sec, To: 12 * sec, Slow: 1e6}
	bad := run(t, b).in("bad")
	bad.near("", "cpu", 1, 0)
	bad.near("b", "cpu", 1, 0)
}

func TestAPartCountsWhatItRefuses(t *testing.T) {
	timingOut := postgres(1)
	timingOut.QueueTimeout = 10 * ms
	for name, part := range map[string]sim.Part{
		"a full service":           &sim.Service{Work: ms, QueueLimit: new(0)},
		"a batch that never fills": &sim.Queue{QueueLimit: new(5), Batch: 10, Linger: 10 * ms},
		"a database":               timingOut,
	} {
		t.Run(name, func(t *testing.T) {
			o := run(t, chain(3000, 10*sec, part))
			o.between("", "error_rate", 0.5, 1)
			o.near("a", "refused", o.of("", "failed")/10, 0.01)
		})
	}
}

func TestCoalescingStopsAStampede(t *testing.T) {
	t.Parallel()
	cache := &sim.Cache{}
	b := reading(chain(5000, 20*sec, cache, &sim.Service{Machines: sim.Machines{VCPU: 4}, Work: 50 * ms}), &sim.Keys{Count: 20, Zipf: 1})
	b.Warmup, b.Faults = 200*sec, map[string]sim.Fault{"flush": {Part: "a", From: 10 * sec, Flush: true}}
	b.Windows = map[string]sim.Window{"warm": {0, 10 * sec}}

	stampede := run(t, b)
	stampede.in("warm").near("a", "hit_rate", 1, 0)
	stampede.between("b", "offered", 25, 5000)

	cache.Coalesce = true
	run(t, b).near("b", "offered", 1, 1e-9) // each of 20 keys once, in 20 s
}

func TestEntriesExpireAndStaleOnesCanStillAnswer(t *testing.T) {
	cache := &sim.Cache{TTL: 900 * ms, Coalesce: true}
	b := reading(chain(1000, 100*sec, cache, &sim.Service{Work: 100 * ms, Spread: "fixed"}), &sim.Keys{Count: 1})
	b.Warmup = sec
	run(t, b).near("a", "hit_rate", 0.9, 0.01)

	cache.ServeStale = true
	o := run(t, b)
	o.near("a", "hit_rate", 1, 0)
	o.near("b", "offered", 1, 0.02)
}

func TestAWriteDropsItsKey(t *testing.T) {
	b := reading(chain(900, 100*sec, &sim.Cache{}, &sim.Service{}), &sim.Keys{Count: 10})
	b.Flows["writes"] = sim.Flow{Path: []string{"users", "a", "b"}, Rate: 100, Keys: &sim.Keys{Count: 10}}
	run(t, b).near("a", "hit_rate", 0.9, 0.01)
}

func TestAQueueAnswersAtOnceAndSendsBatches(t *testing.T) {
	queue := &sim.Queue{Batch: 100, Linger: sec, Consumers: 1}
	b := chain(3000, 60*sec, queue, postgres(1))
	o := run(t, b)
	o.near("", "p99", 0, 0)
	o.near("b", "offered", 30, 0.01)
	o.near("b", "count", o.of("", "requests"), 0)
	o.between("a", "lag", 0.030, 0.045)
	o.near("a", "peak_depth", 99, 0)

	queue.Linger = 10 * ms
	run(t, b).near("b", "offered", 3000.0/31, 0.02)
}

func TestAFullQueueRefusesAndAFailedBatchIsLost(t *testing.T) {
	b := chain(2000, 50*sec, &sim.Queue{Consumers: 1, QueueLimit: new(50)}, servers(1, 1))
	o := run(t, b)
	o.near("", "error_rate", 0.5, 0.02)
	o.near("a", "peak_depth", 50, 0)
	o.near("a", "lost", 0, 0)

	b.Faults = map[string]sim.Fault{"dead": {Part: "b", Down: true}}
	o = run(t, b)
	o.near("a", "lost", o.of("", "requests"), 0)
}

func TestAHedgeGoesToAnotherNode(t *testing.T) {
	leaves := &sim.Service{Machines: sim.Machines{Nodes: 10, VCPU: 100}, Work: ms, Spread: "fixed"}
	root := &sim.Service{FanOut: 10}
	b := chain(100, 10*sec, root, leaves)
	b.Faults = map[string]sim.Fault{"slow": {Part: "b", Node: new(3), Slow: 100}}
	run(t, b).near("", "p50", 0.100, 1e-9)

	root.HedgeAfter = 2 * ms
	o := run(t, b)
	o.near("", "p999", 0.003, 1e-9)
	o.near("b", "offered", 11*o.of("", "offered"), 0.001)
}

func TestWhatADeadNodeRefusesIsNotCPUDemand(t *testing.T) {
	b := chain(500, 100*sec, servers(1, 1))
	b.Faults = map[string]sim.Fault{"dead": {Part: "a", From: 50 * sec, Down: true}}
	run(t, b).near("a", "cpu", 0.25, 0.03)
}
