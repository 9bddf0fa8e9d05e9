package cause_test

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/internal/testing/testneeds"
)

// factors say how far a numeric setting is moved to relieve it, by its last step.
var factors = map[string]float64{
	"vcpu": 8, "nodes": 4, "rows": 16, "connections": 16, "consumers": 8, "batch": 16, "threads": 16, "queue_limit": 16,
	"query_rate_limit": 8, "writes_per_vcpu": 8, "reads_per_vcpu": 8, "entries": 16, "ttl": 16, "limit": 8, "burst": 16,
	"deadline": 16, "bulkhead": 16, "bandwidth": 8, "shards": 4, "partitions": 4, "at_once": 16, "timeout": 16, "queue_timeout": 16,
	"work": 0.125, "latency": 0.125, "disk_sync": 0.125, "row_read": 0.125, "wake_cost": 0.125, "rtt": 0.125, "local_rtt": 0.125,
	"aggregate": 0.125, "linger": 0.125, "provision": 0.125, "boot": 0.125, "hedge_after": 0.25, "backoff": 0.125, "replication_delay": 0.125, "shrink_after": 0.125,
	"open_for": 0.0625, "retries": 0.125, "lasting": 0.125, "item_work": 0.125, "after": 16, "virtual_nodes": 16, "rate": 2, "max": 4,
	"sockets": 4, "weight": 0.01, "keep": 16, "cold_start": 0.125, "min": 16, "max_backoff": 0.125,
	"replicas": 2, "election_timeout": 16, "attempts": 0.25, "times": 0.5,
}

// replacements relieve the settings that are no numbers.
var replacements = map[string]string{
	"placement": "ring", "read_from": "leader", "on_write": "store", "per_key": "true", "optional": "true",
	"routing": "round_robin", "regions": "null", "health_check": "{every: 100ms, misses: 1}", "failover": "100ms", "calm": "1h",
	"cancel": "true", "interrupt": "true", "idempotent": "true", "poison": "0%", "update": "atomic", "leaderless": "false", "wait": "true",
	"eject": "{after: 3, for: 1h}", "drain": "1min", "order": "priority", "consensus": "{}",
}

// reliefs lists the settings that relieve a cause, and that its board can take.
func reliefs(c cause.Cause) [][]yamltree.Entry {
	var found [][]yamltree.Entry
	paths := c.Settings
	if c.Target.Measure == "cost" {
		paths = paths[len(paths)-1:] // the price, since changing that simulates nothing
	}
	for _, path := range paths {
		var problems diag.List
		settings := yamltree.ReadSettings("relief", []string{relief(c, path)}, &problems)
		relieved := c.Target.Run.With("", settings, &problems)
		if relieved.Sim != nil && problems.Worst() < diag.Error {
			found = append(found, settings)
		}
	}
	return found
}

// relief returns a PATH=VALUE that relieves a cause's setting, or "" if there is none.
func relief(c cause.Cause, path string) string {
	r, field := c.Target.Run, path[strings.LastIndex(path, ".")+1:]
	if _, isFault := r.Sim.Faults[path]; isFault {
		return path + "=null"
	}
	for _, f := range r.Sim.Faults {
		if field == "regions" && f.Cut && f.Region != "" { // the board must keep the region that it cuts
			return path + "=[" + f.Region + "]"
		}
	}
	if replacements[field] != "" {
		return path + "=" + replacements[field]
	}
	if strings.HasSuffix(field, "_quorum") { // more of them are safer, and fewer are faster
		replicas, _ := r.SettingAt(strings.TrimSuffix(path, field) + "replicas")
		if strings.HasPrefix(c.Target.Measure, "lost") || c.Target.Measure == "stale_reads" || c.Target.Measure == "total" {
			return path + "=" + replicas.String()
		}
		return path + "=1"
	}
	setting, ok := r.SettingAt(path)
	factor := factors[field]
	switch {
	case c.Target.Measure == "cost", c.Target.About().Miss.Blame == "load" && field == "rate":
		factor = 0.5
	case c.Target.About().Miss.Blame == "load" && field == "hedge_after":
		factor = 1000
	case field == "election_timeout" && strings.Contains(c.Sentences[0], "loses a leader"):
		factor = 0.2
	case field == "copy_rate" && !strings.HasPrefix(c.Sentences[0], "Moving keys"):
		factor = 8
	case field == "copy_rate":
		factor = 0.125
	case c.Target.Measure == "stale_reads" && field == "ttl":
		factor = 0.001
	}
	if !ok || factor == 0 || setting.Kind != quantity.Numeric || setting.Number == 0 && setting.Unit != quantity.Count {
		return ""
	}
	if setting.Unit == quantity.Count {
		count := int(max(1, setting.Number) * factor)
		if count == 0 && field != "retries" {
			return ""
		}
		return fmt.Sprintf("%s=%d", path, count)
	}
	return path + "=" + quantity.Of(setting.Number*factor, setting.Unit).String()
}

// A trial runs a losing choice again, with one setting of its cause relieved.
type trial struct {
	cause   cause.Cause
	reliefs [][]yamltree.Entry // not yet tried
	after   measure.Target
}

