package machine

import (
	"fmt"
	"sync"

	"example.com/loadbook/sim/internal/kernel"
)

// A requestPool knows all of its requests, for the budget, for a crash and for the audit.
type requestPool struct {
	free   *Request
	blocks []*requestBlock
}

type requestBlock [256]Request

// spareBlocks pass from one run to the next. A long queue needs megabytes of requests, and a site has hundreds of runs.
var spareBlocks = sync.Pool{New: func() any { return new(requestBlock) }}

func (p *requestPool) get(w *World) *Request {
	if p.free == nil {
		p.grow(w)
	}
	r := p.free
	p.free = r.behind
	return r
}

func (p *requestPool) put(r *Request) {
	r.loans--
	r.behind, p.free = p.free, r
}

func (p *requestPool) grow(w *World) {
	w.CheckUnderWay(len(p.blocks) * len(requestBlock{}))
	block := spareBlocks.Get().(*requestBlock)
	p.blocks = append(p.blocks, block)
	for i := range block {
		block[i].behind, p.free = p.free, &block[i]
	}
}

// inUse yields the requests that have been taken and not released, and any that was released twice.
func (p *requestPool) inUse(yield func(*Request) bool) {
	for _, block := range p.blocks {
		for i := range block {
			if block[i].loans != 0 && !yield(&block[i]) {
				return
			}
		}
	}
}

// UnderWay yields every request that has yet to end.
func (w *World) UnderWay(yield func(*Request) bool) { w.requests.inUse(yield) }

// IsTimed reports whether a request is waiting for some time to pass.
func (r *Request) IsTimed() bool { return r.timer.IsSet() }

// AuditRequests checks, after the run, that each request has ended once.
func (w *World) AuditRequests() error {
	for range w.requests.inUse {
		return fmt.Errorf("%w: a request never ended, or ended twice", kernel.ErrInvariant)
	}
	return nil
}

// Close gives the world's requests to later runs, with no trace of this one.
func (w *World) Close() {
	for _, block := range w.requests.blocks {
		clear(block[:])
		spareBlocks.Put(block)
	}
	w.requests = requestPool{}
}
