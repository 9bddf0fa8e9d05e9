package lab

import (
	"context"
	"crypto/sha256"
	"fmt"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/playback"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/judge/results"
	"example.com/loadbook/sim"
)

// Figures are what the reader's run and the author's are compared by.
type Figures struct {
	Judged bool   `json:"judged"` // it has goals
	Pass   bool   `json:"pass"`
	Rows   []Row  `json:"rows"`
	Design string `json:"design"` // the same for two runs of one board at one cost
}

// A Row is one measure of a run.
type Row struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Goal  string `json:"goal,omitempty"`
	Text  string `json:"text"`
	Pass  bool   `json:"pass,omitempty"`
}

// A Result is all that the page shows of the reader's run.
type Result struct {
	Figures
	Lead     string   `json:"lead"`
	Misses   []string `json:"misses,omitempty"`
	Detail   string   `json:"detail"`
	Note     string   `json:"note"`
	Diagram  string   `json:"diagram"`  // HTML, in which every label is escaped
	Measures string   `json:"measures"` // in the form of results.json

	Subjects []Subject `json:"subjects"`
	Timeline []string  `json:"timeline"` // the HTML of each chart
	Traces   []Trace   `json:"traces"`   // none unless they were asked for

	Recording *playback.Recording `json:"recording,omitempty"`
	Level     any                 `json:"level,omitempty"` // what the rules made of it
}

func figuresOf(r *measure.Run, table verdict.Table) Figures {
	design := sha256.Sum256(fmt.Append(measure.Fingerprint(r.Sim), r.Number("", "cost")))
	figures := Figures{Judged: len(r.Goals) > 0, Pass: r.Pass(), Design: fmt.Sprintf("%x", design[:8])}
	for _, row := range table.Rows {
		figures.Rows = append(figures.Rows, Row{row.Name, row.Label, row.Goal, row.Cells[0].Text, row.Cells[0].Pass})
	}
	return figures
}

// run simulates a sheet's one variant. It returns nil if that fails.
func run(ctx context.Context, sheet *verdict.Sheet, request Request, rules Rules, progress func(share float64), problems *diag.List) *Result {
	if len(sheet.Runs) != 1 {
		return nil
	}
	r := sheet.Runs[0]
	if request.Record {
		r.RecordPlayback()
	}
	r.Record(wholeOf(r))
	var picks []sim.Pick
	if request.Trace {
		picks = picksOf(r)
	}
	for _, pick := range picks {
		r.Follow(pick)
	}
	report, err := sheet.Run(ctx, limited(progress))
	problems.Add(report.Problems...)
	if err != nil || len(report.Variants) == 0 {
		return nil
	}
	recorded, err := r.Recording(ctx)
	if err != nil {
		return nil
	}
	judgement := rules.Judge(r)
	words := verdict.Of(r, "") // again, since the rules may have found flaws
	return &Result{
		Figures:  figuresOf(r, report.Table),
		Lead:     words.Lead,
		Misses:   words.Misses,
		Detail:   words.Detail,
		Note:     report.Table.Note,
		Diagram:  report.Diagrams[0].HTML(),
		Measures: string(results.JSON([]*measure.Source{{Runs: sheet.Runs}})),

		Subjects: subjectsOf(r),
		Timeline: timelineOf(r),
		Traces:   tracesOf(r, picks),

		Recording: playback.Of(r, recorded),
		Level:     judgement,
	}
}
