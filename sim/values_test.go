package sim_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"example.com/loadbook/sim"
)

// readThenWrite has each request look at one record of the store b, think for 10 ms, and then make the call take.
func readThenWrite(duration time.Duration, store *sim.Store, take sim.Call) *sim.Board {
	calls := map[string]sim.Call{"look": {Op: "read"}, "think": {Path: []string{"c"}}, "take": take}
	b := calling(50, duration, store, sim.Steps{{"look"}, {"think"}, {"take"}}, calls)
	b.Parts["c"] = takesExactly(10 * ms)
	return withKeys(b, 1)
}

func withKeys(b *sim.Board, count int) *sim.Board {
	return edit(b, func(f *sim.Flow) { f.Keys = &sim.Keys{Count: count} })
}

func adding(amount int64) *int64 { return &amount }

func TestARaceLosesOrFailsAThirdOfTheUpdates(t *testing.T) {
	// A write survives or succeeds only if its read came after the last one that did: λD ÷ (1 + λD) do not, with λD = 0.5.
	blind := run(t, readThenWrite(600*sec, &sim.Store{}, sim.Call{Update: "blind"}))
	requests := blind.of("", "requests")
	blind.near("b", "accepted", requests, 0)
	blind.near("b", "lost_updates", requests/3, 0.02)
	blind.near("b", "total", requests-blind.of("b", "lost_updates"), 0)

	checked := run(t, readThenWrite(600*sec, &sim.Store{}, sim.Call{Update: "if_unchanged"}))
	checked.near("b", "conflicts", requests/3, 0.02)
	checked.near("", "failed", checked.of("b", "conflicts"), 0)
	checked.near("b", "total", requests-checked.of("b", "conflicts"), 0)
	checked.near("b", "lost_updates", 0, 0)
	checked.near("b", "refused", 0, 0)

	atomic := run(t, readThenWrite(600*sec, &sim.Store{}, sim.Call{}))
	atomic.near("b", "total", requests, 0)
	atomic.near("b", "lost_updates", 0, 0)
}

func TestAFloorSellsExactlyTheStockUnlessWritesAreBlind(t *testing.T) {
	selling := func(update string) outcome {
		return run(t, readThenWrite(20*sec, &sim.Store{StartValue: 100, Floor: adding(0)}, sim.Call{Add: adding(-1), Update: update, Retries: 2}))
	}
	atomic := selling("atomic")
	atomic.near("b", "accepted", 100, 0)
	atomic.near("b", "total", 0, 0)
	atomic.near("b", "rejected", atomic.of("", "requests")-100, 0)
	atomic.near("", "error_rate", 0, 0)
	atomic.near("take", "attempts", atomic.of("", "requests"), 0)
	selling("if_unchanged").near("b", "accepted", 100, 0)

	// Two thirds of the blind sales lower the stock, so it takes about 150 to empty it.
	blind := selling("blind")
	blind.between("b", "accepted", 130, 170)
	blind.near("b", "lost_updates", blind.of("b", "accepted")-100, 0)
}

func TestARejectionEndsTheRequest(t *testing.T) {
	calls := map[string]sim.Call{"take": {Add: adding(-3)}, "pay": {Path: []string{"c"}}}
	b := withKeys(calling(100, 5*sec, &sim.Store{StartValue: 10, Floor: adding(0)}, sim.Steps{{"take"}, {"pay"}}, calls), 4)
	b.Parts["c"] = &sim.Service{}
	o := run(t, b)
	// Each of 4 records has enough for 3 sales, and is left with 1.
	o.near("pay", "requests", 12, 0)
	o.near("b", "total", 4, 0)
}

func TestATraceShowsARejectionAsNoFailure(t *testing.T) {
	b := readThenWrite(sec, &sim.Store{Floor: adding(0)}, sim.Call{Add: adding(-1)})
	b.Traces = []sim.Pick{{Flow: "load", At: "p50"}, {Flow: "load", At: "failed"}}
	traces := run(t, b).Traces
	if whole := traces[0].Bars[0]; !whole.Rejected || whole.Failure != "" {
		t.Errorf("the request's bar is %+v", whole)
	}
	if len(traces[1].Bars) > 0 {
		t.Errorf("a request is said to have failed: %+v", traces[1])
	}
}

