package preview

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/output"
)

func get(s *site, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	s.handler().ServeHTTP(response, httptest.NewRequest("GET", target, nil))
	return response
}

func TestFilesAreServed(t *testing.T) {
	authors := fstest.MapFS{"db.png": {Data: []byte("picture")}, "raw.html": {Data: []byte("raw")}, "draft.md": {Data: []byte("draft")}}
	s := newSite()
	s.finish(output.Files{
		"index.html":     {Data: []byte("home</body>")},
		"404.html":       {Data: []byte("lost")},
		"缓存?/index.html": {Data: []byte("course")},
		"site.js":        {Data: []byte("script")},
		"db.png":         {From: authors, Name: "db.png"},
		"raw.html":       {From: authors, Name: "raw.html"},
		"gone.png":       {From: authors, Name: "gone.png"},
	}, nil)
	const course = "/%E7%BC%93%E5%AD%98%3F"
	for _, c := range []struct {
		target      string
		status      int
		kind, start string
	}{
		{"/", 200, "text/html", "home<style>"},
		{"/index.html?q=1", 200, "text/html", "home<style>"},
		{course + "/", 200, "text/html", "course<style>"},
		{course, 302, "text/html", `<a href="` + course + `/">`},
		{"/site.js", 200, "text/javascript", "script"},
		{"/db.png", 200, "image/png", "picture"},
		{"/raw.html", 200, "text/html", "raw<style>"},
		{"/gone.png", 404, "text/plain", "404"},
		{"/draft.md", 404, "text/html", "lost<style>"},
		{"/no/such/", 404, "text/html", "lost<style>"},
		{"/%2e%2e/serve.go", 404, "text/html", "lost<style>"},
	} {
		got := get(s, c.target)
		if got.Code != c.status || !strings.HasPrefix(got.Header().Get("Content-Type"), c.kind) ||
			!strings.HasPrefix(got.Body.String(), c.start) || got.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s gave %d %v %.40q", c.target, got.Code, got.Header(), got.Body)
		}
	}
}

func TestProblemsAreTextAndTheWorstComeFirst(t *testing.T) {
	file := &diag.File{Path: "content/<i>.md", Text: "one\nlabel: <b>two</b>"}
	problems := slices.Repeat([]diag.Problem{{At: diag.Whole("a.md"), Severity: diag.Warning, Message: "minor"}}, maxShown+1)
	s := newSite()
	s.finish(nil, append(problems, diag.Problem{At: file.Span(11, 3), Severity: diag.Error, Message: "no </script>", Run: "a.b"}))
	got := get(s, "/any/page.html")
	for _, want := range []string{
		"1 error, 51 warnings",
		"<code>content/&lt;i&gt;.md:2:8:</code> no &lt;/script&gt; (in a.b)",
		"label: <mark>&lt;b&gt;</mark>two&lt;/b&gt;",
		"And 2 more",
	} {
		if got.Code != http.StatusInternalServerError || !strings.Contains(got.Body.String(), want) {
			t.Errorf("the page (status %d) lacks %q", got.Code, want)
		}
	}
}

func TestOnlyAFewStreamsAreHeld(t *testing.T) {
	s := newSite()
	s.finish(output.Files{}, nil)
	server := httptest.NewServer(s.handler())
	t.Cleanup(server.Close)
	open := func() io.Reader {
		response, err := http.Get(server.URL + eventsPath)
		must(t, err)
		t.Cleanup(func() { response.Body.Close() })
		return response.Body
	}
	var held []io.Reader
	for range maxStreams {
		held = append(held, open())
	}
	if once, err := io.ReadAll(open()); err != nil || !strings.Contains(string(once), s.current.Load().version) {
		t.Errorf("one stream too many was told %q (%v)", once, err)
	}
	s.finish(output.Files{}, nil)
	for _, stream := range held {
		for lines := bufio.NewScanner(stream); !strings.Contains(lines.Text(), s.current.Load().version); {
			if !lines.Scan() {
				t.Fatal("a stream ended before the new build")
			}
		}
	}
}
