package cache

import (
	"slices"

	"example.com/loadbook/sim/internal/base/lru"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
)

// gained notes an entry that took new room. In a warm-up that is to leave the cache as a long run would, the entry
// starts at a random age. Otherwise all would expire together, and the measured time could see none expire, or all.
func (c *cache) gained(r *machine.Request, entries *nodeCache, key int64, entry lru.Entry) {
	c.filling[r.Flow].Gained++
	if c.Board.FillCaches && c.Now < c.Board.Warmup {
		entry.Expires = int64(c.expiry(c.lifetimes.Uniform()))
		entries.Put(key, entry)
	}
}

// FillLevel says how far the cache has filled for a flow.
func (c *cache) FillLevel(flow int32) machine.FillLevel {
	const lifetimesToSettle = 3
	s, level := c.settings, c.filling[flow]
	hasRoom := func(own *nodeCache) bool { return own.mostEntries > 0 && own.mostEntries != s.Entries }
	isEmpty := !slices.ContainsFunc(c.nodeCaches, func(own *nodeCache) bool { return own.mostEntries > 0 })
	isFull := !isEmpty && !slices.ContainsFunc(c.nodeCaches, hasRoom) && level.Lookups > level.Fetching
	level.Room, level.RenewedAt = c.room(), kernel.Never
	if s.TTL > 0 {
		level.RenewedAt = lifetimesToSettle * s.TTL
	}
	level.Settled = isFull || !isEmpty && c.Now >= level.RenewedAt
	return level
}

// room leaves out the nodes that get no reads.
func (c *cache) room() int64 {
	if c.settings.Entries == 0 {
		return -1
	}
	var room int64
	for _, own := range c.nodeCaches {
		if own.mostEntries > 0 {
			room += int64(c.settings.Entries - own.mostEntries)
		}
	}
	return room
}
