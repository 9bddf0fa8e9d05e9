package output

import (
	"io"
	"os"
	"slices"
	"sync"
)

// spoolAfter is how many bytes a spool leaves in memory. Most sites are smaller, and so need no temporary file.
const spoolAfter = 64 << 20

// A Spool holds the files of a large site in a temporary file until they are published. It is safe for concurrent use.
// A nil Spool leaves all in memory, as does one that cannot write.
type Spool struct {
	mutex    sync.Mutex
	inMemory int // bytes
	file     *os.File
	size     int64
}

// Keep returns a file that has some content, and can be read until the spool is closed.
func (s *Spool) Keep(data []byte) File {
	if s == nil {
		return File{Data: data}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.inMemory+len(data) <= spoolAfter {
		s.inMemory += len(data)
		return File{Data: data}
	}
	start, length := s.size, int64(len(data))
	if err := s.append(data); err != nil {
		return File{Data: data}
	}
	return File{spooled: func() io.Reader { return io.NewSectionReader(s.file, start, length) }}
}

// Join makes one file of some that are in memory or in a spool.
func Join(parts []File) File {
	if !slices.ContainsFunc(parts, func(part File) bool { return part.spooled != nil }) {
		var pieces [][]byte
		for _, part := range parts {
			pieces = append(pieces, part.Data)
		}
		return File{Data: slices.Concat(pieces...)}
	}
	return File{spooled: func() io.Reader {
		var readers []io.Reader
		for _, part := range parts {
			readers = append(readers, part.rendered())
		}
		return io.MultiReader(readers...)
	}}
}

func (s *Spool) append(data []byte) error {
	if s.file == nil {
		file, err := os.CreateTemp("", "loadbook-spool")
		if err != nil {
			return err
		}
		s.file = file
		_ = os.Remove(file.Name()) // so that a killed build leaves nothing; Windows refuses until it is closed
	}
	written, err := s.file.WriteAt(data, s.size)
	s.size += int64(written)
	return err
}

// Close gives back the room on the disk.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
