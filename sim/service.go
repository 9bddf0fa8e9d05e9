package sim

import (
	"time"

	"example.com/loadbook/sim/internal/draw"
)

// A Service works on each request, and then passes it on.
type Service struct {
	Machines
	Work       time.Duration `field:"work" max:"86400" help:"Mean CPU time of a request."`
	Spread     string        `field:"spread" default:"exponential" oneof:"exponential fixed lognormal" help:"How that time varies."`
	Sigma      float64       `field:"sigma" default:"1" max:"5" help:"The width of lognormal work: the standard deviation of its logarithm."`
	QueueLimit *int          `field:"queue_limit" max:"1e9" help:"Requests that may wait at a node; more are refused at once. 0 is no waiting room."`
	FanOut     int           `field:"fan_out" default:"1" positive:"true" max:"1000" help:"Calls this many nodes of the next part, and waits for all."`
	HedgeAfter time.Duration `field:"hedge_after" positive:"true" max:"86400" help:"Sends a second copy of a call that is this slow to another node. The first success counts."`
}

func (s *Service) check(checker) {}

func (s *Service) effort(bool) effort {
	copies := float64(max(s.FanOut, 1))
	if s.HedgeAfter > 0 {
		copies *= 2
	}
	e := effort{seconds: s.Work.Seconds(), cpuSeconds: s.Work.Seconds(), copies: copies}
	if m := s.placement(); s.QueueLimit != nil {
		e.room = m.Nodes * (m.VCPU + min(*s.QueueLimit, 1e6))
	}
	return e
}

type service struct {
	Service
	cluster
	exponential draw.Exponentials
	lognormal   draw.Stream
	fan         *fan // nil if it passes requests straight on
	onWorked    step
}

func (s *Service) start(e *engine, name string) station {
	v := &service{Service: *s, exponential: e.stream(name, "work").Exponentials(), lognormal: e.stream(name, "work")}
	v.init(e, name, s.Machines, v.arrive)
	v.onWorked = v.worked
	if s.FanOut > 1 || s.HedgeAfter > 0 {
		v.fan = newFan(e, name, max(s.FanOut, 1), int64(s.HedgeAfter))
	}
	return v
}

func (s *service) arrive(c *call) {
	n := s.admit(c)
	switch {
	case n == nil:
	case s.QueueLimit != nil && n.idle == 0 && n.line.length >= *s.QueueLimit:
		s.refuse(c)
	default:
		n.compute(c, s.drawWork(), s.onWorked)
	}
}

func (s *service) drawWork() int64 {
	switch s.Spread {
	case "fixed":
		return int64(s.Work)
	case "lognormal":
		return nanos(float64(s.Work) * s.lognormal.Lognormal(s.Sigma))
	}
	return nanos(float64(s.Work) * s.exponential.Next())
}

func (s *service) worked(c *call) {
	s.nodes[c.node].served.N++
	if s.fan != nil && c.hop.next != nil {
		s.fan.out(c)
	} else {
		passOn(c)
	}
}
