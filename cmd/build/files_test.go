package main

// The commands with which scripts edit and compare files.

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

// same DIR DIR compares every file of two folders.
func same(ts *testscript.TestScript, negated bool, args []string) {
	if equal := maps.Equal(filesIn(ts, args[0]), filesIn(ts, args[1])); equal == negated {
		ts.Fatalf("whether %s and %s are the same is %v", args[0], args[1], equal)
	}
}

// damage DIR flips one bit in each file of a folder.
func damage(ts *testscript.TestScript, _ bool, args []string) {
	for name, text := range filesIn(ts, args[0]) {
		data := []byte(text)
		data[len(data)/2] ^= 1
		ts.Check(os.WriteFile(filepath.Join(ts.MkAbs(args[0]), name), data, 0o666))
	}
}

func filesIn(ts *testscript.TestScript, dir string) map[string]string {
	files := map[string]string{}
	ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = ts.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return files
}
