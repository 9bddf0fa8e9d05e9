// Package observe records what happens in a run: how requests end, where their time goes, and the traces of a few.
//
// It listens at wait queues, at the network and at the start and end of each request, and changes nothing. So a
// window, a timeline or a trace moves no figure. It knows no event, node or kind of part.
package observe

import (
	"math"
	"slices"
	"time"

	"example.com/loadbook/internal/base/detmath"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/model"
)

// A Recorder cuts a run into intervals at the edges of its windows, and those into segments at the edges of its timelines'
// buckets. Each edge is a mark. Measures are kept by segment, and samples of requests by interval.
// The first of each is the warm-up, and the last is the cool-down.
type Recorder struct {
	Marks   []time.Duration // in order; the last ends the measured time
	Segment int32           // how many have passed

	segmentStart, segmentEnd time.Duration

	now    *time.Duration
	board  *model.Board
	meters []stats.Meter

	intervals  []time.Duration // their edges, from the end of the warm-up
	intervalOf []int           // by segment
	sampleSize int             // of the requests that are tracked in an interval of a flow

	tracks   pool.Pool[Track]
	failures []*Failure
	waits    []*Wait
}

// NewRecorder takes the clock of a board's run.
func NewRecorder(b *model.Board, now *time.Duration) Recorder {
	r := Recorder{now: now, board: b}
	edges := []time.Duration{0, b.Duration}
	for _, w := range b.Windows {
		edges = append(edges, w[:]...)
	}
	r.intervals = slices.Compact(slices.Sorted(slices.Values(edges)))
	for _, t := range b.Timelines {
		edges = append(edges, BucketEdges(t)...)
	}
	if b.Record {
		edges = append(edges, FrameEdges(b)...)
	}
	slices.Sort(edges)
	for _, edge := range slices.Compact(edges) {
		interval, _ := slices.BinarySearch(r.intervals, edge)
		r.Marks = append(r.Marks, b.Warmup+edge)
		r.intervalOf = append(r.intervalOf, interval)
	}
	r.intervalOf = append(r.intervalOf, len(r.intervals))

	eachInterval, inAll := 1000, 200_000
	if b.FarTail {
		eachInterval, inAll = 30_000, 400_000
	}
	r.sampleSize = max(min(eachInterval, inAll/((len(b.Flows)+len(b.Calls))*len(r.intervals))), 1)
	return r
}

// BucketEdges returns the times at which a timeline's buckets start and end.
func BucketEdges(t model.Timeline) []time.Duration {
	edges := []time.Duration{t.From}
	for i := 1; i < t.Buckets; i++ {
		share := float64(i) / float64(t.Buckets)
		edge := t.From + nanos.Round(float64(t.To-t.From)*share)
		if t.Log {
			edge = nanos.Round(float64(t.From) * detmath.Pow(float64(t.To)/float64(t.From), share))
		}
		edges = append(edges, min(max(edge, edges[i-1]), t.To))
	}
	return append(edges, t.To)
}

// Segments counts them all, the warm-up and the cool-down included.
func (r *Recorder) Segments() int { return len(r.Marks) + 1 }

// IsMeasured reports whether a segment comes before the cool-down.
func (r *Recorder) IsMeasured(segment int32) bool { return int(segment) < len(r.Marks) }

// SegmentAt returns the segment that holds a time, which is most often the present one.
func (r *Recorder) SegmentAt(t time.Duration) int32 {
	if r.segmentStart <= t && t < r.segmentEnd {
		return r.Segment
	}
	return r.findSegment(t)
}

func (r *Recorder) findSegment(t time.Duration) int32 {
	passed, _ := slices.BinarySearch(r.Marks, t+1)
	return int32(passed)
}

// NextMark returns when the present segment ends.
func (r *Recorder) NextMark() time.Duration { return r.segmentEnd }

// AddMeters has some meters note their state at every mark.
func (r *Recorder) AddMeters(meters ...stats.Meter) { r.meters = append(r.meters, meters...) }

// PassMarks has every meter note the marks up to a time.
func (r *Recorder) PassMarks(until time.Duration) {
	for ; int(r.Segment) < len(r.Marks) && r.Marks[r.Segment] <= until; r.Segment++ {
		mark := stats.Mark{Index: int(r.Segment), Of: len(r.Marks), Now: r.Marks[r.Segment]}
		for _, m := range r.meters {
			m.Mark(mark)
		}
		r.segmentStart = mark.Now
	}
	r.segmentEnd = math.MaxInt64
	if r.IsMeasured(r.Segment) {
		r.segmentEnd = r.Marks[r.Segment]
	}
}

// Between returns the span between two marks, whose times count from the end of the warm-up.
func (r *Recorder) Between(from, to time.Duration) stats.Span {
	s := stats.Span{Nanos: float64(to - from)}
	s.From, _ = slices.BinarySearch(r.Marks, r.board.Warmup+from)
	s.To, _ = slices.BinarySearch(r.Marks, r.board.Warmup+to)
	return s
}

// Whole returns the span of all the measured time.
func (r *Recorder) Whole() stats.Span { return r.Between(0, r.board.Duration) }

// A Put takes the value of one of a subject's measures.
type Put func(measure string, value float64)
