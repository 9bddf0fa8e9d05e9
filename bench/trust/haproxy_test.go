//go:build unix

package main

import (
	"math"
	"os/exec"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
)

// Round-robin sends a quarter of the requests to the node, which is dead for half of the run. A busy machine changes little in that.
func TestHAProxyFailsADeadNodesShareAsTheBalancerDoes(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("haproxy"); err != nil {
		testneeds.Lack(t, "haproxy is not on the PATH")
	}
	cases := []proxyCase{{Name: "dies", Nodes: 4, Rate: 100, Routing: "round_robin", Dies: true}}
	if _, err := compareProxies(t.Context(), cases, 3*time.Second); err != nil {
		t.Fatal(err)
	}
	if c := cases[0]; math.Abs(c.Real.Errors-12.5) > 5 || math.Abs(c.Simulated.Errors-12.5) > 5 {
		t.Errorf("want 12.5%% errors on both sides, got %s and %s", c.Real, c.Simulated)
	}
}
