package sim_test

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

// share wants a count within some share of a fraction of the flow's requests.
func (o outcome) share(subject, measure string, want, within float64) {
	o.t.Helper()
	o.near(subject, measure, want*o.of("load", "requests"), within)
}

// withServices has a part named a make some steps. Each call goes to a service of its own, named at_ and the call's name.
func withServices(steps sim.Steps, calls map[string]sim.Call) *sim.Board {
	b := edit(chain(1000, 20*sec, &sim.Service{}), func(f *sim.Flow) { f.Then = steps })
	b.Calls = calls
	for name, c := range calls {
		b.Parts["at_"+name] = takesExactly(ms)
		c.Path = []string{"at_" + name}
		calls[name] = c
	}
	return b
}

func flaky(b *sim.Board, share sim.Share, parts ...string) *sim.Board {
	for _, part := range parts {
		withFault(b, sim.Fault{Part: part, Flaky: share})
	}
	return b
}

func TestAFlakyCallThatFallsBackOnAnotherFailsWhenBothDo(t *testing.T) {
	b := withServices(sim.Steps{{"x"}}, map[string]sim.Call{"x": {OnFail: sim.Steps{{"y"}}}, "y": {}})
	b.Duration = 60 * sec
	o := run(t, flaky(b, 0.1, "at_x", "at_y"))
	o.near("", "error_rate", 0.1*0.1, 0.1)
	o.near("x", "error_rate", 0.1*0.1, 0.1)
	o.share("x", "fell_back", 0.1, 0.04)
}

func TestAFallbackOutlivesItsCallsDeadlineButNotTheUsers(t *testing.T) {
	b := withServices(sim.Steps{{"x"}}, map[string]sim.Call{"x": {Deadline: 10 * ms, OnFail: sim.Steps{{"y"}}}, "y": {}})
	b.Duration, b.Parts["at_x"] = sec, takesExactly(sec)
	o := run(t, b)
	o.between("", "failed", 0, 0)
	o.near("", "mean", 0.011, 1e-9)

	b.Parts["users"] = &sim.Users{Deadline: 5 * ms}
	run(t, b).between("y", "requests", 0, 0)
}

func threeSteps() *sim.Board {
	return withServices(sim.Steps{{"x"}, {"y"}, {"z"}}, map[string]sim.Call{
		"x": {Undo: sim.Steps{{"unx"}}}, "y": {Undo: sim.Steps{{"uny"}}}, "z": {}, "unx": {}, "uny": {},
	})
}

func TestAStepIsUndoneWhenALaterOneFails(t *testing.T) {
	o := run(t, flaky(threeSteps(), 0.1, "at_x", "at_y", "at_z"))
	o.share("x", "undone", 0.9*(1-0.9*0.9), 0.04) // 17.1%
	o.share("y", "undone", 0.9*0.9*0.1, 0.06)
	o.between("x", "stranded", 0, 0)
}

func TestAStepWhoseUndoFailsIsStranded(t *testing.T) {
	b := withFault(flaky(threeSteps(), 0.25, "at_uny"), sim.Fault{Part: "at_z", Down: true})
	o := run(t, b)
	o.share("y", "stranded", 0.25, 0.04)
	o.share("y", "undone", 0.75, 0.02)
	o.share("x", "undone", 1, 0.001)
}

func TestUndosGoLatestFirst(t *testing.T) {
	b := withFault(threeSteps(), sim.Fault{Part: "at_z", Down: true})
	b.Duration, b.Traces = sec, []sim.Pick{{Flow: "load", At: "failed"}}
	var made []string
	for _, bar := range run(t, b).Traces[0].Bars {
		if bar.Role == "call" {
			made = append(made, bar.Route)
		}
	}
	if want := []string{"x", "y", "z", "uny", "unx"}; !slices.Equal(made, want) {
		t.Errorf("a failed request made %v, want %v", made, want)
	}
}

func TestASagaUndoesASlowerCallOfTheStepThatFailed(t *testing.T) {
	b := threeSteps()
	b.Duration = sec
	edit(b, func(f *sim.Flow) { f.Then = sim.Steps{{"x", "z"}} })
	run(t, withFault(b, sim.Fault{Part: "at_z", Down: true})).share("x", "undone", 1, 0)
}

func TestADeadlineStopsASagaAndNotItsUndos(t *testing.T) {
	b := threeSteps()
	b.Duration, b.Parts["at_z"], b.Parts["users"] = sec, takesExactly(sec), &sim.Users{Deadline: 10 * ms, Cancel: true}
	run(t, b).share("x", "undone", 1, 0.01)
}

