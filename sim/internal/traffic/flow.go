package traffic

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/calls"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/routing"
	"example.com/loadbook/sim/internal/topology"
)

// A Flow makes requests, and records how they end.
type Flow struct {
	kernel.Source
	Stats observe.RequestStats
	// Candidates is nil unless a trace is asked for. Targets are the requests to draw, in the second run that a trace takes.
	Candidates *observe.TraceCandidates
	Targets    []*observe.TraceTarget
	Camera     *observe.Camera // nil unless the run is recorded

	world    *machine.World
	index    int32
	settings model.Flow
	users    *users
	first    *machine.Hop
	info     machine.Info // that every request starts with
	regions  []int32
	regionOf draw.Stream
	keys     *routing.KeySource // nil if no part looks at them
	sampler  observe.Sampler
	followed *followed // nil unless its requests have origins

	awaitsAnswers bool // since reads are held to what its writers have heard

	approach approach
	sessions *sessions     // nil unless it has them in place of a rate
	lastEnd  time.Duration // of a request of its clients or its sessions
	instants int           // such requests that have ended at that very time
}

// Start returns a board's flows, which begin once all that is due at time zero has been set up.
func Start(w *machine.World, directory *calls.Directory) []*Flow {
	s := &scheduler{world: w}
	for i, r := range w.Topology.Flows {
		s.flows = append(s.flows, newFlow(w, directory, r, int32(i)))
	}
	w.Arrivals.Target = s
	w.At(0, func() {
		for _, f := range s.flows {
			f.start()
		}
		s.next = s.flows[0]
		s.findNext()
	})
	return s.flows
}

func newFlow(w *machine.World, directory *calls.Directory, r *topology.Route, index int32) *Flow {
	b := w.Board
	f := &Flow{world: w, index: index, settings: b.Flows[r.Name], users: w.Parts[r.Path[0]].(*users), Stats: w.NewRequestStats()}
	f.users.flows = append(f.users.flows, f)
	f.Source = kernel.Source{Route: r, Expected: model.ExpectedArrivals(b, f.settings, -b.Warmup, b.Duration)}
	w.Budget.AddSource(&f.Source)
	w.NewMemoryAccount(r.At...).Grows(f.Stats.Latencies.Bytes)

	f.first = directory.Hops(r, r.Path[1:])
	f.awaitsAnswers = w.Topology.MayLeaveReadsStale(r)
	f.first.RTT = f.users.settings.RTT
	f.followed = follow(f)
	f.keys, f.regionOf = routing.NewKeySource(w, r), w.Stream(r.Name, "region")
	for _, region := range w.Topology.UserRegions(r) {
		f.regions = append(f.regions, w.Network.Index(region))
	}
	if f.regions == nil {
		f.regions = []int32{0}
	}
	f.info = machine.Info{Size: int64(r.Size), Flow: index, Region: f.regions[0], Weight: 1, Priority: int16(r.Priority), Read: r.Reads}

	if f.settings.Sessions != nil {
		f.sessions = newSessions(f)
	}

	f.sampler = w.NewSampler(f.settings, w.Topology.CallsPerRequest(r))
	if slices.ContainsFunc(b.Traces, func(p model.Pick) bool { return p.Flow == r.Name }) {
		f.Candidates = observe.NewTraceCandidates()
	}
	return f
}

func (f *Flow) start() {
	for i := range f.settings.Clients {
		(&client{f, f.regions[i%len(f.regions)]}).send()
	}
	switch {
	case f.sessions != nil:
		f.sessions.start()
	case f.settings.Clients == 0:
		f.approach.start(f)
	}
}

// newRequest returns one that started at some time, and is ready but for its region and its waiter.
func (f *Flow) newRequest(start time.Duration) *machine.Request {
	w := f.world
	r := w.NewRequest()
	r.Info, r.Hop, r.Start = f.info, f.first, start
	r.Segment = w.SegmentAt(start)
	if !w.IsMeasured(r.Segment) {
		r.Late = 1
	}
	if f.followed != nil {
		r.Origin = f.followed.begin(r)
	}
	f.Made++
	f.Stats.Begin(r.Segment)
	r.Track = f.sampler.Track(r.Segment, start)
	if f.Camera != nil {
		r.Track = f.Camera.Start(r.Track, f.Route, start)
	}
	if f.keys != nil {
		r.Key = f.keys.Next()
	}
	if f.sessions == nil { // a session has a key of its own
		r.BeginAccess()
	}
	for _, target := range f.Targets {
		if target.StartsAt(start) && r.Track == nil {
			r.Track = w.StartTrace(f.Route, start)
		}
	}
	return r
}

// arrive makes a request that has been worked out ahead.
func (f *Flow) arrive(a arrival) {
	r := f.newRequest(a.start())
	r.Waiter, r.Back, r.AnswersAhead = f, a.back(), !f.awaitsAnswers
	if len(f.regions) > 1 {
		r.Region = f.regions[f.regionOf.Below(len(f.regions))]
	}
	f.users.caller.Call(r)
}

// Answered takes an answer that may still be on its way back. Nothing can befall it there, so that needs no event.
func (f *Flow) Answered(r *machine.Request) {
	if f.awaitsAnswers {
		f.end(r, f.world.Now)
	} else {
		f.end(r, f.world.Now+r.Back)
	}
}

func (f *Flow) end(r *machine.Request, at time.Duration) {
	r.EndAccess(r.Segment)
	ending := &observe.Ending{Segment: r.Segment, Start: r.Start, End: at, Failure: r.Failure, Freshness: r.Freshness, Track: r.Track}
	if f.Candidates != nil && r.Segment > 0 && r.Late == 0 {
		f.Candidates.Add(ending)
	}
	if r.Track.IsTraced() {
		for _, target := range f.Targets {
			target.Offer(ending)
		}
	}
	if f.Camera != nil {
		f.Camera.End(ending)
	}
	f.world.Ended(ending)
	f.Stats.End(ending)
	r.Origin.Answered(ending.End, ending.Failure)
	r.Release()
}
