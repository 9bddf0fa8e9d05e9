package baggage

import (
	"slices"

	"example.com/loadbook/sim/internal/topology"
)

// A DeferredWrite is one that a sender is answered without: it lies behind a queue, or in a call that nothing waits for.
type DeferredWrite struct {
	Route   *topology.Route // that makes it
	Records Records
}

// A promise is one request's deferred write. Its sender may be answered before it is made, or after.
type promise struct {
	write   *DeferredWrite
	key     int64
	holders int

	kept    bool
	version int64
	number  int32 // that its store gave it, if its sender was answered before it was kept
}

// WithPromises returns the bag of a request that will lead to some writes of a key.
func (p *Pool) WithPromises(b *Bag, writes []*DeferredWrite, key int64) *Bag {
	b = p.own(b)
	for _, write := range writes {
		made := p.promises.Get()
		*made = promise{write: write, key: key, holders: 1}
		b.promises = append(b.promises, made)
	}
	return b
}

// TellStores notes that the sender of the request that leads to some writes has been answered.
func (b *Bag) TellStores(writes []*DeferredWrite) {
	for _, p := range b.promises {
		switch {
		case !slices.Contains(writes, p.write):
		case p.kept:
			p.write.Records.Told(p.key, p.version)
		default:
			p.number = p.write.Records.Promise(p.key)
		}
	}
}

// KeepPromises notes the version that a write has made.
func (b *Bag) KeepPromises(write DeferredWrite, key, version int64) {
	if b == nil {
		return
	}
	for _, p := range b.promises {
		if *p.write == write && p.key == key {
			p.keep(version)
		}
	}
}

func (b *Bag) addPromises(promises []*promise) {
	for _, p := range promises {
		p.holders++
	}
	b.promises = append(b.promises, promises...)
}

func (p *promise) keep(version int64) {
	if p.kept {
		return
	}
	p.kept, p.version = true, version
	if p.number != 0 {
		p.write.Records.KeepPromise(p.key, p.number, version)
	}
}

// releasePromise gives up on a write once no request is left that could make it.
func (p *Pool) releasePromise(made *promise) {
	made.holders--
	if made.holders == 0 {
		made.keep(NoVersion)
		p.promises.Put(made)
	}
}