func TestTheDeathOfItsNodeStrandsASaga(t *testing.T) {
	// By Little's law, 1000/s × 1 s of requests are in the last step when the node dies.
	b := threeSteps()
	b.Duration, b.Parts["at_z"] = 3*sec, takesExactly(sec)
	o := run(t, withFault(b, sim.Fault{Part: "a", Down: true, From: 2 * sec, To: 2*sec + ms}))
	o.near("y", "stranded", 1000, 0.1)
	o.between("y", "undone", 0, 0)
}

func TestARedeliveryTakesOverASagaWhoseStepsAreIdempotent(t *testing.T) {
	b := edit(threeSteps(), func(f *sim.Flow) { f.Path = []string{"users", "queue", "a"} })
	b.Duration, b.Parts["at_z"] = 3*sec, takesExactly(sec)
	b.Parts["queue"] = &sim.Queue{Redeliver: &sim.Redeliver{Attempts: 3, Backoff: 10 * ms}}
	b.Parts["at_x"].(*sim.Service).Idempotent = true
	o := run(t, withFault(b, sim.Fault{Part: "a", Down: true, From: 2 * sec, To: 2*sec + ms}))
	o.between("x", "stranded", 0, 0)
	// The other step is made a second time, and its first effect stays.
	o.near("y", "stranded", 1000, 0.1)
	o.near("at_y", "duplicates", o.of("y", "stranded"), 0.01)

	withFault(b, sim.Fault{Part: "at_x", Down: true, From: 2 * sec})
	run(t, b).near("x", "stranded", 1000, 0.1) // no redelivery gets as far
}

func TestRetriesRepeatAWriteUnlessThePartIsIdempotent(t *testing.T) {
	// The first attempt times out with a chance of 1/e, and the part still carries it out.
	bank := takes(10 * ms)
	b := callingOnce(1000, 20*sec, bank, sim.Call{Timeout: 10 * ms, Retries: 2})
	run(t, b).share("b", "duplicates", 1/math.E, 0.03)

	// Each repeat now waits for the first attempt, so a call fails if that takes over 30 ms.
	bank.Idempotent = true
	o := run(t, b)
	o.between("b", "duplicates", 0, 0)
	o.near("", "error_rate", math.Exp(-3), 0.1)
}

func TestCopiesAndReadsAreNoDuplicates(t *testing.T) {
	b := calling(100, 2*sec, takesExactly(10*ms), sim.Steps{{"x"}, {"x", "x"}, {"y"}}, map[string]sim.Call{
		"x": {Times: 20, Retries: 1}, "y": {Op: "read", HedgeAfter: ms},
	})
	run(t, b).between("b", "duplicates", 0, 0)
}

func TestAStepThatWasUndoneIsMadeAfresh(t *testing.T) {
	b := flaky(threeSteps(), 0.5, "at_z")
	b.Duration, b.Parts["users"] = 5*sec, &sim.Users{Retries: 30}
	for _, part := range []string{"at_x", "at_unx"} {
		b.Parts[part] = &sim.Service{Work: 10 * us, Spread: "fixed", Idempotent: true}
	}
	// Each request takes two attempts on average, and each attempt's work is done.
	o := run(t, b)
	o.near("at_x", "busy", 2*1000*10e-6, 0.05)
	o.near("at_unx", "busy", 1000*10e-6, 0.08)
	o.between("at_y", "duplicates", 0, 0)
}

// poisoned sends a flow of which 1% is poison through a queue, a, in batches of ten.
func poisoned(worker *sim.Service) (*sim.Board, *sim.Queue) {
	q := &sim.Queue{Batch: 10, Linger: sec, Redeliver: &sim.Redeliver{Attempts: 3}}
	return edit(chain(1000, 30*sec, q, worker), func(f *sim.Flow) { f.Poison = 0.01 }), q
}

func TestPoisonTakesItsWholeBatchWithIt(t *testing.T) {
	b, _ := poisoned(takes(ms))
	o := run(t, b)
	o.between("", "failed", 0, 0)
	o.share("a", "lost", 1-math.Pow(0.99, 10), 0.15)
	o.near("load", "lost", o.of("a", "lost"), 0)
}

func TestOnlyPoisonGoesToTheDeadLetters(t *testing.T) {
	b, q := poisoned(takes(ms))
	q.DeadLetter, b.Calls, b.Parts["parked"] = sim.Steps{{"park"}}, map[string]sim.Call{"park": {Path: []string{"parked"}}}, takes(ms)
	o := run(t, b)
	o.share("a", "dead_lettered", 0.01, 0.15)
	o.near("park", "requests", o.of("a", "dead_lettered"), 0.01)
	o.between("a", "lost", 0, 0)
	o.between("load", "lost", 0, 0)

	down := run(t, withFault(b, sim.Fault{Part: "parked", Down: true}))
	down.near("load", "lost", o.of("a", "dead_lettered"), 0)
}

