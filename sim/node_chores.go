package sim

// A dueChore is the end of a chain of chores that share one event.
type dueChore struct {
	call   *call
	at     int64
	pushed uint64
}

// computeOn has a chore use some idle vCPUs at once, as that many alike would.
func (n *node) computeOn(vcpus int, c *call, work int64, then step) {
	c.afterCPU, c.helpers = then, int16(vcpus-1)
	n.idle -= vcpus
	n.busy.Set(n.e.now, n.busy.Level+int64(vcpus))
	n.e.budget.events += int64(vcpus - 1)
	n.beginChore(c, n.stretch(work))
}

// beginChore lets chores that end together share an event, as the hundreds that wake a lock's waiters do.
// They keep their order, since nothing was scheduled between them.
func (n *node) beginChore(c *call, took int64) {
	e, last := n.e, &n.lastChore
	c.next = nil
	if took > 0 && last.at == e.now+took && last.pushed == e.events.Pushed() {
		last.call.next = c
		e.budget.events++
	} else {
		e.after(took, c, n.onChoresComputed)
	}
	*last = dueChore{c, e.now + took, e.events.Pushed()}
}

func (n *node) choresComputed(c *call) {
	for c != nil {
		next := c.next
		for ; c.helpers > 0; c.helpers-- {
			n.freeVCPU()
		}
		n.onComputed(c)
		c = next
	}
}
