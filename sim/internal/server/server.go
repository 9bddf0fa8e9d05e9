// Package server is what a database and a store have in common: connections, a rate limit, locks and a log with group commit.
//
// It takes a query through those, and its owner says what the query means. It knows no row, record or replica.
package server

import (
	"fmt"
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/queueing"
	"example.com/loadbook/sim/internal/result"
)

// A Server is a cluster whose nodes take queries.
type Server struct {
	machine.Cluster
	Owner
	settings model.ServerSettings
	policy   queueing.Policy
	hosts    []host // by node

	writeWork, readWork float64 // mean nanoseconds
	queryGap            time.Duration
	work                draw.Exponentials
	lottery             draw.Stream
	wakeUps             []wakeUp // by the number of waiters, filled as needed

	forConnection, forRateLimit, forLock, forDisk *observe.Wait
	syncing, waking                               *observe.Stage

	onConnected, onPaced, onWoken machine.Step
}

// An Owner has the steps at which a server hands a query back.
type Owner struct {
	OnRead    machine.Step // it has a connection
	OnWorked  machine.Step // a write has used its CPU, and needs its lock
	OnDurable machine.Step
}

// A host is what a server adds to a node.
type host struct {
	connections machine.Resource
	paced       machine.WaitQueue // each of these has a timer for its start
	nextStart   time.Duration     // the earliest that the rate limit allows
	disk        disk
}

// Init takes what a lock is on, as in "row", and the fields that spread the writes over more locks.
func (s *Server) Init(w *machine.World, name string, serve machine.Step, locked string, moreLocks ...string) {
	s.Cluster.Init(w, name, serve)
	s.settings = model.ServerOf(w.Board.Parts[name])
	s.work, s.lottery = w.Stream(name, "work").Exponentials(), w.Stream(name, "lock")
	s.writeWork, s.readWork = model.NanosEach(s.settings.WritesPerVCPU), model.NanosEach(s.settings.ReadsPerVCPU)
	s.queryGap = nanos.Round(model.NanosEach(s.settings.QueryRateLimit))
	s.onConnected, s.onPaced, s.onWoken = s.start, s.startPaced, s.woken
	if s.queryGap > 0 {
		s.onConnected = s.pace
	}

	s.forConnection = s.NewWait(result.StageConnection, "a connection", "connections")
	s.forRateLimit = s.NewWait(result.StageRateLimit, "the query rate limit", "query_rate_limit", s.MoreNodes())
	s.forLock = s.NewWait(result.StageLock, "a "+locked+"'s lock", moreLocks...)
	s.forDisk = s.NewWait(result.StageDisk, "the disk", "disk_sync")
	s.syncing = s.NewStage(result.StageDiskSync, "a disk sync under a "+locked+"'s lock", "disk_sync")
	s.waking = s.NewStage(result.StageWakeUp, "waking those that wait for the lock", append(moreLocks, "wake_cost")...)
	s.WriteWork = s.NewStage(result.StageCPUWork, "CPU work on writes", "writes_per_vcpu")
	s.ReadWork = s.NewStage(result.StageCPUWork, "fetching "+locked+"s", append(moreLocks, "reads_per_vcpu", "row_read")...)
	s.policy = queueing.NewPolicy(&s.Cluster, s.forConnection)
	s.policy.Overdue = s.NewOverflow(s.forConnection, result.FailureNoConnection, "where they waited too long for a connection", "queue_timeout")

	s.hosts = make([]host, len(s.Nodes))
	for i, n := range s.Nodes {
		h := &s.hosts[i]
		h.connections.Init(s.settings.Connections, s.forConnection, n)
		s.policy.LimitWaits(&h.connections.WaitQueue, new(queueing.Backlog))
		s.policy.SetOrder(&h.connections.WaitQueue, nil)
		s.policy.SetOrder(&n.CPU.WaitQueue, holdsOthersUp)
		h.paced.Init(s.forRateLimit, n)
		h.paced.DropsCancelled = true
		h.disk.init(s, n)
	}
}

// holdsOthersUp reports whether a request for a vCPU is the node's own task, or has a lock as well as its connection.
// An order that put those last would starve all who wait for them.
func holdsOthersUp(r *machine.Request) bool { return r.Background || r.Holds() > 1 }

// Connect takes a query that has arrived.
func (s *Server) Connect(r *machine.Request) {
	if s.Admit(r) {
		s.hosts[r.Node.Index].connections.Acquire(r, s.onConnected)
	}
}

// pace starts a query that has its connection, as soon as the rate limit allows.
func (s *Server) pace(r *machine.Request) {
	h := &s.hosts[r.Node.Index]
	start := max(h.nextStart, s.Now)
	h.nextStart = min(start+s.queryGap, kernel.Horizon)
	if start == s.Now {
		s.start(r)
		return
	}
	h.paced.Push(r)
	r.After(start-s.Now, s.onPaced)
}

func (s *Server) startPaced(r *machine.Request) {
	s.hosts[r.Node.Index].paced.Remove(r)
	s.start(r)
}

func (s *Server) start(r *machine.Request) {
	if r.Read {
		s.OnRead(r)
	} else {
		s.StartWrite(r)
	}
}

// ReadRows has a read use its CPU.
func (s *Server) ReadRows(r *machine.Request, rows int, then machine.Step) {
	work := float64(s.readWork*s.work.Next()) + float64(float64(rows)*float64(s.settings.RowRead))
	r.Node.Compute(r, nanos.Round(work), then)
}

// StartWrite has a write use the CPU that it needs before its lock.
func (s *Server) StartWrite(r *machine.Request) {
	work := nanos.Round(s.writeWork * s.work.Next())
	if share := s.settings.WorkUnderLock; share > 0 {
		r.LaterWork = min(nanos.Round(float64(work)*float64(share)), work)
		work -= r.LaterWork
	}
	r.Node.Compute(r, work, s.OnWorked)
}

// Crash forgets the starts that the rate limit had promised.
func (s *Server) Crash(n *machine.Node) { s.hosts[n.Index].nextStart = 0 }

// Audit checks that every connection was given back.
func (s *Server) Audit() error {
	for i := range s.hosts {
		if held := s.hosts[i].connections.InUse(); held != 0 {
			return fmt.Errorf("%w: %d connections of %s were not given back", kernel.ErrInvariant, held, s.Name)
		}
	}
	return nil
}

// Bottleneck looks past the queue for a connection, which is seldom the cause.
func (s *Server) Bottleneck(span stats.Span, flow int32) result.Bottleneck {
	b := s.Cluster.Bottleneck(span, flow)
	inside := slices.DeleteFunc(slices.Clone(s.Waits()), func(w *observe.Wait) bool { return w == s.forConnection })
	cause := observe.BottleneckOf(inside, span, observe.EveryFlow).WaitFor
	if b.WaitFor == s.forConnection.WaitFor && cause != "" {
		b.WaitFor += ", held by others that wait for " + cause
	}
	return b
}
