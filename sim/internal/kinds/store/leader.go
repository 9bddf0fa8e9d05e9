package store

import (
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// leaderBased is the replication of a store whose shards each have a leader. This file has a write's way through it.
type leaderBased struct {
	*store
	logs      []*log // by shard: the one that counts
	followed  []*log // by node: that, or a deposed leader's
	channel   machine.Channel
	forQuorum *observe.Wait
	tooFew    *observe.Failure

	onAborted machine.Step
}

func newLeaderBased(s *store) *leaderBased {
	l := &leaderBased{store: s, channel: s.LocalChannel(s.Name, "jitter of copies")}
	l.forQuorum = s.NewWait(result.StageQuorum, "other replicas to have the write", "write_quorum", "replication_delay")
	l.tooFew = s.NewFailure(result.FailureNoQuorum, "where too few replicas were alive for a quorum", "write_quorum", "replicas")
	s.Dead.Settings = s.Settings("failover", "replicas")
	l.onAborted = l.abort
	s.startLeaders(l.review, "failover")
	for i := range s.shards {
		wal := l.newLog(&s.shards[i], 0)
		wal.leaderNode().Leads = true
		l.logs = append(l.logs, wal)
		for range wal.nodes {
			l.followed = append(l.followed, wal)
		}
	}
	s.Memory.Grows(l.logBytes)
	return l
}

func (l *leaderBased) logOf(n *machine.Node) (*log, int) {
	_, replica := l.shardOf(n)
	return l.followed[n.Index], replica
}

// hasLiveLeader is false too for a deposed log whose leader has given way.
func (l *leaderBased) hasLiveLeader(wal *log) bool {
	leader := wal.leaderNode()
	return !leader.Down && l.followed[leader.Index] == wal
}

func (l *leaderBased) leaderOf(own *shard) *machine.Node { return l.logs[own.index].leaderNode() }

func (l *leaderBased) send(query *machine.Request, to *shard) { l.SendTo(query, l.nodeFor(query, to)) }
func (l *leaderBased) read(query *machine.Request)            { l.fetch(query) }

// obstacle says why a write at a node cannot commit now, or is nil.
func (l *leaderBased) obstacle(write *machine.Request) *observe.Failure {
	switch wal := l.followed[write.Node.Index]; {
	case write.Node.Down:
		return l.Dead
	case write.Node != wal.leaderNode():
		return l.leaders.refusal
	case l.writeQuorum > 1 && l.alive(wal) < l.writeQuorum:
		return l.tooFew
	}
	return nil
}

// alive counts the replicas that are cut off too, since nothing tells the leader of that.
func (l *leaderBased) alive(wal *log) int {
	alive := 0
	for _, n := range wal.nodes {
		if !n.Down {
			alive++
		}
	}
	return alive
}

func (l *leaderBased) locked(write *machine.Request) {
	if write.Failure = l.obstacle(write); write.Failure != nil {
		write.After(0, l.onAborted) // not at once, or a long queue for the lock would nest
		return
	}
	if write.Failure = l.checkEarly(write); write.Failure != nil {
		write.After(0, l.onDeclined)
	} else {
		l.transact(write)
	}
}

func (l *leaderBased) abort(write *machine.Request) { l.Refuse(write, write.Failure) }

func (l *leaderBased) durable(write *machine.Request) {
	if why := l.obstacle(write); why != nil {
		l.Refuse(write, why)
		return
	}
	wal, c := l.followed[write.Node.Index], l.changeOf(write)
	version, why := l.decide(c, l.records.at(c.place).at(wal.leader))
	if why != nil {
		l.decline(write, why)
		return
	}
	entry := l.append(wal, write, c.place, version)
	write.KeepPromises(l.store, version)
	write.CountDelivery()
	l.tellSaga(write, version)
	if l.writeQuorum > 1 {
		entry.write = write
		wal.awaitingQuorum.Push(write)
	} else {
		l.succeed(wal, entry, write)
	}
}

// succeed answers a write that enough replicas have. As in PostgreSQL, it has held its lock until now.
func (l *leaderBased) succeed(wal *log, entry *logEntry, write *machine.Request) {
	version := int64(entry.version)
	entry.answered, entry.write = true, nil
	l.acknowledge(write, version)
	l.trim(wal)
	l.setVersion(write, version)
	l.answerWrite(write)
}

// failWaiting fails a shard's writes that wait for their quorum. They stay in the log, and may yet be read.
func (l *leaderBased) failWaiting(wal *log, why *observe.Failure) {
	for position := wal.first; position < wal.end(); position++ {
		entry := wal.entry(position)
		if write := entry.write; write != nil {
			entry.write, write.Failure = nil, why
			wal.awaitingQuorum.Remove(write)
			write.After(0, l.onAborted)
		}
	}
}
