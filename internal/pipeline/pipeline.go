// Package pipeline takes a site from its files to its pages, in three steps: [Load], [Project.Measure] and [Project.Render]. A
// preview takes the same steps as a build, so it differs from what is published only by its drafts. It knows no flag, and writes
// no site to disk.
package pipeline

import (
	"context"
	"io/fs"
	"maps"
	"sync"

	"example.com/loadbook/internal/assemble/block"
	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/player"
	"example.com/loadbook/internal/assemble/site"
	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/judge/results"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/read/spec"
)

// Options say how to read a site.
type Options struct {
	Catalog  *Catalog // in place of the site's
	Drafts   bool
	BaseURL  string
	Jobs     int
	Reseed   int64         // added to every seed
	Findings bool          // keep all that the pages say
	Engine   Engine        // without one, the site has no lab
	Spool    *output.Spool // without one, the rendered site is all in memory
}

// A Project is a site on its way through the steps. Each step does what it can, and adds to Problems.
type Project struct {
	Problems diag.List
	Catalog  *spec.Catalog
	Plan     *measure.Plan
	Tally    schedule.Tally
	Findings []block.Finding

	fsys    fs.FS
	options Options
	memory  *site.Memory // nil unless it is previewed
	store   *cache.Store // that of the runner which measured it
	site    *site.Site
	blocks  *block.Set
	results func() output.File

	problemsInProse int  // found before the blocks were read
	settled         bool // the blocks have been measured, and had no problems
}

// Load reads the lessons and the catalog, and resolves every board.
func Load(fsys fs.FS, options Options) *Project {
	p := &Project{fsys: fsys, options: options}
	p.Reload()
	return p
}

// Reload takes the first step again. After an edit to prose alone, the blocks keep their results and drawings.
// Blocks with problems are always read afresh, since the edit may have moved the lines that those point to.
func (p *Project) Reload() {
	p.Problems = diag.List{}
	file := catalogOf(p.fsys, p.options, &p.Problems)
	catalog := spec.ReadCatalog(diag.Read(file.Name, file.Open, &p.Problems), &p.Problems)
	p.site = site.Load(p.fsys, site.Options{
		Drafts: p.options.Drafts, BaseURL: p.options.BaseURL, BlockKinds: block.Kinds(),
		Jobs: p.options.Jobs, Memory: p.memory, Spool: p.options.Spool,
	}, &p.Problems)
	p.problemsInProse = p.Problems.Len()
	p.settled = p.settled && catalog.SameAs(p.Catalog) && p.blocks.Plays() == p.site.Plays() && p.blocks.MoveTo(p.site.Lessons())
	if p.settled {
		return
	}
	p.Catalog, p.blocks = catalog, block.Read(p.site.Lessons(), catalog, p.options.Jobs, &p.Problems)
	if p.site.Plays() {
		p.blocks.AskForRecordings()
	}
	p.Plan = p.blocks.Plan
	p.Plan.Reseed = p.options.Reseed
	p.results = sync.OnceValue(func() output.File { return p.options.Spool.Keep(results.JSON(p.Plan.Sources())) })
}

// Measure simulates the boards, fills in the values, and checks the claims. Its only error is the context's.
func (p *Project) Measure(ctx context.Context, runner *schedule.Runner) error {
	p.prepareLab()
	if p.settled {
		p.Tally = schedule.Tally{Cached: p.Tally.Simulated + p.Tally.Cached}
	} else {
		tally, err := runner.Simulate(ctx, p.Plan)
		if err != nil {
			return err
		}
		p.Tally = tally
	}
	p.store = runner.Store
	p.Findings = p.blocks.Evaluate(p.options.Findings)
	p.settled = p.Problems.Len() == p.problemsInProse && p.Problems.Worst() < diag.Error
	return nil
}

// Render returns the site's files, or nil if it has errors. False claims do not stop it. Its only error is the context's.
func (p *Project) Render(ctx context.Context) (output.Files, error) {
	files, err := p.render(ctx)
	if p.Problems.Worst() >= diag.Error {
		return nil, err
	}
	return files, err
}

// render returns what can be made of the site, whatever its problems.
func (p *Project) render(ctx context.Context) (output.Files, error) {
	go p.results()
	lab := p.labFiles()
	lessons := p.site.Lessons()
	parallel.For(p.options.Jobs, len(lessons), func(i int) { lessons[i].Highlight(p.store) })
	recordings, err := p.blocks.Recordings(ctx, p.store, p.options.Spool)
	if err != nil {
		return nil, err
	}
	p.store.Prune() // a preview may run for days
	p.site.Cues = p.blocks.Cue
	files := p.site.Render(p.blocks.View, &p.Problems)
	maps.Copy(files, recordings)
	if len(recordings) > 0 || len(lab) > 0 && p.site.Plays() {
		files[player.Path] = output.File{Data: player.Script()}
	}
	maps.Copy(files, lab)
	files[site.ResultsPath] = p.results()
	return files, nil
}

// NamedFiles returns what the site may read besides its content, templates and catalog.
func (p *Project) NamedFiles() []string { return p.site.NamedFiles() }

// LeftOut counts the files in content/, other than Markdown, that the last rendering did not publish.
func (p *Project) LeftOut() int { return p.site.LeftOut() }

// Pages counts the Markdown files that are published.
func (p *Project) Pages() int { return len(p.site.Lessons()) }
