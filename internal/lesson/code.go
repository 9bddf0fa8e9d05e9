package lesson

import (
	"html"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

// maxHighlighted is the longest code that is coloured, in bytes. Lexers read about a megabyte a second.
const maxHighlighted = 100_000

// knownLexers holds chroma's answers: for a name it lacks, it tries every file pattern it has, which takes milliseconds.
var knownLexers sync.Map

// lexerFor returns nil for a language that chroma does not know.
func lexerFor(name string) chroma.Lexer {
	found, ok := knownLexers.Load(name)
	if !ok {
		found = lexers.Get(name)
		knownLexers.Store(name, found)
	}
	lexer, _ := found.(chroma.Lexer)
	return lexer
}

func (c *compiler) indentedCode(n *ast.CodeBlock, entering bool) {
	if entering {
		c.code(n, nil)
	}
}

func (c *compiler) code(n ast.Node, lexer chroma.Lexer) {
	code := string(n.Lines().Value(c.source))
	tokens := chroma.Literator(chroma.Token{Type: chroma.Text, Value: code})
	if lexer != nil && len(code) <= maxHighlighted {
		if lexed, err := chroma.Coalesce(lexer).Tokenise(nil, code); err == nil {
			tokens = lexed
		}
	}
	c.WriteString(`<div class="code"><pre class="chroma" tabindex="0"><code>`)
	for token := range tokens.Stdlib() {
		if class := classOf(token.Type); class != "" {
			c.WriteString(`<span class="` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			c.WriteString(html.EscapeString(token.Value))
		}
	}
	c.WriteString("</code></pre></div>\n")
}

// classOf returns chroma's class for a token, or "" for one that is not coloured.
func classOf(token chroma.TokenType) string {
	if token.InCategory(chroma.Text) || token == chroma.Error {
		return ""
	}
	for token != 0 && chroma.StandardTypes[token] == "" {
		token = token.Parent()
	}
	return chroma.StandardTypes[token]
}
