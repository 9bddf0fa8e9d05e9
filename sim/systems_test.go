package sim_test

// Random call trees and stores, under random faults. Run itself checks that every request and message
// ends once, and that every thread, connection, lock and place in a bulkhead is given back.

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

func (d dice) stalls() *sim.Stalls {
	return oneOf(d, nil, nil, &sim.Stalls{Every: 300 * ms, Lasting: 30 * ms})
}

func (d dice) hardware() sim.Machines {
	m := d.machines()
	m.Stalls, m.Bandwidth = d.stalls(), oneOf[sim.ByteRate](d, 0, 1e7)
	return m
}

func (d dice) store() *sim.Store {
	s := &sim.Store{
		Shards: d.IntN(4), Replicas: 1 + d.IntN(5), Placement: oneOf(d, "ring", "modulo", "range"), ReplicationDelay: d.time(),
		ReadFrom: oneOf(d, "leader", "any", "nearest"), Failover: oneOf(d, nil, new(d.time()), new(100*ms)), Leaderless: d.flag(),
		VCPU: d.IntN(3), Regions: d.regions(), Stalls: d.stalls(), Bandwidth: oneOf[sim.ByteRate](d, 0, 1e7),
		WritesPerVCPU: oneOf[sim.Rate](d, 0, 2000), ReadsPerVCPU: 5000, DiskSync: d.time() / 4, Connections: oneOf(d, 0, 3, 50), QueueTimeout: d.time(),
		WakeCost: d.time() / 50, WakeOverlap: oneOf[sim.Share](d, 0, 0.4), WorkUnderLock: oneOf[sim.Share](d, 0, 0.25),
	}
	s.WriteQuorum, s.ReadQuorum = 1+d.IntN(s.Replicas), 1+d.IntN(s.Replicas)
	return s
}

func (d dice) service() *sim.Service {
	return &sim.Service{
		Machines: d.hardware(), Work: d.time() / 4, Latency: d.time(), Threads: oneOf(d, 0, 2, 30), QueueLimit: d.limit(), ItemWork: new(d.time() / 10),
		FanOut: d.IntN(3), HedgeAfter: oneOf(d, 0, 0, 5*ms),
		Autoscale: oneOf(d, nil, &sim.Autoscale{Target: 0.2, Every: 100 * ms, Boot: 4 * d.time(), Max: 6, Calm: 5 * d.time()}),
	}
}

func (d dice) path(parts []string) []string {
	d.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	length := 1 + d.IntN(3)
	if parts[length-1] == "balancer" {
		length++
	}
	return slices.Clone(parts[:length])
}

// steps names some of the first calls, so that no cycle can form.
func (d dice) steps(calls int) sim.Steps {
	var steps sim.Steps
	for range min(d.IntN(3), calls) {
		names := []string{fmt.Sprint("call", d.IntN(calls)), fmt.Sprint("call", d.IntN(calls))}
		steps = append(steps, names[:1+d.IntN(2)])
	}
	return steps
}

func (d dice) call(parts []string, before int) sim.Call {
	c := sim.Call{
		Path: d.path(parts), Then: d.steps(before), Op: oneOf(d, "", "read", "write"), Keys: oneOf(d, nil, &sim.Keys{Count: 30, Space: "own"}), Size: oneOf[sim.Bytes](d, 0, 5000),
		Chance: oneOf(d, nil, new(sim.Share(0.5))), Times: oneOf(d, 1, 1, 3), AtOnce: d.IntN(3), Timeout: 5 * d.time(), Retries: d.IntN(2), Backoff: d.time(),
		RetryJitter: 0.5, RetryBudget: oneOf(d, nil, new(sim.Share(0.2))), HedgeAfter: oneOf(d, 0, 0, 5*ms), Optional: d.flag(), Wait: oneOf(d, nil, nil, new(false)),
		Breaker: oneOf(d, nil, &sim.Breaker{OpenAbove: 0.5, Over: 4, OpenFor: 50 * ms}), Bulkhead: oneOf(d, 0, 2),
	}
	c.WaitFor = d.IntN(c.Times + 1)
	return c
}

// outages strikes random nodes of a part, often and briefly.
func (d dice) outages(b *sim.Board, part string, nodes, count int) *sim.Board {
	for range count {
		from := time.Duration(d.Int64N(int64(b.Duration)))
		f := oneOf(d, sim.Fault{Down: true}, sim.Fault{Down: true}, sim.Fault{Flaky: 0.3})
		f.Part, f.Node, f.From, f.To = part, new(d.IntN(nodes)), from, oneOf(d, 0, from+10*ms, from+150*ms, from+400*ms)
		withFault(b, f)
	}
	return b
}

