// Command release makes Loadbook's archives for Linux, macOS and Windows. Run it from the checkout. It knows no site.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// A platform is a system and a processor, by Go's names.
type platform struct{ system, processor string }

var platforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// companions are the files and folders that go beside the program.
var companions = []string{"README.md", "CHANGELOG.md", "catalog.yaml", "docs"}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `folder` to write the archives into")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*out, platforms); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(out string, platforms []platform) error {
	manual, err := readAll(os.DirFS("."), companions)
	if err != nil {
		return fmt.Errorf("%w; run this from the top of Loadbook's checkout", err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	// This packs the lab's engine, which the tag "carry" then puts into each program.
	if _, err := goOutput(nil, "generate", "./internal/lab/wasm"); err != nil {
		return err
	}
	var sums []byte
	for _, p := range platforms {
		program, err := p.compile()
		if err != nil {
			return err
		}
		notices, err := p.notices(".")
		if err != nil {
			return err
		}
		name, archive, err := p.archive(program, append(selfContained(manual), notices))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Println(filepath.Join(out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

func (p platform) compile() ([]byte, error) {
	dir, err := os.MkdirTemp("", "loadbook-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "loadbook")
	if _, err := goOutput(p.settings(), "build", "-tags=carry", "-trimpath", "-ldflags=-s -w", "-o", program, "./cmd/build"); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// settings make the go command work for the platform.
func (p platform) settings() []string {
	return []string{"GOOS=" + p.system, "GOARCH=" + p.processor, "CGO_ENABLED=0"}
}

// goOutput runs the go command, and returns what it prints.
func goOutput(settings []string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), settings...), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, &complaints)
	}
	return string(output), nil
}

// readAll reads some files, and all the files in some folders.
func readAll(fsys fs.FS, names []string) ([]member, error) {
	var members []member
	for _, name := range names {
		err := fs.WalkDir(fsys, name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(fsys, name)
			members = append(members, member{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}
