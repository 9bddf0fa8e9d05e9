//go:build unix

package main

import (
	"math"
	"os/exec"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
)

// A bucket worked by hand over the times can only match the simulator if they are the simulator's own.
func TestTheArrivalsAreThoseThatTheLimiterSaw(t *testing.T) {
	c := limitCase{Name: "by_hand", Limit: 20, Burst: 3, Offered: 40}
	simulated, times, err := c.simulate(t.Context(), 5*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	tokens, last, refused := float64(c.Burst), time.Duration(0), 0.0
	for _, at := range times {
		tokens, last = min(tokens+(at-last).Seconds()*float64(c.Limit), float64(c.Burst)), at
		if tokens < 1 {
			refused++
		} else {
			tokens--
		}
	}
	if !slices.IsSorted(times) || math.Abs(refused-simulated/100*float64(len(times))) > 1.5 {
		t.Errorf("%g of %d refused, and the simulator refused %.2f%%", refused, len(times), simulated)
	}
}

// The buckets refill so slowly that a busy machine, which sends late, changes little.
func TestNginxEmptiesABucketAsTheLimiterDoes(t *testing.T) {
	_, err := exec.LookPath("nginx")
	if err != nil {
		testneeds.Lack(t, "nginx is not on the PATH")
	}
	cases := []limitCase{{Name: "one", Limit: 1, Burst: 1, Offered: 300}, {Name: "many", Limit: 1, Burst: 150, Offered: 300}}
	_, err = compareLimiters(t.Context(), cases, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if c.Simulated < 30 || math.Abs(c.Real-c.Simulated) > allowedGap {
			t.Errorf("%+v", c)
		}
	}
}