// system is a board of every kind, with a random tree of calls.
func (d dice) system() *sim.Board {
	b := d.board()
	b.Warmup, b.Duration, b.Faults, b.Calls = b.Warmup/5, sec, nil, map[string]sim.Call{}
	store := d.store()
	b.Parts["service"], b.Parts["second"], b.Parts["store"] = d.service(), d.service(), store
	b.Parts["limiter"] = &sim.Limiter{Machines: d.hardware(), Limit: 50, Window: oneOf(d, 0, 100*ms), PerKey: d.flag()}
	b.Parts["balancer"] = &sim.Balancer{Machines: d.hardware(), Choice: d.choice(), AvoidTried: d.flag(), HealthCheck: oneOf(d, nil, &sim.HealthCheck{Every: 50 * ms})}
	cache, queue := b.Parts["cache"].(*sim.Cache), b.Parts["queue"].(*sim.Queue)
	cache.Placement, cache.OnWrite = oneOf(d, "", "ring", "modulo"), oneOf(d, "drop", "store")
	queue.Partitions, queue.Redeliver = d.IntN(4), oneOf(d, nil, &sim.Redeliver{After: d.time(), Attempts: 3, Backoff: d.time()})
	parts := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Parts)), func(name string) bool { return name == "users" })
	for i := range 4 {
		b.Calls[fmt.Sprint("call", i)] = d.call(parts, i)
	}
	for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
		f := b.Flows[name]
		f.Path, f.Then, f.Size, f.Rate = append([]string{"users"}, d.path(parts)...), d.steps(4), oneOf[sim.Bytes](d, 0, 1000), f.Rate/4
		b.Flows[name] = f
	}
	for range 3 {
		d.outages(b, oneOf(d, parts...), 1, 1)
	}
	withFault(b, sim.Fault{Part: oneOf(d, "cache", "service"), From: 500 * ms, ScaleTo: 1 + d.IntN(5)})
	return d.outages(b, "store", store.Replicas, 3)
}

func TestRandomSystemsEndAndRepeat(t *testing.T) {
	t.Parallel()
	count, ran := testneeds.Repeats(60, 400), 0
	eachSeed(t, count, func(t *testing.T, d dice) {
		b := d.system()
		for kind := range sim.Kinds() {
			if b.Parts[kind] == nil {
				t.Fatalf("random systems lack the kind %s", kind)
			}
		}
		b.Notes()
		b.Edges()
		b.NoAccounts = b.Seed%3 == 0
		plain, err := brief.Run(t.Context(), b)
		if isTooMuch(err) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		ran++
		if accounts := len(plain.Whole.Accounts); (accounts == 0) != b.NoAccounts {
			t.Errorf("with NoAccounts %t, there are %d accounts", b.NoAccounts, accounts)
		}
		b.Windows, b.Timelines = map[string]sim.Window{"first": {0, 300 * ms}}, []sim.Timeline{{To: b.Duration, Buckets: 7}}
		b.Traces = []sim.Pick{{Flow: "flow0", At: "p90"}, {Flow: "flow0", At: "failed"}}
		b.FarTail, b.NoAccounts = b.Seed%2 == 0, false
		watched := runBriefly(t, b)
		for i, column := range plain.Columns {
			if got, want := watched.Whole.Values[i], plain.Whole.Values[i]; !sameBits(got, want) {
				t.Errorf("with a window, a timeline, accounts and traces, %v is %v and not %v", column, got, want)
			}
		}
		checkAccounts(watched)
		checkAccounts(watched.in("first"))
		for i, measure := range []string{"requests", "failed"} {
			checkTrace(t, watched.Traces[i])
			if n := watched.of("flow0", measure); (n > 0) != (len(watched.Traces[i].Bars) > 0) {
				t.Errorf("with %g %s, a trace has %d bars", n, measure, len(watched.Traces[i].Bars))
			}
		}
		for _, column := range plain.Columns {
			if !slices.ContainsFunc(sim.Measures(), func(m sim.Measure) bool { return m.Name == column.Measure }) {
				t.Errorf("%s is not among the measures", column.Measure)
			}
		}
	})
	if ran < count*3/4 {
		t.Errorf("only %d systems ran", ran)
	}
}

func (d dice) underFaults(s *sim.Store) *sim.Board {
	s.Shards = 1
	b := readsAndWrites(200, 2*sec, 1+d.IntN(30), s)
	_, b.Network = threeRegions()
	b.Seed, b.Parts["users"] = d.Int64N(1000), &sim.Users{Regions: d.regions()}
	return d.outages(b, "a", s.Replicas, 8)
}

func TestOverlappingQuorumsNeverReadStale(t *testing.T) {
	staleWithout := 0
	eachSeed(t, 200, func(t *testing.T, d dice) {
		s := d.store()
		s.Leaderless = true
		stale := runBriefly(t, d.underFaults(s)).of("reads", "stale_reads")
		switch {
		case stale > 0 && s.WriteQuorum+s.ReadQuorum > s.Replicas:
			t.Errorf("%g of the reads of %+v were stale", stale, s)
		case stale > 0:
			staleWithout++
		}
	})
	if staleWithout < 20 {
		t.Errorf("only %d stores without an overlap read stale", staleWithout)
	}
}

func TestAMajorityNeverLosesAnAnsweredWrite(t *testing.T) {
	count, lostWithout := testneeds.Repeats(100, 400), 0
	eachSeed(t, count, func(t *testing.T, d dice) {
		s := d.store()
		s.Leaderless, s.ReadFrom, s.Failover = false, "leader", new(d.time())
		s.WriteQuorum = oneOf(d, 1, s.Replicas/2+1, s.WriteQuorum)
		o := runBriefly(t, d.underFaults(s))
		switch lost := o.of("a", "lost"); {
		case lost > 0 && 2*s.WriteQuorum > s.Replicas:
			t.Errorf("%+v lost %g writes", s, lost)
		case lost > 0:
			lostWithout++
		}
	})
	if lostWithout < count/20 {
		t.Errorf("only %d stores without a majority lost writes", lostWithout)
	}
}
