package decode

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/sim"
)

// A part's fields that shape no run are kept out of package sim, so that
// changing a label or a price never simulates anything again.
type (
	description struct {
		Kind     string            `field:"kind" help:"What sort of part it is."`
		Label    string            `field:"label" help:"Its name in diagrams and tables."`
		Protocol string            `field:"protocol" help:"Names the arrow into it."`
		Sources  map[string]string `field:"sources" help:"For each field, where its value comes from."`
	}
	hardware struct {
		Memory           byteSize      `field:"memory" help:"Memory of one node. It is shown in diagrams, and not simulated."`
		Price            monthlyPrice  `field:"price_per_vcpu" help:"What one vCPU costs, by the month or the hour."`
		PerNode          monthlyPrice  `field:"price_per_node" help:"What one node costs, by the month or the hour. A month has 730 hours."`
		PerMillion       amount        `field:"price_per_million" help:"What a million requests to it cost."`
		PerMillionWrites amount        `field:"price_per_million_writes" help:"What a million writes to it cost. Left out, what other requests do."`
		PerBusySecond    secondPrice   `field:"price_per_busy_second" help:"What a node of a service with on_demand costs for each second in which it has a request under way."`
		PerGB            gigabytePrice `field:"price_per_gb" help:"What a GB of its answers costs, if they go to users or to another region."`
	}
)

// partTypes has, for each kind, the structs that share a part's mapping. The first is sim's.
var partTypes = func() map[string][]reflect.Type {
	all := map[string][]reflect.Type{}
	for kind, part := range sim.Kinds() {
		t := reflect.TypeOf(part).Elem()
		all[kind] = []reflect.Type{t, reflect.TypeFor[description]()}
		if slices.Contains(FieldNames(t), "vcpu") {
			all[kind] = append(all[kind], reflect.TypeFor[hardware]())
		}
	}
	return all
}()

// partFields has the keys that each kind takes.
var partFields = func() map[string][]string {
	all := map[string][]string{}
	for kind, types := range partTypes {
		for _, t := range types {
			all[kind] = append(all[kind], FieldNames(t)...)
		}
	}
	return all
}()

func kindNames() []string { return slices.Sorted(maps.Keys(partTypes)) }

// KindOf returns the kind that a part states, or "".
func KindOf(part *yamltree.Node) string {
	if kind := part.Get("kind"); kind != nil {
		return strings.ToLower(strings.TrimSpace(kind.Value))
	}
	return ""
}

// part decodes a part whose catalog entry has been merged in.
func (d *Decoder) part(n *yamltree.Node) sim.Part {
	if !d.Expect(n, yamltree.Mapping, "a part") {
		return nil
	}
	kind := KindOf(n)
	types, known := partTypes[kind]
	if !known {
		d.unknownKind(n)
		return nil
	}
	var targets []reflect.Value
	for _, t := range types {
		targets = append(targets, reflect.New(t).Elem())
	}
	// A layer that changes a part's kind has to remove the fields of the old one.
	for _, e := range n.Entries {
		if key := e.Key.Value; e.Value.Form == yamltree.Null && isPartField(key) {
			n = n.Without(key)
		}
	}
	d.Structs(n, nounFor(kind), targets...)
	d.CheckSources(n, nounFor(kind), partFields[kind])
	return targets[0].Addr().Interface().(sim.Part)
}

func isPartField(name string) bool {
	return slices.ContainsFunc(kindNames(), func(kind string) bool { return slices.Contains(partFields[kind], name) })
}

// CheckSources reports each entry under sources that names none of the fields.
func (d *Decoder) CheckSources(n *yamltree.Node, noun string, fields []string) {
	for _, e := range n.Get("sources").Present() {
		if first, _, _ := strings.Cut(e.Key.Value, "."); !slices.Contains(fields, first) {
			d.Errorf(e.Key.At, "%s has no field %q to give a source for%s", noun, first, diag.Suggest(first, fields))
		}
	}
}

func (d *Decoder) unknownKind(part *yamltree.Node) {
	if kind := part.Get("kind"); kind != nil {
		if d.Expect(kind, yamltree.Scalar, "kind") {
			d.Errorf(kind.At, "there is no kind %q%s", kind.Value, diag.Suggest(kind.Value, kindNames()))
		}
		return
	}
	for _, e := range part.Entries {
		if nearest := diag.Nearest(e.Key.Value, []string{"kind", "use"}); nearest != "" && nearest != e.Key.Value {
			d.Errorf(e.Key.At, "a part has no field %q; did you mean %q?", e.Key.Value, nearest)
			return
		}
	}
	d.Errorf(part.At, `a part needs a "kind" (%s) or, in a board, a catalog entry to "use"`, strings.Join(kindNames(), ", "))
}

// PartTypes returns the structs whose fields a kind of part takes. The first is the simulator's.
func PartTypes(kind string) []reflect.Type { return partTypes[kind] }
