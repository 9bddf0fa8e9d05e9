//go:build unix

package main

import (
	"embed"
	"fmt"
	"os"
	"strings"
	"text/template"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/calibrate"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/sim"
)

const pagePath = "content/trust.md"

//go:embed *.tmpl
var sections embed.FS

// A page has a section for each comparison, which holds its real figures, its board and its claims.
type page struct{ write bool }

func render(section string, figures any) (string, error) {
	// The usual delimiters are the lesson's own.
	layout, err := template.New(section+".tmpl").Delims("[[", "]]").Funcs(template.FuncMap{"time": calibrate.TimeText}).ParseFS(sections, section+".tmpl")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = layout.Execute(&text, figures)
	return text.String(), err
}

// boardOf reads a section's board as a build would, and returns its first variant. So what is compared is what the page shows.
func boardOf(section string, figures any) (*sim.Board, error) {
	text, err := render(section, figures)
	if err != nil {
		return nil, err
	}
	_, text, _ = strings.Cut(text, "```board\n")
	text, _, _ = strings.Cut(text, "```")
	var problems diag.List
	catalog := spec.ReadCatalog(&diag.File{Path: "an empty catalog"}, &problems)
	board := spec.ReadBoardFile(&diag.File{Path: "the board of " + section, Text: text}, catalog, &problems)
	if board != nil {
		board.Resolve(&problems)
	}
	if problems.Worst() >= diag.Error {
		return nil, fmt.Errorf("the board in %s.tmpl has problems: %v", section, problems.Sorted())
	}
	return board.Resolved[0].Sim, nil
}

// update rewrites what stands between the comments that mark a section, if that was asked for.
func (p page) update(section string, figures any) error {
	if !p.write {
		return nil
	}
	text, err := render(section, figures)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	start := fmt.Sprintf("<!-- From here, written by: go run ./bench/trust %s --write -->\n", section)
	const end = "<!-- To here. -->\n"
	before, rest, _ := strings.Cut(string(old), start)
	_, after, marked := strings.Cut(rest, end)
	if !marked {
		return fmt.Errorf("%s lacks the lines:\n%s%s", pagePath, start, end)
	}
	return os.WriteFile(pagePath, []byte(before+start+"\n"+text+"\n"+end+after), 0o666)
}
