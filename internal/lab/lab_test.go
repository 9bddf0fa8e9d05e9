package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/lab/outline"
	_ "example.com/loadbook/internal/testing/testheap"
	"example.com/loadbook/sim"
)

const testCatalog = `parts:
  users: {kind: users, rtt: 20ms, timeout: 1s}
  app: {kind: service, label: App, vcpu: 1, work: 30ms, spread: fixed}
  quick: {kind: service, work: 1ms}
`

const testBoard = `parts:
  users: users # they wait
  app: {use: app, nodes: 1}
traffic:
  asks: {path: [users, app], clients: 1}
duration: 10s
goals: [p99 < 80ms]
`

func answer(r Request) Reply {
	r.Catalog = testCatalog
	return Answer(context.Background(), r, nil)
}

func (r Reply) control(t *testing.T, path string) outline.Control {
	t.Helper()
	for _, g := range r.Entities {
		for _, c := range g.Controls {
			if strings.Join(c.Path, ".") == path {
				return c
			}
		}
	}
	t.Fatalf("there is no control for %s; the problems are %v", path, r.Problems)
	return outline.Control{}
}

// set does what the page does when a control changes.
func (r Reply) set(t *testing.T, path, text string) Reply {
	t.Helper()
	c := r.control(t, path)
	return answer(Request{Board: r.Board, Edit: &edit.Edit{Action: "set", Path: c.Path, Text: text, Form: c.Form}})
}

func TestServeRunsABoard(t *testing.T) {
	request, _ := json.Marshal(Request{Catalog: testCatalog, Board: testBoard, Run: true})
	var out bytes.Buffer
	if err := Serve(bytes.NewReader(request), &out); err != nil {
		t.Fatal(err)
	}
	var last line
	for text := range bytes.Lines(out.Bytes()) {
		if err := json.Unmarshal(text, &last); err != nil {
			t.Fatal(err)
		}
	}
	// A request takes the round trip and the work.
	want := Row{Name: "p99", Label: "p99 latency", Goal: "under 80 ms", Text: "50 ms", Pass: true}
	if result := last.Reply.Result; result == nil || !result.Pass || result.Rows[0] != want {
		t.Errorf("got %+v", result)
	}
}

func TestEveryFieldOfEveryKindHasAControl(t *testing.T) {
	for kind, part := range sim.Kinds() {
		reply := answer(Request{Board: fmt.Sprintf("parts: {it: {kind: %s}}", kind)})
		for _, f := range field.Of(reflect.TypeOf(part).Elem()) {
			if !slices.ContainsFunc(reply.Entities[0].Controls, func(c outline.Control) bool { return c.Path[2] == f.Name && c.Help != "" }) {
				t.Errorf("a %s has no control for %s", kind, f.Name)
			}
		}
	}
}

