// Package playback puts the recording of a run into the form that the player draws from: labelled, rounded, and ready to be
// written as JSON. It knows no page or script.
//
// The types match those in the player's recording.js. The lab compiles this package to WebAssembly.
package playback

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// A Recording is one run. Its times are seconds from the end of the warm-up.
type Recording struct {
	Edges     []float64 `json:"edges"` // of the frames
	Offered   Series    `json:"offered"`
	P50       Series    `json:"p50"`
	P99       Series    `json:"p99"`
	ErrorRate Series    `json:"errorRate"`
	Parts     []Part    `json:"parts"`
	Wires     []Wire    `json:"wires"`
	Faults    []Fault   `json:"faults"`
	CloseUps  []CloseUp `json:"closeUps"`
	Words     []string  `json:"words"` // that bars and steps refer to by index; the first is empty

	LongestQueue int `json:"longestQueue"`
}

// A Series has a value for each frame, which is NaN where there is no data.
type Series []float64

// MarshalJSON keeps one digit more than the player shows.
func (s Series) MarshalJSON() ([]byte, error) {
	const roomForEach = 6 // bytes
	out := append(make([]byte, 0, roomForEach*len(s)), '[')
	for i, value := range s {
		if i > 0 {
			out = append(out, ',')
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			out = append(out, "null"...)
		} else if value == 0 { // as most are
			out = append(out, '0')
		} else {
			out = strconv.AppendFloat(out, value, 'g', 4, 64)
		}
	}
	return append(out, ']'), nil
}

// A Fault is a mark on the scrubber.
type Fault struct {
	Label string  `json:"label"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
}

// Wording lists all that [Of] takes from a run besides its board and its result, so that what is made from it can be cached.
func Wording(r *measure.Run) []string {
	var words []string
	for _, part := range r.Parts() {
		words = append(words, part, r.BoxLabel(part), r.PartLabel(part))
	}
	for _, edge := range r.Edges() {
		words = append(words, routeLabel(r, edge.Route))
	}
	return words
}

// Of takes a run and its recording, and returns nil if that is nil.
func Of(r *measure.Run, recorded *sim.Recording) *Recording {
	if recorded == nil {
		return nil
	}
	out := &Recording{
		Offered: recorded.Offered, P50: recorded.P50, P99: recorded.P99, ErrorRate: recorded.ErrorRate,
		Parts: partsOf(r, recorded), Wires: wiresOf(r, recorded), Faults: faultsOf(r.Sim), CloseUps: []CloseUp{},
	}
	for _, edge := range recorded.Edges {
		out.Edges = append(out.Edges, edge.Seconds())
	}
	out.LongestQueue = longestQueue(out.Parts)
	packer := newPacker(r, out.Edges)
	for _, closeUp := range recorded.CloseUps {
		if len(closeUp.Requests) > 0 {
			out.CloseUps = append(out.CloseUps, packer.closeUp(closeUp, recorded.Parts))
		}
	}
	out.Words = packer.words
	return out
}

func faultsOf(b *sim.Board) []Fault {
	faults := []Fault{}
	for _, name := range slices.Sorted(maps.Keys(b.Faults)) {
		f := b.Faults[name]
		faults = append(faults, Fault{measure.Words(name), f.From.Seconds(), b.EndOf(f).Seconds()})
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.From, b.From) })
	return faults
}
