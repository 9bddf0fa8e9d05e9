package store

import (
	"slices"

	"example.com/loadbook/sim/internal/machine"
)

// What a shard with a leader does when its nodes die, hang or are cut off, and when they come back.
//
// Whatever promotes a follower stands outside every cut. Each promotion starts a new log, and a replica that
// cannot be told stays with the old one. So a deposed leader goes on until it is reached, and its writes are then lost.

func (l *leaderBased) crash(own *shard, replica int) {
	wal := l.followed[own.nodes[replica].Index]
	wal.replicas[replica].copies.CancelChildren(l.Dead)
	if replica == wal.leader {
		wal.confirmations.CancelChildren(l.Dead)
		l.failWaiting(wal, l.Dead)
		l.awaitFailover(wal)
	}
	for _, n := range own.nodes {
		if n.Leads && l.alive(wal) < l.writeQuorum {
			l.failWaiting(l.followed[n.Index], l.tooFew)
		}
	}
}

func (l *leaderBased) revive(own *shard, replica int) {
	wal := l.followed[own.nodes[replica].Index]
	if replica == wal.leader {
		l.lead(wal)
		return
	}
	if wal.orphaned && l.replaceLeader(wal) {
		return
	}
	if l.hasLiveLeader(wal) {
		l.catchUp(wal, replica)
	}
}

// review looks at a shard once a fault has started or ended.
func (l *leaderBased) review(own *shard) {
	current := l.logs[own.index]
	for replica, n := range own.nodes {
		if l.followed[n.Index] != current && (l.Network.Reaches(nil, n) || l.Network.Reaches(current.leaderNode(), n)) {
			l.rejoin(current, replica)
			l.resend(current, replica)
			l.announce()
		}
	}
	for replica, n := range own.nodes {
		wal := l.followed[n.Index]
		wasCut := wal.replicas[replica].isCut
		if wal.noteCut(replica, &l.Network); wasCut && !wal.replicas[replica].isCut {
			l.resend(wal, replica)
		}
	}
	switch {
	case l.Network.Reaches(nil, current.leaderNode()):
		current.orphaned = false
		current.failover.Cancel()
	case current.orphaned:
		l.replaceLeader(current)
	default:
		l.awaitFailover(current)
	}
	l.countLeaders(own, isActingLeader)
}

func isActingLeader(n *machine.Node) bool { return n.Leads && n.Responds() }

func (wal *log) noteCut(replica int, network *machine.Network) {
	wal.replicas[replica].isCut = network.IsCut(wal.leaderNode(), machine.NoRegion, wal.nodes[replica])
}

func (l *leaderBased) awaitFailover(wal *log) {
	if after := l.settings.Failover; after != nil && !wal.isDeposed && !wal.orphaned {
		l.SetIfIdle(&wal.failover, l.Now+*after)
	}
}

// replaceLeader promotes the most current follower that can be reached, and reports whether it did. Where a quorum
// is a majority, it waits until so many can be reached that one of them must have every answered write.
func (l *leaderBased) replaceLeader(wal *log) bool {
	wal.orphaned = true
	needed := 1
	if 2*l.writeQuorum > len(wal.nodes) {
		needed = len(wal.nodes) - l.writeQuorum + 1
	}
	heir := -1
	for replica, n := range wal.nodes {
		if l.followed[n.Index] != wal || !l.Network.Reaches(nil, n) {
			continue
		}
		needed--
		if heir < 0 || wal.replicas[replica].applied > wal.replicas[heir].applied {
			heir = replica
		}
	}
	if needed > 0 {
		return false
	}
	l.promote(wal, heir)
	return true
}

func (l *leaderBased) HandOver(leader, heir *machine.Node) bool {
	wal, _ := l.logOf(leader)
	followed, replica := l.logOf(heir)
	isReady := followed == wal && !wal.isDeposed && wal.replicas[replica].applied == wal.end()
	if isReady {
		l.promote(wal, replica)
	}
	return isReady
}

func (l *leaderBased) promote(old *log, heir int) {
	next := l.fork(old, heir)
	l.logs[next.index] = next
	for replica, n := range next.nodes {
		if n.Down || l.Network.Reaches(nil, n) {
			l.rejoin(next, replica)
		}
	}
	next.leaderNode().Leads = true
	l.lead(next)
	l.leaders.Elections.N++
	l.beginReign(next.leaderNode())
	l.countLeaders(next.shard, isActingLeader)
	l.announce()
}

// fork returns a log that has only what the heir has of an old one. The rest no longer counts.
func (l *leaderBased) fork(old *log, heir int) *log {
	old.isDeposed, old.orphaned, old.forkedAt = true, false, old.replicas[heir].applied
	next := l.newLog(old.shard, heir)
	next.first, next.entries = old.first, slices.Clone(old.entries[old.skipped:][:old.forkedAt-old.first])
	for i := range next.entries {
		next.entries[i].write = nil
	}
	for i := range next.replicas {
		next.replicas[i].applied = min(old.replicas[i].applied, old.forkedAt)
	}
	for position := old.end() - 1; position >= old.forkedAt; position-- {
		undone := old.entry(position)
		l.setCurrent(undone.record, int64(undone.previous))
		undone.isSafe = l.records.at(undone.record).tookAlong(int64(undone.version))
	}
	return next
}

// rejoin has a replica of a deposed log undo, newest first, the writes that the current log may not share.
func (l *leaderBased) rejoin(current *log, replica int) {
	n := current.nodes[replica]
	old := l.followed[n.Index]
	l.followed[n.Index] = current
	for position := old.replicas[replica].applied - 1; position >= current.replicas[replica].applied; position-- {
		undone := old.entry(position)
		l.records.at(undone.record).set(replica, int64(undone.previous))
	}
	old.replicas[replica].copies.CancelChildren(l.Dead)
	if replica == old.leader {
		l.retire(old)
	}
}

// retire ends a deposed leader's reign, and counts the writes that it alone answered as lost.
func (l *leaderBased) retire(old *log) {
	old.leaderNode().Leads = false
	old.confirmations.CancelChildren(l.Dead)
	for i := range old.replicas {
		old.replicas[i].copies.CancelChildren(l.Dead)
	}
	l.failWaiting(old, l.leaders.refusal)
	for position := old.forkedAt; position < old.end(); position++ {
		if e := old.entry(position); e.answered && !e.isSafe {
			l.lost[e.segment]++
		}
	}
}

// lead starts the followers afresh under a leader that is new, or is back.
func (l *leaderBased) lead(wal *log) {
	wal.orphaned = false
	wal.failover.Cancel()
	for replica := range wal.nodes {
		wal.noteCut(replica, &l.Network)
		l.resend(wal, replica)
	}
}
