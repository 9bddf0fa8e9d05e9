package sim_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

func recorded(t *testing.T, b *sim.Board) *sim.Recording {
	b.Record = true
	return run(t, b).Recording
}

func TestRecordingChangesNothingElse(t *testing.T) {
	eachSeed(t, testneeds.Repeats(30, 100), func(t *testing.T, d dice) {
		b := d.system()
		plain, err := brief.Run(t.Context(), b)
		if isTooMuch(err) {
			return
		}
		b.Record = true
		watched := runBriefly(t, b)
		if !slices.EqualFunc(plain.Whole.Values, watched.Whole.Values, sameBits) || plain.Events != watched.Events {
			t.Error("a figure moved")
		}
		if !reflect.DeepEqual(plain.Whole.Accounts, watched.Whole.Accounts) {
			t.Error("an account changed")
		}
		for _, closeUp := range watched.Recording.CloseUps {
			for _, request := range closeUp.Requests {
				checkTrace(t, request)
			}
		}
	})
}

func TestAFaultLeavesTheRecordingsPastAsItWas(t *testing.T) {
	board := func() *sim.Board { return fiveParts(40 * sec) }
	healthy := recorded(t, board())
	faulty := recorded(t, withFault(board(), sim.Fault{Part: "b", Node: new(1), From: 21 * sec, Down: true}))
	const past = 40 // frames of half a second, whose requests had all ended by then
	if !slices.Equal(healthy.P99[:past], faulty.P99[:past]) || !reflect.DeepEqual(healthy.CloseUps[:2], faulty.CloseUps[:2]) {
		t.Error("the past differs")
	}
	if slices.Equal(healthy.ErrorRate, faulty.ErrorRate) {
		t.Error("the fault had no effect")
	}
}

// statesOf lists when a node changed, its state, and whether it led.
func statesOf(node sim.RecordedNode) string {
	var states []string
	for _, c := range node.Changes {
		states = append(states, fmt.Sprintf("{%s %s %t}", c.At, c.State, c.Leads))
	}
	return fmt.Sprint(states)
}

func TestARecordingShowsAFailover(t *testing.T) {
	b := readsAndWrites(100, 40*sec, 100, &sim.Store{Replicas: 2, Failover: new(5 * sec)})
	nodes := recorded(t, withFault(b, sim.Fault{Part: "a", Node: new(0), From: 10 * sec, To: 30 * sec, Down: true})).Parts[0].Nodes
	for i, want := range []string{
		"[{0s serving true} {10s dead true} {15s dead false} {30s serving false}]",
		"[{0s serving false} {15s serving true}]",
	} {
		if got := statesOf(nodes[i]); got != want {
			t.Errorf("node %d: %s", i, got)
		}
	}
}

func TestARecordingShowsANodeBoot(t *testing.T) {
	s := &sim.Service{Work: 10 * ms, Autoscale: &sim.Autoscale{Target: 0.5, Every: 10 * sec, Boot: 5 * sec, Calm: time.Hour}}
	added := recorded(t, chain(80, 20*sec, s)).Parts[0].Nodes[1]
	if got := statesOf(added); got != "[{0s gone false} {10s booting false} {15s serving false}]" {
		t.Error(got)
	}
}

func TestACloseUpSamplesThinlyButReadsTheWholeQueue(t *testing.T) {
	// Twice the capacity arrives, so the queue grows by 1,000 a second.
	r := recorded(t, chain(2000, 20*sec, fixedWork(ms)))
	middle := r.CloseUps[2]
	if grown := 1000 * middle.From.Seconds(); math.Abs(float64(middle.Queues[0].Nodes[0][0])-grown) > 0.1*grown {
		t.Errorf("at %s the queue is %v", middle.From, middle.Queues[0])
	}
	sampled := float64(middle.OneIn*(len(middle.Requests)-1)) / (middle.To - middle.From).Seconds()
	if middle.OneIn < 100 || math.Abs(sampled-2000) > 100 {
		t.Errorf("one in %d stands for %g a second", middle.OneIn, sampled)
	}
	if rate := r.Hops[0].Rate[40]; math.Abs(rate-2000) > 300 || len(r.Edges) != 81 {
		t.Errorf("the hop has %g a second, in one of %d frames", rate, len(r.Edges)-1)
	}
}

func TestTheFramesOfALongSpikeGrow(t *testing.T) {
	b := edit(chain(100, day, &sim.Service{}), func(f *sim.Flow) { f.Shape = &sim.Shape{Rise: time.Minute, Decay: 2} })
	if edges := recorded(t, b).Edges; edges[1] != 15*sec || edges[len(edges)-1] != day {
		t.Errorf("the edges are %v", edges)
	}
}
