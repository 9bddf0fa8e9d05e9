// Package block gives a lesson's blocks and values their meaning. It knows nothing of pages or their URLs.
//
// Each kind of block has one file. It reads its YAML, asks for the runs that it
// needs, and once they are simulated makes its view of the results.
package block

import (
	"maps"
	"reflect"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/lesson"
	"example.com/loadbook/internal/read/spec"
)

// A block is one kind's reading of a fence. Its settings are its tagged fields.
type block interface {
	// plan asks for its runs, once every board has been resolved. It reports whether the block can go on.
	plan(p planner) bool
	// evaluate reads the results. It returns nil if there is nothing to show.
	evaluate(e *evaluator) view
}

var kinds = map[string]func() block{
	"board":    func() block { return &board{} },
	"sweep":    func() block { return &sweep{} },
	"timeline": func() block { return &timeline{} },
	"trace":    func() block { return &trace{} },
	"facts":    func() block { return &facts{} },
	"claims":   func() block { return &claims{} },
	"playback": func() block { return &playbackBlock{} },
	"sandbox":  func() block { return &sandbox{} },
	"demo":     func() block { return &demo{} },
	"level":    func() block { return &level{} },
}

// Kinds lists the names of the fences that are blocks.
func Kinds() []string { return slices.Sorted(maps.Keys(kinds)) }

// A Set is the blocks and values of a whole site.
type Set struct {
	Plan *measure.Plan

	catalog  *spec.Catalog
	lessons  []*lesson.Lesson
	entries  []*entry
	byFence  map[*lesson.Block]*entry
	byID     map[string]*entry
	problems *diag.List
	jobs     int
	labsOpen bool
	plays    bool
}

// Read reads every block, and plans their runs.
func Read(lessons []*lesson.Lesson, catalog *spec.Catalog, jobs int, problems *diag.List) *Set {
	s := &Set{
		Plan: measure.NewPlan(catalog, problems), catalog: catalog, lessons: lessons, problems: problems, jobs: jobs,
		byFence: map[*lesson.Block]*entry{}, byID: map[string]*entry{},
	}
	s.Plan.Workers = jobs
	for _, fence := range fencesOf(lessons) {
		s.byFence[fence] = &entry{fence: fence}
		s.entries = append(s.entries, s.byFence[fence])
	}
	parallel.For(jobs, len(s.entries), func(i int) { s.entries[i].read(catalog, problems) })
	for _, e := range s.entries {
		s.register(e)
	}
	for _, e := range s.entries {
		if f, ok := e.block.(*facts); ok {
			f.declare(planner{s, e})
		}
	}
	s.resolveBoards()
	for _, boardsFirst := range []bool{true, false} {
		for _, e := range s.entries {
			_, isBoard := e.block.(*board)
			if e.block == nil || isBoard != boardsFirst {
				continue
			}
			planned := e.block.plan(planner{s, e})
			if !planned {
				e.block = nil
			}
		}
	}
	s.Plan.Review()
	return s
}

// MoveTo puts the set into newly read lessons, if they have just the same blocks, and reports whether they do.
func (s *Set) MoveTo(lessons []*lesson.Lesson) bool {
	fences := fencesOf(lessons)
	if !slices.EqualFunc(s.entries, fences, func(e *entry, f *lesson.Block) bool {
		return e.fence.Source.File.Path == f.Source.File.Path && e.fence.Kind == f.Kind && e.fence.Source.Text() == f.Source.Text()
	}) {
		return false
	}
	s.lessons = lessons
	clear(s.byFence)
	for i, e := range s.entries {
		fences[i].ID, fences[i].Variants = e.fence.ID, e.fence.Variants
		e.fence, s.byFence[fences[i]] = fences[i], e
	}
	return true
}

func fencesOf(lessons []*lesson.Lesson) []*lesson.Block {
	var fences []*lesson.Block
	for _, l := range lessons {
		fences = append(fences, l.Blocks...)
	}
	return fences
}

func (s *Set) resolveBoards() {
	var boards []*spec.Board
	for _, e := range s.entries {
		if b, ok := e.block.(*board); ok {
			boards = append(boards, b.Board)
		}
	}
	s.Plan.Symbols.ResolveBoards(boards, s.jobs)
}

// board finds a board by its id. If it returns nil, the author has been told why.
func (s *Set) board(id diag.Text) *board {
	if s.Plan.Symbols.Board(id) == nil {
		return nil
	}
	b, _ := s.byID[id.Value].block.(*board)
	return b
}

// Type returns the struct whose fields a kind of block takes.
func Type(kind string) reflect.Type { return reflect.TypeOf(kinds[kind]()).Elem() }

// EntryTypes returns the structs whose fields an entry of plot and of facts take.
func EntryTypes() (ofPlot, ofFacts reflect.Type) {
	return reflect.TypeFor[plot](), reflect.TypeFor[fact]()
}

// OpenLevelType returns the struct whose fields a level with build takes.
func OpenLevelType() reflect.Type { return reflect.TypeFor[openLevel]() }
