package store

import (
	"cmp"
	"math"
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/kinds/store/handover"
	"example.com/loadbook/sim/internal/kinds/store/reigns"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// leaders has who has led each shard, for the store's clients and for its measures, however they were chosen.
type leaders struct {
	reigns.Table
	handovers *handover.Watch
	refusal   *observe.Failure // at a node that does not lead

	announcing bool // the change in the nodes is the store's own
}

// startLeaders takes a function to call for each shard when a fault starts or ends, and the fields that shorten a time without a leader.
func (s *store) startLeaders(review func(*shard), relief ...string) {
	l := &s.leaders
	l.refusal = s.NewFailure(result.FailureNoLeader, "where a shard had no leader that they could reach", relief...)
	s.Memory.Watch(&l.None, &l.Two, &l.Elections)
	for i := range s.shards {
		l.AddShard(s.shards[i].nodes[0])
	}
	if s.settings.Failover != nil || s.settings.Consensus != nil {
		l.handovers = handover.NewWatch(s.World, s)
	}
	s.WatchNodes(func() {
		if l.announcing {
			return
		}
		for i := range s.shards {
			review(&s.shards[i])
			l.handovers.Review(s.shards[i].nodes)
		}
		s.Budget.Charge(4 * len(s.Nodes))
	})
}

func (s *store) HasWrites(n *machine.Node) bool { return s.locks[n.Index].Held() > 0 }
func (s *store) HandOver(leader, heir *machine.Node) bool {
	return s.replication.HandOver(leader, heir)
}

func (s *store) beginReign(n *machine.Node) {
	own, _ := s.shardOf(n)
	s.leaders.Begin(own.index, n, s.Now)
}

// countLeaders takes a test of whether a node acts as its shard's leader.
func (s *store) countLeaders(own *shard, acts func(*machine.Node) bool) {
	count := 0
	for _, n := range own.nodes {
		if acts(n) {
			count++
		}
	}
	if own.nodes[0].Phase == machine.Retired {
		count = 1 // a shard that is not in use lacks nothing
	}
	s.leaders.SetActing(own.index, count, s.Now)
}

// announce tells those who watch the store's nodes of a new leader, term or vote.
func (s *store) announce() {
	s.leaders.announcing = true
	s.NodesChanged()
	s.leaders.announcing = false
}

func (s *store) readsFrom(read *machine.Request) string {
	return cmp.Or(read.Hop.Route.ReadFrom, s.settings.ReadFrom, "leader")
}

// nodeFor sends a read to a replica that is alive and not draining, since a store's clients learn which are. If none suits, it goes to the leader.
// A hedge goes to another replica than its slow attempt did, if another suits.
func (s *store) nodeFor(query *machine.Request, own *shard) *machine.Node {
	leader := s.leaders.KnownTo(query, own.index, s.Now)
	if !query.Read {
		return leader
	}
	from := s.readsFrom(query)
	if from == "leader" {
		return leader
	}
	picked := s.pickNearest(own, func(n *machine.Node) time.Duration {
		switch {
		case from == "followers" && n == leader:
			return kernel.Never
		case query.Tries != nil && n == query.Tries.Avoid:
			return kernel.Never - 1
		case from == "nearest":
			return s.Network.Between(query.Region, n.Region)
		}
		return 0
	})
	return cmp.Or(picked, leader)
}

func (s *store) reportLeaders(span stats.Span, put observe.Put) {
	l := &s.leaders
	shards := float64(len(s.shardsIn(span)))
	if s.settings.Leaderless {
		shards = math.NaN()
	}
	put("elections", float64(l.Elections.Over(span)))
	put("no_leader", l.None.Mean(span)/shards)
	put("two_leaders", l.Two.Mean(span)/shards)
}

func (s *store) Describe(into *result.Result) {
	if s.resharder != nil {
		s.resharder.describe(into)
	}
	for i := range into.Portraits[s.Name].Leaders {
		_, into.Portraits[s.Name].Leaders[i] = s.shardOf(s.leaders.Latest(i))
	}
}
