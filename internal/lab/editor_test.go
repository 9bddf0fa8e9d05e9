package lab

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/lab/outline"
	"example.com/loadbook/sim"
)

// shop has each sort of entity, and each way to name one.
const shop = `# A shop
parts:
  users: users
  web: {use: quick}
  db: {kind: database, label: "{{ db.rows }} rows"}
  ads: {use: quick, label: Ads}
traffic:
  views: {path: [users, web], op: read, rate: 50/s, then: [item, ad]}
calls:
  item: {path: [db]}
  ad: {path: [ads]}
windows:
  late: [1s, 2s]
faults:
  stall: {part: ads, slow: 2x}
duration: 2s
goals: [p99 < 1s, late.db.busy < 90%]
table: [ads.busy, ad.p99]
`

// do makes an edit. An offer is given by its name.
func (r Reply) do(t *testing.T, e edit.Edit, offer ...string) Reply {
	t.Helper()
	for _, name := range offer {
		e.Offer = slices.IndexFunc(r.Palette, func(o Offer) bool { return o.Name == name })
	}
	reply := answer(Request{Board: r.Board, Edit: &e})
	if reply.Refused != "" {
		t.Fatalf("%+v is refused: %s", e, reply.Refused)
	}
	return reply
}

func (r Reply) errors() []Problem {
	return slices.DeleteFunc(slices.Clone(r.Problems), func(p Problem) bool { return !p.Stops })
}

// expect wants a sound board that has some texts, and lacks those that start with "!".
func (r Reply) expect(t *testing.T, texts ...string) {
	t.Helper()
	if len(r.errors()) > 0 || r.Sketch.Rough {
		t.Errorf("%s\nhas the errors %+v", r.Board, r.errors())
	}
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(r.Board, text) == lacks {
			t.Errorf("wrong about %q:\n%s", text, r.Board)
		}
	}
}

func TestEveryKindWorksAsSoonAsItIsInserted(t *testing.T) {
	start := answer(Request{Board: shop})
	for kind := range sim.Kinds() {
		if kind == "users" {
			continue
		}
		reply := start.do(t, edit.Edit{Action: "insert", At: "web", Routes: []string{"views"}}, kind)
		reply.expect(t, "# A shop", "path: [users, "+kind+", web]")
		if !strings.Contains(reply.Sketch.HTML, `data-part="`+kind+`"`) || reply.Result != nil {
			t.Errorf("a %s is not drawn before a run", kind)
		}
		if ran := answer(Request{Board: reply.Board, Run: true}); ran.Result == nil {
			t.Errorf("a %s does not run: %+v", kind, ran.Problems)
		}
	}
}

func TestACacheAsksForKeysOnlyOfTheFlowsThatReachIt(t *testing.T) {
	start := answer(Request{Board: strings.Replace(shop, "calls:", "  pings: {path: [users, web], rate: 1/s}\ncalls:", 1)})
	reply := start.do(t, edit.Edit{Action: "insert", At: "db", Routes: []string{"item"}}, "cache")
	reply.expect(t, "item: {path: [cache, db]}", "then: [item, ad], keys: {count: 10000, zipf: 1}}", "rate: 1/s}")
	if !slices.Equal(reply.Edited.Keyed, []string{"views"}) {
		t.Errorf("the reader is asked about %v", reply.Edited.Keyed)
	}

	// With one key, only the first read misses, and that is in the warm-up.
	result := answer(Request{Board: reply.set(t, "traffic.views.keys.count", "1").Board, Run: true, Trace: true}).Result
	i := slices.IndexFunc(result.Subjects, func(s Subject) bool { return s.Name == "cache" })
	if !slices.Contains(result.Subjects[i].Rows, Row{Name: "cache.hit_rate", Label: "Hit rate", Text: "100%"}) {
		t.Errorf("the cache shows %+v", result.Subjects[i].Rows)
	}
	if len(result.Timeline) != 2 || len(result.Traces) < 2 || !strings.Contains(result.Traces[0].Waterfall, "cache") {
		t.Errorf("there are %d charts, and the traces %+v", len(result.Timeline), result.Traces)
	}
}

