package sim_test

// Random systems with every feature at once. Faults hide where two features meet.

import (
	"maps"
	"math"
	"slices"
	"testing"

	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

// withValues gives a random system's store a stock to sell, in every way of updating it, and changes its shards.
func (d dice) withValues(b *sim.Board) *sim.Board {
	store := b.Parts["store"].(*sim.Store)
	store.StartValue, store.Floor = 5, oneOf(d, nil, adding(0))
	faults := maps.Clone(b.Faults)
	faults["reshard"] = sim.Fault{Part: "store", From: b.Duration / 3, ScaleTo: 1 + d.IntN(4), CopyRate: 50}
	d.tryOn(b, &b.Faults, faults)

	look := sim.Call{Path: oneOf(d, []string{"store"}, []string{"cache", "store"}), Op: "read", Timeout: 5 * d.time()}
	take := sim.Call{
		Path: oneOf(d, []string{"store"}, []string{"cache", "store"}, []string{"queue", "store"}), Op: "write", Add: adding(-1),
		Update: oneOf(d, "atomic", "blind", "if_unchanged"), Undo: sim.Steps{{"give"}},
		Timeout: 5 * d.time(), Retries: d.IntN(2), HedgeAfter: oneOf(d, 0, 5*ms), Cancel: d.flag(),
	}
	b.Calls["look"], b.Calls["take"], b.Calls["give"] = look, take, sim.Call{Path: []string{"store"}, Op: "write", Add: adding(1)}
	b.Flows["buy"] = sim.Flow{Path: []string{"users", "service"}, Rate: 50, Keys: &sim.Keys{Count: 5}, Then: sim.Steps{{"look"}, {"take"}, {"call0"}}}
	if len(b.Validate()) > 0 {
		take.Update = ""
		b.Calls["take"] = take
	}
	return b
}

// mixed is a random system with most of the groups of features.
func (d dice) mixed() *sim.Board {
	b := d.system()
	for _, add := range []func(*sim.Board) *sim.Board{d.impatient, d.recovering, d.withValues, d.withCuts, d.withNodeFeatures, d.withQueuePolicies} {
		if d.IntN(4) > 0 {
			add(b)
		}
	}
	return b
}

func TestRandomSystemsWithEveryFeatureKeepTheAuditAndRepeat(t *testing.T) {
	t.Parallel()
	count, ran, sums := testneeds.Repeats(100, 1000), 0, map[string]float64{}
	eachSeed(t, count, func(t *testing.T, d dice) {
		b := d.mixed()
		if len(b.Validate()) > 0 {
			return
		}
		b.Notes()
		b.Edges()
		plain, err := brief.Run(t.Context(), b)
		if isTooMuch(err) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		ran++
		for i, column := range plain.Columns {
			if v := plain.Whole.Values[i]; v > 0 {
				sums[column.Measure] += v
			} else if v < 0 && column.Measure != "total" {
				t.Errorf("%v is %g", column, v)
			}
		}
		outcome{t, plain, plain.Whole}.checkEndings(b)

		b.Record = true
		for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
			b.Traces = append(b.Traces, sim.Pick{Flow: name, At: "failed"})
		}
		if watched := runBriefly(t, b); !slices.EqualFunc(plain.Whole.Values, watched.Whole.Values, sameBits) {
			t.Error("a second run, with traces and a recording, differs")
		}
	})
	if ran < count*2/3 {
		t.Errorf("only %d of %d boards ran", ran, count)
	}
	for _, measure := range []string{
		"wasted", "cold_starts", "connected", "lost", "fell_back", "undone", "stranded", "duplicates", "dead_lettered",
		"rejected", "conflicts", "lost_updates", "moved", "elections",
	} {
		if sums[measure] == 0 {
			t.Errorf("no board had any %s", measure)
		}
	}
}

// checkEndings wants every request to be a success, a failure or a loss, and none to outlast the users' deadline.
func (o outcome) checkEndings(b *sim.Board) {
	o.t.Helper()
	deadline := b.Parts["users"].(*sim.Users).Deadline
	for name := range b.Flows {
		ended := o.span.Outcomes[name]
		o.near(name, "requests", float64(ended.Ended), 0)
		o.between(name, "lost", 0, float64(ended.Ended-ended.Failed))
		if ended.Ended == 0 {
			continue
		}
		o.between(name, "lag", 0.99*o.of(name, "p99"), math.Inf(1))
		if deadline > 0 {
			o.between(name, "p999", 0, 1.01*deadline.Seconds())
		}
	}
}