func TestAControlShowsItsUnitLimitsAndSteps(t *testing.T) {
	reply := answer(Request{Board: testBoard})
	for path, want := range map[string][4]string{
		"parts.app.work":       {"30ms", "20ms", "50ms"},
		"parts.app.nodes":      {"1", "", "2"},
		"warmup":               {"", "", "1ms"},
		"duration":             {"10s", "7s", "15s"},
		"traffic.asks.clients": {"1", "", "2", "A whole number, from 1 to 100,000."},
	} {
		c := reply.control(t, path)
		if got := [4]string{c.Value, c.Less, c.More, c.Takes}; [3]string(got[:3]) != [3]string(want[:3]) || want[3] != "" && got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	if got := reply.control(t, "parts.app.use").Options; len(got) != 2 || got[0].Value != "app" || got[1].Value != "quick" {
		t.Errorf("the part can use %v", got)
	}
}

func TestStepsRiseToTheLimitAndAreAllAccepted(t *testing.T) {
	for _, path := range []string{"parts.users.rtt", "parts.app.nodes", "network.jitter"} {
		reply, seen := answer(Request{Board: testBoard}), map[string]bool{}
		for c := reply.control(t, path); c.More != ""; c = reply.control(t, path) {
			if seen[c.More] || c.Problem != "" {
				t.Fatalf("%s is stuck at %s: %s", path, c.Value, c.Problem)
			}
			seen[c.More] = true
			reply = reply.set(t, path, c.More)
		}
		if len(seen) < 10 {
			t.Errorf("%s has only the steps %v", path, seen)
		}
	}
}

func TestAnEditChangesOneThing(t *testing.T) {
	start := answer(Request{Board: testBoard})
	for _, c := range []struct{ path, text, old, new string }{
		{"parts.app.nodes", " 4 ", "nodes: 1", "nodes: 4"},
		{"parts.app.nodes", "1,000", "nodes: 1", "nodes: '1,000'"},
		{"parts.app.nodes", "", ", nodes: 1", ""},
		{"parts.users.timeout", "null", "users: users", "users: {use: users, timeout: null}"},
		{"parts.users.timeout", "2s}, x: {y", "users: users", "users: {use: users, timeout: '2s}, x: {y'}"},
		{"parts.app.regions", "here, there", "nodes: 1", "nodes: 1, regions: [here, there]"},
		{"traffic.asks.keys.count", "5", "clients: 1", "clients: 1, keys: {count: 5}"},
		{"traffic.asks.keys.count", "", "", ""},
		{"seed", "2", "80ms]\n", "80ms]\nseed: 2\n"},
	} {
		if got, want := start.set(t, c.path, c.text).Board, strings.Replace(testBoard, c.old, c.new, 1); got != want {
			t.Errorf("%s = %q gave\n%s\nwant\n%s", c.path, c.text, got, want)
		}
	}
}

func TestAnEditLeavesWhatAnAliasStandsFor(t *testing.T) {
	reply := answer(Request{Board: "parts:\n  a: &same {use: app, nodes: 2}\n  b: *same\n"}).set(t, "parts.b.nodes", "3")
	if a, b := reply.control(t, "parts.a.nodes").Value, reply.control(t, "parts.b.nodes").Value; a != "2" || b != "3" {
		t.Errorf("the nodes are %s and %s in\n%s", a, b, reply.Board)
	}
}

func TestAMistakeIsShownAtItsControlAndItsLine(t *testing.T) {
	reply := answer(Request{Board: testBoard}).set(t, "parts.app.nodes", "0")
	const message = "nodes must be above zero"
	want := Problem{Message: message, Stops: true, Line: 3, Column: 26, Excerpt: [3]string{"  app: {use: app, nodes: ", "0", "}"}, Entities: []string{"parts.app"}}
	if len(reply.Problems) != 1 || !reflect.DeepEqual(reply.Problems[0], want) || reply.control(t, "parts.app.nodes").Problem != message {
		t.Errorf("got %+v", reply.Problems)
	}
}

func TestABoardPastALimitIsNotRun(t *testing.T) {
	for board, want := range map[string]string{
		strings.Replace(testBoard, "10s", "30d", 1):                                                                "but the lab's limit is 20,000,000",
		strings.Replace(testBoard, "10s", `"{{ 3 * 10d }}"`, 1):                                                    "but the lab's limit is 20,000,000",
		"id: b\nvariants: {a: {}, c: {set: {duration: 30d}}}\n" + strings.Replace(testBoard, "80ms", "b.c.p99", 1): "but the lab's limit is 20,000,000",
		testBoard + strings.Repeat("#", maxBoardBytes):                                                             "larger than the lab's limit of 32 kB",
		testBoard + "extends: other\n":                                                                             `no board has the id "other"`,
		strings.Replace(testBoard, "80ms", "other.a.p99", 1):                                                       "other",
	} {
		reply := answer(Request{Board: board, Run: true})
		if reply.Result != nil || len(reply.Problems) == 0 || !strings.Contains(reply.Problems[0].Message, want) {
			t.Errorf("want %q, got %+v", want, reply.Problems)
		}
	}
}

func TestTheRunsOfOneBoardShareTheLimit(t *testing.T) {
	// At 1 ms a request, the client could make 12 million in each variant. The fault keeps the real runs short.
	const board = `id: b
parts: {users: {use: users, rtt: 0.5ms}, app: {use: app, work: 0.5ms}}
traffic: {asks: {path: [users, app], clients: 1}}
duration: 200min
faults: {crawl: {part: app, from: 0s, slow: 1000x}}
variants: {a: {}, c: {set: {seed: 2}}}
`
	if alone := answer(Request{Board: board + "goals: [p99 < 1h]", Run: true}); alone.Result == nil {
		t.Fatalf("one run is refused: %+v", alone.Problems)
	}
	both := answer(Request{Board: board + "goals: [p99 < 2 * b.c.p99]", Run: true})
	refused := slices.ContainsFunc(both.Problems, func(p Problem) bool { return strings.Contains(p.Message, "the lab's limit is 20,000,000") })
	if both.Result != nil || !refused {
		t.Errorf("two runs are not refused: %+v", both.Problems)
	}
}

func TestAPastedBoardRunsItsFirstVariant(t *testing.T) {
	pasted := "\ufeffid: b\n" + testBoard + "variants:\n  far: {set: {users.rtt: 70ms}}\n  near: {}\n"
	reply := answer(Request{Board: strings.ReplaceAll(pasted, "\n", "\r\n"), Run: true})
	noted := slices.ContainsFunc(reply.Problems, func(p Problem) bool { return strings.Contains(p.Message, "only the first variant") })
	if reply.Result == nil || reply.Result.Rows[0].Text != "100 ms" || reply.Entities != nil || !noted {
		t.Errorf("got %+v, with %+v", reply.Result, reply.Problems)
	}
}