// improved asks for more than another seed would give.
func (t trial) improved() bool {
	before := t.cause.Target
	if before.Measure == "connected" { // most stay connected in any case
		return t.after.Number() > 1.002*before.Number()
	}
	if lost := before.With("lost_updates").Number(); before.Measure == "total" && lost > 0 { // it is mended by losing less, whichever way it moves
		return t.after.With("lost_updates").Number() < 0.9*lost
	}
	if repeats := before.With("duplicates").Number(); before.Measure == "total" && repeats > 0 { // likewise, by repeating less
		return t.after.With("duplicates").Number() < 0.9*repeats
	}
	if before.Measure == "throughput" && before.Number() == 0 && t.after.Number() == 0 { // of two swamped parts in a row, it takes both
		now := cause.Bottlenecks(t.after.Run)
		return len(now) > 0 && !slices.Contains(now, t.cause.Bottleneck)
	}
	if before.About().Miss.Better == "higher" {
		return t.after.Number() > 1.1*before.Number()
	}
	return t.after.Number() < 0.9*before.Number()
}

// isChoice knows a level's runs by their names, as in hot_row[16; 2]. A sweep's have a variant before the bracket.
func isChoice(r *measure.Run) bool {
	name, _, indexed := strings.Cut(r.Ref, "[")
	return indexed && !strings.Contains(name, ".")
}

func TestRelievingTheNamedCauseImprovesEveryLosingChoice(t *testing.T) {
	testneeds.Sweep(t)
	checkReliefs(t, os.DirFS("../../.."), isChoice, 100)
}

// These cases have no cause that a setting of the board relieves.
var beyondRelief = []string{"a goal that asks for a worse result, and one on a setting", "no data", "a goal written backwards", "bandwidth", "no follower to lag", "a pass with an idle part", "a pass that rests on fallbacks",
	"a total with writes in it that failed", "a total behind a service that nothing undoes",
	"a dead part comes before the missing undo that it shows"} // their goals' bounds move, or need a new call

func TestRelievingTheNamedCauseImprovesEveryCase(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var lesson []byte
	for _, c := range archive.Files {
		board, _, _ := strings.Cut(string(c.Data), "=>\n")
		if !slices.Contains(beyondRelief, c.Name) {
			lesson = fmt.Appendf(lesson, "```board\nid: %s\n%s```\n", strings.NewReplacer(" ", "_", ",", "").Replace(c.Name), board)
		}
	}
	files := fstest.MapFS{"catalog.yaml": {Data: archive.Comment}, "content/index.md": {Data: lesson}}
	checkReliefs(t, files, func(*measure.Run) bool { return true }, len(archive.Files)-len(beyondRelief))
}

// checkReliefs tries the causes of some of a site's runs, of which there must be at least so many.
func checkReliefs(t *testing.T, files fs.FS, wanted func(*measure.Run) bool, atLeast int) {
	site, runner := pipeline.Load(files, pipeline.Options{}), &schedule.Runner{}
	simulate := func(runs []*measure.Run) {
		site.Plan.Keep(runs, nil)
		_, err := runner.Simulate(t.Context(), site.Plan)
		if err != nil || site.Problems.Worst() >= diag.Error {
			t.Fatal(err, site.Problems.Sorted())
		}
	}
	choices := slices.DeleteFunc(slices.Clone(site.Plan.Runs()), func(r *measure.Run) bool { return !wanted(r) })
	simulate(choices)
	trials := trialsOf(t, choices)
	if len(trials) < atLeast {
		t.Fatalf("only %d causes were found", len(trials))
	}

	// A cause may have several settings, as work has for reads and for writes. One that helps is enough.
	for len(trials) > 0 {
		var runs []*measure.Run
		for _, trial := range trials {
			loser := trial.cause.Target.Run
			trial.after.Run = site.Plan.Add(loser.With(loser.Ref, trial.reliefs[0], &site.Problems))
			runs = append(runs, trial.after.Run)
		}
		simulate(runs)
		var again []*trial
		for _, trial := range trials {
			before := trial.cause.Target
			outcome := fmt.Sprintf("%s: %s With a new %s, %s goes from %.3g to %.3g.", before.Run.Ref, trial.cause.Sentences, trial.reliefs[0][0].Key.Value, before, before.Number(), trial.after.Number())
			trial.reliefs = trial.reliefs[1:]
			switch {
			case trial.improved():
				t.Log(outcome)
			case len(trial.reliefs) > 0:
				again = append(again, trial)
			default:
				t.Error("no relief for ", outcome)
			}
		}
		trials = again
	}
}

func isOnAMeasure(v measure.Verdict) bool { return len(v.Targets) > 0 }

func trialsOf(t *testing.T, choices []*measure.Run) []*trial {
	var trials []*trial
	for _, r := range choices {
		causes := cause.Of(r)
		if slices.ContainsFunc(r.Missed(), isOnAMeasure) && len(causes) == 0 {
			t.Errorf("%s loses, and no cause is named", r.Ref)
		}
		for _, c := range causes {
			checkMarked(t, r, c)
			found := reliefs(c)
			if len(found) == 0 {
				t.Errorf("%s: this test cannot relieve %q by any of %q; add one to factors or replacements", r.Ref, c.Sentences, c.Settings)
				continue
			}
			trials = append(trials, &trial{c, found, c.Target})
		}
	}
	return trials
}

// checkMarked fails if a cause says that requests wait at a part, and the diagram does not mark it.
func checkMarked(t *testing.T, r *measure.Run, c cause.Cause) {
	for _, part := range r.Parts() {
		waitsThere := strings.HasPrefix(c.Sentences[0], "Requests wait for ") && strings.HasSuffix(c.Sentences[0], " at "+r.PartLabel(part)+".")
		if waitsThere && !slices.Contains(cause.Bottlenecks(r), part) {
			t.Errorf("%s: the diagram marks %q, but the verdict says: %s", r.Ref, cause.Bottlenecks(r), c.Sentences[0])
		}
	}
}
