package machine

import (
	"example.com/loadbook/sim/internal/observe"
)

// A request's visit to a node: its way in, its admission or refusal, and its answer's way out.

// Send picks a random node, unless the request's caller has picked one that can take it.
func (k *Cluster) Send(r *Request) {
	switch {
	case r.Node != nil && (k.sharding == nil || int(r.Node.Index)%len(k.sharding.serving) == int(k.ShardOf(r.Key))):
	case len(k.Nodes) == 1 && k.InUse == nil:
		r.Node = k.Nodes[0]
	default:
		r.Node = k.PickFor(r, &k.Picks)
	}
	k.SendTo(r, r.Node)
}

// SendTo sends a request over its hop to one of the part's nodes.
func (k *Cluster) SendTo(r *Request, n *Node) {
	r.Node = n
	if r.Track != nil {
		if !r.Hop.AlreadyArrived {
			r.Track.Enter(nil)
		}
		r.Track.Travel(k.Trip, n.Index)
	}
	r.Hop.Channel.Send(r, n, 0, k.onArrive)
}

func (k *Cluster) arrive(r *Request) {
	r.unbilled = r.usedInRegion
	r.usedInRegion = r.usedInRegion || !k.Traits.Relays
	if r.Node.Down {
		k.serve(r)
		return
	}
	r.host, r.isVisitor = r.Node, true
	if r.Node.Hung {
		k.hold(r)
	} else {
		k.receive(r)
	}
}

// serveAfterStall is for a part that does no work, where a stall could otherwise not be felt.
func (k *Cluster) serveAfterStall(r *Request) {
	if left := r.Node.stalls.Lengthen(0); left > 0 {
		r.Track.Enter(k.stalled)
		r.After(left, k.serve)
	} else {
		k.serve(r)
	}
}

// count is how many requests one counts as at this part.
func (k *Cluster) count(r *Request) int64 {
	if k.Traits.CountsEach {
		return int64(r.Weight)
	}
	return 1
}

// Offer counts a request that has arrived at its node.
func (k *Cluster) Offer(r *Request) { k.offer(r, k.count(r)) }

func (k *Cluster) offer(r *Request, count int64) {
	r.Node.Offered.N += count
	if !r.Read {
		k.Writes.N += count
	}
}

// Admit counts a request that has arrived, and reports whether its node takes it. If not, the request has been failed.
func (k *Cluster) Admit(r *Request) bool {
	k.Offer(r)
	n, why := r.Node, r.Moot()
	switch {
	case why != nil:
	case n.Down || n.Draining && n.isTooLateFor(r):
		why = k.Dead
	case n.Flaky > 0 && k.flakyDraws.Uniform() < n.Flaky:
		why = k.Flaky
	case r.Hop.Poison != nil && !k.Traits.Detaches && r.Origin.IsPoisoned(): // a queue's consumers find it out
		why = r.Hop.Poison
	default:
		return true
	}
	n.turnedAway.N += k.count(r)
	k.fail(r, why)
	return false
}

// Refuse fails a request that its node had admitted, and has not served.
func (k *Cluster) Refuse(r *Request, why *observe.Failure) {
	r.Node.dropped.N += k.count(r)
	k.fail(r, why)
}

// CountRefusal counts a request that its part fails in some other way than by Refuse, as a queue does a message.
func (k *Cluster) CountRefusal(r *Request) { k.refused.N += k.count(r) }

func (k *Cluster) fail(r *Request, why *observe.Failure) {
	if !why.IsUnneeded() {
		k.refused.N += k.count(r)
	}
	r.Failure = why
	r.ReleaseAll()
	if k.OnFail != nil {
		k.OnFail(r)
	}
	Reply(r)
}

// Reply sends a request's outcome back to its waiter. It must hold nothing.
func Reply(r *Request) {
	if r.Origin.IsFollowed() && !r.Read && r.Hop.Cluster.OnReply != nil {
		r.Hop.Cluster.OnReply(r)
	}
	if r.Size > 0 && r.Read && r.isVisitor && r.Failure == nil {
		k := r.Hop.Cluster
		k.transfer(r, k.onSent)
	} else {
		r.sendBack()
	}
}
