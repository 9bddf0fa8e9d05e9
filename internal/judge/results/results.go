// Package results writes and compares results.json, which has every measure of a site. It knows no lesson.
package results

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
)

// JSON writes the measures of some sources, one to a line so that two files compare well.
func JSON(sources []*measure.Source) []byte {
	pieces := [][]byte{[]byte(`{"format": 1, "values": {`)}
	var lines []byte
	for _, source := range sources {
		lines = appendSource(lines[:0], source)
		if len(lines) > 0 {
			pieces = append(pieces, bytes.Clone(lines))
		}
	}
	last := len(pieces) - 1
	pieces[last] = bytes.TrimSuffix(pieces[last], []byte(","))
	return slices.Concat(append(pieces, []byte("\n}}\n"))...)
}

func appendSource(out []byte, source *measure.Source) []byte {
	runs := slices.DeleteFunc(source.All(), func(r *measure.Run) bool { return !r.Done() })
	slices.SortFunc(runs, func(a, b *measure.Run) int { return strings.Compare(a.Ref, b.Ref) })
	for _, r := range runs {
		for name, value := range r.Values() {
			out = appendResult(out, r.Ref+"."+name, value)
		}
	}
	for _, line := range source.Lines {
		for _, end := range measure.PassEnds {
			answer, err := line.PassEnd(end)
			if err != nil {
				answer.Value = quantity.Of(math.NaN(), line.Points[0].Value.Unit)
			}
			out = appendResult(out, source.ID+"."+line.Variant.Name+"."+end, answer.Value)
		}
	}
	return out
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
	if !strings.ContainsFunc(s, mayBeEscaped) {
		return append(append(append(out, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // a string always can be
	return append(out, quoted...)
}

func mayBeEscaped(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}
