// Package theme turns pages and blocks into HTML.
//
// A theme is a folder of templates, with style sheets in css/ and scripts in
// js/. A second folder may replace any of its files, or add to them.
package theme

import (
	"bytes"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	stylePath  = "assets/loadbook.css"
	scriptPath = "assets/loadbook.js"
)

// A Theme is safe for concurrent use.
type Theme struct {
	templates     *template.Template
	style, script string
	strays        []Stray
}

// Load reads a theme from two templates folders. A file in overrides replaces
// the built-in file of the same name.
func Load(builtin, overrides fs.FS) (*Theme, error) {
	own := folder{}
	if err := own.read(builtin); err != nil {
		return nil, err
	}
	files := maps.Clone(own)
	if err := files.read(overrides); err != nil {
		return nil, err
	}
	t := &Theme{templates: template.New("").Funcs(functions), strays: files.strays(own, overrides)}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := files[name]
		switch path.Ext(name) {
		case ".css":
			t.style += text + "\n"
		case ".js":
			// The semicolon keeps one file's last statement from running into the next file.
			t.script += text + "\n;\n"
		case ".html":
			if _, err := t.templates.New(name).Parse(strings.TrimSuffix(text, "\n")); err != nil {
				return nil, locate(name, err)
			}
		}
	}
	return t, nil
}

// Page returns a whole document.
func (t *Theme) Page(p *Page) ([]byte, error) {
	return t.execute("page.html", p)
}

// notFound is what 404.html shows.
type notFound struct {
	Site  *Site
	Style template.CSS
}

// NotFound returns the 404 page. A server shows it at any address, so it
// refers to no other file by a relative URL.
func (t *Theme) NotFound(s *Site) ([]byte, error) {
	return t.execute("404.html", notFound{s, template.CSS(t.style)})
}

// Block returns a block's HTML, for the body of a page.
func (t *Theme) Block(v View) (template.HTML, error) {
	html, err := t.execute(v.template(), v)
	return template.HTML(html), err
}

// Assets returns the style sheet and the script, by their paths from the
// site's root, which start with "assets/".
func (t *Theme) Assets() map[string][]byte {
	return map[string][]byte{stylePath: []byte(t.style), scriptPath: []byte(t.script)}
}

func (t *Theme) execute(name string, data any) ([]byte, error) {
	var out bytes.Buffer
	if err := t.templates.ExecuteTemplate(&out, name, data); err != nil {
		return nil, locate(name, err)
	}
	out.WriteByte('\n')
	return out.Bytes(), nil
}
