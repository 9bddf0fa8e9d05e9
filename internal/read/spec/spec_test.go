package spec

import (
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/yamltree"
)

const testCatalog = `parts:
  users: {kind: users}
  app: {kind: service, work: 1ms, sigma: 2, price_per_vcpu: 4 USD/mo}
  postgres: {kind: database, vcpu: 2, disk_sync: 1ms}
`

func sourceOfText(name, text string) yamltree.Source {
	file := &diag.File{Path: name, Text: text}
	return yamltree.SourceOf(file.Span(0, len(text)))
}

func parse(text string, problems *diag.List) *yamltree.Node {
	return yamltree.Parse(sourceOfText("board", text), problems)
}

// told gives each problem a line.
func told(problems *diag.List) string {
	var lines []string
	for _, p := range problems.Sorted() {
		lines = append(lines, p.At.Place()+": "+p.Message)
	}
	return strings.Join(lines, "\n")
}

// resolve returns a board's variants, and its problems and notes.
func resolve(text string) ([]*Variant, string) {
	var problems diag.List
	catalog := ReadCatalog(&diag.File{Path: "catalog", Text: testCatalog}, &problems)
	n := parse(text, &problems)
	if n == nil {
		return nil, told(&problems)
	}
	b := ReadBoard(n, sourceOfText("board", text), catalog, &problems)
	NewSymbols(catalog, &problems).ResolveBoards([]*Board{b}, 1)
	Notes(b.Resolved, 0, &problems)
	return b.Resolved, told(&problems)
}

// marked takes each « out of a board, and returns the places where they stood.
func marked(board string) (text string, places []string) {
	pieces := strings.Split(board, "«")
	for _, piece := range pieces[:len(pieces)-1] {
		text += piece
		places = append(places, (&diag.File{Path: "board", Text: text}).Span(len(text), 0).Place()+":")
	}
	return text + pieces[len(pieces)-1], places
}
