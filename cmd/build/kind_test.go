package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const gateLesson = "---\nlab: off\n---\n# Gates\n\n```board" + `
id: b
parts:
  users: users
  door: {kind: gate, period: 200ms, nodes: 2, price_per_node: 5 USD/mo}
traffic:
  visits: {path: [users, door], rate: 100/s}
goals: [p99 < 100ms]
variants:
  slow: {expect: fail}
  quick: {set: {door.period: 20ms}, expect: pass}
` + "```\n\n```trace\nboard: b\n```\n\nIt opens after {{ b.quick.door.period }}, for {{ b.quick.cost }}.\n"

// withGuidesKind compiles the program with the code of docs/adding-a-kind.md laid over the checkout.
func withGuidesKind(t *testing.T) string {
	fences := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/adding-a-kind.md"), -1)
	dir := t.TempDir()
	sim, err := filepath.Abs("../../sim/internal")
	if err != nil {
		t.Fatal(err)
	}
	after := func(file, line, added string) string {
		return strings.Replace(readFile(t, filepath.Join(sim, file)), line, line+added, 1)
	}
	const gatePackage = "\"example.com/loadbook/sim/internal/kinds/gate\"\n"
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, text := range map[string]string{
		"model/gate.go":      fences[0][1],
		"kinds/gate/gate.go": fences[1][1],
		"model/part.go":      after("model/part.go", "map[string]Part{\n", fences[2][1]),
		"check/part.go":      after("check/part.go", ".(type) {\n", fences[3][1]),
		"run/run.go":         strings.Replace(after("run/run.go", ".(type) {\n", fences[4][1]), "import (\n", "import (\n"+gatePackage, 1),
	} {
		written := filepath.Join(dir, strings.ReplaceAll(name, "/", "_"))
		overlay.Replace[filepath.Join(sim, name)] = written
		writeFile(t, written, text)
	}
	encoded, err := json.Marshal(overlay)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(dir, "overlay.json"), string(encoded))
	program := filepath.Join(dir, "loadbook.exe")
	// Most of the program is compiled again, to simulate one small board, so optimising it would not pay.
	out, err := exec.Command("go", "build", "-gcflags=example.com/loadbook/...=-N -l -dwarf=false", "-ldflags=-s",
		"-overlay", filepath.Join(dir, "overlay.json"), "-o", program, ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestTheKindInTheGuideIsWhole(t *testing.T) {
	t.Parallel()
	program, site := withGuidesKind(t), t.TempDir()
	if err := os.Mkdir(filepath.Join(site, "content"), 0o777); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(site, "content", "index.md"), gateLesson)
	out, err := exec.Command(program, "--site", site, "--no-cache").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	schema, err := exec.Command(program, "schema").Output()
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(readFile(t, filepath.Join(site, "public", "index.html")), "</text>", " ") // a line of a diagram
	page = regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, "")
	writeFile(t, filepath.Join(site, "content", "index.md"), strings.Replace(gateLesson, "period: 200ms", "period: 10min", 1))
	refusal, _ := exec.Command(program, "--site", site, "--no-cache").CombinedOutput() // its words show that it failed
	all := strings.Join(strings.Fields(page+string(schema)+string(refusal)), " ")
	for what, want := range map[string]string{
		"its box":             "opens every 200 ms",
		"the cause of a loss": "wait for the gate to open",
		"set and cost":        "It opens after 20 ms, for 10 USD/mo",
		"its check":           "this gate would not open during the run",
		"the schema":          "It opens this often.",
	} {
		if !strings.Contains(all, want) {
			t.Errorf("%s: found no %q in\n%s", what, want, page)
		}
	}
}
