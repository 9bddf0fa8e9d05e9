//go:build unix

package main

import (
	"errors"
	"os/exec"
	"testing"

	"example.com/loadbook/internal/testing/testneeds"
)

// The first of two timeouts that lie evenly from T to 2T has a median of (2 − 1/√2) T.
func TestTheBoardsMedianLatencyIsTheMedianGap(t *testing.T) {
	c := electionCases()[0]
	if err := c.simulate(t.Context()); err != nil {
		t.Fatal(err)
	}
	if c.Simulated < 1.2 || c.Simulated > 1.45 {
		t.Errorf("it is %g s, want 1.29 s and a try or two", c.Simulated)
	}
}

// A busy machine can make a gap as long as it likes, but no follower stands before its timeout, less the tick that etcd counts it in.
func TestEtcdTakesWritesAgainAfterAnElectionTimeout(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("etcd"); err != nil {
		testneeds.Lack(t, "etcd is not on the PATH")
	}
	c := electionCases()[1]
	if err := errors.Join(c.simulate(t.Context()), c.measure(t.Context(), 3)); err != nil {
		t.Fatal(err)
	}
	if c.Real < (c.Timeout-2*c.Heartbeat).Seconds()/2 {
		t.Errorf("%+v", c)
	}
}
