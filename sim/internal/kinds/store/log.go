package store

import (
	"time"
	"unsafe"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
)

// A log has a shard's writes under one leader, by position, from the first that some replica lacks.
type log struct {
	*shard
	leader   int        // the replica
	replicas []replica  // the leader's included
	entries  []logEntry // those before skipped are done with
	skipped  int
	first    int64 // the position of entries[skipped]

	awaitingQuorum machine.WaitQueue
	confirmations  machine.Request // the scope of those on their way to the leader
	failover       kernel.Timer
	orphaned       bool // its leader has been out of reach for long enough to be replaced

	isDeposed bool  // another log has taken its place
	forkedAt  int64 // the first position that the other lacked
}

// A replica is one node's place in a log.
type replica struct {
	owner *leaderBased
	log   *log
	index int
	node  *machine.Node

	applied    int64           // it has all the writes before this position
	backlogEnd int64           // of the writes that it had missed when it was last caught up
	copies     machine.Request // the scope of those on their way to it, or in its CPU and disk
	isCut      bool            // from the leader
}

type logEntry struct {
	write             *machine.Request // while it waits for its quorum
	at, lastAt        time.Duration    // when the leader had it, and when the latest follower did
	size              int64
	record, segment   int32
	version, previous uint32
	durableAt         uint16 // a bit for each replica, which may still lack an earlier write
	confirmedBy       uint16 // a bit for each follower that the leader knows to have applied it
	isSafe            bool   // from a failover, since its key has moved to another shard
	answered, copied  bool
}

func (l *leaderBased) newLog(own *shard, leader int) *log {
	wal := &log{shard: own, leader: leader, replicas: make([]replica, len(own.nodes))}
	for i, n := range own.nodes {
		wal.replicas[i] = replica{owner: l, log: wal, index: i, node: n}
	}
	wal.awaitingQuorum.Init(l.forQuorum, wal.leaderNode())
	wal.failover.Target = kernel.Func(func() { l.replaceLeader(wal) })
	return wal
}

func (wal *log) leaderNode() *machine.Node { return wal.nodes[wal.leader] }
func (wal *log) end() int64                { return wal.first + int64(len(wal.entries)-wal.skipped) }
func (wal *log) entry(position int64) *logEntry {
	return &wal.entries[wal.skipped+int(position-wal.first)]
}

func (l *leaderBased) logBytes() int64 {
	var entries int64
	for _, n := range l.Nodes {
		if n.Leads {
			entries += int64(cap(l.followed[n.Index].entries))
		}
	}
	return entries * int64(unsafe.Sizeof(logEntry{}))
}

// append gives a write its version at the leader, and sends it to the followers that are alive.
func (l *leaderBased) append(wal *log, write *machine.Request, place int32, version int64) *logEntry {
	record, position := l.records.at(place), wal.end()
	wal.entries = append(wal.entries, logEntry{
		at: l.Now, lastAt: l.Now, size: write.Size, record: place, segment: l.Segment,
		version: uint32(version), previous: uint32(record.at(wal.leader)),
	})
	record.set(wal.leader, version)
	if !wal.isDeposed {
		l.setCurrent(place, version)
	}
	wal.replicas[wal.leader].applied = position + 1
	for i := range wal.replicas {
		if f := &wal.replicas[i]; i != wal.leader && !f.node.Down && l.followed[f.node.Index] == wal {
			f.ship(position, copyArrived)
		}
	}
	return wal.entry(position)
}

// trim forgets the writes that every replica has and that await no quorum, and counts their lag.
// A deposed log keeps its writes, to undo them.
func (l *leaderBased) trim(wal *log) {
	if wal.isDeposed {
		return
	}
	everywhere := wal.end()
	for i := range wal.replicas {
		everywhere = min(everywhere, wal.replicas[i].applied)
	}
	for wal.first < everywhere && wal.entry(wal.first).write == nil {
		done := wal.entry(wal.first)
		l.lag.Record(done.segment, done.lastAt-done.at)
		wal.first++
		wal.skipped++
	}
	if wal.skipped > len(wal.entries)/2 {
		kept := copy(wal.entries, wal.entries[wal.skipped:])
		wal.entries, wal.skipped = wal.entries[:kept], 0
	}
}

func (l *leaderBased) settle() {
	for _, n := range l.Nodes {
		if wal := l.followed[n.Index]; wal.isDeposed && n == wal.leaderNode() {
			l.retire(wal)
		}
	}
	for _, wal := range l.logs {
		for _, left := range wal.entries[wal.skipped:] {
			if left.copied {
				l.lag.Record(left.segment, left.lastAt-left.at)
			}
		}
	}
}
