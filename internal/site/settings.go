package site

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/lesson"
	"example.com/loadbook/internal/theme"
)

var publicECharts = theme.Script{
	URL:       "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.common.min.js",
	Integrity: "sha384-3BB1i9RyL6QcTzTUKkG9tAu4MkqwQcZG1wUsaGFVqEOS64SE18ARmIFlWzVBKJS4",
}

// CleanURL checks the address at which a site is published, and ends it with a slash.
func CleanURL(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(address, "?#") {
		return "", fmt.Errorf("%q is not the address of a site, as in https://example.com/course/", address)
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

// readSettings reads what the home page says of the whole site.
func (s *Site) readSettings(problems *diag.List) {
	var given lesson.SiteSettings
	for _, l := range s.Lessons() {
		if l == s.home.lesson {
			given = l.Site
			continue
		}
		for key, setting := range map[string]diag.Text{"language": l.Site.Language, "url": l.Site.URL, "echarts": l.Site.ECharts} {
			if setting.At.File != nil {
				problems.Warnf(setting.At, "%s has no effect here; it belongs in the home page, content/index.md", key)
			}
		}
	}

	s.settings.Language = cmp.Or(strings.ReplaceAll(given.Language.Value, "_", "-"), "en")
	if _, err := language.Parse(s.settings.Language); err != nil {
		problems.Errorf(given.Language.At, "%q is not a language tag, as in en or pt-BR", given.Language.Value)
	}
	for _, address := range []diag.Text{given.URL, {Value: s.options.BaseURL, At: diag.Whole("--base-url")}} {
		if address.Value == "" {
			continue
		}
		var err error
		if s.settings.URL, err = CleanURL(address.Value); err != nil {
			problems.Errorf(address.At, "%s", err)
		}
	}
	s.settings.ECharts = s.findECharts(given.ECharts, problems)
}

// NamedFile returns the file that the home page names from the site's folder, whether or not it is there, or "".
func (s *Site) NamedFile() string {
	if s.home.lesson == nil {
		return ""
	}
	if name := path.Clean(s.home.lesson.Site.ECharts.Value); name != "." && fs.ValidPath(name) {
		return name
	}
	return ""
}

func (s *Site) findECharts(setting diag.Text, problems *diag.List) theme.Script {
	switch strings.ToLower(setting.Value) {
	case "":
		return publicECharts
	case "off":
		return theme.Script{}
	}
	for _, source := range []string{path.Join(contentDir, setting.Value), path.Clean(setting.Value)} {
		if i := slices.IndexFunc(s.copies, func(c copied) bool { return c.source == source }); i >= 0 {
			return theme.Script{URL: escapePath(s.copies[i].out), Local: true}
		}
		if info, err := fs.Stat(s.fsys, source); err == nil && info.Mode().IsRegular() {
			s.echarts = source
			return theme.Script{URL: echartsPath, Local: true}
		}
	}
	problems.Errorf(setting.At, "there is no file %q in content/ or in the site's folder; echarts is the path of a file there, or off", setting.Value)
	return theme.Script{}
}
