package sim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

// story tells the largest share of some requests' time, and what is behind it.
func story(o outcome, subject, measure string) string {
	top := o.span.Accounts[subject].Time[measure][0]
	told := []string{top.Part + ": " + top.What}
	for _, s := range top.Behind {
		told = append(told, s.Part+": "+s.What)
	}
	return strings.Join(told, " < ")
}

func TestTimeIsLaidToWhatHeldTheRequestsUp(t *testing.T) {
	hot := counter(1)
	hot.Duration = 5 * sec
	pool := callingOnce(120, 20*sec, takes(100*ms), sim.Call{})
	pool.Parts["a"] = &sim.Service{Threads: 10}
	coalesced := reading(chain(1000, 5*sec, &sim.Cache{TTL: ms, Coalesce: true}, takes(100*ms)), &sim.Keys{Count: 2})
	stalled := chain(100, 100*sec, &sim.Service{Machines: sim.Machines{Stalls: &sim.Stalls{Every: 2 * sec, Lasting: 200 * ms}}, Work: 100 * us})
	for want, got := range map[string]string{
		"a: a connection < a: a row's lock < a: waking those that wait for the lock": story(run(t, hot), "", "p99"),
		"a: a thread < b: its latency":                   story(run(t, pool), "", "p99"),
		"a: the fetch of a missing key < b: its latency": story(run(t, coalesced), "load", "p50"),
		"a: a stall to end":                              story(run(t, stalled), "", "p99"),
		"a: a consumer < b: its latency":                 story(run(t, chain(200, 5*sec, &sim.Queue{Consumers: 1}, takes(10*ms))), "a", "lag"),
		"a: a batch to fill":                             story(run(t, chain(200, 5*sec, &sim.Queue{Consumers: 1, Batch: 1000, Linger: sec}, takes(10*ms))), "a", "lag"),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestABriefTroubleIsFoundInTheFarTailAndNeverLaidToOrdinaryWork(t *testing.T) {
	t.Parallel()
	const slowed = "b: work on a node that a fault has slowed"
	missed := 0
	for i := range 6 {
		from := 10*sec + time.Duration(i)*1070*ms
		b := withFault(callingOnce(1000, 60*sec, takesExactly(10*ms), sim.Call{}), sim.Fault{Part: "b", From: from, To: from + 90*ms, Slow: 20})
		if o := run(t, b); len(o.Whole.Accounts[""].Time["p999"]) == 0 {
			missed++
		} else if got := story(o, "", "p999"); got != slowed {
			t.Errorf("from %s, the usual sample gives %s", from, got)
		}
		b.FarTail = true
		if got := story(run(t, b), "", "p999"); got != slowed {
			t.Errorf("from %s, got %s", from, got)
		}
	}
	if missed == 0 {
		t.Error("the usual sample never missed the fault, so make that briefer")
	}
}

func TestALineIsLaidToThoseWhoHeldItUpAtTheTime(t *testing.T) {
	b := withFault(callingOnce(100, 60*sec, takesExactly(50*ms), sim.Call{}), sim.Fault{Part: "b", From: 10 * sec, To: 20 * sec, Slow: 100})
	b.Parts["a"], b.Windows = &sim.Service{Threads: 8}, map[string]sim.Window{"hung": {11 * sec, 20 * sec}}
	if got := story(run(t, b).in("hung"), "", "p95"); got != "a: a thread < b: work on a node that a fault has slowed" {
		t.Errorf("got %s", got)
	}
}

func TestTimeFollowsTheCriticalPath(t *testing.T) {
	b := calling(100, sec, takesExactly(30*ms), sim.Steps{{"x", "quick", "unheeded"}, {"late"}}, map[string]sim.Call{
		"x": {}, "quick": {Path: []string{"c"}}, "unheeded": {Path: []string{"d"}, Wait: new(false)},
		"late": {Path: []string{"d"}, Timeout: 20 * ms, Retries: 1, Backoff: 10 * ms, Optional: true},
	})
	b.Parts["users"], b.Parts["c"], b.Parts["d"] = &sim.Users{RTT: 20 * ms}, takesExactly(5*ms), takesExactly(sec)
	o := run(t, b)
	var got []string
	for _, s := range o.Whole.Accounts[""].Time["mean"] {
		got = append(got, fmt.Sprintf("%.0f%% %s %s", 100*s.Share, s.Part, s.What))
	}
	if want := []string{"40% d its latency", "30% b its latency", "20% a the network", "10% d the pause before a retry"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if f := o.Whole.Accounts["late"].Failures; len(f) != 1 || !f[0].Slow || float64(f[0].Count) != o.of("late", "failed") || f[0].Settings[0] != "late.timeout" {
		t.Errorf("got %+v", f)
	}
}

func outline(trace sim.Trace) string {
	var lines []string
	for _, b := range trace.Bars {
		line := fmt.Sprintf("%s%s %s>%s %v-%v", strings.Repeat(" ", b.Depth), b.Role, b.Route, b.Part, b.From, b.To)
		if b.Failure != "" {
			line += fmt.Sprint(" ", b.Failure, " at ", b.FailedAt)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestATraceHasABarForEachCallAttemptAndHedge(t *testing.T) {
	b := calling(10, 5*sec, takesExactly(30*ms), sim.Steps{{"x"}, {"y"}}, map[string]sim.Call{
		"x": {HedgeAfter: 10 * ms},
		"y": {Path: []string{"c", "b"}, Timeout: 20 * ms, Retries: 1},
	})
	b.Parts["users"], b.Parts["c"] = &sim.Users{RTT: 20 * ms}, &sim.Service{}
	b.Traces = []sim.Pick{{Flow: "load", At: "failed"}}
	const want = `request load>a 0s-90ms timed out at 90ms
 call x>b 10ms-40ms
  attempt x>b 10ms-40ms
  hedge x>b 20ms-50ms
 call y>c 40ms-80ms timed out at 80ms
  attempt y>c 40ms-70ms timed out at 60ms
   hop y>b 40ms-70ms
  retry y>c 60ms-90ms timed out at 80ms
   hop y>b 60ms-90ms`
	if got := outline(run(t, b).Traces[0]); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestATraceIsOfTheRequestAtItsPercentile(t *testing.T) {
	b := callingOnce(1000, 10*sec, takes(10*ms), sim.Call{Times: 3})
	b.Traces = []sim.Pick{{Flow: "load", At: "p50"}, {Flow: "load", At: "p99"}, {Flow: "load", At: "failed"}}
	o := run(t, b)
	o.near("", "p50", o.Traces[0].Bars[0].To.Seconds(), 0.001)
	o.near("", "p99", o.Traces[1].Bars[0].To.Seconds(), 0.004)
	if len(o.Traces[2].Bars) != 0 {
		t.Errorf("nothing failed, but got\n%s", outline(o.Traces[2]))
	}
}

// checkTrace wants every phase within its bar, and every bar to begin within its parent.
func checkTrace(t *testing.T, trace sim.Trace) {
	t.Helper()
	var above []time.Duration
	for _, b := range trace.Bars {
		above = append(above[:b.Depth], b.From)
		ordered := b.From <= b.To && slices.IsSorted(above)
		for _, p := range b.Phases {
			ordered = ordered && b.From <= p.From && p.From < p.To && p.To <= b.To
		}
		if !ordered {
			t.Fatalf("%+v is out of place in\n%s", b, outline(trace))
		}
	}
}

// checkAccounts wants every failure to have a cause, and the shares of time to make a whole.
func checkAccounts(o outcome) {
	o.t.Helper()
	for subject, a := range o.span.Accounts {
		failed, ok := o.Value(o.span, subject, "failed")
		if !ok {
			failed = float64(o.span.Outcomes[subject].Failed)
		}
		for _, f := range a.Failures {
			failed -= float64(f.Count)
		}
		whole := 0.0
		for _, s := range a.Time["mean"] {
			whole += s.Share
		}
		if failed != 0 || whole != 0 && math.Abs(whole-1) > 1e-9 {
			o.t.Errorf("%q has %g failures without a cause, and %g of its time", subject, failed, whole)
		}
	}
}

func TestATraceEndsWhenItsCallerGivesUp(t *testing.T) {
	// The answer is on its way back when the users give up.
	b := chain(5, 10*sec, takesExactly(70*ms))
	b.Parts["users"], b.Traces = &sim.Users{RTT: 100 * ms, Timeout: 130 * ms}, []sim.Pick{{Flow: "load", At: "p50"}}
	o := run(t, b)
	if end := o.Traces[0].Bars[0].To; end != 130*ms {
		t.Errorf("the request ends at %s", end)
	}
	if work := o.Whole.Accounts[""].Time["mean"][0]; math.Abs(work.Share-70.0/130) > 1e-9 {
		t.Errorf("most time goes on %+v", work)
	}
}
