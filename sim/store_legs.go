package sim

// A query that a store answers in several legs.

// A split is a batch as one query for each of its keys.
type split struct {
	s     *store
	batch *call
	join
}

func (s *store) sendEach(batch *call) {
	p := s.splits.get()
	*p = split{s: s, batch: batch}
	p.await(int(batch.weight), int(batch.weight), true)
	for i := range batch.weight {
		leg := s.e.child(batch, s.legHop(batch.hop), p, "leg")
		leg.narrowTo(i)
		s.send(leg)
	}
}

func (p *split) answered(leg *call) {
	settles := p.hear(&outcome{failure: leg.failure})
	if leg.failure == nil && leg.hop.versions == p.s {
		p.batch.bundle.note(leg.bundle.item, leg.value)
	}
	p.s.e.release(leg)
	if settles {
		p.s.splits.put(p)
		p.s.goOn(p.batch, p.failure)
	}
}

// legHop returns a hop into the store like another, on which a call goes no further.
func (s *store) legHop(h *hop) *hop {
	if h.isLast() {
		return h
	}
	if s.legHops[h] == nil {
		leg := *h
		leg.next, leg.then = nil, nil
		s.legHops[h] = &leg
	}
	return s.legHops[h]
}

// goOn continues a call whose legs have done its work at the store.
func (s *store) goOn(c *call, failure *cause) {
	if failure != nil || c.hop.isLast() {
		c.failure = failure
		answer(c)
	} else {
		passOn(c)
	}
}
