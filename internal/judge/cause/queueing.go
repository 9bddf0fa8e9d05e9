package cause

// What a part's order, contention or adaptive limit adds to the story of a queue.

import (
	"cmp"
	"math"
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// addQueuePolicy tells of the policy at the part where requests wait, and adds the setting that would change it.
func (c *Cause) addQueuePolicy() {
	part := c.overloaded()
	if part == "" || c.held.stages == nil {
		return
	}
	r := c.Target.Run
	if s, isService := r.Sim.Parts[part].(*sim.Service); isService && s.Contention > 0 && c.held.endsAt(sim.StageVCPU) {
		c.say("Each further request under way at " + label(r, part) + " makes its work " + quantity.Of(float64(s.Contention), quantity.Share).String() + " slower.")
		if s.Threads == 0 {
			c.Settings = slices.Insert(c.Settings, 0, part+".threads")
		}
	}
	order, isOrdered := orderOf(r.Sim.Parts[part])
	outranks, isOutranked := standing(c.Target, part)
	switch {
	case !isOrdered || c.held.endsAt(sim.StageRateLimit, sim.StageBandwidth):
	case order == "priority" && isOutranked:
		c.say("At " + label(r, part) + ", more important requests go ahead of them.")
		c.Settings = append(c.Settings, c.Target.Subject+".priority")
	case order != "priority" && outranks:
		c.say("Their priority counts for nothing at " + label(r, part) + ", whose order is " + order + ".")
		c.Settings = slices.Insert(c.Settings, 0, part+".order")
	case order == "lifo":
		c.say("At " + label(r, part) + " the newest go first, so a request waits until all who came later have left the queue.")
		c.Settings = append(c.Settings, part+".order")
	}
}

// orderOf reports false for a part whose order cannot be set.
func orderOf(part sim.Part) (order string, isOrdered bool) {
	switch p := part.(type) {
	case *sim.Service:
		order, isOrdered = p.Order, true
	case *sim.Queue:
		order, isOrdered = p.Order, p.Partitions == 0
	case *sim.Database:
		order, isOrdered = p.Order, true
	case *sim.Store:
		order, isOrdered = p.Order, true
	}
	return cmp.Or(order, "fifo"), isOrdered
}

// standing compares a flow's priority with those of the other flows that reach a part.
func standing(t measure.Target, part string) (outranks, isOutranked bool) {
	own, isFlow := t.Run.Sim.Flows[t.Subject]
	if !isFlow {
		return false, false
	}
	rank := func(f sim.Flow) int { return cmp.Or(f.Priority, math.MaxInt) }
	for name, other := range t.Run.Sim.Flows {
		if slices.Contains(reach.PartsAfter(t.Run, name), part) {
			outranks, isOutranked = outranks || rank(own) < rank(other), isOutranked || rank(other) < rank(own)
		}
	}
	return outranks, isOutranked
}

// byThroughputOfPart tells a part that is offered too little from one that fails requests, or lets them pile up.
func (x *explainer) byThroughputOfPart(t measure.Target) (Cause, bool) {
	const keepsUp = 0.95
	offered, _ := t.With("offered").Value()
	account := t.Accounts()[t.Subject] // only a queue has one
	switch {
	case t.Number() >= keepsUp*offered.Number:
		c := Cause{Sentences: []string{"Only " + offered.String() + " reach " + label(t.Run, t.Subject) + ", which keeps up with them."}}
		for _, flow := range t.Run.Flows() {
			if t.Run.Sim.Flows[flow].Rate > 0 && slices.Contains(reach.PartsAfter(t.Run, flow), t.Subject) {
				c.Settings = append(c.Settings, flow+".rate")
			}
		}
		return c, true
	case len(account.Failures) > 0:
		return x.failing(t, account.Failures, account.Time["failed"]), true
	case len(account.Time["mean"]) > 0:
		return x.spending(t, t.Requests(), account.Time["mean"]), true
	}
	return x.byFailures(t.Of("")) // what fails its requests, or holds them up, may lie behind the part
}
