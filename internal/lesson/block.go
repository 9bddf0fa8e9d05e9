package lesson

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/spec"
)

// fence writes a block, if the fence is named for one, or else code.
func (c *compiler) fence(n *ast.FencedCodeBlock, entering bool) {
	if !entering {
		return
	}
	if n.Info == nil {
		c.code(n, nil)
		return
	}
	written := string(n.Info.Value(c.source))
	if end := strings.IndexAny(written, " \t,{"); end >= 0 {
		written = written[:end]
	}
	name := strings.ToLower(written)
	at := c.span(n.Info.Segment.Start, n.Info.Segment.Start+len(written))
	if slices.Contains(c.blockKinds, name) && c.open.code == 0 {
		c.block(n, name, at)
		return
	}
	lexer := lexerFor(name)
	if lexer == nil && c.open.code == 0 {
		if nearest := diag.Nearest(name, c.blockKinds); nearest != "" {
			c.problems.Warnf(at, "there is no block %q, so this is shown as code; did you mean %q?", written, nearest)
		}
	}
	c.code(n, lexer)
}

func (c *compiler) block(n *ast.FencedCodeBlock, kind string, at diag.Span) {
	b := &Block{Kind: kind, Lesson: c.lesson, Source: spec.Source{File: c.lesson.File, Start: at}}
	for _, line := range n.Lines().Sliced(0, n.Lines().Len()) {
		b.Source.AddLine(c.bodyStart+line.Start, c.bodyStart+line.Stop)
	}
	c.lesson.Blocks = append(c.lesson.Blocks, b)
	c.add(b)
}

// render keeps the block out of the sections: its labels and figures would crowd the prose out of a search.
func (b *Block) render(w *writer) {
	w.keepProse()
	w.WriteString(string(w.host.Show(b)))
	w.indexed = w.Len()
}
