package site

import (
	"html/template"
	"maps"
	"slices"
	"strings"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/player"
	"example.com/loadbook/internal/assemble/search"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/theme"
	"example.com/loadbook/internal/read/content"
	"example.com/loadbook/internal/read/lesson"
	"example.com/loadbook/internal/read/words"
)

// Views gives what a block shows, or nil for nothing. It is called concurrently, once every block has its
// anchor. Link leads from the block's page to any block, and bears the title of that block's lesson.
type Views func(b *lesson.Block, link func(to *lesson.Block) theme.Link) theme.View

// A renderer holds what the pages share. Only its charts change while they are made.
type renderer struct {
	*Site
	theme    *theme.Theme
	words    words.Words
	shared   *theme.Site
	views    Views
	problems *diag.List
	pageOf   map[*lesson.Lesson]*content.Page
	targets  *targets

	logo, image picture
	charts      chartFiles
}

// Render makes the site's files, and checks its links. They are not fit to publish if it reports an error.
func (s *Site) Render(views Views, problems *diag.List) output.Files {
	r := &renderer{Site: s, views: views, problems: problems, pageOf: map[*lesson.Lesson]*content.Page{}}
	r.words = s.readWords(problems)
	var err error
	r.theme, err = r.loadTheme()
	if err != nil {
		r.report(err)
		return output.Files{}
	}
	r.warnOfStrays()
	pages := s.Published()
	s.inParallel(len(pages), func(i int) { pages[i].Prepare() })
	for _, p := range pages {
		r.pageOf[p.Lesson] = p
	}
	if s.Home.Title == content.UntitledHome {
		s.Home.Title = r.words.Say(content.UntitledHome)
	}
	r.shared = new(s.settings)
	r.shared.Title = s.Home.Title

	files := r.assets()
	generated := slices.Collect(maps.Keys(files))
	r.targets = s.linkTargets(generated)
	r.findPictures()
	documents, entries := make([]output.File, len(pages)), make([]output.File, len(pages))
	s.inParallel(len(pages), func(i int) { documents[i], entries[i] = r.page(pages[i], i) })

	maps.Copy(files, r.charts.files)
	files[searchPath] = search.Index(entries[:len(s.Pages)])
	for i, p := range pages {
		files[p.Out] = documents[i]
	}
	s.chooseFiles(files)
	s.checkCollisions(generated, problems)
	for _, c := range s.copies {
		files[c.Out] = output.File{From: s.FS, Name: c.Source}
	}
	return files
}

// assets returns the generated files that do not depend on how the pages render.
func (r *renderer) assets() output.Files {
	files := output.Files{}
	for name, data := range r.theme.Assets(r.bundlesInUse()...) {
		files[name] = output.File{Data: data}
	}
	// The templates' scripts use what the player's shares.
	files[theme.ScriptPath] = output.File{Data: slices.Concat(r.theme.WordsScript(), player.PageScript(), files[theme.ScriptPath].Data)}
	for _, c := range r.libraries {
		files[c.Out] = output.File{From: r.FS, Name: c.Source}
	}
	free := func(name string) bool {
		takes := func(out string) bool {
			top, _, _ := strings.Cut(out, "/")
			return strings.EqualFold(top, name)
		}
		return !slices.ContainsFunc(r.Published(), func(p *content.Page) bool { return takes(p.Out) }) &&
			!slices.ContainsFunc(r.Others, func(c content.File) bool { return c.Out == name })
	}
	if free(content.NotFoundPath) {
		document, err := r.theme.NotFound(r.shared)
		r.report(err)
		files[content.NotFoundPath] = output.File{Data: document}
	}
	if free(sitemapPath) && r.settings.URL != "" {
		files[sitemapPath] = output.File{Data: r.sitemap()}
	}
	return files
}

// page renders the page that is nth in reading order, and its entry in the search index.
func (r *renderer) page(p *content.Page, nth int) (file, entry output.File) {
	h := &host{r, p}
	var rendered lesson.Page
	if p.Lesson != nil {
		rendered = p.Lesson.Render(h)
		rendered.Body = h.libraryTags(p.Lesson) + h.bundleTags(p.Lesson) + rendered.Body
	}
	view := &theme.Page{
		Site: r.shared, Root: h.root(), Canonical: r.canonical(p), Home: p == r.Home, Draft: p.Draft,
		Title: p.Title, Heading: rendered.Heading, Anchor: rendered.Anchor, Summary: p.Summary, Number: p.Number, Body: rendered.Body,
		Logo: h.logoURL(), Image: h.imageURL(), Direction: ownDirection(r.shared.Direction, p.Title, rendered.Sections),
	}
	if view.Heading == "" {
		view.Heading = template.HTML(template.HTMLEscapeString(p.Title))
	}
	for _, section := range rendered.Sections {
		if (section.Level == 2 || section.Level == 3) && section.Heading != "" {
			view.Contents = append(view.Contents, theme.Heading{Level: section.Level, Anchor: section.Anchor, Text: section.Heading})
		}
	}
	if nth < len(r.Pages) {
		h.navigate(view, nth)
	}
	document, err := r.options.Memory.document(p.Out, r.theme, view)
	r.report(err)
	return r.options.Spool.Keep(document), r.options.Spool.Keep(r.searchEntry(p, rendered))
}

func (r *renderer) searchEntry(p *content.Page, rendered lesson.Page) []byte {
	entry := search.Page{URL: escapePath(p.Out), Title: p.Title, Summary: p.Summary, Sections: rendered.Sections, Folds: rendered.Folds}
	if p.Parent != nil && p.Parent != r.Home {
		entry.Course = p.Parent.Title
	}
	if p.Lesson != nil {
		for _, b := range p.Lesson.Blocks {
			entry.Blocks = append(entry.Blocks, r.views(b, func(*lesson.Block) theme.Link { return theme.Link{} }))
		}
	}
	return entry.Entry()
}

// A host is the site as one page sees it.
type host struct {
	*renderer
	from *content.Page
}

// Show implements [lesson.Host].
func (h *host) Show(b *lesson.Block) template.HTML {
	view := h.views(b, func(to *lesson.Block) theme.Link {
		link := h.link(h.pageOf[to.Lesson])
		link.URL = h.Locate(to)
		return link
	})
	if view == nil {
		return ""
	}
	if charts, ok := view.(theme.Charts); ok {
		view = h.publishCharts(charts)
	}
	html, err := h.theme.Block(view)
	h.report(err)
	return html
}

// Locate implements [lesson.Host].
func (h *host) Locate(b *lesson.Block) string {
	if to := h.pageOf[b.Lesson]; to != h.from {
		return h.urlOf(to.Out) + "#" + b.Anchor
	}
	return "#" + b.Anchor
}
