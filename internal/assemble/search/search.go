// Package search makes the index that readers search. It knows pages only by their words, and nothing of their files.
package search

import (
	"encoding/json"
	"strings"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/draw/theme"
	"example.com/loadbook/internal/read/lesson"
)

type entryJSON struct {
	URL      string        `json:"url"` // from the root of the site
	Title    string        `json:"title"`
	Course   string        `json:"course"`
	Sections []sectionJSON `json:"sections"`
}

type sectionJSON struct {
	Anchor  string `json:"anchor"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Within  string `json:"within,omitempty"` // a fold's heading or a variant's board, which is shown but not searched
}

// A Page is what the index is told of one page.
type Page struct {
	URL, Title, Course, Summary string

	Sections []lesson.Section
	Folds    []lesson.Fold
	Blocks   []theme.View
}

// Entry returns the page's part of the index, as JSON.
func (p Page) Entry() []byte {
	entry := entryJSON{URL: p.URL, Title: p.Title, Course: p.Course, Sections: []sectionJSON{{Text: p.Summary}}}
	for i, section := range p.Sections {
		if i == 0 {
			entry.Sections[0].Text = strings.TrimSpace(p.Summary + " " + section.Text)
		} else {
			entry.Sections = append(entry.Sections, sectionJSON{Anchor: section.Anchor, Heading: section.Heading, Text: section.Text})
		}
	}
	for _, fold := range p.Folds {
		entry.Sections = append(entry.Sections, sectionJSON{Anchor: fold.Anchor, Text: fold.Text, Within: fold.Heading})
	}
	for _, view := range p.Blocks { // Each has a section of its own, so that a result leads to the block.
		if section := blockSection(view); section.Heading != "" || section.Text != "" {
			entry.Sections = append(entry.Sections, section)
		}
		if board, ok := view.(theme.Board); ok {
			entry.Sections = append(entry.Sections, variantSections(board)...)
		}
	}
	data, _ := json.Marshal(entry) // strings cannot fail
	return data
}

// Index is a script rather than JSON, since a page opened from disk cannot fetch.
func Index(entries []output.File) output.File {
	parts := []output.File{{Data: []byte("window.loadbookSearchIndex=[")}}
	for i, entry := range entries {
		if i > 0 {
			parts = append(parts, output.File{Data: []byte(",\n")})
		}
		parts = append(parts, entry)
	}
	return output.Join(append(parts, output.File{Data: []byte("];\n")}))
}
