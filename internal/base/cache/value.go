package cache

import (
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Values are saved as CBOR. encoding/gob describes the types in every entry, and compiling those takes longer than reading the values.
var (
	encoding, _ = cbor.EncOptions{ShortestFloat: cbor.ShortestFloat16}.EncMode()
	decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// Load returns the value that was saved under the key, or nil if it is no longer there.
// A type may change between programs, so the key must depend on the [Executable].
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
	packed, err := encoding.Marshal(value)
	if err != nil {
		panic(err)
	}
	return packed
}

// Unpack returns nil if the bytes are not a whole value.
func (p Packed[T]) Unpack() *T {
	value := new(T)
	if decoding.Unmarshal(p, value) != nil {
		return nil
	}
	return value
}
