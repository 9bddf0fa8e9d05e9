package spec

// A variant as the reader's lab sees it: one board that stands alone, and the settings that it could have.

import (
	"reflect"
	"regexp"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/yamltree"
)

// Alone returns a board without variants that makes this variant from the same catalog.
// It holds the boards that this one extends, and every setting laid over them. It is given the rows of its table, if it has one.
func (v *Variant) Alone(rows []diag.Text) *yamltree.Node {
	alone := withoutIdleNulls(v.layered, nil)
	if rows == nil {
		return alone
	}
	table := &yamltree.Node{Form: yamltree.List}
	for _, row := range rows {
		table.Items = append(table.Items, &yamltree.Node{Text: row})
	}
	return alone.With(diag.Text{Value: "table"}, table)
}

// withoutIdleNulls keeps a null only where it may remove something of the catalog's.
func withoutIdleNulls(n *yamltree.Node, path []string) *yamltree.Node {
	if n.Form != yamltree.Mapping || len(path) == 2 && path[0] == "parts" || len(path) == 1 && path[0] == "network" {
		return n
	}
	kept := &yamltree.Node{Text: n.Text, Form: yamltree.Mapping}
	for _, e := range n.Entries {
		below := append(slices.Clip(path), e.Key.Value)
		if e.Value.Form != yamltree.Null || slices.Equal(below, []string{"network"}) {
			kept.Entries = append(kept.Entries, yamltree.Entry{Key: e.Key, Value: withoutIdleNulls(e.Value, below)})
		}
	}
	return kept
}

// FullPath puts the section before a dotted path that starts at a name, as in parts.db.rows for db.rows.
func (v *Variant) FullPath(path string) string { return fullPath(v.layered, path) }

// SetPaths lists the full paths of the settings that one of a board's own variants sets.
func (v *Variant) SetPaths() []string {
	var paths []string
	for _, path := range v.Board.Variants.Get(v.Name).Get("set").Keys() {
		paths = append(paths, v.FullPath(path))
	}
	return paths
}

// A Slot is a place for one setting, whether or not it is filled.
type Slot struct {
	Owner   []string // the path of the part, flow or other named thing that has it; empty for the board's own
	Path    []string // from the owner
	Field   field.Field
	Value   *yamltree.Node // with the catalog merged in; nil if it is left out
	Written bool           // the board itself gives the value, or removes it
}

// Read reads a single value as this slot would, with its unit and its range.
func (s Slot) Read(text string) (quantity.Value, error) {
	return decode.Scalar(text, s.Field.Type, s.Field)
}

// Slots lists the settings that shape a run, from the tags of their fields. It works on a variant with problems too.
func (v *Variant) Slots() []Slot {
	var slots []Slot
	for _, f := range field.Of(boardTypes[0]) {
		if f.Type.Kind() != reflect.Map {
			slots = v.appendSlots(slots, nil, []string{f.Name}, f)
			continue
		}
		for _, name := range v.tree.Get(f.Name).Keys() {
			slots = v.appendNamed(slots, f, name)
		}
	}
	return slots
}

// appendNamed adds the settings of one name in a section such as parts.
func (v *Variant) appendNamed(slots []Slot, section field.Field, name string) []Slot {
	t, owner := section.Type.Elem(), []string{section.Name, name}
	if t == decode.PartType {
		kind := decode.KindOf(v.tree.Get(section.Name).Get(name))
		if decode.PartTypes(kind) == nil {
			return slots
		}
		t, slots = decode.PartTypes(kind)[0], append(slots, v.slotOfUse(owner, kind)...)
	}
	if t.Kind() != reflect.Struct {
		section.Type = t
		return v.appendSlots(slots, owner[:1], owner[1:], section)
	}
	for _, f := range field.Of(t) {
		slots = v.appendSlots(slots, owner, []string{f.Name}, f)
	}
	return slots
}

// slotOfUse offers the catalog's other entries of a part's kind, if it uses one and there are others.
func (v *Variant) slotOfUse(part []string, kind string) []Slot {
	f := field.Field{Name: "use", Help: "The catalog entry that it starts from.", Required: true, Type: reflect.TypeFor[string]()}
	for _, entry := range v.Board.catalog.Entries() {
		if entry.Kind == kind {
			f.OneOf = append(f.OneOf, entry.Name)
		}
	}
	use := v.layered.Find(part).Get("use")
	if use == nil || len(f.OneOf) < 2 {
		return nil
	}
	return []Slot{{Owner: part, Path: []string{"use"}, Field: f, Value: use, Written: true}}
}

func (v *Variant) appendSlots(slots []Slot, owner, path []string, f field.Field) []Slot {
	full := slices.Concat(owner, path)
	n := v.tree.Find(full)
	if f.Type == nodeListType && (n == nil || n.Form == yamltree.Scalar) {
		f.Type = reflect.TypeFor[int]() // one node is a number
	}
	if f.Type.Kind() == reflect.Pointer {
		f.Type = f.Type.Elem()
	}
	if f.Type.Kind() != reflect.Struct {
		written := v.layered.Find(full[:len(full)-1]).Index(path[len(path)-1]) >= 0
		return append(slots, Slot{owner, path, f, n, written})
	}
	for _, inner := range field.Of(f.Type) {
		slots = v.appendSlots(slots, owner, append(slices.Clip(path), inner.Name), inner)
	}
	return slots
}

// A CatalogEntry is a part that boards may use.
type CatalogEntry struct{ Name, Kind string }

// Entries lists a catalog's parts, as written.
func (c *Catalog) Entries() []CatalogEntry {
	var entries []CatalogEntry
	for _, e := range c.tree.Get("parts").Present() {
		entries = append(entries, CatalogEntry{e.Key.Value, decode.KindOf(e.Value)})
	}
	return entries
}

// Excerpt returns the catalog's network, and only the entries that some boards use or quote. The boards come from [Variant.Alone].
func (c *Catalog) Excerpt(boards []*yamltree.Node) *yamltree.Node {
	used := map[string]bool{}
	for _, board := range boards {
		for _, part := range board.Get("parts").Present() {
			if use := part.Value.Get("use"); use != nil {
				used[use.Value] = true
			}
		}
		markQuoted(board, used)
	}
	parts := c.tree.Get("parts")
	if parts == nil {
		return c.tree
	}
	unused := slices.DeleteFunc(parts.Keys(), func(name string) bool { return used[name] })
	return c.tree.With(diag.Text{Value: "parts"}, parts.Without(unused...))
}

var quotedEntry = regexp.MustCompile(`\bcatalog\.([\pL\pN_]+)`)

func markQuoted(n *yamltree.Node, used map[string]bool) {
	for _, match := range quotedEntry.FindAllStringSubmatch(n.Value, -1) {
		used[match[1]] = true
	}
	for _, item := range n.Items {
		markQuoted(item, used)
	}
	for _, e := range n.Entries {
		markQuoted(e.Value, used)
	}
}
