package edit

// The names of parts, flows, calls, windows and faults, and the places that use them.

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/spec"
)

// sections share one set of names.
var sections = []string{"parts", "traffic", "calls", "windows", "faults"}

// sectionOf returns "" for a name that the board lacks.
func (d document) sectionOf(name string) string {
	for _, section := range sections {
		if d.get(section, name) != nil {
			return section
		}
	}
	return ""
}

func isReserved(name string) bool {
	everywhere, onBoards := spec.Reserved()
	return slices.Contains(everywhere, name) || slices.Contains(onBoards, name)
}

func (d document) freeName(stem string) string {
	name := stem
	for n := 2; d.sectionOf(name) != "" || isReserved(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// title names an entity for the reader. A new part's label is known only once the board has been read again.
func (e *editor) title(name string) string {
	v := e.Variant
	if e.sectionOf(name) == "parts" && !slices.Contains(v.Parts(), name) {
		v = e.Read(e.text())
	}
	if v == nil {
		return name
	}
	return Title(v, name)
}

// Title names a part, a flow or any other named entity as its diagram does, as far as that needs no run.
func Title(v *spec.Variant, name string) string {
	parts := v.Parts()
	if !slices.Contains(parts, name) {
		if label, ok := v.RouteLabel(name); ok && !strings.Contains(label.Value, "{{") {
			return measure.Capital(label.Value)
		}
		return measure.Words(name)
	}
	label := v.Part(name).FixedLabel
	shared := slices.ContainsFunc(parts, func(other string) bool { return other != name && v.Part(other).FixedLabel == label })
	if shared && !strings.EqualFold(label, measure.Words(name)) {
		return label + " (" + measure.MidSentence(measure.Words(name)) + ")"
	}
	return label
}

// otherWords are the fields whose texts name something other than the board's own entities.
var otherWords = []string{"use", "region", "regions", "space"}

// pointers lists the settings that may hold names. They are found by their type, so that a new one is followed too.
func (e *editor) pointers() []spec.Slot {
	return slices.DeleteFunc(e.Variant.Slots(), func(slot spec.Slot) bool {
		t := slot.Field.Type
		for t.Kind() == reflect.Slice || t.Kind() == reflect.Array {
			t = t.Elem()
		}
		return t.Kind() != reflect.String || len(slot.Field.OneOf) > 0 || slices.Contains(otherWords, slot.Field.Name)
	})
}

// valueAt returns what the board itself writes in a slot, or nil.
func (d document) valueAt(slot spec.Slot) *yaml.Node {
	return d.get(slices.Concat(slot.Owner, slot.Path)...)
}

// mentionsOf returns where an expression's references pass through a name, from left to right.
func mentionsOf(name, expression string) []int {
	e, err := quantity.ParseExpr(expression)
	if err != nil {
		return nil
	}
	var offsets []int
	for _, ref := range e.References() {
		if ref.Ref[0].Name == "catalog" {
			continue
		}
		// A name comes first, or after a window or a section, and a measure or a setting follows it.
		for _, step := range ref.Ref[:min(2, len(ref.Ref)-1)] {
			if step.Name == name {
				offsets = append(offsets, step.Offset)
				break
			}
		}
	}
	return offsets
}

func renamedIn(expression, old, name string) string {
	for _, at := range slices.Backward(mentionsOf(old, expression)) {
		expression = expression[:at] + name + expression[at+len(old):]
	}
	return expression
}

var (
	notInNames = regexp.MustCompile(`[^a-z0-9]+`)
	braces     = regexp.MustCompile(`\{\{.*?\}\}`)
)

// rename calls the entity at Path by Text, wherever the board names it. What a name cannot say goes into a label.
func (e *editor) rename() error {
	if len(e.Path) != 2 || e.get(e.Path...) == nil {
		return errGone
	}
	section, old, title := e.Path[0], e.Path[1], strings.TrimSpace(e.Text)
	hasLabel := section == "parts" || section == "traffic" || section == "calls"
	name := strings.Trim(strings.TrimLeft(notInNames.ReplaceAllString(strings.ToLower(title), "_"), "0123456789_"), "_")
	switch {
	case title == "":
		return errors.New("type a name")
	case name != old && e.sectionOf(name) != "":
		return fmt.Errorf("the board already has something called %s; choose another name", name)
	case (name == "" || isReserved(name)) && !hasLabel:
		return fmt.Errorf("%q cannot be a name; choose another, with some of the letters a to z", title)
	case name == "" || isReserved(name):
		name = old
	}
	e.say("Renamed %s to %s", e.title(old), title)

	for _, slot := range e.pointers() {
		eachScalar(e.valueAt(slot), func(n *yaml.Node) {
			if n.Value == old {
				*n = *word(name)
			}
		})
	}
	for _, n := range slices.Concat(items(e.get("goals")), items(e.get("table"))) {
		comparisonOf(n).Value = renamedIn(comparisonOf(n).Value, old, name)
	}
	eachScalar(e.root, func(n *yaml.Node) {
		n.Value = braces.ReplaceAllStringFunc(n.Value, func(value string) string { return "{{" + renamedIn(value[2:len(value)-2], old, name) + "}}" })
	})
	at, _ := find(e.get(section), old)
	key := e.get(section).Content[at]
	key.Value, key.Style = name, word(name).Style
	if section == "parts" || hasLabel && !strings.EqualFold(title, measure.Words(name)) {
		e.put(word(title), section, name, "label")
	} else if hasLabel {
		e.put(nil, section, name, "label")
	}
	e.choose(section, name)
	return nil
}
