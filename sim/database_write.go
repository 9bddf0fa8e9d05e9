package sim

// A write's way through CPU, lock and commit.

import "example.com/loadbook/internal/detmath"

func (d *database) sendWrite(c *call) {
	rows := d.openByRegion[c.region]
	if len(rows) == 0 {
		rows = d.open
	}
	c.choice = d.router.pick(d.e.now, c.region, rows)
	c.node = d.rows[c.choice].node
	d.e.travel(c, d.nodes[c.node].region, d.onArrive)
}

func (d *database) startWrite(c *call) {
	work := nanos(d.writeWork * d.work.Next())
	if d.WorkUnderLock > 0 {
		c.heldWork = min(nanos(float64(work)*float64(d.WorkUnderLock)), work)
		work -= c.heldWork
	}
	d.nodes[c.node].compute(c, work, d.onWorked)
}

func (d *database) lock(c *call) {
	r := d.rows[c.choice]
	if r.locked {
		r.waiters = append(r.waiters, c)
		d.forLock.join(c, d.e.now)
		return
	}
	r.locked = true
	d.commit(c)
}

// commit joins the next sync, and starts it if the disk is idle.
func (d *database) commit(c *call) {
	s := &d.servers[c.node]
	if s.syncing.length > 0 {
		s.unsynced.push(c)
		d.forDisk.join(c, d.e.now)
		return
	}
	s.syncing.push(c)
	d.startSync(c.node)
}

func (d *database) startSync(node int32) {
	d.e.events.Push(d.e.now+d.nodes[node].stretch(int64(d.DiskSync)), &d.servers[node].synced)
}

func (d *database) finishSync(event *call) {
	s := &d.servers[event.node]
	durable := s.syncing
	s.syncing, s.unsynced.length = s.unsynced, 0
	if s.syncing.length > 0 {
		for waited := s.syncing; waited.length > 0; {
			d.forDisk.leave(waited.pop(), d.e.now)
		}
		d.startSync(event.node)
	}
	for durable.length > 0 {
		if c := durable.pop(); d.WorkUnderLock > 0 {
			d.nodes[c.node].compute(c, c.heldWork, d.onCommitted)
		} else {
			d.finishWrite(c)
		}
	}
}

func (d *database) finishWrite(c *call) {
	d.unlock(c.choice)
	if c.chore {
		d.resizer.merged(c)
		return
	}
	d.add(c.choice, int64(c.weight))
	d.count.N += int64(c.weight)
	d.committed.N++
	d.finishQuery(c.node)
	d.leaveRow(c.choice)
	passOn(c)
}

// unlock hands the lock to a random waiter. PostgreSQL wakes them all and
// lets them race, so the handover costs more as the line grows. The winner
// does not wait for the losers, who still need CPU to find that they lost.
func (d *database) unlock(index int32) {
	r := d.rows[index]
	switch waiters := len(r.waiters); {
	case waiters == 0:
		r.locked = false
	case d.WakeCost == 0:
		d.handOver(r)
	default:
		r.waking = min(waiters, d.vcpu)
		share, after := d.wakeCost(waiters)/int64(r.waking), int64(0)
		if d.WakeOverlap > 0 {
			after = min(nanos(float64(share)*float64(d.WakeOverlap)), share)
		}
		for range r.waking {
			c := d.e.newChore()
			c.choice, c.heldWork = index, after
			d.nodes[r.node].compute(c, share-after, d.onWoken)
		}
	}
}

func (d *database) wakeCost(waiters int) int64 {
	for len(d.wakeCosts) < waiters {
		d.wakeCosts = append(d.wakeCosts, nanos(float64(d.WakeCost)*detmath.Pow(float64(len(d.wakeCosts)+1), d.WakeExponent)))
	}
	return d.wakeCosts[waiters-1]
}

func (d *database) woken(c *call) {
	r := d.rows[c.choice]
	if c.heldWork > 0 {
		d.nodes[r.node].compute(c, c.heldWork, d.onAsleep)
	} else {
		d.e.release(c)
	}
	if r.waking--; r.waking == 0 {
		d.handOver(r)
	}
}

func (d *database) handOver(r *row) {
	last := len(r.waiters) - 1
	i := d.lottery.Below(last + 1)
	winner := r.waiters[i]
	r.waiters[i], r.waiters = r.waiters[last], r.waiters[:last]
	d.forLock.leave(winner, d.e.now)
	d.commit(winner)
}
