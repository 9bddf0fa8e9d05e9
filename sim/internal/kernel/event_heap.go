package kernel

import "math"

// vacant is the time of a place that is empty.
const vacant = math.MaxUint64

// An eventHeap orders events by time alone, which is quicker than settling ties on the way.
// It has four children to a node, which halves its depth.
type eventHeap struct {
	places []event // with enough empty ones that every parent has all its children
	length int
}

func (h *eventHeap) push(e event) {
	for len(h.places) < h.length+4 {
		h.places = append(h.places, event{at: vacant})
	}
	places, i := h.places, uint(h.length)
	h.length++
	hole := &places[i]
	for i > 0 {
		i = (i - 1) / 4
		parent := &places[i]
		if parent.at <= e.at {
			break
		}
		*hole, hole = *parent, parent
	}
	*hole = e
}

// dropTop leaves a hole at the top, which sinks until the last event fits it.
func (h *eventHeap) dropTop() {
	h.length--
	places, length := h.places, uint(h.length)
	hole, last := &places[0], &places[length]
	for first, lastAt := uint(1), last.at; first < length; {
		children := (*[4]event)(places[first : first+4])
		a, b, c, d := children[0].at, children[1].at, children[2].at, children[3].at
		left, right := min(a, b), min(c, d)
		if min(left, right) >= lastAt {
			break
		}
		onLeft, onRight := atLeast(a, b), 2+atLeast(c, d)
		place := uint(onLeft+(onRight-onLeft)&-atLeast(left, right)) % 4
		*hole, hole, first = children[place], &children[place], 4*(first+place)+1
	}
	*hole = *last
	last.at = vacant
}
