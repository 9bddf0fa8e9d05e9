package browsertest

// WebDriver cannot read the console, add a script to a page, or stand in for a CDN.
// For Firefox and WebKit, the tests therefore add to the pages themselves.

import (
	"bytes"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
)

// errorCatcher keeps what the console would show as errors, until a remoteTab takes them.
const errorCatcher = `<script>window.caughtErrors ??= [];
addEventListener("error", (event) => caughtErrors.push(event.message));
addEventListener("unhandledrejection", (event) => caughtErrors.push(String(event.reason)));
console.error = (...values) => caughtErrors.push(values.join(" "));
document.currentScript.remove();</script>`

// newest is the tab that hosted sites report to, and take scripts from. Such tests run one at a time.
var newest atomic.Pointer[remoteTab]

var localCDN = sync.OnceValue(func() string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		newest.Load().noteRequest(echartsURL)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Cache-Control", "no-store")
		http.ServeFile(w, r, echartsFile)
	}))
	return server.URL + "/echarts.js"
})

func instrumentPage(page []byte, scripts []string) []byte {
	page = bytes.Replace(page, []byte(errorCatcher), nil, 1)
	added := errorCatcher
	for _, script := range scripts {
		added += "<script>" + script + "</script>"
	}
	const charset = `<meta charset="utf-8">` // it has to stay near the start
	return []byte(strings.NewReplacer(charset, charset+added, echartsURL, localCDN()).Replace(string(page)))
}

// instrument adds to the pages on disk. Doing so again changes nothing.
func (s site) instrument() {
	if browserName == "chromium" {
		return
	}
	err := filepath.WalkDir(s.dir, func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, instrumentPage(page, nil), 0o644)
	})
	if err != nil {
		log.Panic(err)
	}
}

// instrumented adds to the pages that a host serves, and notes each request.
func instrumented(host http.Handler) http.Handler {
	if browserName == "chromium" {
		return host
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tab := newest.Load()
		tab.noteRequest(r.URL.String())
		answer := httptest.NewRecorder()
		host.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		body := answer.Body.Bytes()
		if strings.HasPrefix(w.Header().Get("Content-Type"), "text/html") {
			body = instrumentPage(body, tab.addedScripts())
			w.Header().Del("Content-Length")
			w.Header().Set("Cache-Control", "no-store")
		}
		w.WriteHeader(answer.Code)
		_, _ = w.Write(body)
	})
}
