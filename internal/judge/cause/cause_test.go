package cause_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/internal/judge/cause"
	_ "example.com/loadbook/internal/testing/testheap"
	"example.com/loadbook/sim"
)

var update = flag.Bool("update", false, "rewrite what the cases in testdata expect")

// sampled matches the figures that come from random draws, which the cases leave open.
var sampled = regexp.MustCompile(`(spend|and|but|but only|gets|make|moves|fail,|;|:|\.) (over )?\d([\d,.]*\d)?`)

// TestCases runs the board before each case's arrow. After it stand the verdict's sentence, the parts that the
// diagram marks, and each cause's first setting.
func TestCases(t *testing.T) {
	const path, arrow = "testdata/cases.txtar", "=>\n"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	catalog := &diag.File{Path: "catalog.yaml", Text: string(archive.Comment)}
	for i, c := range archive.Files {
		t.Run(c.Name, func(t *testing.T) {
			board, want, _ := strings.Cut(string(c.Data), arrow)
			sheet := verdict.Read(verdict.Input{Catalog: catalog, Board: &diag.File{Path: "board.yaml", Text: board}})
			report, err := sheet.Run(t.Context(), sim.Run)
			if err != nil || report.Variants == nil {
				t.Fatal(err, report.Problems)
			}
			var settings []string
			for _, c := range cause.Of(sheet.Runs[0]) {
				settings = append(settings, c.Settings[:min(len(c.Settings), 1)]...)
			}
			got := fmt.Sprintf("%s\nmarks %q, relieved by %q\n", sampled.ReplaceAllString(report.Variants[0].Sentence(), "$1 N"), strings.Join(cause.Bottlenecks(sheet.Runs[0]), " and "), settings)
			if *update {
				archive.Files[i].Data = []byte(board + arrow + got)
			} else if got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		})
	}
	if *update {
		err = os.WriteFile(path, txtar.Format(archive), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
