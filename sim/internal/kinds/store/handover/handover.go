// Package handover has a leader that a rollout drains give way to a follower, as Patroni and etcd do when they are stopped.
//
// The leader refuses new writes, and gives way once its own have ended and a follower has them all. It knows no replication.
package handover

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/machine"
)

// An Owner is the store whose leaders give way.
type Owner interface {
	// HasWrites reports whether any write holds a lock at a node.
	HasWrites(n *machine.Node) bool
	// HandOver gives the lead to a follower, or starts to, if that has all of the leader's writes. It reports whether it has.
	HandOver(leader, heir *machine.Node) bool
}

// A Watch has the handovers of one store. A nil one is that of a store that cannot change its leaders.
type Watch struct {
	world    *machine.World
	owner    Owner
	underWay map[*machine.Node]bool // by leader
}

// NewWatch returns one with none under way.
func NewWatch(w *machine.World, owner Owner) *Watch {
	return &Watch{world: w, owner: owner, underWay: map[*machine.Node]bool{}}
}

// IsUnderWay reports whether a node is giving up the lead.
func (w *Watch) IsUnderWay(n *machine.Node) bool { return w != nil && w.underWay[n] }

// Review takes a shard's nodes, once a fault has changed some.
func (w *Watch) Review(nodes []*machine.Node) {
	for _, n := range nodes {
		if w != nil && n.Leads && n.Draining && !w.underWay[n] {
			w.try(n, nodes, w.world.Now)
		}
	}
}

// try comes back ever less often. A leader with no follower to give way to goes on serving.
func (w *Watch) try(leader *machine.Node, nodes []*machine.Node, since time.Duration) {
	isHeir := func(n *machine.Node) bool { return !n.Draining && w.world.Network.Reaches(leader, n) }
	w.underWay[leader] = leader.Leads && leader.Draining && w.world.LoadGoesOn() && slices.ContainsFunc(nodes, isHeir)
	if !w.underWay[leader] {
		return
	}
	w.world.At(w.world.Now+time.Millisecond+(w.world.Now-since)/100, func() {
		for _, n := range nodes {
			if !leader.Leads || w.owner.HasWrites(leader) || isHeir(n) && w.owner.HandOver(leader, n) {
				break
			}
		}
		w.try(leader, nodes, since)
	})
}
