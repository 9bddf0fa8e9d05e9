package stats

import "time"

// Times holds the times, in nanoseconds, that were recorded in each segment of a run.
type Times struct {
	recent   [64]int64 // of one segment; they are filed together, which is quicker
	count    int
	segment  int32
	segments []histogram
	repeats  repeats

	// A report asks about one span many times in a row.
	lastSpan    Span
	lastBuckets []indexedBucket
}

// NewTimes returns an empty record of a run with some segments.
func NewTimes(segments int) Times { return Times{segments: make([]histogram, segments)} }

// Record adds a time.
func (t *Times) Record(segment int32, took time.Duration) {
	if segment != t.segment || t.count == len(t.recent) {
		t.file(segment)
	}
	t.recent[t.count] = int64(took)
	t.count++
}

func (t *Times) file(next int32) {
	t.lastSpan, t.lastBuckets = Span{}, t.lastBuckets[:0]
	h, segment := &t.segments[t.segment], uint16(t.segment)
	for times := t.recent[:t.count]; len(times) > 0; {
		if h.pages != nil {
			times = times[fileCommon(times, h.pages, &t.repeats.pages, segment):]
		}
		if len(times) > 0 {
			index, _ := place(times[0])
			t.repeats.record(index, segment, times[0], len(t.segments))
			h.record(times[0])
			times = times[1:]
		}
	}
	t.count, t.segment = 0, next
}

// fileCommon files times until one needs a new page or may be a tie, and returns how many it did. It makes no call, which is quicker.
func fileCommon(times []int64, pages *[64]*[pageSize]bucket, streaks *[64]*[pageSize]streak, segment uint16) int {
	for i, nanos := range times {
		index, offset := place(nanos)
		number, slot := index>>pageBits%64, index%pageSize
		page := pages[number]
		if page == nil {
			return i
		}
		s := &streaks[number][slot]
		if s.nanos == nanos || s.ties != nil {
			return i
		}
		s.restart(nanos, segment)
		page[slot].add(1, offset)
	}
	return len(times)
}

// Count returns how many times it holds in all.
func (t *Times) Count() int64 {
	count := int64(t.count)
	for i := range t.segments {
		count += t.segments[i].count()
	}
	return count
}

// Bytes returns the memory that it holds.
func (t *Times) Bytes() int64 {
	bytes := t.repeats.bytes
	for i := range t.segments {
		bytes += t.segments[i].bytes()
	}
	return bytes
}

// over returns the buckets in use in a span, shortest first. They hold until it is asked about another span.
func (t *Times) over(s Span) []indexedBucket {
	if t.count == 0 && t.lastSpan == s {
		return t.lastBuckets
	}
	t.file(t.segment)
	h := &t.segments[s.To]
	if s.To != s.From+1 {
		h = new(histogram)
		for i := s.From + 1; i <= s.To; i++ {
			h.add(&t.segments[i])
		}
	}
	t.lastSpan, t.lastBuckets = s, h.buckets(t.lastBuckets)
	return t.lastBuckets
}
