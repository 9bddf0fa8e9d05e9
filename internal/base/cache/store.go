// Package cache keeps small results on disk, each under the hash of what produced it. It does not know what they mean.
//
// An entry is one file, written by rename and ending in a checksum, so any
// number of processes can share a store and a damaged entry is only a miss.
package cache

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Key names an entry.
type Key [32]byte

// A Store is a folder of entries. A nil Store holds nothing. It is safe for concurrent use.
type Store struct {
	dir   string
	limit int64       // bytes
	grown atomic.Bool // since it was last pruned
	used  sync.Map    // the paths of the entries that this process has read or written
}

const (
	maxBytes        = 256 << 20
	entrySuffix     = ".entry"
	temporarySuffix = ".partial"

	// useInterval is how exactly an entry's last use is known. Recording every use would cost a write for each read.
	useInterval = time.Hour
)

// Open returns the store in dir, which is made when first written to. For ""
// it returns the user's own store, or nil if the user has no cache folder.
func Open(dir string) *Store {
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "loadbook")
	}
	return &Store{dir: dir, limit: maxBytes}
}

// Get returns what was put under the key, if it is still there and whole.
func (s *Store) Get(key Key) ([]byte, bool) {
	if s == nil {
		return nil, false
	}
	file, err := os.Open(s.path(key))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() < crc32.Size || info.Size() > s.limit {
		return nil, false
	}
	entry := make([]byte, info.Size())
	if _, err := io.ReadFull(file, entry); err != nil {
		return nil, false
	}
	data, sum := entry[:len(entry)-crc32.Size], entry[len(entry)-crc32.Size:]
	if !bytes.Equal(sum, checksum(key, data)) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > useInterval {
		_ = os.Chtimes(file.Name(), now, now) // a read-only store still answers
	}
	s.used.Store(file.Name(), true)
	return data, true
}

// Put stores data under the key.
func (s *Store) Put(key Key, data []byte) error {
	if s == nil {
		return nil
	}
	s.grown.Store(true)
	s.used.Store(s.path(key), true)
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(s.dir, hex.EncodeToString(key[:])+".*"+temporarySuffix)
	if err != nil {
		return err
	}
	_, err = file.Write(append(data[:len(data):len(data)], checksum(key, data)...))
	err = cmp.Or(err, file.Close())
	if err == nil {
		err = robustio.Rename(file.Name(), s.path(key))
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

func (s *Store) path(key Key) string {
	return filepath.Join(s.dir, hex.EncodeToString(key[:])+entrySuffix)
}

// checksum covers the key too, so that one entry's file cannot pass for another's.
func checksum(key Key, data []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, data))
}
