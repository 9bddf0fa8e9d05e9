package figure

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Font sizes in pixels. The style sheets set the same ones.
const (
	smallFont  = 12
	nameFont   = 14
	lineHeight = 15
)

// markup collects HTML. Its printf escapes every argument of type string.
type markup struct{ strings.Builder }

func (m *markup) printf(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(m, format, args...)
}

// textWidth estimates a width in pixels. The reader's font is unknown, so it errs on the wide side.
func textWidth(text string, font int) int {
	hundredths := 0
	for _, r := range text {
		hundredths += advance(r)
	}
	if font == nameFont {
		hundredths += hundredths / 8 // names are bold
	}
	return (hundredths*font + 99) / 100
}

// advance is a character's width in hundredths of the font size.
func advance(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 105
	case strings.ContainsRune(" iljI.,:;'|·", r):
		return 31
	case strings.ContainsRune("ftr-/()!", r):
		return 40
	case strings.ContainsRune("mwMW%@…", r):
		return 96
	case unicode.IsUpper(r), unicode.IsSymbol(r):
		return 74
	}
	return 62
}

func widest(lines []string, font int) int {
	most := 0
	for _, line := range lines {
		most = max(most, textWidth(line, font))
	}
	return most
}

// split cuts text after as many characters as fit, and at least one.
func split(text string, font, room int) (head, rest string) {
	for i := range text {
		if i > 0 && textWidth(text[:i], font) > room {
			break
		}
		head = text[:i]
	}
	if head == "" || textWidth(text, font) <= room {
		return text, ""
	}
	return head, text[len(head):]
}

// shorten ends text with an ellipsis if it does not fit.
func shorten(text string, font, room int) string {
	if textWidth(text, font) <= room {
		return text
	}
	head, _ := split(text, font, room-textWidth("…", font))
	return strings.TrimSpace(head) + "…"
}

// wrap breaks text into at most limit lines, inside a word only where it must.
func wrap(text string, font, room, limit int) []string {
	var lines []string
	text = strings.Join(strings.Fields(text), " ")
	for text != "" && len(lines) < limit-1 {
		head, rest := split(text, font, room)
		i := strings.LastIndexByte(head, ' ')
		if i < 0 {
			i = strings.LastIndexAny(head, "-_")
		}
		if i > 0 && rest != "" && rest[0] != ' ' {
			head, rest = text[:i+1], text[i+1:]
		}
		lines, text = append(lines, strings.TrimSpace(head)), strings.TrimSpace(rest)
	}
	if text != "" {
		lines = append(lines, shorten(text, font, room))
	}
	return lines
}

func wrapAll(texts []string, room int) []string {
	var lines []string
	for _, text := range texts {
		// Facts that share a line when they fit get one each when they do not.
		facts := []string{text}
		if textWidth(text, smallFont) > room {
			facts = strings.SplitN(text, " · ", 3)
		}
		for _, fact := range facts {
			lines = append(lines, wrap(fact, smallFont, room, 4)...)
		}
	}
	return lines
}
