package cache

import "reflect"

// Load returns the value that was saved under the key, or nil if it is no longer there.
// An entry does not describe its type, so the key must depend on the [Executable].
func Load[T any](s *Store, key Key) *T {
	data, ok := s.Get(key)
	if !ok {
		return nil
	}
	return Packed[T](data).Unpack()
}

// Save stores a value for [Load], and reports whether it could. A cache that cannot be written only costs time.
func Save[T any](s *Store, key Key, value *T) bool {
	return s != nil && s.Put(key, Pack(value)) == nil
}

// Packed is a value as an entry holds it. Within a saved value, it is a part that [Load] leaves for later.
type Packed[T any] []byte

// Pack takes a value that holds no interface, function, channel or unexported field.
func Pack[T any](value *T) Packed[T] {
	e := encoder{numbers: map[string]uint64{}}
	e.value(reflect.ValueOf(value).Elem())
	return e.data
}

// Unpack returns nil if the bytes are not a whole value.
func (p Packed[T]) Unpack() *T {
	value, d := new(T), decoder{data: p}
	d.value(reflect.ValueOf(value).Elem())
	if d.failed || len(d.data) > 0 {
		return nil
	}
	return value
}
