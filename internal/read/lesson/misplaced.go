package lesson

// Blocks and draft marks that stand where Markdown takes them for text, so that they would do nothing.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/frontmatter"
)

var (
	// fenceOpening also takes the marks that are typed by mistake for a fence's, and a fence that follows a tag or a word.
	fenceOpening = regexp.MustCompile("(?m)(?:^[ \t]*(?:``|~~|''')|```|~~~) *([A-Za-z]+)[ \t]*$")
	// straySetting matches a setting in YAML, TOML or JSON that is all of its line, or is one of several in braces.
	straySetting = regexp.MustCompile(`(?im)(?:^|\{|\{.*,)[ \t]*["']?([\w-]+)["']?[ \t]*[:=][ \t]*["']?(true|false|yes|no|draft)["']?[ \t]*(?:,?$|[#}]|,.*\})`)
)

// checkMisplaced looks through the prose and the indented code.
func (c *compiler) checkMisplaced(tree ast.Node) {
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		isProse := n.Kind() == ast.KindParagraph || n.Kind() == ast.KindTextBlock || n.Kind() == ast.KindHeading
		if !entering || !isProse && n.Kind() != ast.KindCodeBlock {
			return ast.WalkContinue, nil
		}
		for _, segment := range n.Lines().Sliced(0, n.Lines().Len()) {
			at := c.span(segment.Start, segment.Stop)
			line := diag.Text{Value: c.lesson.File.Text[at.Start:at.End], At: at}
			c.checkNoBlock(line, "start its fence with ``` on a line of its own, in line with the text above, or put it in a longer fence to show it")
			if isProse && n.Parent() == tree {
				c.checkNoDraftMark(line)
			}
		}
		return ast.WalkSkipChildren, nil
	})
}

// checkHTMLText looks through the text between tags, which is raw HTML up to the next blank line.
func (c *compiler) checkHTMLText(text diag.Text) {
	if c.open.code == 0 && c.open.tagless == 0 {
		c.checkNoBlock(text, "put a blank line between it and the HTML above")
		c.checkNoDraftMark(text)
	}
}

func (c *compiler) checkNoBlock(text diag.Text, advice string) {
	if !strings.Contains(text.Value, "``") && !strings.Contains(text.Value, "~~") && !strings.Contains(text.Value, "'''") {
		return
	}
	for _, match := range fenceOpening.FindAllStringSubmatchIndex(text.Value, -1) {
		name := text.Slice(match[2], match[3]-match[2])
		if diag.Nearest(name.Value, c.blockKinds) != "" && c.lexerFor(name.Value) == nil {
			c.problems.Errorf(name.At, "this block would be shown as text, and not run; %s", advice)
		}
	}
}

func (c *compiler) checkNoDraftMark(text diag.Text) {
	if !strings.ContainsAny(text.Value, ":=") || strings.Contains(text.Value, "`") {
		return
	}
	for _, match := range straySetting.FindAllStringSubmatchIndex(text.Value, -1) {
		key := text.Slice(match[2], match[3]-match[2])
		if frontmatter.Withholds(key.Value, text.Value[match[4]:match[5]]) {
			c.problems.Errorf(key.At, `this is not in the front matter, so the page would be published; write "draft: true" between two lines of "---" at the very top, or put this in backticks to show it`)
		}
	}
}

// reportDroppedBlocks goes through the fences that were parsed and never rendered.
func (c *compiler) reportDroppedBlocks() {
	for fence := range c.found.ClosedFences {
		if name, at := c.nameOf(fence.(*ast.FencedCodeBlock)); slices.Contains(c.blockKinds, strings.ToLower(name)) {
			c.problems.Errorf(at, "this block is in a footnote that nothing cites, so it would not be run")
		}
	}
}

// reportForeignMarks passes over those in raw HTML's code.
func (c *compiler) reportForeignMarks() {
	code := c.open.pastCode
	for _, mark := range c.found.Foreign {
		at := c.span(mark.Start, mark.Stop)
		for len(code) > 0 && code[0].End <= at.Start {
			code = code[1:]
		}
		if len(code) == 0 || at.Start < code[0].Start {
			c.problems.Reportf(mark.Severity, at, "%s", mark.Advice)
		}
	}
}
