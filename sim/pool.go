package sim

// A pool reuses the values of one type. What it gives out still has its old fields, and so their capacity.
type pool[T any] struct{ free []*T }

func (p *pool[T]) get() *T {
	if len(p.free) == 0 {
		values := make([]T, 32)
		for i := range values {
			p.put(&values[i])
		}
	}
	last := len(p.free) - 1
	v := p.free[last]
	p.free = p.free[:last]
	return v
}

func (p *pool[T]) put(v *T) { p.free = append(p.free, v) }
