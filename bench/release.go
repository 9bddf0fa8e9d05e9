//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
)

// releaseSuite builds the released commit's own site, and today's courses, against the time that the released program takes.
func releaseSuite(w workshop) error {
	commit, err := os.ReadFile(".ci/released/commit")
	if err != nil {
		return err
	}
	source, program := w.path("released"), w.path("loadbook-released")
	if err := os.Mkdir(source, 0o777); err != nil {
		return err
	}
	err = runAll(
		exec.Command("git", "archive", "--output", w.path("released.tar"), strings.TrimSpace(string(commit))),
		exec.Command("tar", "-xf", w.path("released.tar"), "-C", source),
		exec.Command("go", "build", "-C", source, "-o", program, "./cmd/build"),
	)
	if err != nil {
		return err
	}
	cold := func(program, site string) func() *exec.Cmd {
		return afresh(w.path("cold"), program, "--no-cache", "--site", site, "--out", w.path("cold"))
	}
	costs, err := inTurn(9, cold(program, source), cold(w.loadbook, source), cold(w.loadbook, "."))
	if err != nil {
		return err
	}
	released, same, all := costs[0].seconds, costs[1].seconds, costs[2].seconds
	show("The released site, against the released program", "%.2f (%.1f s and %.1f s)", same/released, same, released)
	show("All of today's courses, against the same", "%.2f (%.1f s)", all/released, all)
	return nil
}
