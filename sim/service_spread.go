package sim

import "example.com/loadbook/sim/internal/draw"

// varying draws times with a service's spread.
type varying struct {
	fixed, lognormal bool
	exponentials     draw.Exponentials
	lognormals       draw.Lognormals
}

func (s *Service) varying(stream draw.Stream) varying {
	return varying{s.Spread == "fixed", s.Spread == "lognormal", stream.Exponentials(), stream.Lognormals(s.Sigma)}
}

func (v *varying) around(mean float64) int64 {
	switch {
	case v.fixed:
		return nanos(mean)
	case v.lognormal:
		return nanos(mean * v.lognormals.Next())
	}
	return nanos(mean * v.exponentials.Next())
}
