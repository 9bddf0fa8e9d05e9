package sim

import "sync"

// A callPool is a pool that links its calls, and counts them for the budget and the audit.
type callPool struct {
	free   *call
	blocks []*callBlock
}

type callBlock [256]call

// spareBlocks pass from one run to the next. A long line needs megabytes of calls, and a site has hundreds of runs.
var spareBlocks = sync.Pool{New: func() any { return new(callBlock) }}

func (p *callPool) put(c *call) { c.next, p.free = p.free, c }

func (p *callPool) made() int { return len(p.blocks) * len(callBlock{}) }

func (e *engine) makeCalls() {
	if most := e.budget.mostCalls(); e.calls.made() >= most {
		e.stop(e.growingLine("more than the limit of " + grouped(float64(most)) + " requests are under way at once; lower the rate, or shorten the round trips and pauses"))
	}
	block := spareBlocks.Get().(*callBlock)
	e.calls.blocks = append(e.calls.blocks, block)
	for i := range block {
		e.calls.put(&block[i])
	}
}

// balanced reports whether every call has been released exactly once.
func (p *callPool) balanced() bool {
	free := 0
	for c := p.free; c != nil && free <= p.made(); c = c.next {
		free++
	}
	return free == p.made()
}

// close gives the calls to later runs, with no trace of this one.
func (p *callPool) close() {
	for _, block := range p.blocks {
		clear(block[:])
		spareBlocks.Put(block)
	}
	*p = callPool{}
}
