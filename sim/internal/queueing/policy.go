// Package queueing has the policies of a wait queue: who is served next, who is dropped, and how many are let in.
//
// Each is a file of its own, and works on any [machine.WaitQueue]. It knows no kind of part.
package queueing

import (
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// A Policy applies a part's order, queue_timeout and codel to its queues.
type Policy struct {
	// Overdue is how a request fails at its queue_timeout. A kind may word that itself.
	Overdue *observe.Failure

	settings model.QueuePolicy
	world    *machine.World
	shed     *observe.Failure // by CoDel
}

// NewPolicy takes the wait that the part's timeouts bound.
func NewPolicy(k *machine.Cluster, bounded *observe.Wait) Policy {
	p := Policy{settings: model.QueuePolicyOf(k.Board.Parts[k.Name]), world: k.World}
	if p.settings.QueueTimeout > 0 {
		p.Overdue = k.NewOverflow(bounded, result.FailureQueueTimeout, "where they waited too long in the queue", "queue_timeout")
	}
	if p.settings.CoDel != nil {
		p.shed = k.NewOverflow(bounded, result.FailureCoDel, "where CoDel dropped them from the queue", "codel.target")
	}
	return p
}

// NewOrder returns nil for the order of arrival.
func (p *Policy) NewOrder() *Order {
	switch p.settings.Order {
	case "lifo":
		return &Order{discipline: lifo{}, mayStarve: MayStarve(p.settings)}
	case "priority":
		return &Order{discipline: priority{}, mayStarve: MayStarve(p.settings)}
	case "fair":
		return &Order{discipline: &fair{lastTurns: make([]uint64, len(p.world.Board.Flows)+1)}}
	}
	return nil
}

// MayStarve reports whether a request can wait for ever in a queue that keeps moving.
func MayStarve(p model.QueuePolicy) bool {
	return (p.Order == "lifo" || p.Order == "priority") && p.QueueTimeout == 0 && p.CoDel == nil
}

// SetOrder gives a queue the part's order, unless that is fifo. Any requests that pass a test, which may be nil, go before all others.
func (p *Policy) SetOrder(q *machine.WaitQueue, isUrgent func(*machine.Request) bool) {
	if o := p.NewOrder(); o != nil {
		o.isUrgent = isUrgent
		q.SetOrder(o)
	}
}

// LimitWaits gives a queue the part's timeouts. Queues that wait for the same thing at one node share a backlog.
func (p *Policy) LimitWaits(q *machine.WaitQueue, backlog *Backlog) {
	SetTimeout(p.world, q, p.settings.QueueTimeout, p.Overdue)
	if p.settings.CoDel != nil {
		q.Watch(newCoDel(p.world, q, p.settings.CoDel, backlog, p.shed))
	}
}
