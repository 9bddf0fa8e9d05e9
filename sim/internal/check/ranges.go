package check

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"

	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/sim/internal/base/nanos"
)

// checkRanges holds a value to its field's tags. A zero is a field left out.
func (c checker) checkRanges(v reflect.Value, f field.Field) {
	if f.Required && f.Positive && v.IsZero() {
		c.problem("%s must be above zero", f.Name)
	}
	switch v.Kind() {
	case reflect.Interface:
		if v.IsNil() || v.Elem().IsNil() {
			c.problem("a part cannot be nil")
		}
		c.checkRanges(v.Elem(), f)
	case reflect.Pointer:
		c.checkRanges(v.Elem(), f)
	case reflect.Struct:
		for _, inner := range field.Of(v.Type()) {
			value := v.FieldByIndex(inner.Index)
			if isLeftOut := value.Kind() != reflect.Struct && value.IsZero(); !isLeftOut || inner.Required {
				c.in(inner.Name).checkRanges(value, inner)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			c.in(strconv.Itoa(i)).checkRanges(v.Index(i), f)
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			c.checkRanges(key, field.Field{Name: f.Name, Max: nanos.Longest.Seconds()})
			c.in(fmt.Sprint(key)).checkRanges(v.MapIndex(key), f)
		}
	case reflect.String:
		if word := v.String(); word != "" && len(f.OneOf) > 0 && !slices.Contains(f.OneOf, word) {
			c.unknown(word, f.OneOf, "%s cannot be %q", f.Name, word)
		}
	case reflect.Int, reflect.Int64:
		if d, ok := reflect.TypeAssert[time.Duration](v); ok {
			c.checkNumber(d.Seconds(), f)
		} else {
			c.checkNumber(float64(v.Int()), f)
		}
	case reflect.Float64:
		c.checkNumber(v.Float(), f)
	}
}

func (c checker) checkNumber(n float64, f field.Field) {
	switch {
	case n == 0:
	case math.IsNaN(n) || math.IsInf(n, 0):
		c.problem("%s is not a number", f.Name)
	case n < f.Min:
		c.problem("%s must be at least %g", f.Name, f.Min)
	case n > f.Max:
		c.limit("%s is %g, but the limit is %g", f.Name, n, f.Max)
	}
}
