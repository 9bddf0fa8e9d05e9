package lesson

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

type heading struct {
	level      int
	attributes fragment // of one in raw HTML
	content    fragment
	id         string // as raw HTML gave it
	anchor     string
}

func (c *compiler) heading(n *ast.Heading, entering bool) {
	if entering {
		c.beginHeading()
	} else {
		c.endHeading(&heading{level: n.Level}, n.Parent().Kind() == ast.KindDocument)
	}
}

func (c *compiler) beginHeading() {
	c.open.unlinkable++
	c.begin()
}

func (c *compiler) endHeading(h *heading, mayBeTitle bool) {
	c.open.unlinkable--
	h.content = c.end()
	c.lesson.headings = append(c.lesson.headings, h)
	if h.level == 1 && mayBeTitle && c.lesson.lifted == nil {
		c.lesson.lifted = h
	} else {
		c.add(h)
	}
}

func (h *heading) render(w *writer) {
	w.endSection()
	fmt.Fprintf(w, `<h%d id="`, h.level)
	w.escape(h.anchor)
	w.WriteByte('"')
	h.attributes.render(w)
	w.WriteByte('>')
	start := w.Len()
	h.content.render(w)
	w.sections = append(w.sections, Section{Level: h.level, Anchor: h.anchor, Heading: plainText(w.String()[start:])})
	w.WriteString(`<a class="anchor" href="#`)
	w.escape(h.anchor)
	fmt.Fprintf(w, `" aria-label="Link to this section"></a></h%d>`+"\n", h.level)
	w.indexed = w.Len()
}

// slug returns GitHub's id for the heading. A value counts as its expression, so the id stays when the number moves.
func (h *heading) slug() string {
	// Spaces beside an image or a tag each leave a hyphen on GitHub, so they cannot be merged first.
	words, _ := textAndDescription(h.content.html(&writer{expressions: true}))
	return cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '\n':
			return '-'
		case r == '-' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Nd, unicode.Nl, unicode.Pc):
			return unicode.ToLower(r)
		}
		return -1
	}, words), "section")
}

// SetAnchors gives each block and heading an anchor of its own, and returns all the anchors in the page.
// A heading yields to the ID of a block and to an id in raw HTML.
func (l *Lesson) SetAnchors() map[string]bool {
	taken := map[string]bool{}
	for _, id := range l.ids {
		taken[id] = true
	}
	for _, b := range l.Blocks {
		if b.Anchor = b.ID; b.ID != "" {
			taken[b.ID] = true
		}
	}
	repeats := map[string]int{}
	unique := func(base string) string {
		anchor := base
		for taken[anchor] {
			repeats[base]++
			anchor = fmt.Sprintf("%s-%d", base, repeats[base])
		}
		taken[anchor] = true
		return anchor
	}
	for _, h := range l.headings {
		if h.anchor = h.id; h.id == "" {
			h.anchor = unique(h.slug())
		}
	}
	for _, b := range l.Blocks {
		if b.ID == "" {
			b.Anchor = unique(b.Kind)
		}
	}
	for _, name := range l.names {
		taken[name] = true
	}
	return taken
}
