package machine

import (
	"cmp"
	"slices"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
)

// A Cluster is the nodes of a part, and what every kind of part does with them.
type Cluster struct {
	*World
	Name     string
	Machines model.Machines
	Traits   model.Traits
	Memory   *kernel.MemoryAccount
	Nodes    []*Node // all that have ever run
	Serving  NodeSet // those that take requests
	Picks    draw.Stream
	InUse    *stats.Gauge // counts the nodes that are paid for; nil if they are fixed

	// The stages and failures that every part has. A kind may add to the settings that relieve them.
	CPUWait                                           *observe.Wait
	Trip, WriteWork, ReadWork, SlowedWork, SlowedWait *observe.Stage
	Dead, Flaky                                       *observe.Failure

	// OnFail, unless it is nil, is told of each request that the part itself fails.
	OnFail Step
	// OnReply, unless it is nil, is told of each followed write that the part answers, well or badly.
	OnReply Step

	Writes    stats.Counter // offered
	Succeeded stats.Counter
	refused   stats.Counter
	wasted    []int64 // nanoseconds of CPU time, by segment; nil until there are any
	waits     []*observe.Wait
	stalled   *observe.Stage

	forHang    *observe.Wait // nil unless a node may hang
	vanished   *vanished     // nil unless the network may be cut
	flakyDraws draw.Stream
	transfers
	sharding  *sharding // nil if any node can take any request
	equippers []func(*Node)
	watchers  []func()

	onArrive, onWoken, receive, serve Step
}

// Init makes the nodes of one of the board's parts. A request that reaches one is given to serve, which starts with [Cluster.Admit].
func (k *Cluster) Init(w *World, name string, serve Step) {
	part := w.Board.Parts[name]
	*k = Cluster{World: w, Name: name, Machines: model.MachinesOf(part), Traits: model.TraitsOf(part), serve: serve}
	k.Memory, k.Serving = w.NewMemoryAccount("parts", name), w.NewNodeSet()
	k.Picks, k.flakyDraws = w.Stream(name, "node"), w.Stream(name, "flaky")
	k.onArrive, k.receive = k.arrive, serve
	if k.Machines.Stalls != nil && !k.Traits.Works {
		k.receive = k.serveAfterStall
	}

	k.Trip = k.NewStage(result.StageNetwork, "the network", "regions")
	k.CPUWait = k.NewWait(result.StageVCPU, "a vCPU", "vcpu", k.MoreNodes())
	k.WriteWork = k.NewStage(result.StageCPUWork, "CPU work")
	k.ReadWork = k.WriteWork
	k.SlowedWait = k.NewStage(result.StageSlowedVCPU, "a vCPU of a node that a fault has slowed")
	k.SlowedWork = k.NewStage(result.StageSlowedWork, "work on a node that a fault has slowed")
	k.stalled = k.NewStage(result.StageStall, "a stall to end", "stalls.lasting")
	k.Dead = k.NewFailure(result.FailureDown, "which was down")
	if model.MostNodes(w.Board, name) > 1 {
		k.Dead.Why = "where a node was down"
	}
	k.Flaky = k.NewFailure(result.FailureFlaky, "which a fault made fail at random")

	k.initTransfers()
	k.Memory.Watch(&k.refused, &k.Writes, &k.Succeeded)
	for range k.Machines.Nodes {
		n := k.NewNode()
		k.Serving.Add(n.Index, n.Region)
	}
	for k.Traits.NodesPerShard > 0 && len(k.Nodes) < model.MostNodes(w.Board, name) {
		k.NewNode().Phase = Retired
	}
}

// EquipNodes calls a function for each of the part's nodes, and for each that it gets later.
func (k *Cluster) EquipNodes(equip func(*Node)) {
	k.equippers = append(k.equippers, equip)
	for _, n := range k.Nodes {
		equip(n)
	}
}

// WatchNodes has a function called whenever a node dies, comes back, joins, leaves or takes the lead.
func (k *Cluster) WatchNodes(tell func()) { k.watchers = append(k.watchers, tell) }

// NodesChanged tells those who watch.
func (k *Cluster) NodesChanged() {
	for _, tell := range k.watchers {
		tell()
	}
}

// Settings turns some of the part's fields into paths from the board.
func (k *Cluster) Settings(fields ...string) []string {
	var paths []string
	for _, f := range fields {
		paths = append(paths, k.Name+"."+f)
	}
	return paths
}

// MoreNodes names the field that gives the part more nodes.
func (k *Cluster) MoreNodes() string { return cmp.Or(k.Traits.MoreNodes, "nodes") }

// NewStage takes what completes "requests spend their time on ...", and the part's fields that relieve it, the likeliest first.
func (k *Cluster) NewStage(kind result.StageKind, what string, fields ...string) *observe.Stage {
	return observe.NewStage(k.Name, kind, what, k.Settings(fields...))
}

// NewWait takes what completes "requests wait for ...", and the fields that would shorten the queue. All of the
// part's wait queues for one thing share it.
func (k *Cluster) NewWait(kind result.StageKind, what string, fields ...string) *observe.Wait {
	w := k.Recorder.NewWait(k.NewStage(kind, what, fields...))
	k.waits = append(k.waits, w)
	for i := range w.ByFlow {
		k.Memory.Watch(&w.ByFlow[i])
	}
	return w
}

// NewFailure takes what follows the part's name, as in "which was down", and the fields that relieve it.
func (k *Cluster) NewFailure(kind result.FailureKind, why string, fields ...string) *observe.Failure {
	return k.Recorder.NewFailure(result.Failure{Part: k.Name, Kind: kind, Why: why, Settings: k.Settings(fields...)})
}

// NewOverflow is a failure for a queue that is too long. What shortens the queue relieves it, and so does a looser bound.
func (k *Cluster) NewOverflow(w *observe.Wait, kind result.FailureKind, why, bound string) *observe.Failure {
	f := k.NewFailure(kind, why, bound)
	f.Queue, f.Settings = w.Stage, slices.Concat(w.Settings, f.Settings)
	w.Bounds = append(w.Bounds, bound)
	return f
}

// These are the defaults of a [Part].

func (k *Cluster) AsCluster() *Cluster             { return k }
func (k *Cluster) RoutesBlindly(*Hop) bool         { return false }
func (k *Cluster) Crash(*Node)                     {}
func (k *Cluster) Revive(*Node)                    {}
func (k *Cluster) Settle()                         {}
func (k *Cluster) Audit() error                    { return nil }
func (k *Cluster) Detail(stats.Span, *result.Span) {}
func (k *Cluster) Describe(*result.Result)         {}
