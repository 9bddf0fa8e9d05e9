package machine

import (
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// Report gives the measures that every part with nodes has.
func (k *Cluster) Report(s stats.Span, put observe.Put) {
	k.ReportLoad(s, put)
	if k.InUse == nil {
		put("nodes_in_use", float64(len(k.Nodes)))
	} else {
		put("nodes_in_use", k.InUse.Mean(s))
	}
}

// ReportLoad is Report, for a part that counts its nodes in use itself.
func (k *Cluster) ReportLoad(s stats.Span, put observe.Put) {
	var offered int64
	for _, n := range k.Nodes {
		offered += n.Offered.Over(s)
	}
	waiting := 0.0
	for _, w := range k.waits {
		waiting += w.Mean(s, observe.EveryFlow)
	}
	k.CPULoad(s).Report(put)
	put("offered", s.PerSecond(offered))
	put("refused", s.PerSecond(k.refused.Over(s)))
	put("throughput", s.PerSecond(k.Succeeded.Over(s)))
	put("waiting", waiting)
	put("wasted", k.wastedShare(s))
	put("egress", s.PerSecond(k.egress.Over(s)))
	put("billed_egress", s.PerSecond(k.billed.Over(s)))
	put("writes_offered", s.PerSecond(k.Writes.Over(s)))
}

// countSuccess counts an answer that leaves its node, be it a rejection. A queue counts its messages instead, as their batches end.
func (r *Request) countSuccess() {
	if r.isVisitor && !r.Failure.IsError() {
		if k := r.Hop.Cluster; !k.Traits.Detaches {
			k.Succeeded.N += k.count(r)
		}
	}
}

// Waits lists all that requests can wait for at the part.
func (k *Cluster) Waits() []*observe.Wait { return k.waits }

// Bottleneck returns what a flow's requests waited for most at the part.
func (k *Cluster) Bottleneck(s stats.Span, flow int32) result.Bottleneck {
	return observe.BottleneckOf(k.waits, s, flow)
}

// CPULoad returns that of the part's nodes in a span.
func (k *Cluster) CPULoad(s stats.Span) observe.CPULoad {
	var busiest observe.CPULoad
	for _, n := range k.Nodes {
		busy := n.Busy.Mean(s) / float64(k.Machines.VCPU)
		taken := n.Offered.Over(s) - n.turnedAway.Over(s)
		own := observe.CPULoad{Busy: busy, Demand: busy, Known: busy > 0}
		// A request that is in service counts as served, or one that straddles an edge of the span would look like a backlog.
		served := taken - n.dropped.Over(s)
		if k.Traits.Works {
			served -= n.Waiting.Over(s)
		}
		if served > 0 {
			own.Demand, own.Known = busy*(float64(taken)/float64(served)), true
		}
		busiest = busiest.Or(own)
	}
	return busiest
}
