package sim

import "time"

// A HealthCheck lets a balancer learn which nodes are dead.
type HealthCheck struct {
	Every  time.Duration `field:"every" required:"true" positive:"true" max:"31622400" help:"It checks each node this often."`
	Misses int           `field:"misses" default:"1" positive:"true" max:"1000" help:"It drops a node that is dead at this many checks in a row, and takes it back at the first good one."`
}

// startChecks waits until every part exists.
func (b *balancer) startChecks() {
	b.e.later(0, func() {
		for _, v := range b.e.survey.visits[b.name] {
			b.backendOf(b.e.stations[v.route.path[v.step+1]].machines())
		}
		b.e.every(b.HealthCheck.Every, func() {
			for _, next := range b.backends {
				next.check(max(b.HealthCheck.Misses, 1))
			}
		})
	})
}

func (next *backend) check(allowed int) {
	for _, index := range next.part.live.all {
		h := &next.health[index]
		h.misses++
		if !next.part.nodes[index].down {
			h.misses = 0
		}
		if dropped := h.misses >= allowed; dropped != h.dropped {
			h.dropped, next.basedOn = dropped, 0
		}
	}
	next.e.budget.charge(len(next.part.live.all))
}

// healthy returns the nodes that have not been dropped, or all if every one has.
func (next *backend) healthy() *roster {
	live := &next.part.live
	if next.basedOn != live.version {
		next.basedOn = live.version
		next.kept.choose(live, next.part, func(n *node) bool { return !next.health[n.index].dropped })
	}
	return next.kept.or(live)
}
