package draw

import (
	"slices"

	"example.com/loadbook/internal/detmath"
)

// A Zipf draws keys, the nth in proportion to n to the minus some power.
type Zipf struct {
	count      int
	cumulative []float64 // nil when all keys are alike
}

// NewZipf prepares to draw from count keys.
func NewZipf(count int, power float64) *Zipf {
	z := &Zipf{count: count}
	if power == 0 {
		return z
	}
	z.cumulative = make([]float64, count)
	total := 0.0
	for i := range z.cumulative {
		total += float64(detmath.Pow(float64(i+1), -power))
		z.cumulative[i] = total
	}
	return z
}

// Draw returns a key, counting from 0.
func (z *Zipf) Draw(s *Stream) int {
	if z.cumulative == nil {
		return s.Below(z.count)
	}
	key, _ := slices.BinarySearch(z.cumulative, s.Uniform()*z.cumulative[z.count-1])
	return key
}
