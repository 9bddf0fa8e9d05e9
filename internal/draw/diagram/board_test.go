package diagram_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/diagram"
	"example.com/loadbook/internal/draw/markup/markuptest"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

var catalog = &diag.File{Path: "catalog.yaml", Text: "parts:\n  users: {kind: users}\n  app: {kind: service, protocol: HTTP}\n"}

func diagramOf(t *testing.T, board string) diagram.Diagram {
	t.Helper()
	report, err := verdict.Read(verdict.Input{Catalog: catalog, Board: &diag.File{Path: "board.yaml", Text: board}}).Run(t.Context(), sim.Run)
	if err != nil || len(report.Diagrams) == 0 {
		t.Fatalf("%v %+v in\n%s", err, report.Problems, board)
	}
	return report.Diagrams[0]
}

// expect checks what a diagram draws, and what it tells a screen reader.
func expect(t *testing.T, d diagram.Diagram, drawn, spoken []string) {
	t.Helper()
	html := d.HTML()
	text := strings.Join(slices.Concat(markuptest.Texts(t, html, "text"), markuptest.Texts(t, html, "li")), " ")
	for _, want := range drawn {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not drawn among: %s", want, text)
		}
	}
	label := markuptest.Attribute(markuptest.Elements(t, html, "div")[1], "aria-label")
	for _, want := range spoken {
		if !strings.Contains(label, want) {
			t.Errorf("%q is not in: %s", want, label)
		}
	}
}

// squares counts the nodes of one look in a diagram's first drawing.
func squares(t *testing.T, d diagram.Diagram, class string) int {
	for _, path := range markuptest.Elements(t, d.HTML(), "path") {
		if markuptest.Attribute(path, "class") == class {
			return strings.Count(markuptest.Attribute(path, "d"), "M")
		}
	}
	return 0
}

func TestALoneVCPUIsShownOnlyIfItIsUsedOrPaidFor(t *testing.T) {
	for setting, want := range map[string]string{"latency: 5ms": "", "work: 5ms": "1 vCPU", "price_per_vcpu: 4 USD/mo": "1 vCPU", "vcpu: 2": "2 vCPU"} {
		d := diagramOf(t, "parts: {users: users, s: {kind: service, "+setting+"}}\ntraffic: {f: {path: [users, s], rate: 1/s}}")
		if got := d.Parts[1].Size; got != want {
			t.Errorf("with %s, its size is %q, want %q", setting, got, want)
		}
	}
}

func TestCallsShowTheirOrderAndManner(t *testing.T) {
	d := diagramOf(t, `duration: 1s
parts: {users: users, api: app, auth: app, db: app, ads: app, events: app}
traffic: {page: {path: [users, api], rate: 10/s, then: [who, [item, ad], log]}}
calls:
  who: {path: [auth], then: [again]}
  again: {path: [auth], chance: 10%}
  item: {path: [db], times: 5, wait_for: 3}
  ad: {path: [ads], timeout: 50ms, optional: true, chance: 30%}
  log: {path: [events], wait: false}`)
	expect(t, d, []string{"1. who", "2a. item", "2b. ad", "3. log", "30% chance", "5 times", "in order", "side by side", "not waited for"}, []string{
		"api to auth, the call who, step 1 of page, HTTP.",
		"api to db, the call item, step 2 of page, side by side with the rest of that step, 5 times, waits for 3, HTTP.",
		"api to ads, the call ad, step 2 of page, side by side with the rest of that step, optional, 30% chance, timeout 50 ms, HTTP.",
		"api to events, the call log, step 3 of page, not waited for, HTTP.",
		"calls itself: again, 10% chance",
	})
	var strokes []diagram.Stroke
	for _, arrow := range d.Arrows {
		strokes = append(strokes, arrow.Call.Stroke)
	}
	if want := []diagram.Stroke{diagram.Solid, diagram.Solid, diagram.Solid, diagram.Dashed, diagram.Dotted}; !slices.Equal(strokes, want) {
		t.Errorf("the strokes are %v", strokes)
	}
}

