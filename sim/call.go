package sim

// A step is the next thing to do with a call. Steps are bound once, when a part
// starts, so that a request allocates nothing.
type step func(*call)

// A call is one request at one point of its path. When a part must hear the
// answer from further on, it keeps its own call and sends a child.
type call struct {
	then     step // when its event is due
	afterCPU step
	reply    step // when it is answered; c.back says how long the answer still travels
	parent   *call
	next     *call // in a line, or in the pool
	hop      *hop

	start int64 // of the request; children leave it unset
	since int64 // when it joined a line
	back  int64
	work  int64 // CPU time that it is waiting to use

	inherited
	home       int32 // the region of the user who made the request
	node       int32 // at the current part; anyNode until one is picked
	choice     int32 // the row that it writes, or the node that a balancer picked for it
	pending    int32 // children not yet answered, or retries made
	generation uint32
	failed     bool
	chore      bool // a part's own work, which is no one's request

	// A read checks its sum against the count at its start.
	sum, countAtStart int64
	heldWork          int64 // CPU time kept for later: a write's under its lock, or a wake-up's after the handover
}

// inherited is what a child takes from its parent.
type inherited struct {
	flow    int32 // its index
	region  int32
	segment int32 // in which the request arrived
	key     int32
	weight  int32 // requests that it stands for: more than one in a batch
}

const anyNode = -1

// A pool reuses calls.
type pool struct {
	free *call
	made int
}

func (e *engine) newCall() *call {
	if e.pool.free == nil {
		e.growPool()
	}
	c := e.pool.free
	e.pool.free = c.next
	c.back, c.pending, c.node, c.failed, c.chore = 0, 0, anyNode, false, false
	return c
}

func (e *engine) growPool() {
	if e.pool.made >= maxInFlight {
		e.stop(e.growingLine("more than the limit of " + grouped(maxInFlight) + " requests are under way at once; lower the rate, or shorten the round trips and pauses"))
	}
	calls := make([]call, 256)
	e.pool.made += len(calls)
	for i := range calls {
		e.release(&calls[i])
	}
}

// child returns a call that a part sends along a hop on its parent's behalf.
func (e *engine) child(parent *call, h *hop, reply step) *call {
	c := e.newCall()
	c.parent, c.hop, c.reply, c.inherited = parent, h, reply, parent.inherited
	return c
}

func (e *engine) newChore() *call {
	c := e.newCall()
	c.chore, c.inherited = true, inherited{flow: int32(len(e.board.Flows)), segment: e.segment}
	return c
}

func (e *engine) release(c *call) {
	c.generation++
	c.next, e.pool.free = e.pool.free, c
}

// balanced reports whether every call has been released exactly once.
func (p *pool) balanced() bool {
	free := 0
	for c := p.free; c != nil && free <= p.made; c = c.next {
		free++
	}
	return free == p.made
}

// A line holds calls in the order they came.
type line struct {
	head, tail *call
	length     int
}

func (l *line) push(c *call) {
	if l.length == 0 {
		l.head = c
	} else {
		l.tail.next = c
	}
	l.tail = c
	l.length++
}

func (l *line) pop() *call {
	c := l.head
	l.head = c.next
	l.length--
	return c
}
