package sim_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

func TestOneHotRowCollapsesAndManyRowsDoNot(t *testing.T) {
	hot := run(t, counter(1))
	hot.near("", "p99", 11.3, 0.05)
	hot.near("", "cpu", 6.17, 0.05)
	hot.near("", "error_rate", 0.86, 0.02)
	hot.near("a", "row_limit", 2500, 0)
	hot.near("a", "shortfall", 3000*0.86, 0.02)
	if b := hot.Whole.Bottlenecks[""]; b.Part != "a" || !strings.HasSuffix(b.WaitFor, "a row's lock") {
		t.Errorf("bottleneck = %+v", b)
	}

	sharded := run(t, counter(64))
	sharded.near("", "p99", 0.0234, 0.03)
	sharded.near("", "cpu", 0.605, 0.02)
	sharded.near("", "cpu", sharded.of("", "busy"), 0.001)
	sharded.near("", "error_rate", 0, 0)
	sharded.near("a", "shortfall", 0, 0)
}

func TestRowsReachTheirCeilingAloneAndHalfOfItTogether(t *testing.T) {
	for rows, perRow := range map[int]float64{1: 1000, 8: 500} {
		b := chain(0, 10*sec, &sim.Database{Rows: rows, DiskSync: ms})
		run(t, edit(b, func(f *sim.Flow) { f.Clients = 2000 })).near("", "throughput", perRow*float64(rows), 0.02)
	}
}

func TestOverlapHidesWakeUpsBehindTheSyncButStillPaysForThem(t *testing.T) {
	for overlap, cycle := range map[sim.Share]float64{0: 0.0014, 0.5: 0.0012, 1: 0.001} {
		db := &sim.Database{DiskSync: ms, WakeCost: 400 * us, WakeOverlap: overlap}
		o := run(t, edit(chain(0, 10*sec, db), func(f *sim.Flow) { f.Clients = 10 }))
		o.near("", "throughput", 1/cycle, 0.001)
		o.near("a", "busy", 0.0004/cycle, 0.001)
	}
}

func TestReadsWaitForTheFarthestRegionUnlessTheTotalIsStored(t *testing.T) {
	regions, network := threeRegions()
	network.Jitter = 0
	db := &sim.Database{Machines: sim.Machines{Nodes: 3, Regions: regions}, Rows: 10}
	b := reading(chain(100, 100*sec, db), nil)
	b.Parts["users"], b.Network = &sim.Users{RTT: 20 * ms, Regions: regions}, network

	o := run(t, b)
	o.near("", "p99", 0.191, 1e-9)
	o.near("", "mean", (0.128+2*0.191)/3, 0.01)
	o.near("a", "offered", 300, 0.03)
	o.near("a", "staleness", 0, 0)

	db.Aggregate, db.Rows = sec, 1
	o = run(t, b)
	o.near("", "p99", 0.020, 1e-9)
	o.between("a", "staleness", 1, 1.06)
	o.near("a", "nodes_in_use", 3, 0)
}

func TestWritesStayInTheirRegionWhenItHasRows(t *testing.T) {
	regions, network := threeRegions()
	network.Jitter = 0
	for rows, p99 := range map[int]float64{1: 0.108, 3: 0} {
		b := chain(100, 10*sec, &sim.Database{Machines: sim.Machines{Nodes: 6, Regions: regions}, Rows: rows})
		b.Parts["users"], b.Network = &sim.Users{Regions: regions}, network
		o := run(t, b)
		o.near("", "p99", p99, 1e-9)
		o.near("a", "nodes_in_use", float64(rows), 0)
	}
}

func TestFreshFiguresHelpRoutingAndStaleOnesHarmIt(t *testing.T) {
	p99 := func(routing string, age time.Duration) float64 {
		db := &sim.Database{Machines: sim.Machines{Nodes: 16}, Rows: 16, DiskSync: 10 * ms, Choice: sim.Choice{Routing: routing, LoadAge: age}}
		return run(t, chain(1200, 30*sec, db)).of("", "p99")
	}
	order := []float64{p99("least_loaded", 0), p99("two_choices", 0), p99("random", 0), p99("least_loaded", sec)}
	for i := range 3 {
		if order[i] >= order[i+1] {
			t.Errorf("p99 of least loaded, two choices, random and stale least loaded = %v", order)
		}
	}
	if inTurn := p99("round_robin", 0); inTurn >= order[2] {
		t.Errorf("round robin gives %g, and random %g", inTurn, order[2])
	}
}

