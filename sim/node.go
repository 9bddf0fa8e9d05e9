package sim

import "example.com/loadbook/sim/internal/stats"

// A node is one machine. It serves one line, in order, on its vCPUs.
type node struct {
	e          *engine
	region     int32
	idle       int
	line       line
	forCPU     *wait
	onComputed step

	slow float64 // 1 when healthy
	down bool

	offered, served stats.Counter
	turnedAway      stats.Counter // while it was down, which says nothing of its CPU
	busy            stats.Gauge
}

// compute has a call use a vCPU for some time, once one is free.
func (n *node) compute(c *call, work int64, then step) {
	c.afterCPU = then
	if n.idle > 0 {
		n.idle--
		n.busy.Rise(n.e.now)
		n.e.after(n.stretch(work), c, n.onComputed)
		return
	}
	c.work = work
	n.line.push(c)
	n.forCPU.join(c, n.e.now)
}

func (n *node) computed(c *call) {
	if n.line.length > 0 {
		next := n.nextInLine()
		n.e.after(n.stretch(next.work), next, n.onComputed)
	} else {
		n.idle++
		n.busy.Fall(n.e.now)
	}
	c.afterCPU(c)
}

func (n *node) nextInLine() *call {
	c := n.line.pop()
	n.forCPU.leave(c, n.e.now)
	return c
}

// stretch returns how long some work takes on this node now.
func (n *node) stretch(work int64) int64 {
	if n.slow == 1 {
		return work
	}
	return nanos(float64(work) * n.slow)
}
