// Package edit turns what a reader does in the editor into a change to a board's YAML. It keeps the reader's comments and layout,
// and knows no result or page.
package edit

import (
	"errors"
	"fmt"

	"example.com/loadbook/internal/read/spec"
)

// An Edit is one thing that a reader did. Each action says which of the fields it reads.
type Edit struct {
	Action string   `json:"action"` // a key of actions
	Path   []string `json:"path"`   // of a setting, a named entity or a goal
	Text   string   `json:"text"`
	Form   Form     `json:"form"` // of Text

	Name   string   `json:"name"`   // for a new fault
	Offer  int      `json:"offer"`  // the index of a new part in the palette
	Part   string   `json:"part"`   // in place of Offer: a part that the board has
	At     string   `json:"at"`     // the part at which the change is made
	Routes []string `json:"routes"` // the flows and calls that change
	Index  int      `json:"index"`  // of a call, among all that a route makes
}

// A Context is what an edit must know besides the board's text.
type Context struct {
	Variant *spec.Variant // the board as it is; it may have errors
	Palette []Offer
	Allows  func(path []string) bool
	Read    func(board string) *spec.Variant // some other text; nil if it cannot be read
	Errors  func(board string) int           // counts those of some other text
}

// An Outcome is the board after an edit, and what the reader is told of it.
type Outcome struct {
	Board  string   `json:"-"`
	Said   string   `json:"said"`             // as in "Added Redis"
	Chosen []string `json:"chosen,omitempty"` // the path of the entity to show next
	Keyed  []string `json:"keyed,omitempty"`  // the flows that were given keys, which the reader is asked about
}

// An editor makes one edit.
type editor struct {
	Edit
	Context
	document
	outcome Outcome
}

var actions = map[string]func(*editor) error{
	"set":       (*editor).set,
	"insert":    (*editor).insert,
	"extend":    (*editor).extend,
	"bypass":    (*editor).bypass,
	"call":      (*editor).call,
	"arrange":   (*editor).arrange,
	"add_flow":  (*editor).addFlow,
	"add_fault": (*editor).addFault,
	"add_goal":  (*editor).addGoal,
	"rename":    (*editor).rename,
	"remove":    (*editor).remove,
}

// ErrUnreadable is for a board that is no mapping, or that has variants.
var ErrUnreadable = errors.New("this board can be changed only as YAML until that can be read, and has no variants")

// errGone is for an edit that names something which an earlier one has removed.
var errGone = errors.New("the board has changed since; choose again")

// Apply returns the board with the edit made.
func (e Edit) Apply(board string, context Context) (Outcome, error) {
	action, known := actions[e.Action]
	if !known {
		return Outcome{}, fmt.Errorf("there is no action %q", e.Action)
	}
	doc, err := parse(board)
	if err != nil {
		return Outcome{}, err
	}
	ed := &editor{Edit: e, Context: context, document: doc}
	if err := action(ed); err != nil {
		return Outcome{}, err
	}
	ed.supplyKeys()
	ed.outcome.Board = ed.text()
	return ed.outcome, nil
}

func (e *editor) say(format string, args ...any) { e.outcome.Said = fmt.Sprintf(format, args...) }

func (e *editor) choose(path ...string) { e.outcome.Chosen = path }
