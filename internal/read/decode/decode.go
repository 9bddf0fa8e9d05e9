// Package decode fills tagged structs from YAML trees, with units, ranges and suggestions, and states their JSON Schema. It knows
// the kinds of part, but nothing of catalogs, variants or runs.
package decode

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/read/expression"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/sim"
)

var (
	nodeType  = reflect.TypeFor[*yamltree.Node]()
	textType  = reflect.TypeFor[diag.Text]()
	PartType  = reflect.TypeFor[sim.Part]()
	stepsType = reflect.TypeFor[sim.Steps]()
)

// Into fills tagged structs, which share the keys of one mapping, and reports whether all was well.
// Noun names the mapping in messages, as in "a sweep". A field of type *Node is
// left for the caller to read, and one of type diag.Text keeps its place.
func Into(n *yamltree.Node, noun string, problems *diag.List, targets ...any) bool {
	d := Decoder{Problems: problems}
	values := make([]reflect.Value, len(targets))
	for i, target := range targets {
		values[i] = reflect.ValueOf(target).Elem()
	}
	d.Structs(n, noun, values...)
	return !d.Failed
}

// A Decoder walks a tree and a Go value together.
type Decoder struct {
	Problems *diag.List
	Failed   bool

	SkipQuotes bool // settings with braces are dealt with elsewhere
}

// Errorf reports a problem, and marks the decoding as failed.
func (d *Decoder) Errorf(at diag.Span, format string, args ...any) {
	d.Problems.Errorf(at, format, args...)
	d.Failed = true
}

// Expect reports whether n has a form, and complains if not.
func (d *Decoder) Expect(n *yamltree.Node, form yamltree.Form, name string) bool {
	switch {
	case n.Form == yamltree.Blank:
		d.Errorf(n.At, "%s has no value", name)
	case n.Form != form && form == yamltree.List:
		d.Errorf(n.At, "%s must be a list, as in [a, b], but it is %s", name, n.Form)
	case n.Form != form:
		d.Errorf(n.At, "%s must be %s, but it is %s", name, form, n.Form)
	}
	return n.Form == form
}

// Structs is [Into] for targets that are already reflected.
func (d *Decoder) Structs(n *yamltree.Node, noun string, targets ...reflect.Value) {
	if !d.Expect(n, yamltree.Mapping, noun) {
		return
	}
	var missing, names []string
	known := 0
	for _, target := range targets {
		for _, f := range field.Of(target.Type()) {
			var value *yamltree.Node
			if n.Index(f.Name) >= 0 {
				known, value = known+1, n.Get(f.Name)
			}
			if value == nil && f.Default != "" {
				value = &yamltree.Node{Text: diag.Text{Value: f.Default, At: n.At}}
			}
			if value != nil {
				d.value(value, target.FieldByIndex(f.Index), f)
			} else if f.Required {
				missing = append(missing, strconv.Quote(f.Name))
			}
		}
	}
	if known < len(n.Entries) {
		for _, target := range targets {
			names = append(names, FieldNames(target.Type())...)
		}
		for _, e := range n.Entries {
			if key := e.Key.Value; !slices.Contains(names, key) {
				d.Errorf(e.Key.At, "%s has no field %q%s", noun, key, AdviseOn(key, names))
			}
		}
		return // what is missing may be what was misspelt
	}
	if last := len(missing) - 1; last > 0 {
		d.Errorf(n.At, "%s needs %s and %s", noun, strings.Join(missing[:last], ", "), missing[last])
	} else if last == 0 {
		d.Errorf(n.At, "%s needs %s", noun, missing[0])
	}
}

// FieldNames lists the keys that a tagged struct takes.
func FieldNames(t reflect.Type) []string {
	var names []string
	for _, f := range field.Of(t) {
		names = append(names, f.Name)
	}
	return names
}

