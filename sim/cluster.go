package sim

import (
	"math"

	"example.com/loadbook/sim/internal/draw"
	"example.com/loadbook/sim/internal/stats"
)

// A cluster is the nodes of a part, and the figures that every kind keeps.
type cluster struct {
	e        *engine
	vcpu     int
	nodes    []node
	all      []int32   // the nodes' indexes
	byRegion [][]int32 // the same, for each region
	picks    draw.Stream
	onArrive step
	waits    []*wait
	forCPU   *wait
	refused  stats.Counter
}

// init makes the nodes. Calls that reach one go on to arrive.
func (k *cluster) init(e *engine, name string, m Machines, arrive step) {
	m = m.placement()
	*k = cluster{e: e, vcpu: m.VCPU, nodes: make([]node, m.Nodes), picks: e.stream(name, "node"), onArrive: arrive}
	k.byRegion = make([][]int32, e.network.size())
	k.forCPU = k.newWait("a vCPU")
	e.watch(&k.refused)
	for i := range k.nodes {
		n := &k.nodes[i]
		*n = node{e: e, region: noRegion, idle: m.VCPU, forCPU: k.forCPU, slow: 1}
		n.onComputed = n.computed
		if len(m.Regions) > 0 {
			n.region = e.network.index(m.Regions[i%len(m.Regions)])
			k.byRegion[n.region] = append(k.byRegion[n.region], int32(i))
		}
		k.all = append(k.all, int32(i))
		e.watch(&n.offered, &n.turnedAway, &n.served, &n.busy)
	}
}

func (k *cluster) machines() *cluster     { return k }
func (k *cluster) sendsBlindly(*hop) bool { return true }

// near returns the nodes in a region, or all of them if it has none.
func (k *cluster) near(region int32) []int32 {
	if local := k.byRegion[region]; len(local) > 0 {
		return local
	}
	return k.all
}

func (k *cluster) send(c *call) {
	if c.node == anyNode {
		near := k.near(c.region)
		c.node = near[k.picks.Below(len(near))]
	}
	k.e.travel(c, k.nodes[c.node].region, k.onArrive)
}

// admit counts a call that has arrived, and returns its node. If that is down, it refuses the call and returns nil.
func (k *cluster) admit(c *call) *node {
	n := &k.nodes[c.node]
	n.offered.N++
	if n.down {
		n.turnedAway.N++
		k.refuse(c)
		return nil
	}
	return n
}

func (k *cluster) refuse(c *call) {
	k.refused.N++
	answer(c, true)
}

func (k *cluster) crash(index int32) {
	for n := &k.nodes[index]; n.line.length > 0; {
		k.refuse(n.nextInLine())
	}
}

func (k *cluster) report(s stats.Span, put putMeasure) {
	k.reportLoad(s, put)
	put("nodes_in_use", float64(len(k.nodes)))
}

func (k *cluster) reportLoad(s stats.Span, put putMeasure) {
	var offered int64
	var load cpuLoad
	waiting := 0.0
	for i := range k.nodes {
		n := &k.nodes[i]
		busy := n.busy.Mean(s) / float64(k.vcpu)
		offered += n.offered.Over(s)
		if served := n.served.Over(s); served > 0 {
			load.add(busy, busy*float64(n.offered.Over(s)-n.turnedAway.Over(s))/float64(served))
		} else {
			load.add(busy, math.NaN())
		}
	}
	for _, w := range k.waits {
		waiting += w.mean(s, everyFlow)
	}
	load.report(put)
	put("offered", s.PerSecond(offered))
	put("refused", s.PerSecond(k.refused.Over(s)))
	put("waiting", waiting)
}

// A cpuLoad is that of the busiest of some nodes, or of some parts.
type cpuLoad struct {
	busy, demand float64
	served       bool
}

// add takes a demand of NaN from one that served nothing. It still needs all the CPU that it
// used, so that a stalled node cannot hide behind an idle one.
func (l *cpuLoad) add(busy, demand float64) {
	if l.served = l.served || !math.IsNaN(demand); math.IsNaN(demand) {
		demand = busy
	}
	l.busy, l.demand = max(l.busy, busy), max(l.demand, demand)
}

func (l *cpuLoad) report(put putMeasure) {
	if put("busy", l.busy); l.served {
		put("cpu", l.demand)
	} else {
		put("cpu", math.NaN())
	}
}
