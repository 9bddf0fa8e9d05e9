package publish

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"

	"example.com/loadbook/internal/output"
)

// A plan is what must change in the output folder. Making one changes nothing.
type plan struct {
	changed         []string // to write, in order
	stale           []string // written by an earlier build and not by this one
	foldersInTheWay []string // where a file must go; they hold only stale files
	staleFolded     map[string]bool
}

func makePlan(out disk, files output.Files, earlier []string) (*plan, error) {
	p := &plan{staleFolded: map[string]bool{}}
	for _, name := range earlier {
		if _, kept := files[name]; !kept {
			p.stale = append(p.stale, name)
			p.staleFolded[output.Folded(name)] = true
		}
	}
	names := slices.Sorted(maps.Keys(files))
	unchanged, isFolder := make([]bool, len(names)), make([]bool, len(names))
	err := inParallel(names, func(i int, name string) error {
		if !writable(name) {
			return fmt.Errorf("a site cannot have a file named %q", name)
		}
		if info, err := out.Lstat(name); err == nil {
			isFolder[i] = info.IsDir()
			// Where case does not matter, removing a stale A.html takes a.html with it.
			unchanged[i] = info.Mode().IsRegular() && !p.staleFolded[output.Folded(name)] && holds(out, name, info.Size(), files[name])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		if isFolder[i] {
			if err := p.clearFolder(out, name); err != nil {
				return nil, err
			}
		}
		if !unchanged[i] {
			p.changed = append(p.changed, name)
		}
	}
	return p, cmp.Or(p.checkFolders(out, files), checkWritable(out, slices.Concat(p.changed, p.stale)))
}

// checkWritable finds a read-only folder now, and not when half the site has been replaced.
func checkWritable(out disk, names []string) error {
	if runtime.GOOS == "windows" { // where the mark means nothing on a folder
		return nil
	}
	for _, dir := range append(foldersOf(names), ".") {
		if info, err := out.Lstat(dir); err == nil && info.IsDir() && info.Mode()&0o222 == 0 {
			return &fs.PathError{Op: "write", Path: dir, Err: fs.ErrPermission}
		}
	}
	return nil
}

// clearFolder plans the removal of a folder that stands where a file must go.
func (p *plan) clearFolder(out disk, dir string) error {
	return fs.WalkDir(out.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			p.foldersInTheWay = append(p.foldersInTheWay, name)
		case !p.willRemove(name, entry.Type()):
			return inTheWay(name, "file "+dir)
		}
		return nil
	})
}

// checkFolders makes sure that the folders of the changed files can be made.
func (p *plan) checkFolders(out disk, files output.Files) error {
	for _, dir := range foldersOf(p.changed) {
		if _, isFile := files[dir]; isFile {
			return fmt.Errorf("the site has both a file and a folder named %s", dir)
		}
		if info, err := out.Lstat(dir); err == nil && !info.IsDir() && !p.willRemove(dir, info.Mode()) {
			return inTheWay(dir, "folder "+dir)
		}
	}
	return nil
}

func (p *plan) willRemove(name string, mode fs.FileMode) bool {
	return mode.IsRegular() && p.staleFolded[output.Folded(name)]
}

func inTheWay(name, of string) error {
	return fmt.Errorf("%s, which no build wrote, is in the way of the site's %s; move or delete it", name, of)
}

// holds reports whether the named file, of the given size, has the wanted content already.
func holds(out disk, name string, size int64, want output.File) bool {
	if want.From == nil && size != int64(len(want.Data)) {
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