func TestABoardIsBuiltFromItsUsers(t *testing.T) {
	reply := answer(Request{Board: BlankStart("users").Board})
	if !reply.Sketch.Rough || !strings.Contains(reply.Sketch.HTML, `data-part="users"`) {
		t.Fatalf("the users are not drawn: %+v", reply.Sketch)
	}
	reply = reply.do(t, edit.Edit{Action: "extend", At: "users", Routes: []string{"reads"}}, "quick")
	reply = reply.do(t, edit.Edit{Action: "extend", At: "quick", Routes: []string{"reads"}}, "database")
	reply = reply.do(t, edit.Edit{Action: "call", At: "quick", Routes: []string{"reads"}}, "quick")
	reply.expect(t, "path: [users, quick]", "then: [ask_database, ask_quick_2]", "ask_database: {path: [database]}")
	for _, action := range []string{"add_flow", "add_goal", "add_goal", "add_fault"} {
		reply = reply.do(t, edit.Edit{Action: action})
	}
	reply.expect(t, "writes: {path: [users, quick], op: write", "goals: [p99 < 100ms, error_rate < 1%]", "{part: quick_2, node: 0, from: 10s, to: 20s, down: true}")
}

func TestCallsAreOrderedOrSetSideBySide(t *testing.T) {
	reply := answer(Request{Board: strings.Replace(shop, "[item, ad]", "[item, ad, item]", 1)})
	for _, step := range []struct {
		index     int
		way, want string
	}{
		{1, "earlier", "[ad, item, item]"},
		{1, "beside", "[[ad, item], item]"},
		{0, "later", "[item, ad, item]"},
		{1, "later", "[item, item, ad]"},
		{2, "beside", "[item, [item, ad]]"},
		{2, "earlier", "[item, ad, item]"},
		{0, "off", "[ad, item]"},
	} {
		reply = reply.do(t, edit.Edit{Action: "arrange", Routes: []string{"views"}, Index: step.index, Text: step.way})
		reply.expect(t, "then: "+step.want)
	}
}

func TestASettingThatNamesCallsCanBeGivenANewOne(t *testing.T) {
	reply := answer(Request{Board: shop}).set(t, "calls.ad.on_fail", edit.CallTo("db"))
	reply.expect(t, "ad: {path: [ads], on_fail: [ask_db]}", "ask_db: {path: [db]}")
	if got := reply.control(t, "calls.ad.on_fail").Value; got != "ask_db" {
		t.Errorf("its menu shows %q", got)
	}
	reply.do(t, edit.Edit{Action: "remove", Path: []string{"calls", "ad"}}).expect(t, "!ask_db")
}

func TestASecondPartOfOneEntryGetsALabelOfItsOwn(t *testing.T) {
	reply := answer(Request{Board: testBoard}).do(t, edit.Edit{Action: "insert", At: "app", Routes: []string{"asks"}}, "app")
	reply.expect(t, "app_2: {use: app, label: App 2}", "[users, app_2, app]")
}

func TestRenamingFollowsEveryUseOfAName(t *testing.T) {
	start := answer(Request{Board: shop})
	rename := func(section, old, name string) Reply {
		return start.do(t, edit.Edit{Action: "rename", Path: []string{section, old}, Text: name})
	}
	rename("parts", "db", "Stock DB").expect(t, "stock_db: {kind: database, label: Stock DB}", "path: [stock_db]", "late.stock_db.busy")
	rename("parts", "ads", "promos").expect(t, "part: promos", "path: [promos]", "[promos.busy, ad.p99]")
	rename("calls", "ad", "Banner").expect(t, "then: [item, banner]", "banner: {path: [ads]}", "[ads.busy, banner.p99]")
	rename("windows", "late", "end").expect(t, "end: [1s, 2s]", "end.db.busy")
	rename("parts", "web", "null").expect(t, `path: [users, "null"]`)
	rename("parts", "web", "商店").expect(t, "web: {use: quick, label: 商店}")
	if taken := answer(Request{Board: shop, Edit: &edit.Edit{Action: "rename", Path: []string{"parts", "web"}, Text: "Item"}}); !strings.Contains(taken.Refused, "already has") {
		t.Errorf("a name that is taken gave %q", taken.Refused)
	}
}

func TestRemovingTakesWhatCannotDoWithout(t *testing.T) {
	start := answer(Request{Board: shop})
	remove := func(path ...string) Reply { return start.do(t, edit.Edit{Action: "remove", Path: path}) }
	remove("parts", "ads").expect(t, "then: [item]", "!ads", "!ad:", "!faults", "!table")
	remove("calls", "item").expect(t, "then: [ad]", "db: {kind")
	remove("goals", "0").expect(t, "goals: [late.db.busy < 90%]")
	reply := remove("parts", "db")
	reply.expect(t, "goals: [p99 < 1s]", "!item")
	if want := "Removed db, Item and the goal late.db.busy < 90%"; reply.Edited.Said != want {
		t.Errorf("the reader is told %q", reply.Edited.Said)
	}
}

