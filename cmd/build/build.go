package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/site"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/results"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/write/publish"
	"example.com/loadbook/internal/write/report"
)

type buildCommand struct {
	Out     string `placeholder:"DIR" help:"Where to write the site (default: public, in the site's folder)."`
	BaseURL string `placeholder:"URL" help:"Where the site will be published, for its sitemap and canonical links."`
}

func (*buildCommand) Help() string {
	return "Only files that an earlier build wrote are ever replaced or removed.\n\nExample:\n  loadbook build --out /srv/course --base-url https://example.com/course/"
}

func (b *buildCommand) Run(c *call) error {
	start, out := time.Now(), cmp.Or(b.Out, filepath.Join(c.Site, "public"))
	folder, err := c.open()
	if err != nil {
		return err
	}
	if err := publish.CheckFolder(c.Site, out); err != nil {
		return usageError{err}
	}
	if _, err := site.CleanURL(b.BaseURL); b.BaseURL != "" && err != nil {
		return usagef("--base-url: %w", err)
	}
	runner := c.runner()
	engine := c.newEngine(runner.Store)
	defer engine.close()
	var spool output.Spool
	defer spool.Close()
	p, err := c.measured(folder, runner, pipeline.Options{BaseURL: b.BaseURL, Engine: buildEngine{engine}, Spool: &spool})
	if err != nil {
		return err
	}
	c.heapFloor = nil // from here on it would only raise the peak of a large site
	files, err := p.Render(c.ctx)
	if err != nil {
		return err
	}
	if err := c.report(&p.Problems, diag.Untrue); err != nil {
		return err
	}
	before, _ := os.ReadFile(filepath.Join(out, site.ResultsPath)) // a first build has none
	published, err := publish.Write(out, files)
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("Built %s into %s in %s: %s", quantity.Counted(p.Pages(), "page"), out, report.Elapsed(time.Since(start)), report.Runs(p.Tally))
	after, _ := files[site.ResultsPath].Bytes() // it has just been read, to publish it
	if moved, known := results.Moved(before, after); known {
		summary += "; " + quantity.Counted(moved, "number") + " moved"
	}
	if published.Removed > 0 {
		summary += "; " + quantity.Counted(published.Removed, "old file") + " removed"
	}
	if unused := p.LeftOut(); unused > 0 {
		summary += "; " + quantity.Counted(unused, "file") + " left out, which no page refers to and no files: list names"
	}
	_, err = fmt.Fprintln(c.stdout, summary+".")
	return err
}
