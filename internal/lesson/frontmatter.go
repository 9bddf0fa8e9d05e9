package lesson

import (
	"html"
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/field"
	"example.com/loadbook/internal/spec"
)

// SiteSettings are the front matter that only the home page may have. One that is left out has no place.
type SiteSettings struct {
	Language diag.Text `field:"language" help:"The language of the site, as in en or pt-BR."`
	URL      diag.Text `field:"url" help:"Where the site is published."`
	ECharts  diag.Text `field:"echarts" help:"A copy of ECharts to publish with the site, or off."`
}

type pageSettings struct {
	Title   diag.Text `field:"title" help:"In place of the first heading."`
	Summary diag.Text `field:"summary" help:"Shown under the title, and in lists of lessons."`
	Draft   bool      `field:"draft" help:"Leaves the page out of the published site."`
}

// FrontMatter returns the fields that any page takes, and those that only the home page does.
func FrontMatter() (page, home []field.Field) {
	return field.Of(reflect.TypeFor[pageSettings]()), field.Of(reflect.TypeFor[SiteSettings]())
}

var frontMatterKeys = func() (keys []string) {
	for _, f := range slices.Concat(FrontMatter()) {
		keys = append(keys, f.Name)
	}
	return keys
}()

// frontMatter reads the front matter, if there is any, and returns where the Markdown starts.
func (c *compiler) frontMatter() int {
	file := c.lesson.File
	start, at := 0, 0
	for line := range strings.Lines(file.Text) {
		mark := strings.TrimRight(line, " \t\n")
		switch {
		case at == 0 && mark != "---":
			return 0
		case at == 0:
			start = len(line)
		case mark == "---" || mark == "...":
			c.settings(spec.Parse(spec.SourceOf(file.Span(start, at-start)), c.problems))
			return at + len(line)
		}
		at += len(line)
	}
	if start > 0 {
		c.problems.Errorf(file.Span(0, 3), `this front matter never closes; end it with a line of "---"`)
	}
	return start
}

func (c *compiler) settings(all *spec.Node) {
	if all == nil {
		return
	}
	known := &spec.Node{Text: all.Text, Form: all.Form}
	for _, entry := range all.Entries {
		if key := entry.Key; slices.Contains(frontMatterKeys, key.Value) {
			known.Entries = append(known.Entries, entry)
		} else {
			c.problems.Warnf(key.At, "front matter has no field %q%s", key.Value, diag.Suggest(key.Value, frontMatterKeys))
		}
	}
	var page pageSettings
	spec.Decode(known, "front matter", c.problems, &page, &c.lesson.Site)
	c.lesson.Draft = page.Draft
	c.withValues(page.Title, html.EscapeString, bare)
	c.lesson.title = c.take()
	c.withValues(page.Summary, html.EscapeString, bare)
	c.lesson.summary = c.take()
}
