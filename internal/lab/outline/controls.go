package outline

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/sim"
)

// A Control shows one setting. All that it says comes from the tags of the setting's field.
type Control struct {
	Path    []string  `json:"path"`
	Label   string    `json:"label"`
	Help    string    `json:"help"`
	Takes   string    `json:"takes,omitempty"`   // the unit and the limits, in words
	Value   string    `json:"value"`             // "" if it is left out
	Default string    `json:"default,omitempty"` // what holds then
	Options []Option  `json:"options,omitempty"`
	Form    edit.Form `json:"form,omitempty"`
	Steps   bool      `json:"steps,omitempty"` // it is a number
	Less    string    `json:"less,omitempty"`  // the next round value down, if there is one
	More    string    `json:"more,omitempty"`
	Leads   bool      `json:"leads,omitempty"` // it is among the few that are shown first
	Locked  bool      `json:"locked,omitempty"`
	Problem string    `json:"problem,omitempty"`
}

// An Option is one entry of a control's menu.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Group string `json:"group,omitempty"`
}

// leading has the settings that matter most to each sort of entity. Those that the board itself gives are shown first too.
var leading = map[string][]string{
	"users":    {"timeout", "retries"},
	"service":  {"nodes", "vcpu", "work"},
	"database": {"vcpu", "rows"},
	"store":    {"vcpu", "shards", "replicas"},
	"balancer": {"routing", "health_check.every"},
	"cache":    {"nodes", "entries", "ttl"},
	"queue":    {"batch", "consumers"},
	"limiter":  {"limit", "burst"},
	"flow":     {"op", "rate"},
	"call":     {"timeout", "retries", "wait"},
	"fault":    {"part", "from", "to", "down", "slow"},
	"run":      {"duration", "seed"},
	"network":  {"local_rtt", "jitter"},
}

// mostUnfolded is the number of open settings that are too few to be worth a fold.
const mostUnfolded = 6

func (b Board) controlsOf(e Entity, slots []spec.Slot) []Control {
	controls, open := []Control{}, 0
	for _, slot := range slots {
		slot, permission, allowed := b.permitted(slot)
		setting := strings.Join(slot.Path, ".")
		isDrawn := e.Route != nil && (setting == "path" || setting == "then") && permission.Choices == nil
		c := b.controlOf(slot, permission)
		if isDrawn || !allowed && (slot.Value == nil || setting == "use") || slices.ContainsFunc(controls, func(other Control) bool { return slices.Equal(other.Path, c.Path) }) {
			continue
		}
		matters := slices.Contains(leading[e.Sort], setting) || slot.Written && setting != "use"
		matters = matters || leading[e.Sort] == nil && open < 3 // of a kind that the table does not know
		// A mapping such as a breaker needs all its required settings, once it has any.
		isWanted := slot.Field.Required && len(slot.Path) > 1 && b.Written.Find(c.Path[:len(c.Path)-1]) != nil
		c.Locked, c.Leads = !allowed, allowed && (matters || isWanted) || c.Problem != ""
		if allowed {
			open++
		}
		controls = append(controls, c)
	}
	for i := range controls {
		controls[i].Leads = controls[i].Leads || !controls[i].Locked && open <= mostUnfolded
	}
	return controls
}

// permitted returns the slot of a whole mapping in place of one of its settings, if the mapping may only be chosen whole.
func (b Board) permitted(slot spec.Slot) (spec.Slot, Permission, bool) {
	for depth := 1; depth < len(slot.Path); depth++ {
		path := slices.Concat(slot.Owner, slot.Path[:depth])
		if permission, allowed := b.Allows(path); allowed && permission.Choices != nil {
			whole := field.Field{Type: reflect.TypeFor[string]()}
			return spec.Slot{Owner: slot.Owner, Path: slot.Path[:depth], Field: whole, Value: b.Written.Find(path), Written: true}, permission, true
		}
	}
	permission, allowed := b.Allows(slices.Concat(slot.Owner, slot.Path))
	slot.Field.Min = max(slot.Field.Min, permission.Min)
	slot.Field.Max = min(slot.Field.Max, cmp.Or(permission.Max, math.Inf(1)))
	return slot, permission, allowed
}