func TestARetryRoundTheReadAndTheWriteReadsAgain(t *testing.T) {
	byUsers := readThenWrite(60*sec, &sim.Store{}, sim.Call{Update: "if_unchanged"})
	byUsers.Parts["users"] = &sim.Users{Retries: 30}

	byCall := readThenWrite(60*sec, &sim.Store{}, sim.Call{Update: "if_unchanged"})
	byCall.Parts["d"], byCall.Calls["both"] = &sim.Service{}, sim.Call{Path: []string{"d"}, Then: byCall.Flows["load"].Then, Retries: 30}
	edit(byCall, func(f *sim.Flow) { f.Then = sim.Steps{{"both"}} })

	for _, b := range []*sim.Board{byUsers, byCall} {
		o := run(t, b)
		o.near("", "failed", 0, 0)
		o.near("b", "total", o.of("", "requests"), 0)
		o.near("look", "requests", o.of("", "requests")+o.of("b", "conflicts"), 0.001)
	}

	// A retry of the write alone has the same old read, so it meets the same conflict.
	o := run(t, readThenWrite(60*sec, &sim.Store{}, sim.Call{Update: "if_unchanged", Retries: 2}))
	o.near("b", "conflicts", 3*o.of("", "failed"), 0)
}

func TestABlindWriteIsNotLostToItsOwnRetry(t *testing.T) {
	// Every commit outlasts two timeouts. Requests are so far apart that none races with another.
	for _, store := range []*sim.Store{{DiskSync: 3 * ms}, {DiskSync: 3 * ms, Replicas: 3, WriteQuorum: 2, Leaderless: true}} {
		b := readThenWrite(1000*sec, store, sim.Call{Update: "blind", Timeout: ms, Retries: 1})
		o := run(t, edit(b, func(f *sim.Flow) { f.Rate = 0.02 }))
		o.between("", "requests", 10, 30)
		for _, measure := range []string{"total", "accepted", "duplicates"} {
			o.near("b", measure, o.of("", "requests"), 0)
		}
		o.near("b", "lost_updates", 0, 0)
	}
}

func TestABlindWriteGoesByAReadFromAFollowerOrACache(t *testing.T) {
	// A follower that is 30 ms behind widens the gap to 40 ms: λD = 2.
	follower := &sim.Store{Replicas: 2, ReadFrom: "followers", ReplicationDelay: 30 * ms, ReplicationSpread: "fixed"}
	o := run(t, readThenWrite(600*sec, follower, sim.Call{Update: "blind"}))
	o.near("b", "lost_updates", o.of("", "requests")*2/3, 0.02)

	// All who read one entry write the same value, so the record gains 1 for each time that the entry is filled.
	b := readThenWrite(100*sec, &sim.Store{}, sim.Call{Update: "blind"})
	b.Parts["cache"], b.Calls["look"] = &sim.Cache{TTL: sec}, sim.Call{Path: []string{"cache", "b"}, Op: "read"}
	run(t, b).between("b", "total", 97, 100)
}

func TestARequestRemembersItsReadsOfEachStoreAndFromInnerCalls(t *testing.T) {
	calls := map[string]sim.Call{
		"gather": {Path: []string{"c"}, Then: sim.Steps{{"look", "look_too"}}},
		"look":   {Op: "read"}, "look_too": {Path: []string{"d"}, Op: "read"},
		"take": {Update: "if_unchanged"}, "take_too": {Path: []string{"d"}, Update: "blind", Add: adding(2)},
	}
	b := withKeys(calling(100, 10*sec, &sim.Store{}, sim.Steps{{"gather"}, {"take"}, {"take_too"}}, calls), 5)
	b.Parts["c"], b.Parts["d"] = &sim.Service{}, &sim.Store{StartValue: 7}
	o := run(t, b) // nothing takes any time, so there is no race
	o.near("b", "total", o.of("", "requests"), 0)
	o.near("d", "total", 5*7+2*o.of("", "requests"), 0)
}

func TestAReadGoesThroughAQueueWithItsWrite(t *testing.T) {
	for _, batch := range []int{1, 5} {
		b := withKeys(readThenWrite(20*sec, &sim.Store{}, sim.Call{Path: []string{"q", "q2", "b"}, Update: "if_unchanged"}), 200)
		b.Parts["q"], b.Parts["q2"] = &sim.Queue{Batch: batch, Linger: 20 * ms}, &sim.Queue{Batch: batch, Linger: 20 * ms}
		// A key is written 5 times in the run, and another write comes within 50 ms for about 1% of them.
		o := run(t, b)
		o.between("b", "total", 0.97*o.of("", "requests"), o.of("", "requests"))
	}
}

func TestABatchThatReadsFirstLosesUpdatesWithinItself(t *testing.T) {
	b := readThenWrite(60*sec, &sim.Store{}, sim.Call{Update: "blind"})
	b.Parts["q"] = &sim.Queue{Batch: 4, Linger: 10 * sec, Consumers: 1}
	o := run(t, edit(b, func(f *sim.Flow) { f.Path = []string{"users", "q", "a"} }))
	o.near("b", "total", o.of("", "requests")/4, 0.005)
}

