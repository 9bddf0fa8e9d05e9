package sim

import (
	"maps"
	"slices"
)

// scheduleFaults has each fault's part look at its health when the fault starts and when it ends.
func (e *engine) scheduleFaults() {
	var faults []Fault
	for _, name := range slices.Sorted(maps.Keys(e.board.Faults)) {
		faults = append(faults, e.board.Faults[name])
	}
	warmup := int64(e.board.Warmup)
	for _, f := range faults {
		part := e.stations[f.Part]
		change := func(*call) {
			for _, node := range part.machines().all {
				if !f.hits(node) {
					continue
				}
				if f.Flush && e.now == warmup+int64(f.From) {
					part.(*cache).flush(node)
				}
				e.setHealth(f.Part, node, faults)
			}
		}
		e.after(warmup+int64(f.From), &call{}, change)
		if f.To > 0 {
			e.after(warmup+int64(f.To), &call{}, change)
		}
	}
}

func (f Fault) hits(node int32) bool { return f.Node == nil || *f.Node == int(node) }

// setHealth applies all the faults that hold now, since they may overlap.
func (e *engine) setHealth(part string, index int32, faults []Fault) {
	n := &e.stations[part].machines().nodes[index]
	n.slow, n.down = 1, false
	t := e.now - int64(e.board.Warmup)
	for _, f := range faults {
		if f.Part == part && f.hits(index) && t >= int64(f.From) && (f.To == 0 || t < int64(f.To)) {
			n.slow, n.down = n.slow*max(float64(f.Slow), 1), n.down || f.Down
		}
	}
	if n.down {
		e.stations[part].crash(index)
	}
}

func (f Fault) check(c checker) {
	part, known := c.board.Parts[f.Part]
	_, isUsers := part.(*Users)
	_, isCache := part.(*Cache)
	switch {
	case !known:
		c.in("part").unknown(f.Part, slices.Sorted(maps.Keys(c.board.Parts)), "the board has no part %q", f.Part)
	case isUsers:
		c.in("part").problem("users have no nodes for a fault to strike")
	case f.Node != nil && *f.Node >= part.placement().Nodes:
		c.in("node").problem("%s has no node %d; its nodes count from 0 to %d", f.Part, *f.Node, part.placement().Nodes-1)
	case f.Flush && !isCache:
		c.in("flush").problem("only a cache can be flushed, and %s is not one", f.Part)
	case f.Slow == 0 && !f.Down && !f.Flush:
		c.problem("a fault needs slow, down or flush")
	}
	if f.To > 0 && f.To <= f.From {
		c.in("to").problem("a fault must end after it starts")
	} else if f.From >= c.board.Duration {
		c.in("from").problem("this fault starts after the run has ended, at %s", c.board.Duration)
	}
}

// refuseSlowFaults is for a kind of part that does no work.
func (c checker) refuseSlowFaults(noun string) {
	for _, name := range slices.Sorted(maps.Keys(c.board.Faults)) {
		if f := c.board.Faults[name]; f.Part == c.name && f.Slow > 0 {
			c.from("faults", name, "slow").problem("%s does no work that could be slowed", noun)
		}
	}
}
