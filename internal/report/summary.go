// Package report words what the commands print: problems, results, and what moves between two measurements of a site.
package report

import (
	"fmt"
	"io"
	"time"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/measure"
	"example.com/loadbook/internal/quantity"
)

// Problems prints each problem with its source line.
func Problems(w io.Writer, problems []diag.Problem) {
	for _, p := range problems {
		fmt.Fprintln(w, p)
	}
}

// Counted gives a number of things, as in "2 pages".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return quantity.Of(float64(n), quantity.Count).String() + " " + noun
}

// Elapsed shows how long something took.
func Elapsed(d time.Duration) string { return quantity.Of(d.Seconds(), quantity.Time).String() }

// Runs tells how many runs there were, and where their results came from.
func Runs(t measure.Tally) string {
	return fmt.Sprintf("%s, %d simulated and %d cached", Counted(t.Simulated+t.Cached, "run"), t.Simulated, t.Cached)
}
