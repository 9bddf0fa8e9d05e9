package measure

// results.json

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/quantity"
)

// Sources returns every board and sweep that has an id, sorted by it.
func (p *Plan) Sources() []*Source {
	return slices.SortedFunc(maps.Values(p.sources), func(a, b *Source) int { return strings.Compare(a.ID, b.ID) })
}

// Results writes the measures of some sources, one to a line so that two files compare well.
func Results(sources []*Source) []byte {
	out := []byte(`{"format": 1, "values": {`)
	for _, source := range sources {
		runs := slices.DeleteFunc(source.All(), func(r *Run) bool { return !r.Done() })
		slices.SortFunc(runs, func(a, b *Run) int { return strings.Compare(a.Ref, b.Ref) })
		for _, r := range runs {
			for name, value := range r.Values() {
				out = appendResult(out, r.Ref+"."+name, value)
			}
		}
		for _, line := range source.Lines {
			for _, end := range passEnds {
				answer, err := line.passEnd(end)
				if err != nil {
					answer.Value = quantity.Of(math.NaN(), line.Points[0].Value.Unit)
				}
				out = appendResult(out, source.ID+"."+line.Variant.Name+"."+end, answer.Value)
			}
		}
	}
	return append(bytes.TrimSuffix(out, []byte(",")), "\n}}\n"...)
}

func appendResult(out []byte, name string, v quantity.Value) []byte {
	out = append(appendString(append(out, "\n  "...), name), `: {"value": `...)
	switch {
	case v.Kind == quantity.Truth:
		out = strconv.AppendBool(out, v.True)
	case v.Kind == quantity.Words:
		out = appendString(out, v.Text)
	case v.Missing():
		out = append(out, "null"...)
	default:
		out = strconv.AppendFloat(out, v.Number, 'f', -1, 64)
	}
	if v.Kind == quantity.Numeric {
		out = appendString(append(out, `, "unit": `...), v.Unit.Symbol())
	}
	return append(appendString(append(out, `, "text": `...), v.String()), "},"...)
}

func appendString(out []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always can be
	return append(out, quoted...)
}

// Moved counts the values that two results files both have, and that a page would show differently.
// It reports false if the earlier file is not one.
func Moved(before, after []byte) (int, bool) {
	if bytes.Equal(before, after) {
		return 0, true
	}
	var earlier, later struct {
		Values map[string]struct{ Text string }
	}
	if json.Unmarshal(before, &earlier) != nil || json.Unmarshal(after, &later) != nil {
		return 0, false
	}
	moved := 0
	for name, now := range later.Values {
		if was, ok := earlier.Values[name]; ok && was != now {
			moved++
		}
	}
	return moved, true
}
