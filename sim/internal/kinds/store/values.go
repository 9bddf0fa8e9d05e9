package store

import (
	"fmt"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/kinds/store/history"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/topology"
)

// What a write does to its record's value. Every replication takes a write through changeOf, decide, setCurrent and acknowledge.

type values struct {
	repeats
	// history is nil if no write looks at a value and none can be lost, so that only their sum is needed.
	history        *history.History
	last           int64 // version
	needsLastReads bool

	conflict, rejection *observe.Failure

	added stats.Counter // to the records' current versions
	// These are by segment. Where there is a history, kept and lost are known only once the run is settled.
	kept, lost, accepted, rejected, conflicts []int64
}

// A change is what a write asks of its record. It may outlive its request.
type change struct {
	idempotencyKey
	route   *topology.Route // which has its add and its update
	read    int64           // the version that its request last read, unless it is atomic
	version int64           // that it will have, or 0 if it takes the next when it is made
	place   int32
	segment int32
}

func (s *store) startValues() {
	v := &s.values
	for _, bySegment := range []*[]int64{&v.kept, &v.lost, &v.accepted, &v.rejected, &v.conflicts} {
		*bySegment = make([]int64, s.Segments())
	}
	s.Memory.Watch(&v.added)
	s.onDeclined = func(write *machine.Request) { s.decline(write, write.Failure) }

	v.conflict = s.NewFailure(result.FailureConflict, "where another write had changed the record since they read it")
	v.rejection = s.NewFailure(result.FailureRejected, "where the record was at its floor", "start_value", "floor")
	v.rejection.Answer = true
	for _, r := range s.Topology.WritesTo(s.Name) {
		v.needsLastReads = v.needsLastReads || r.ReadsFirst()
		if r.Update == model.IfUnchanged {
			v.conflict.Settings = append(v.conflict.Settings, r.Name+".update")
		}
	}

	_, isLeaderBased := s.replication.(*leaderBased)
	mayFailOver := s.settings.Failover != nil && len(s.Board.Faults) > 0
	if v.needsLastReads || s.settings.Floor != nil || !isLeaderBased || mayFailOver || s.resharder != nil {
		v.history = history.New(s.settings.StartValue)
		s.records.size++ // for the current version
		s.Memory.Grows(v.history.Bytes)
	}
	s.startRepeats()
}

// changeOf takes a request that has not read its record to have found it unwritten.
func (s *store) changeOf(write *machine.Request) change {
	c := change{idempotencyKey: s.idempotencyKeyOf(write), route: write.Hop.Route, place: s.records.placeOf(write.Key), segment: s.segmentOf(write)}
	if s.values.needsLastReads && c.route.ReadsFirst() {
		if read := write.LastRead(s); s.values.history.Has(read) {
			c.read = read
		}
	}
	return c
}

// segmentOf counts a write where its request arrived. In a batch, that may be either side of the run's end.
func (s *store) segmentOf(write *machine.Request) int32 {
	cooldown := int32(len(s.Marks))
	if write.Late > 0 {
		return cooldown
	}
	return min(write.Segment, cooldown-1)
}

// base returns the version that a change adds to, at a replica that holds some version.
func (c *change) base(held int64) int64 {
	if c.route.ReadsFirst() {
		return c.read
	}
	return held
}

// check returns the rejection or the conflict that a change meets at a replica that holds some version, or nil.
func (s *store) check(c change, held int64) *observe.Failure {
	switch v, floor := &s.values, s.settings.Floor; {
	case s.ignores(c, held):
	case s.wasRejected(c), floor != nil && v.history.Value(c.base(held))+c.route.Add < *floor:
		return v.rejection
	case c.route.Update == model.IfUnchanged && c.read != held:
		return v.conflict
	}
	return nil
}

// checkEarly is check, for a write that has just got its lock, and has not yet made its calls or used the disk.
func (s *store) checkEarly(write *machine.Request) *observe.Failure {
	if s.settings.Floor == nil && !s.values.needsLastReads {
		return nil
	}
	_, replica := s.shardOf(write.Node)
	c := s.changeOf(write)
	return s.check(c, s.records.at(c.place).at(replica))
}

