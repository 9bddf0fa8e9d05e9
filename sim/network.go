package sim

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/draw"
)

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

// between returns the round trip between two regions, beyond the local one.
func (n *network) between(a, b int32) int64 {
	if a == noRegion || b == noRegion {
		return 0
	}
	return n.rtt[a][b]
}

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

func (n *network) jittered(draws *draw.Exponentials, trip int64) int64 {
	if n.jitter == 0 {
		return trip
	}
	return trip + nanos(float64(trip)*n.jitter*draws.Next())
}