func TestPoisonFailsAtEveryRetry(t *testing.T) {
	b := edit(chain(1000, 20*sec, takes(ms)), func(f *sim.Flow) { f.Poison = 0.1 })
	b.Parts["users"] = &sim.Users{Retries: 3}
	run(t, b).near("", "error_rate", 0.1, 0.06)
}

func TestAFlowsLagAndLossCoverAllOfItsWork(t *testing.T) {
	// The user is answered at once. A call that nobody waits for takes 1 s, and its queue's work 2 s more.
	b := callingOnce(200, 10*sec, takesExactly(sec), sim.Call{Path: []string{"b", "queue", "worker"}, Wait: new(false)})
	b.Parts["queue"], b.Parts["worker"] = &sim.Queue{}, takesExactly(2*sec)
	o := run(t, flaky(b, 0.2, "b", "worker"))
	o.between("load", "p99", 0, 0)
	o.near("load", "lag", 3, 0.01)
	o.share("load", "lost", 1-0.8*0.8, 0.08)
}

func TestADeadlinePassesThroughAQueueThatItsSenderWaitsFor(t *testing.T) {
	for _, users := range []sim.Users{{Deadline: 10 * ms}, {Timeout: 10 * ms, Cancel: true}} {
		b := reading(chain(1500, 10*sec, &sim.Queue{Consumers: 1}, &sim.Service{Work: ms, Interrupt: true}), nil)
		b.Parts["users"] = &users
		// Work has no memory and is stopped in time, so each request that the busy server finishes is a success.
		run(t, b).near("", "throughput", 1000, 0.03)
	}
}

// recovering adds fallbacks, undos, idempotency, poison and dead letters to a random system.
func (d dice) recovering(b *sim.Board) *sim.Board {
	b.Calls["mend"] = sim.Call{Path: []string{oneOf(d, "second", "store", "cache")}, Retries: d.IntN(2), Timeout: 5 * d.time()}
	for i, name := range []string{"call0", "call1", "call2", "call3"} {
		c := b.Calls[name]
		c.OnFail = oneOf(d, nil, d.steps(i), sim.Steps{{"mend"}})
		if c.Wait == nil && (c.Keys == nil || c.Times == 1) {
			c.Undo = oneOf(d, nil, sim.Steps{{"mend"}}, sim.Steps{{"mend", "mend"}, {"mend"}})
		}
		b.Calls[name] = c
	}
	for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
		f := b.Flows[name]
		f.Poison = oneOf[sim.Share](d, 0, 0.1)
		b.Flows[name] = f
	}
	b.Parts["queue"].(*sim.Queue).DeadLetter = oneOf(d, nil, sim.Steps{{"mend"}})
	b.Parts["service"].(*sim.Service).Idempotent = d.flag()
	b.Parts["second"].(*sim.Service).Idempotent = d.flag()
	b.Parts["store"].(*sim.Store).Idempotent = d.flag()
	return b
}

// troubled strikes random nodes of some parts with crashes, hangs and cuts.
func (d dice) troubled(b *sim.Board, nodes int, parts ...string) *sim.Board {
	for range 6 {
		f := oneOf(d, sim.Fault{Down: true}, sim.Fault{Hang: true}, sim.Fault{Cut: true})
		f.Part, f.Node, f.From = oneOf(d, parts...), new(d.IntN(nodes)), time.Duration(d.Int64N(int64(800*ms)))
		f.To = f.From + oneOf(d, 10*ms, 60*ms, 200*ms)
		withFault(b, f)
	}
	return b
}

// insistent has users, a call and perhaps a queue all repeat their writes to a part named b, of three nodes, for a second. It then rests.
func (d dice) insistent(target sim.Part) *sim.Board {
	x := sim.Call{Path: oneOf(d, []string{"b"}, []string{"queue", "b"}), Timeout: 15 * ms, Retries: 2, HedgeAfter: oneOf(d, 0, 3*ms), Cancel: d.flag()}
	b := callingOnce(200, 5*sec, target, x)
	edit(b, func(f *sim.Flow) {
		f.Keys, f.Shape = &sim.Keys{Count: 20}, &sim.Shape{Points: map[time.Duration]sim.Share{0: 1, sec: 1, sec + ms: 0}}
	})
	b.Seed, b.Network.LocalRTT = d.Int64N(1000), ms
	b.Parts["users"] = &sim.Users{Timeout: 30 * ms, Retries: 3, Backoff: 20 * ms, Deadline: oneOf(d, 0, 150*ms)}
	b.Parts["a"] = &sim.Service{Machines: sim.Machines{Nodes: 3}}
	b.Parts["queue"] = &sim.Queue{Machines: sim.Machines{Nodes: 3}, Redeliver: &sim.Redeliver{After: 20 * ms, Attempts: 20, Backoff: 10 * ms, MaxBackoff: 50 * ms}}
	return d.troubled(b, 3, "a", "b", "b", "queue")
}

