package sim_test

// Run itself checks that every call ends once, that the rows sum to the writes
// committed, and that no read misses or doubles a row. These tests give it odd boards.

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

type dice struct{ *rand.Rand }

func oneOf[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

func eachSeed(t *testing.T, count int, test func(t *testing.T, d dice)) {
	for seed := range count {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, dice{rand.New(rand.NewPCG(uint64(seed), 0))}) })
	}
}

func (d dice) regions() []string {
	regions, _ := threeRegions()
	return oneOf(d, nil, nil, regions, regions[1:], regions[2:])
}

func (d dice) machines() sim.Machines {
	return sim.Machines{Nodes: d.IntN(5), VCPU: d.IntN(4), Regions: d.regions()}
}

func (d dice) time() time.Duration { return oneOf(d, 0, 100*us, ms, 5*ms, 40*ms) }
func (d dice) flag() bool          { return d.IntN(2) == 0 }
func (d dice) limit() *int         { return oneOf(d, nil, new(0), new(3)) }

func (d dice) choice() sim.Choice {
	return sim.Choice{Routing: oneOf(d, "random", "round_robin", "two_choices", "least_loaded"), LoadAge: d.time()}
}

func (d dice) resize() *sim.Resize {
	return &sim.Resize{
		Watch: oneOf(d, 20*ms, 200*ms), Provision: oneOf(d, 0, 50*ms, 500*ms), Work: d.time(),
		Target: 20, GrowAbove: 22, ShrinkBelow: 18, ShrinkAfter: oneOf(d, 0, 300*ms),
	}
}

func (d dice) database() *sim.Database {
	return &sim.Database{
		Machines: d.machines(), Choice: d.choice(), Rows: d.IntN(12),
		WritesPerVCPU: oneOf[sim.Rate](d, 0, 500, 5000), ReadsPerVCPU: oneOf[sim.Rate](d, 0, 500), RowRead: d.time() / 100,
		DiskSync: d.time(), QueryRateLimit: oneOf[sim.Rate](d, 0, 400), Connections: oneOf(d, 0, 1, 20), QueueTimeout: d.time(),
		WakeCost: d.time() / 10, WakeExponent: 0.6, WakeOverlap: oneOf[sim.Share](d, 0, 0.4, 1), WorkUnderLock: oneOf[sim.Share](d, 0, 0.25, 1),
		Aggregate: oneOf(d, 0, 0, 100*ms), Resize: oneOf(d, nil, d.resize()),
	}
}

func (d dice) board() *sim.Board {
	_, network := threeRegions()
	network.Jitter, network.LocalRTT = oneOf[sim.Share](d, 0, 0.2), d.time()/10
	b := &sim.Board{Seed: d.Int64N(1000), Warmup: oneOf(d, 0, sec), Duration: 2 * sec, Network: network, Flows: map[string]sim.Flow{}, Faults: map[string]sim.Fault{}}
	b.Parts = map[string]sim.Part{
		"users": &sim.Users{
			Regions: d.regions(), RTT: ms + d.time(), Timeout: 10 * d.time(), Retries: d.IntN(3),
			Backoff: d.time(), RetryJitter: 0.5, RetryBudget: oneOf(d, nil, new(sim.Share(0.2))),
		},
		"service": &sim.Service{
			Machines: d.machines(), Work: d.time(), Spread: oneOf(d, "exponential", "fixed", "lognormal"), Sigma: 1,
			QueueLimit: d.limit(), FanOut: d.IntN(5), HedgeAfter: d.time(),
		},
		"database": d.database(),
		"balancer": &sim.Balancer{Machines: d.machines(), Choice: d.choice()},
		"cache":    &sim.Cache{Machines: d.machines(), Entries: d.IntN(9), TTL: 5 * d.time(), TTLJitter: 0.3, Work: d.time(), Coalesce: d.flag(), ServeStale: d.flag()},
		"queue":    &sim.Queue{Machines: d.machines(), QueueLimit: d.limit(), Batch: d.IntN(8), Linger: d.time(), Consumers: d.IntN(3)},
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Parts)), func(name string) bool { return name == "users" })
	for i := range 1 + d.IntN(3) {
		d.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		length := 1 + d.IntN(len(names)-1)
		if names[length-1] == "balancer" {
			length++
		}
		f := sim.Flow{Path: append([]string{"users"}, names[:length]...), Op: oneOf(d, "read", "write"), Keys: &sim.Keys{Count: 1 + d.IntN(20), Zipf: 1}}
		if f.Clients = oneOf(d, 0, 0, 3); f.Clients == 0 {
			f.Rate, f.Shape = 200, oneOf(d, nil, &sim.Shape{Rise: 200 * ms, Decay: 1.3})
		}
		b.Flows[fmt.Sprint("flow", i)] = f
	}
	for i := range d.IntN(4) {
		from := time.Duration(d.Int64N(int64(b.Duration)))
		f := oneOf(d, sim.Fault{Part: oneOf(d, names...), Down: true}, sim.Fault{Part: oneOf(d, "service", "database", "cache"), Slow: 5}, sim.Fault{Part: "cache", Flush: true})
		f.Node, f.From, f.To = oneOf(d, nil, new(0)), from, oneOf(d, 0, from+300*ms)
		b.Faults[fmt.Sprint("fault", i)] = f
	}
	return b
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// isTooMuch reports whether a random board passed its budget, or has parts that wait for each other.
func isTooMuch(err error) bool {
	p, _ := errors.AsType[sim.Problem](err)
	return p.Limit || strings.Contains(p.Message, "deadlocks")
}

