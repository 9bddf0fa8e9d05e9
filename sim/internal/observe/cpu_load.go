package observe

import "math"

// A CPULoad is that of the busiest of some nodes.
type CPULoad struct {
	Busy, Demand float64
	Known        bool // some node had work
}

// Or returns the higher of two loads.
func (l CPULoad) Or(other CPULoad) CPULoad {
	return CPULoad{max(l.Busy, other.Busy), max(l.Demand, other.Demand), l.Known || other.Known}
}

// Report gives the load as measures.
func (l CPULoad) Report(put Put) {
	if !l.Known {
		l.Demand = math.NaN()
	}
	put("busy", l.Busy)
	put("cpu", l.Demand)
}
