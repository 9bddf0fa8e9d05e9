package sim_test

// The results of some hundreds of random boards and systems are pinned to the bit, so that a change
// to the engine cannot move a figure unseen. Repin when a result is corrected, or a random draw changes.

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/sim"
)

var repin = flag.Bool("repin", false, "rewrite the pinned results in testdata, after correcting a wrong one")

// Measures are hashed in groups, so that a change to a file shows what kind of figure moved. A new measure moves no pin.
const pinnedHeading = "seed traffic percentiles load cpu counter others bottlenecks failures"

var pinnedGroups = [][]string{
	{"requests", "failed", "attempts", "error_rate", "offered", "throughput", "refused", "mean"},
	{"p50", "p90", "p95", "p99", "p999", "lag", "staleness"},
	{"busy", "waiting", "nodes_in_use", "hit_rate", "peak_depth", "lost"},
	{"cpu"},
	{"row_rate", "row_limit", "shortfall", "start_rows", "peak_rows", "mean_rows", "final_rows", "resizes", "count"},
	{"stale_reads", "egress", "billed_egress", "writes_offered", "moved", "skew", "duplicates"},
}

// isPinned keeps a queue's and a store's measures from taking in those of the same name that other subjects have.
func isPinned(c sim.Column) bool {
	switch c.Measure {
	case "lag", "lost":
		return c.Subject == "queue" || c.Subject == "store"
	case "duplicates":
		return c.Subject == "queue"
	}
	return true
}

func fingerprint(r *sim.Result) string {
	groups := make([][]byte, len(pinnedGroups))
	for i, column := range r.Columns {
		if !isPinned(column) {
			continue
		}
		group := slices.IndexFunc(pinnedGroups, func(names []string) bool { return slices.Contains(names, column.Measure) })
		if _, ofPart := r.Portraits[column.Subject]; group < 0 || ofPart && column.Measure == "throughput" {
			continue
		}
		groups[group] = fmt.Appendln(groups[group], column, math.Float64bits(r.Whole.Values[i]), math.Float64bits(r.Windows["middle"].Values[i]))
	}
	var failures []string
	for _, f := range r.Whole.Accounts[""].Failures {
		failures = append(failures, fmt.Sprint(f.Part, f.Count))
	}
	slices.Sort(failures)
	var sums []string
	for _, text := range append(groups, fmt.Append(nil, r.Whole.Bottlenecks), fmt.Append(nil, failures)) {
		sums = append(sums, fmt.Sprintf("%08x", crc32.ChecksumIEEE(text)))
	}
	return strings.Join(sums, " ")
}

// wasCutShort reports whether a run's figures depend on its budget, and so on how many events the engine takes.
func wasCutShort(r *sim.Result) bool {
	for _, account := range r.Whole.Accounts {
		if slices.ContainsFunc(account.Failures, func(f sim.Failure) bool { return strings.Contains(f.Why, "reached its limit") }) {
			return true
		}
	}
	return false
}

func checkPinned(t *testing.T, file string, count int, board func(dice) *sim.Board) {
	got := []string{pinnedHeading}
	for seed := range count {
		b := board(dice{rand.New(rand.NewPCG(uint64(seed), 1))})
		b.Windows = map[string]sim.Window{"middle": {b.Duration / 4, 3 * b.Duration / 4}}
		r, err := brief.Run(t.Context(), b)
		if isTooMuch(err) || err == nil && wasCutShort(r) {
			got = append(got, fmt.Sprint(seed, " too much"))
			continue
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got = append(got, fmt.Sprint(seed, " ", fingerprint(r)))
	}
	if *repin {
		if err := os.WriteFile(file, []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pinned, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Collect(strings.Lines(string(pinned)))
	if len(want) != len(got) {
		t.Fatalf("%d lines are pinned, want %d", len(want), len(got))
	}
	for i := range got {
		if got[i] != strings.TrimSpace(want[i]) {
			t.Errorf("a board's results moved:\n got %s\nwant %s", got[i], want[i])
		}
	}
}

func TestPinnedBoardsKeepTheirResults(t *testing.T) {
	t.Parallel()
	checkPinned(t, "testdata/pinned-boards.txt", 500, dice.board)
}

func TestPinnedSystemsKeepTheirResults(t *testing.T) {
	t.Parallel()
	checkPinned(t, "testdata/pinned-systems.txt", 400, dice.system)
}
