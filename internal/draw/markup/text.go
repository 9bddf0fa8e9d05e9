package markup

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"example.com/loadbook/internal/base/quantity"
)

// Font sizes in pixels. The style sheets set the same ones.
const (
	SmallFont  = 12
	NameFont   = 14
	LineHeight = 15
)

// TextWidth estimates a width in pixels. The reader's font is unknown, so it errs on the wide side.
func TextWidth(text string, font int) int {
	hundredths := 0
	for _, r := range text {
		hundredths += advance(r)
	}
	return toPixels(hundredths, font)
}

func toPixels(hundredths, font int) int {
	if font == NameFont {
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

// Widest returns the width of the widest line.
func Widest(lines []string, font int) int {
	most := 0
	for _, line := range lines {
		most = max(most, TextWidth(line, font))
	}
	return most
}

// split cuts text after as many characters as fit, and at least one.
func split(text string, font, room int) (head, rest string) {
	hundredths := 0
	for i, r := range text {
		hundredths += advance(r)
		if i > 0 && toPixels(hundredths, font) > room {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Shorten ends text with an ellipsis if it does not fit.
func Shorten(text string, font, room int) string {
	if TextWidth(text, font) <= room {
		return text
	}
	head, _ := split(text, font, room-TextWidth("…", font))
	return strings.TrimSpace(head) + "…"
}

// Wrap breaks text into at most limit lines, inside a word or a quantity only where it must.
func Wrap(text string, font, room, limit int) []string {
	var lines []string
	text = strings.Join(strings.Fields(text), " ")
	for text != "" && len(lines) < limit-1 {
		head, _ := split(text, font, room)
		end := lineEnd(text, len(head))
		lines, text = append(lines, strings.TrimSpace(text[:end])), strings.TrimSpace(text[end:])
	}
	if text != "" {
		lines = append(lines, Shorten(text, font, room))
	}
	return lines
}

// lineEnd returns the best place to break text, of which so many bytes fit.
func lineEnd(text string, fits int) int {
	if fits == len(text) {
		return fits
	}
	for i := fits; i > 0; i-- {
		if text[i] == ' ' && !oneQuantity(text[:i], text[i+1:]) {
			return i
		}
	}
	for _, breaks := range []string{" ", "-_"} {
		if i := strings.LastIndexAny(text[:fits], breaks); i > 0 {
			return i + 1
		}
	}
	return fits
}

// oneQuantity reports whether the space between two texts is inside a quantity, as both are in "↔ 74 ms".
func oneQuantity(before, after string) bool {
	last := before[strings.LastIndexByte(before, ' ')+1:]
	next, _, _ := strings.Cut(after, " ")
	if strings.TrimFunc(last, unicode.IsSymbol) == "" {
		last = ""
	}
	_, err := quantity.Parse(last + " " + strings.TrimRight(next, ",.:;)"))
	return err == nil
}

// WrapWhole is Wrap with no limit, so that nothing is left out.
func WrapWhole(text string, font, room int) []string { return Wrap(text, font, room, len(text)+2) }

// WrapAll wraps each of several small texts.
func WrapAll(texts []string, room int) []string {
	var lines []string
	for _, text := range texts {
		// Facts that share a line when they fit get one each when they do not.
		facts := []string{text}
		if TextWidth(text, SmallFont) > room {
			facts = strings.SplitN(text, " · ", 3)
		}
		for _, fact := range facts {
			lines = append(lines, Wrap(fact, SmallFont, room, 4)...)
		}
	}
	return lines
}

// Pack joins small texts with dots, as many to a line as fit.
func Pack(texts []string, room int) []string {
	var lines []string
	for _, text := range texts {
		last := len(lines) - 1
		if last >= 0 && TextWidth(lines[last]+" · "+text, SmallFont) <= room {
			lines[last] += " · " + text
		} else {
			lines = append(lines, text)
		}
	}
	return lines
}
