//go:build unix

package main

import (
	"time"
)

const (
	meanWork   = 20 * time.Millisecond // so a server takes 50 requests a second
	slowFactor = 2
	// A node dies half-way through a run, and is dropped at its second failed check.
	checksInRun, missedChecks = 9, 2
	// steadyLength is how long a case is simulated for if nothing changes during it. That takes most of the luck out of the model's side.
	steadyLength = time.Hour
)

// A proxyCase is some servers behind a balancer, and the load that they get.
type proxyCase struct {
	Name, Label  string
	Nodes, Rate  int
	Routing      string
	Slow, Dies   bool // the first node
	Checked      bool // by health checks
	QueueTimeout time.Duration
	Timeout      time.Duration
	Reaction     reaction

	Length          time.Duration // of the real run
	Real, Simulated outcome
}

// An outcome is what the callers saw. Its latencies include the requests that failed.
type outcome struct {
	P50, P99 time.Duration
	Errors   float64 // a percentage
}

func proxyCases() []proxyCase {
	const patience = 100 * time.Millisecond
	return []proxyCase{
		{Name: "slow_random", Label: "A slow node, random", Nodes: 4, Rate: 60, Routing: "random", Slow: true},
		{Name: "slow_round_robin", Label: "A slow node, round-robin", Nodes: 4, Rate: 60, Routing: "round_robin", Slow: true},
		{Name: "slow_two_choices", Label: "A slow node, two choices", Nodes: 4, Rate: 60, Routing: "two_choices", Slow: true},
		{Name: "slow_least_loaded", Label: "A slow node, least loaded", Nodes: 4, Rate: 60, Routing: "least_loaded", Slow: true},
		{Name: "dead_round_robin", Label: "A node dies, round-robin", Nodes: 4, Rate: 60, Routing: "round_robin", Dies: true},
		{Name: "dead_least_loaded", Label: "A node dies, least loaded", Nodes: 4, Rate: 60, Routing: "least_loaded", Dies: true},
		{Name: "dead_checked", Label: "A node dies, health checks", Nodes: 4, Rate: 60, Routing: "round_robin", Dies: true, Checked: true},
		{Name: "queue_busy", Label: "Queue timeout, busy", Nodes: 1, Rate: 40, QueueTimeout: patience},
		{Name: "queue_overloaded", Label: "Queue timeout, overloaded", Nodes: 1, Rate: 75, QueueTimeout: patience},
		{Name: "gone_busy", Label: "Works on for a caller that has gone, busy", Nodes: 1, Rate: 30, Timeout: patience},
		{Name: "gone_overloaded", Label: "Works on, overloaded", Nodes: 1, Rate: 60, Timeout: patience},
		{Name: "cancelled", Label: "Drops it from the queue, overloaded", Nodes: 1, Rate: 60, Timeout: patience, Reaction: leavesQueue},
		{Name: "interrupted", Label: "Stops its work too, overloaded", Nodes: 1, Rate: 60, Timeout: patience, Reaction: stopsWork},
	}
}

func (c proxyCase) Cancels() bool         { return c.Reaction >= leavesQueue }
func (c proxyCase) Interrupts() bool      { return c.Reaction == stopsWork }
func (c proxyCase) DiesAt() time.Duration { return c.Length / 2 }
func (c proxyCase) CheckEvery() time.Duration {
	return (c.Length / checksInRun).Round(time.Millisecond)
}

func (c proxyCase) SimulatedLength() time.Duration {
	if c.Dies {
		return c.Length
	}
	return steadyLength
}

// proxyFigures fill in haproxy.tmpl.
type proxyFigures struct {
	Version            string
	Length, Work       time.Duration
	Slow, Misses       int
	LatencyGap, ErrGap int
	Cases              []proxyCase
}

func proxyFiguresOf(version string, cases ...proxyCase) proxyFigures {
	return proxyFigures{version, cases[0].Length, meanWork, slowFactor, missedChecks, allowedLatencyGap, allowedGap, cases}
}
