package cache

// How a value is written: its fields and elements in order, with no names, and each distinct string once.
// encoding/gob describes the types in every entry, and compiling them again takes longer than reading the values.

import (
	"encoding/binary"
	"math"
	"reflect"
)

type encoder struct {
	data    []byte
	numbers map[string]uint64 // of the strings so far, from 0
}

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		e.truth(v.Bool())
	case reflect.Int, reflect.Int32, reflect.Int64:
		e.data = binary.AppendVarint(e.data, v.Int())
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		e.count(v.Uint())
	case reflect.Float64:
		e.data = binary.LittleEndian.AppendUint64(e.data, math.Float64bits(v.Float()))
	case reflect.String:
		e.text(v.String())
	case reflect.Struct:
		for i := range v.NumField() {
			e.value(v.Field(i))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		e.truth(!v.IsNil())
		if !v.IsNil() {
			e.contents(v)
		}
	default:
		panic("cache: cannot save a " + v.Type().String())
	}
}

// contents writes what a pointer, a slice or a map holds.
func (e *encoder) contents(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Pointer:
		e.value(v.Elem())
	case v.Kind() == reflect.Map:
		e.count(uint64(v.Len()))
		for key, element := range v.Seq2() {
			e.value(key)
			e.value(element)
		}
	case v.Type().Elem().Kind() == reflect.Uint8:
		e.count(uint64(v.Len()))
		e.data = append(e.data, v.Bytes()...)
	default:
		e.count(uint64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	}
}

func (e *encoder) count(n uint64) { e.data = binary.AppendUvarint(e.data, n) }

func (e *encoder) truth(b bool) {
	if b {
		e.count(1)
	} else {
		e.count(0)
	}
}

// text writes a string's number, and then the string itself if it is new.
func (e *encoder) text(s string) {
	if number, known := e.numbers[s]; known {
		e.count(number)
		return
	}
	number := uint64(len(e.numbers))
	e.numbers[s] = number
	e.count(number)
	e.count(uint64(len(s)))
	e.data = append(e.data, s...)
}
