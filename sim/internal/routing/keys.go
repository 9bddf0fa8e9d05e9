package routing

import (
	"hash/crc32"
	"slices"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/topology"
)

// keysPerSpace is the most that a space can have. A key is its space's number times this, plus its rank in the space.
const keysPerSpace = 10_000_000

// SiblingStep leads from a key to its sibling: the record that stands for the same item on the next shard.
const SiblingStep = 1 << 32

type keySpaces []keySpace

type keySpace struct {
	name  string
	salt  uint64 // so that the popular keys of two spaces do not land together
	count int
}

func newKeySpaces(s *topology.Topology) keySpaces {
	spaces := keySpaces{{count: 1}}
	for _, r := range s.Routes() {
		if r.Keys == nil {
			continue
		}
		if spaces.number(r.Keys.Space) < 0 {
			spaces = append(spaces, keySpace{name: r.Keys.Space, salt: uint64(crc32.ChecksumIEEE([]byte(r.Keys.Space))) << 32})
		}
		space := &spaces[spaces.number(r.Keys.Space)]
		space.count = max(space.count, r.Keys.Count)
	}
	return spaces
}

func (s keySpaces) number(name string) int {
	return slices.IndexFunc(s, func(space keySpace) bool { return space.name == name })
}

func (s keySpaces) split(key int64) (space *keySpace, rank int64) {
	first := uint64(key) % SiblingStep
	return &s[first/keysPerSpace], int64(first % keysPerSpace)
}

// A KeySource draws the keys of one flow or call.
type KeySource struct {
	first int64 // of its space
	zipf  draw.Zipf
	draws draw.Stream
}

// NewKeySource returns nil if a route has no keys of its own, or no part looks at them.
func NewKeySource(w *machine.World, r *topology.Route) *KeySource {
	if r.Keys == nil || !w.Topology.UsesKeys(r) {
		return nil
	}
	return &KeySource{int64(newKeySpaces(w.Topology).number(r.Keys.Space)) * keysPerSpace, draw.NewZipf(r.Keys.Count, r.Keys.Zipf), w.Stream(r.Name, "keys")}
}

// Next draws a key.
func (s *KeySource) Next() int64 { return s.first + int64(s.zipf.Draw(&s.draws)) }
