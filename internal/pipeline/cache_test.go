package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/testing/testneeds"
)

var service = "# Service\n\nSome prose.\n" + fenced("board", `id: service
parts: {users: users, app: app}
traffic: {calls: {path: [users, app], rate: 100/s}}
duration: 1s
goals: [p99 < 1s]
variants: {only: {label: Only}}`)

func replaceIn(t *testing.T, site fstest.MapFS, name, old, replacement string) {
	t.Helper()
	text := string(site[name].Data)
	if !strings.Contains(text, old) {
		t.Fatalf("%s has no %q", name, old)
	}
	site[name] = &fstest.MapFile{Data: []byte(strings.Replace(text, old, replacement, 1))}
}

func TestAnEditSimulatesOnlyWhatItTouches(t *testing.T) {
	store := cache.Open(t.TempDir())
	if b := mustBuild(t, siteWith("content/a.md", service), &schedule.Runner{Store: store}); b.Tally != (schedule.Tally{Simulated: 3}) {
		t.Fatalf("a cold build has %+v", b.Tally)
	}
	for _, c := range []struct {
		file, old, replacement string
		simulated              int
	}{
		{"content/a.md", "Some prose", "Other prose", 0},
		{"content/a.md", "label: Only", "label: Sole", 0},
		{"content/a.md", "id: service", "id: renamed", 0},
		{"content/a.md", "p99 < 1s", "p50 < 2s", 0},
		{"content/a.md", "100/s", "6000/min", 0},
		{"content/a.md", "Some prose.", fenced("sweep", "board: counter\nvary: {db.rows: [1, 16]}\nplot: [p99]"), 0},
		{"catalog.yaml", "4 USD/mo", "9 USD/mo", 0},
		{"catalog.yaml", "label: App", "label: Server, memory: 1GB, protocol: HTTP", 0},
		{"catalog.yaml", "A slow disk", "Measured", 0},
		{"catalog.yaml", "disk_sync: 1ms", "disk_sync: 2ms", 0},
		{"catalog.yaml", "west: 70ms", "west: 80ms", 0},
		{"catalog.yaml", "work: 2ms", "work: 3ms", 1},
		{"catalog.yaml", "disk_sync: 10ms", "disk_sync: 11ms", 2},
		{"catalog.yaml", "rtt: 20ms", "rtt: 21ms", 3},
		{"content/a.md", "duration: 1s", "duration: 1s\nseed: 2", 1},
	} {
		site := siteWith("content/a.md", service)
		replaceIn(t, site, c.file, c.old, c.replacement)
		if got := mustBuild(t, site, &schedule.Runner{Store: store}).Tally; got != (schedule.Tally{Simulated: c.simulated, Cached: 3 - c.simulated}) {
			t.Errorf("%q to %q: %+v, want %d of 3 simulated", c.old, c.replacement, got, c.simulated)
		}
	}
}

func TestACachedBuildEqualsAColdOneAfterRandomEdits(t *testing.T) {
	timeline := func(rest string) string { return fenced("timeline", "board: service\nplot: [p99, cost]\n"+rest) }
	// Each spot goes from one of its texts to another, so the cache often holds something nearly right.
	spots := []struct {
		file  string
		texts []string
	}{
		{"catalog.yaml", []string{"rtt: 20ms", "rtt: 25ms", "rtt: 20ms, timeout: 22ms", "rtt: 20ms, timeout: 22ms, retries: 1", "rtt: 20ms, timeout: 22ms, retries: 1, retry_budget: 0%"}},
		{"catalog.yaml", []string{"4 USD/mo", "5 USD/mo"}},
		{"catalog.yaml", []string{"label: Postgres", "label: Store"}},
		{"catalog.yaml", []string{"kind: service, label: App, work: 2ms, spread: fixed", "kind: service, work: 2ms", "kind: service, work: 2ms, queue_limit: 0", "kind: service, label: Idle", "kind: database, label: Idle"}},
		{"content/index.md", []string{"db.rows: 16", "db.rows: 32"}},
		{"content/index.md", []string{"late: [1s, 2s]", "late: [0s, 1s]", "last: [1s, 2s]"}},
		{"content/a.md", []string{"duration: 1s", "duration: 2s", "duration: 1s\nseed: 0", "duration: 1s\nwarmup: 1s"}},
		{"content/a.md", []string{"p99 < 1s", "p99 < 1ms"}},
		{"content/a.md", []string{"Some prose.", timeline("buckets: 4"), timeline("buckets: 4\ntime: log"), timeline("buckets: 5") + timeline("buckets: 4"), timeline("buckets: 4") + timeline("buckets: 5")}},
	}
	site, current, random := siteWith("content/a.md", service), make([]int, len(spots)), rand.New(rand.NewPCG(1, 2))
	store, preview, cached := cache.Open(t.TempDir()), &schedule.Runner{}, 0
	steps := testneeds.Repeats(30, 60)
	for step := range steps {
		i := random.IntN(len(spots))
		next := random.IntN(len(spots[i].texts))
		replaceIn(t, site, spots[i].file, spots[i].texts[current[i]], spots[i].texts[next])
		current[i] = next
		cold, warm := build(t, site, &schedule.Runner{}), build(t, site, &schedule.Runner{Store: store})
		if cold.files == nil {
			t.Fatal(cold.problems())
		}
		sameFiles(t, fmt.Sprint("from the store, after edit ", step), warm, cold)
		sameFiles(t, fmt.Sprint("from memory, after edit ", step), build(t, site, preview), cold)
		cached += warm.Tally.Cached
	}
	if cached < steps {
		t.Errorf("only %d runs came from the cache", cached)
	}
}

func TestACancelledMeasurementSpoilsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	runner := &schedule.Runner{Jobs: 1, Store: cache.Open(t.TempDir()), Progress: func(done, _ int) {
		if done > 0 {
			cancel()
		}
	}}
	if err := pipeline.Load(siteWith(), pipeline.Options{}).Measure(ctx, runner); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	again := mustBuild(t, siteWith(), runner)
	if again.Tally != (schedule.Tally{Simulated: 1, Cached: 1}) {
		t.Errorf("the run that ended was not kept: %+v", again.Tally)
	}
	sameFiles(t, "after a cancelled build", again, mustBuild(t, siteWith(), &schedule.Runner{}))
}
