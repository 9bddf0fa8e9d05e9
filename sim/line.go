package sim

// A line holds calls in the order they came.
type line struct {
	head   *call
	end    **call // the last one's next, unless it is empty
	length int
}

func (l *line) push(c *call) {
	links := [...]**call{&l.head, l.end} // a branch here could not be predicted
	*links[min(uint(l.length), 1)] = c
	l.end = &c.next
	l.length++
}

func (l *line) pop() *call {
	c := l.head
	l.head = c.next
	l.length--
	return c
}
