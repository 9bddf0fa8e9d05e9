package service

import (
	"example.com/loadbook/sim/internal/effects"
	"example.com/loadbook/sim/internal/machine"
)

// A write takes effect at a service when that answers it with success, whether or not its caller still listens.
type idempotency struct {
	keyTable effects.KeyTable
	gate     *effects.Gate // nil unless the service is idempotent
}

func (s *service) startIdempotency() {
	s.keyTable = effects.NewKeyTable(&s.Cluster)
	switch {
	case s.settings.Idempotent:
		s.gate = effects.NewGate(&s.Cluster, &s.keyTable, s.enqueue)
		s.OnReply = s.gate.Leave
	case s.Topology.IsWrittenAgain(s.Name):
		s.OnReply = s.noteEffect
	}
}

func (s *service) noteEffect(write *machine.Request) {
	if write.Failure == nil {
		s.keyTable.TookEffect(write.Origin)
	}
}
