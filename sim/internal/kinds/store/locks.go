package store

import (
	"errors"
	"fmt"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/server"
)

// lock finds a write its lock. A copy needs none, since the write that it copies had it.
func (s *store) lock(write *machine.Request) {
	if write.Background {
		s.Commit(write)
		return
	}
	s.lockOf(write.Node, write.Key).Acquire(write, s.onLocked)
}

// lockOf returns a lock that must be acquired at once.
func (s *store) lockOf(n *machine.Node, key int64) *server.Lock {
	return s.LockOf(&s.locks[n.Index], n, key)
}

func (s *store) locked(write *machine.Request) {
	switch {
	case s.hasLeft(write):
		write.After(0, s.onLeft) // not at once, or a long queue for the lock would nest
	case write.Node.Draining && s.leaders.handovers.IsUnderWay(write.Node):
		write.After(0, func(write *machine.Request) { s.Refuse(write, s.leaders.refusal) })
	default:
		s.replication.locked(write)
	}
}

func (s *store) Audit() error {
	for i := range s.locks {
		if s.locks[i].Held() > 0 {
			return fmt.Errorf("%w: a lock of %s was not given back", kernel.ErrInvariant, s.Name)
		}
	}
	return errors.Join(s.auditValues(), s.Server.Audit())
}