func TestACallOfSeveralFlowsIsOneArrow(t *testing.T) {
	d := diagramOf(t, `duration: 1s
parts: {users: users, api: app, auth: app, db: app}
traffic:
  page: {path: [users, api], rate: 10/s, then: [who]}
  buy: {path: [users, api], rate: 1/s, then: [save, who]}
calls: {who: {path: [auth]}, save: {path: [db]}}`)
	expect(t, d, []string{"who", "for page", "step 2 of buy", "1. save", "for buy"}, []string{"the call who, for page and step 2 of buy"})
	if len(d.Arrows) != 3 {
		t.Errorf("the arrows are %+v", d.Arrows)
	}
}

func TestAFailoverAmongAHundredShards(t *testing.T) {
	d := diagramOf(t, `duration: 3s
parts: {users: users, db: {kind: store, shards: 100, replicas: 3, failover: 500ms}}
traffic: {puts: {path: [users, db], rate: 10/s, keys: {count: 1000}}}
faults: {crash: {part: db, node: 129, from: 1s, down: true}}`)
	facts := []string{"100 shards × 3 replicas", "shard 43, replica 0: down from 1 s", "shard 43, replica 1 leads at the end"}
	expect(t, d, facts, facts)
	// Six shards, a gap, the one that was hit, and another gap.
	for class, want := range map[string]int{"node": 21, "node leader": 7, "node hit": 1, "node gap": 6} {
		if got := squares(t, d, class); got != want {
			t.Errorf("%d squares are %q, want %d", got, class, want)
		}
	}
}

func TestArrowsReachTheReplicasThatServeThem(t *testing.T) {
	for _, c := range []struct{ op, store, want string }{
		{"write", "replicas: 3, read_from: nearest", "West"},
		{"read", "replicas: 3", "West"},
		{"read", "replicas: 3, read_from: nearest", "East"},
		{"read", "replicas: 3, read_from: followers", "East North"},
		{"read", "replicas: 3, read_from: any", "West East North"},
		{"read", "replicas: 3, leaderless: true", "West East North"},
		{"read, read_from: leader", "replicas: 3, read_from: nearest", "West"},
		{"read, read_from: followers", "replicas: 3", "East North"},
		{"read", "shards: 3", "West East North"},
	} {
		d := diagramOf(t, `duration: 1s
network: {rtt: {west: {east: 1ms, north: 1ms}, east: {north: 1ms}}}
parts: {users: {use: users, regions: [east]}, db: {kind: store, regions: [west, east, north], `+c.store+`}}
traffic: {gets: {path: [users, db], op: `+c.op+`, rate: 10/s, keys: {count: 100}}}`)
		html := d.HTML()
		got := slices.DeleteFunc([]string{"West", "East", "North"}, func(region string) bool { return !strings.Contains(html, "users to db in "+region) })
		if strings.Join(got, " ") != c.want {
			t.Errorf("a %s of {%s} goes to %v, want %s", c.op, c.store, got, c.want)
		}
		led := strings.Contains(c.store, "replicas") && !strings.Contains(c.store, "leaderless")
		if strings.Contains(html, "db in West to db in North, replicates") != led {
			t.Errorf("{%s} has the wrong arrows between its replicas", c.store)
		}
	}
}

func TestOnlyTheRegionsAtFaultAreMarked(t *testing.T) {
	const board = `duration: 5s
network: {rtt: {west: {east: 1ms, north: 1ms}, east: {north: 1ms}}}
parts: {users: {use: users, regions: [west]}, db: {kind: store, regions: [west, east, north], replicas: 3, failover: 1s, disk_sync: 10ms}}
traffic: {puts: {path: [users, db], rate: 50/s, keys: {count: 100}}}
`
	const cut = "faults: {cut: {part: db, region: west, from: 2s, down: true}}\ngoals: [error_rate < 1%]"
	for _, rest := range []string{cut, "goals: [db.waiting < 0.001]"} {
		html := diagramOf(t, board+rest).HTML()
		if !strings.Contains(html, "in West, the bottleneck") || strings.Contains(html, "in East, the bottleneck") || strings.Contains(html, "in North, the bottleneck") {
			t.Errorf("with %s, West is not the one region marked", rest)
		}
	}
	expect(t, diagramOf(t, board+cut), nil, []string{"db in West to db in East, replicates.", "db in East to db in North, replicates after failover"})
}

