package sim

// A write's way through CPU, lock and commit.

import "example.com/loadbook/internal/detmath"

// A lock is that of one row or record.
type lock struct {
	id      int32 // the row, or the key
	node    int32
	held    bool
	waking  int // chores still waking its waiters
	waiters []*call
	wokenAt int64
	wokenBy float64 // the tracked weight of the write that let go of it
}

func (s *server) startWrite(c *call) {
	work := nanos(s.writeWork * s.work.Next())
	if s.workUnderLock > 0 {
		c.laterWork = min(nanos(float64(work)*float64(s.workUnderLock)), work)
		work -= c.laterWork
	}
	s.nodes[c.node].compute(c, work, s.onWorked)
}

// acquire returns the step that gets a write its lock.
//
//go:noinline
func (s *server) acquire() step {
	return func(c *call) {
		l := c.lock
		if l.held {
			l.waiters = append(l.waiters, c)
			s.nodes[c.node].park(c, s.forLock)
			return
		}
		l.held = true
		if s.onLocked == nil && c.track == nil {
			s.commit(c) // all that locked would do
		} else {
			s.locked(c)
		}
	}
}

func (s *server) locked(c *call) {
	c.take(s.forLock)
	if s.onLocked == nil {
		s.commit(c)
	} else {
		s.onLocked(c)
	}
}

// commit joins the next sync, and starts it if the disk is idle.
func (s *server) commit(c *call) {
	h := &s.hosts[c.node]
	if c.track != nil {
		h.tracked++
	}
	h.unsynced.push(c)
	switch {
	case h.syncing.length == 0:
		s.startSync(h)
	case h.parkBriefly(c, s.forDisk, h.syncedAt):
		h.trackWait(c, s.forDisk)
	default:
		h.parked++
		h.park(c, s.forDisk)
	}
}

func (s *server) startSync(h *host) {
	took := h.stretch(int64(s.diskSync))
	if h.parked|h.tracked != 0 {
		s.endWaitsForDisk(h, took)
	}
	h.syncing, h.unsynced.length, h.syncedAt = h.unsynced, 0, s.e.now+took
	s.e.events.Push(h.syncedAt, &h.synced)
}

func (s *server) endWaitsForDisk(h *host, took int64) {
	for group, place := h.unsynced, 0; group.length > 0; place++ {
		c := group.pop()
		if place < h.parked {
			h.unpark(c, s.forDisk)
		}
		if c.track != nil {
			h.trackWork(c, s.syncing, int64(s.diskSync), took)
		}
	}
	h.parked, h.tracked = 0, 0
}

// finishSync returns the step for the end of a host's sync.
//
//go:noinline
func (s *server) finishSync(h *host) step {
	return func(*call) {
		durable := h.syncing
		h.syncing.length = 0
		if h.unsynced.length > 0 {
			s.startSync(h)
		}
		for durable.length > 0 {
			c := durable.pop()
			if s.workUnderLock > 0 {
				h.compute(c, c.laterWork, s.onDurable)
			} else {
				s.onDurable(c)
			}
		}
	}
}

// unlock hands a write's lock to a random waiter. PostgreSQL wakes them all and
// lets them race, so the handover costs more as the line grows. The winner
// does not wait for the losers, who still need CPU to find that they lost.
func (s *server) unlock(c *call) {
	if c.track == nil && len(c.lock.waiters) == 0 {
		c.lock.held = false
	} else {
		s.passLock(c)
	}
}

func (s *server) passLock(c *call) {
	c.giveBack(s.forLock)
	switch l := c.lock; {
	case len(l.waiters) == 0:
		l.held = false
	case s.wakeCost == 0:
		s.handOver(l)
	default:
		l.wokenAt, l.wokenBy = s.e.now, c.trackedWeight()
		s.wake(l)
	}
}

// A wakeUp is the work of waking a lock's waiters, shared evenly among some vCPUs.
type wakeUp struct {
	vcpus         int
	before, after int64 // the handover, on each
}

func (s *server) wakeUpOf(waiters int) wakeUp {
	for len(s.wakeUps) < waiters {
		n := len(s.wakeUps) + 1
		vcpus := min(n, s.settings.VCPU)
		share := nanos(float64(s.wakeCost)*detmath.Pow(float64(n), s.wakeExponent)) / int64(vcpus)
		after := min(nanos(float64(share)*float64(s.wakeOverlap)), share)
		s.wakeUps = append(s.wakeUps, wakeUp{vcpus, share - after, after})
	}
	return s.wakeUps[waiters-1]
}

// wake makes a chore for each vCPU. Those that begin now and have nothing to do after the handover make do with one.
func (s *server) wake(l *lock) {
	w, n := s.wakeUpOf(len(l.waiters)), s.nodes[l.node]
	for left := w.vcpus; left > 0; l.waking++ {
		c := s.e.newChore()
		c.lock, c.laterWork = l, w.after
		if together := min(left, n.idle); together > 0 && w.after == 0 {
			left -= together
			n.computeOn(together, c, w.before, s.onWoken)
		} else {
			left--
			n.compute(c, w.before, s.onWoken)
		}
	}
}

func (s *server) woken(c *call) {
	l := c.lock
	if c.laterWork > 0 {
		s.nodes[l.node].compute(c, c.laterWork, s.onAsleep)
	} else {
		s.e.release(c)
	}
	l.waking--
	if l.waking > 0 {
		return
	}
	if l.wokenBy > 0 {
		s.forLock.holders[s.e.stretchOf[s.e.segment]].add(s.waking, float64(l.wokenBy*float64(s.e.now-l.wokenAt)))
	}
	s.handOver(l)
}

func (s *server) handOver(l *lock) {
	last := len(l.waiters) - 1
	i := s.lottery.Below(last + 1)
	winner := l.waiters[i]
	l.waiters[i], l.waiters = l.waiters[last], l.waiters[:last]
	s.nodes[l.node].unpark(winner, s.forLock)
	s.locked(winner)
}
