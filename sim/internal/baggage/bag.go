// Package baggage is what a request carries about records: the versions that it has read, and the writes that it has yet to make.
//
// A request shares its parent's bag until either changes it, and hands its reads back as it ends. On most boards no
// request has one. The package knows no request, node or kind of part.
package baggage

import (
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/kernel"
)

// A Bag may have several holders. A nil one is empty.
type Bag struct {
	holders  int
	reads    []lastRead // by key
	promises []*promise
}

// A Pool has the bags of one run. A method that returns a bag lets go of the first one that it is given.
type Pool struct {
	Budget *kernel.Budget

	bags     pool.Pool[Bag]
	promises pool.Pool[promise]
	reads    int64 // so far
}

// Retain gives a bag one more holder.
func (b *Bag) Retain() *Bag {
	if b != nil {
		b.holders++
	}
	return b
}

// Release takes a holder from a bag.
func (p *Pool) Release(b *Bag) {
	if b == nil {
		return
	}
	b.holders--
	if b.holders > 0 {
		return
	}
	for _, made := range b.promises {
		p.releasePromise(made)
	}
	p.bags.Put(b)
}

// own returns a holder's bag as one that it may change.
func (p *Pool) own(b *Bag) *Bag {
	if b != nil && b.holders == 1 {
		return b
	}
	own := p.bags.Get()
	*own = Bag{1, own.reads[:0], own.promises[:0]}
	if b != nil {
		own.reads = append(own.reads, b.reads...)
		own.addPromises(b.promises)
		p.Budget.Charge(len(b.reads))
		p.Release(b)
	}
	return own
}

// WithAllOf returns a bag that has the reads and the promises of another too.
func (p *Pool) WithAllOf(b, other *Bag) *Bag {
	if other == nil {
		return b
	}
	b = p.own(p.WithReadsOf(b, other))
	b.addPromises(other.promises)
	return b
}