func (d *Decoder) value(n *yamltree.Node, target reflect.Value, f field.Field) {
	t := target.Type()
	switch {
	case t == nodeType && n.Form != yamltree.Blank:
		target.Set(reflect.ValueOf(n))
	case t == nodeType, t == textType:
		if d.Expect(n, yamltree.Scalar, f.Name) {
			target.Set(reflect.ValueOf(n.Text))
		}
	case t == PartType:
		if part := d.part(n); part != nil {
			target.Set(reflect.ValueOf(part))
		}
	case t.Kind() == reflect.Pointer:
		target.Set(reflect.New(t.Elem()))
		d.value(n, target.Elem(), f)
	case t.Kind() == reflect.Struct:
		targets := []reflect.Value{target}
		for _, other := range StructsOf(t)[1:] {
			targets = append(targets, reflect.New(other).Elem())
		}
		d.Structs(n, nounFor(t.Name()), targets...)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		d.list(n, target, f)
	case t.Kind() == reflect.Map:
		d.mapping(n, target, f)
	case d.Expect(n, yamltree.Scalar, f.Name):
		d.scalar(n, target, f)
	}
}

func (d *Decoder) scalar(n *yamltree.Node, target reflect.Value, f field.Field) {
	if d.SkipQuotes && expression.HasValues(n.Text) {
		return
	}
	v, err := ReadNode(n, target.Type(), f)
	if err == nil {
		store(target, v)
		return
	}
	severity := diag.Error
	if _, past := errors.AsType[limitError](err); past {
		severity = diag.Refusal
	}
	d.Problems.Reportf(severity, n.At, "%s", err)
	d.Failed = true
}

func (d *Decoder) list(n *yamltree.Node, target reflect.Value, f field.Field) {
	items := n.Items
	if n.Form == yamltree.Scalar && target.Kind() == reflect.Slice && !strings.Contains(n.Value, ",") {
		items = []*yamltree.Node{n} // one item needs no brackets
	} else if !d.Expect(n, yamltree.List, f.Name) {
		return
	}
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	} else if len(items) != target.Len() {
		d.Errorf(n.At, "each of the %s needs %d values, but this has %d", f.Name, target.Len(), len(items))
		return
	}
	for i, item := range items {
		if item.Form == yamltree.Blank {
			d.Errorf(item.At, "this item of %s is empty", f.Name)
			continue
		}
		if t := target.Type().Elem(); item.Form != yamltree.Scalar && t != nodeType && (item.Form != yamltree.List || t.Kind() != reflect.Slice) {
			d.misfit(item, f)
			continue
		}
		d.value(item, target.Index(i), f)
	}
}

// misfit reports an item of a list that should have been a single value.
func (d *Decoder) misfit(item *yamltree.Node, f field.Field) {
	switch {
	case f.Type == stepsType && item.Form == yamltree.List:
		d.Errorf(item.At, "lists in then go only two deep; for calls in order within a branch, give a call a then of its own")
	case f.Type == stepsType && item.Form == yamltree.Mapping:
		d.Errorf(item.At, "then holds the names of calls; describe this one under calls, and name it here")
	default:
		d.Expect(item, yamltree.Scalar, "each item of "+f.Name)
	}
}

func (d *Decoder) mapping(n *yamltree.Node, target reflect.Value, f field.Field) {
	if !d.Expect(n, yamltree.Mapping, f.Name) {
		return
	}
	t := target.Type()
	keyField := field.Field{Name: f.Name, Max: largest(t.Key())}
	places := map[any]diag.Span{} // 60s and 1min are one key
	for _, e := range n.Present() {
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		failedBefore := d.Failed
		d.scalar(&yamltree.Node{Text: e.Key}, key, keyField)
		if first, repeated := places[key.Interface()]; repeated && !d.SkipQuotes && !failedBefore && !d.Failed {
			d.Errorf(e.Key.At, "%s is given twice; the first is at %s", e.Key.Value, first.Place())
		}
		places[key.Interface()] = e.Key.At
		d.value(e.Value, value, f)
		if target.IsNil() {
			target.Set(reflect.MakeMap(t))
		}
		target.SetMapIndex(key, value)
	}
}