func (s *store) nextVersion() int64 {
	v := &s.values
	v.last++
	if v.history != nil {
		v.history.Reserve()
	}
	return v.last
}

// decide makes the version that follows from a change at a replica that holds some version, or says why there is none.
func (s *store) decide(c change, held int64) (int64, *observe.Failure) {
	v := &s.values
	if v.history != nil {
		if why := s.check(c, held); why != nil {
			return 0, why
		}
	}
	if c.version == 0 {
		c.version = s.nextVersion()
	}
	base, add := c.base(held), c.route.Add
	if v.log != nil {
		isIgnored := s.ignores(c, held)
		s.noteMade(c, held, isIgnored)
		if isIgnored {
			base, add = held, 0
		} else if earlier := s.noteBlindWrite(c); earlier != 0 {
			v.history.Repeat(c.version, earlier)
			return c.version, nil
		}
	}
	if v.history == nil {
		v.added.N += add
		v.kept[c.segment] += add
	} else {
		v.history.Make(c.version, base, add, c.segment)
	}
	return c.version, nil
}

// setCurrent notes the version of a record that counts: the leader's, or the newest where there is none. A failover may set an older one.
func (s *store) setCurrent(place int32, version int64) {
	v := &s.values
	if v.history == nil {
		return
	}
	record := s.records.at(place)
	if record.hasMoved() {
		return
	}
	v.added.N += v.history.Value(version) - v.history.Value(record.current())
	if s.Now >= s.End {
		v.history.Supersede(record.current(), version, int32(len(s.Marks)))
	}
	record.setCurrent(version)
}

// acknowledge notes that a write is about to be answered with success.
func (s *store) acknowledge(write *machine.Request, version int64) {
	v := &s.values
	if s.isFirstAnswer(write, false) && (v.history == nil || v.history.Answer(version)) {
		v.accepted[s.segmentOf(write)]++
	}
	write.KeepPromises(s, version)
	s.tellUnlessCarried(write, version)
}

// decline answers a write with a rejection or a conflict. The node has served it, so it is no refusal.
func (s *store) decline(write *machine.Request, why *observe.Failure) {
	s.countDeclined(write, why)
	write.Failure = why
	write.ReleaseAll()
	machine.Reply(write)
}

func (s *store) countDeclined(write *machine.Request, why *observe.Failure) {
	if why == s.values.conflict {
		s.values.conflicts[s.segmentOf(write)]++
		return
	}
	if s.isFirstAnswer(write, true) {
		s.values.rejected[s.segmentOf(write)]++
	}
	write.KeepPromises(s, 0) // there is nothing for a read to lack
}

// settleValues finds the writes that the records have in the end.
func (s *store) settleValues() {
	v := &s.values
	if v.history == nil {
		return
	}
	for place := range s.records.count {
		if record := s.records.at(place); !record.hasMoved() {
			v.history.Keep(record.current(), v.kept)
		}
	}
	v.history.CountLost(v.lost)
}

// auditValues checks that the total is made of versions that the replicas really hold.
func (s *store) auditValues() error {
	for place := int32(0); s.values.history != nil && place < s.records.count; place++ {
		if record := s.records.at(place); !record.hasMoved() && !record.isHeld() {
			return fmt.Errorf("%w: no replica of %s holds a version that counts in its total", kernel.ErrInvariant, s.Name)
		}
	}
	return nil
}

func (s *store) reportValues(span stats.Span, put observe.Put) {
	v := &s.values
	added := v.added.At(span.To)
	if span.To == s.Whole().To {
		added = stats.Span{From: -1, To: span.To}.Sum(v.kept) // with the writes that were still under way
	}
	put("total", float64(float64(s.settings.StartValue)*float64(s.keys.Count()))+float64(added))
	put("accepted", float64(span.Sum(v.accepted)))
	put("rejected", float64(span.Sum(v.rejected)))
	put("conflicts", float64(span.Sum(v.conflicts)))
	put("duplicates", float64(span.Sum(v.duplicates)))
	put("lost_updates", float64(span.Sum(v.lost)))
}
