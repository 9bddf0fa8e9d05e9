package sim

import "example.com/loadbook/sim/internal/draw"

// A fan calls several nodes of the next part and waits for all.
// A request has a child for each leg, and a leg has one for each copy that is sent.
type fan struct {
	e        *engine
	width    int
	draws    draw.Stream
	orders   map[*cluster][]int32 // each next part's nodes, reshuffled for every request
	hedges   *deadlines
	onAnswer step
}

func newFan(e *engine, name string, width int, hedgeAfter int64) *fan {
	f := &fan{e: e, width: width, draws: e.stream(name, "fan out"), orders: map[*cluster][]int32{}}
	f.onAnswer = e.onReturn(f.answered)
	if hedgeAfter > 0 {
		f.hedges = newDeadlines(e, hedgeAfter, f.hedge)
	}
	return f
}

// out gives each leg a node of its own, as far as there are enough.
func (f *fan) out(request *call) {
	next := request.hop.next.to.machines()
	order := f.orders[next]
	if order == nil {
		order = append(order, next.all...)
		f.orders[next] = order
	}
	request.pending = int32(f.width)
	for i := range f.width {
		if i < len(order) {
			j := i + f.draws.Below(len(order)-i)
			order[i], order[j] = order[j], order[i]
		}
		leg := f.e.child(request, request.hop.next, nil)
		if leg.node = order[i%len(order)]; f.width == 1 {
			near := next.near(request.region)
			leg.node = near[f.draws.Below(len(near))]
		}
		if f.hedges != nil {
			f.hedges.add(leg)
		}
		f.sendCopy(leg, leg.node)
	}
}

func (f *fan) sendCopy(leg *call, node int32) {
	leg.pending++
	c := f.e.child(leg, leg.hop, f.onAnswer)
	c.node = node
	c.hop.to.send(c)
}

func (f *fan) hedge(leg *call) {
	nodes := len(leg.hop.to.machines().nodes)
	f.sendCopy(leg, int32((int(leg.node)+1+f.draws.Below(nodes-1))%nodes))
}

// answered settles a leg with its first success, or else with its last failure.
func (f *fan) answered(c *call) {
	leg, failed := c.parent, c.failed
	f.e.release(c)
	leg.pending--
	if request := leg.parent; request != nil && (!failed || leg.pending == 0) {
		leg.parent = nil
		request.failed = request.failed || failed
		if request.pending--; request.pending == 0 {
			request.reply(request)
		}
	}
	if leg.pending == 0 {
		f.e.release(leg)
	}
}
