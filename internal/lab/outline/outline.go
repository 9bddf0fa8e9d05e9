// Package outline lists what a reader can choose in the editor, with the controls for each. They are made from the tags of the
// simulator's fields, so a new field appears by itself. It changes nothing, and knows no page.
package outline

import (
	"slices"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
)

// maxEntities limits a board that has controls.
const maxEntities = 100

// A Board is the reader's, as far as it could be read.
type Board struct {
	*spec.Variant                // it may have errors
	Written       *yamltree.Node // as the reader wrote it
	Problems      []diag.Problem
	Rehearsal     *measure.Run // which knows the board's measures; nil if it cannot be run
	Allows        func(path []string) (Permission, bool)
}

// An Entity is a part, a flow, a call, a fault, a window or a goal, or else the run or the network.
type Entity struct {
	Path     []string  `json:"path"` // its section and its name or index; or else just "run" or "network"
	Title    string    `json:"title"`
	Sort     string    `json:"sort"`   // as in "database" or "flow"
	Locked   bool      `json:"locked"` // it cannot be renamed or removed
	Controls []Control `json:"controls"`
	Route    *Route    `json:"route,omitempty"` // of a flow or a call

	Calls   bool `json:"calls,omitempty"`   // it is a part that may be given a call to make
	Suffers bool `json:"suffers,omitempty"` // or a fault
	Leads   bool `json:"leads,omitempty"`   // or that mostly has another behind it
}

// A Route is where the requests of a flow or a call go.
type Route struct {
	Parts    []string   `json:"parts"`
	Steps    [][]string `json:"steps"`    // the calls that its last part makes
	Reroutes bool       `json:"reroutes"` // its parts may be changed
	Reorders bool       `json:"reorders"` // and the order of its calls
}

var sorts = map[string]string{"traffic": "flow", "calls": "call", "faults": "fault", "windows": "window"}

// Entities returns nil for a board that has too many.
func (b Board) Entities() []Entity {
	var paths [][]string
	slots := map[string][]spec.Slot{}
	for _, slot := range b.Slots() {
		path := ownerOf(slices.Concat(slot.Owner, slot.Path))
		id := strings.Join(path, ".")
		if slots[id] == nil {
			paths = append(paths, path)
		}
		slots[id] = append(slots[id], slot)
	}
	if len(paths) > maxEntities {
		return nil
	}
	var entities []Entity
	for _, path := range paths {
		entities = append(entities, b.entityOf(path, slots[strings.Join(path, ".")]))
	}
	return append(entities, b.goals()...)
}

// ownerOf returns the path of the entity that a path leads into.
func ownerOf(path []string) []string {
	switch {
	case path[0] == "network":
		return path[:1]
	case len(path) == 1:
		return []string{"run"}
	}
	return path[:2]
}

func (b Board) allows(path ...string) bool {
	_, allowed := b.Allows(path)
	return allowed
}

func (b Board) entityOf(path []string, slots []spec.Slot) Entity {
	e := Entity{Path: path, Title: "The " + path[0], Sort: path[0], Locked: true}
	if len(path) == 2 {
		e.Title, e.Sort, e.Locked = edit.Title(b.Variant, path[1]), sorts[path[0]], !b.allows(path...)
	}
	switch path[0] {
	case "parts":
		e.Sort = b.Part(path[1]).Kind
		e.Calls = e.Sort != "users" && e.Sort != "balancer" && b.allows("calls")
		e.Suffers = e.Sort != "users" && b.allows("faults")
		e.Leads = e.Sort != "database" && e.Sort != "store"
	case "traffic", "calls":
		e.Route = b.routeOf(path, slots)
	}
	e.Controls = b.controlsOf(e, slots)
	return e
}

func (b Board) routeOf(path []string, slots []spec.Slot) *Route {
	then, reorders := b.Allows([]string{path[0], path[1], "then"})
	r := &Route{Parts: []string{}, Steps: [][]string{}, Reroutes: b.allows(path[0], path[1], "path"), Reorders: reorders && then.Choices == nil}
	for _, slot := range slots {
		switch strings.Join(slot.Path, ".") {
		case "path":
			r.Parts = namesIn(slot.Value)
		case "then":
			for _, step := range itemsOf(slot.Value) {
				r.Steps = append(r.Steps, namesIn(step))
			}
		}
	}
	return r
}

// itemsOf returns those of a list. One item needs no brackets.
func itemsOf(n *yamltree.Node) []*yamltree.Node {
	switch {
	case n == nil:
		return nil
	case n.Form == yamltree.Scalar:
		return []*yamltree.Node{n}
	}
	return n.Items
}

func namesIn(n *yamltree.Node) []string {
	names := []string{}
	for _, item := range itemsOf(n) {
		names = append(names, item.Value)
	}
	return names
}

// EntitiesAt names the entities that a place in the board is about, each by its path joined with dots.
// A place in a path or a fault is about that part too, so that its box shows it.
func (b Board) EntitiesAt(at diag.Span) []string {
	var nearest []string
	start := -1
	b.Written.Walk(nil, func(path []string, span diag.Span) {
		if span.File == at.File && span.Start <= at.Start && span.Start >= start {
			nearest, start = slices.Clone(path), span.Start
		}
	})
	if nearest == nil || len(nearest) == 1 && b.Written.Get(nearest[0]) != nil && b.Written.Get(nearest[0]).Form != yamltree.Scalar {
		return nil
	}
	owner := ownerOf(nearest)
	ids := []string{strings.Join(owner, ".")}
	written := b.Written.Find(owner)
	if part := written.Get("part"); part != nil {
		ids = append(ids, "parts."+part.Value)
	}
	for _, part := range itemsOf(written.Get("path")) {
		if part.At == at {
			ids = append(ids, "parts."+part.Value)
		}
	}
	return ids
}
