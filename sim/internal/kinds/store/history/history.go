// Package history has the value of every version of a store's records, and the version that each was made from.
//
// Replicas, logs and caches carry only a version's number. The versions of a record form a tree, and the writes that
// its value has in the end are those on the way from its last version to the root. The package knows no request or node.
package history

import "unsafe"

// A Fate is what came of the write that a version's number was given to.
type Fate uint8

// The fates of a write.
const (
	Undecided Fate = iota
	Made
	Answered // it was made, and the store said so
	Repeated // it stored again what its parent, an earlier attempt at the same write, had stored
	Rejected
	Conflicted
)

const versionsPerPage = 4096

// A History counts versions from 1. Version 0 is that of a record that nobody has written.
type History struct {
	pages []*[versionsPerPage]entry
	last  int64
	// standsFor has, for a version of the cool-down, the last before it that counts, unless that is among its ancestors.
	standsFor map[int64]int64
}

// A run gives out fewer versions than it has events, so 32 bits hold them.
type entry struct {
	value   int64
	parent  uint32
	segment int16
	fate    Fate
	kept    bool
}

// New returns the history of records that start at some value.
func New(start int64) *History {
	h := &History{pages: []*[versionsPerPage]entry{{}}, standsFor: map[int64]int64{}}
	*h.at(0) = entry{value: start, kept: true}
	return h
}

func (h *History) at(version int64) *entry {
	return &h.pages[version/versionsPerPage][version%versionsPerPage]
}

// Reserve gives out the next version's number.
func (h *History) Reserve() int64 {
	h.last++
	if h.last%versionsPerPage == 0 {
		h.pages = append(h.pages, new([versionsPerPage]entry))
	}
	return h.last
}

// Make gives a reserved version its parent's value, plus some amount. Its write counts toward a segment.
func (h *History) Make(version, parent, add int64, segment int32) {
	*h.at(version) = entry{value: h.Value(parent) + add, parent: uint32(parent), segment: int16(segment), fate: Made}
}

// Repeat gives a reserved version the value of an earlier attempt at its write. A record that has either has that write once.
func (h *History) Repeat(version, earlier int64) {
	h.Make(version, earlier, 0, int32(h.at(earlier).segment))
	h.SetFate(version, Repeated)
}

// Answer notes that a version's write has been answered, and reports whether that is news.
func (h *History) Answer(version int64) bool {
	if h.Fate(version) == Repeated {
		version = h.Parent(version)
	}
	wasAnswered := h.Fate(version) == Answered
	h.SetFate(version, Answered)
	return !wasAnswered
}

// Parent returns the version that another was made from.
func (h *History) Parent(version int64) int64 { return int64(h.at(version).parent) }

// Has reports whether a version has a value.
func (h *History) Has(version int64) bool {
	return version == 0 || version <= h.last && h.Fate(version) >= Made && h.Fate(version) <= Repeated
}

// Value returns that of a version that has one.
func (h *History) Value(version int64) int64 { return h.at(version).value }

// Fate returns that of a version's write.
func (h *History) Fate(version int64) Fate { return h.at(version).fate }

// SetFate changes it.
func (h *History) SetFate(version int64, f Fate) { h.at(version).fate = f }

// Supersede notes that a record has gone on from one version to another during the cool-down. A write that is
// not measured adds nothing to the total, so it must not take away what the measured ones have added either.
func (h *History) Supersede(old, version int64, cooldown int32) {
	if version <= old || int32(h.at(version).segment) != cooldown {
		return
	}
	if counted, isOverwritten := h.standsFor[old]; isOverwritten {
		h.standsFor[version] = counted
	} else if h.Parent(version) != old {
		h.standsFor[version] = old
	}
}

// Keep takes the last version of a record, and adds what each of its writes added to that write's segment.
func (h *History) Keep(last int64, addedBySegment []int64) {
	if counted, isOverwritten := h.standsFor[last]; isOverwritten {
		last = counted
	}
	for e := h.at(last); !e.kept; e = h.at(int64(e.parent)) {
		e.kept = true
		addedBySegment[e.segment] += e.value - h.Value(int64(e.parent))
	}
}

// IsKept reports whether some record has a version's write, once Keep has been given every record.
func (h *History) IsKept(version int64) bool { return h.at(version).kept }

// CountLost counts the answered writes that no record has, once Keep has been given every record.
func (h *History) CountLost(bySegment []int64) {
	for version := range h.last + 1 {
		if e := h.at(version); e.fate == Answered && !e.kept {
			bySegment[e.segment]++
		}
	}
}

// Bytes returns the memory that it holds.
func (h *History) Bytes() int64 {
	const bytesPerPair = 40
	return int64(len(h.pages))*versionsPerPage*int64(unsafe.Sizeof(entry{})) + bytesPerPair*int64(len(h.standsFor))
}
