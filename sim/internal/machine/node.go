package machine

import (
	"time"

	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/machine/stall"
	"example.com/loadbook/sim/internal/observe"
)

// A Node is one machine.
type Node struct {
	Index   int32
	Region  int32
	Crashes int // so far
	Health
	Phase     Phase
	Ejections int  // balancers that leave it out now, since it kept failing
	Leads     bool // a shard of a store
	Ballot    Ballot
	CPU       Resource
	// Threads are nil unless the node's part counts the requests under way there, as one that scales must.
	Threads *Resource
	// Slowdown, unless it is nil, says how many times as long the CPU work takes that starts now.
	Slowdown func() float64

	Offered    stats.Counter
	Busy       stats.Gauge   // vCPUs
	turnedAway stats.Counter // while it was down or flaky, which says nothing of its CPU
	dropped    stats.Counter // requests that it had admitted, and failed without serving them
	Waiting    stats.Counter // is how many are in its queues now, and so can fall

	cluster    *Cluster
	drainsFrom time.Duration   // when a rollout last took it out
	held       *WaitQueue      // nil unless it may hang
	stalls     *stall.Schedule // nil if it never stalls

	inbound, outbound *link // each made for its first transfer
}

// A Ballot is a node's part in its shard's latest election. It is zero without consensus.
type Ballot struct {
	Term      int64
	For       *Node // nil if it has not voted in that term
	Campaigns bool
}

// A visit is what a request has at the node where it is.
type visit struct {
	cpuUse
	host      *Node        // nil while it travels, or if no node's death affects it
	held      [3]*Resource // a thread or a connection, a lock, and a vCPU
	work      time.Duration
	afterWork Step
	Admitted  time.Duration // is noted only by a node that measures its own latency
	sentFrom  int32         // the region
	holds     uint8
	isVisitor bool // it was sent to that node, and is not one of the node's own steps
	unbilled  bool // its answer is free
}

// NewNode gives the part one more, which is not yet in its set of serving nodes.
func (k *Cluster) NewNode() *Node {
	n := &Node{cluster: k, Index: int32(len(k.Nodes)), Region: NoRegion, Phase: Serving, Health: Health{Slow: 1}}
	n.CPU.Init(k.Machines.VCPU, k.CPUWait, n)
	n.CPU.busy, n.CPU.heldFor = &n.Busy, nil // a vCPU is only ever held for work, so that explains nothing
	if regions := k.Machines.Regions; len(regions) > 0 {
		n.Region = k.Network.Index(regions[len(k.Nodes)%len(regions)])
	}
	if k.Machines.Stalls != nil {
		n.stalls = stall.NewSchedule(&k.Engine, *k.Machines.Stalls, k.Name, len(k.Nodes))
	}
	k.Nodes = append(k.Nodes, n)
	k.Memory.Watch(&n.Offered, &n.turnedAway, &n.dropped, &n.Waiting, &n.Busy)
	for _, equip := range k.equippers {
		equip(n)
	}
	return n
}

// State names what a playback shows of the node.
func (n *Node) State() string {
	switch {
	case n.Phase == Retired:
		return "gone"
	case n.Down && !n.Restarting:
		return "dead"
	case n.Phase == Booting || n.Restarting:
		return "booting"
	case n.Draining:
		return "draining"
	case n.Ejections > 0:
		return "ejected"
	case n.Hung:
		return "hung"
	case n.Ballot.Campaigns:
		return "candidate"
	case n.Slow > 1:
		return "slow"
	case n.Flaky > 0:
		return "flaky"
	}
	return "serving"
}

// SetHost makes a request one of a node's own steps, which fails if the node dies. With nil, it outlives any node.
func (r *Request) SetHost(n *Node) { r.host = n }

// MoveTo puts a request at a node with no trip, as when its legs have made that trip for it.
func (r *Request) MoveTo(n *Node) {
	r.host, r.usedInRegion = n, true
	if n.Region != NoRegion {
		r.Region = n.Region
	}
}

// Compute has a request use a vCPU of a node for some time, once one is free.
func (n *Node) Compute(r *Request, work time.Duration, then Step) {
	r.Node, r.work, r.afterWork = n, work, then
	n.CPU.Acquire(r, startWork)
}

func startWork(r *Request) {
	n := r.Node
	stage := n.cluster.WriteWork
	if r.Read {
		stage = n.cluster.ReadWork
	}
	if n.Slowdown != nil {
		r.work = nanos.Round(float64(r.work) * n.Slowdown())
	}
	r.noteWork(n.Spend(r, stage, r.work, endWork))
}

func endWork(r *Request) {
	r.Node.CPU.Release(r)
	r.afterWork(r)
}

// Spend has a request spend some time on a stage of work, which a fault or a stall may lengthen. It returns how long.
func (n *Node) Spend(r *Request, stage *observe.Stage, work time.Duration, then Step) time.Duration {
	took := n.TimeFor(work)
	if r.Track != nil {
		n.TrackWork(r, stage, work, took)
	}
	r.After(took, then)
	return took
}

// TimeFor returns how long some work takes on this node, if it starts now.
func (n *Node) TimeFor(work time.Duration) time.Duration {
	if n.Slow == 1 && n.stalls == nil {
		return work
	}
	return n.hampered(work)
}

func (n *Node) hampered(work time.Duration) time.Duration {
	if n.stalls == nil {
		return n.slowed(work)
	}
	return n.stalls.Lengthen(n.slowed(work))
}

func (n *Node) slowed(work time.Duration) time.Duration {
	if n.Slow == 1 {
		return work
	}
	return nanos.Round(float64(work) * n.Slow)
}

// TrackWork takes the time that some work needs, and the time that it will take. Any stalls are put first.
func (n *Node) TrackWork(r *Request, stage *observe.Stage, work, took time.Duration) {
	k := n.cluster
	if n.Slow > 1 {
		stage = k.SlowedWork
	}
	r.Track.Enter(nil)
	r.Track.Split(k.stalled, k.Now+took-n.slowed(work), stage)
}