func TestAGoalIsChosenFromTheBoardsMeasures(t *testing.T) {
	reply := answer(Request{Board: shop})
	options := reply.control(t, "goals.0.measure").Options
	if !slices.Contains(options, outline.Option{Value: "ads.busy", Label: "Ads: CPU busy", Group: "Ads"}) {
		t.Errorf("the measures are %v", options)
	}
	tried := map[string]bool{}
	for _, option := range options {
		if unit := (edit.Goal{Measure: option.Value}).About().Unit; !tried[unit] {
			tried[unit] = true
			reply.set(t, "goals.0.measure", option.Value).expect(t, "goals: ["+option.Value+" ")
		}
	}
	reply.set(t, "goals.0.measure", "p50").expect(t, "p50 < 1s")
}

func TestAMistakeShowsOnItsEntityBeforeAnyRun(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"p99 < 1s", "p99 < 100", "goals.0"},
		{"late.db.busy", "db.hit_rate", "goals.1"},
		{"label: Ads", "vcpu: none", "parts.ads"},
		{"slow: 2x", "node: 7, down: true", "faults.stall parts.ads"},
		{"[users, web]", "[users, web, web]", "traffic.views parts.web"},
		{"duration: 2s", "duration: soon", "run"},
	} {
		reply := answer(Request{Board: strings.Replace(shop, c.old, c.new, 1)})
		if found := reply.errors(); len(found) != 1 || strings.Join(found[0].Entities, " ") != c.want || !strings.Contains(reply.Sketch.HTML, `data-part="db"`) {
			t.Errorf("%s gave %+v", c.new, found)
		}
	}
	answer(Request{Board: strings.Replace(shop, "p99 < 1s", "throughput / cost > 1/s / 1 USD/mo", 1)}).expect(t)
}

func TestASketchShowsNoFigureOfARun(t *testing.T) {
	sketch := answer(Request{Board: strings.Replace(shop, "{{ db.rows }} rows", "{{ db.rows }} rows at {{ db.offered }}", 1)}).Sketch.HTML
	if !strings.Contains(sketch, "1 rows at no data") || strings.Contains(sketch, `class="load"`) || strings.Contains(sketch, "ottleneck") {
		t.Errorf("got %s", sketch)
	}
}

func TestANumberThatWasWorkedOutIsShownRounded(t *testing.T) {
	reply := answer(Request{Board: strings.Replace(shop, "50/s", "1141.55251141553/s", 1)})
	if got := reply.control(t, "traffic.views.rate").Value; got != "1,140/s" {
		t.Errorf("the rate shows as %s", got)
	}
	reply.set(t, "traffic.views.op", "write").expect(t, "1141.55251141553/s")
}

func TestMarkdownHasAnIDAndAFenceThatHoldsTheBoard(t *testing.T) {
	for board, want := range map[string]string{
		testBoard:             "```board\nid: my_board\n" + testBoard + "```\n",
		"id: b\n" + testBoard: "```board\nid: b\n" + testBoard + "```\n",
		testBoard + "# ```\n": "````board\nid: my_board\n" + testBoard + "# ```\n````\n",
		"{parts: {a: quick}}": "```board\nid: my_board\nparts:\n  a: quick\n```\n",
	} {
		if got := answer(Request{Board: board}).Markdown; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

// Whatever a reader does in the diagram, the board stays one that the diagram can edit, and names nothing that it lacks.
func TestNoEditLeavesANameDangling(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 1))
	actions := []string{"insert", "insert", "extend", "bypass", "call", "arrange", "add_flow", "add_fault", "add_goal", "rename", "remove", "remove"}
	for range 5 {
		reply := answer(Request{Board: shop})
		for range 12 {
			named := slices.DeleteFunc(slices.Clone(reply.Entities), func(entity outline.Entity) bool { return len(entity.Path) < 2 })
			parts := slices.DeleteFunc(slices.Clone(named), func(entity outline.Entity) bool { return entity.Path[0] != "parts" })
			if len(parts) == 0 {
				break
			}
			e := edit.Edit{
				Action: actions[random.IntN(len(actions))], Path: named[random.IntN(len(named))].Path, At: parts[random.IntN(len(parts))].Path[1],
				Offer: random.IntN(len(reply.Palette)), Index: random.IntN(2), Routes: []string{"views", "item", "later", "writes"},
			}
			if e.Action == "rename" || e.Action == "arrange" {
				e.Text = []string{"later", "beside", "earlier"}[random.IntN(3)]
			}
			next := answer(Request{Board: reply.Board, Edit: &e})
			if next.Refused != "" {
				continue
			}
			dangles := slices.ContainsFunc(next.errors(), func(p Problem) bool { return strings.Contains(p.Message, "the board has no") })
			if next.Entities == nil || dangles {
				t.Fatalf("%+v turned\n%s\ninto\n%s\nwith %+v", e, reply.Board, next.Board, next.errors())
			}
			reply = next
		}
	}
}
