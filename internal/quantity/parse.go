package quantity

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A spelling is a way to type a unit. Powers of ten are kept apart from other
// factors so that 0.4ms and 400us become the very same number.
type spelling struct {
	unit     Unit
	exponent int
	factor   float64
}

var spellings = func() map[string]spelling {
	all := map[string]spelling{}
	for names, s := range map[string]spelling{
		"ns":                        {Time, -9, 1},
		"us µs μs":                  {Time, -6, 1},
		"ms msec":                   {Time, -3, 1},
		"s sec secs second seconds": {Time, 0, 1},
		"min mins minute minutes":   {Time, 0, 60},
		"h hr hrs hour hours":       {Time, 0, 3600},
		"d day days":                {Time, 0, 86400},
		"b":                         {Size, 0, 1},
		"kb":                        {Size, 3, 1},
		"mb":                        {Size, 6, 1},
		"gb":                        {Size, 9, 1},
		"tb":                        {Size, 12, 1},
		"kib":                       {Size, 0, 1 << 10},
		"mib":                       {Size, 0, 1 << 20},
		"gib":                       {Size, 0, 1 << 30},
		"tib":                       {Size, 0, 1 << 40},
		"%":                         {Share, -2, 1},
		"x ×":                       {Factor, 0, 1},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = s
		}
	}
	return all
}()

var (
	numeralPattern = regexp.MustCompile(`^(\d+([,_]\d+)*(\.\d+)?|\.\d+)([eE][+-]?\d{1,3})?`)
	groupedPattern = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$`)
)

// largest bounds a number in base units, so that it stays finite in any unit it is shown in.
const largest = 1e300

// Parse reads a number with any unit, or none.
func Parse(text string) (Value, error) {
	rest, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	v, after, err := scan(rest)
	switch {
	case err != nil:
		return Value{}, err
	case after != "":
		return Value{}, unknownUnit(after)
	case negative && v.Number != 0:
		v.Number = -v.Number
	}
	return v, nil
}

// ParseAs reads a number that must have the given unit.
func ParseAs(text string, want Unit) (Value, error) {
	v, err := Parse(text)
	bare := v.Unit == Count || v.Unit == Number
	switch {
	case errors.Is(err, errNoNumber):
		return Value{}, fmt.Errorf("%q is not %s, such as %s", text, want.Name(), want.Example())
	case err != nil:
		return Value{}, err
	case want == Count && v.Unit == Number:
		return Value{}, fmt.Errorf("%s is not a whole number", text)
	case v.Unit.Base() == want:
		return v, nil
	case bare && want == Number:
		return Of(v.Number, want), nil
	case bare:
		return Value{}, fmt.Errorf("%s has no unit; write %s, such as %s", text, want.Name(), want.Example())
	}
	return Value{}, fmt.Errorf("%s is %s; write %s, such as %s", text, v.Unit.Name(), want.Name(), want.Example())
}

var errNoNumber = errors.New("a number is needed here")

func unknownUnit(text string) error {
	text = strings.TrimSpace(text)
	if text == "m" {
		return errors.New(`unknown unit "m"; write "min" or "ms"`)
	}
	return fmt.Errorf("unknown unit %q; quantities look like 50ms, 5min, 3000/s, 80%%, 2GB, 10x or 4 USD/mo", text)
}

// scan reads the quantity at the start of text, and returns what follows it.
func scan(text string) (v Value, rest string, err error) {
	text, dollar := strings.CutPrefix(text, "$")
	numeral := numeralPattern.FindString(text)
	if numeral == "" {
		return Value{}, "", errNoNumber
	}
	rest = text[len(numeral):]
	digits, power, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(numeral, "_", "")), "e")
	if integer, _, _ := strings.Cut(digits, "."); strings.Contains(integer, ",") && !groupedPattern.MatchString(integer) {
		return Value{}, "", fmt.Errorf("the comma in %s does not separate thousands; write decimals with a point, as in 0.4", numeral)
	}
	exponent, _ := strconv.Atoi(power) // none is 0
	if multiple, after := word(rest); multiple == "k" || multiple == "K" {
		exponent, rest = exponent+3, after
	} else if multiple == "M" {
		exponent, rest = exponent+6, after
	}

	unit, per, rest := scanUnit(rest, dollar)
	if dollar && unit.unit != Price {
		return Value{}, "", errors.New("a price is for a month, as in $4/mo")
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", "")+"e"+strconv.Itoa(exponent+unit.exponent), 64)
	number = float64(number*unit.factor) / per
	if err != nil || number > largest {
		return Value{}, "", fmt.Errorf("%s is too large", numeral)
	}
	if number < 1/largest && strings.ContainsAny(digits, "123456789") {
		return Value{}, "", fmt.Errorf("%s is too small", numeral)
	}
	if unit.unit == Number && number == math.Trunc(number) {
		unit.unit = Count
	}
	return Of(number, unit.unit), rest, nil
}

// scanUnit reads the unit after a numeral. A rate per minute comes back with per 60.
func scanUnit(text string, dollar bool) (unit spelling, per float64, rest string) {
	first, afterFirst := word(trimSpace(text))
	simple, isSimple := spellings[strings.ToLower(first)]
	if isSimple {
		return simple, 1, afterFirst
	}
	if afterSlash, ok := strings.CutPrefix(trimSpace(afterFirst), "/"); ok {
		period, rest := word(trimSpace(afterSlash))
		period = strings.ToLower(period)
		money := strings.EqualFold(first, "USD") || first == "$" || (dollar && first == "")
		if money && (period == "mo" || period == "month") {
			return spelling{Price, 0, 1}, 1, rest
		}
		// 3m/s could be millions or thousandths, and 3 k/s must not pass for three a second.
		multiple := strings.EqualFold(first, "m") || strings.EqualFold(first, "k")
		if s := spellings[period]; s.unit == Time && !money && !multiple {
			return spelling{Unit{dimension: Rate.dimension, noun: first}, -s.exponent, 1}, s.factor, rest
		}
	}
	return spelling{Number, 0, 1}, 1, text
}

// word splits off a leading sign such as %, or a run of letters that is not the start of a reference.
func word(text string) (first, rest string) {
	if r, size := utf8.DecodeRuneInString(text); strings.ContainsRune("%×$", r) {
		return text[:size], text[size:]
	}
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	if rest != "" && strings.ContainsRune("._[(0123456789", rune(rest[0])) {
		return "", text
	}
	return text[:len(text)-len(rest)], rest
}

func trimSpace(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }
