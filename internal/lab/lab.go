// Package lab lets a reader change a board and run it. It knows no Markdown, template or disk.
//
// In the browser, [Serve] answers one [Request]: it reads the reader's board, and may edit or run it.
// In the build, [StartOf] gives each of the author's runs as a board that stands alone, for the reader to start from.
// Both use the packages that make the pages, and every figure and message reaches the page's script as text.
package lab

import (
	"context"
	"encoding/json"
	"io"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/lab/outline"
)

// A Request is what the page asks.
type Request struct {
	Catalog string     `json:"catalog"`
	Start   string     `json:"start"` // the name of the author's run that the reader started from
	Board   string     `json:"board"`
	Link    string     `json:"link"` // in place of Start and Board
	Edit    *edit.Edit `json:"edit"` // made before the board is read
	Run     bool       `json:"run"`
	Record  bool       `json:"record"` // the run, for playback
	Trace   bool       `json:"trace"`  // some of its requests, which takes about as long again

	Open json.RawMessage `json:"open"` // as in the bench
}

// A Reply is the state of the reader's board.
type Reply struct {
	Refused  string    `json:"refused,omitempty"` // why the link or the edit was; there is nothing else then
	Start    string    `json:"start"`
	Board    string    `json:"board"`
	Link     string    `json:"link"`     // "" if the board does not fit in one
	Markdown string    `json:"markdown"` // the board as a block of a lesson
	Problems []Problem `json:"problems"`

	Sketch   *Sketch          `json:"sketch,omitempty"`
	Entities []outline.Entity `json:"entities"` // none if the board can be changed only as text
	Palette  []Offer          `json:"palette"`
	Adds     []string         `json:"adds"` // the sections that the reader may add to

	Edited *edit.Outcome `json:"edited,omitempty"`
	Result *Result       `json:"result,omitempty"`
}

// A line of output tells how far a run has got, or else is the last.
type line struct {
	Percent int    `json:"percent,omitempty"`
	Reply   *Reply `json:"reply,omitempty"`
}

// Serve reads a request as JSON, and writes lines of JSON.
func Serve(in io.Reader, out io.Writer) error {
	var request Request
	if err := json.NewDecoder(in).Decode(&request); err != nil {
		return err
	}
	lines, told := json.NewEncoder(out), 0
	reply := Answer(context.Background(), request, func(share float64) {
		if percent := int(share * 100); percent > told {
			told = percent
			_ = lines.Encode(line{Percent: percent}) // if this fails, so does the reply
		}
	})
	return lines.Encode(line{Reply: &reply})
}

// Answer does what a request asks. Progress hears what share of a run is done.
func Answer(ctx context.Context, request Request, progress func(share float64)) Reply {
	rules, err := rulesOf(request)
	if err != nil {
		return Reply{Refused: err.Error()}
	}
	reader := newReader(request.Catalog, rules)
	reply := Reply{Start: request.Start, Board: request.Board}
	switch {
	case request.Link != "":
		reply.Start, reply.Board, err = readLink(request.Link)
	case request.Edit != nil:
		var outcome edit.Outcome
		outcome, err = reader.apply(*request.Edit, request.Board)
		reply.Board, reply.Edited = outcome.Board, &outcome
	}
	if err != nil {
		return Reply{Refused: err.Error()}
	}

	var problems diag.List
	file := boardFile(reply.Board, &problems)
	if file == nil {
		reply.Problems = located(problems.Sorted(), nil)
		return reply
	}
	reply.Board, reply.Link = file.Text, writeLink(reply.Start, file.Text)
	board := reader.outline(file, &problems)
	rehearsal := reader.sheet(file, board, &problems).Rehearse(ctx)
	if rehearsal != nil {
		problems.Add(rehearsal.Errors...)
	}
	if request.Run && problems.Worst() < diag.Error {
		reply.Result = run(ctx, reader.sheet(file, board, &problems), request, rules, progress, &problems)
	}
	found := withoutNotesOnLocked(problems.Sorted(), board)
	reply.Problems = located(found, board)
	if board != nil {
		board.Problems = found
		reply.describe(reader, board, rehearsal)
	}
	return reply
}

// describe fills in all that the editor shows of a board.
func (r *Reply) describe(reader reader, board *outline.Board, rehearsal *verdict.Rehearsal) {
	r.Markdown = markdown(r.Board, board.Written)
	if rehearsal != nil {
		board.Rehearsal = rehearsal.Run
	}
	entities := board.Entities()
	r.Sketch = sketchOf(entities, rehearsal)
	if board.Board.Variants != nil {
		return
	}
	r.Entities, r.Palette = entities, reader.offers()
	for _, section := range []string{"traffic", "faults", "goals"} {
		if _, allowed := board.Allows([]string{section}); allowed {
			r.Adds = append(r.Adds, section)
		}
	}
}
