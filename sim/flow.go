package sim

import (
	"fmt"
	"slices"

	"example.com/loadbook/sim/internal/draw"
	"example.com/loadbook/sim/internal/stats"
)

// A flow makes requests, and records how they end.
type flow struct {
	e        *engine
	name     string
	index    int32
	users    *users
	first    *hop
	regions  []int32
	approach approach
	nextAt   int64 // when its next request is made
	onEnd    step

	keys               *draw.Zipf // nil if no part looks at them
	keyDraws, regionOf draw.Stream

	tallies  []tally // by segment
	instants int     // answers in a row that took no time
	turns    int64
}

// A tally has the requests that arrived in a segment, and the successes that ended in it.
type tally struct {
	requests, failed, retries, succeeded int64
	latency                              stats.Histogram
}

func newFlow(e *engine, name string, settings Flow) *flow {
	f := &flow{e: e, name: name, nextAt: never, index: int32(len(e.flows)), users: e.stations[settings.Path[0]].(*users), tallies: make([]tally, e.segments())}
	f.keyDraws, f.regionOf = e.stream(name, "keys"), e.stream(name, "region")
	for _, part := range slices.Backward(settings.Path[1:]) {
		f.first = &hop{to: e.stations[part], next: f.first, read: settings.Op == "read", rtt: int64(e.board.Network.LocalRTT), jitter: e.stream(name, "jitter into "+part).Exponentials()}
		if _, cached := f.first.to.(*cache); cached && f.keys == nil {
			f.keys = draw.NewZipf(settings.Keys.Count, settings.Keys.Zipf)
		}
	}
	f.first.rtt = int64(f.users.RTT)
	for _, region := range e.board.regionsOf(settings) {
		f.regions = append(f.regions, e.network.index(region))
	}
	if f.regions == nil {
		f.regions = []int32{0}
	}
	return f
}

// regionsOf returns where a flow's users are. Users without regions are next to the first node on their path that has one.
func (b *Board) regionsOf(f Flow) []string {
	for i, part := range f.Path {
		if regions := b.Parts[part].placement().Regions; len(regions) > 0 && i == 0 {
			return regions
		} else if len(regions) > 0 {
			return regions[:1]
		}
	}
	return nil
}

func (f *flow) start(settings Flow) {
	e := f.e
	if settings.Clients > 0 {
		f.onEnd = e.onReturn(f.sendAgain)
		for i := range settings.Clients {
			f.send(0, 0, e.segment, f.regions[i%len(f.regions)])
		}
		return
	}
	f.approach.arrivals, f.onEnd = newArrivals(e, f.name, settings), f.end
	if f.canWorkAhead(settings.Rate) {
		f.first.ahead, f.approach.travel = true, f.first
	}
	f.awaitNext()
}

func (f *flow) awaitNext() {
	e := f.e
	if a := &f.approach; a.next < a.settled || a.refill(e) {
		f.nextAt = a.coming[a.next].at
	} else {
		f.nextAt = never
	}
	for _, other := range e.flows {
		if other.nextAt < e.arriving.nextAt {
			e.arriving = other
		}
	}
}

func (f *flow) arrive() {
	r := &f.approach.coming[f.approach.next]
	start, back, segment := r.start, r.back, r.segment
	f.approach.next++
	f.awaitNext()
	region := f.regions[0]
	if len(f.regions) > 1 {
		region = f.regions[f.regionOf.Below(len(f.regions))]
	}
	f.send(start, back, segment, region)
}

func (f *flow) send(start, back int64, segment, region int32) {
	f.tallies[segment].requests++
	c := f.e.newCall()
	c.hop, c.reply, c.start, c.back, c.home = f.first, f.onEnd, start, back, region
	c.flow, c.region, c.segment, c.key, c.weight = f.index, region, segment, 0, 1
	if f.keys != nil {
		c.key = int32(f.keys.Draw(&f.keyDraws))
	}
	if f.users.triesAgain() {
		f.users.request(c)
	} else {
		f.first.to.send(c)
	}
}

// segmentOf returns the segment that holds a time, searching on from an earlier one.
func (e *engine) segmentOf(t int64, segment int32) int32 {
	for int(segment) < len(e.marks) && e.marks[segment] <= t {
		segment++
	}
	return segment
}

func (f *flow) end(c *call) { f.record(c, f.e.now+c.back) }

func (f *flow) record(c *call, end int64) {
	t := &f.tallies[c.segment]
	t.latency.Record(end - c.start)
	if c.failed {
		t.failed++
	} else {
		f.tallies[f.e.segmentOf(end, f.e.segment)].succeeded++
	}
	f.e.release(c)
}

// sendAgain is a client that has its answer.
func (f *flow) sendAgain(c *call) {
	e, home := f.e, c.home
	if f.instants++; c.start < e.now {
		f.instants = 0
	}
	f.record(c, e.now)
	f.turns++
	switch at := []string{"traffic", f.name, "clients"}; {
	case f.instants > maxInFlight:
		e.stop(Problem{Path: slices.Clone(at), Message: "these clients are answered in no time, over and over; give the users an rtt"})
	case f.turns > maxRequests:
		e.stop(Problem{Path: slices.Clone(at), Message: fmt.Sprintf("these clients send more than the limit of %s requests", grouped(maxRequests))})
	case e.now < e.end:
		f.send(e.now, 0, e.segment, home)
	}
}

// add merges the flow's figures for a span into a total.
func (f *flow) add(s stats.Span, total *tally) {
	for i := s.From + 1; i <= s.To; i++ {
		t := &f.tallies[i]
		total.requests += t.requests
		total.failed += t.failed
		total.retries += t.retries
		total.succeeded += t.succeeded
		total.latency.Add(&t.latency)
	}
}

func (t *tally) report(s stats.Span, put putMeasure) {
	latency := t.latency.Summary()
	put("p50", latency.P50)
	put("p99", latency.P99)
	put("p999", latency.P999)
	put("mean", latency.Mean)
	put("error_rate", float64(t.failed)/float64(t.requests))
	put("offered", s.PerSecond(t.requests))
	put("throughput", s.PerSecond(t.succeeded))
	put("requests", float64(t.requests))
	put("failed", float64(t.failed))
	put("attempts", float64(t.requests+t.retries))
}
