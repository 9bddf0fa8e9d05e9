package stats

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A Summary describes some times, in seconds. With no times, all but Count are NaN.
type Summary struct {
	Count                          int64
	Mean, P50, P90, P95, P99, P999 float64
}

// Summarize returns the mean and the nearest-rank percentiles of the times that some records have in a span.
func Summarize(s Span, records ...*Times) Summary { return SummarizeWithEndless(s, 0, records...) }

// SummarizeWithEndless is Summarize, with some further times that are longer than any other.
func SummarizeWithEndless(s Span, endless int64, records ...*Times) Summary {
	var buckets []indexedBucket
	for _, t := range records {
		buckets = merge(buckets, t.over(s))
	}
	count, total, beyond := endless, 0.0, math.NaN()
	if endless > 0 {
		total, beyond = math.Inf(1), math.Inf(1)
	}
	for _, b := range buckets {
		count += b.count
		total += float64(float64(b.count) * b.mean(b.index))
	}
	var passed int64 // times in the buckets that lower percentiles have used up
	percentile := func(perMille int64) float64 {
		rank := (count*perMille + 999) / 1000
		for ; len(buckets) > 0; buckets = buckets[1:] {
			if rank <= passed+buckets[0].count {
				return buckets[0].timeAt(rank-passed, s, records) / 1e9
			}
			passed += buckets[0].count
		}
		return beyond
	}
	return Summary{count, total / float64(count) / 1e9, percentile(500), percentile(900), percentile(950), percentile(990), percentile(999)}
}

// merge adds two lists of buckets, each shortest first. The sum may be one of them.
func merge(a, b []indexedBucket) []indexedBucket {
	switch {
	case len(a) == 0:
		return b
	case len(b) == 0:
		return a
	}
	sum := make([]indexedBucket, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0].index < a[0].index {
			a, b = b, a
		}
		first := a[0]
		a = a[1:]
		if b[0].index == first.index {
			first.add(b[0].count, b[0].offsets)
			b = b[1:]
		}
		sum = append(sum, first)
	}
	return append(append(sum, a...), b...)
}

// timeAt returns the time with some rank in a bucket: exactly if it is one of many equal ones, and otherwise the mean of the rest.
func (b indexedBucket) timeAt(rank int64, s Span, records []*Times) float64 {
	type group struct {
		nanos float64
		count int64
	}
	ties := map[int64]int64{}
	for _, t := range records {
		t.repeats.addTies(b.index, s, ties)
	}
	var groups []group
	rest := b.bucket
	for _, nanos := range slices.Sorted(maps.Keys(ties)) {
		if count := ties[nanos]; count*tieShare >= b.count {
			_, offset := place(nanos)
			rest.add(-count, -count*offset)
			groups = append(groups, group{float64(nanos), count})
		}
	}
	if rest.count > 0 {
		groups = append(groups, group{rest.mean(b.index), rest.count})
	}
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.nanos, b.nanos) })
	for len(groups) > 1 && rank > groups[0].count {
		rank, groups = rank-groups[0].count, groups[1:]
	}
	return groups[0].nanos
}
