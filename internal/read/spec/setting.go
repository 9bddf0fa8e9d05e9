package spec

import (
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/expression"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/sim"
)

// A Setting is a field's value in a variant or the catalog.
type Setting struct {
	quantity.Value
	Path   []string // below the part, or from the start if it is not a part's
	Part   string   // the label of the part that has it, if any
	Source string   // where the catalog says that the value comes from
}

// A position is how far a reference has got, through a tree and the Go types that it decodes to.
type position struct {
	node  *yamltree.Node // nil where the field is left out
	types []reflect.Type
	field field.Field
	fill  func(*yamltree.Node) (*yamltree.Node, error) // see Variant
	terse bool                                         // its errors will not be shown, so they need not suggest a name
}

var (
	windowType   = reflect.TypeFor[sim.Window]()
	nodeListType = reflect.TypeFor[*sim.NodeList]()
)

// enter returns the position of a value of type t.
func enter(n *yamltree.Node, t reflect.Type, f field.Field) position {
	switch {
	case t == decode.PartType:
		return position{node: n, types: decode.PartTypes(decode.KindOf(n)), field: f}
	case t == nodeListType && n != nil && n.Form == yamltree.Scalar:
		t = reflect.TypeFor[int]() // one node is a number
	case t.Kind() == reflect.Pointer && n != nil:
		t = t.Elem()
	}
	return position{node: n, types: decode.StructsOf(t), field: f}
}

// step moves to a named field or key, if there is one.
func (p position) step(name string) (next position, ok bool) {
	switch t := p.types[0]; {
	case t == windowType:
		if i := slices.Index(windowEnds, name); i >= 0 {
			return enter(p.node.Items[i], t.Elem(), p.field), true
		}
	case t.Kind() == reflect.Map:
		if n := p.node.Get(name); n != nil {
			return enter(n, t.Elem(), p.field), true
		}
	case t.Kind() == reflect.Struct:
		for _, t := range p.types {
			for _, f := range field.Of(t) {
				if f.Name == name {
					return enter(p.node.Get(name), f.Type, f), true
				}
			}
		}
	}
	return p, false
}

// names lists the steps that there are.
func (p position) names() []string {
	var names []string
	switch t := p.types[0]; {
	case t == windowType:
		return windowEnds
	case t.Kind() == reflect.Map:
		return p.node.Keys()
	case t.Kind() == reflect.Struct:
		for _, t := range p.types {
			names = append(names, decode.FieldNames(t)...)
		}
	}
	return names
}

// follow reads the value that a reference leads to. Others are more names to suggest for its first step.
func (p position) follow(ref quantity.Reference, last quantity.Step, others []string) (quantity.Value, error) {
	fill, terse := p.fill, p.terse
	suggest := func(wrong string) string {
		if terse {
			return ""
		}
		return diag.Suggest(wrong, slices.Concat(p.names(), others))
	}
	for _, step := range ref {
		if p.types[0].Kind() == reflect.Pointer {
			break
		}
		next, ok := p.step(step.Name)
		if !ok || step.Indexed {
			return quantity.Value{}, step.Errorf("%s has no %q%s", last.Name, step.Name, suggest(step.Name))
		}
		p, last, others = next, step, nil
	}
	t := p.types[0]
	if t.Kind() == reflect.Pointer && p.field.Default != "" {
		t = t.Elem()
	}
	unit, numeric := decode.UnitOf(t)
	switch {
	case p.node != nil && t.Kind() == reflect.Slice:
		return quantity.Text(p.node.String()), nil
	case p.node != nil && fill != nil && expression.HasValues(p.node.Text):
		filled, err := fill(p.node)
		if err != nil {
			return quantity.Value{}, err
		}
		return decode.ReadNode(filled, t, p.field)
	case p.node != nil && p.node.Form == yamltree.Scalar:
		return decode.ReadNode(p.node, t, p.field)
	case p.node != nil:
		return quantity.Value{}, last.Errorf("%s is not one value; go on to a field or a measure%s", last.Name, suggest(""))
	case p.field.Default != "":
		return decode.Scalar(p.field.Default, t, p.field)
	case t.Kind() == reflect.Bool:
		return quantity.Bool(false), nil
	case numeric && !p.field.Positive:
		return quantity.Of(0, unit), nil
	}
	return quantity.Value{}, last.Errorf("%s is not set", last.Name)
}

func stepNames(ref quantity.Reference) []string {
	names := make([]string, len(ref))
	for i, step := range ref {
		names[i] = step.Name
	}
	return names
}

// Setting answers a reference such as db.rows or duration.
// Measures are the names that could also have come after a part or a flow, to be suggested.
func (v *Variant) Setting(ref quantity.Reference, measures []string) (Setting, error) {
	return v.setting(ref, measures, false)
}

