package traffic

import (
	"maps"

	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/origin"
	"example.com/loadbook/sim/internal/result"
)

// followed is what a flow has if its requests can be poison, be repeated, be undone, or leave work for later.
type followed struct {
	*origin.Flow
	poison float64
	draws  draw.Stream
}

// follow returns nil for any other flow.
func follow(f *Flow) *followed {
	w, route := f.world, f.Route
	if f.settings.Poison == 0 && !w.Topology.DefersWork(route) && !w.Topology.MayRepeatWrites(route) && !w.Topology.HasSaga(route) {
		return nil
	}
	own := &followed{origin.NewFlow(&w.Recorder), float64(f.settings.Poison), w.Stream(route.Name, "poison")}
	w.NewMemoryAccount(route.At...).Grows(own.Bytes)
	if own.poison > 0 {
		last := f.first
		for last.Next != nil {
			last = last.Next
		}
		last.Poison = w.NewFailure(result.Failure{
			Part: last.Cluster.Name, Kind: result.FailurePoison, Why: "which can never process a poison request", Settings: []string{route.Name + ".poison"},
		})
	}
	return own
}

func (f *followed) begin(r *machine.Request) origin.Ref {
	return f.Begin(r.Start, r.Segment, f.poison > 0 && f.draws.Uniform() < f.poison)
}

// Settle counts what only the settled stores can tell.
func (f *Flow) Settle() {
	if f.followed != nil {
		f.followed.Settle()
	}
}

// lag has the time until all of each request's work had ended.
func (f *Flow) lag() *observe.Latencies {
	if f.followed == nil {
		return &f.Stats.Latencies
	}
	return &f.followed.Lag
}

// ReportAllWork gives the measures that cover what goes on after a request has been answered.
func (f *Flow) ReportAllWork(s stats.Span, put observe.Put) {
	var lost int64
	if f.followed != nil {
		lost = s.Sum(f.followed.Lost)
	}
	put("lag", observe.Summarize(s, f.lag()).P99)
	put("lost", float64(lost))
}

// DetailAllWork adds the lag to the flow's outcomes in a span.
func (f *Flow) DetailAllWork(s stats.Span, into *result.Span) {
	lag := observe.OutcomesOf(s, func(t stats.Summary) map[string]float64 { return map[string]float64{"lag": t.P99} }, f.lag())
	own := into.Outcomes[f.Route.Name]
	maps.Copy(own.OfSuccesses, lag.OfSuccesses)
	maps.Copy(own.FailuresSlowest, lag.FailuresSlowest)
	into.Samples[result.Column{Subject: f.Route.Name, Measure: "lag"}] = lag.Ended
}
