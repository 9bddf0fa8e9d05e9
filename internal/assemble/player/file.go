package player

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/draw/playback"
	"example.com/loadbook/internal/judge/measure"
)

// maxBytes is the most that a recording's script may weigh, gzipped.
const maxBytes = 100_000

// A File is a recording as a script. Runs that would play alike have the same key.
type File struct {
	Key          string
	Content      output.File
	LongestQueue int
}

// Path is where the file is published.
func (f File) Path() string { return "assets/loadbook-recordings/" + f.Key + ".js" }

// Files are those of one block, by the names that the page knows its runs by.
type Files map[string]File

// A script is a file as the cache has it.
type script struct {
	Key          string
	Text         []byte
	LongestQueue int
}

var errTooLarge = errors.New("this block does not play, since its board has too many parts for a recording; write play: off in the board")

// FilesOf returns a file for each run, or none if they were not recorded. The store and the spool may be nil.
func FilesOf(ctx context.Context, runs map[string]*measure.Run, store *cache.Store, spool *output.Spool) (Files, error) {
	files := Files{}
	for name, r := range runs {
		s, err := scriptOf(ctx, r, store)
		if s == nil {
			return nil, err
		}
		files[name] = File{s.Key, spool.Keep(s.Text), s.LongestQueue}
	}
	return files, nil
}

// scriptOf returns nil if the run was not recorded.
func scriptOf(ctx context.Context, r *measure.Run, store *cache.Store) (*script, error) {
	key := sha256.Sum256(fmt.Appendf(nil, "recording %x %q", r.ResultKey(), playback.Wording(r)))
	if s := cache.Load[script](store, key); s != nil {
		return s, nil
	}
	recorded, err := r.Recording(ctx)
	if recorded == nil {
		return nil, err
	}
	s := newScript(playback.Of(r, recorded))
	if s == nil {
		return nil, errTooLarge
	}
	cache.Save(store, key, s)
	return s, nil
}

// Index is what the page's script knows of the files before it loads one, as JSON. It is "" if there are none.
func (f Files) Index() string {
	if len(f) == 0 {
		return ""
	}
	index := struct {
		Keys         map[string]string `json:"keys"`
		LongestQueue int               `json:"longestQueue"` // so that the block's runs are drawn to one scale
	}{Keys: map[string]string{}}
	for name, file := range f {
		index.Keys[name] = file.Key
		index.LongestQueue = max(index.LongestQueue, file.LongestQueue)
	}
	text, _ := json.Marshal(index) // strings and whole numbers always can be
	return string(text)
}

// newScript thins a recording until it fits, and returns nil if it never does.
func newScript(recording *playback.Recording) *script {
	for {
		data, _ := json.Marshal(recording) // a Series writes what is not a number as null
		text := slices.Concat([]byte("loadbookPlayback.receive("), data, []byte(");\n"))
		if fits(text) {
			return &script{keyOf(text), text, recording.LongestQueue}
		}
		if !recording.Thin() {
			return nil
		}
	}
}

// fits tries the quickest compression, which a host will match or better. It cannot fail, as it writes to memory.
func fits(text []byte) bool {
	if len(text) <= maxBytes {
		return true
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(text)
	_ = w.Close()
	return packed.Len() <= maxBytes
}
