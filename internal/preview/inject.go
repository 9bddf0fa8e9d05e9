package preview

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/output"
	"example.com/loadbook/internal/quantity"
)

var (
	//go:embed inject.html
	additionHTML string
	//go:embed inject.css
	style template.CSS
	//go:embed inject.js
	script template.JS

	additionTemplate = template.Must(template.New("inject.html").Parse(additionHTML))
)

// maxShown keeps a page quick when one mistake has thousands of consequences.
const maxShown = 50

// An addition is what the preview puts at the end of each page.
type addition struct {
	Version, Events string
	Style           template.CSS
	Script          template.JS

	Failed   bool   // the problems cover the page
	Tone     string // the class of the worst problem
	Title    string
	Problems []shownProblem
	More     int // problems left out
}

type shownProblem struct {
	Tone, Place, Message  string
	Line                  int
	Before, Marked, After string
}

// inject adds the reloading script and the problems to a page.
func (s *state) inject(page []byte) ([]byte, error) {
	end := bytes.LastIndex(page, []byte("</body>"))
	// A page may leave the tag out, and yet have those characters in a script.
	if end < 0 || bytes.Contains(page[end:], []byte("</script>")) {
		end = len(page)
	}
	var added bytes.Buffer
	err := additionTemplate.Execute(&added, s.addition())
	return slices.Concat(page[:end], added.Bytes(), page[end:]), err
}

func (s *state) addition() addition {
	a := addition{Version: s.version, Events: eventsPath, Style: style, Script: script, Failed: s.failed, Tone: "error"}
	worstFirst := slices.SortedStableFunc(slices.Values(s.problems), func(a, b diag.Problem) int { return cmp.Compare(b.Severity, a.Severity) })
	for _, p := range worstFirst[:min(len(worstFirst), maxShown)] {
		shown := shownProblem{Tone: tone(p.Severity), Place: p.At.Place(), Message: p.Description()}
		shown.Line, _ = p.At.Position()
		shown.Before, shown.Marked, shown.After = p.At.Excerpt()
		a.Problems = append(a.Problems, shown)
	}
	if len(a.Problems) > 0 {
		a.Tone = a.Problems[0].Tone
	}
	a.Title, a.More = tally(s.problems), len(s.problems)-len(a.Problems)
	return a
}

func tone(severity diag.Severity) string {
	if severity == diag.Warning {
		return "warning"
	}
	return "error"
}

// tally counts the problems by kind, as in "1 error, 2 warnings".
func tally(problems []diag.Problem) string {
	counts := map[diag.Severity]int{}
	for _, p := range problems {
		counts[min(p.Severity, diag.Error)]++
	}
	var parts []string
	for _, kind := range []struct {
		severity diag.Severity
		noun     string
	}{{diag.Error, "error"}, {diag.Untrue, "false statement"}, {diag.Warning, "warning"}} {
		if n := counts[kind.severity]; n > 0 {
			parts = append(parts, quantity.Counted(n, kind.noun))
		}
	}
	return strings.Join(parts, ", ")
}

// barePage stands in where the site has no page to show.
func barePage(title string) output.File {
	return output.File{Data: fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>%[1]s</title>
</head>
<body><h1 style="font: 1rem system-ui, sans-serif">%[1]s</h1></body>
</html>
`, html.EscapeString(title))}
}
