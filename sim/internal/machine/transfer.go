package machine

import (
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/machine/bandwidth"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// transfers counts the bytes on their way into a part's nodes and out of them.
type transfers struct {
	forBandwidth           *observe.Wait // nil if bytes take no time
	sentBytes, billedBytes int64         // of the answers that have left
	egress, billed         stats.Counter
	onSent                 Step
}

func (k *Cluster) initTransfers() {
	k.onSent = k.sent
	if k.Machines.Bandwidth > 0 {
		k.forBandwidth = k.NewWait(result.StageBandwidth, "bandwidth", "bandwidth", k.MoreNodes())
	}
	k.receive = k.AfterUpload(k.receive)
	k.Memory.Watch(egressMeter{k})
}

// AfterUpload has a write's bytes come in before it takes a step.
func (k *Cluster) AfterUpload(then Step) Step {
	if k.forBandwidth == nil {
		return then
	}
	return func(r *Request) {
		if r.Read {
			then(r)
		} else {
			k.transfer(r, then)
		}
	}
}

// transfer moves a request's bytes through its node's link: out for a read, and in for a write.
func (k *Cluster) transfer(r *Request, then Step) {
	if k.forBandwidth == nil || r.Size == 0 {
		then(r)
		return
	}
	l := &r.Node.inbound
	if r.Read {
		l = &r.Node.outbound
	}
	if *l == nil {
		*l = newLink(k)
	}
	r.next = then
	(*l).queue.Push(r)
}

// A link is the order of the queue for one direction of a node's bandwidth: next is the transfer that ends first.
type link struct {
	*bandwidth.Link[*Request]
	queue WaitQueue
}

func newLink(k *Cluster) *link {
	l := new(link)
	l.Link = bandwidth.NewLink[*Request](&k.Engine, k.Machines.Bandwidth, func() {
		r := l.queue.Pop()
		r.next(r)
	})
	l.queue.Init(k.forBandwidth, nil)
	l.queue.SetOrder(l)
	l.queue.DropsCancelled = true
	return l
}

func (l *link) Add(r *Request) {
	l.Link.Add(bandwidth.Transfer[*Request]{Owner: r, Bytes: r.Size, Billed: !r.unbilled, Place: &r.Place})
}

func (l *link) Remove(r *Request, _ bool) { l.Link.Remove(r.Place) }

func (k *Cluster) sent(r *Request) {
	k.sentBytes += r.Size
	if !r.unbilled {
		k.billedBytes += r.Size
	}
	r.sendBack()
}

// An egressMeter counts the part of each answer that has left, so that a crowded link's egress is its bandwidth.
type egressMeter struct{ *Cluster }

func (k egressMeter) Mark(m stats.Mark) {
	k.egress.N, k.billed.N = k.sentBytes, k.billedBytes
	for _, n := range k.Nodes {
		if l := n.outbound; l != nil {
			all, billed := l.MovedBy(m.Now)
			k.egress.N += all
			k.billed.N += billed
		}
	}
	k.egress.Mark(m)
	k.billed.Mark(m)
}

func (k egressMeter) BytesPerMark() int64 { return k.egress.BytesPerMark() + k.billed.BytesPerMark() }
