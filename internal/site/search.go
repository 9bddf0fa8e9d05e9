package site

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/loadbook/internal/lesson"
)

type searchEntry struct {
	URL      string          `json:"url"` // from the root of the site
	Title    string          `json:"title"`
	Course   string          `json:"course"`
	Sections []searchSection `json:"sections"`
}

type searchSection struct {
	Anchor  string `json:"anchor"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

func (s *Site) searchEntry(p *page, sections []lesson.Section) searchEntry {
	entry := searchEntry{URL: escapePath(p.out), Title: p.title, Sections: []searchSection{{Text: p.summary}}}
	if p.parent != nil && p.parent != s.home {
		entry.Course = p.parent.title
	}
	for i, section := range sections {
		if i == 0 {
			entry.Sections[0].Text = strings.TrimSpace(p.summary + " " + section.Text)
		} else {
			entry.Sections = append(entry.Sections, searchSection{section.Anchor, section.Heading, section.Text})
		}
	}
	return entry
}

// searchIndex is a script rather than JSON, since a page opened from disk cannot fetch.
func searchIndex(entries []searchEntry) []byte {
	data, _ := json.Marshal(entries) // strings cannot fail
	return slices.Concat([]byte("window.loadbookSearchIndex="), data, []byte(";\n"))
}
