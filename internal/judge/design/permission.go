package design

// The settings that a reader may change.

import (
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
)

// A Permission opens one setting, or a mapping of them.
type Permission struct {
	Choices []*yamltree.Node // nil for any; a null stands for leaving the setting out
	Range

	at      diag.Span
	section string
	name    string        // of a starting part, flow or call, or of an offer
	path    []string      // below that
	board   *spec.Variant // one that has the name
	slots   slots         // of that board
}

// A Range bounds a number.
type Range struct {
	Min *yamltree.Node `field:"min" help:"The least that a reader may choose."`
	Max *yamltree.Node `field:"max" help:"The most that a reader may choose."`
}

func (p *Permission) isLimited() bool { return p.Choices != nil || p.Min != nil || p.Max != nil }

func (p *Permission) fullPath() []string { return slices.Concat([]string{p.section, p.name}, p.path) }

// field is the last step of the path.
func (p *Permission) field() string { return p.path[len(p.path)-1] }

// String writes the path as an author does.
func (p *Permission) String() string { return p.name + "." + strings.Join(p.path, ".") }

func (r *Rules) readPermission(n *yamltree.Node, d *decode.Decoder) {
	path, limits := n.Text, (*yamltree.Node)(nil)
	if len(n.Entries) == 1 {
		path, limits = n.Entries[0].Key, n.Entries[0].Value
	} else if n.Form != yamltree.Scalar {
		d.Errorf(n.At, "each item of change is one setting, as in db.rows, db.rows: [1, 16] or db.rows: {max: 16}")
		return
	}
	p := r.locate(path, d)
	if p == nil || !p.readLimits(limits, d) {
		return
	}
	if first := r.permission(p.name, p.path); first != nil {
		d.Errorf(p.at, "%s is listed twice; the first is at %s", p, first.at.Place())
		return
	}
	r.permissions = append(r.permissions, p)
}

// locate finds what a dotted path leads to. It returns nil once it has reported a problem.
func (r *Rules) locate(path diag.Text, d *decode.Decoder) *Permission {
	steps := strings.Split(path.Value, ".")
	if len(steps) > 2 && r.sectionOf(steps[1]) == steps[0] {
		steps = steps[1:]
	}
	p := &Permission{at: path.At, section: r.sectionOf(steps[0]), name: steps[0], path: steps[1:], board: r.start}
	if o := r.offerNamed(p.name); o != nil {
		p.section, p.board = parts, o.onSale
	}
	if !slices.Contains([]string{parts, flows, calls}, p.section) {
		known := slices.Concat(r.start.Parts(), r.start.Flows(), r.start.Calls(), r.offerNames())
		d.Errorf(p.at, "a reader can change only the settings of a part, a flow, a call or an offer, and %q is none of those%s", p.name, diag.Suggest(p.name, known))
		return nil
	}
	p.slots = r.slotsOf(p.board)
	known := p.slots.below(p.section, p.name)
	switch setting := strings.Join(p.path, "."); {
	case setting == "":
		d.Errorf(p.at, "list the settings of %s one by one, as in %s.%s", p.name, p.name, known[0])
	case p.isLockedByNature():
		d.Errorf(p.at, "no level can open %s, since the traffic and a part's kind, speed and price are locked", p)
	case setting == "path":
		d.Errorf(p.at, "a path changes only by the parts under add, which go into it or have in_place_of")
	case !slices.Contains(known, setting):
		d.Errorf(p.at, "%s has no setting %q%s", p.name, setting, diag.Suggest(setting, known))
	default:
		return p
	}
	return nil
}

// slotsOf lists those of a board only once, however many permissions are about it.
func (r *Rules) slotsOf(board *spec.Variant) slots {
	if i := slices.IndexFunc(r.permissions, func(p *Permission) bool { return p.board == board }); i >= 0 {
		return r.permissions[i].slots
	}
	return slotsOf(board)
}

func (p *Permission) readLimits(limits *yamltree.Node, d *decode.Decoder) bool {
	switch {
	case limits == nil:
		return true
	case limits.Form == yamltree.List && len(limits.Items) > 0:
		p.Choices = limits.Items
		return p.checkValues(p.Choices, d)
	case limits.Form != yamltree.Mapping || len(limits.Present()) == 0:
		d.Errorf(p.at, "%s takes a list of choices or a range, as in {min: 1, max: 8}; to allow any value, write it alone", p)
		return false
	case !decode.Into(limits, "a range", d.Problems, &p.Range):
		d.Failed = true
		return false
	}
	return p.checkRange(d)
}

// checkValues has the decoder read each value as the setting would. Whether a value suits the rest of a design is seen then.
func (p *Permission) checkValues(values []*yamltree.Node, d *decode.Decoder) bool {
	slot, isSingle := p.slots.single(p.fullPath())
	sound := true
	for _, value := range values {
		if !isSingle || value == nil || value.Form == yamltree.Null {
			continue
		}
		if !d.Expect(value, yamltree.Scalar, p.String()) {
			sound = false
		} else if _, err := slot.Read(value.Value); err != nil {
			d.Errorf(value.At, "%s", err)
			sound = false
		}
	}
	return sound
}

func (p *Permission) checkRange(d *decode.Decoder) bool {
	slot, isSingle := p.slots.single(p.fullPath())
	if !isSingle || !isNumber(slot) {
		d.Errorf(p.at, "%s is not a number, so it has no range; give it a list of choices", p)
		return false
	}
	if !p.checkValues([]*yamltree.Node{p.Min, p.Max}, d) {
		return false
	}
	if p.Min != nil && !p.admits(p.slots, p.fullPath(), p.Min) {
		d.Errorf(p.Min.At, "this min is above the max")
		return false
	}
	return true
}

// admits reports whether a value, which is nil if it is left out, is within the limits. The path is the setting's in some board.
func (p *Permission) admits(board slots, path []string, value *yamltree.Node) bool {
	if p.Choices != nil {
		return slices.ContainsFunc(p.Choices, func(choice *yamltree.Node) bool { return board.same(path, choice, value) })
	}
	if !p.isLimited() {
		return true
	}
	chosen, isSet := board.read(path, value)
	least, _ := board.read(path, p.Min)
	most, _ := board.read(path, p.Max)
	// A limit that is left out is no limit at all, so it is within no range.
	return isSet && (p.Min == nil || chosen.Number >= least.Number) && (p.Max == nil || chosen.Number <= most.Number)
}

// permission returns the one that was written for exactly a setting, or nil.
func (r *Rules) permission(name string, path []string) *Permission {
	for _, p := range r.permissions {
		if p.name == name && slices.Equal(p.path, path) {
			return p
		}
	}
	return nil
}

// openedWithin lists the fields of a mapping that some permission leads into.
func (r *Rules) openedWithin(name string, mapping []string) []string {
	var fields []string
	for _, p := range r.permissions {
		if p.name == name && len(p.path) > len(mapping) && slices.Equal(p.path[:len(mapping)], mapping) {
			fields = append(fields, p.path[len(mapping)])
		}
	}
	return fields
}

func (r *Rules) offerNames() []string {
	var names []string
	for _, o := range r.Offers {
		names = append(names, o.Name)
	}
	return names
}

// Bounds returns the range in base units, with 0 for an end that is left out.
func (p *Permission) Bounds() (least, most float64) {
	if p.Min == nil && p.Max == nil {
		return 0, 0
	}
	bound := func(n *yamltree.Node) float64 {
		if n == nil {
			return 0
		}
		value, _ := p.slots.read(p.fullPath(), n) // it was checked when it was read
		return value.Number
	}
	return bound(p.Min), bound(p.Max)
}
