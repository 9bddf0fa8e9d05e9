package store

import (
	"time"

	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/calls"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/kinds/store/history"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// leaderless is the replication of a store in which every query goes to all of its shard's replicas.
type leaderless struct {
	*store
	rounds   pool.Pool[round]
	hints    []hints // by node
	withheld []withheldHint
	owed     int64 // hints, in all
	delaying *observe.Stage

	onDelayed machine.Step
}

// A round is one query's legs.
type round struct {
	calls.Join
	owner *leaderless
	query *machine.Request // is nil once the round is settled

	write           bool
	change          change
	segment         int32 // in which it was sent
	size            int64
	firstAt, lastAt time.Duration // when the first replica had the write, and the latest; the first is never if none has
	hinted          int
}

func newLeaderless(s *store) *leaderless {
	l := &leaderless{store: s, hints: make([]hints, len(s.Nodes))}
	l.delaying = s.NewStage(result.StageReplicationDelay, "the replication delay", "replication_delay", "write_quorum")
	l.onDelayed = l.sendLeg
	s.WatchNodes(l.releaseHints)
	s.Dead.Settings = s.Settings("write_quorum", "read_quorum", "replicas")
	const bytesPerHint = 150
	s.Memory.Grows(func() int64 { return bytesPerHint * l.owed })
	return l
}

func (l *leaderless) read(leg *machine.Request)     { l.fetch(leg) }
func (l *leaderless) crash(*shard, int)             {}
func (l *leaderless) locked(write *machine.Request) { l.Commit(write) }

func (l *leaderless) HandOver(_, _ *machine.Node) bool { return false }

func (l *leaderless) leaderOf(own *shard) *machine.Node {
	return l.pickNearest(own, func(n *machine.Node) time.Duration {
		if l.Network.Reaches(nil, n) {
			return 0
		}
		return kernel.Never
	})
}

// send gives a write straight to the nearest live replica. The others' legs are copies, and take the replication delay.
func (l *leaderless) send(query *machine.Request, to *shard) {
	r := l.rounds.Get()
	*r = round{Join: calls.Quorum(max(l.settings.ReadQuorum, 1), len(to.nodes)), owner: l, query: query, firstAt: kernel.Never}
	direct := l.pickNearest(to, func(n *machine.Node) time.Duration { return l.Network.Between(query.Region, n.Region) })
	if !query.Read {
		r.Join, r.write = calls.Quorum(l.writeQuorum, len(to.nodes)), true
		r.change, r.segment, r.size = l.changeOf(query), l.Segment, query.Size
		r.change.version = l.nextVersion()
		l.tellSaga(query, r.change.version)
	}
	for _, n := range to.nodes {
		leg := query.Child(l.legHop(query.Hop), r, "leg")
		leg.Node, leg.Value = n, r.change.version
		if n.Draining && l.canSpareDraining(to, r.write) {
			leg.Failure = l.Dead
			leg.After(0, machine.TellWaiter)
		} else if r.write && n != direct && l.delays.Mean > 0 {
			leg.Track.Enter(l.delaying)
			leg.After(l.delays.To(n, l.Now), l.onDelayed)
		} else {
			l.sendLeg(leg)
		}
	}
}

// canSpareDraining reports whether a shard has a quorum without its draining nodes, which are then treated as dead.
func (l *leaderless) canSpareDraining(own *shard, write bool) bool {
	missing := max(l.settings.ReadQuorum, 1)
	if write {
		missing = l.writeQuorum
	}
	for _, n := range own.nodes {
		if !n.Down && !n.Draining {
			missing--
		}
	}
	return missing <= 0
}

func (l *leaderless) sendLeg(leg *machine.Request) {
	l.SendTo(leg, leg.Node)
	if r, isHeard := leg.Waiter.(*round); isHeard && leg.HasVanished() {
		l.withholdHint(r, leg)
	}
}

// changeOfLeg works a write's change out again only for a leg that has outlived its round.
func (l *leaderless) changeOfLeg(leg *machine.Request) change {
	if r, isAwaited := leg.Waiter.(*round); isAwaited {
		return r.change
	}
	c := l.changeOf(leg)
	c.version = leg.Value
	return c
}

func (l *leaderless) durable(leg *machine.Request) {
	c := l.changeOfLeg(leg)
	if leg.Failure = l.apply(c, leg.Node); leg.Failure == nil {
		leg.KeepPromises(l.store, c.version)
		l.setVersion(leg, c.version)
	}
	leg.ReleaseAll()
	machine.Reply(leg)
}

// apply lets the newest version win, in whatever order they come. The first replica to commit a write
// works out its value, or declines it, and the others follow. So two replicas can each add to the same old value.
func (l *leaderless) apply(c change, n *machine.Node) *observe.Failure {
	_, replica := l.shardOf(n)
	record, v := l.records.at(c.place), &l.values
	if v.history.Fate(c.version) == history.Undecided {
		switch _, why := l.decide(c, record.at(replica)); why {
		case v.rejection:
			v.history.SetFate(c.version, history.Rejected)
		case v.conflict:
			v.history.SetFate(c.version, history.Conflicted)
		}
	}
	switch v.history.Fate(c.version) {
	case history.Rejected:
		return v.rejection
	case history.Conflicted:
		return v.conflict
	}
	record.set(replica, max(record.at(replica), c.version))
	if c.version > record.current() {
		l.setCurrent(c.place, c.version)
	}
	return nil
}

func (r *round) Answered(leg *machine.Request) {
	l, query, last, why := r.owner, r.query, leg.Node, leg.Failure
	switch {
	case !r.write:
	case why == nil:
		r.landed(l.Now - leg.Back)
	case why == l.Dead:
		l.hint(r, leg.Node)
	}
	isDeclined := why == l.values.rejection || why == l.values.conflict
	settles := (r.Hear(&leg.Outcome) || isDeclined) && query != nil
	leg.Release()
	if !settles {
		r.endIfDone()
		return
	}
	result := r.Outcome
	query.ForgetVanished()
	switch {
	case isDeclined:
		result.Failure = why
		l.countDeclined(query, why)
	case r.write && result.Failure == nil:
		l.acknowledge(query, r.change.version)
		query.CountDelivery()
		query.ShieldChildren()
	}
	r.query = nil
	r.endIfDone()
	l.setVersion(query, result.Value)
	calls.AfterLegs(query, last, result.Failure)
}

func (r *round) landed(at time.Duration) { r.firstAt, r.lastAt = min(r.firstAt, at), max(r.lastAt, at) }

func (r *round) endIfDone() {
	if r.Unheard > 0 || r.hinted > 0 {
		return
	}
	if r.firstAt != kernel.Never {
		r.owner.lag.Record(r.segment, r.lastAt-r.firstAt)
	}
	r.owner.rounds.Put(r)
}
