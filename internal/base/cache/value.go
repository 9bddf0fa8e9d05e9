package cache

import "reflect"

// Load returns the value that was saved under the key, or nil if it is no longer there.
// An entry does not describe its type, so the key must depend on the [Executable].
func Load[T any](s *Store, key Key) *T {
	data, ok := s.Get(key)
	if !ok {
		return nil
	}
	value, d := new(T), decoder{data: data}
	d.value(reflect.ValueOf(value).Elem())
	if d.failed || len(d.data) > 0 {
		return nil
	}
	return value
}

// Save stores a value for [Load], and reports whether it could. A cache that cannot be written only costs time.
// The value may hold no interface, function, channel or unexported field.
func Save[T any](s *Store, key Key, value *T) bool {
	if s == nil {
		return false
	}
	e := encoder{numbers: map[string]uint64{}}
	e.value(reflect.ValueOf(value).Elem())
	return s.Put(key, e.data) == nil
}
