package sim

// A Balancer picks the next part's node. It runs no health checks.
type Balancer struct {
	Machines
	Choice
}

func (b *Balancer) effort(bool) effort { return effort{} }

func (b *Balancer) check(c checker) {
	c.refuseSlowFaults("a balancer")
	for flow, step := range c.visits() {
		if step == len(c.board.Flows[flow].Path)-1 {
			c.atStep(flow, step).problem("a path cannot end at a balancer, which only picks a node of the next part")
		}
	}
}

type balancer struct {
	cluster
	name     string
	choice   Choice
	routers  map[*cluster]*router // for each part that comes next on some path
	onAnswer step
}

func (b *Balancer) start(e *engine, name string) station {
	s := &balancer{name: name, choice: b.Choice, routers: map[*cluster]*router{}}
	s.init(e, name, b.Machines, s.arrive)
	s.onAnswer = e.onReturn(s.answered)
	return s
}

func (b *balancer) arrive(c *call) {
	n := b.admit(c)
	if n == nil {
		return
	}
	n.served.N++
	next := c.hop.next.to.machines()
	r := b.routers[next]
	if r == nil {
		r = new(newRouter(b.e, b.name, b.choice, len(next.nodes)))
		b.routers[next] = r
	}
	c.choice = r.pick(b.e.now, c.region, next.near(c.region))
	onward := b.e.child(c, c.hop.next, b.onAnswer)
	onward.node = c.choice
	onward.hop.to.send(onward)
}

func (b *balancer) answered(onward *call) {
	c, failed := onward.parent, onward.failed
	b.e.release(onward)
	b.routers[c.hop.next.to.machines()].load[c.choice]--
	answer(c, failed)
}
