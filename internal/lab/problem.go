package lab

import (
	"cmp"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/lab/outline"
)

// A Problem is the build's message about a place in the reader's board.
type Problem struct {
	Message  string    `json:"message"`
	Stops    bool      `json:"stops"`          // the board cannot be run
	Line     int       `json:"line,omitempty"` // from 1; 0 if the place is in the catalog
	Column   int       `json:"column,omitempty"`
	Excerpt  [3]string `json:"excerpt"`            // the line: before the place, the place, and after it
	Entities []string  `json:"entities,omitempty"` // that it is about
}

// located puts first the problems that stop a run. The board is nil if it could not be read.
func located(problems []diag.Problem, board *outline.Board) []Problem {
	problems = slices.Clone(problems)
	slices.SortStableFunc(problems, func(a, b diag.Problem) int {
		return cmp.Compare(min(b.Severity, diag.Error), min(a.Severity, diag.Error))
	})
	var shown []Problem
	for _, p := range problems[:min(len(problems), maxProblems)] {
		p.Run = "" // there is only the one
		problem := Problem{Message: p.Description(), Stops: p.Severity >= diag.Error}
		problem.Excerpt[0], problem.Excerpt[1], problem.Excerpt[2] = p.At.Excerpt()
		if p.At.File.Path == boardPath {
			problem.Line, problem.Column = p.At.Position()
		}
		if board != nil {
			problem.Entities = board.EntitiesAt(p.At)
		}
		shown = append(shown, problem)
	}
	return shown
}
