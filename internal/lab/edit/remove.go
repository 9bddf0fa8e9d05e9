package edit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/spec"
)

// remove takes out the entity at Path, and all that makes no sense without it.
func (e *editor) remove() error {
	if len(e.Path) != 2 {
		return errGone
	}
	if e.Path[0] == "goals" {
		goal := itemAt(e.get("goals"), e.Path[1])
		if goal == nil {
			return errGone
		}
		e.say("Removed the goal %s", comparisonOf(goal).Value)
		e.setItems("goals", slices.DeleteFunc(items(e.get("goals")), func(n *yaml.Node) bool { return n == goal }))
		return nil
	}
	if e.get(e.Path...) == nil {
		return errGone
	}
	r := removal{editor: e, pointers: e.pointers()}
	made := slices.DeleteFunc(e.keys("calls"), func(call string) bool { return !r.isNamed(call) })
	r.drop(e.Path[1])
	// A call that nothing makes any more goes too, and that may leave others unmade.
	for range made {
		for _, call := range made {
			if !r.isNamed(call) {
				r.drop(call)
			}
		}
	}
	e.say("Removed %s", measure.Listed(r.removed))
	return nil
}

type removal struct {
	*editor
	pointers []spec.Slot
	removed  []string // in words
}

func holds(n *yaml.Node, name string) bool {
	found := false
	eachScalar(n, func(n *yaml.Node) { found = found || n.Value == name })
	return found
}

func (r *removal) isNamed(name string) bool {
	return slices.ContainsFunc(r.pointers, func(slot spec.Slot) bool { return holds(r.valueAt(slot), name) })
}

func (r *removal) drop(name string) {
	section := r.sectionOf(name)
	if section == "" {
		return
	}
	r.removed = append(r.removed, r.title(name))
	r.put(nil, section, name)
	for _, slot := range r.pointers {
		if holds(r.valueAt(slot), name) {
			r.dropFrom(slot, name)
		}
	}
	for _, key := range []string{"goals", "table"} {
		r.setItems(key, slices.DeleteFunc(items(r.get(key)), func(n *yaml.Node) bool {
			mentioned := mentionsOf(name, comparisonOf(n).Value) != nil
			if mentioned && key == "goals" {
				r.removed = append(r.removed, "the goal "+comparisonOf(n).Value)
			}
			return mentioned
		}))
	}
}

// dropFrom takes a name out of a setting, or removes the setting's owner if that cannot do without.
func (r *removal) dropFrom(slot spec.Slot, name string) {
	if len(slot.Owner) != 2 {
		return
	}
	if original := r.replacedBy(name); original != "" && slot.Field.Name == "path" {
		eachScalar(r.valueAt(slot), func(n *yaml.Node) {
			if n.Value == name {
				n.Value = original
			}
		})
		return
	}
	isFlowPath := slot.Owner[0] == "traffic" && slot.Field.Name == "path"
	startsFlow := isFlowPath && namesIn(r.valueAt(slot))[0] == name
	rest := without(r.valueAt(slot), name)
	if startsFlow || slot.Owner[0] == "faults" || rest == nil && slot.Field.Required {
		r.drop(slot.Owner[1])
		return
	}
	r.put(rest, slices.Concat(slot.Owner, slot.Path)...)
	if isFlowPath && len(items(rest)) == 1 { // users make no calls
		r.setSteps(route(slot.Owner), nil)
	}
}

// replacedBy names the part that an added one stands in for, which gets its place back, or is "".
func (r *removal) replacedBy(part string) string {
	for _, offer := range r.Palette {
		if offer.InPlaceOf != "" && (part == offer.Name || strings.TrimRight(part, "0123456789") == offer.Name+"_") {
			return offer.InPlaceOf
		}
	}
	return ""
}

// without returns a name or a list of names less one, or nil if nothing is left.
func without(n *yaml.Node, name string) *yaml.Node {
	if n.Kind != yaml.SequenceNode {
		if n.Value == name {
			return nil
		}
		return n
	}
	kept := *n
	kept.Content = nil
	for _, item := range n.Content {
		if rest := without(item, name); rest != nil {
			kept.Content = append(kept.Content, rest)
		}
	}
	if kept.Content == nil {
		return nil
	}
	return &kept
}
