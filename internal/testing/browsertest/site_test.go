package browsertest

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/loadbook/internal/testing/testneeds"
)

// A site is what a build wrote.
type site struct {
	dir     string
	shipped bool // it is the project's own
}

var (
	allCourses = builtOnce(checkout)
	course     = builtOnce("testdata/course") // one of each block
	plain      = builtOnce("testdata/plain")  // Markdown as it stands on GitHub
)

// shipped gives the project's own site. That takes long to build and to go through, so only a full run does, and only once.
func shipped(t *testing.T) site {
	t.Helper()
	testneeds.Sweep(t)
	if browserName != "chromium" || storageOff {
		t.Skip("the shipped courses are tested in Chromium, with storage")
	}
	s := allCourses(t)
	s.shipped = true
	return s
}

// Pages of the course.
const (
	lessonPage = "counters/hot-row.html"
	levelPage  = "counters/play.html"
)

func builtOnce(source string) func(*testing.T) site {
	once := sync.OnceValues(func() (site, error) { return build(source) })
	return func(t *testing.T) site {
		t.Helper()
		s, err := once()
		must(t, err)
		return s
	}
}

// sharedCache lets all builds of one run compile the lab's engine once, and simulate each board once.
func sharedCache() string { return filepath.Join(scratch, "cache") }

func build(source string, flags ...string) (site, error) {
	loadbook, err := binary()
	if err != nil {
		return site{}, err
	}
	out, err := os.MkdirTemp(scratch, "site")
	if err != nil {
		return site{}, err
	}
	return site{dir: out}, run(loadbook, append([]string{"build", "--cache-dir", sharedCache(), "--site", source, "--out", out}, flags...)...)
}

// copyOfCourse gives the course's source in a folder where a test may edit it.
func copyOfCourse(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/course")))
	return dir
}

func replaceIn(t *testing.T, path, old, new string) {
	t.Helper()
	text := string(read(t, path))
	if !strings.Contains(text, old) {
		t.Fatalf("%s lacks %q", path, old)
	}
	must(t, os.WriteFile(path, []byte(strings.Replace(text, old, new, 1)), 0o644))
}

func (s site) path(name string) string { return filepath.Join(s.dir, name) }

func (s site) filesEnding(t *testing.T, ending string) []string {
	var names []string
	must(t, fs.WalkDir(os.DirFS(s.dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ending) {
			names = append(names, name)
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("the site has no %s file", ending)
	}
	return names
}

// onDisk gives the file URL of the site's root.
func (s site) onDisk() string {
	s.instrument()
	path := "/" + strings.TrimPrefix(filepath.ToSlash(s.dir), "/") + "/"
	return (&url.URL{Scheme: "file", Path: path}).String()
}

const subPath = "/team/book/"

// hosted serves the site under subPath, and gives the URL of its root.
func (s site) hosted(t *testing.T) string {
	return listen(t, s.under(subPath)) + subPath
}

// under answers as a static host does, with 404.html wherever a file is missing.
func (s site) under(prefix string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, prefix)
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		files := os.DirFS(s.dir)
		info, err := fs.Stat(files, name)
		if !inside || err != nil {
			page, _ := fs.ReadFile(files, "404.html")
			w.WriteHeader(http.StatusNotFound)
			_, _ = w.Write(page)
			return
		}
		// ServeFileFS would redirect index.html to its folder.
		data, _ := fs.ReadFile(files, name)
		http.ServeContent(w, r, name, info.ModTime(), strings.NewReader(string(data)))
	})
}

func listen(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(instrumented(handler))
	t.Cleanup(server.Close)
	return server.URL
}
