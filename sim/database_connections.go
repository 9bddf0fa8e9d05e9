package sim

// How a query gets into a database node, and out again.

import "math"

// A server is what a database adds to a node.
type server struct {
	freeConnections int
	waiting         line
	timeout         alarm
	nextStart       int64 // the earliest that the rate limit allows

	syncing, unsynced line // commits in the sync under way, and those for the next
	synced            call

	rows  int
	sum   int64 // of its rows
	moved int64 // what merges have brought to it, less what they took away
}

func (d *database) startServers() {
	d.servers = make([]server, len(d.nodes))
	for i := range d.servers {
		s := &d.servers[i]
		if s.freeConnections = d.Connections; d.Connections == 0 {
			s.freeConnections = math.MaxInt32
		}
		s.timeout.init(func() { d.dropOverdue(s) })
		s.synced = call{then: d.finishSync, node: int32(i)}
	}
}

func (d *database) arrive(c *call) {
	n, s := &d.nodes[c.node], &d.servers[c.node]
	n.offered.N++
	if !c.hop.read {
		d.writesOffered.N++
		d.rows[c.choice].offered.N++
		if d.resizer != nil {
			d.resizer.wake()
		}
	}
	switch {
	case n.down:
		n.turnedAway.N++
		d.refuse(c)
	case s.freeConnections > 0:
		s.freeConnections--
		d.pace(s, c)
	default:
		c.since = d.e.now
		s.waiting.push(c)
		d.forConnection.join(c, d.e.now)
		if d.QueueTimeout > 0 {
			d.e.setFor(&s.timeout, c.since+int64(d.QueueTimeout))
		}
	}
}

func (d *database) refuse(c *call) {
	if !c.hop.read {
		d.leaveRow(c.choice)
	}
	d.cluster.refuse(c)
}

func (d *database) nextWaiting(s *server) *call {
	d.forConnection.leave(s.waiting.head, d.e.now)
	return s.waiting.pop()
}

func (d *database) dropOverdue(s *server) {
	for s.waiting.length > 0 {
		if due := s.waiting.head.since + int64(d.QueueTimeout); due > d.e.now {
			d.e.setFor(&s.timeout, due)
			return
		}
		d.refuse(d.nextWaiting(s))
	}
}

func (d *database) crash(node int32) {
	for s := &d.servers[node]; s.waiting.length > 0; {
		d.refuse(d.nextWaiting(s))
	}
}

// pace starts a query as soon as the rate limit allows.
func (d *database) pace(s *server, c *call) {
	now := d.e.now
	if s.nextStart <= now {
		s.nextStart = now + d.queryGap
		d.startQuery(c)
		return
	}
	d.forRateLimit.join(c, now)
	d.e.after(s.nextStart-now, c, d.onStart)
	s.nextStart = min(s.nextStart+d.queryGap, horizon)
}

func (d *database) startLate(c *call) {
	d.forRateLimit.leave(c, d.e.now)
	d.startQuery(c)
}

func (d *database) startQuery(c *call) {
	if c.hop.read {
		d.startLeg(c)
	} else {
		d.startWrite(c)
	}
}

// finishQuery hands a node's connection to the next in line.
func (d *database) finishQuery(node int32) {
	d.nodes[node].served.N++
	if s := &d.servers[node]; s.waiting.length > 0 {
		d.pace(s, d.nextWaiting(s))
	} else {
		s.freeConnections++
	}
}
