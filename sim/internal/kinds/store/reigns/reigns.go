// Package reigns records who has led each shard of a store, for its clients and for its measures. It knows no way of choosing a leader.
package reigns

import (
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/machine"
)

// A Table has no shards in a leaderless store.
type Table struct {
	None, Two stats.Gauge // the shards that have no leader, and more than one
	Elections stats.Counter

	reigns [][]reign // by shard, the latest last
	acting []int     // by shard: the leaders that it has now
}

type reign struct {
	node  *machine.Node
	since time.Duration
}

// AddShard takes the next shard's first leader.
func (t *Table) AddShard(leader *machine.Node) {
	t.reigns, t.acting = append(t.reigns, []reign{{node: leader}}), append(t.acting, 1)
}

// Begin notes that a shard has a new leader.
func (t *Table) Begin(shard int, leader *machine.Node, now time.Duration) {
	t.reigns[shard] = append(t.reigns[shard], reign{leader, now})
}

// Latest returns the last to be made a shard's leader, which may since have died or stepped down.
func (t *Table) Latest(shard int) *machine.Node {
	reigns := t.reigns[shard]
	return reigns[len(reigns)-1].node
}

// KnownTo returns the latest leader that a query's sender has heard of. It hears of one as soon as no cut parts them.
func (t *Table) KnownTo(query *machine.Request, shard int, now time.Duration) *machine.Node {
	reigns := t.reigns[shard]
	latest := len(reigns) - 1
	for latest > 0 && query.ReachesAt(reigns[latest].node, reigns[latest].since) > now {
		latest--
	}
	return reigns[latest].node
}

// SetActing takes how many nodes act as a shard's leader from now on.
func (t *Table) SetActing(shard, count int, now time.Duration) {
	before := t.acting[shard]
	t.acting[shard] = count
	follow(&t.None, now, before == 0, count == 0)
	follow(&t.Two, now, before > 1, count > 1)
}

// follow keeps a gauge at the number of shards of which something is true.
func follow(g *stats.Gauge, now time.Duration, was, is bool) {
	switch {
	case is && !was:
		g.Rise(now)
	case was && !is:
		g.Fall(now)
	}
}
