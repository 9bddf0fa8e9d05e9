package event

import "math/bits"

type entry[T any] struct {
	at    int64
	order uint64
	item  T
}

// ahead is 1 if a is due before b, and otherwise 0. It is one long subtraction, with no branch to predict.
func (a *entry[T]) ahead(b *entry[T]) int {
	_, borrow := bits.Sub64(a.order, b.order, 0)
	_, borrow = bits.Sub64(uint64(a.at), uint64(b.at), borrow)
	return int(borrow)
}

func (a *entry[T]) before(b *entry[T]) bool { return a.ahead(b) == 1 }

// A heap has four children to a node, which halves its depth.
type heap[T any] []entry[T]

func (p *heap[T]) push(e entry[T]) {
	*p = append(*p, e)
	h, i := *p, len(*p)-1
	for ; i > 0 && e.before(&h[(i-1)/4]); i = (i - 1) / 4 {
		h[i] = h[(i-1)/4]
	}
	h[i] = e
}

// pop leaves a hole at the top, which sinks until the last entry fits it.
func (p *heap[T]) pop() (int64, T) {
	h := *p
	at, item, last := h[0].at, h[0].item, len(h)-1
	hole := h.sinkByTimes()
	for first := 4*hole + 1; first < last; first = 4*hole + 1 {
		child := first
		for other := first + 1; other < min(first+4, last); other++ {
			child += (other - child) * h[other].ahead(&h[child])
		}
		if !h[child].before(&h[last]) {
			break
		}
		h[hole], hole = h[child], child
	}
	h[hole], *p = h[last], h[:last]
	return at, item
}

// sinkByTimes takes the hole as far as it can without settling a tie, which is quicker, and returns its place.
func (h heap[T]) sinkByTimes() int {
	lastAt, hole, first := uint64(h[len(h)-1].at), &h[0], 1
	for first < len(h)-3 {
		children := (*[4]entry[T])(h[first : first+4])
		a, b, c, d := uint64(children[0].at), uint64(children[1].at), uint64(children[2].at), uint64(children[3].at)
		left, right := min(a, b), min(c, d)
		if a == b || c == d || left == right || min(left, right) >= lastAt {
			break
		}
		onLeft, onRight := atLeast(a, b), 2+atLeast(c, d)
		place := (onLeft + (onRight-onLeft)&-atLeast(left, right)) % 4
		*hole, hole, first = children[place], &children[place], 4*(first+int(place))+1
	}
	return first / 4
}
