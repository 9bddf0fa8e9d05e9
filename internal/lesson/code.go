package lesson

import (
	"html"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

// maxHighlighted is the longest code that is coloured, in bytes. Colouring costs far more than the rest of parsing.
const maxHighlighted = 100_000

// knownLexers holds chroma's answers: for a name it lacks, it tries every file pattern it has, which takes milliseconds.
var knownLexers sync.Map

// lexerFor returns nil for a language that chroma does not know.
func lexerFor(name string) chroma.Lexer {
	if len(name) > 40 {
		return nil // no language has such a name, and each pattern would be tried on all of it
	}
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
	c.WriteString(`<div class="code"><pre class="chroma" tabindex="0"><code>`)
	if lexer == nil || len(code) > maxHighlighted {
		c.WriteString(html.EscapeString(code))
	} else {
		c.WriteString(highlights.of(snippet{lexer, code}))
	}
	c.WriteString("</code></pre></div>\n")
}

type snippet struct {
	lexer chroma.Lexer
	code  string
}

func (s snippet) highlight() string {
	tokens, err := chroma.Coalesce(s.lexer).Tokenise(nil, s.code)
	if err != nil {
		return html.EscapeString(s.code)
	}
	var out strings.Builder
	for token := range tokens.Stdlib() {
		if class := classOf(token.Type); class != "" {
			out.WriteString(`<span class="` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			out.WriteString(html.EscapeString(token.Value))
		}
	}
	return out.String()
}

// highlights spares a live preview from colouring all the code again on each save.
var highlights highlightCache

type highlightCache struct {
	mutex sync.Mutex
	html  map[snippet]string
	size  int
}

func (h *highlightCache) of(s snippet) string {
	const capacity = 1_000_000 // bytes of HTML; when it is full, it starts again
	h.mutex.Lock()
	coloured, known := h.html[s]
	h.mutex.Unlock()
	if known {
		return coloured
	}
	coloured = s.highlight()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.html == nil || h.size > capacity {
		h.html, h.size = map[snippet]string{}, 0
	}
	h.html[s], h.size = coloured, h.size+len(coloured)
	return coloured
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
