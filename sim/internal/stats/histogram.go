package stats

import (
	"iter"
	"math"
	"math/bits"
)

const (
	pageBits   = 8 // each doubling has 256 buckets, so none is wider than 0.4%
	pageSize   = 1 << pageBits
	offsetBits = 30 // offsets keep this many, so that their sum cannot overflow
)

// A bucket knows the mean of its times. So a constant time is reported exactly,
// and never as a bucket's edge, which could flip a goal.
type bucket struct{ count, offsets int64 }

// A Histogram holds times in nanoseconds, in bounded memory.
type Histogram struct{ pages [64]*[pageSize]bucket }

// Record adds a time.
func (h *Histogram) Record(nanos int64) {
	shift := uint(max(bits.Len64(uint64(nanos))-pageBits-1, 0)) % 64
	top := uint64(nanos) >> shift
	page := &h.pages[(uint64(shift)+top>>pageBits)%64]
	if *page == nil {
		*page = new([pageSize]bucket)
	}
	b := &(*page)[top%pageSize]
	b.count++
	b.offsets += int64((uint64(nanos) - top<<shift) >> (max(shift, offsetBits) - offsetBits))
}

// Add merges another histogram into this one.
func (h *Histogram) Add(other *Histogram) {
	for p, page := range other.pages {
		if page == nil {
			continue
		}
		if h.pages[p] == nil {
			h.pages[p] = new([pageSize]bucket)
		}
		for i, b := range page {
			h.pages[p][i].count += b.count
			h.pages[p][i].offsets += b.offsets
		}
	}
}

// buckets yields the count and the mean time of each bucket in use, shortest first.
func (h *Histogram) buckets() iter.Seq2[int64, float64] {
	return func(yield func(int64, float64) bool) {
		for p, page := range h.pages {
			if page == nil {
				continue
			}
			shift := max(p-1, 0)
			scale := float64(int64(1) << max(shift-offsetBits, 0))
			for i, b := range page {
				if b.count == 0 {
					continue
				}
				low := float64(int64(i+min(p, 1)*pageSize) << shift)
				if !yield(b.count, low+float64(float64(b.offsets)/float64(b.count)*scale)) {
					return
				}
			}
		}
	}
}

// A Summary describes some times, in seconds. With no times, all but Count are NaN.
type Summary struct {
	Count                int64
	Mean, P50, P99, P999 float64
}

// Summary returns the mean and the nearest-rank percentiles.
func (h *Histogram) Summary() Summary {
	s := Summary{P50: math.NaN(), P99: math.NaN(), P999: math.NaN()}
	total := 0.0
	for count, nanos := range h.buckets() {
		s.Count += count
		total += float64(float64(count) * nanos)
	}
	s.Mean = total / float64(s.Count) / 1e9
	var seen int64
	for count, nanos := range h.buckets() {
		reach := func(percentile *float64, perMille int64) {
			if rank := (s.Count*perMille + 999) / 1000; seen < rank && rank <= seen+count {
				*percentile = nanos / 1e9
			}
		}
		reach(&s.P50, 500)
		reach(&s.P99, 990)
		reach(&s.P999, 999)
		seen += count
	}
	return s
}

// Times has a histogram for each segment of a run.
type Times []Histogram

// Over summarizes the times in a span.
func (t Times) Over(s Span) Summary {
	var merged Histogram
	for i := s.From + 1; i <= s.To; i++ {
		merged.Add(&t[i])
	}
	return merged.Summary()
}
