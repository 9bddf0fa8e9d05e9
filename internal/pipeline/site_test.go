package pipeline_test

// What the tests share: a small site in memory, and ways to build and read it.

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
	_ "example.com/loadbook/internal/testing/testheap"
)

const catalog = `parts:
  users: {kind: users, label: Users, rtt: 20ms}
  postgres:
    kind: database
    label: Postgres
    vcpu: 2
    price_per_vcpu: 4 USD/mo
    disk_sync: 10ms
    sources: {disk_sync: A slow disk}
  faster: {kind: database, label: Faster, price_per_vcpu: 30 USD/mo, disk_sync: 1ms}
  app: {kind: service, label: App, work: 2ms, spread: fixed}
network:
  rtt: {east: {west: 70ms}}
`

// home has a board of 400 requests. A row takes 100 writes a second, so hot fails and cool passes under any seed.
// A lock goes to a random waiter, so without a limit on connections the last request of an overloaded run would take very long to end.
const home = "# Home\n\n```board\n" + `id: counter
parts: {users: users, db: {use: postgres, rows: 1, connections: 400}}
traffic: {writes: {path: [users, db], rate: 200/s}}
duration: 2s
windows: {late: [1s, 2s]}
goals: [p99 < 200ms]
variants:
  hot: {expect: fail}
  cool: {set: {db.rows: 16}, expect: pass}
` + "```\n"

// siteWith returns that catalog and home page, with some files laid over them as pairs of a name and a text.
func siteWith(files ...string) fstest.MapFS {
	site := fstest.MapFS{}
	for pair := range slices.Chunk(append([]string{"catalog.yaml", catalog, "content/index.md", home}, files...), 2) {
		site[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return site
}

// fenced returns a block.
func fenced(kind, yaml string) string { return "\n~~~" + kind + "\n" + yaml + "\n~~~\n" }

type built struct {
	*pipeline.Project
	files output.Files
}

func build(t testing.TB, site fs.FS, runner *schedule.Runner) built {
	t.Helper()
	p := pipeline.Load(site, pipeline.Options{Jobs: runner.Jobs, Findings: true})
	if err := p.Measure(t.Context(), runner); err != nil {
		t.Fatal(err)
	}
	files, err := p.Render(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return built{p, files}
}

// mustBuild is build for a site that has nothing worse than notes.
func mustBuild(t testing.TB, site fs.FS, runner *schedule.Runner) built {
	t.Helper()
	b := build(t, site, runner)
	if b.Problems.Worst() > diag.Note {
		t.Fatal(b.problems())
	}
	return b
}

// problems has a line for each, without the source line.
func (b built) problems() string {
	var lines strings.Builder
	for _, p := range b.Problems.Sorted() {
		first, _, _ := strings.Cut(p.String(), "\n")
		lines.WriteString(first + "\n")
	}
	return lines.String()
}

func (b built) file(name string) string { return string(b.files[name].Data) }

func sameFiles(t *testing.T, what string, got, want built) {
	t.Helper()
	if got.problems() != want.problems() || len(got.files) != len(want.files) {
		t.Fatalf("%s: %d files and problems:\n%s\nwant %d and:\n%s", what, len(got.files), got.problems(), len(want.files), want.problems())
	}
	for _, name := range slices.Sorted(maps.Keys(want.files)) {
		if got.file(name) != want.file(name) {
			t.Fatalf("%s: %s differs", what, name)
		}
	}
}

// elements returns the elements of a page that have one of some tags.
func elements(t testing.TB, page string, tags ...string) []*html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var found []*html.Node
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && slices.Contains(tags, n.Data) {
			found = append(found, n)
		}
	}
	return found
}

// textOf returns an element's text on one line, with a bar between the cells of a row.
func textOf(element *html.Node) string {
	var text strings.Builder
	for n := range element.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if n.Data == "td" || n.Data == "th" {
			text.WriteString(" | ")
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// texts returns the text of each element of a page that has one of some tags.
func (b built) texts(t testing.TB, page string, tags ...string) []string {
	var texts []string
	for _, element := range elements(t, b.file(page), tags...) {
		texts = append(texts, textOf(element))
	}
	return texts
}
