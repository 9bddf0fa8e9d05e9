package cache

import (
	"encoding/binary"
	"math"
	"reflect"
)

// A decoder reads what an [encoder] wrote. Once it has failed, it reads only zeros.
type decoder struct {
	data    []byte   // that is still to be read
	strings []string // by number
	failed  bool
}

// value fills in a zero value.
func (d *decoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(d.count() == 1)
	case reflect.Int, reflect.Int32, reflect.Int64:
		n, size := binary.Varint(d.data)
		d.passVarint(size)
		v.SetInt(n)
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		v.SetUint(d.count())
	case reflect.Float64:
		if bits := d.take(8); bits != nil {
			v.SetFloat(math.Float64frombits(binary.LittleEndian.Uint64(bits)))
		}
	case reflect.String:
		v.SetString(d.text())
	case reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if isSet := d.count() == 1; isSet {
			d.contents(v)
		}
	}
}

// contents makes a pointer, a slice or a map, and reads what it holds.
func (d *decoder) contents(v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		d.value(v.Elem())
	case t.Kind() == reflect.Map:
		length := d.length()
		v.Set(reflect.MakeMapWithSize(t, length))
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		for range length {
			d.value(key)
			d.value(element)
			v.SetMapIndex(key, element)
			key.SetZero()
			element.SetZero()
		}
	case t.Elem().Kind() == reflect.Uint8:
		v.SetBytes(d.take(d.length()))
	default:
		length := d.length()
		v.Set(reflect.MakeSlice(t, length, length))
		for i := range length {
			d.value(v.Index(i))
		}
	}
}

func (d *decoder) take(size int) []byte {
	if size > len(d.data) {
		d.fail()
		return nil
	}
	taken := d.data[:size:size]
	d.data = d.data[size:]
	return taken
}

func (d *decoder) fail() { d.data, d.failed = nil, true }

// passVarint takes the size that package binary gave, which is not positive if it found no number.
func (d *decoder) passVarint(size int) {
	if size <= 0 {
		d.fail()
		return
	}
	d.take(size)
}

func (d *decoder) count() uint64 {
	n, size := binary.Uvarint(d.data)
	d.passVarint(size)
	return n
}

// length reads a count of things that each take at least a byte.
func (d *decoder) length() int {
	n := d.count()
	if n > uint64(len(d.data)) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	switch number, known := d.count(), uint64(len(d.strings)); {
	case number < known:
		return d.strings[number]
	case number == known:
		d.strings = append(d.strings, string(d.take(d.length())))
		return d.strings[number]
	}
	d.fail()
	return ""
}