func (b Board) controlOf(slot spec.Slot, permission Permission) Control {
	f := slot.Field
	c := Control{Path: slices.Concat(slot.Owner, slot.Path), Label: measure.SettingLabel(spec.Setting{Path: slot.Path}), Help: f.Help, Default: f.Default}
	if slot.Value != nil {
		c.Value, c.Problem = slot.Value.Value, problemAt(slot.Value, b.Problems)
		if slot.Value.Form == yamltree.List || slot.Value.Form == yamltree.Mapping {
			c.Value = yamltree.Inline(slot.Value)
		}
	}
	unit, numeric := decode.UnitOf(f.Type)
	switch kind := f.Type.Kind(); {
	case permission.Choices != nil:
		c.Form, c.Options = edit.AnyYAML, optionsOf(permission.Choices)
	case f.Type == reflect.TypeFor[sim.Steps]():
		c.Form, c.Options = edit.Calls, b.callOptions(slot.Owner)
		if calls := itemsOf(slot.Value); len(calls) == 1 && calls[0].Form == yamltree.Scalar {
			c.Value = calls[0].Value
		}
	case f.Name == "regions":
		c.Form, c.Takes = edit.List, b.regionsInWords()
	case kind == reflect.Slice, kind == reflect.Array:
		c.Form, c.Takes = edit.List, "A list, as in [a, b]."
	case kind == reflect.Map:
		c.Form, c.Takes = edit.Mapping, "A mapping, as in {a: b}."
	case kind == reflect.Bool:
		c.Options, c.Default = optionsOf([]string{"true", "false"}), cmp.Or(f.Default, "false")
	case len(f.OneOf) > 0 && (f.Required || f.Default != ""):
		c.Options = optionsOf(f.OneOf)
	case len(f.OneOf) > 0:
		c.Options = optionsOf(append([]string{""}, f.OneOf...))
	case f.Name == "part":
		if !f.Required {
			c.Options = optionsOf([]string{""})
		}
		for _, part := range b.Parts() {
			c.Options = append(c.Options, Option{Value: part, Label: edit.Title(b.Variant, part)})
		}
	case numeric:
		c.Steps, c.Takes = true, takes(slot, unit)
		c.Less, c.More = neighbours(slot, cmp.Or(c.Value, c.Default))
		c.Value = rounded(slot, c.Value)
	}
	return c
}

// callOptions offers the board's other calls, and a new call to each part that can take one.
func (b Board) callOptions(owner []string) []Option {
	options := optionsOf([]string{""})
	for _, call := range b.Calls() {
		if !slices.Equal(owner, []string{"calls", call}) {
			options = append(options, Option{Value: call, Label: edit.Title(b.Variant, call), Group: "Calls on the board"})
		}
	}
	for _, part := range b.Parts() {
		if b.Part(part).Kind != "users" && b.allows("calls") {
			options = append(options, Option{Value: edit.CallTo(part), Label: "Call " + edit.Title(b.Variant, part), Group: "A new call"})
		}
	}
	return options
}

func (b Board) regionsInWords() string {
	var regions []string
	for _, from := range b.Variant.Written("network.rtt").Present() {
		regions = append(append(regions, from.Key.Value), from.Value.Keys()...)
	}
	if regions == nil {
		return "A list, as in [a, b]."
	}
	slices.Sort(regions)
	return "A list of any of " + measure.Listed(slices.Compact(regions)) + "."
}

var optionLabels = map[string]string{"": "not set", "null": "not set", "true": "yes", "false": "no"}

var plainWords = strings.NewReplacer("_", " ", "{", "", "}", "", `"`, "")

func optionsOf(values []string) []Option {
	var options []Option
	for _, value := range values {
		options = append(options, Option{Value: value, Label: cmp.Or(optionLabels[value], plainWords.Replace(value))})
	}
	return options
}

// mostDigitsShown is more than anyone types. A number with more was worked out by the lesson.
const mostDigitsShown = 9

// rounded shows such a number as a page would. The board keeps every digit until the reader changes it.
func rounded(slot spec.Slot, text string) string {
	value, err := slot.Read(text)
	if err != nil || !hasManyDigits(text) || value.Unit == quantity.Count {
		return text
	}
	return value.Computed().String()
}

func hasManyDigits(text string) bool {
	return len(strings.Trim(strings.Map(keepDigit, text), "0")) > mostDigitsShown
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

func problemAt(value *yamltree.Node, problems []diag.Problem) string {
	for _, p := range problems {
		if p.At.File == value.At.File && p.At.Start >= value.At.Start && p.At.Start < value.At.End && p.Severity >= diag.Error {
			return p.Message
		}
	}
	for _, item := range value.Items {
		if message := problemAt(item, problems); message != "" {
			return message
		}
	}
	return ""
}

// takes words a number's unit and range, as in "A time, such as 50ms, up to 60 min."
func takes(slot spec.Slot, unit quantity.Unit) string {
	words := unit.Name()
	if unit != quantity.Count {
		words += " such as " + unit.Example()
	}
	least, most := slot.Field.Min, slot.Field.Max
	if slot.Field.Positive && unit == quantity.Count {
		least = max(least, 1)
	}
	switch {
	case least > 0 && !math.IsInf(most, 1):
		words += ", from " + quantity.Of(least, unit).String() + " to " + quantity.Of(most, unit).String()
	case least > 0:
		words += ", at least " + quantity.Of(least, unit).String()
	case !math.IsInf(most, 1):
		words += ", up to " + quantity.Of(most, unit).String()
	}
	return strings.ToUpper(words[:1]) + words[1:] + "."
}
