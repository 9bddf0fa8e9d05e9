package sim

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestRequestsThatArriveTogetherKeepTheirOrder(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for length := 1; length < 100; length++ {
		var got []approaching
		for i := range int64(length) {
			got = append(got, approaching{at: i + dice.Int64N(10), trip: i})
		}
		want := slices.SortedStableFunc(slices.Values(got), func(a, b approaching) int { return cmp.Compare(a.at, b.at) })
		if sortByArrival(got); !slices.Equal(got, want) {
			t.Fatalf("sorted as %v, want %v", got, want)
		}
	}
}

func TestAChordSettlesArrivalsAsTheCurveWould(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		shape := &Shape{Hold: time.Duration(1 + dice.Int64N(1<<dice.IntN(40))), Decay: 3 * dice.Float64(), Floor: Share(max(dice.Float64()-0.5, 0))}
		a := arrivals{shape: shape}
		for _, p := range shape.decay(int64(shape.Hold), 20*int64(shape.Hold)) {
			at := p.from + dice.Int64N(p.to-p.from)
			curve := shape.decayAt(at)
			if a.isUnder(&p, at, curve) || !a.isUnder(&p, at, math.Nextafter(curve, 0)) {
				t.Fatalf("%+v is not at %g after %d ns", shape, curve, at)
			}
		}
	}
}
