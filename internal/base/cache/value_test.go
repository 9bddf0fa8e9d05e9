package cache

import (
	"math"
	"reflect"
	"testing"
	"time"
)

type sample struct {
	Name     string
	Took     time.Duration
	Values   []float64
	Script   []byte
	Next     *sample
	ByColumn map[column][]sample
	Done     bool
}

type column struct {
	Subject string
	Node    int
}

var fullSample = sample{
	Name: "db", Took: -time.Hour, Values: []float64{0, 0.1, math.Inf(1)}, Script: []byte("play()"), Done: true,
	Next: &sample{Values: []float64{}, Script: []byte{}, ByColumn: map[column][]sample{}, Next: &sample{}},
	ByColumn: map[column][]sample{
		{"db", -1}:  {{Name: "缓存"}, {Name: "db", Done: true}},
		{"app", 70}: nil,
		{}:          {},
	},
}

func TestAValueIsLoadedJustAsItWasSaved(t *testing.T) {
	s := Open(t.TempDir())
	if !Save(s, Key{}, &fullSample) {
		t.Fatal("it was not saved")
	}
	if got := Load[sample](s, Key{}); !reflect.DeepEqual(got, &fullSample) {
		t.Errorf("got %+v, want %+v", got, fullSample)
	}
}

func TestAValueOfTheWrongLengthIsAMiss(t *testing.T) {
	s := Open(t.TempDir())
	Save(s, Key{}, &fullSample)
	whole, _ := s.Get(Key{})
	longer := append(whole, 0)
	for length := range len(longer) + 1 {
		must(t, s.Put(Key{}, longer[:length]))
		if loaded := Load[sample](s, Key{}) != nil; loaded != (length == len(whole)) {
			t.Errorf("from %d bytes of %d, loaded: %v", length, len(whole), loaded)
		}
	}
}
