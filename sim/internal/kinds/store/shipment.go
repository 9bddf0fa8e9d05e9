package store

import (
	"math/bits"

	"example.com/loadbook/sim/internal/machine"
)

// How a leader's writes reach its followers, in order. A copy of a write, or word of it on its way back, is a
// background task. Its waiter is the follower, and its value is the write's position in the log.

// replayWindow is how many of the writes that a node missed it works on at once.
const replayWindow = 1000

// newTask returns one about the write at a position, in some scope.
func (f *replica) newTask(position int64, scope *machine.Request) *machine.Request {
	task := f.owner.NewBackgroundTask()
	task.Waiter, task.Node, task.Value = f, f.node, position
	scope.Adopt(task)
	return task
}

func (f *replica) newCopy(position int64) *machine.Request {
	task := f.newTask(position, &f.copies)
	task.Size = f.log.entry(position).size
	return task
}

// endTask returns what a task was about. It reports false if that was cancelled.
func endTask(task *machine.Request) (follower *replica, position int64, isWanted bool) {
	follower, position, isWanted = task.Waiter.(*replica), task.Value, task.Cancelled == nil
	task.Release()
	return follower, position, isWanted
}

// hearsFromLeader is false for what a leader had on the way when it died, which never arrives, and for a backlog that a cut has stopped.
func (f *replica) hearsFromLeader() bool {
	return !f.log.leaderNode().Down && !f.node.Down && !f.isCut
}

func (f *replica) ship(position int64, arrive machine.Step) {
	l, task := f.owner, f.newCopy(position)
	task.SendFrom(f.log.leaderNode())
	l.channel.Send(task, f.node, l.delays.To(f.node, l.Now), arrive)
}

func copyArrived(task *machine.Request) {
	if f := task.Waiter.(*replica); task.Cancelled == nil && f.hearsFromLeader() {
		f.owner.workOn(task)
	} else {
		task.Release()
	}
}

// resend starts a follower afresh, since what it was sent may have been lost, and so may its confirmations.
func (l *leaderBased) resend(wal *log, replica int) {
	f := &wal.replicas[replica]
	f.copies.CancelChildren(l.Dead)
	if replica == wal.leader || f.node.Down || l.followed[f.node.Index] != wal || !l.hasLiveLeader(wal) {
		return
	}
	for position := wal.first; position < f.applied; position++ {
		if wal.entry(position).write != nil {
			f.confirm(position)
		}
	}
	l.catchUp(wal, replica)
}

// catchUp sends a follower every write that it lacks, as one stream.
func (l *leaderBased) catchUp(wal *log, replica int) {
	f := &wal.replicas[replica]
	f.backlogEnd = wal.end()
	for position := f.applied; position < f.backlogEnd; position++ {
		wal.entry(position).durableAt &^= 1 << replica
	}
	if f.applied < f.backlogEnd {
		f.ship(f.applied, backlogArrived)
	}
}

func backlogArrived(task *machine.Request) {
	if f, first, isWanted := endTask(task); isWanted {
		for position := first; position < min(first+replayWindow, f.backlogEnd); position++ {
			f.replay(position)
		}
	}
}

// replay has a follower work on a write of its backlog.
func (f *replica) replay(position int64) {
	if f.hearsFromLeader() {
		f.owner.workOn(f.newCopy(position))
	}
}

// Answered is told that a copy is durable. The follower applies all that it now has without a gap.
func (f *replica) Answered(task *machine.Request) {
	_, position, isWanted := endTask(task)
	if !isWanted {
		return
	}
	if next := position + replayWindow; next < f.backlogEnd {
		f.replay(next)
	}
	l, wal, bit := f.owner, f.log, uint16(1)<<f.index
	wal.entry(position).durableAt |= bit
	for end := wal.end(); f.applied < end; f.applied++ {
		entry := wal.entry(f.applied)
		if entry.durableAt&bit == 0 {
			break
		}
		entry.lastAt, entry.copied = l.Now, true
		l.records.at(entry.record).set(f.index, int64(entry.version))
		if entry.write != nil {
			f.confirm(f.applied)
		}
	}
	l.trim(wal)
}

// confirm tells the leader that a follower has applied a write.
func (f *replica) confirm(position int64) {
	task := f.newTask(position, &f.log.confirmations)
	task.SendFrom(f.node)
	f.owner.channel.Send(task, f.log.leaderNode(), 0, confirmed)
}

func confirmed(task *machine.Request) {
	f, position, isWanted := endTask(task)
	l, wal := f.owner, f.log
	if !isWanted || position < wal.first || wal.entry(position).write == nil {
		return
	}
	entry := wal.entry(position)
	entry.confirmedBy |= 1 << f.index
	if 1+bits.OnesCount16(entry.confirmedBy) == l.writeQuorum {
		wal.awaitingQuorum.Remove(entry.write)
		l.succeed(wal, entry, entry.write)
	}
}
