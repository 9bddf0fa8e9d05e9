// Package store runs a table of keyed records, split into shards that each have replicas. It knows no other kind.
//
// The store itself finds a query its shard, reads records and locks them. How a write reaches the replicas is up to
// its [replication], which has a leader, elects one by consensus, or has none.
package store

import (
	"time"

	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/kinds/store/delay"
	"example.com/loadbook/sim/internal/kinds/store/promises"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/routing"
	"example.com/loadbook/sim/internal/server"
)

type store struct {
	server.Server
	settings    *model.Store
	replication replication
	writeQuorum int
	placer      *routing.Placer
	shards      []shard
	keys        routing.KeySet
	records     records
	values      values
	leaders     leaders
	locks       []server.LockTable // by node
	delays      delay.Delays
	resharder   *resharder // nil if its shards are fixed

	legHops map[*machine.Hop]*machine.Hop
	splits  pool.Pool[split]

	isRead   bool
	promises promises.Table
	answers  observe.ReadStats
	lag      stats.Times
	lost     []int64 // by segment

	onFetched, onLocked, onCalled, onCopyTaken, onDeclined, onLeft machine.Step
}

type shard struct {
	index   int
	nodes   []*machine.Node // by replica
	queries stats.Counter
}

// A replication is how a shard's replicas take queries, and come to have the same writes.
type replication interface {
	// send takes a query for one key to a shard's replicas.
	send(query *machine.Request, to *shard)
	// read takes a read that has its connection at a replica.
	read(query *machine.Request)
	// locked takes a write that holds its record's lock, and durable one that its replica has committed.
	locked(write *machine.Request)
	durable(write *machine.Request)
	// leaderOf returns the node whose records count now, or nil if there is none. Without leaders, it is any that responds.
	leaderOf(own *shard) *machine.Node

	// HandOver is that of a [handover.Owner].
	HandOver(leader, heir *machine.Node) bool

	crash(own *shard, replica int)
	revive(own *shard, replica int)
	// settle gives up on the writes that a dead node never got, and counts their lag as the time until the others had them.
	settle()
}

// Start returns a running store.
func Start(w *machine.World, name string, settings *model.Store) machine.Part {
	shards, replicas := max(settings.Shards, 1), max(settings.Replicas, 1)
	s := &store{settings: settings, records: records{replicas: replicas, size: 1 + replicas}, legHops: map[*machine.Hop]*machine.Hop{}}
	s.Init(w, name, s.Connect, "record")
	s.Trip.Settings = s.Settings("regions", "read_quorum", "write_quorum")
	s.placer = s.newPlacer(shards)
	s.locks, s.delays = make([]server.LockTable, len(s.Nodes)), delay.New(&s.Cluster, settings)
	s.answers, s.lag, s.lost = w.NewReadStats(), stats.NewTimes(w.Segments()), make([]int64, w.Segments())
	s.Memory.Grows(s.records.bytes)
	s.Memory.Grows(s.lag.Bytes)
	s.Memory.Grows(s.promises.Bytes)
	s.keys, s.isRead = routing.NewKeySet(w.Topology, name), w.Topology.IsRead(name)

	s.shards = make([]shard, len(s.Nodes)/replicas)
	for i := range s.shards {
		s.shards[i] = shard{index: i, nodes: s.Nodes[i*replicas:][:replicas]}
		s.Memory.Watch(&s.shards[i].queries)
	}
	s.writeQuorum = max(settings.WriteQuorum, 1)
	switch {
	case settings.Leaderless:
		s.replication = newLeaderless(s)
	case settings.Consensus != nil:
		s.writeQuorum = replicas/2 + 1
		s.replication = newConsensual(s)
	default:
		s.replication = newLeaderBased(s)
	}
	if model.CanScale(w.Board, name) {
		s.resharder = newResharder(s, shards)
	}
	s.startValues()
	s.onFetched, s.onLocked, s.onCopyTaken = s.fetched, s.locked, s.AfterUpload(s.StartWrite)
	s.onLeft, s.onCalled = s.redirect, s.commitUnlessFailed
	s.Owner = server.Owner{OnRead: s.replication.read, OnWorked: s.lock, OnDurable: s.durable}
	return s
}

func (s *store) shardOf(n *machine.Node) (own *shard, replica int) {
	return &s.shards[int(n.Index)/s.records.replicas], int(n.Index) % s.records.replicas
}

