package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// blockSize is the least room that a file takes on most disks.
	blockSize = 4 << 10

	// abandonedAfter is the age at which a temporary file surely has no writer.
	abandonedAfter = time.Hour
)

// ownName matches the names that Put makes. The folder may hold anything else besides.
var ownName = regexp.MustCompile(`^[0-9a-f]{64}(\` + entrySuffix + `|\.\d+\` + temporarySuffix + `)$`)

// Prune brings the store under 256 MB by dropping the entries used least recently. It spares those that
// this process has used, or a site that needs more would be simulated again by every build.
// It does nothing unless something was put since it last ran. What it cannot remove, it leaves for another time.
func (s *Store) Prune() {
	if s == nil || !s.grown.Swap(false) {
		return
	}
	listing, _ := os.ReadDir(s.dir)
	var entries []fs.FileInfo
	var total int64
	for _, item := range listing {
		if !item.Type().IsRegular() || !ownName.MatchString(item.Name()) {
			continue
		}
		info, err := item.Info()
		switch {
		case err != nil: // another process has pruned it
		case strings.HasSuffix(item.Name(), entrySuffix):
			entries = append(entries, info)
			total += room(info)
		case time.Since(info.ModTime()) > abandonedAfter:
			os.Remove(filepath.Join(s.dir, item.Name()))
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range entries {
		if total <= s.limit {
			break
		}
		path := filepath.Join(s.dir, info.Name())
		if _, used := s.used.Load(path); !used {
			os.Remove(path)
			total -= room(info)
		}
	}
}

func room(info fs.FileInfo) int64 { return (info.Size() + blockSize - 1) / blockSize * blockSize }