func TestAFailoverLosesTheUpdatesThatItUndoes(t *testing.T) {
	store := &sim.Store{Replicas: 2, ReplicationDelay: 500 * ms, ReplicationSpread: "fixed", Failover: new(sec)}
	b := withFault(withKeys(chain(200, 10*sec, store), 10), sim.Fault{Part: "a", Node: new(0), Down: true, From: 5 * sec})
	b.Windows = map[string]sim.Window{"before": {0, 5 * sec}, "promoted": {0, 6*sec + us}}
	o := run(t, b)
	o.near("a", "lost_updates", 100, 0.25) // half a second of writes
	o.near("a", "lost_updates", o.of("a", "lost"), 0)
	o.near("a", "total", o.of("a", "accepted")-o.of("a", "lost"), 0)
	o.in("promoted").near("a", "total", o.in("before").of("a", "total")-o.of("a", "lost"), 0)
}

func TestALaterWriteOfALeaderlessStoreOverwritesAnEarlier(t *testing.T) {
	store := &sim.Store{Replicas: 3, Leaderless: true, ReplicationDelay: 10 * ms, ReplicationSpread: "fixed"}
	o := run(t, withKeys(chain(5, 6000*sec, store), 1))
	// A write is lost if the next comes within the delay, at one of the other two replicas: about λD × 2/3.
	o.near("a", "lost_updates", o.of("", "requests")*(1-math.Exp(-0.05))*2/3, 0.08)
	o.near("a", "total", o.of("", "requests")-o.of("a", "lost_updates"), 0)

	store.StartValue, store.Floor = 1000, adding(0)
	o = run(t, edit(withKeys(chain(100, 30*sec, store), 1), func(f *sim.Flow) { f.Add = adding(-1) }))
	o.between("a", "accepted", 1200, 2000)
	o.near("a", "rejected", o.of("", "requests")-o.of("a", "accepted"), 0)
	o.near("", "p999", 0, 0) // a rejection does not wait for the other replicas
}

func TestEveryKeyHasARecordThatNeedsNoMemoryUntilItIsWritten(t *testing.T) {
	b := edit(withKeys(chain(1000, sec, &sim.Store{StartValue: 5, Floor: adding(0)}), 1e7), func(f *sim.Flow) { f.Add = adding(-1) })
	o := runWithin(t, sim.Runner{MaxBytes: 2e6}, b)
	o.near("a", "total", 5e7-o.of("", "requests"), 0)
}

func TestAWriteThatIsStillOnItsWayMakesReadsStale(t *testing.T) {
	// Each key is written once a second, and a write takes 200 ms more after its sender has been answered.
	for name, write := range map[string]func(*sim.Flow){
		"behind a queue":      func(f *sim.Flow) { f.Path = []string{"users", "q", "slow", "b"} },
		"a consumer's call":   func(f *sim.Flow) { f.Path, f.Then = []string{"users", "q", "slow"}, sim.Steps{{"save"}} },
		"a view of the store": func(f *sim.Flow) { f.Path, f.Then = []string{"users", "a"}, sim.Steps{{"keep"}, {"publish"}} },
		"not waited for":      func(f *sim.Flow) { f.Path, f.Then = []string{"users", "a"}, sim.Steps{{"later"}} },
	} {
		t.Run(name, func(t *testing.T) {
			b := edit(readsAndWrites(100, 200*sec, 100, &sim.Service{}, &sim.Store{}), write)
			b.Parts["q"], b.Parts["slow"], b.Parts["other"] = &sim.Queue{}, takesExactly(200*ms), &sim.Store{}
			b.Calls = map[string]sim.Call{
				"save": {Path: []string{"b"}}, "keep": {Path: []string{"other"}},
				"publish": {Path: []string{"q", "slow", "b"}}, "later": {Path: []string{"slow", "b"}, Wait: new(false)},
			}
			o := run(t, b)
			o.near("reads", "stale_reads", 1-math.Exp(-0.2), 0.05)
			o.near("b", "stale_reads", o.of("reads", "stale_reads"), 0)
		})
	}
}

