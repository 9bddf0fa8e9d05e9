package observe

import (
	"time"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/result"
)

// Latencies keeps the times of successes apart from those of failures.
type Latencies struct{ succeeded, failed stats.Times }

// NewLatencies returns an empty record.
func (r *Recorder) NewLatencies() Latencies {
	return Latencies{stats.NewTimes(r.Segments()), stats.NewTimes(r.Segments())}
}

// Record adds the time of a request that belongs to some segment.
func (l *Latencies) Record(segment int32, took time.Duration, failure *Failure) {
	times := &l.succeeded
	if failure != nil {
		times = &l.failed
	}
	times.Record(segment, took)
}

// Bytes returns the memory that it holds.
func (l *Latencies) Bytes() int64 { return l.succeeded.Bytes() + l.failed.Bytes() }

// Count returns how many times it holds.
func (l *Latencies) Count() int64 { return l.succeeded.Count() + l.failed.Count() }

// Summarize counts a failure at the time when it failed.
func Summarize(s stats.Span, records ...*Latencies) stats.Summary {
	var times []*stats.Times
	for _, l := range records {
		times = append(times, &l.succeeded, &l.failed)
	}
	return stats.Summarize(s, times...)
}

func summarizeSuccesses(s stats.Span, records []*Latencies) stats.Summary {
	var times []*stats.Times
	for _, l := range records {
		times = append(times, &l.succeeded)
	}
	return stats.Summarize(s, times...)
}

// OutcomesOf takes a function that names the measures of a summary.
func OutcomesOf(s stats.Span, named func(stats.Summary) map[string]float64, records ...*Latencies) result.Outcomes {
	var succeeded, failed []*stats.Times
	for _, l := range records {
		succeeded = append(succeeded, &l.succeeded)
		failed = append(failed, &l.failed)
	}
	successes, failures := stats.Summarize(s, succeeded...), stats.Summarize(s, failed...).Count
	return result.Outcomes{
		Ended:           successes.Count + failures,
		Failed:          failures,
		OfSuccesses:     named(successes),
		FailuresSlowest: named(stats.SummarizeWithEndless(s, failures, succeeded...)),
	}
}
