package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"example.com/loadbook/internal/diag"
)

// foldedAlert is the kind of alert that shows only its title until it is opened.
const foldedAlert = "question"

var (
	alertKinds     = []string{"note", "tip", "important", "warning", "caution", "takeaway", foldedAlert}
	alertMark      = regexp.MustCompile(`^\s*\[!([A-Za-z]+)\](?:\s+|$)`)
	kindAlertTitle = ast.NewNodeKind("AlertTitle")
)

// An alertTitle is the first child of a quote that is an alert.
type alertTitle struct {
	ast.BaseBlock
	kind string
}

func (*alertTitle) Kind() ast.NodeKind              { return kindAlertTitle }
func (n *alertTitle) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// markOf returns the kind named by a "[!KIND]" that opens a paragraph, as written, and the rest of its line.
func markOf(paragraph ast.Node, source []byte) (kind string, rest text.Segment) {
	if !ast.IsParagraph(paragraph) || paragraph.Lines().Len() == 0 {
		return "", rest
	}
	line := paragraph.Lines().At(0)
	match := alertMark.FindSubmatch(source[line.Start:line.Stop])
	if match == nil {
		return "", rest
	}
	return string(match[1]), text.NewSegment(line.Start+len(match[0]), line.Stop)
}

// An alertSplitter makes a title of the first line of an alert, before its inline markup is parsed.
type alertSplitter struct{}

func (alertSplitter) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote := paragraph.Parent()
	if quote.Kind() != ast.KindBlockquote || paragraph.PreviousSibling() != nil {
		return
	}
	kind, rest := markOf(paragraph, reader.Source())
	title := &alertTitle{kind: strings.ToLower(kind)}
	if !slices.Contains(alertKinds, title.kind) {
		return
	}
	if rest.Len() > 0 {
		title.Lines().Append(rest.TrimRightSpace(reader.Source()))
	}
	quote.InsertBefore(quote, paragraph, title)
	if lines := paragraph.Lines(); lines.Len() > 1 {
		lines.SetSliced(1, lines.Len())
	} else {
		quote.RemoveChild(quote, paragraph)
	}
}

func (c *compiler) quote(n *ast.Blockquote, entering bool) {
	title, isAlert := n.FirstChild().(*alertTitle)
	switch {
	case !isAlert && entering:
		c.warnOfUnknownAlert(n.FirstChild())
		c.WriteString("<blockquote>\n")
	case !isAlert:
		c.WriteString("</blockquote>\n")
	case title.kind == foldedAlert:
		c.wrap(entering, `<details class="callout callout-`+title.kind+`">`, "</details>\n")
	default:
		c.wrap(entering, `<div class="callout callout-`+title.kind+`" role="note">`, "</div>\n")
	}
}

func (c *compiler) warnOfUnknownAlert(first ast.Node) {
	if kind, _ := markOf(first, c.source); kind != "" {
		line := first.Lines().At(0)
		known := strings.Fields(strings.ToUpper(strings.Join(alertKinds, " ")))
		c.problems.Warnf(c.span(line.Start, line.Start+len("[!]")+len(kind)), "there is no alert %q%s", kind, diag.Suggest(kind, known))
	}
}

func (c *compiler) alertTitle(n *alertTitle, entering bool) {
	if n.kind == foldedAlert {
		c.wrap(entering, `<summary class="callout-title">`, "</summary>\n")
		count(&c.open.textOnly, entering)
	} else {
		c.wrap(entering, `<p class="callout-title">`, "</p>\n")
	}
	if entering && !n.HasChildren() {
		c.WriteString(strings.ToUpper(n.kind[:1]) + n.kind[1:])
	}
}
