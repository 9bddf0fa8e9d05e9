package run

import (
	"math"
	"time"

	"example.com/loadbook/internal/base/detmath"
	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/machine"
)

// A forecast gives a time before which a cache cannot fill, so that a hopeless trial ends early.
//
// Popular keys come first, so the rate at which a cache gains entries falls ever more slowly. It is therefore never
// below the exponential through its last two measurements, nor above the last of them.
type forecast struct {
	fullNoSoonerThan time.Duration

	lookedAt time.Duration
	lookedTo machine.FillLevel
	previous stretch
}

// A stretch is the time between two looks, in nanoseconds.
type stretch struct{ middle, length, gains float64 }

// observe takes the level at each look.
func (f *forecast) observe(now time.Duration, level machine.FillLevel) {
	const fewestGains, deviations = 1000, 4
	before, was := f.previous, f.lookedTo
	last := stretch{float64(f.lookedAt+now) / 2, float64(now - f.lookedAt), float64(level.Gained - was.Gained)}
	f.lookedAt, f.lookedTo, f.previous, f.fullNoSoonerThan = now, level, last, 0
	if before.gains < fewestGains || last.gains < fewestGains {
		return
	}
	decay := max(detmath.Log(before.gains/before.length/(last.gains/last.length)), 0)
	decay += float64(deviations * math.Sqrt(1/before.gains+1/last.gains))
	decayNeeded := detmath.Log(last.gains * lookupsForEachGain / float64(level.Lookups-was.Lookups))
	at := last.middle + float64(decayNeeded/decay*(last.middle-before.middle))
	if level.Room >= 0 {
		const margin = 0.9
		at = min(at, float64(now)+float64(margin*float64(level.Room)/max(float64(was.Room-level.Room), last.gains)*last.length))
	}
	f.fullNoSoonerThan = min(nanos.Round(at), level.RenewedAt)
}
