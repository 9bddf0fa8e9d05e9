// Package pipeline takes a site from its files to its pages, in three steps:
// [Load], [Project.Measure] and [Project.Render]. Every command goes through
// them, so a preview cannot differ from what is published.
package pipeline

import (
	"context"
	"io/fs"

	"example.com/loadbook/internal/block"
	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/measure"
	"example.com/loadbook/internal/output"
	"example.com/loadbook/internal/site"
	"example.com/loadbook/internal/spec"
)

// Options say how to read a site.
type Options struct {
	Catalog  *Catalog // in place of the site's
	Drafts   bool
	BaseURL  string
	Jobs     int
	Reseed   int64 // added to every seed
	Findings bool  // keep all that the pages say
}

// A Project is a site on its way through the steps. Each step does what it can, and adds to Problems.
type Project struct {
	Problems diag.List
	Catalog  *spec.Catalog
	Plan     *measure.Plan
	Tally    measure.Tally
	Findings []block.Finding

	options Options
	site    *site.Site
	blocks  *block.Set
}

// Load reads the lessons and the catalog, and resolves every board.
func Load(fsys fs.FS, options Options) *Project {
	p := &Project{options: options}
	p.Catalog = spec.ReadCatalog(readCatalog(catalogOf(fsys, options, &p.Problems), &p.Problems), &p.Problems)
	p.site = site.Load(fsys, site.Options{Drafts: options.Drafts, BaseURL: options.BaseURL, BlockKinds: block.Kinds(), Jobs: options.Jobs}, &p.Problems)
	p.blocks = block.Read(p.site.Lessons(), p.Catalog, options.Jobs, &p.Problems)
	p.Plan = p.blocks.Plan
	p.Plan.Reseed = options.Reseed
	return p
}

// Measure simulates the boards, fills in the values, and checks the claims. Its only error is the context's.
func (p *Project) Measure(ctx context.Context, runner *measure.Runner) (err error) {
	if p.Tally, err = runner.Simulate(ctx, p.Plan); err == nil {
		p.Findings = p.blocks.Evaluate(p.options.Findings)
	}
	return err
}

// Render returns the site's files, or nil if it has errors. False claims do not stop it.
func (p *Project) Render() output.Files {
	results := make(chan []byte, 1)
	go func() { results <- measure.Results(p.Plan.Sources()) }()
	files := p.site.Render(p.blocks.View, &p.Problems)
	files[site.ResultsPath] = output.File{Data: <-results}
	if p.Problems.Worst() >= diag.Error {
		return nil
	}
	return files
}

// Pages counts the Markdown files that are published.
func (p *Project) Pages() int { return len(p.site.Lessons()) }
