// Package service runs a part that works on each request, and then passes it on. It knows no other kind.
package service

import (
	"fmt"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/calls"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/queueing"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/scaling"
)

type service struct {
	machine.Cluster
	fleet
	settings         *model.Service
	works, latencies times
	hasPool          bool            // its threads are limited
	onlyWaits        bool            // it has a latency, and no work or stall that could hold a vCPU
	forThread        *observe.Wait   // nil if it has no threads
	limits           *adaptiveLimits // nil if it has none
	idempotency
	lingering *observe.Stage
	legs      *calls.Caller // nil if it passes requests straight on
	fan       *calls.Fan    // nil unless it fans out

	onThread, onWorked, onServed machine.Step
}

// Start returns a running service.
func Start(w *machine.World, name string, settings *model.Service) machine.Part {
	s := &service{settings: settings}
	s.Init(w, name, s.serve)
	s.group = scaling.NewGroup(&s.Cluster)
	s.works, s.latencies = newTimes(settings, w.Stream(name, "work")), newTimes(settings, w.Stream(name, "latency"))
	s.onThread, s.onWorked, s.onServed = s.work, s.passOn, s.passOn
	s.WriteWork.Settings = s.Settings("work", "item_work")
	if settings.Latency > 0 {
		s.onWorked, s.lingering = s.linger, s.NewStage(result.StageLatency, "its latency", "latency")
		s.onlyWaits = settings.Work == 0 && settings.ItemWork == nil && settings.Stalls == nil
	}
	// A service has threads even with no limit on them, if it must know how many requests are under way at a node.
	if settings.Threads > 0 || s.CanScale() || settings.Contention > 0 || settings.AdaptiveLimit != nil {
		s.addThreads()
	}
	s.addQueues()
	if settings.Contention > 0 {
		s.addContention()
	}
	s.startFleet()
	if settings.AdaptiveLimit != nil {
		s.limits = newAdaptiveLimits(&s.Cluster, settings.AdaptiveLimit)
		s.onThread = s.limits.begin(s.onThread)
	}
	s.startIdempotency()
	if settings.FanOut > 1 || settings.HedgeAfter > 0 {
		s.legs = calls.NewCaller(w, name, s.Memory, name, calls.Policy{HedgeAfter: settings.HedgeAfter})
		s.legs.Picks = new(w.Stream(name, "fan out"))
	}
	if settings.FanOut > 1 {
		s.fan = calls.NewFan(settings.FanOut, s.legs)
	}
	return s
}

// addThreads has a request hold a thread from its arrival until its answer.
func (s *service) addThreads() {
	s.forThread = s.NewWait(result.StageThread, "a thread", "threads", "nodes")
	s.EquipNodes(func(n *machine.Node) {
		n.Threads = new(machine.Resource)
		n.Threads.Init(model.ThreadsOf(s.settings), s.forThread, n)
		n.Threads.OnRelease = func(r *machine.Request) {
			if s.limits != nil {
				s.limits.finish(r)
			}
			n.Threads.HandOver()
			if n.Threads.InUse() == 0 {
				s.finished(n)
			}
		}
	})
}

func (s *service) serve(r *machine.Request) {
	switch {
	case !s.Admit(r):
	case s.gate != nil && !s.connects(r): // a connection that is made again is a new one
		s.gate.Enter(r)
	default:
		s.enqueue(r)
	}
}

func (s *service) enqueue(r *machine.Request) {
	switch why := s.refusal(r); {
	case why != nil:
		s.Refuse(r, why)
	case r.Node.Threads != nil:
		r.Node.Threads.Acquire(r, s.onThread)
	default:
		s.work(r)
	}
}

// refusal is nil if a request's node has room for it, or has made room by dropping another.
func (s *service) refusal(r *machine.Request) *observe.Failure {
	if s.connects(r) {
		if full := s.sockets.Overflow(r.Node); full != nil {
			return full
		}
	}
	if s.limits != nil && !s.limits.admit(r) {
		return s.limits.exceeded
	}
	first := s.queueOf(r.Node)
	if full := first.Overflow(); full != nil && !queueing.MakeRoom(&first.WaitQueue, r, full) {
		return full
	}
	return nil
}

func (s *service) work(r *machine.Request) {
	if s.onlyWaits && r.Cancelled == nil {
		s.linger(r)
		return
	}
	mean := float64(s.settings.Work)
	if each := s.settings.ItemWork; each != nil {
		mean += float64(float64(*each) * float64(r.Weight-1))
	}
	r.Node.Compute(r, s.works.around(mean*r.Hop.Route.Weight), s.onWorked)
}

func (s *service) linger(r *machine.Request) {
	r.Node.Spend(r, s.lingering, s.latencies.around(float64(s.settings.Latency)*r.Hop.Route.Weight), s.onServed)
}

func (s *service) passOn(r *machine.Request) {
	switch {
	case s.fan != nil && r.Hop.Next != nil:
		s.fan.Out(r, r.Hop.Next, reply)
	case s.legs != nil && r.Hop.Next != nil:
		r.Await(reply)
		s.legs.Call(r.Child(r.Hop.Next, r, "leg"))
	case s.connects(r):
		r.PassOn(accept)
	default:
		r.PassOn(reply)
	}
}

func reply(r *machine.Request) {
	r.ReleaseAll()
	machine.Reply(r)
}

func (s *service) Audit() error {
	for _, n := range s.Nodes {
		if n.Threads != nil && n.Threads.InUse() != 0 {
			return fmt.Errorf("%w: %d threads of %s were not given back", kernel.ErrInvariant, n.Threads.InUse(), s.Name)
		}
	}
	return nil
}

func (s *service) Detail(span stats.Span, into *result.Span) {
	if s.settings.HedgeAfter > 0 {
		into.Outcomes[s.Name] = result.Outcomes{Hedges: s.legs.Hedged.Over(span)}
	}
}
