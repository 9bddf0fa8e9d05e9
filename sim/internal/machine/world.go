// Package machine has what every kind of part is made of: requests, nodes, wait queues, the network, and what a fault does to those.
//
// A [Request] goes over one [Hop] to one [Node]. To go further it makes a child, and waits for that. It waits for
// one thing at a time: a timer, a [WaitQueue] or its children. The package knows no retry policy and no kind of part.
package machine

import (
	"time"

	"example.com/loadbook/sim/internal/baggage"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine/batch"
	"example.com/loadbook/sim/internal/machine/region"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// A World is all that is in one run.
type World struct {
	kernel.Engine
	Network Network
	Parts   map[string]Part
	Batches batch.Pool
	Hops    []*Hop // of every route

	unmeasured *observe.Failure // of the requests that are left of the cool-down
	unneeded   *observe.Failure // of those that are cancelled since their request has ended
	stoppers   pool.Pool[stopper]
	requests   requestPool
	bags       baggage.Pool
}

// NewWorld returns one for a valid board, with no parts yet. It must be closed.
func NewWorld(b *model.Board, limits kernel.Limits) *World {
	w := &World{Parts: map[string]Part{}}
	w.Init(b, limits)
	w.Network, w.bags.Budget = Network{Map: region.NewMap(b)}, &w.Budget
	w.Batches.Bags = &w.bags
	w.unmeasured = w.NewFailure(result.Failure{Kind: result.FailureUnanswered})
	w.unneeded = w.NewFailure(result.Failure{Kind: result.FailureCancelled})
	return w
}

// A Part is one box of a board while it runs. An embedded [Cluster] gives it all of these.
type Part interface {
	AsCluster() *Cluster

	// Send picks a node for a request, and sends it there.
	Send(r *Request)
	// RoutesBlindly reports whether Send passes on the request itself, to a node that depends on neither the time nor the load.
	RoutesBlindly(h *Hop) bool

	// Crash tells of a node that has gone down, just before all that it had begun is failed.
	Crash(n *Node)
	Revive(n *Node)

	// Settle completes the figures that need the end of the run.
	Settle()
	// Audit checks, after that, that everything was given back.
	Audit() error

	// Report gives the measures of a span, and Detail adds the outcomes, samples and account that only a window has.
	Report(s stats.Span, put observe.Put)
	Detail(s stats.Span, into *result.Span)
	Bottleneck(s stats.Span, flow int32) result.Bottleneck
	// Describe adds what the run made of the part, as to its portrait.
	Describe(into *result.Result)
}

// A Filler is a part that starts empty, so that a warm-up must wait for it.
type Filler interface{ FillLevel(flow int32) FillLevel }

// A FillLevel is how far a part has filled at some time, for the requests of one flow.
type FillLevel struct {
	Gained, Fetching, Lookups int64         // entries that took new room, fetches under way, and reads
	Room                      int64         // entries that it must gain, for all flows, to be full; -1 if it has no limit
	RenewedAt                 time.Duration // when its entries will have had time to expire; kernel.Never if they do not
	Settled                   bool          // it has no more room, or its entries have had time to expire and be renewed
}
