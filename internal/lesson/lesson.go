// Package lesson reads one Markdown file.
//
// [Parse] turns it into HTML with slots for what is not yet known: values, blocks, link
// targets and heading ids. The syntax tree, many times the size of the text, is not kept.
// The caller gives the values and blocks their meaning, and [Lesson.Render] fills the slots.
package lesson

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/spec"
)

// A Lesson is a parsed Markdown file.
type Lesson struct {
	File   *diag.File
	Blocks []*Block
	Values []*Value
	Draft  bool
	Site   SiteSettings

	title, summary fragment // from the front matter
	body           fragment
	headings       []*heading
	lifted         *heading // the first h1, which is not in the body
	ids, names     []string // the anchors that raw HTML sets
}

// A Value is one {{ expression }}. The caller sets all but Expr before rendering.
type Value struct {
	Expr  spec.Expression
	Text  string
	Board *Block // the block that measured it, or nil
	Note  string // its title attribute
}

// A Block is a fenced block of YAML.
type Block struct {
	Kind   string // in lower case
	Source spec.Source
	Lesson *Lesson
	ID     string // set by the caller; "" if it has none
	Anchor string // set by [Lesson.SetAnchors]
}

// The lower a priority, the sooner goldmark consults it.
func newMarkdown(more ...goldmark.Extender) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(append(more, extension.Table, extension.TaskList, extension.Footnote)...),
		goldmark.WithParserOptions(
			parser.WithInlineParsers(util.Prioritized(valueParser{}, 150), util.Prioritized(strikethroughParser{extension.NewStrikethroughParser()}, 500)),
			parser.WithParagraphTransformers(util.Prioritized(alertSplitter{}, 50)),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(
			util.Prioritized(constructs{}, 100),
			util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		)),
	)
}

var linkifying, plain = newMarkdown(extension.Linkify), newMarkdown()

// markdownFor searches for bare addresses only where there may be one, since the search stops at every space.
func markdownFor(text string) goldmark.Markdown {
	if strings.Count(text, "://") > strings.Count(text, "](https://") || strings.Contains(text, "www.") || strings.Contains(text, "@") {
		return linkifying
	}
	return plain
}

// Parse reads a lesson. A fence named by one of blockKinds, which are in lower case, is a [Block].
// The lesson can be rendered even if it has problems.
func Parse(file *diag.File, blockKinds []string, problems *diag.List) *Lesson {
	l := &Lesson{File: file}
	c := &compiler{lesson: l, blockKinds: blockKinds, problems: problems}
	c.bodyStart = c.frontMatter()
	c.source = []byte(file.Text[c.bodyStart:])
	markdown := markdownFor(file.Text)
	tree := markdown.Parser().Parse(text.NewReader(c.source))
	if err := markdown.Renderer().Render(c, c.source, tree); err != nil {
		problems.Errorf(diag.Whole(file.Path), "%s", err)
	}
	if tag := c.open.codeTag; c.open.code > 0 {
		problems.Warnf(tag.At, "this <%s> never closes, so the values and blocks after it are left as written", tag.Value)
	}
	l.body = c.take()
	return l
}