func TestAnIdempotentServiceNeverRepeatsAnEffect(t *testing.T) {
	// The effects are counted apart from the service's own record: it sends a receipt as it answers.
	repeated := 0
	eachSeed(t, 40, func(t *testing.T, d dice) {
		bank := &sim.Service{Machines: sim.Machines{Nodes: 3}, Latency: 8 * ms, Interrupt: d.flag()}
		b := d.insistent(bank)
		x := b.Calls["x"]
		x.Then = sim.Steps{{"receipt"}}
		b.Calls["x"], b.Calls["receipt"], b.Parts["c"] = x, sim.Call{Path: []string{"c"}, Wait: new(false)}, &sim.Service{}
		if o := run(t, b); o.of("receipt", "requests") > o.of("load", "requests") {
			repeated++
		}
		bank.Idempotent = true
		o := run(t, b)
		succeeded := o.of("load", "requests") - o.of("load", "failed") - o.of("load", "lost")
		o.between("receipt", "requests", succeeded, o.of("load", "requests"))
	})
	if repeated < 30 {
		t.Errorf("without idempotency, only %d boards had more effects than requests", repeated)
	}
}

func TestAnIdempotentStoreNeverRepeatsAnEffect(t *testing.T) {
	// Each request adds 1, so the records' sum counts the effects, apart from the store's record of keys.
	count, repeated := testneeds.Repeats(20, 60), 0
	eachSeed(t, count, func(t *testing.T, d dice) {
		s := &sim.Store{Replicas: 3, DiskSync: 4 * ms, ReplicationDelay: 5 * ms, WriteQuorum: 1 + d.IntN(2), Leaderless: d.IntN(4) == 0}
		switch {
		case s.Leaderless:
		case d.flag():
			s.Failover = new(30 * ms)
		default:
			s.Consensus, s.WriteQuorum = &sim.Consensus{Heartbeat: 5 * ms, ElectionTimeout: 40 * ms}, 0
		}
		b := d.insistent(s)
		if o := run(t, b); o.of("b", "total") > o.of("load", "requests") && o.of("b", "duplicates") > 0 {
			repeated++
		}
		s.Idempotent = true
		o := run(t, b)
		succeeded := o.of("load", "requests") - o.of("load", "failed") - o.of("load", "lost")
		o.between("b", "total", succeeded-o.of("b", "lost_updates"), o.of("load", "requests"))
		o.between("b", "duplicates", 0, 0)
	})
	if repeated < count/2 {
		t.Errorf("without idempotency, only %d boards had more effects than requests", repeated)
	}
}

func TestAnIdempotentStoreSellsExactlyItsStock(t *testing.T) {
	// Every write is hedged while it commits, and so reaches the store twice.
	s := &sim.Store{StartValue: 100, Floor: new(int64(0)), DiskSync: 10 * ms, Idempotent: true}
	b := reading(callingOnce(10, 20*sec, s, sim.Call{Op: "write", Add: new(int64(-1)), HedgeAfter: ms}), &sim.Keys{Count: 1})
	o := run(t, b)
	o.near("b", "accepted", 100, 0)
	o.near("b", "rejected", o.of("load", "requests")-100, 0)
	o.between("", "failed", 0, 0)

	s.Idempotent = false
	run(t, b).near("b", "duplicates", 50, 0.04)
}

func TestARejectionIsNotRetriedAndUndoesTheStepsBeforeIt(t *testing.T) {
	b := withServices(sim.Steps{{"x"}, {"take"}, {"y"}}, map[string]sim.Call{
		"x": {Undo: sim.Steps{{"unx"}}}, "unx": {}, "y": {}, "take": {Add: new(int64(-1)), Retries: 3, OnFail: sim.Steps{{"y"}}},
	})
	b.Duration, b.Parts["at_take"], b.Parts["users"] = sec, &sim.Store{Floor: new(int64(0))}, &sim.Users{Retries: 3}
	o := run(t, edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: 1} }))
	o.between("", "failed", 0, 0)
	o.share("at_take", "rejected", 1, 0)
	o.share("x", "undone", 1, 0.01)
	o.between("y", "requests", 0, 0)
}