func TestResizingGrowsAfterItsDelaysAndShrinksAfterCalm(t *testing.T) {
	db := &sim.Database{DiskSync: ms, Resize: &sim.Resize{
		Watch: 5 * sec, Provision: 20 * sec, Work: ms, Target: 100, GrowAbove: 150, ShrinkBelow: 40, ShrinkAfter: 60 * sec, MaxRows: 15,
	}}
	b := edit(chain(2000, 300*sec, db), func(f *sim.Flow) {
		f.Shape = &sim.Shape{Points: map[time.Duration]sim.Share{100 * sec: 1, 101 * sec: 0}}
	})
	b.Windows = map[string]sim.Window{"before": {0, 25 * sec}, "grown": {26 * sec, 159 * sec}, "after": {170 * sec, 300 * sec}}
	o := run(t, b)
	o.in("before").near("a", "peak_rows", 1, 0)
	o.in("grown").near("a", "mean_rows", 15, 0)
	o.in("after").near("a", "peak_rows", 1, 0)
	o.near("a", "resizes", 2, 0)
	o.near("a", "count", o.of("", "requests"), 0)
}

// viral is a post's first week: a spike of minutes, and a tail of days.
func viral(followers int) *sim.Board {
	regions, network := threeRegions()
	db := postgres(1)
	db.Nodes, db.Regions, db.DiskSync, db.QueueTimeout = 6, regions, 10*ms, 2*sec
	db.Estimate = &sim.Estimate{Followers: followers, WritesPerFollower: 0.001, Target: 25}
	db.Resize = &sim.Resize{Watch: 5 * sec, Provision: 20 * sec, Work: 5 * ms, Target: 25, GrowAbove: 35, ShrinkBelow: 10, ShrinkAfter: 600 * sec}
	b := edit(chain(10000, 7*day, db), func(f *sim.Flow) { f.Shape = &sim.Shape{Rise: 5 * sec, Hold: 60 * sec, Decay: 1.3} })
	b.Flows["reads"] = sim.Flow{Path: []string{"users", "a"}, Op: "read", Rate: 1}
	b.Parts["users"], b.Network = &sim.Users{RTT: 20 * ms, Regions: regions}, network
	b.Windows = map[string]sim.Window{"spike": {0, 300 * sec}, "tail": {day, 7 * day}}
	b.Timelines = []sim.Timeline{{From: sec, To: 7 * day, Buckets: 100, Log: true}}
	return b
}

func TestAWeekGoesFromHundredsOfRowsToOne(t *testing.T) {
	t.Parallel()
	o := run(t, viral(10_000_000))
	o.near("a", "start_rows", 400, 0)
	o.near("a", "final_rows", 1, 0)
	o.in("spike").near("load", "error_rate", 0, 0)
	o.in("spike").near("load", "p99", 0.100, 0.1)
	o.in("tail").near("reads", "p99", 0.150, 0.02)
}

func TestASpanWithNoRequestsHasNoData(t *testing.T) {
	o := run(t, chain(0, sec, postgres(1)))
	for _, measure := range []string{"p99", "mean", "error_rate", "cpu"} {
		if got := o.of("", measure); !math.IsNaN(got) {
			t.Errorf("%s = %g", measure, got)
		}
	}
}

func TestEachFlowHasItsOwnBottleneck(t *testing.T) {
	b := chain(900, 10*sec, &sim.Database{DiskSync: ms})
	b.Flows["reads"] = sim.Flow{Path: []string{"users", "a"}, Op: "read", Rate: 100}
	got := run(t, b).Whole.Bottlenecks
	if got["load"].WaitFor != "a row's lock" || got[""] != got["load"] || got["reads"] != (sim.Bottleneck{}) {
		t.Errorf("bottlenecks = %+v", got)
	}
}
