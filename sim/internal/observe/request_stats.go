package observe

import (
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/result"
)

// RequestStats records how the requests of a flow or a call end.
type RequestStats struct {
	Latencies Latencies
	Samples   SampleSet

	recorder *Recorder
	counts   []requestCounts // by segment
	reads    ReadStats
}

// requestCounts has the requests that arrived in a segment, and the successes that ended in it.
type requestCounts struct{ requests, failed, retries, succeeded int64 }

// An Ending is how one request ended.
type Ending struct {
	Segment    int32 // in which it arrived
	Start, End time.Duration
	Failure    *Failure
	Freshness  Freshness
	Track      *Track
}

// NewRequestStats returns empty ones.
func (r *Recorder) NewRequestStats() RequestStats {
	return RequestStats{r.NewLatencies(), r.NewSampleSet(), r, make([]requestCounts, r.Segments()), r.NewReadStats()}
}

// Begin counts a request that arrives in some segment.
func (s *RequestStats) Begin(segment int32) { s.counts[segment].requests++ }

// Retry counts a retry of a request that arrived in some segment.
func (s *RequestStats) Retry(segment int32) { s.counts[segment].retries++ }

// End records a request. A call that was cancelled as unneeded has no outcome, and is taken out of the count.
func (s *RequestStats) End(e *Ending) {
	switch {
	case e.Failure == nil:
	case e.Failure.Answer:
		e.Failure = nil
	case e.Failure.IsUnneeded():
		s.counts[e.Segment].requests--
		return
	}
	took := e.End - e.Start
	s.Latencies.Record(e.Segment, took, e.Failure)
	if e.Track != nil || e.Failure != nil {
		s.Samples.Add(e.Segment, e.Track, took, e.Failure)
	}
	if e.Failure != nil {
		s.counts[e.Segment].failed++
		return
	}
	s.counts[s.recorder.SegmentAt(e.End)].succeeded++
	if e.Freshness != Unjudged {
		s.reads.Count(e.Segment, e.Freshness)
	}
}

// IsBalanced reports whether each request that began has ended once.
func (s *RequestStats) IsBalanced() bool {
	all := RequestGroup{s}.counts(stats.Span{From: -1, To: len(s.counts) - 1})
	ended := s.Latencies.Count()
	return all.requests == ended && ended == all.failed+all.succeeded
}

// A RequestGroup is some flows or calls, taken together.
type RequestGroup []*RequestStats

func (g RequestGroup) counts(span stats.Span) requestCounts {
	var sum requestCounts
	for _, s := range g {
		for _, c := range s.counts[span.From+1 : span.To+1] {
			sum.requests += c.requests
			sum.failed += c.failed
			sum.retries += c.retries
			sum.succeeded += c.succeeded
		}
	}
	return sum
}

func (g RequestGroup) records() (latencies []*Latencies, reads []*ReadStats) {
	for _, s := range g {
		latencies = append(latencies, &s.Latencies)
		reads = append(reads, &s.reads)
	}
	return latencies, reads
}

// Attempts counts the requests of a span, and their retries.
func (g RequestGroup) Attempts(span stats.Span) int64 {
	c := g.counts(span)
	return c.requests + c.retries
}

// Report gives the measures of a span.
func (g RequestGroup) Report(span stats.Span, put Put) {
	c := g.counts(span)
	latencies, reads := g.records()
	latency := Summarize(span, latencies...)
	put("p50", latency.P50)
	put("p99", latency.P99)
	put("p999", latency.P999)
	put("mean", latency.Mean)
	put("error_rate", float64(c.failed)/float64(c.requests))
	put("offered", span.PerSecond(c.requests))
	put("throughput", span.PerSecond(c.succeeded))
	put("requests", float64(c.requests))
	put("failed", float64(c.failed))
	put("attempts", float64(c.requests+c.retries))
	put("p90", latency.P90)
	put("p95", latency.P95)
	successes := summarizeSuccesses(span, latencies)
	put("ok_p50", successes.P50)
	put("ok_p99", successes.P99)
	put("stale_reads", StaleShare(span, reads...))
}

// Detail adds the group's outcomes, samples and account to a span of a result, under a subject's name.
func (g RequestGroup) Detail(span stats.Span, subject string, hedges int64, into *result.Span) {
	latencies, reads := g.records()
	outcomes := OutcomesOf(span, byMeasure, latencies...)
	outcomes.Retries, outcomes.Hedges = g.counts(span).retries, hedges
	into.Outcomes[subject] = outcomes

	column := func(measure string) result.Column { return result.Column{Subject: subject, Measure: measure} }
	into.Samples[column("error_rate")] = outcomes.Ended
	for measure := range outcomes.OfSuccesses {
		into.Samples[column(measure)] = outcomes.Ended
	}
	for measure := range ofSuccesses {
		into.Samples[column(measure)] = outcomes.Ended - outcomes.Failed
	}
	for _, r := range reads {
		into.Samples[column("stale_reads")] += r.Judged(span)
	}

	if into.Accounts != nil {
		var sets []*SampleSet
		for _, s := range g {
			sets = append(sets, &s.Samples)
		}
		percentiles := byMeasure(Summarize(span, latencies...))
		delete(percentiles, "mean")
		for measure, percentile := range ofSuccesses {
			percentiles[measure] = outcomes.OfSuccesses[percentile]
		}
		into.Accounts[subject] = g[0].recorder.Account(span, percentiles, sets...)
	}
}

// ofSuccesses names the percentile that each measure of the successes alone is.
var ofSuccesses = map[string]string{"ok_p50": "p50", "ok_p99": "p99"}

func byMeasure(t stats.Summary) map[string]float64 {
	return map[string]float64{"p50": t.P50, "p90": t.P90, "p95": t.P95, "p99": t.P99, "p999": t.P999, "mean": t.Mean}
}
