package publish

import (
	"bytes"
	"io"
	"os"

	"example.com/loadbook/internal/assemble/output"
)

// holds reports whether the named file, of the given size, has the wanted content already.
func holds(out disk, name string, size int64, want output.File) bool {
	if want.Data != nil && size != int64(len(want.Data)) {
		return false
	}
	present, err := out.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return false
	}
	defer present.Close()
	wanted, err := want.Open()
	if err != nil {
		return false
	}
	defer wanted.Close()

	// Asking for a byte more than the size finds the end of a small file in one round.
	chunk := min(size+1, 64<<10)
	a, b := make([]byte, chunk), make([]byte, chunk)
	for {
		n, errA := io.ReadFull(present, a)
		m, errB := io.ReadFull(wanted, b)
		if errA != errB || !bytes.Equal(a[:n], b[:m]) {
			return false
		}
		if errA != nil {
			return errA == io.EOF || errA == io.ErrUnexpectedEOF
		}
	}
}
