// Package batch keeps what the requests that a queue sends on as one have each of their own. It knows no request or node.
package batch

import (
	"example.com/loadbook/sim/internal/baggage"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/topology"
)

// A Batch has the keys of the requests that a queue sent on as one. The requests that serve it share it, and may outlive the queue's.
type Batch struct {
	Keys []int64
	Item int32 // if it has one key of the outer batch's many, which

	pool     *Pool
	holders  int
	outer    *Batch         // that it was made from, by drawing other keys or by taking one
	versions []int64        // by key: the one that a store read or made, or NoVersion; empty until one has
	rejected []bool         // by request, as far as the last that a store has rejected
	bags     []*baggage.Bag // of the messages, as far as the last that has one

	duplicates *int64 // where they are counted; nil unless the batch may be sent again
	read       bool
	routes     []*topology.Route // at whose ends some of its requests have been carried out
	doneBy     []int16           // for each of those and each request, the first delivery that did so, from 1
	repeated   []bool            // by request
}

// A Pool has the batches of one run.
type Pool struct {
	Bags *baggage.Pool
	free pool.Pool[Batch]
}

// New returns an empty batch, which one request holds.
func (p *Pool) New() *Batch {
	b := p.free.Get()
	*b = Batch{pool: p, holders: 1, Keys: b.Keys[:0], versions: b.versions[:0], rejected: b.rejected[:0], bags: b.bags[:0], routes: b.routes[:0], doneBy: b.doneBy[:0], repeated: b.repeated[:0]}
	return b
}

// Retain counts one more request that serves a batch, which may be nil.
func (b *Batch) Retain() {
	if b != nil {
		b.holders++
	}
}

// Release counts one fewer, and gives the batch back to its pool after the last.
func (b *Batch) Release() {
	b.holders--
	if b.holders > 0 {
		return
	}
	if b.outer != nil {
		b.outer.Release()
	}
	for _, bag := range b.bags {
		b.pool.Bags.Release(bag)
	}
	b.pool.free.Put(b)
}

// Add puts a message's key in a batch, with all that the message carries: in its own bag, and in any other queue's batch that it is from.
func (b *Batch) Add(key int64, own *baggage.Bag, from *Batch) {
	if bag := b.pool.Bags.WithAllOf(own.Retain(), from.BagOfItem()); bag != nil {
		for len(b.bags) < len(b.Keys) {
			b.bags = append(b.bags, nil)
		}
		b.bags = append(b.bags, bag)
	}
	b.Keys = append(b.Keys, key)
}

// WithKeys returns a batch with another key for each of this one's. It takes over the caller's hold on this one.
func (b *Batch) WithKeys(replace func(old int64) int64) *Batch {
	own := b.pool.New()
	for _, key := range b.Keys {
		own.Keys = append(own.Keys, replace(key))
	}
	own.outer = b
	return own
}

// Narrowed is like WithKeys, for a batch that stands for just one of this one's requests.
func (b *Batch) Narrowed(item int32) *Batch {
	own := b.pool.New()
	own.outer, own.Item = b, item
	return own
}

// outermost returns the batch as its queue sent it.
func (b *Batch) outermost() *Batch {
	for b.outer != nil {
		b = b.outer
	}
	return b
}

// BagOfItem returns that of the message that a batch of one key stands for. The batch may be nil.
func (b *Batch) BagOfItem() *baggage.Bag {
	if b == nil {
		return nil
	}
	if sent := b.outermost(); int(b.Item) < len(sent.bags) {
		return sent.bags[b.Item]
	}
	return nil
}

// NoteVersion keeps the version that a store gave for one of the keys.
func (b *Batch) NoteVersion(item int32, version int64) {
	for len(b.versions) < len(b.Keys) {
		b.versions = append(b.versions, baggage.NoVersion)
	}
	b.versions[item] = version
}

// VersionOf returns the version that was noted for one of the keys, if any was.
func (b *Batch) VersionOf(item int32) int64 {
	if len(b.versions) == 0 {
		return baggage.NoVersion
	}
	return b.versions[item]
}

// NoteRejected marks the request that a batch of one key stands for, which a store has rejected.
func (b *Batch) NoteRejected() {
	sent := b.outermost()
	for len(sent.rejected) <= int(b.Item) {
		sent.rejected = append(sent.rejected, false)
	}
	sent.rejected[b.Item] = true
}

// RejectedOnlyOthers reports whether a store has rejected some of the requests, and not this one.
func (b *Batch) RejectedOnlyOthers(item int32) bool {
	return len(b.rejected) > 0 && (int(item) >= len(b.rejected) || !b.rejected[item])
}
