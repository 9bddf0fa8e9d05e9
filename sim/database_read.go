package sim

// A read sums the rows, with one leg to each node that holds any.

import "fmt"

func (d *database) sendLegs(read *call) {
	legs := min(d.existing, len(d.nodes))
	read.pending, read.since, read.sum, read.countAtStart = int32(legs), 0, 0, d.count.N
	for node := range legs {
		leg := d.e.child(read, read.hop, d.onLegAnswer)
		// A leg reads as of the layout that the read began with, so a merge between two legs is neither missed nor doubled.
		leg.node, leg.sum = int32(node), d.servers[node].moved
		d.e.travel(leg, d.nodes[node].region, d.onArrive)
	}
}

func (d *database) startLeg(c *call) {
	rows := d.servers[c.node].rows
	if d.total != nil && c.hop != &d.total.hop {
		rows = 1
	}
	work := nanos(float64(d.readWork*d.work.Next()) + float64(float64(rows)*float64(d.RowRead)))
	d.nodes[c.node].compute(c, work, d.onSummed)
}

func (d *database) finishLeg(c *call) {
	d.finishQuery(c.node)
	if d.total != nil && c.hop != &d.total.hop {
		d.total.fetched(c)
		return
	}
	s := &d.servers[c.node]
	c.sum += s.sum - s.moved
	c.reply(c)
}

// joinLeg ends the read when its slowest leg is back. Until then, since holds the latest return so far.
func (d *database) joinLeg(leg *call) {
	read := leg.parent
	read.sum += leg.sum
	read.since = max(read.since, d.e.now+leg.back)
	read.failed = read.failed || leg.failed
	d.e.release(leg)
	if read.pending--; read.pending > 0 {
		return
	}
	if !read.failed && (read.sum < read.countAtStart || read.sum > d.count.N) {
		d.e.stop(fmt.Errorf("%w: a read gave %d while the count went from %d to %d", errInvariant, read.sum, read.countAtStart, d.count.N))
	}
	if read.failed || read.hop.next == nil {
		read.back += read.since - d.e.now
		read.reply(read)
	} else {
		d.e.after(read.since-d.e.now, read, passOn)
	}
}
