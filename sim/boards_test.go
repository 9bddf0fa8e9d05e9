package sim_test

import (
	"math"
	"testing"
	"time"

	_ "example.com/loadbook/internal/testing/testheap"
	"example.com/loadbook/sim"
)

const (
	us  = time.Microsecond
	ms  = time.Millisecond
	sec = time.Second
	day = 24 * time.Hour
)

func postgres(rows int) *sim.Database {
	return &sim.Database{
		Machines: sim.Machines{VCPU: 2}, Rows: rows,
		WritesPerVCPU: 2500, ReadsPerVCPU: 20000, RowRead: 500, DiskSync: 400 * us, QueryRateLimit: 15000,
		Connections: 200, QueueTimeout: 10 * sec, WakeCost: 140 * us, WakeExponent: 0.62,
	}
}

// counter is the board of the first lesson.
func counter(rows int) *sim.Board {
	b := chain(3000, 60*sec, postgres(rows))
	b.Warmup, b.Parts["users"] = 15*sec, &sim.Users{RTT: 20 * ms}
	return b
}

// chain sends one flow, named load, from users through parts named a, b, c and so on.
func chain(rate sim.Rate, duration time.Duration, parts ...sim.Part) *sim.Board {
	b := &sim.Board{Seed: 1, Duration: duration, Parts: map[string]sim.Part{"users": &sim.Users{}}}
	path := []string{"users"}
	for i, part := range parts {
		path = append(path, string(rune('a'+i)))
		b.Parts[path[i+1]] = part
	}
	b.Flows = map[string]sim.Flow{"load": {Path: path, Rate: rate}}
	return b
}

// edit changes a chain's flow.
func edit(b *sim.Board, change func(*sim.Flow)) *sim.Board {
	f := b.Flows["load"]
	change(&f)
	b.Flows["load"] = f
	return b
}

func reading(b *sim.Board, keys *sim.Keys) *sim.Board {
	return edit(b, func(f *sim.Flow) { f.Op, f.Keys = "read", keys })
}

func threeRegions() ([]string, sim.Network) {
	return []string{"us_west", "us_east", "tokyo"}, sim.Network{LocalRTT: 200 * us, Jitter: 0.05, RTT: map[string]map[string]time.Duration{
		"us_west": {"us_east": 74 * ms, "tokyo": 108 * ms},
		"us_east": {"tokyo": 171 * ms},
	}}
}

// outcome reads one span of a result.
type outcome struct {
	t testing.TB
	*sim.Result
	span sim.Span
}

func run(t testing.TB, b *sim.Board) outcome {
	t.Helper()
	return runWithin(t, sim.Runner{}, b)
}

// brief is a budget that soon ends a random board whose requests would take very long.
var brief = sim.Runner{MaxEvents: 5e5}

func runBriefly(t testing.TB, b *sim.Board) outcome {
	t.Helper()
	return runWithin(t, brief, b)
}

func runWithin(t testing.TB, budget sim.Runner, b *sim.Board) outcome {
	t.Helper()
	r, err := budget.Run(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{t, r, r.Whole}
}

func (o outcome) in(window string) outcome { return outcome{o.t, o.Result, o.Windows[window]} }

func (o outcome) of(subject, measure string) float64 {
	o.t.Helper()
	v, ok := o.Value(o.span, subject, measure)
	if !ok {
		o.t.Fatalf("%q has no measure %s", subject, measure)
	}
	return v
}

// near wants a measure within a share of a value.
func (o outcome) near(subject, measure string, want, share float64) {
	o.t.Helper()
	o.between(subject, measure, want-math.Abs(want*share), want+math.Abs(want*share))
}

func (o outcome) between(subject, measure string, low, high float64) {
	o.t.Helper()
	if got := o.of(subject, measure); !(got >= low && got <= high) {
		o.t.Errorf("%s %s = %.6g, want %.6g to %.6g", subject, measure, got, low, high)
	}
}
