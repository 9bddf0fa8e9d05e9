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

func (p *heap[T]) pop() (int64, T) {
	h, size := *p, len(*p)-1
	top, last, i := h[0], h[size], 0
	for child := 1; child < size; child = 4*i + 1 {
		// Where there are fewer than four children, the last entry stands in for the rest.
		second, third, fourth := child+1, min(child+2, size), min(child+3, size)
		child += h[second].ahead(&h[child])
		third += h[fourth].ahead(&h[third])
		child += (third - child) * h[third].ahead(&h[child])
		if !h[child].before(&last) {
			break
		}
		h[i], i = h[child], child
	}
	h[i], *p = last, h[:size]
	return top.at, top.item
}
