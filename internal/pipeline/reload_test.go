package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/testing/testneeds"
)

func rebuild(t *testing.T, previewer *pipeline.Previewer, runner *schedule.Runner) built {
	t.Helper()
	preview, err := previewer.Preview(t.Context(), runner)
	if err != nil {
		t.Fatal(err)
	}
	return built{previewer.Whole, preview.Files}
}

var everyBlock = fenced("sweep", "board: counter\nvary: {db.rows: [1, 16]}\nplot: [p99]") +
	fenced("level", "id: fix\nboard: counter\nvary: {db.rows: [1, 16]}") +
	fenced("demo", "board: counter\nvary: {db.rows: [1, 16]}") +
	fenced("facts", "- counter.hot.p99") + fenced("claims", "- counter.hot.p99 > 1ms")

func TestAReloadedSiteEqualsAFreshOneAfterRandomEdits(t *testing.T) {
	spots := []struct {
		file  string
		texts []string
	}{
		{"content/index.md", []string{"# Home", "# Start\n\nLines that\nmove the board.", "# Counter {{ counter.cool.p99 }}"}},
		{"content/a.md", []string{"Some prose.", "## Sweep\n\n{{ counter.hot.p99 }}", "[Broken](nowhere.md)", "A {{ counter.hot.p98 }}"}},
		{"content/a.md", []string{"# Service", "---\ncolour: red\n---\n# Unknown key", "# Another title"}},
		{"content/b.md", []string{"> 1ms", "< 1ms", "> 2ms"}},
		{"content/a.md", []string{"SELECT 1", "SELECT 'two'"}},
		{"content/c.md", []string{"# Quoting", "# Citing"}},
		{"templates/footer.html", []string{"One footer", "Another footer"}},
		{"catalog.yaml", []string{"4 USD/mo", "5 USD/mo"}},
	}
	site := siteWith("content/a.md", service+fenced("sql", "SELECT 1"), "content/b.md", everyBlock,
		"content/c.md", "# Quoting\n\n[](a.md) costs {{ counter.hot.cost }}.", "templates/footer.html", "One footer")
	current, random := make([]int, len(spots)), rand.New(rand.NewPCG(3, 4))
	p, runner, kept := pipeline.NewPreviewer(site, pipeline.Options{}), &schedule.Runner{}, 0
	steps := testneeds.Repeats(60, 120)
	for step := range steps {
		i := random.IntN(len(spots))
		next := random.IntN(len(spots[i].texts))
		replaceIn(t, site, spots[i].file, spots[i].texts[current[i]], spots[i].texts[next])
		current[i] = next
		plan := p.Whole.Plan
		sameFiles(t, fmt.Sprint("after edit ", step), rebuild(t, p, runner), build(t, site, &schedule.Runner{}))
		if p.Whole.Plan == plan {
			kept++
		}
	}
	if kept < steps/6 {
		t.Errorf("the blocks were kept through only %d edits", kept)
	}
}

func TestARenamedLessonIsNamedInItsMethod(t *testing.T) {
	site, runner := siteWith("content/a.md", service), &schedule.Runner{}
	p := pipeline.NewPreviewer(site, pipeline.Options{})
	rebuild(t, p, runner)
	site["content/01-a.md"] = site["content/a.md"]
	delete(site, "content/a.md")
	if page := rebuild(t, p, runner).file("a.html"); !strings.Contains(page, "content/01-a.md") {
		t.Error(page)
	}
}
