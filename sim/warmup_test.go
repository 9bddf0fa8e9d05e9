package sim_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

func warming(rate sim.Rate, keys int, parts ...sim.Part) *sim.Board {
	b := reading(chain(rate, 60*sec, parts...), &sim.Keys{Count: keys})
	b.FillCaches = true
	return b
}

func TestAWarmupLastsUntilTheCachesHaveFilled(t *testing.T) {
	for name, c := range map[string]struct {
		board    *sim.Board
		from, to time.Duration
		hitRate  float64
	}{
		// A key is unseen with a chance of e^(−t ÷ 50 s), which is a thousandth at 345 s.
		"all the keys fit": {warming(100, 5000, &sim.Cache{}, takes(ms)), 5 * time.Minute, 7 * time.Minute, 1},
		// Half of the keys have been seen at 50 s × ln 2.
		"half of them fit": {warming(100, 5000, &sim.Cache{Entries: 2500}, takes(ms)), 35 * sec, 45 * sec, 0.5},
		// Each miss is followed by one hit on average.
		"entries expire": {warming(100, 5000, &sim.Cache{TTL: 50 * sec}, takes(ms)), 150 * sec, 3 * time.Minute, 0.5},
		"a slow source":  {warming(1000, 100, &sim.Cache{}, takesExactly(20*sec)), 20 * sec, 45 * sec, 1},
		"two tiers":      {warming(100, 100, &sim.Cache{}, &sim.Cache{}, takes(ms)), 3 * sec, 15 * sec, 1},
	} {
		o := run(t, c.board)
		if o.Warmup < c.from || o.Warmup > c.to {
			t.Errorf("%s: the warm-up is %s", name, o.Warmup)
		}
		o.near("a", "hit_rate", c.hitRate, 0.04)
	}
}

func TestNothingToFillNeedsNoWarmup(t *testing.T) {
	spike := edit(warming(100, 100, &sim.Cache{}), func(f *sim.Flow) { f.Shape = &sim.Shape{Rise: sec} })
	for _, b := range []*sim.Board{warming(100, 100, &sim.Service{}), spike} {
		if got := run(t, b).Warmup; got != 0 {
			t.Errorf("the warm-up is %s", got)
		}
	}
}

func TestACacheThatCannotFillAsksForAWarmup(t *testing.T) {
	_, err := brief.Run(t.Context(), warming(100, 1e7, &sim.Cache{}, takes(ms)))
	if err == nil || !strings.Contains(err.Error(), "write a warmup") {
		t.Errorf("got %v", err)
	}
}

func TestAWarmCachesEntriesExpireAtTheirSteadyRate(t *testing.T) {
	// Each of the keys is fetched once in 300 s, and the 10 s until it is next read.
	run(t, warming(100, 1000, &sim.Cache{TTL: 5 * time.Minute}, takes(ms))).near("b", "offered", 1000.0/310, 0.2)
}

func TestABusyFlowDoesNotHideAColdOne(t *testing.T) {
	b := warming(1000, 20, &sim.Cache{}, takes(ms))
	b.Flows["videos"] = sim.Flow{Path: b.Flows["load"].Path, Op: "read", Rate: 10, Keys: &sim.Keys{Count: 200, Space: "videos"}}
	run(t, b).between("b", "offered", 0, 0.05)
}

func TestAHopelessWarmupIsRefusedEarly(t *testing.T) {
	// Ten million keys take 69 million requests. The trial must see that long before its limit of 25 million, which is 69 h of this load.
	b := warming(100, 1e7, &sim.Cache{}, takes(ms))
	ctx := &countedContext{Context: t.Context()}
	_, err := sim.Run(ctx, b)
	if err == nil || !strings.Contains(err.Error(), "write a warmup") || ctx.checks > 200 {
		t.Errorf("got %v after %d checks of the budget", err, ctx.checks)
	}
	// A cache that is soon full, or whose entries expire, needs far fewer.
	for _, c := range []*sim.Cache{{Entries: 50_000}, {TTL: 3 * time.Minute}} {
		b.Parts["a"] = c
		if warmup := run(t, b).Warmup; warmup != 10*time.Minute {
			t.Errorf("the warm-up of %+v is %s", c, warmup)
		}
	}
}

// A countedContext counts how often a run asks whether to stop, which it does once in 65,536 events.
type countedContext struct {
	context.Context
	checks int
}

func (c *countedContext) Err() error {
	c.checks++
	return c.Context.Err()
}