// Send ignores a node that the caller picked: the key decides where a request goes.
func (s *store) Send(r *machine.Request) {
	if r.Weight > 1 {
		s.sendEach(r)
		return
	}
	own := s.shardFor(r.Key)
	own.queries.N++
	s.replication.send(r, own)
}

// pickNearest returns one of a shard's nodes with the lowest distance, or nil if all are dead or draining.
func (s *store) pickNearest(own *shard, distance func(n *machine.Node) time.Duration) *machine.Node {
	var nearest [maxReplicas]*machine.Node
	count, least := 0, kernel.Never
	for _, n := range own.nodes {
		d := distance(n)
		if n.Down || n.Draining || d > least {
			continue
		}
		if d < least {
			count, least = 0, d
		}
		nearest[count] = n
		count++
	}
	return nearest[s.Picks.Below(count)]
}

func (s *store) fetch(r *machine.Request) { s.ReadRows(r, 1, s.onFetched) }

func (s *store) fetched(r *machine.Request) {
	if s.hasLeft(r) {
		s.redirect(r)
		return
	}
	_, replica := s.shardOf(r.Node)
	r.ReleaseAll()
	s.setVersion(r, s.records.find(r.Key).at(replica))
	machine.PassOnAndReply(r)
}

// setVersion gives a request the version that it read or made, unless a store before this one has.
func (s *store) setVersion(r *machine.Request, version int64) {
	if r.Source == nil {
		r.Value, r.Source = version, &s.answers
	}
}

// transact makes a write's calls, if it has any, as a transaction: it holds its lock and connection through them.
func (s *store) transact(write *machine.Request) {
	if write.Hop.Calls == nil || s.isIgnored(write) {
		s.Commit(write)
		return
	}
	write.Await(s.onCalled)
	write.Hop.Calls.MakeInTransaction(write)
}

// commitUnlessFailed rolls the write back if one of its calls failed.
func (s *store) commitUnlessFailed(write *machine.Request) {
	if write.Failure == nil {
		s.Commit(write)
		return
	}
	write.ReleaseAll()
	machine.Reply(write)
}

// answerWrite ends a transaction that has succeeded.
func (s *store) answerWrite(write *machine.Request) {
	write.ReleaseAll()
	if write.Hop.Next == nil {
		machine.Reply(write) // it has made its calls already
	} else {
		machine.PassOnAndReply(write)
	}
}

// workOn takes a copy of a write through its node's link, CPU and disk. Its waiter is told then, or when the node dies.
func (s *store) workOn(task *machine.Request) {
	task.SetHost(task.Node)
	task.Node.UnlessHung(task, s.onCopyTaken)
}

// durable hands a copy of a write to whatever sent it.
func (s *store) durable(write *machine.Request) {
	switch {
	case write.Background:
		machine.TellWaiter(write)
	case s.hasLeft(write): // its node no longer leads, or its lock would have held the key back
		s.Refuse(write, s.Dead)
	default:
		s.replication.durable(write)
	}
}

func (s *store) Crash(n *machine.Node) {
	s.Server.Crash(n)
	s.replication.crash(s.shardOf(n))
}

func (s *store) Revive(n *machine.Node) { s.replication.revive(s.shardOf(n)) }

func (s *store) Settle() {
	s.replication.settle()
	s.settleValues()
}

func (s *store) Report(span stats.Span, put observe.Put) {
	s.Cluster.Report(span, put)
	loads := make([]int64, len(s.shardsIn(span)))
	for i := range loads {
		loads[i] = s.shards[i].queries.Over(span)
	}
	put("skew", routing.Skew(loads))
	put("lag", stats.Summarize(span, &s.lag).P99)
	put("lost", float64(span.Sum(s.lost)))
	put("stale_reads", observe.StaleShare(span, &s.answers))
	s.reportValues(span, put)
	s.reportLeaders(span, put)
	s.reportMoves(span, put)
}

func (s *store) Detail(span stats.Span, into *result.Span) {
	into.Samples[result.Column{Subject: s.Name, Measure: "lag"}] = stats.Summarize(span, &s.lag).Count
	into.Samples[result.Column{Subject: s.Name, Measure: "stale_reads"}] = s.answers.Judged(span)
}
