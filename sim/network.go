package sim

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/draw"
)

// A hop is one step of a flow's path: the way into a part.
type hop struct {
	to     station
	next   *hop // nil at the end of the path
	read   bool
	rtt    int64
	ahead  bool // the round trip was added before the call was made; see [approach]
	jitter draw.Exponentials
}

// noRegion is that of a node that is wherever its caller is.
const noRegion = -1

type network struct {
	regions []string  // sorted
	rtt     [][]int64 // by the regions' indexes
	jitter  float64
}

func newNetwork(b *Board) network {
	n := network{regions: b.regions(), jitter: float64(b.Network.Jitter)}
	for _, from := range n.regions {
		var trips []int64
		for _, to := range n.regions {
			trip, _ := b.Network.between(from, to)
			trips = append(trips, int64(trip))
		}
		n.rtt = append(n.rtt, trips)
	}
	return n
}

func (n *network) index(region string) int32 { return int32(slices.Index(n.regions, region)) }

// size is at least 1: on a board without regions, every call is in region 0.
func (n *network) size() int { return max(len(n.regions), 1) }

func (n Network) between(a, b string) (time.Duration, bool) {
	if trip, ok := n.RTT[a][b]; ok {
		return trip, true
	}
	trip, ok := n.RTT[b][a]
	return trip, ok || a == b
}

// regions lists those that any part is in, sorted.
func (b *Board) regions() []string {
	var regions []string
	for _, part := range b.Parts {
		regions = append(regions, part.placement().Regions...)
	}
	slices.Sort(regions)
	return slices.Compact(regions)
}

// travel carries a call along its hop. Half the round trip passes now, and the rest when it is answered.
func (e *engine) travel(c *call, region int32, arrive step) {
	h := c.hop
	if h.ahead {
		arrive(c)
		return
	}
	trip := h.rtt
	if region != noRegion {
		trip += e.network.rtt[c.region][region]
		c.region = region
	}
	trip = e.network.jittered(h, trip)
	out := trip >> 1
	c.back += trip - out
	if out == 0 {
		arrive(c)
	} else {
		e.after(out, c, arrive)
	}
}

func (n *network) jittered(h *hop, trip int64) int64 {
	if n.jitter == 0 {
		return trip
	}
	return trip + nanos(float64(trip)*n.jitter*h.jitter.Next())
}

// passOn sends a call to the next part of its path, or answers it if there is none.
func passOn(c *call) {
	if c.hop.next == nil {
		c.reply(c)
		return
	}
	c.hop, c.node = c.hop.next, anyNode
	c.hop.to.send(c)
}

// answer ends a call at this part.
func answer(c *call, failed bool) {
	c.failed = failed
	c.reply(c)
}
