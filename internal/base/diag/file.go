package diag

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is a text that problems can point into.
type File struct {
	Path string // from the site's folder, with slashes
	Text string
}

// Decode turns a file's bytes into text. It reports, and returns nil for, bytes that are not text.
func Decode(path string, raw []byte, problems *List) *File {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), raw)
	// After a byte-order mark the decoder does not fail, but puts U+FFFD for what it cannot read.
	if !utf8.Valid(raw) {
		if bad := bytes.IndexRune(data, utf8.RuneError); bad >= 0 {
			data, err = data[:bad], encoding.ErrInvalidUTF8
		}
	}
	if nul := bytes.IndexByte(data, 0); nul >= 0 {
		data, err = data[:nul], encoding.ErrInvalidUTF8
	}
	file := &File{path, strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")}
	if err != nil {
		problems.Errorf(file.Span(len(file.Text), 0), "this is not valid text; save the file as UTF-8")
		return nil
	}
	return file
}

// Span returns a stretch of the file, cut to fit it.
func (f *File) Span(start, length int) Span {
	start = min(max(start, 0), len(f.Text))
	return Span{f, start, min(start+length, len(f.Text))}
}

// A Span is a stretch of a file, in bytes.
type Span struct {
	File       *File
	Start, End int
}

// Whole stands for a file in which there is no place to point at.
func Whole(path string) Span { return Span{File: &File{Path: path}} }

// Position returns the line and the column, in characters, both from 1.
func (s Span) Position() (line, column int) {
	before := s.File.Text[:s.Start]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

// A Text is a string from a file, and where it stands there. The file may spell it
// otherwise: in quotes, with escapes, or folded over lines.
type Text struct {
	Value string
	At    Span
}

// Slice returns a part of the text, placed as exactly as its spelling allows.
func (t Text) Slice(offset, length int) Text {
	part := t.Value[offset : offset+length]
	// The spelling is never shorter than the value, and seldom much longer.
	from := min(t.At.Start+offset, len(t.At.File.Text))
	nearby := t.At.File.Text[from:min(t.At.Start+2*len(t.Value)+80, len(t.At.File.Text))]
	if i := strings.Index(nearby, part); i >= 0 {
		return Text{part, t.At.File.Span(from+i, length)}
	}
	return Text{part, t.At}
}