func TestRandomBoardsEndAndRepeat(t *testing.T) {
	t.Parallel()
	count, ran := testneeds.Repeats(100, 400), 0
	eachSeed(t, count, func(t *testing.T, d dice) {
		b := d.board()
		plain, err := brief.Run(t.Context(), b)
		if isTooMuch(err) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		ran++
		b.Windows = map[string]sim.Window{"first": {0, 700 * ms}, "second": {700 * ms, b.Duration}}
		b.Timelines = []sim.Timeline{{From: ms, To: b.Duration, Buckets: 7, Log: true}}
		watched := runBriefly(t, b)
		if !slices.EqualFunc(plain.Whole.Values, watched.Whole.Values, sameBits) {
			t.Errorf("a second run, with windows and a timeline, differs:\n%v\n%v", plain.Whole.Values, watched.Whole.Values)
		}
		for _, measure := range []string{"requests", "failed", "attempts"} {
			watched.near("", measure, watched.in("first").of("", measure)+watched.in("second").of("", measure), 0)
		}
		watched.between("", "busy", 0, 1)
		for _, column := range plain.Columns {
			if !slices.ContainsFunc(sim.Measures(), func(m sim.Measure) bool { return m.Name == column.Measure }) {
				t.Errorf("%s is not among the measures", column.Measure)
			}
		}
	})
	if ran < count*39/40 {
		t.Errorf("only %d boards ran", ran)
	}
}

func TestResizingLosesNoCount(t *testing.T) {
	resizes := 0.0
	eachSeed(t, 100, func(t *testing.T, d dice) {
		db := d.database()
		db.Resize, db.DiskSync, db.WakeCost = d.resize(), db.DiskSync/4, db.WakeCost/10
		points := map[time.Duration]sim.Share{}
		for i := range 20 {
			points[time.Duration(i)*500*ms] = oneOf[sim.Share](d, 0, 0.1, 1)
		}
		b := edit(chain(400, 10*sec, db), func(f *sim.Flow) { f.Shape = &sim.Shape{Points: points} })
		b.Flows["reads"] = sim.Flow{Path: []string{"users", "a"}, Op: "read", Rate: 100}
		b.Parts["users"] = &sim.Users{RTT: d.time(), Regions: d.regions()}
		_, b.Network = threeRegions()
		o := run(t, b)
		o.near("a", "count", o.of("load", "requests")-o.of("load", "failed"), 0)
		resizes += o.of("a", "resizes")
	})
	if resizes < 1000 {
		t.Errorf("only %g resizes were tried", resizes)
	}
}

func TestLittlesLaw(t *testing.T) {
	eachSeed(t, 20, func(t *testing.T, d dice) {
		vcpu, load := 1+d.IntN(4), 0.5+0.4*d.Float64()
		s := &sim.Service{Machines: sim.Machines{VCPU: vcpu}, Work: ms, Spread: oneOf(d, "exponential", "fixed", "lognormal"), Sigma: 0.8}
		o := run(t, chain(sim.Rate(1000*load*float64(vcpu)), 20*sec, s))
		inside := o.of("a", "waiting") + o.of("a", "busy")*float64(vcpu)
		o.near("", "mean", inside/o.of("", "offered"), 0.005)
	})
}

func TestVariantsSeeTheSameArrivals(t *testing.T) {
	few, many := counter(1), counter(64)
	few.Duration, many.Duration = 5*sec, 5*sec
	run(t, few).near("", "requests", run(t, many).of("", "requests"), 0)
}
