package scaling

import (
	"math"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/model"
)

// An autoscaler wants as many nodes as would bring their CPU to its target.
type autoscaler struct {
	settings        *model.Autoscale
	group           *Group
	lastAt          time.Duration
	areas           []stats.Area     // of each node's busy vCPUs, at the last decision
	recommendations []recommendation // those within the calm that no later one reaches, so the first is the highest
}

type recommendation struct {
	at    time.Duration
	nodes int
}

// StartAutoscaler has a group follow the load on its CPU.
func StartAutoscaler(g *Group, settings *model.Autoscale) {
	k := g.part
	a := &autoscaler{settings: settings, group: g, recommendations: []recommendation{{0, len(k.Nodes)}}}
	k.Every(model.Period(settings), a.decide)
	k.CPUWait.Settings = append(k.CPUWait.Settings, k.Settings("autoscale.min", "autoscale.target", "autoscale.boot", "autoscale.max")...)
}

func (a *autoscaler) decide() {
	k, s := a.group.part, a.settings
	if k.Now == a.lastAt {
		return
	}
	if busy, known := a.busyNodes(); known {
		a.resize(busy)
	}
	a.group.ReplaceSilent(s.Boot)
	k.Budget.Charge(4 * len(k.Nodes))
}

func (a *autoscaler) resize(busy float64) {
	k, s := a.group.part, a.settings
	needed := math.Ceil(busy/float64(s.Target) - model.RoundingSlack)
	wanted := max(int(min(needed, float64(model.MaxNodes(s)))), s.Min, 1)
	a.recommendations = slices.DeleteFunc(a.recommendations, func(r recommendation) bool { return r.nodes <= wanted || r.at <= k.Now-s.Calm })
	a.recommendations = append(a.recommendations, recommendation{k.Now, wanted})
	if wanted < a.group.wanted {
		wanted = min(a.recommendations[0].nodes, a.group.wanted)
	}
	a.group.Resize(wanted, s.Boot)
}

// busyNodes returns the nodes × their mean busy since the last decision. Nodes that are dead, hung or cut off report nothing, and are left out of that mean.
// It reports false if all are dead.
func (a *autoscaler) busyNodes() (float64, bool) {
	k := a.group.part
	busy, serving, reporting := 0.0, 0, 0
	a.areas = append(a.areas, make([]stats.Area, len(k.Nodes)-len(a.areas))...)
	for i, n := range k.Nodes {
		area := n.Busy.AreaUntil(k.Now)
		isServing := n.IsServing() && !slices.Contains(a.group.replaced, n)
		if isServing {
			serving++
		}
		if k.Network.Reaches(nil, n) {
			busy += area.Since(a.areas[i])
			if isServing {
				reporting++
			}
		}
		a.areas[i] = area
	}
	busy /= float64(k.Now-a.lastAt) * float64(k.Machines.VCPU)
	a.lastAt = k.Now
	return busy * (float64(serving) / float64(reporting)), reporting > 0
}
