package sim

// A line holds calls in the order they came.
type line struct {
	head, tail *call
	length     int
}

func (l *line) push(c *call) {
	if l.length == 0 {
		l.head = c
	} else {
		l.tail.next = c
	}
	l.tail = c
	l.length++
}

func (l *line) pop() *call {
	c := l.head
	l.head = c.next
	l.length--
	return c
}
