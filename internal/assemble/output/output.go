// Package output holds a rendered site, ready to publish or to serve. It does not know how the files were made.
package output

import (
	"bytes"
	"io"
	"io/fs"
)

// Files are a site's files, by slash-separated path from its root.
type Files map[string]File

// A File is rendered bytes, or else a file of the author's that is read only when it is needed.
type File struct {
	Data []byte
	From fs.FS // if not nil, the content is Name in here
	Name string
	Make func() ([]byte, error) // if not nil, gives content that is slow to make and may never be asked for

	spooled func() io.Reader // if not nil, reads content that is not all in memory
}

// Open returns the file's content.
func (f File) Open() (io.ReadCloser, error) {
	if f.From != nil {
		return f.From.Open(f.Name)
	}
	if f.Make != nil {
		data, err := f.Make()
		return io.NopCloser(bytes.NewReader(data)), err
	}
	return io.NopCloser(f.rendered()), nil
}

// Bytes returns all of the file's content.
func (f File) Bytes() ([]byte, error) {
	if f.Data != nil {
		return f.Data, nil
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

func (f File) rendered() io.Reader {
	if f.spooled != nil {
		return f.spooled()
	}
	return bytes.NewReader(f.Data)
}
