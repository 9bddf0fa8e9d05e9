// Package site makes a site's files in memory from its content: pages, links, navigation, and the files that the pages refer to.
// It knows a block only as a view, and writes nothing to disk.
//
// Every URL within the site is relative to its page, so the site works from disk and under any path.
package site

import (
	"io/fs"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/draw/theme"
	"example.com/loadbook/internal/read/content"
	"example.com/loadbook/internal/read/frontmatter"
)

// templatesDir is the folder of a site that holds its own templates.
const templatesDir = "templates"

// The files at fixed places in the output.
const (
	ResultsPath = "results.json"
	searchPath  = "assets/search-index.js"
	sitemapPath = "sitemap.xml"
)

// Options say how to read a site.
type Options struct {
	Drafts     bool          // include the pages marked as drafts
	BaseURL    string        // in place of the home page's url
	BlockKinds []string      // the fences that are blocks, in lower case
	Jobs       int           // files worked on at once; 0 is one for each core
	Memory     *Memory       // of earlier loads; may be nil
	Spool      *output.Spool // for the finished pages and the search index; may be nil
}

// A Site is its content, with the settings that the home page gives.
type Site struct {
	*content.Tree
	Cues Cues // set before it is rendered; without it, a link to a playback is not checked

	options Options
	copies  []content.File // those of the other files that the last rendering published

	settings      theme.Site // without its title, which may hold values
	math, mermaid theme.Script
	libraries     []content.File // the site's own copies, from outside content/

	given      frontmatter.Site
	givenImage diag.Text
}

// Load reads the content of fsys and the site's settings. It always returns a site, which holds whatever could be read.
func Load(fsys fs.FS, options Options, problems *diag.List) *Site {
	reading := content.Options{Drafts: options.Drafts, BlockKinds: options.BlockKinds, Jobs: options.Jobs}
	if options.Memory != nil {
		reading.Memory = &options.Memory.lessons
	}
	s := &Site{Tree: content.Load(fsys, reading, problems), options: options}
	s.gatherSettings(problems)
	s.readSettings(problems)
	return s
}

func (s *Site) inParallel(n int, work func(i int)) { parallel.For(s.options.Jobs, n, work) }
