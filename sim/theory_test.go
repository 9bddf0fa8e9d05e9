package sim_test

import (
	"math"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

// In these tests the mean service time is 1 ms.

func servers(nodes, vcpu int) *sim.Service {
	return &sim.Service{Machines: sim.Machines{Nodes: nodes, VCPU: vcpu}, Work: ms}
}

func TestQueuesMatchExactValues(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		rate      sim.Rate
		part      sim.Part
		mean, p99 float64
	}{
		"M/M/1":                {800, servers(1, 1), 5, 23.026},
		"M/D/1":                {800, &sim.Service{Work: ms, Spread: "fixed"}, 3, 11.356},
		"M/M/2":                {1200, servers(1, 2), 1.5625, 6.568},
		"M/M/1 on a database":  {800, &sim.Database{WritesPerVCPU: 1000}, 5, 23.026},
		"M/D/1 on a row":       {800, &sim.Database{DiskSync: ms, Connections: 1}, 3, 11.356},
		"M/D/1 at a rate gate": {800, &sim.Database{QueryRateLimit: 1000}, 2, 10.356},
	} {
		t.Run(name, func(t *testing.T) {
			o := run(t, chain(c.rate, 2000*sec, c.part))
			o.near("", "mean", c.mean/1000, 0.02)
			o.near("", "p99", c.p99/1000, 0.04)
		})
	}
}

func TestLossMatchesExactValue(t *testing.T) {
	s := servers(1, 4)
	s.QueueLimit = new(2)
	o := run(t, chain(5000, 200*sec, s))
	o.near("", "error_rate", 0.293543, 0.01)
	o.near("a", "cpu", 1.25, 0.01)
	o.near("a", "busy", 1.25*(1-0.293543), 0.01)

	s.QueueLimit = new(0) // Erlang's B formula
	run(t, chain(5000, 200*sec, s)).near("", "error_rate", 0.398343, 0.01)
}

func TestLognormalWorkMatchesPollaczekKhinchine(t *testing.T) {
	o := run(t, chain(500, 2000*sec, &sim.Service{Work: ms, Spread: "lognormal", Sigma: 1}))
	o.near("", "mean", (1+0.5*math.E/(2*0.5))/1000, 0.03)
}

func TestSlowestOf64Legs(t *testing.T) {
	for name, b := range map[string]*sim.Board{
		"database": reading(chain(10, 2000*sec, &sim.Database{Machines: sim.Machines{Nodes: 64, VCPU: 8}, Rows: 64, ReadsPerVCPU: 1000}), nil),
		"fan-out":  chain(10, 2000*sec, &sim.Service{FanOut: 64}, servers(64, 8)),
	} {
		t.Run(name, func(t *testing.T) {
			o := run(t, b)
			o.near("", "mean", 4.744e-3, 0.01)
			o.near("", "p99", 8.759e-3, 0.03)
		})
	}
}

func TestChoiceAmongManyServers(t *testing.T) {
	t.Parallel()
	for routing, mean := range map[string]float64{"random": 10, "two_choices": 2.614} {
		b := chain(0.9*200*1000, 8*sec, &sim.Balancer{Choice: sim.Choice{Routing: routing}}, servers(200, 1))
		b.Warmup = 2 * sec
		run(t, b).near("", "mean", mean/1000, 0.05)
	}
}

func TestMostRequestsAreSlowAtAFanOutOf100(t *testing.T) {
	b := chain(10, 1000*sec, &sim.Service{FanOut: 100}, servers(100, 8))
	b.Parts["users"] = &sim.Users{Timeout: time.Duration(math.Log(100) * 1e6)} // 1% of legs take longer
	run(t, b).near("", "error_rate", 0.634, 0.03)
}

// che is Che's approximation of the hit rate of an LRU cache under Zipf keys.
func che(keys, entries int, power float64) float64 {
	shares, total := make([]float64, keys), 0.0
	for i := range shares {
		shares[i] = math.Pow(float64(i+1), -power)
		total += shares[i]
	}
	var hits float64
	for low, high := 0.0, 1e9; high-low > 0.01; {
		stay, held := (low+high)/2, 0.0
		hits = 0
		for _, share := range shares {
			present := 1 - math.Exp(-share/total*stay)
			held, hits = held+present, hits+present*share/total
		}
		if held > float64(entries) {
			high = stay
		} else {
			low = stay
		}
	}
	return hits
}

func TestHitRateMatchesChe(t *testing.T) {
	for _, power := range []float64{0, 0.7, 1} {
		b := reading(chain(5000, 60*sec, &sim.Cache{Entries: 1000}, &sim.Service{}), &sim.Keys{Count: 10000, Zipf: power})
		b.Warmup = 10 * sec
		run(t, b).near("a", "hit_rate", che(10000, 1000, power), 0.02)
	}
}

func TestClosedLoopMatchesTheRepairmanModel(t *testing.T) {
	b := edit(chain(0, 200*sec, servers(1, 1)), func(f *sim.Flow) { f.Clients = 4 })
	b.Parts["users"] = &sim.Users{RTT: 4 * ms}
	idle := 1 / (1 + 4.0/4 + 12.0/16 + 24.0/64 + 24.0/256)
	run(t, b).near("", "throughput", 1000*(1-idle), 0.01)
}

func TestShapesGiveTheAreaUnderThem(t *testing.T) {
	for name, c := range map[string]struct {
		shape   sim.Shape
		seconds float64
	}{
		"points":    {sim.Shape{Points: map[time.Duration]sim.Share{10 * sec: 0.1, 30 * sec: 1, 40 * sec: 0}}, 1 + 11 + 5},
		"cut short": {sim.Shape{Points: map[time.Duration]sim.Share{0: 0, 200 * sec: 1}}, 25},
		"rise":      {sim.Shape{Rise: 20 * sec}, 90},
		"decay":     {sim.Shape{Rise: 4 * sec, Hold: 6 * sec, Decay: 2}, 2 + 6 + 9},
		"floor":     {sim.Shape{Rise: 10 * sec, Decay: 2, Floor: 0.25}, 0.625 + 4.6875 + 5 + 20},
	} {
		t.Run(name, func(t *testing.T) {
			b := edit(chain(10000, 100*sec, &sim.Service{}), func(f *sim.Flow) { f.Shape = &c.shape })
			run(t, b).near("", "requests", 10000*c.seconds, 0.01)
			if got := b.Requests(); math.Abs(got/(10000*c.seconds)-1) > 0.01 {
				t.Errorf("the estimate is %g requests", got)
			}
		})
	}
}
