package main

// What all the commands that read a site share.

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/term"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/write/publish"
	"example.com/loadbook/internal/write/report"
)

type siteFlags struct {
	Site     string `default:"." placeholder:"DIR" help:"The folder that holds content/ (default: this one)."`
	Catalog  string `placeholder:"FILE" help:"Use this catalog in place of the site's."`
	Jobs     *int   `placeholder:"N" help:"Work on this many things at once (default: one for each core)."`
	NoCache  bool   `help:"Simulate everything, and keep no results."`
	CacheDir string `placeholder:"DIR" help:"Keep results here (default: loadbook, in your cache folder)."`
}

func (c *call) jobs() int {
	if c.Jobs == nil {
		return 0
	}
	return *c.Jobs
}

// open checks the flags, and returns the site's folder. It stays open, since files are copied from it late.
func (c *call) open() (fs.FS, error) {
	if c.Jobs != nil && *c.Jobs < 1 {
		return nil, usagef("--jobs must be at least 1")
	}
	if _, err := os.Stat(c.Catalog); c.Catalog != "" && err != nil {
		return nil, usagef("--catalog: %w", err)
	}
	root, err := os.OpenRoot(c.Site)
	if err != nil {
		return nil, usagef("--site: %w", err)
	}
	return root.FS(), c.checkCacheDir()
}

// checkCacheDir refuses a folder that could hold no results, or whose results would be published.
func (c *call) checkCacheDir() error {
	if c.CacheDir == "" {
		return nil
	}
	if info, err := os.Stat(c.CacheDir); err == nil && !info.IsDir() || errors.Is(err, syscall.ENOTDIR) {
		return usagef("--cache-dir takes a folder, and %s is a file or lies under one", c.CacheDir)
	}
	// The cache may hold the site, as a temporary folder does, so it is an entry's place that is checked.
	if publish.CheckFolder(c.Site, filepath.Join(c.CacheDir, ".entry")) != nil {
		return usagef("--cache-dir cannot lie within the site's content or templates folder")
	}
	return nil
}

func catalogFile(name string) *pipeline.Catalog {
	return &pipeline.Catalog{Name: filepath.ToSlash(name), Open: func() (io.ReadCloser, error) { return os.Open(name) }}
}

// catalogPath is where the catalog in use is, or would be.
func (c *call) catalogPath() string {
	if c.Catalog != "" {
		return c.Catalog
	}
	return filepath.Join(c.Site, pipeline.CatalogName)
}

// withFlags adds the common flags to some options.
func (c *call) withFlags(options pipeline.Options) pipeline.Options {
	options.Jobs = c.jobs()
	if options.Catalog == nil && c.Catalog != "" {
		options.Catalog = catalogFile(c.Catalog)
	}
	return options
}

func (c *call) load(site fs.FS, options pipeline.Options) *pipeline.Project {
	return pipeline.Load(site, c.withFlags(options))
}

func (c *call) runner() *schedule.Runner {
	go cache.Executable() // The runner will need it, once the site is read.
	if !c.NoCache {
		c.store = cache.Open(c.CacheDir)
	}
	r := &schedule.Runner{Jobs: c.jobs(), Store: c.store}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		r.Progress = func(done, total int) {
			line := fmt.Sprintf("Simulating: %d of %d runs done", done, total)
			if done == total {
				line = fmt.Sprintf("%*s\r", len(line), "")
			}
			fmt.Fprint(c.stderr, "\r"+line)
		}
	}
	return r
}

// measured loads a site and simulates it.
func (c *call) measured(site fs.FS, runner *schedule.Runner, options pipeline.Options) (*pipeline.Project, error) {
	p := c.load(site, options)
	return p, p.Measure(c.ctx, runner)
}

// report prints problems, and fails if any is as bad as some severity.
func (c *call) report(problems *diag.List, failAt diag.Severity) error {
	report.Problems(c.stderr, problems.Sorted())
	if problems.Worst() >= failAt {
		return errReported
	}
	return nil
}
