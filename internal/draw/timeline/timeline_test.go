package timeline

import (
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/draw/figure"
	"example.com/loadbook/sim"
)

func TestAFaultThatEndsLaterInAnotherVariantIsNamedOnce(t *testing.T) {
	var ranges []figure.Range
	for _, end := range []time.Duration{2 * time.Second, 3 * time.Second, 3 * time.Second} {
		board := &sim.Board{Duration: time.Minute, Faults: map[string]sim.Fault{"outage": {From: time.Second, To: end, Down: true}}}
		ranges = AddRanges(ranges, board, sim.Timeline{To: time.Minute})
	}
	want := []figure.Range{{Label: "Outage", From: 1, To: 2, Kind: figure.Fault}, {From: 1, To: 3, Kind: figure.Fault}}
	if !slices.Equal(ranges, want) {
		t.Errorf("got %v, want %v", ranges, want)
	}
}
