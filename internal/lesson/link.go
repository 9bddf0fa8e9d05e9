package lesson

import (
	"bytes"
	"html"
	"regexp"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"example.com/loadbook/internal/diag"
)

var external = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

func (c *compiler) link(n *ast.Link, entering bool) {
	if !entering {
		c.open.unlinkable--
		c.WriteString("</a>")
		return
	}
	c.open.unlinkable++
	target := c.near(n, n.Destination)
	c.WriteString(`<a href="`)
	c.url(target)
	c.linkTitle(n, n.Title)
	c.WriteByte('>')

	only, _ := n.FirstChild().(*ast.Text)
	switch local := !external.MatchString(target.Value); {
	case !n.HasChildren() && !local:
		c.WriteString(html.EscapeString(target.Value))
	case !n.HasChildren():
		c.add(linkText{target: target, titled: true})
	case local && n.ChildCount() == 1 && only != nil && string(only.Value(c.source)) == "#" && !bytes.HasPrefix(n.Destination, []byte("#")):
		n.RemoveChildren(n)
		c.add(linkText{target: target})
	}
}

func (c *compiler) image(n *ast.Image, entering bool) {
	if entering {
		c.begin()
		return
	}
	description := c.end()
	c.WriteString(`<img src="`)
	c.url(c.near(n, n.Destination))
	c.WriteString(`" alt="`)
	c.add(attributeText(description))
	c.linkTitle(n, n.Title)
	c.WriteByte('>')
}

// linkTitle goes on from inside the quotes of an attribute, and closes them.
func (c *compiler) linkTitle(n ast.Node, title []byte) {
	if len(title) > 0 {
		c.WriteString(`" title="`)
		t := c.near(n, title)
		t.Value = string(title) // its backslashes say which braces are literal
		c.withValues(t, func(s string) string { return html.EscapeString(unescape([]byte(s))) }, bare)
	}
	c.WriteByte('"')
}

func (c *compiler) autoLink(n *ast.AutoLink, entering bool) {
	if !entering {
		return
	}
	label := html.EscapeString(string(n.Label(c.source)))
	if c.open.anchors > 0 || c.open.code > 0 {
		c.WriteString(label)
		return
	}
	c.WriteString(`<a href="`)
	if n.AutoLinkType == ast.AutoLinkEmail {
		c.WriteString("mailto:")
	}
	c.Write(util.EscapeHTML(util.URLEscape(n.URL(c.source), false)))
	c.WriteString(`">` + label + "</a>")
}

// near places a link's destination or title, for which goldmark keeps no position.
// That of a reference link stands elsewhere, so the link itself is marked.
func (c *compiler) near(link ast.Node, written []byte) diag.Text {
	const reach = 1000 // bytes of link text
	start := min(max(link.Pos(), 0), len(c.source))
	ahead := c.source[start:min(len(c.source), start+reach+len(written))]
	at := c.span(start, start+1)
	if label := bytes.IndexByte(ahead, ']'); label >= 0 {
		line, _, _ := bytes.Cut(ahead[label:], []byte("\n"))
		if i := bytes.Index(line, written); i >= 0 {
			at = c.span(start+label+i, start+label+i+len(written))
		}
	}
	return diag.Text{Value: unescape(written), At: at}
}

func unescape(markdown []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(markdown))))
}

// url writes a URL inside an attribute. One inside the site is left for the host to resolve.
func (c *compiler) url(target diag.Text) {
	if external.MatchString(target.Value) {
		c.Write(util.EscapeHTML(util.URLEscape([]byte(target.Value), false)))
	} else {
		c.add(localURL(target))
	}
}

type localURL diag.Text

func (u localURL) render(w *writer) {
	if w.host != nil {
		w.escape(w.host.Resolve(diag.Text(u)).URL)
	}
}

// A linkText names the lesson that a link leads to.
type linkText struct {
	target diag.Text
	titled bool
}

func (l linkText) render(w *writer) {
	if w.host == nil {
		return
	}
	switch to := w.host.Resolve(l.target); {
	case to.Number == 0:
		w.escape(to.Title)
	case l.titled:
		w.escape("Lesson " + strconv.Itoa(to.Number) + ": " + to.Title)
	default:
		w.escape("Lesson " + strconv.Itoa(to.Number))
	}
}
