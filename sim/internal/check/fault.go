package check

import (
	"maps"
	"slices"
	"strconv"

	"example.com/loadbook/sim/internal/base/words"
	"example.com/loadbook/sim/internal/model"
)

func (c checker) checkFault(f model.Fault) {
	if c.checkFaultTarget(f) {
		c.checkFaultEffects(f)
	}
	if f.To > 0 && f.To <= f.From {
		c.in("to").problem("a fault must end after it starts")
	} else if f.From >= c.board.Duration {
		c.in("from").problem("this fault starts after the run has ended, at %s", c.board.Duration)
	}
}

// checkFaultTarget reports whether the fault has some nodes to strike.
func (c checker) checkFaultTarget(f model.Fault) bool {
	b := c.board
	switch part := b.Parts[f.Part]; {
	case f.Part == "" && f.Region == "":
		c.problem("a fault needs a part, or a region in which it strikes every part")
	case f.Region != "" && f.Named() != nil:
		c.in("region").problem("a fault has a node or a region, not both")
	case cutsOnlyUsers(f, b):
	case f.Part == "" && len(b.Struck(f)) == 0:
		c.in("region").unknown(f.Region, model.Regions(b), "no part has a node in the region %q", f.Region)
	case f.Part == "":
		return true
	case part == nil:
		c.in("part").unknown(f.Part, slices.Sorted(maps.Keys(b.Parts)), "the board has no part %q", f.Part)
	case model.TraitsOf(part).StartsPaths:
		c.in("part").problem("users have no nodes for a fault to strike")
	case f.Region != "" && !b.Strikes(model.Fault{Region: f.Region}, f.Part):
		c.in("region").unknown(f.Region, model.MachinesOf(part).Regions, "%s has no node in the region %q", f.Part, f.Region)
	default:
		return c.in("node").checkFaultNodes(f)
	}
	return false
}

// cutsOnlyUsers reports whether a fault does nothing but cut off a region that has users and no nodes.
func cutsOnlyUsers(f model.Fault, b *model.Board) bool {
	return f == model.Fault{Region: f.Region, From: f.From, To: f.To, Cut: true} && len(b.Struck(f)) == 0 && slices.Contains(model.Regions(b), f.Region)
}

func (c checker) checkFaultNodes(f model.Fault) bool {
	if f.Node != nil && f.Nodes != nil {
		c.problem("a fault has Node or Nodes, not both")
		return false
	}
	if f.Nodes != nil && len(*f.Nodes) == 0 {
		c.problem("this list has no node; name one, or leave node out to strike them all")
		return false
	}
	named, most := f.Named(), model.MostNodes(c.board, f.Part)
	for i, node := range named {
		at := c
		if len(named) > 1 {
			at = c.in(strconv.Itoa(i))
		}
		switch {
		case node < 0 || node >= most:
			at.problem("%s has no node %d; its nodes count from 0 to %d", f.Part, node, most-1)
		case slices.Index(named, node) < i:
			at.problem("node %d is listed twice", node)
		default:
			continue
		}
		return false
	}
	return true
}

func (c checker) checkFaultEffects(f model.Fault) {
	b := c.board
	struck := b.Struck(f)
	first := model.TraitsOf(b.Parts[struck[0]])
	none := func(test func(model.Part) bool) bool {
		return !slices.ContainsFunc(struck, func(part string) bool { return test(b.Parts[part]) })
	}
	switch {
	case f.Flush && none(func(p model.Part) bool { return model.TraitsOf(p).Flushes }):
		c.in("flush").problem("only a cache can be flushed, and %s is not one", struck[0])
	case f.Slow > 0 && none(func(p model.Part) bool { return model.TraitsOf(p).Works }):
		c.in("slow").problem("%s does no work that could be slowed", first.Noun)
	case f.ScaleTo > 0 && f.Part != "" && !first.Scales:
		c.in("scale_to").problem("only a cache, a service or a store can be scaled, and %s is %s", f.Part, first.Noun)
	case f.CopyRate > 0 && first.NodesPerShard == 0:
		c.in("copy_rate").problem("only a store copies records, and %s is %s; remove this", struck[0], first.Noun)
	case f.ScaleTo > 0 && (f.To > 0 || f.Named() != nil || f.Region != ""):
		c.in("scale_to").problem("scale_to sets the whole part's nodes from then on, so it takes no to, node or region; add a second fault to scale back")
	case f.Rollout != nil && (f.Lasts() || f.Flush || f.ScaleTo > 0):
		c.in("rollout").problem("a rollout is a fault of its own; move the other effects to a second fault")
	case f.Rollout != nil:
		if f.Rollout.Drain > 0 && none(canDrain) {
			c.in("rollout", "drain").note("drain only puts off each restart, since a request to %s has no other node to go to; remove it", struck[0])
		}
	case !f.Lasts() && !f.Flush && f.ScaleTo == 0:
		c.problem("a fault needs slow, down, hang, cut, flush, flaky, scale_to or rollout")
	case f.Down && f.Hang:
		c.in("hang").problem("a node that is down refuses requests, and one that hangs takes them; keep one of the two")
	case f.Down && f.Cut:
		c.in("cut").problem("a node that is down refuses requests, and one that is cut off never gets them; keep one of the two")
	case f.Cut && f.Region != "" && len(model.Regions(b)) == 1:
		c.in("cut").note("cut has no effect, since no message leaves %s, the only region; cut some nodes, or add a region", f.Region)
	case f.Down && (f.Slow > 1 || f.Flaky > 0):
		c.in("down").note("a node that is down takes no calls, so slow and flaky have no effect on new ones; use separate faults")
	case f.Hang && (f.Slow > 1 || f.Flaky > 0):
		c.in("hang").note("a node that hangs starts no calls, so slow and flaky have no effect on new ones; use separate faults")
	case f.ScaleTo > 0 && first.MostNodes == 0 && model.NodesAfter(f, b.Parts[f.Part]) == b.NodesBefore(f.Part, f.From):
		c.in("scale_to").note("scale_to has no effect, since %s has %s already; choose another number, or remove this", f.Part, words.Counted(f.ScaleTo, model.ScaledBy(b.Parts[f.Part])))
	case f.Slow > 1 && none(func(p model.Part) bool { return model.CostOf(p, true).Seconds+model.CostOf(p, false).Seconds > 0 }):
		c.in("slow").note("slow has no effect, since %s takes no time; give it some work, or remove this", struck[0])
	}
}

// canDrain reports whether another of a part's nodes can take the requests of one that drains.
func canDrain(p model.Part) bool {
	traits := model.TraitsOf(p)
	return !traits.PicksNode || traits.StartsNodes || traits.NodesPerShard > 1
}