func TestAReadIsHeldOnlyToWhatWritersHadHeard(t *testing.T) {
	// The answer takes 50 ms to reach the writer, and the read 50 ms to reach the store. That leaves 50 ms of the 150.
	follower := readsAndWrites(500, 60*sec, 100, &sim.Store{Replicas: 2, ReadFrom: "followers", ReplicationDelay: 150 * ms, ReplicationSpread: "fixed"})
	queued := edit(readsAndWrites(500, 60*sec, 100, &sim.Store{}), func(f *sim.Flow) { f.Path = []string{"users", "q", "slow", "a"} })
	queued.Parts["q"], queued.Parts["slow"] = &sim.Queue{}, takesExactly(150*ms)
	for _, b := range []*sim.Board{follower, queued} {
		b.Parts["users"] = &sim.Users{RTT: 100 * ms}
		run(t, b).near("reads", "stale_reads", 1-math.Exp(-5*0.05), 0.05)
		b.Parts["users"] = &sim.Users{RTT: 100 * ms, Timeout: 60 * ms}
		reads := b.Flows["reads"]
		b.Parts["patient"], reads.Path = &sim.Users{}, []string{"patient", "a"}
		b.Flows["reads"] = reads
		run(t, b).near("reads", "stale_reads", 0, 0) // every writer gave up before it was answered
	}
}

func TestAWriteThatAQueueLostIsMissedUntilTheNext(t *testing.T) {
	b := edit(readsAndWrites(200, 100*sec, 10, &sim.Store{}), func(f *sim.Flow) { f.Path = []string{"users", "q", "worker", "a"} })
	b.Parts["q"], b.Parts["worker"] = &sim.Queue{}, &sim.Service{}
	run(t, withFault(b, sim.Fault{Part: "worker", Flaky: 0.25})).near("reads", "stale_reads", 0.25, 0.06)
}

func TestImpossibleUpdatesSayWhatToChange(t *testing.T) {
	wrongOrder := readThenWrite(sec, &sim.Store{}, sim.Call{Update: "blind"})
	batched := readThenWrite(sec, &sim.Store{Floor: adding(0)}, sim.Call{Add: adding(-1)})
	batched.Parts["q"] = &sim.Queue{Batch: 2}
	for want, b := range map[string]*sim.Board{
		"parts.b.floor: floor is 1, but a record starts at 0":                 readThenWrite(sec, &sim.Store{Floor: adding(1)}, sim.Call{}),
		"calls.take.update: update: blind goes by what the request last read": edit(wrongOrder, func(f *sim.Flow) { f.Then = sim.Steps{{"take", "look"}} }),
		"traffic.load.update: update: if_unchanged goes by":                   edit(withKeys(chain(1, sec, &sim.Store{}), 1), func(f *sim.Flow) { f.Update = "if_unchanged" }),
		"but nothing reads that record of b before take":                      readThenWrite(sec, &sim.Store{}, sim.Call{Update: "blind", Keys: &sim.Keys{Count: 1, Space: "other"}}),
		"but take draws a key of its own":                                     readThenWrite(sec, &sim.Store{}, sim.Call{Update: "blind", Keys: &sim.Keys{Count: 9}}),
		"calls.take.add: b may reject some of a batch":                        edit(batched, func(f *sim.Flow) { f.Path = []string{"users", "q", "a"} }),
	} {
		if _, err := sim.Run(t.Context(), b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestIdleValuesAreNoted(t *testing.T) {
	warming := readThenWrite(sec, &sim.Store{Floor: adding(0)}, sim.Call{Add: adding(-1)})
	warming.Parts["cache"], warming.FillCaches = &sim.Cache{}, true
	for want, b := range map[string]*sim.Board{
		"writes lower the values during the warm-up too":         warming,
		"floor has no effect, since no write lowers a value":     readThenWrite(sec, &sim.Store{Floor: adding(0)}, sim.Call{}),
		"add has no effect, since it writes to no store":         edit(readThenWrite(sec, &sim.Store{}, sim.Call{}), func(f *sim.Flow) { f.Add = adding(2) }),
		"copy_rate has no effect, since its shards never change": readThenWrite(sec, &sim.Store{CopyRate: 5}, sim.Call{}),
		"a retry of take alone does not read again":              readThenWrite(sec, &sim.Store{}, sim.Call{Update: "if_unchanged", Retries: 1}),
	} {
		if got := fmt.Sprint(b.Notes()); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheCooldownOverwritesNoMeasuredUpdate(t *testing.T) {
	// Every read finds the start value in the cache, so every write stores 1. The long think keeps the load going for a while after the end.
	b := readThenWrite(5*sec, &sim.Store{}, sim.Call{Update: "blind"})
	b.Parts["cache"], b.Parts["c"] = &sim.Cache{}, takes(100*ms)
	b.Calls["look"] = sim.Call{Path: []string{"cache", "b"}, Op: "read"}
	edit(b, func(f *sim.Flow) { f.Then = sim.Steps{{"look"}, {"take"}, {"think"}} })
	o := run(t, b)
	o.near("b", "total", 1, 0)
	o.near("b", "lost_updates", o.of("", "requests")-1, 0)
}
