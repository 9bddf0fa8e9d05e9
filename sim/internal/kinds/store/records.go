package store

import (
	"math"
	"slices"

	"example.com/loadbook/sim/internal/base/keyed"
)

const maxReplicas = 15

// records has the versions of each key that has been written.
type records struct {
	replicas int
	size     int // of each record
	places   keyed.Table[int32]
	pages    [][]uint32 // which never move, so a record stays valid
	count    int32
}

const (
	recordsPerPage = 1024
	movedMark      = math.MaxUint32
)

// A record has the newest version that a writer has been told of, then the one that each replica holds, and last
// its current one, if that is kept. A nil record has only version 0.
// A run gives out fewer versions than it has events, so 32 bits hold them.
type record []uint32

func (r *records) at(place int32) record {
	page, slot := uint32(place)/recordsPerPage, uint32(place)%recordsPerPage
	return r.pages[page][int(slot)*r.size:][:r.size]
}

func (r *records) find(key int64) record {
	if place := r.places.Find(key); place != nil {
		return r.at(*place)
	}
	return nil
}

// placeOf makes a key's record if it has none.
func (r *records) placeOf(key int64) int32 {
	had := r.places.Len()
	place := r.places.Ensure(key)
	if r.places.Len() > had {
		*place = r.add()
	}
	return *place
}

func (r *records) add() int32 {
	if r.count%recordsPerPage == 0 {
		r.pages = append(r.pages, make([]uint32, recordsPerPage*r.size))
	}
	r.count++
	return r.count - 1
}

// move gives a key a copy of its record, and marks the one that it leaves behind.
func (r *records) move(key int64) record {
	place := r.places.Find(key)
	old := r.at(*place)
	*place = r.add()
	copy(r.at(*place), old)
	old[0] = movedMark
	return r.at(*place)
}

func (r *records) bytes() int64 {
	return r.places.Bytes() + 4*recordsPerPage*int64(r.size)*int64(len(r.pages))
}

func (r record) hasMoved() bool { return r[0] == movedMark }

// tookAlong reports whether a record has moved to another shard with some version that its leader had, or a later one.
func (r record) tookAlong(version int64) bool { return r.hasMoved() && version <= r.current() }

// isHeld reports whether some replica has a record's current version.
func (r record) isHeld() bool { return slices.Contains(r[1:len(r)-1], r[len(r)-1]) }

func (r record) told() int64    { return r.at(-1) }
func (r record) current() int64 { return r.at(len(r) - 2) }

func (r record) at(replica int) int64 {
	if r == nil {
		return 0
	}
	return int64(r[1+replica])
}

func (r record) set(replica int, version int64) { r[1+replica] = uint32(version) }
func (r record) tell(version int64)             { r[0] = max(r[0], uint32(version)) }
func (r record) setCurrent(version int64)       { r[len(r)-1] = uint32(version) }
