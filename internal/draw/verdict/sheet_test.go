package verdict_test

import (
	"context"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/sim"
)

var catalog = &diag.File{Path: "catalog.yaml", Text: `parts:
  users: {kind: users, rtt: 20ms}
  app: {kind: service, label: App, work: 30ms, spread: fixed, price_per_vcpu: 4 USD/mo}
`}

// steady has one client, so that every request takes exactly its round trip and 30 ms.
const steady = `id: steady
parts: {users: users, app: app}
traffic: {pages: {path: [users, app], clients: 1}}
duration: 10s
goals: [p99 < 80ms]
table: [mean, p99]
variants:
  near: {expect: fail}
  far: {label: "{{ users.rtt }} away", set: {users.rtt: 70ms}}
`

func input(board string, others ...string) verdict.Input {
	in := verdict.Input{Catalog: catalog, Board: &diag.File{Path: "board.yaml", Text: board}}
	for _, text := range others {
		in.Others = append(in.Others, &diag.File{Path: "other.yaml", Text: text})
	}
	return in
}

// reportOn also counts the boards that were simulated.
func reportOn(t *testing.T, in verdict.Input) (report verdict.Report, simulated int) {
	t.Helper()
	report, err := verdict.Read(in).Run(t.Context(), func(ctx context.Context, b *sim.Board) (*sim.Result, error) {
		simulated++
		return sim.Run(ctx, b)
	})
	if err != nil {
		t.Fatal(err)
	}
	return report, simulated
}

func TestABoardsTextGivesItsVerdictsTableAndDiagrams(t *testing.T) {
	report, _ := reportOn(t, input(steady))
	if len(report.Problems) > 0 {
		t.Fatal(report.Problems)
	}
	near, far := report.Variants[0], report.Variants[1]
	if near.Label != "Near" || !near.Pass || far.Label != "70 ms away" || far.Pass || !slices.Equal(far.Misses, []string{"p99 latency: 100 ms, goal < 80 ms"}) {
		t.Errorf("the verdicts are %+v", report.Variants)
	}
	want := verdict.Table{Rows: []verdict.Row{
		{Name: "p99", Label: "p99 latency", Goal: "under 80 ms", Cells: []verdict.Cell{{Text: "50 ms", Pass: true}, {Text: "100 ms"}}},
		{Name: "mean", Label: "Mean latency", Cells: []verdict.Cell{{Text: "50 ms"}, {Text: "100 ms"}}},
	}}
	if !reflect.DeepEqual(report.Table, want) {
		t.Errorf("the table is %+v, want %+v", report.Table, want)
	}
	if !strings.Contains(report.Diagrams[1].HTML(), "App") {
		t.Error("the diagram lacks the app")
	}
}

func TestOnlyWhatIsAskedForOrQuotedIsSimulated(t *testing.T) {
	in := input("extends: steady\ngoals: [mean < steady.far.mean]\nvariants: {one: {}, two: {set: {app.work: 10ms}}}", steady)
	in.Variant = "two"
	report, simulated := reportOn(t, in)
	if len(report.Variants) != 1 || simulated != 2 {
		t.Fatalf("%d boards were simulated for %+v, want 2 for one variant", simulated, report)
	}
	if row := report.Table.Rows[0]; row.Goal != "under 100 ms" || row.Cells[0].Text != "30 ms" {
		t.Errorf("the goal's row is %+v", row)
	}
}

func TestAMistakeIsLocatedAndGivesNoVerdict(t *testing.T) {
	for board, want := range map[string]string{
		"":                                 "board.yaml:1:1: ",
		"parts: [":                         "board.yaml:1:",
		"extends: stedy":                   `board.yaml:1:10: no board has the id "stedy"; did you mean "steady"?`,
		"extends: steady\nduration: 5":     "board.yaml:2:11: ",
		"extends: steady\ngoals: [p9 < 1]": "board.yaml:2:9: ",
		"extends: steady\ntable: [nope]":   "board.yaml:2:9: ",
	} {
		report, _ := reportOn(t, input(board, steady))
		if report.Variants != nil || len(report.Problems) == 0 || !strings.HasPrefix(report.Problems[0].String(), want) {
			t.Errorf("%q gives %+v, want only a problem that starts %q", board, report, want)
		}
	}
}

func TestCPUDemandIsExplainedOnlyWhereItIsShown(t *testing.T) {
	const overloaded = "parts: {users: users, app: app}\ntraffic: {pages: {path: [users, app], rate: 100/s}}\nduration: 2s\n"
	for more, explained := range map[string]bool{
		"":                                 true,
		"table: [app.cpu]":                 true,
		"table: [p99]\ngoals: [cpu < 80%]": true,
		"table: [p99]":                     false,
		"table: [busy]":                    false,
		"variants: {large: {set: {app.vcpu: 8}}}": false,
	} {
		report, _ := reportOn(t, input(overloaded+more))
		if len(report.Table.Rows) == 0 || (report.Table.Note != "") != explained {
			t.Errorf("with %q the table is %+v", more, report.Table)
		}
	}
}

