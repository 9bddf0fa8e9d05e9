package sim

// A sequence makes the calls of one request's then, a step at a time.
type sequence struct {
	request *call // nil once it is answered
	e       *engine
	steps   [][]*namedCall // that are still to be made
	join
}

// makeCalls has the part that a request is at make its calls, and then answer.
func makeCalls(request *call) {
	e := request.hop.e
	s := e.sequences.get()
	*s = sequence{request: request, e: e, steps: request.hop.then}
	s.outcome = request.outcome
	s.proceed()
}

// proceed starts steps until one has a call to wait for.
func (s *sequence) proceed() {
	s.settled = false
	for s.unheard == 0 && len(s.steps) > 0 {
		for _, n := range s.steps[0] {
			if n.happens() {
				s.make(n)
			}
		}
		s.steps = s.steps[1:]
	}
	if s.unheard == 0 {
		s.finish()
	}
}

func (s *sequence) make(n *namedCall) {
	var c *call
	if n.awaited() {
		c = s.e.child(s.request, n.first, s, "call")
		s.expect()
	} else {
		c = s.e.offshoot(s.request, n.first, unheeded{s.e}, "call")
	}
	c.from = s.request.hop.to.machines().nodes[max(s.request.node, 0)]
	n.make(c)
}

func (s *sequence) answered(c *call) {
	result, made := c.outcome, c.hop.route
	if made.call.Optional {
		result.failure = nil
	}
	if s.request == nil || !s.passesVersion(c) {
		result.source = nil
	}
	s.e.release(c)
	settles := s.hear(&result)
	switch {
	case settles && s.failure == nil:
		s.proceed()
	case settles:
		s.finish()
	case s.request == nil && s.unheard == 0:
		s.e.sequences.put(s)
	}
}

// passesVersion reports whether a call was about the very record that its request is about.
func (s *sequence) passesVersion(c *call) bool {
	return c.hop.route.keys == nil && c.read == s.request.read && c.hop.versions == s.request.hop.versions
}

func (s *sequence) finish() {
	request := s.request
	request.outcome, s.request = s.outcome, nil
	if s.unheard == 0 {
		s.e.sequences.put(s)
	}
	_, uncommitted := request.waiter.(*transaction)
	if request.failure == nil && !uncommitted {
		request.carriedOut()
	}
	answer(request)
}

// unheeded is the waiter of a call that nothing waits for.
type unheeded struct{ e *engine }

func (u unheeded) answered(c *call) { u.e.release(c) }
