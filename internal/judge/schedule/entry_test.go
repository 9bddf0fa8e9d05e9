package schedule

import (
	"reflect"
	"testing"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/sim"
)

// fill sets every field within a value, and gives each list and map one element.
func fill(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case reflect.Pointer:
		v.Set(filled(t.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.Append(v, filled(t.Elem())))
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(filled(t.Key()), filled(t.Elem()))
	case reflect.String:
		v.SetString(t.Name())
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(7).Convert(t))
	}
}

func filled(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	fill(v)
	return v
}

func TestTheCacheHoldsEveryFieldOfAResult(t *testing.T) {
	store, want := cache.Open(t.TempDir()), filled(reflect.TypeFor[sim.Result]()).Interface().(sim.Result)
	cache.Save(store, cache.Key{}, &want)
	if got := cache.Load[sim.Result](store, cache.Key{}); !reflect.DeepEqual(got, &want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
