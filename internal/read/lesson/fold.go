package lesson

// Closed folds. Each has an anchor and its own words, so that a search result can lead into it.

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"example.com/loadbook/internal/read/plaintext"
)

// A Fold is what a details element hides, as plain text.
type Fold struct {
	Anchor  string
	Heading string // of the section that it is in
	Text    string
}

func (c *compiler) nextFoldAnchor() string {
	c.folds++
	return "fold:" + strconv.Itoa(c.folds)
}

// needsFoldAnchor reports whether a tag in raw HTML starts a closed fold that has no id.
func needsFoldAnchor(t token) bool {
	opensOrNames := func(a html.Attribute) bool { return a.Key == "open" || a.Key == "id" }
	return t.DataAtom == atom.Details && !slices.ContainsFunc(t.Attr, opensOrNames)
}

// splitFolds returns the words of some HTML that are in view, and those of each fold that has an anchor.
// A summary is in view, so finding a question does not open its answer.
func splitFolds(markup string) (inView string, folds []Fold) {
	if !hasDetails(markup) {
		return plaintext.Of(markup), nil
	}
	type part struct {
		anchor string
		markup strings.Builder
	}
	parts := []*part{{}}
	open := []*part{parts[0]} // the part that takes the text of each open details or summary element
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		written := string(tokens.Raw())
		t := tokens.Token()
		current := open[len(open)-1]
		current.markup.WriteString(written)
		switch {
		case t.DataAtom != atom.Details && t.DataAtom != atom.Summary:
		case t.Type == html.EndTagToken:
			open = open[:max(len(open)-1, 1)]
		case t.DataAtom == atom.Summary:
			open = append(open, open[max(len(open)-2, 0)])
		case idOf(t) == "":
			open = append(open, current)
		default:
			fold := &part{anchor: idOf(t)}
			parts, open = append(parts, fold), append(open, fold)
		}
	}
	for _, fold := range parts[1:] {
		folds = append(folds, Fold{Anchor: fold.anchor, Text: plaintext.Of(fold.markup.String())})
	}
	return plaintext.Of(parts[0].markup.String()), folds
}

func hasDetails(markup string) bool {
	for tag := range strings.SplitSeq(markup, "<") {
		if strings.EqualFold(tag[:min(len(tag), len("details"))], "details") {
			return true
		}
	}
	return false
}

func idOf(t html.Token) string {
	for _, a := range t.Attr {
		if a.Key == "id" {
			return a.Val
		}
	}
	return ""
}