func TestTheVerdictSaysWhatItsFiguresHide(t *testing.T) {
	// With one client, a success takes 50 ms and a refusal 20 ms: 200 and 500 of them if the app dies half-way.
	const board = "parts: {users: users, app: app, ads: {kind: service}}\nduration: 20s\n"
	const pages = "traffic: {pages: {path: [users, app], clients: 1}}\n"
	const halfDown = pages + "faults: {outage: {part: app, down: true, from: 10s}}\n"
	const noAds = "traffic: {pages: {path: [users, app], clients: 1, then: [ad]}}\ncalls: {ad: {path: [ads], optional: true}}\nfaults: {outage: {part: ads, down: true}}\n"
	for _, c := range []struct{ rest, cell, sentence string }{
		{pages + "faults: {outage: {part: app, down: true}}\ngoals: [p99 < 1s]", "20 ms, but all failed",
			"p99 latency: 20 ms, but all failed. Failing is not being fast."},
		{halfDown + "goals: [1s > p99]", "50 ms, but 71.4% failed",
			"Requests that fail count as too slow, since no goal allows them."},
		{halfDown + "goals: [p50 < 30ms, error_rate < 80%]", "20 ms, but 50 ms for successes",
			"71.4% of the requests fail, so the goal has to hold for the rest alone too."},
		{pages + "goals: [p999 < 1s]", "50 ms, on only 400 requests",
			"It takes 694 requests to show a miss of p99.9 latency."},
		{halfDown + "goals: [cost < 5 USD/mo]", "4 USD/mo", "71.4% of the requests fail, which no goal is about."},
		{halfDown + "goals: [p99 < 1s, error_rate < 80%]", "50 ms", "It meets every goal, though 71.4% of the requests fail."},
		{noAds + "goals: [p99 < 1s]", "50 ms", "It meets every goal, though 100% of the “ad” calls fail."},
	} {
		report, _ := reportOn(t, input(board+c.rest))
		if report.Variants == nil {
			t.Fatal(report.Problems)
		}
		cell, sentence := report.Table.Rows[0].Cells[0].Text, report.Variants[0].Sentence()
		if cell != c.cell || !strings.Contains(sentence, c.sentence) {
			t.Errorf("got %q and %q, want %q and %q", cell, sentence, c.cell, c.sentence)
		}
	}
}

func TestLostUpdatesFailABoardWithValuesAndAreStatedOnAnyOther(t *testing.T) {
	const board = "parts: {users: users, db: {kind: store, replicas: 3, leaderless: true, replication_delay: 100ms}}\nduration: 5s\ngoals: [p99 < 1s]\n"
	for add, want := range map[string]string{"": "It meets every goal, though concurrent writes replace", ", add: 1": "answered updates, which no goal is about"} {
		report, _ := reportOn(t, input(board+"traffic: {saves: {path: [users, db], rate: 50/s, keys: {count: 3}"+add+"}}"))
		if report.Variants == nil {
			t.Fatal(report.Problems)
		}
		if got := report.Variants[0].Sentence(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPassStatesTheWritesThatAStoreAppliesTwice(t *testing.T) {
	report, _ := reportOn(t, input("parts: {users: users, app: app, db: {kind: store, disk_sync: 10ms}}\nduration: 2s\ngoals: [p99 < 1s]\n"+
		"traffic: {buy: {path: [users, app], rate: 50/s, keys: {count: 1000}, then: [take]}}\ncalls: {take: {path: [db], add: -1, hedge_after: 1ms}}"))
	if got := report.Variants[0].Sentence(); !strings.Contains(got, "writes more than once") {
		t.Errorf("got %q", got)
	}
}

func TestALabelNamesAFlowAndShapesNoRun(t *testing.T) {
	const board = "parts: {users: users, app: app}\ngoals: [open.p99 < 1ms]\ntraffic:\n  post: {path: [users, app], clients: 1}\n  open: {path: [users, app], clients: 1"
	plain, labelled := verdict.Read(input(board+"}")), verdict.Read(input(board+", label: feed views}"))
	if !reflect.DeepEqual(plain.Runs[0].Sim, labelled.Runs[0].Sim) {
		t.Error("a label changed the board that is simulated")
	}
	report, _ := reportOn(t, input(board+", label: feed views}"))
	if row, detail := report.Table.Rows[0].Label, report.Variants[0].Detail; row != "p99 latency of feed views" || !strings.Contains(detail, "the “feed views” spend") {
		t.Errorf("the row is %q, and the verdict says %q", row, detail)
	}
}

// A browser has to download all that this package imports.
func TestItImportsNothingHeavy(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.Lines(string(listed)) {
		for _, heavy := range []string{"goldmark", "chroma", "echarts", "/template", "os/exec", "encoding/gob", "net/http", "internal/base/cache"} {
			if strings.Contains(name, heavy) {
				t.Errorf("it imports %s", name)
			}
		}
	}
}
