package preview

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"example.com/loadbook/internal/output"
)

// contentTypes holds the types that a page cannot work without. The system's own table, which serves for the rest, is often wrong on Windows.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".htm":  "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".mjs":  "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
}

func contentType(name string) string { return contentTypes[strings.ToLower(path.Ext(name))] }

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET "+eventsPath, s.events())
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if now := s.built(r.Context()); now != nil {
			now.serve(w, r)
		}
	})
	return mux
}

// localOnly refuses other names for this machine. A page from elsewhere could point its own name here and read the drafts.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: r.Host}).Hostname()), ".")
		if host != "localhost" && !strings.HasSuffix(host, ".localhost") && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "This preview answers only to localhost. To share it, serve on another address with --addr.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (s *state) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	file, found := s.files[name]
	_, isFolder := s.files[name+"/index.html"]
	switch {
	case s.files == nil:
		s.servePage(w, http.StatusInternalServerError, barePage("The site has errors"))
	case found && contentType(name) == contentTypes[".html"]:
		s.servePage(w, http.StatusOK, file)
	case found:
		serveFile(w, r, name, file)
	case isFolder:
		folder := url.URL{Path: "/" + name + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
	default:
		page, found := s.files["404.html"]
		if !found {
			page = barePage("There is no such page")
		}
		s.servePage(w, http.StatusNotFound, page)
	}
}

func (s *state) servePage(w http.ResponseWriter, status int, file output.File) {
	page, err := readAll(file)
	if err != nil {
		// The author's file has gone since the build. The page still reloads after the next.
		status, page = http.StatusNotFound, barePage("This page cannot be read").Data
	}
	if page, err = s.inject(page); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", contentTypes[".html"])
	w.WriteHeader(status)
	w.Write(page)
}

func readAll(file output.File) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, file output.File) {
	content, err := file.Open()
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer content.Close()
	// A browser seeks in a video, which should not be read whole for that.
	seeker, seeks := content.(io.ReadSeeker)
	if !seeks {
		data, err := io.ReadAll(content)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		seeker = bytes.NewReader(data)
	}
	if known := contentType(name); known != "" {
		w.Header().Set("Content-Type", known)
	}
	http.ServeContent(w, r, name, time.Time{}, seeker)
}
