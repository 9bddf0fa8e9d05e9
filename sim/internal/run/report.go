package run

import (
	"math"
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/traffic"
)

func (r *run) result() *result.Result {
	b := r.Board
	res := &result.Result{Warmup: b.Warmup, Events: r.Events(), Windows: map[string]result.Span{}, Portraits: r.Topology.Portraits(), Scalings: map[string][]result.Scaling{}}
	r.measure(r.Between(0, 0), func(subject, measure string, _ float64) {
		res.Columns = append(res.Columns, result.Column{Subject: subject, Measure: measure})
	})
	res.Whole = r.detailedSpan(0, b.Duration)
	for name, w := range b.Windows {
		res.Windows[name] = r.detailedSpan(w[0], w[1])
	}
	for _, t := range b.Timelines {
		edges, buckets := observe.BucketEdges(t), make([]result.Span, t.Buckets)
		for i := range buckets {
			buckets[i] = r.span(edges[i], edges[i+1])
		}
		res.Timelines = append(res.Timelines, buckets)
	}
	for _, name := range r.parts {
		r.Parts[name].Describe(res)
	}
	if r.recording != nil {
		res.Recording = r.recording.Finish()
	}
	return res
}

func (r *run) span(from, to time.Duration) result.Span {
	s := r.Between(from, to)
	span := result.Span{From: from, To: to, Bottlenecks: map[string]result.Bottleneck{"": r.bottleneck(s, observe.EveryFlow)}}
	for i, f := range r.flows {
		span.Bottlenecks[f.Route.Name] = r.bottleneck(s, int32(i))
	}
	r.measure(s, func(_, _ string, value float64) {
		if math.IsNaN(value) {
			value = math.NaN() // machines differ in the bits of 0/0
		}
		span.Values = append(span.Values, value)
	})
	return span
}

// measure gives every measure of every subject, in the order of the result's columns.
func (r *run) measure(s stats.Span, put func(subject, measure string, value float64)) {
	of := func(subject string) observe.Put {
		return func(measure string, value float64) { put(subject, measure, value) }
	}
	for _, f := range r.flows {
		observe.RequestGroup{&f.Stats}.Report(s, of(f.Route.Name))
		f.ReportAllWork(s, of(f.Route.Name))
		traffic.ReportSessions([]*traffic.Flow{f}, s, of(f.Route.Name))
	}
	for _, route := range r.Topology.Calls {
		r.calls.Named(route.Name).Report(s, of(route.Name))
	}
	var busiest observe.CPULoad
	for _, name := range r.parts {
		r.Parts[name].Report(s, of(name))
		busiest = busiest.Or(r.Parts[name].AsCluster().CPULoad(s))
	}
	traffic.StatsOf(r.flows).Report(s, of(""))
	traffic.ReportSessions(r.flows, s, of(""))
	busiest.Report(of(""))
}

func (r *run) bottleneck(s stats.Span, flow int32) result.Bottleneck {
	var longest result.Bottleneck
	for _, name := range r.parts {
		if b := r.Parts[name].Bottleneck(s, flow); b.Waiting > longest.Waiting {
			longest = b
		}
	}
	return longest
}

// detailedSpan adds what a verdict and its cause need beyond the measures.
func (r *run) detailedSpan(from, to time.Duration) result.Span {
	s, span := r.Between(from, to), r.span(from, to)
	span.Outcomes, span.Samples = map[string]result.Outcomes{}, map[result.Column]int64{}
	if !r.Board.NoAccounts {
		span.Accounts = map[string]result.Account{}
	}
	for _, f := range r.flows {
		observe.RequestGroup{&f.Stats}.Detail(s, f.Route.Name, 0, &span)
		f.DetailAllWork(s, &span)
	}
	traffic.StatsOf(r.flows).Detail(s, "", 0, &span)
	for _, route := range r.Topology.Calls {
		r.calls.Named(route.Name).Detail(s, &span)
	}
	for _, name := range r.parts {
		r.Parts[name].Detail(s, &span)
	}
	return span
}
