package site

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/content"
	"example.com/loadbook/internal/read/lesson"
)

// maxCandidates is the most names searched for a suggestion. A site can have as many broken links as files.
const maxCandidates = 500

// Resolve implements [lesson.Host]. A link that leads nowhere gets a warning, and stays as it was written.
func (h *host) Resolve(link diag.Text) lesson.Destination {
	asWritten := lesson.Destination{URL: string(util.URLEscape([]byte(link.Value), false)), Title: link.Value}
	address, fragment, _ := strings.Cut(link.Value, "#")
	written, query, _ := strings.Cut(address, "?")
	if written == "" {
		query = h.cued(h.from, query, fragment, link.At)
		return lesson.Destination{URL: suffix("?", query) + h.anchorIn(h.from, fragment, link.At), Title: h.from.Title, Number: h.from.Number}
	}

	// A "?" or a "#" may be part of the file's name.
	to, found := h.targets.find(h.from, link.Value)
	if found {
		query, fragment = "", ""
	} else {
		to, found = h.targets.find(h.from, address)
		if found {
			query = ""
		}
	}
	if !found {
		to, found = h.findOrWarn(written, link.At)
	}
	if !found {
		return asWritten
	}

	if to.page != nil && !h.IsLeftOut(to.page) {
		query = h.cued(to.page, query, fragment, link.At)
	}
	location := h.urlOf(to.out) + suffix("?", query)
	if to.page == nil {
		return lesson.Destination{URL: location + suffix("#", fragment), Title: path.Base(to.out)}
	}
	if to.page.Draft && !h.from.Draft {
		h.problems.Warnf(link.At, "%s is a draft, so this link leads nowhere in the published site", to.page.Source)
	}
	if h.IsLeftOut(to.page) {
		return lesson.Destination{URL: location, Title: content.TitleOf(to.page.Name)}
	}
	if fragment != "" {
		location += h.anchorIn(to.page, fragment, link.At)
	}
	return lesson.Destination{URL: location, Title: to.page.Title, Number: to.page.Number}
}

func suffix(mark, text string) string {
	if text == "" {
		return ""
	}
	return mark + string(util.URLEscape([]byte(text), false))
}

// findOrWarn finds what a path names, or reports that it names nothing. If only its case is wrong, it returns what was meant.
func (h *host) findOrWarn(written string, at diag.Span) (target, bool) {
	if to, found := h.targets.find(h.from, written); found {
		return to, true
	}
	source := sourceOf(h.from, written)
	to, found := h.targets.inAnyCase(source)
	switch {
	case found:
		h.problems.Warnf(at, "%q differs in case from the file's name; write %q", written, h.asLink(to.name))
	case lesson.IsOnDisk(written):
		h.problems.Warnf(at, "%s is a place on your own machine, which no reader can reach; put the file in content/, and link to it from this page", written)
	case strings.Contains(decoded(written), `\`):
		h.problems.Warnf(at, "there is no file %s; an address has / between its folders, and not a backslash", written)
	case source == ".." || strings.HasPrefix(source, "../"):
		h.problems.Warnf(at, "%q is outside content/, so it is not published", written)
	case len(h.targets.inFolder[source]) > 0:
		h.problems.Warnf(at, "%q is a folder with no page; link to a file in it", written)
	default:
		h.problems.Warnf(at, "there is no file %q%s", written, h.suggestFile(source))
	}
	return to, found
}

// suggestFile looks for a file that was renumbered or moved, and then for a name spelt nearly alike.
func (h *host) suggestFile(source string) string {
	dir := path.Dir(source)
	meant := ""
	alike := h.targets.byName[lastingName(source)]
	if i := slices.IndexFunc(alike, func(name string) bool { return path.Dir(name) == dir }); i >= 0 || len(alike) == 1 {
		meant = alike[max(i, 0)]
	} else if beside := h.targets.inFolder[dir]; len(beside) <= maxCandidates {
		var names []string
		for _, name := range beside {
			names = append(names, path.Base(name))
		}
		if nearest := diag.Nearest(path.Base(source), names); nearest != "" {
			meant = path.Join(dir, nearest)
		}
	}
	if meant == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", h.asLink(meant))
}

// asLink writes a path from content/ as a link in this page would.
func (h *host) asLink(source string) string { return relative(withinContent(h.from.Source), source) }

// anchorIn checks that a page has an anchor, and returns the end of a URL that leads to it.
func (h *host) anchorIn(p *content.Page, fragment string, at diag.Span) string {
	// What follows ":~:" tells the browser which words to mark, and is no part of the anchor.
	if anchor, words, found := strings.Cut(fragment, ":~:"); found {
		return h.anchorIn(p, anchor, at) + suffix(":~:", words)
	}
	anchor := decoded(fragment)
	if anchor == "" || p.Anchors[anchor] || strings.EqualFold(anchor, "top") {
		return cmp.Or(suffix("#", fragment), "#")
	}
	// GitHub puts this before every id, and some links copy it.
	if own := strings.TrimPrefix(anchor, "user-content-"); p.Anchors[own] {
		return suffix("#", own)
	}
	where, suggestion := "this page", ""
	if p != h.from {
		where = p.Source
	}
	if len(p.Anchors) <= maxCandidates {
		if nearest := diag.Nearest(anchor, slices.Collect(maps.Keys(p.Anchors))); nearest != "" {
			suggestion = fmt.Sprintf("; did you mean %q?", "#"+nearest)
		}
	}
	h.problems.Warnf(at, "%s has no anchor %q%s", where, "#"+anchor, suggestion)
	if lower := strings.ToLower(anchor); p.Anchors[lower] {
		return suffix("#", lower)
	}
	return suffix("#", fragment)
}