func (v *Variant) setting(ref quantity.Reference, measures []string, terse bool) (Setting, error) {
	root := position{node: v.tree, types: boardTypes[:1], fill: v.fill, terse: terse}
	ref = asStated(v.tree, ref)
	section := sectionOf(v.tree, stepNames(ref))
	named, _ := root.step(section)
	if named, ok := named.step(ref[0].Name); section != "" && ok {
		named.fill, named.terse = v.fill, terse
		value, err := named.follow(ref[1:], ref[0], measures)
		if section == "parts" {
			return partSetting(named.node, ref[0].Name, stepNames(ref[1:]), value, v.Board.catalog), err
		}
		return Setting{Value: value, Path: stepNames(ref)}, err
	}
	if len(ref) == 1 && ref[0].Name == "warmup" && v.tree.Get("warmup") == nil && v.hasCache() {
		return Setting{}, ref[0].Errorf("warmup is left out, and only a run finds how long the caches take to fill; write one to use it here")
	}
	var others []string
	if !terse {
		others = slices.DeleteFunc(append(firstSteps(v.tree), measures...), func(name string) bool { return name == ref[0].Name })
	}
	value, err := root.follow(ref, quantity.Step{Name: "this variant"}, others)
	return Setting{Value: value, Path: stepNames(ref)}, err
}

// Setting answers a reference that starts with "catalog".
func (c *Catalog) Setting(ref quantity.Reference) (Setting, error) {
	if c.Broken {
		return Setting{}, ErrReported
	}
	root := position{node: c.tree, types: []reflect.Type{reflect.TypeFor[catalogFields]()}}
	if len(ref) > 1 && ref[1].Name == "network" {
		stated := asStated(c.tree, ref[1:])
		value, err := root.follow(stated, ref[0], nil)
		return Setting{Value: value, Path: stepNames(ref[1:]), Source: sourceOf(c.tree, stepNames(stated[1:]))}, err
	}
	parts, _ := root.step("parts")
	value, err := parts.follow(ref[1:], ref[0], []string{"network"})
	if err != nil {
		return Setting{}, err
	}
	return partSetting(parts.node.Get(ref[1].Name), ref[1].Name, stepNames(ref[2:]), value, c), nil
}

// asStated turns a reference to a round trip around, if the network gives it from its other end.
func asStated(tree *yamltree.Node, ref quantity.Reference) quantity.Reference {
	if len(ref) == 4 && ref[0].Name == "network" && ref[1].Name == "rtt" && tree.Get("network").Get("rtt").Get(ref[3].Name).Get(ref[2].Name) != nil {
		return quantity.Reference{ref[0], ref[1], ref[3], ref[2]}
	}
	return ref
}

func partSetting(part *yamltree.Node, name string, path []string, value quantity.Value, catalog *Catalog) Setting {
	s := Setting{Value: value, Path: path, Part: labelOf(part, name)}
	if len(path) == 0 {
		return s
	}
	// A source in the catalog does not vouch for a value that a board overrides.
	if source := part.Get("sources").Get(path[0]); source == nil || source.At.File != catalog.File || part.Locate(path).File == catalog.File {
		s.Source = sourceOf(part, path)
	}
	return s
}

// sourceOf returns what a mapping's sources say of a field, or else of the field that holds it.
func sourceOf(n *yamltree.Node, path []string) string {
	for length := len(path); length > 0; length-- {
		if source := n.Get("sources").Get(strings.Join(path[:length], ".")); source != nil {
			return source.Value
		}
	}
	return ""
}

// labelOf names a part within the label of a measure or a setting. That is one
// text for all the variants, so a label with values in it yields to the name.
func labelOf(part *yamltree.Node, name string) string {
	if label := part.Get("label"); label != nil && !expression.HasValues(label.Text) {
		return label.Value
	}
	return name
}

// SettingAt is Setting for a dotted path. It reports false if there is no single value there.
func (v *Variant) SettingAt(path string) (Setting, bool) {
	ref := make(quantity.Reference, 0, strings.Count(path, ".")+1)
	for name := range strings.SplitSeq(path, ".") {
		ref = append(ref, quantity.Step{Name: name})
	}
	s, err := v.setting(ref, nil, true)
	return s, err == nil
}

// Written returns what a dotted path leads to once all layers are merged, or nil if it is left out.
// For a part from the catalog, that is the name of its entry.
func (v *Variant) Written(path string) *yamltree.Node {
	steps := strings.Split(path, ".")
	n := v.tree
	if section := sectionOf(n, steps); section != "" {
		n = n.Get(section)
	}
	if use := v.layered.Get("parts").Get(steps[0]).Get("use"); use != nil && n != v.tree && (path == steps[0] || path == steps[0]+".use") {
		return use
	}
	for _, step := range steps {
		n = n.Get(step)
	}
	return n
}
