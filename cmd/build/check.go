package main

import (
	"fmt"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/write/report"
)

const maxSeeds = 1000

type checkCommand struct {
	Seeds  int  `placeholder:"N" help:"Retry every verdict, expect, claim and level under N more seeds, and name those that flip. Note each quoted number that moves by more than 10%."`
	Strict bool `help:"Fail on notes too."`
}

func (*checkCommand) Help() string { return "Example:\n  loadbook check --strict --seeds 5" }

func (k *checkCommand) Run(c *call) error {
	if k.Seeds < 0 || k.Seeds > maxSeeds {
		return usagef("--seeds takes from 0 to %d", maxSeeds)
	}
	folder, err := c.open()
	if err != nil {
		return err
	}
	runner := c.runner()
	p, err := c.measured(folder, runner, pipeline.Options{Findings: k.Seeds > 0})
	if err != nil {
		return err
	}
	if _, err := p.Render(c.ctx); err != nil {
		return err
	}
	luck := report.NewLuck(p.Findings)
	for reseed := int64(1); reseed <= int64(k.Seeds) && p.Problems.Worst() < diag.Error; reseed++ {
		other, err := c.measured(folder, runner, pipeline.Options{Findings: true, Reseed: reseed})
		if err != nil {
			return err
		}
		p.Tally.Simulated += other.Tally.Simulated
		p.Tally.Cached += other.Tally.Cached
		luck.Compare(reseed, other.Findings, other.Problems.Sorted())
	}
	p.Problems.Add(luck.Problems()...)
	failAt := diag.Warning
	if k.Strict {
		failAt = diag.Note
	}
	err = c.report(&p.Problems, failAt)
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("No problems in %s: %s", quantity.Counted(p.Pages(), "page"), report.Runs(p.Tally))
	if k.Seeds > 0 {
		summary += "; nothing flips under " + quantity.Counted(k.Seeds, "more seed")
	}
	if notes := len(p.Problems.Sorted()); notes > 0 {
		summary += "; " + quantity.Counted(notes, "note") + ", which --strict fails on"
	}
	_, err = fmt.Fprintln(c.stdout, summary+".")
	return err
}
