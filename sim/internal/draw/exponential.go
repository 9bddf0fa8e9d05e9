package draw

import "example.com/loadbook/internal/detmath"

// The ziggurat of Marsaglia and Tsang (2000) covers the density with layers of
// equal area. Nearly every draw falls wholly under the curve, and costs one product.
const (
	layers    = 256
	tailStart = 7.69711747013104972
	layerArea = 3.949659822581572e-3
)

// Layer i spans 0 to edge[i] across, and height[i] to height[i+1] up.
var edge, height = func() (edge, height [layers + 1]float64) {
	edge[1], height[1] = tailStart, detmath.Exp(-tailStart)
	edge[0] = layerArea / height[1]
	for i := 2; i < layers; i++ {
		height[i] = height[i-1] + layerArea/edge[i-1]
		edge[i] = -detmath.Log(height[i])
	}
	height[layers] = 1
	return edge, height
}()

// Exponential returns a number with mean 1.
func (s *Stream) Exponential() float64 {
	for {
		word := s.pcg.Uint64()
		i := word % layers
		x := float64(float64(int64(word>>11)) * 0x1p-53 * edge[i])
		switch {
		case x < edge[i+1]:
			return x
		case i == 0:
			return tailStart + s.Exponential()
		case height[i]+float64(s.Uniform()*(height[i+1]-height[i])) < detmath.Exp(-x):
			return x
		}
	}
}
