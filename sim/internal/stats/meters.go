// Package stats records what happens in a run, and answers for any span of it.
//
// The run is cut at marks: the edges of every window and timeline bucket.
// Everything is kept in integers, so adding a mark changes no other figure.
package stats

import (
	"math/bits"
	"slices"
)

// A Span is the stretch between two marks, by their indexes.
// Segment i is the stretch that ends at mark i, so a span has segments From+1 to To.
type Span struct {
	From, To int
	Nanos    float64
}

// PerSecond turns a count in the span into a rate.
func (s Span) PerSecond(count int64) float64 { return float64(count) * 1e9 / s.Nanos }

// A Meter notes its state at each mark.
type Meter interface{ Mark(index int, now int64) }

// A Counter counts events. It may be made late in a run.
type Counter struct {
	N       int64
	history []int64
}

func (c *Counter) Mark(index int, _ int64) {
	c.history = append(c.history, make([]int64, index+1-len(c.history))...)
	c.history[index] = c.N
}

// At returns the count at a mark.
func (c *Counter) At(mark int) int64 {
	if mark >= len(c.history) {
		return 0
	}
	return c.history[mark]
}

// Over returns the events in a span.
func (c *Counter) Over(s Span) int64 { return c.At(s.To) - c.At(s.From) }

// wide has 128 bits, since a long line times a week of nanoseconds passes 64.
type wide struct{ high, low uint64 }

func (a wide) plus(b wide) wide {
	low, carry := bits.Add64(a.low, b.low, 0)
	return wide{a.high + b.high + carry, low}
}

func (a wide) minus(b wide) wide {
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return wide{a.high - b.high - borrow, low}
}

// A Gauge is a level over time, such as the length of a line.
type Gauge struct {
	Level   int64
	balance wide // the times of all falls, less the times of all rises
	areas   []wide
}

// Rise adds one to the level.
func (g *Gauge) Rise(now int64) {
	g.Level++
	g.balance = g.balance.minus(wide{0, uint64(now)})
}

// Fall takes one from the level.
func (g *Gauge) Fall(now int64) {
	g.Level--
	g.balance = g.balance.plus(wide{0, uint64(now)})
}

func (g *Gauge) Mark(_ int, now int64) {
	high, low := bits.Mul64(uint64(g.Level), uint64(now))
	g.areas = append(g.areas, g.balance.plus(wide{high, low}))
}

// Mean returns the mean level over a span.
func (g *Gauge) Mean(s Span) float64 {
	area := g.areas[s.To].minus(g.areas[s.From])
	return (float64(float64(area.high)*0x1p64) + float64(area.low)) / s.Nanos
}

// A Peak follows a level's highest point, and its value at each mark.
type Peak struct {
	level, highest int64
	levels, peaks  []int64
}

// Set changes the level.
func (p *Peak) Set(level int64) { p.level, p.highest = level, max(p.highest, level) }

func (p *Peak) Mark(int, int64) {
	p.levels, p.peaks, p.highest = append(p.levels, p.level), append(p.peaks, p.highest), p.level
}

// At returns the level at a mark.
func (p *Peak) At(mark int) int64 { return p.levels[mark] }

// Over returns the highest level in a span.
func (p *Peak) Over(s Span) int64 {
	return slices.Max(p.peaks[min(s.From+1, s.To) : s.To+1])
}
