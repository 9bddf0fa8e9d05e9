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

// Elapsed shows how long something took.
func Elapsed(d time.Duration) string { return quantity.Of(d.Seconds(), quantity.Time).String() }

// Runs tells how many runs there were, and where their results came from.
func Runs(t measure.Tally) string {
	return fmt.Sprintf("%s, %d simulated and %d cached", quantity.Counted(t.Simulated+t.Cached, "run"), t.Simulated, t.Cached)
}
