// Package lru keeps the most recently used of a fixed range of keys.
package lru

type entry struct {
	expires      int64
	key          int32
	newer, older int32
}

// A Set holds keys, each with a time at which it expires.
type Set struct {
	capacity int
	slots    []int32 // by key: its index in entries, or 0
	entries  []entry // a ring through entry 0, whose older is the most recent key
	vacant   []int32
}

// New returns an empty set for the keys below a count, which holds up to capacity of them.
func New(keys, capacity int) *Set {
	return &Set{capacity: capacity, slots: make([]int32, keys), entries: make([]entry, 1)}
}

// Use returns when a key expires, and makes it the most recent. It reports false if the key is absent.
func (s *Set) Use(key int32) (int64, bool) {
	slot := s.slots[key]
	if slot == 0 {
		return 0, false
	}
	s.unlink(slot)
	s.link(slot)
	return s.entries[slot].expires, true
}

// Put adds a key as the most recent, and evicts the least recent if the set is full.
func (s *Set) Put(key int32, expires int64) {
	s.Drop(key)
	if len(s.entries)-1-len(s.vacant) == s.capacity {
		s.Drop(s.entries[s.entries[0].newer].key)
	}
	slot := int32(len(s.entries))
	if last := len(s.vacant) - 1; last >= 0 {
		slot, s.vacant = s.vacant[last], s.vacant[:last]
	} else {
		s.entries = append(s.entries, entry{})
	}
	s.slots[key], s.entries[slot] = slot, entry{expires: expires, key: key}
	s.link(slot)
}

// Drop removes a key, if it is there.
func (s *Set) Drop(key int32) {
	if slot := s.slots[key]; slot != 0 {
		s.unlink(slot)
		s.slots[key], s.vacant = 0, append(s.vacant, slot)
	}
}

// Clear removes every key.
func (s *Set) Clear() {
	clear(s.slots)
	s.entries, s.vacant = append(s.entries[:0], entry{}), s.vacant[:0]
}

func (s *Set) unlink(slot int32) {
	e := s.entries[slot]
	s.entries[e.newer].older, s.entries[e.older].newer = e.older, e.newer
}

func (s *Set) link(slot int32) {
	recent := s.entries[0].older
	s.entries[slot].newer, s.entries[slot].older = 0, recent
	s.entries[recent].newer, s.entries[0].older = slot, slot
}
