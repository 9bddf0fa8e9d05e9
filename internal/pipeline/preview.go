package pipeline

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/site"
	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/judge/schedule"
)

// A Previewer builds one site again and again, with its drafts.
//
// A draft's problems are kept to its own page. To learn what a draft does to the
// other lessons, it also takes the site through the steps without any, as a build would.
type Previewer struct {
	// Whole is the site with its drafts, as the last preview left it.
	Whole     *Project
	published *Project
}

// NewPreviewer returns a previewer that has read nothing yet.
func NewPreviewer(fsys fs.FS, options Options) *Previewer {
	withDrafts, without := options, options
	withDrafts.Drafts, without.Drafts = true, false
	return &Previewer{
		Whole:     &Project{fsys: fsys, options: withDrafts, memory: &site.Memory{}},
		published: &Project{fsys: fsys, options: without, memory: &site.Memory{}},
	}
}

// Preview takes all three steps. Its only error is the context's.
func (v *Previewer) Preview(ctx context.Context, runner *schedule.Runner) (output.Preview, error) {
	v.Whole.Reload()
	if err := v.Whole.Measure(ctx, runner); err != nil {
		return output.Preview{}, err
	}
	files, err := v.Whole.render(ctx)
	if err != nil {
		return output.Preview{}, err
	}
	preview := output.Preview{Files: files, Lessons: map[string]output.Lesson{}}
	drafts := v.Whole.site.Drafts()
	byDraft := map[string][]diag.Problem{}
	for _, problem := range v.Whole.Problems.Sorted() {
		if page, inDraft := drafts[problem.At.File.Path]; inDraft {
			byDraft[page] = append(byDraft[page], problem)
		} else {
			preview.Problems = append(preview.Problems, problem)
		}
	}
	draftsHaveBlocks := false
	for page, l := range v.Whole.site.Addresses() {
		preview.Lessons[page] = output.Lesson{Text: l.File.Text, Problems: byDraft[page]}
		draftsHaveBlocks = draftsHaveBlocks || drafts[l.File.Path] != "" && len(l.Blocks) > 0
	}

	// A refusal stops all simulation, wherever it is.
	broken := slices.ContainsFunc(preview.Problems, isError) || v.Whole.Problems.Worst() == diag.Refusal
	if broken && len(drafts) == 0 {
		preview.Files = nil
	}
	if len(drafts) == 0 || !broken && !draftsHaveBlocks {
		return preview, nil
	}

	v.published.Reload()
	// The copy finds the results that the runner has just kept, and leaves them there for the next preview.
	if err := v.published.Measure(ctx, new(*runner)); err != nil {
		return output.Preview{}, err
	}
	if broken {
		return v.withoutDrafts(ctx, preview, drafts)
	}
	preview.Problems = append(preview.Problems, v.objections()...)
	return preview, nil
}

func isError(p diag.Problem) bool { return p.Severity >= diag.Error }

// withoutDrafts mends a preview whose errors reach beyond its drafts, as when a draft repeats a published id.
// If the drafts are to blame, the other pages are those of a build, and the drafts show the errors.
func (v *Previewer) withoutDrafts(ctx context.Context, preview output.Preview, drafts map[string]string) (output.Preview, error) {
	files, err := v.published.Render(ctx)
	if err != nil {
		return output.Preview{}, err
	}
	if files == nil {
		preview.Files = nil
		if !slices.ContainsFunc(preview.Problems, isError) {
			preview.Problems = v.Whole.Problems.Sorted()
		}
		return preview, nil
	}
	maps.Copy(preview.Files, files)
	preview.Problems = v.published.Problems.Sorted()
	ofDrafts := onlyIn(v.Whole, v.published)
	for _, page := range drafts {
		preview.Lessons[page] = output.Lesson{Text: preview.Lessons[page].Text, Problems: ofDrafts}
	}
	return preview, nil
}

// objections returns, as warnings, what fails a build only because the drafts are left out of it.
func (v *Previewer) objections() []diag.Problem {
	var warnings []diag.Problem
	for _, problem := range onlyIn(v.published, v.Whole) {
		if problem.Severity >= diag.Untrue {
			complaint, _, _ := strings.Cut(problem.Message, "; ") // The advice that follows is for a misspelt name.
			problem.Severity = diag.Warning
			problem.Message = "this needs a draft, so build will object: " + complaint
			warnings = append(warnings, problem)
		}
	}
	return warnings
}

// onlyIn returns the problems of one project that the other does not have.
func onlyIn(one, other *Project) []diag.Problem {
	type identity struct {
		path, message string
		start         int
	}
	shared := map[identity]bool{}
	for _, p := range other.Problems.Sorted() {
		shared[identity{p.At.File.Path, p.Message, p.At.Start}] = true
	}
	return slices.DeleteFunc(one.Problems.Sorted(), func(p diag.Problem) bool {
		return shared[identity{p.At.File.Path, p.Message, p.At.Start}]
	})
}
