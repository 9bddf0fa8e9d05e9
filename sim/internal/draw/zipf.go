package draw

import "example.com/loadbook/internal/detmath"

const blockSize = 128

// A Zipf draws keys, the nth in proportion to n to the minus some power. It keeps the
// running total of those weights at the end of each block of keys, and within a block only once it is drawn.
type Zipf struct {
	count  int
	power  float64
	ends   []float64 // nil when all keys are alike
	blocks []*[blockSize]float64
	filled int
}

// NewZipf prepares to draw from count keys.
func NewZipf(count int, power float64) *Zipf {
	z := &Zipf{count: count, power: power}
	if power == 0 {
		return z
	}
	z.blocks = make([]*[blockSize]float64, (count+blockSize-1)/blockSize)
	var totals [blockSize]float64
	for block := range z.blocks {
		z.sum(block, &totals)
		z.ends = append(z.ends, totals[blockSize-1])
	}
	return z
}

func (z *Zipf) sum(block int, totals *[blockSize]float64) {
	total := 0.0
	if block > 0 {
		total = z.ends[block-1]
	}
	for i := range totals {
		if key := block*blockSize + i; key < z.count {
			total += float64(detmath.Pow(float64(key+1), -z.power))
		}
		totals[i] = total
	}
}

// Draw returns a key, counting from 0.
func (z *Zipf) Draw(s *Stream) int {
	if z.ends == nil {
		return s.Below(z.count)
	}
	level := s.Uniform() * z.ends[len(z.ends)-1]
	block := firstToReach(level, z.ends)
	if z.blocks[block] == nil {
		z.blocks[block] = new([blockSize]float64)
		z.sum(block, z.blocks[block])
		z.filled++
	}
	return block*blockSize + firstToReach(level, z.blocks[block][:])
}

// firstToReach is a binary search with no branch to predict. The last total must reach the level.
func firstToReach(level float64, totals []float64) int {
	first := 0
	for left := len(totals); left > 1; left -= left / 2 {
		first += left / 2 & -oneIf(totals[first+left/2-1] < level)
	}
	return first
}

// Bytes returns the memory that it holds.
func (z *Zipf) Bytes() int64 { return 16*int64(len(z.ends)) + 8*blockSize*int64(z.filled) }
