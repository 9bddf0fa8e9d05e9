package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
)

func TestFactsThatAreWordsShowAsTyped(t *testing.T) {
	const noted = true
	for _, c := range []struct {
		value, want string
		noted       bool
	}{
		{"2024-01-15", "", false}, {"15/01/2024", "", false}, {"2024-01-15T10:00+02:00", "", false}, {"2024", "", false},
		{"1.10", "", false}, {"007", "", false}, {"5 years", "", false}, {"200 QPS", "", false}, {"$5", "", false},
		{"10 million", "", false}, {"1m30s", "", false}, {"O(n^2)", "", false}, {"10-20ms", "", false},
		{"24/7", "", noted}, {"80/20", "", noted}, {"3-5", "", noted}, {"24/7/365", "", noted}, {"10ms-20ms", "", noted}, {"5ms/50ms", "", noted},
		{"80 / 20", "4", false}, {"5 - 3", "2", false}, {"60*60", "3,600", false}, {"1/0.4ms", "2,500/s", false}, {"2^10", "", noted},
		{"3000/s", "3,000/s", false}, {"50000", "50,000", false}, {"500/s * 4MB", "2 GB/s", false},
	} {
		b := build(t, siteWith("content/a.md", fenced("facts", `- {label: A, value: "`+c.value+`"}`)), &schedule.Runner{})
		if c.want == "" {
			c.want = c.value
		}
		if got := b.texts(t, "a.html", "td"); !slices.Equal(got, []string{c.want}) || strings.Contains(b.problems(), "note:") != c.noted {
			t.Errorf("%s shows as %q, want %q; the problems are %q", c.value, got, c.want, b.problems())
		}
	}
}

const estimate = `id: est
facts:
- {name: dau, label: Users, value: 4.32M}
- {name: qps, label: Load, value: dau * 2 / 1d}
- {label: Support, text: 24/7}`

const quoting = "id: b\nextends: counter\nhidden: true\ntraffic: {writes: {rate: '{{ est.qps }}'}}"

func TestAnEstimateShowsItsWorking(t *testing.T) {
	b := build(t, siteWith("content/a.md", fenced("facts", estimate)), &schedule.Runner{})
	want := []string{"", "4,320,000", "dau * 2 / 1d 4,320,000 × 2 ÷ 1 d", "100/s", "", "24/7"}
	if got := b.texts(t, "a.html", "td"); !slices.Equal(got, want) || b.problems() != "" {
		t.Errorf("got %q, and the problems %q", got, b.problems())
	}
}

// The estimate is in another lesson than the board, whose own text does not change.
func TestAChangedEstimateMovesAReloadedBoard(t *testing.T) {
	site := siteWith("content/a.md", fenced("facts", estimate), "content/b.md", fenced("board", quoting)+"\n{{ b.base.writes.rate }}")
	p := pipeline.Load(site, pipeline.Options{Jobs: 1})
	for _, c := range []struct{ dau, want string }{{"4.32M", ">100/s<"}, {"2.16M", ">50/s<"}} {
		site["content/a.md"].Data = []byte(fenced("facts", strings.Replace(estimate, "4.32M", c.dau, 1)))
		p.Reload()
		if err := p.Measure(t.Context(), &schedule.Runner{}); err != nil {
			t.Fatal(err)
		}
		files, err := p.Render(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if page := string(files["b.html"].Data); !strings.Contains(page, c.want) {
			t.Errorf("with %s users, the page lacks %s", c.dau, c.want)
		}
	}
}

// FuzzEstimate checks that a board which quotes a fact is either resolved or has an error, and that showing the facts ends.
func FuzzEstimate(f *testing.F) {
	f.Add("4.32M", "x * 2 / 1d", "est.y")
	f.Add("y", "x", "est.x")
	f.Add("b.base.db.rows", "ceil(x^2) / catalog.postgres.disk_sync", "min(est.y, b.base.writes.rate)")
	f.Add("counter.hot.p99", "1 / x", "est.y")
	f.Fuzz(func(t *testing.T, x, y, rate string) {
		if strings.ContainsAny(x+y+rate, "\n\r'") {
			return
		}
		lesson := fenced("facts", "id: est\nfacts:\n- {name: x, value: '"+x+"'}\n- {name: y, value: '"+y+"'}") +
			fenced("board", strings.Replace(quoting, "est.qps", rate, 1)+"\nduration: 1ns\nwindows: null")
		p := pipeline.Load(siteWith("content/a.md", lesson), pipeline.Options{Jobs: 1})
		if source := p.Plan.Source("b"); (source == nil || len(source.Runs) == 0 || source.Runs[0].Sim == nil) && p.Problems.Worst() < diag.Error {
			t.Errorf("nothing was resolved, and nothing said, for\n%s", lesson)
		}
		if err := p.Measure(t.Context(), &schedule.Runner{}); err != nil {
			t.Fatal(err)
		}
	})
}
