// Package consensus runs groups of Raft replicas on a part's nodes: their timers, their messages on the network,
// and the requests that wait for a majority.
//
// It knows no record and no kind of part. Its [Owner] says what a command means.
package consensus

import (
	"time"
	"unsafe"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/raft"
)

// A Command is what a log holds. The zero one is a new leader's first entry, which changes nothing.
type Command interface {
	// Bytes is the size of a copy.
	Bytes() int64
}

// An Owner is the part whose nodes the groups run on.
type Owner[C Command] interface {
	// Delay is what an append to a node takes beyond the network's time.
	Delay(to *machine.Node) time.Duration
	// Copy takes one entry through its node's link, CPU and disk. The task's waiter is told then, or when the node dies.
	Copy(task *machine.Request)
	// Apply gives a node each committed command once, in order. The write is nil unless it still waits at that node.
	// Apply must not call the group back.
	Apply(n *machine.Node, index int64, command C, write *machine.Request)
	// Changed tells that a node has a new role, term or vote, and whether it is the first to stand in that term.
	Changed(n *machine.Node, isElection bool)
}

// Groups are those of one part. Each has some nodes in a row, the first of which leads at the start.
type Groups[C Command] struct {
	// NoLeader is how a request fails at a node that does not lead, or stops leading while the request waits.
	NoLeader *observe.Failure

	cluster   *machine.Cluster
	config    raft.Config
	owner     Owner[C]
	members   []member[C] // by node
	lastTerms []int64     // by group: the latest in which any replica has stood
	channel   machine.Channel
	patience  draw.Stream
	envelopes pool.Pool[envelope[C]]
	tickets   pool.Pool[ticket]

	onArrived, onRefused machine.Step
}

// Start takes what writes and reads wait for while a majority has yet to answer.
func Start[C Command](k *machine.Cluster, config raft.Config, owner Owner[C], forCommit, forRead *observe.Wait) *Groups[C] {
	g := &Groups[C]{
		cluster: k, config: config, owner: owner, members: make([]member[C], len(k.Nodes)), lastTerms: make([]int64, len(k.Nodes)/config.Replicas),
		channel: k.LocalChannel(k.Name, "jitter of copies"), patience: k.Stream(k.Name, "election timeout"),
	}
	g.onArrived, g.onRefused = g.arrived, g.refused
	for i, n := range k.Nodes {
		m := &g.members[i]
		m.groups, m.node, m.timer.Target = g, n, m
		m.writes.Init(forCommit, n)
		m.reads.Init(forRead, n)
		m.replica.Start(config, i%config.Replicas, m)
		m.noteRole()
		m.setTimer()
	}
	k.Memory.Grows(g.logBytes)
	return g
}

func (g *Groups[C]) logBytes() int64 {
	var entries int64
	for i := range g.members {
		entries += int64(g.members[i].replica.LogCapacity())
	}
	return entries * int64(unsafe.Sizeof(raft.Entry[C]{}))
}

// groupOf returns the members of a node's group, by replica.
func (g *Groups[C]) groupOf(n *machine.Node) []member[C] {
	return g.members[g.firstOf(n):][:g.config.Replicas]
}

// firstOf returns the number of the first node in a node's group.
func (g *Groups[C]) firstOf(n *machine.Node) int {
	return int(n.Index) - int(n.Index)%g.config.Replicas
}

// Crash stops a node's replica. What it had on disk is there when it is revived.
func (g *Groups[C]) Crash(n *machine.Node) { g.members[n.Index].replica.Restart() }

// Revive starts a node's replica as a follower, with a whole election timeout ahead of it.
func (g *Groups[C]) Revive(n *machine.Node) {
	m := &g.members[n.Index]
	m.replica.Restart()
	m.setTimer()
}

// Resume starts a node's clock again, if it has stopped hanging.
func (g *Groups[C]) Resume(n *machine.Node) {
	if n.Responds() {
		g.members[n.Index].setTimer()
	}
}

// Transfer has a leader ask another node of its group to take over, and reports whether that was up to date enough to be asked.
func (g *Groups[C]) Transfer(leader, heir *machine.Node) bool {
	return g.members[leader.Index].replica.Transfer(int(heir.Index) - g.firstOf(heir))
}

// Compact lets a node's group forget the entries up to an index, which all of its replicas have applied.
func (g *Groups[C]) Compact(n *machine.Node, index int64) {
	group := g.groupOf(n)
	for i := range group {
		group[i].compactTo = index
	}
}

// CanCommit reports whether a node leads, and can reach a majority that has not moved on to a later term.
// It is for those who observe: the replica itself can only find out by sending messages.
func (g *Groups[C]) CanCommit(n *machine.Node) bool {
	if !n.Leads {
		return false
	}
	group, term, loyal := g.groupOf(n), g.members[n.Index].replica.Term(), 0
	for i := range group {
		if other := &group[i]; other.replica.Term() <= term && g.cluster.Network.Reaches(n, other.node) {
			loyal++
		}
	}
	return loyal >= g.config.Majority()
}