func TestAFaultInARegionHitsOnlyItsNodes(t *testing.T) {
	d := diagramOf(t, `duration: 3s
network: {rtt: {west: {east: 1ms}}}
parts: {users: users, app: {use: app, nodes: 5, threads: 1, regions: [west, east]}, pool: {use: app, nodes: 2}}
traffic: {gets: {path: [users, app, pool], rate: 10/s}}
faults:
  outage: {part: app, region: east, from: 1s, down: true}
  growth: {part: pool, from: 2s, scale_to: 3}`)
	expect(t, d, []string{"nodes in East: down from 1 s"}, []string{"nodes in East: down", "pool, scaled to 3 at 2 s"})
	if html := d.HTML(); strings.Contains(html, "A fault at app in West") || strings.Contains(html, "all nodes") || strings.Contains(html, "1 threads") {
		t.Errorf("it says too much: %s", html)
	}
	if hit := squares(t, d, "node hit"); hit != 2 {
		t.Errorf("%d nodes are hit, want 2", hit)
	}
}

func TestFaultsNameTheirNodes(t *testing.T) {
	d := diagramOf(t, `duration: 3s
parts: {users: users, app: {use: app, nodes: 1000}, one: app}
traffic: {gets: {path: [users, app, one], rate: 10/s}}
faults:
  a: {part: app, node: 999, from: 1s, to: 2s, slow: 10x}
  b: {part: app, flaky: 20%}
  c: {part: one, from: 2s, down: true}`)
	facts := []string{"node 999: 10× slower from 1 s to 2 s", "all nodes: 20% flaky", "down from 2 s"}
	expect(t, d, facts, facts)
	if nodes, hit := squares(t, d, "node"), squares(t, d, "node hit"); nodes != 8 || hit != 1 {
		t.Errorf("it draws %d nodes, of which %d are hit", nodes, hit)
	}
}

// randomCalls writes a board of 12 parts and 15 calls. Some trees are deep, some flat, and some call back.
func randomCalls(seed uint64) string {
	const services, calls = 11, 15
	random := rand.New(rand.NewPCG(seed, 1))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var board strings.Builder
	board.WriteString("duration: 10ms\nparts:\n  users: users\n")
	for i := range services {
		fmt.Fprintf(&board, "  p%d: {use: app, label: %s %[1]d%[3]s}\n", i, pick("API", "Recommendations", "Payment gateway"), pick("", ", nodes: 3", ", threads: 50, work: 1ms"))
	}
	then := make([][]string, calls+1) // The flow's comes first.
	reach := 1 + random.IntN(calls)
	for i := range calls {
		caller := random.IntN(min(i+1, reach))
		if seed%3 == 0 {
			caller = max(i-random.IntN(3), 0)
		}
		name, last := fmt.Sprint("call_", i), len(then[caller])-1
		if last >= 0 && random.IntN(3) == 0 {
			then[caller][last] += ", " + name
		} else {
			then[caller] = append(then[caller], name)
		}
	}
	steps := func(i int) string {
		if then[i] == nil {
			return ""
		}
		return ", then: [[" + strings.Join(then[i], "], [") + "]]"
	}
	fmt.Fprintf(&board, "traffic:\n  page: {path: [users, p0], rate: 100/s%s}\ncalls:\n", steps(0))
	for i := range calls {
		to := i + 1
		if to >= services {
			to = random.IntN(services)
		}
		manner := pick("", ", optional: true", ", wait: false", ", chance: 5%, times: 2", ", timeout: 50ms, retries: 1, bulkhead: 10")
		fmt.Fprintf(&board, "  call_%d: {path: [p%d]%s%s}\n", i, to, manner, steps(i+1))
	}
	fmt.Fprintf(&board, "faults: {outage: {part: p%d, node: 0, down: true}}\n", random.IntN(services))
	return board.String()
}

func TestRandomCallTreesStayLegible(t *testing.T) {
	for seed := range uint64(testneeds.Repeats(30, 100)) {
		d := diagramOf(t, randomCalls(seed))
		if fault := diagram.Illegible(d); fault != "" {
			t.Fatalf("seed %d: %s, in\n%s", seed, fault, randomCalls(seed))
		}
		var names []string
		for i := range 15 {
			names = append(names, fmt.Sprint("call ", i))
		}
		expect(t, d, names, names)
	}
}
