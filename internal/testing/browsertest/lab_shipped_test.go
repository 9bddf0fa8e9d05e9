package browsertest

import (
	"encoding/json"
	"regexp"
	"testing"

	"example.com/loadbook/internal/lab"
)

var benchLine = regexp.MustCompile(`(?m)^"[0-9a-f]{12}": (.*),$`)

func TestTheLabAcceptsEveryShippedBoard(t *testing.T) {
	catalog := string(read(t, checkout+"/catalog.yaml"))
	benches := benchLine.FindAllSubmatch(read(t, shipped(t).path(labScript)), -1)
	if len(benches) == 0 {
		t.Fatal("the shipped site has no lab")
	}
	for _, match := range benches {
		var bench lab.Bench
		must(t, json.Unmarshal(match[1], &bench))
		for _, start := range bench.Starts {
			reply := lab.Answer(t.Context(), lab.Request{Catalog: catalog, Board: start.Board}, nil)
			switch {
			case start.Rows == nil: // a sandbox's users, who have nowhere to go yet
			case len(reply.Problems) > 0 && reply.Problems[0].Stops:
				t.Errorf("%s\nis refused: %s", start.Board, reply.Problems[0].Message)
			case reply.Entities == nil || reply.Sketch.Rough:
				t.Errorf("%s\nhas no diagram to edit", start.Board)
			}
		}
	}
}

// TestLessonOneRerunsInTheLab logs the time that docs/lab.md gives.
func TestLessonOneRerunsInTheLab(t *testing.T) {
	s, b := shipped(t), newTab(t)
	b.open(s.hosted(t) + "counters/sharded-counter.html")
	b.openLab("#counter")
	for range 3 {
		took := eval[float64](b, `new Promise((done) => {
			const start = performance.now();
			new MutationObserver(() => done(performance.now() - start)).observe(one("#counter .lab-result"), {childList: true});
			one("#counter .lab-run").click();
		})`)
		t.Logf("from Run to the result: %.0f ms", took)
	}
	b.expectBuilt(s, "#counter", "counter.hot")
}
