package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhatIsPutCanBeGot(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "yet")
	if _, ok := Open(dir).Get(Key{1}); ok {
		t.Error("an empty store has an entry")
	}
	for _, want := range []string{"first", "second", ""} {
		must(t, Open(dir).Put(Key{1}, []byte(want)))
		if got, ok := Open(dir).Get(Key{1}); !ok || string(got) != want {
			t.Errorf("Get = %q, %v; want %q", got, ok, want)
		}
	}
}

func TestANilStoreHoldsNothing(t *testing.T) {
	var s *Store
	must(t, s.Put(Key{}, []byte("x")))
	s.Prune()
	if _, ok := s.Get(Key{}); ok {
		t.Error("a nil store has an entry")
	}
}

func TestTheDefaultFolder(t *testing.T) {
	base, err := os.UserCacheDir()
	if s := Open(""); (err != nil) != (s == nil) || s != nil && s.dir != filepath.Join(base, "loadbook") {
		t.Errorf("with the cache folder %q (%v), the store is %v", base, err, s)
	}
}

func TestADamagedEntryIsAMiss(t *testing.T) {
	s := Open(t.TempDir())
	must(t, s.Put(Key{1}, []byte("a result")))
	must(t, s.Put(Key{2}, []byte("a result")))
	whole, err := os.ReadFile(s.path(Key{1}))
	must(t, err)
	another, err := os.ReadFile(s.path(Key{2}))
	must(t, err)

	damaged := [][]byte{another, make([]byte, len(whole)), slices.Concat(whole, []byte{0})}
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		damaged = append(damaged, flipped, whole[:i])
	}
	for _, entry := range damaged {
		must(t, os.WriteFile(s.path(Key{1}), entry, 0o666))
		if got, ok := s.Get(Key{1}); ok {
			t.Errorf("the entry %q gave %q", entry, got)
		}
	}
}

func TestStoresShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var builds sync.WaitGroup
	for writer := range byte(4) {
		builds.Go(func() {
			s := Open(dir)
			for range 30 {
				// Windows will not replace a file that is being read.
				if s.Put(Key{}, bytes.Repeat([]byte{writer}, 20_000)) != nil {
					continue
				}
				s.Prune()
				if got, ok := s.Get(Key{}); !ok || bytes.Count(got, got[:1]) != 20_000 {
					t.Errorf("got %d bytes (%v), want one writer's entry", len(got), ok)
				}
			}
		})
	}
	builds.Wait()
}

func age(t *testing.T, name string, hours int) {
	t.Helper()
	then := time.Now().Add(-time.Duration(hours) * time.Hour)
	must(t, os.Chtimes(name, then, then))
}

func TestPruneDropsTheLeastRecentlyUsed(t *testing.T) {
	earlier := storeOfAgedEntries(t, 5)
	earlier.Get(Key{0})
	s := Open(earlier.dir)
	s.limit = 4 * blockSize
	must(t, s.Put(Key{5}, []byte("x")))
	s.Prune()
	wantKept(t, s, true, false, false, true, true, true)
}

func TestPruneSparesWhatTheSiteNeeds(t *testing.T) {
	s := Open(storeOfAgedEntries(t, 3).dir)
	s.limit = blockSize
	s.Get(Key{1})
	must(t, s.Put(Key{3}, []byte("x")))
	s.Prune()
	wantKept(t, s, false, true, false, true)
}

// storeOfAgedEntries numbers them from the oldest.
func storeOfAgedEntries(t *testing.T, entries int) *Store {
	s := Open(t.TempDir())
	for i := range entries {
		must(t, s.Put(Key{byte(i)}, []byte("x")))
		age(t, s.path(Key{byte(i)}), 10-i)
	}
	return s
}

func wantKept(t *testing.T, s *Store, byNumber ...bool) {
	t.Helper()
	for i, want := range byNumber {
		if _, kept := s.Get(Key{byte(i)}); kept != want {
			t.Errorf("entry %d kept: %v, want %v", i, kept, want)
		}
	}
}

func TestPruneTouchesOnlyItsOwnFiles(t *testing.T) {
	s := Open(t.TempDir())
	s.limit = 0
	hash := strings.Repeat("ab", 32)
	files := []struct {
		name  string
		hours int
		kept  bool
	}{
		{"notes.entry", 99, true}, {"film.partial", 99, true}, {hash, 99, true},
		{hash + ".1.partial", 0, true}, {hash + ".2.partial", 2, false}, {hash + ".entry", 0, false},
	}
	for _, f := range files {
		must(t, os.WriteFile(filepath.Join(s.dir, f.name), []byte("x"), 0o666))
		age(t, filepath.Join(s.dir, f.name), f.hours)
	}
	must(t, s.Put(Key{}, nil))
	s.Prune()
	for _, f := range files {
		if _, err := os.Stat(filepath.Join(s.dir, f.name)); (err == nil) != f.kept {
			t.Errorf("%s: %v, want it kept: %v", f.name, err, f.kept)
		}
	}
}
