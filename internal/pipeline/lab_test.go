package pipeline

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/site"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/lab"
)

// A standInEngine notes whether it was asked for.
type standInEngine struct{ missing, asked bool }

func (e *standInEngine) Prepare() { e.asked = true }

func (e *standInEngine) Script() (output.File, string, bool) {
	e.asked = true
	return output.File{Data: []byte("engine")}, "v", !e.missing
}

func buildWithLab(t *testing.T, fsys fs.FS, engine Engine) (*Project, output.Files) {
	t.Helper()
	p := Load(fsys, Options{Engine: engine})
	if err := p.Measure(context.Background(), &schedule.Runner{}); err != nil {
		t.Fatal(err)
	}
	files, err := p.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if p.Problems.Worst() >= diag.Untrue {
		t.Fatal(p.Problems.Sorted())
	}
	return p, files
}

const labLesson = "```board\nid: b\nparts: {users: users, db: {use: postgres, connections: 200}}\ntraffic: {writes: {path: [users, db], rate: 3000/s}}\nduration: 1s\ngoals: [p99 < 100ms]\nBOARD\n```\n\n" +
	"```level\nboard: b\nvary: {db.rows: [1, 64]}\nLEVEL\n```\n"

func labSite(home, board, level string) fstest.MapFS {
	lesson := strings.NewReplacer("BOARD", board, "LEVEL", level).Replace(labLesson)
	return fstest.MapFS{"content/index.md": {Data: []byte("---\n" + home + "\n---\n" + lesson)}}
}

func TestWhichBlocksHaveALab(t *testing.T) {
	overridden := labSite("", "", "")
	overridden["templates/board.html"] = &fstest.MapFile{Data: []byte(`<div id="{{.ID}}">{{template "lab.html" .}}</div>`)}
	for name, c := range map[string]struct {
		site    fs.FS
		missing bool
		labs    int
	}{
		"all":                      {labSite("", "", ""), false, 2},
		"a hidden board":           {labSite("lab: on", "hidden: true", ""), false, 2},
		"a site's own board.html":  {overridden, false, 2},
		"off for a level":          {labSite("", "", "lab: off"), false, 1},
		"off for a board":          {labSite("", "lab: false", ""), false, 0},
		"off for the site":         {labSite("lab: Off", "", ""), false, 0},
		"no board":                 {fstest.MapFS{"content/index.md": {Data: []byte("# Home")}}, false, 0},
		"a program with no engine": {labSite("", "", ""), true, 0},
	} {
		engine := &standInEngine{missing: c.missing}
		_, files := buildWithLab(t, c.site, engine)
		_, hasEngine := files[site.EnginePath]
		_, hasScript := files[site.LabPath]
		labs := strings.Count(string(files["index.html"].Data), "Change it")
		if wanted := c.labs > 0; labs != c.labs || hasEngine != wanted || hasScript != wanted || engine.asked != (wanted || c.missing) {
			t.Errorf("%s: %d labs, engine %t, script %t, asked for %t", name, labs, hasEngine, hasScript, engine.asked)
		}
	}
}

// sameFigures lets the lab leave out a row that is no goal, and label one in its own way.
func sameFigures(got, want lab.Figures) bool {
	lacks := func(rows []lab.Row, row lab.Row) bool {
		return !slices.ContainsFunc(rows, func(r lab.Row) bool {
			r.Label = row.Label
			return r == row
		})
	}
	return got.Design == want.Design && got.Pass == want.Pass && len(got.Rows) > 0 &&
		!slices.ContainsFunc(got.Rows, func(row lab.Row) bool { return lacks(want.Rows, row) }) &&
		!slices.ContainsFunc(want.Rows, func(row lab.Row) bool { return row.Goal != "" && lacks(got.Rows, row) })
}

var benchLine = regexp.MustCompile(`(?m)^"[0-9a-f]{12}": (.*),$`)

func TestEveryStartGivesTheAuthorsFigures(t *testing.T) {
	for _, dir := range []string{"testdata/frozen", "testdata/lab", "../testing/browsertest/testdata/lab"} {
		_, files := buildWithLab(t, os.DirFS(dir), &standInEngine{})
		benches := benchLine.FindAllSubmatch(files[site.LabPath].Data, -1)
		if len(benches) == 0 {
			t.Errorf("%s has no benches", dir)
		}
		for _, match := range benches {
			var bench lab.Bench
			if err := json.Unmarshal(match[1], &bench); err != nil {
				t.Fatal(err)
			}
			for _, start := range bench.Starts {
				if start.Rows == nil {
					continue // a sandbox's users, who have nowhere to go yet
				}
				reply := lab.Answer(context.Background(), lab.Request{Catalog: labCatalog(t, files), Board: start.Board, Run: true}, nil)
				if reply.Result == nil {
					t.Errorf("%s\ndoes not run: %+v", start.Board, reply.Problems)
				} else if !sameFigures(reply.Result.Figures, start.Figures) {
					t.Errorf("%s\ngives %+v\nand not %+v", start.Board, reply.Result.Figures, start.Figures)
				}
			}
		}
	}
}

func labCatalog(t *testing.T, files output.Files) (catalog string) {
	t.Helper()
	line := regexp.MustCompile(`(?m)^catalog: (".*"),$`).FindSubmatch(files[site.LabPath].Data)
	if err := json.Unmarshal(line[1], &catalog); err != nil {
		t.Fatal(err)
	}
	return catalog
}

func TestCommentsAndUnusedEntriesAreNotPublished(t *testing.T) {
	const catalog = `# SECRET
parts:
  users: {kind: users, rtt: 20ms} # SECRET
  secret: &shared {kind: database, label: SECRET, disk_sync: 5ms}
  postgres: {<<: *shared, label: "Postgres #1"}
  quoted: {kind: users, rtt: 3s}
`
	const board = `# SECRET
title: "Shard #2" # SECRET
table: [p99 / catalog.quoted.rtt]
variants:
  a: &first {label: A} # SECRET
  b: {
    # SECRET
    <<: *first }`
	fsys := labSite("# SECRET", board, "# SECRET")
	fsys["catalog.yaml"] = &fstest.MapFile{Data: []byte(catalog)}
	fsys["content/draft.md"] = &fstest.MapFile{Data: []byte("---\ndraft: true\n---\n```board\nparts: {db: secret}\n```")}
	fsys["content/more.md"] = &fstest.MapFile{Data: []byte("# More <!-- SECRET -->\n\n<!--\n\nSECRET\n-->\n\n<iframe><!-- SECRET --></iframe>\n\n" +
		"```board\nid: c # SECRET\nextends: b\n```\n\n```mermaid\n%% SECRET\ngraph LR\n```\n\n```text\n<!-- kept --> # kept\n```")}
	_, files := buildWithLab(t, fsys, &standInEngine{})
	for name, file := range files {
		if strings.Contains(string(file.Data), "SECRET") {
			t.Errorf("%s has a comment, or an entry that no board uses", name)
		}
	}
	for _, kept := range []string{"&lt;!-- kept --&gt; # kept", "title: &#34;Shard #2&#34;\n", "b: {&lt;&lt;: *first}"} {
		if !strings.Contains(string(files["more.html"].Data), kept) {
			t.Errorf("the page lacks %s", kept)
		}
	}
	const want = `parts:
  users: {kind: users, rtt: 20ms}
  postgres:
    label: "Postgres #1"
    kind: database
    disk_sync: 5ms
  quoted: {kind: users, rtt: 3s}
`
	if got := labCatalog(t, files); got != want {
		t.Errorf("the lab's catalog is:\n%s", got)
	}
}
