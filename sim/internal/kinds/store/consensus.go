package store

import (
	"time"
	"unsafe"

	"example.com/loadbook/sim/internal/consensus"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/raft"
	"example.com/loadbook/sim/internal/result"
)

// consensual is the replication of a store whose shards each run Raft. A replica's records have only what is committed.
type consensual struct {
	*store
	groups   *consensus.Groups[command]
	outcomes []outcomes // by shard

	onChecked, onCommitted, onReadConfirmed machine.Step
}

// A command is a write in a log. It may commit after its request has failed.
type command struct {
	change  change
	isWrite bool // and not the entry with which a leader begins
	segment int32
	size    int64
	at      time.Duration
}

func (c command) Bytes() int64 { return c.size }

// outcomes has what came of a shard's committed entries, from the first that some replica has yet to apply.
// Each replica would work out the same, so only the first to apply an entry does.
type outcomes struct {
	list     []outcome // those before skipped are done with
	skipped  int
	finished int64 // the index of the last that every replica has applied
	term     int64 // of the latest leader
}

type outcome struct {
	version    int64 // 0 if it changed nothing
	declined   *observe.Failure
	at, lastAt time.Duration
	segment    int32
	appliedBy  int32
}

func newConsensual(s *store) *consensual {
	c := &consensual{store: s, outcomes: make([]outcomes, len(s.shards))}
	c.onChecked, c.onCommitted, c.onReadConfirmed = c.checked, s.answerWrite, s.fetch
	for i := range c.outcomes {
		c.outcomes[i].term = 1
	}
	s.startLeaders(c.review, "consensus.election_timeout", "replicas")
	s.Dead.Settings = s.leaders.refusal.Settings
	s.Trip.Settings = s.Settings("regions")

	config := raft.Config{Replicas: s.records.replicas}
	config.Heartbeat, config.ElectionTimeout = s.settings.Consensus.Timing()
	forCommit := s.NewWait(result.StageQuorum, "a majority to have the write", "regions", "replication_delay")
	forRead := s.NewWait(result.StageQuorum, "a majority to confirm the leader", "read_from", "regions")
	c.groups = consensus.Start(&s.Cluster, config, c, forCommit, forRead)
	c.groups.NoLeader = s.leaders.refusal
	s.Memory.Grows(c.outcomeBytes)
	return c
}

func (c *consensual) outcomeBytes() int64 {
	var count int64
	for i := range c.outcomes {
		count += int64(cap(c.outcomes[i].list))
	}
	return count * int64(unsafe.Sizeof(outcome{}))
}

func (c *consensual) send(query *machine.Request, to *shard) { c.SendTo(query, c.nodeFor(query, to)) }

func (c *consensual) leaderOf(own *shard) *machine.Node {
	if n := c.leaders.Latest(own.index); n.Leads {
		return n
	}
	return nil
}

// read lets a follower answer from what it has applied, if the read asked for no more than that.
func (c *consensual) read(r *machine.Request) {
	if r.Node.Leads || c.readsFrom(r) == "leader" {
		c.groups.Confirm(r, c.onReadConfirmed)
	} else {
		c.fetch(r)
	}
}

// locked declines a write only once a majority has confirmed the leader, since a deposed one may hold an old value.
func (c *consensual) locked(write *machine.Request) {
	switch {
	case !c.groups.Admit(write):
	case c.checkEarly(write) != nil:
		c.groups.Confirm(write, c.onChecked)
	default:
		c.transact(write)
	}
}

func (c *consensual) checked(write *machine.Request) {
	if why := c.checkEarly(write); why != nil {
		c.decline(write, why)
	} else {
		c.transact(write)
	}
}

func (c *consensual) durable(write *machine.Request) {
	change := c.changeOf(write)
	if write.Hop.Route.InSaga { // its version must be known now, since it may commit after its request has ended
		change.version = c.nextVersion()
		c.tellSaga(write, change.version)
	}
	c.groups.Propose(write, command{change: change, isWrite: true, segment: c.Segment, size: write.Size, at: c.Now})
}

// These four make the store the owner of its groups.

func (c *consensual) Delay(to *machine.Node) time.Duration { return c.delays.To(to, c.Now) }
func (c *consensual) Copy(task *machine.Request)           { c.workOn(task) }

func (c *consensual) Apply(n *machine.Node, index int64, entry command, write *machine.Request) {
	own, replica := c.shardOf(n)
	all := &c.outcomes[own.index]
	place := all.skipped + int(index-all.finished) - 1
	if place == len(all.list) {
		all.list = append(all.list, c.commit(entry, replica))
	}
	o := &all.list[place]
	o.appliedBy, o.lastAt = o.appliedBy+1, c.Now
	if o.version > 0 {
		c.records.at(entry.change.place).set(replica, o.version)
	}
	if write != nil {
		c.answer(write, o)
	}
	if int(o.appliedBy) == len(own.nodes) {
		c.countLag(o)
		all.finishFirst()
		c.groups.Compact(n, index)
	}
}

func (c *consensual) Changed(n *machine.Node, isElection bool) {
	own, _ := c.shardOf(n)
	if isElection {
		c.leaders.Elections.N++
	}
	if all := &c.outcomes[own.index]; n.Leads && n.Ballot.Term > all.term {
		all.term = n.Ballot.Term
		c.beginReign(n)
	}
	c.countLeaders(own, c.groups.CanCommit)
	c.announce()
}

// commit works out what an entry does to the record that a replica holds.
func (c *consensual) commit(entry command, replica int) outcome {
	o := outcome{at: entry.at, segment: entry.segment}
	if !entry.isWrite {
		return o
	}
	o.version, o.declined = c.decide(entry.change, c.records.at(entry.change.place).at(replica))
	if o.declined == nil {
		c.setCurrent(entry.change.place, o.version)
	}
	return o
}

// answer may come after a later leader has committed the write, if this one was slow to hear that a majority had it.
func (c *consensual) answer(write *machine.Request, o *outcome) {
	if write.Failure = o.declined; o.declined != nil {
		write.After(0, c.onDeclined)
		return
	}
	write.CountDelivery()
	c.acknowledge(write, o.version)
	c.setVersion(write, o.version)
	write.After(0, c.onCommitted)
}

func (all *outcomes) finishFirst() {
	all.finished++
	all.skipped++
	if all.skipped > len(all.list)/2 {
		all.list, all.skipped = all.list[:copy(all.list, all.list[all.skipped:])], 0
	}
}

func (c *consensual) countLag(o *outcome) {
	if o.version > 0 {
		c.lag.Record(o.segment, o.lastAt-o.at)
	}
}

func (c *consensual) HandOver(leader, heir *machine.Node) bool {
	return c.groups.Transfer(leader, heir)
}

func (c *consensual) crash(own *shard, replica int)  { c.groups.Crash(own.nodes[replica]) }
func (c *consensual) revive(own *shard, replica int) { c.groups.Revive(own.nodes[replica]) }

func (c *consensual) review(own *shard) {
	for _, n := range own.nodes {
		c.groups.Resume(n)
	}
	c.countLeaders(own, c.groups.CanCommit)
}

func (c *consensual) settle() {
	for _, all := range c.outcomes {
		for _, left := range all.list[all.skipped:] {
			if left.appliedBy > 1 {
				c.countLag(&left)
			}
		}
	}
}
