package store

import (
	"example.com/loadbook/sim/internal/kinds/store/applied"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/origin"
)

// What a store does with a write that is sent again. An idempotent one gives it a version that changes nothing, so that
// it is not answered before its first attempt is as safe as any write. Any other store makes it again, and counts that.

type repeats struct {
	log        *applied.Log // nil if no write can be sent again
	part       origin.Step
	duplicates []int64 // by segment
}

// An idempotencyKey is that of a change.
type idempotencyKey struct {
	id        applied.ID // 0 if it has none
	elsewhere bool       // its first attempt was for another record, as when each attempt draws a key
}

func (s *store) startRepeats() {
	r := &s.values.repeats
	r.part, r.duplicates = origin.NewStep("part "+s.Name), make([]int64, s.Segments())
	if s.Topology.IsWrittenAgain(s.Name) {
		r.log = applied.NewLog(&s.Budget, s.values.history != nil)
		s.Memory.Grows(r.log.Bytes)
	}
}

func (s *store) idempotencyKeyOf(write *machine.Request) idempotencyKey {
	log := s.values.log
	if log == nil || !write.Origin.IsFollowed() {
		return idempotencyKey{}
	}
	e := write.Origin.EffectAt(s.values.part)
	if e.ID == 0 {
		e.ID = uint32(log.Add(write.Key, write.Origin.Segment()))
	}
	id := applied.ID(e.ID)
	return idempotencyKey{id, log.Write(id).Record != write.Key}
}

// has reports whether a replica that holds some version has had an earlier attempt at a change.
func (s *store) has(c change, held int64) bool {
	switch {
	case c.id == 0:
		return false
	case c.elsewhere:
		return s.values.log.WasMade(c.id)
	}
	return s.values.log.Has(held, c.id)
}

// ignores reports whether a change is a repeat that must change nothing.
func (s *store) ignores(c change, held int64) bool { return s.settings.Idempotent && s.has(c, held) }

// isIgnored is ignores, for a write that has its lock. Its first attempt has made the calls of its transaction.
func (s *store) isIgnored(write *machine.Request) bool {
	if !s.settings.Idempotent {
		return false
	}
	_, replica := s.shardOf(write.Node)
	c := s.changeOf(write)
	return s.ignores(c, s.records.at(c.place).at(replica))
}

// wasRejected reports whether a change must get the rejection that an earlier attempt got.
func (s *store) wasRejected(c change) bool {
	return s.settings.Idempotent && c.id != 0 && s.values.log.Write(c.id).Rejected
}

// noteMade takes a change that has got its version, at a replica that held another.
func (s *store) noteMade(c change, held int64, isIgnored bool) {
	log := s.values.log
	if isIgnored || c.id == 0 {
		log.Made(c.version, held, 0)
		return
	}
	w := log.Write(c.id)
	if s.has(c, held) && !w.Duplicated {
		w.Duplicated = true
		s.values.duplicates[w.Segment]++
	}
	w.Accepted = false // it is made afresh
	log.Made(c.version, held, c.id)
}

// tellSaga takes the version that a write has, or will have if it is made. Without a history, no version is ever lost.
func (s *store) tellSaga(write *machine.Request, version int64) {
	switch {
	case !write.Hop.Route.InSaga:
	case s.values.history == nil:
		write.Origin.CarriedOut()
	default:
		write.Origin.MayHaveWritten(s.values.history, version)
	}
}

// noteBlindWrite returns the version in which an earlier attempt stored what a change is about to, from the same read, or 0.
// Storing one value twice loses nothing of the first time, whether or not the store is idempotent.
func (s *store) noteBlindWrite(c change) int64 {
	if c.id == 0 || c.elsewhere || !c.route.ReadsFirst() {
		return 0
	}
	w := s.values.log.Write(c.id)
	if earlier := int64(w.Stored); earlier != 0 && s.values.history.Parent(earlier) == c.read {
		return earlier
	}
	w.Stored = uint32(c.version)
	return 0
}

// isFirstAnswer reports whether a write's success or rejection is news, which at an idempotent store that of a repeat is not.
func (s *store) isFirstAnswer(write *machine.Request, isRejected bool) bool {
	if !s.settings.Idempotent {
		return true
	}
	key := s.idempotencyKeyOf(write)
	if key.id == 0 {
		return true
	}
	w := s.values.log.Write(key.id)
	counted := &w.Accepted
	if isRejected {
		counted = &w.Rejected
	}
	wasCounted := *counted
	*counted = true
	return !wasCounted
}
