package quantity

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// String shows the value as pages do: three significant digits in the natural
// unit, with thousands separators. Counts are exact.
func (v Value) String() string { return v.Show(3) }

// Show is String with a chosen number of significant digits.
func (v Value) Show(digits int) string {
	switch {
	case v.Kind == Words, v.Text != "":
		return v.Text
	case v.Kind == Truth && v.True:
		return "yes"
	case v.Kind == Truth:
		return "no"
	case v.Missing():
		return "no data"
	case v.Unit == Count && v.Number == math.Trunc(v.Number) && math.Abs(v.Number) < 1e18:
		return decimal(v.Number)
	}
	for v.Unit == Share && Significant(v.Number, digits) == 1 && !nearlyEqual(v.Number, 1) {
		digits++ // 100% says "all", and nearly all is not that
	}
	rounded := Significant(v.Number, digits)
	size, suffix := v.Unit.natural(math.Abs(rounded))
	if math.Abs(rounded) == size {
		return decimal(rounded/size) + suffix // 59.96 s is 1 min, not 0.999
	}
	return decimal(Significant(v.Number/size, digits)) + suffix
}

// A step is one of the units that a dimension is shown in.
type step struct {
	size   float64 // in base units
	from   float64 // the least value shown in it, apart from exactly one
	suffix string
}

var (
	timeSteps = []step{
		{86400, 2 * 86400, " d"}, {3600, 2 * 3600, " h"}, {60, 120, " min"},
		{1, 1, " s"}, {1e-3, 1e-3, " ms"}, {1e-6, 1e-6, " µs"}, {1e-9, 0, " ns"},
	}
	sizeSteps = []step{{1e12, 1e12, " TB"}, {1e9, 1e9, " GB"}, {1e6, 1e6, " MB"}, {1e3, 1e3, " kB"}, {1, 0, " B"}}
)

// natural picks the unit in which a magnitude reads best.
func (u Unit) natural(magnitude float64) (size float64, suffix string) {
	var steps []step
	switch u.Base() {
	case Number, Count:
		return 1, ""
	case Share:
		return 0.01, "%"
	case Factor:
		return 1, "×"
	case Rate:
		if u.noun != "" {
			return 1, " " + u.noun + "/s"
		}
		return 1, "/s"
	case Time:
		steps = timeSteps
	case Size:
		steps = sizeSteps
	}
	for _, s := range steps {
		if magnitude > 0 && (magnitude >= s.from || magnitude == s.size) {
			return s.size, s.suffix
		}
	}
	return 1, " " + u.Symbol()
}

func (d dimension) String() string {
	var factors []string
	for i, power := range []int{d.money, d.bytes, d.time} {
		symbol := []string{"USD/mo", "B", "s"}[i]
		if power == 1 {
			factors = append(factors, symbol)
		} else if power != 0 {
			factors = append(factors, fmt.Sprintf("%s^%d", symbol, power))
		}
	}
	return strings.Join(factors, "·")
}

// Significant rounds x to some significant digits.
func Significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // our own digits always parse
	return rounded
}

// decimal writes x in full, with commas between thousands.
func decimal(x float64) string {
	magnitude := math.Abs(x)
	if magnitude >= 1e18 || (magnitude > 0 && magnitude < 1e-9) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	text := strconv.FormatFloat(magnitude, 'f', -1, 64)
	point := strings.IndexByte(text+".", '.')
	for i := point - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	if x < 0 {
		return "-" + text
	}
	return text
}

// Counted gives a number of things, as in "2 pages".
func Counted[N int | float64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Of(float64(n), Count).String() + " " + noun
}
