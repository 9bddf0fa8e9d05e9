package calibrate_test

// The shipped catalog's postgres_measured, held to the measurements in testdata.

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/calibrate"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/internal/read/yamltree"
	"example.com/loadbook/internal/testing/testneeds"
	"example.com/loadbook/sim"
)

var refit = flag.Bool("refit", false, "fit postgres_measured again, print it, and compare it with the catalog")

func shippedCatalog(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../catalog.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// resolve reads a catalog and a board as a lesson's would be read.
func resolve(t *testing.T, catalog, board string) *sim.Board {
	t.Helper()
	var problems diag.List
	file := diag.Decode("board.yaml", []byte(board), &problems)
	source := yamltree.SourceOf(file.Span(0, len(file.Text)))
	b := spec.ReadBoard(yamltree.Parse(source, &problems), source, spec.ReadCatalog(diag.Decode("catalog.yaml", []byte(catalog), &problems), &problems), &problems)
	b.Resolve(&problems)
	if found := problems.Sorted(); len(found) > 0 {
		t.Fatal(found)
	}
	return b.Resolved[0].Sim
}

// simulate runs postgres_measured with no round trip, and returns a way to look up the board's measures.
func simulate(t *testing.T, settings, load, rest string) func(measure string) float64 {
	t.Helper()
	result, err := sim.Run(t.Context(), resolve(t, shippedCatalog(t), fmt.Sprintf(
		"parts: {users: {kind: users}, db: {use: postgres_measured, %s}}\ntraffic: {load: {path: [users, db], %s}}\n%s", settings, load, rest)))
	if err != nil {
		t.Fatal(err)
	}
	return func(measure string) float64 {
		v, _ := result.Value(result.Whole, "", measure)
		return v
	}
}

func withinFactor(t *testing.T, what string, got, want, factor float64) {
	t.Helper()
	if !(got <= want*factor && got >= want/factor) {
		t.Errorf("%s = %.4g, want within a factor of %g of %.4g", what, got, factor, want)
	}
}

func TestMeasuredPostgresMatchesTheClosedLoop(t *testing.T) {
	for seed := 1; seed <= testneeds.Repeats(1, 5); seed++ {
		var misses, tails []float64
		for _, m := range measuredWrites(t) {
			of := simulate(t, fmt.Sprint("rows: ", m.Rows), fmt.Sprint("clients: ", m.Clients), fmt.Sprint("duration: 4s\nseed: ", seed))
			misses = append(misses, math.Abs(of("throughput")/m.Throughput-1))
			if m.Clients >= 16 {
				withinFactor(t, fmt.Sprintf("seed %d: p99 of %s", seed, m.Case), of("p99"), m.P99, 2)
				tails = append(tails, of("p99")/m.P99)
			}
		}
		slices.Sort(misses)
		median, worst := misses[len(misses)/2], slices.Max(misses)
		t.Logf("seed %d: throughput misses by %.1f%% in the median cell and %.1f%% at worst; p99 is %.2f to %.2f of measured",
			seed, 100*median, 100*worst, slices.Min(tails), slices.Max(tails))
		if !(median <= 0.15 && worst <= 0.5) {
			t.Errorf("seed %d: the limits are 15%% and 50%%", seed)
		}
	}
}

func shippedModel(t *testing.T) calibrate.Model {
	return calibrate.Model{Database: database(t, shippedCatalog(t), "postgres_measured")}
}

func database(t *testing.T, catalog, entry string) sim.Database {
	t.Helper()
	b := resolve(t, catalog, "parts: {users: {kind: users}, db: "+entry+"}\ntraffic: {load: {path: [users, db], rate: 1/s}}")
	return *b.Parts["db"].(*sim.Database)
}

func TestMeasuredPostgresMatchesTheReads(t *testing.T) {
	comparisons, err := shippedModel(t).Compare(t.Context(), measuredReads(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range comparisons {
		what := fmt.Sprintf("%s beside %g writes/s", c.Case, c.Background)
		t.Logf("%s: p50 is %.2f of measured, and p99 %.2f", what, c.Predicted.P50/c.P50, c.Predicted.P99/c.P99)
		withinFactor(t, "p50 of "+what, c.Predicted.P50, c.P50, 2)
	}
}

func TestMeasuredPostgresPredictsOverload(t *testing.T) {
	for _, line := range table(t, "overload.csv") {
		settings := fmt.Sprintf("rows: %g, connections: %g, disk_sync: 0.4ms", line["rows"], line["connections"])
		of := simulate(t, settings, "rate: 3000/s", "warmup: 15s\nduration: 30s")
		t.Logf("%s: %.0f/s, %.1f%% dropped, p99 %.3g s, CPU demand %.0f%%", settings, of("throughput"), 100*of("error_rate"), of("p99"), 100*of("cpu"))
		withinFactor(t, settings+": throughput", of("throughput"), line["throughput_per_s"], 1.5)
		withinFactor(t, settings+": error rate", of("error_rate"), line["dropped_share"], 1.1)
		if cpu, recorded := line["cpu_demand"]; recorded {
			withinFactor(t, settings+": CPU demand", of("cpu"), cpu, 1.5)
			withinFactor(t, settings+": p99", of("p99"), line["p99_ms"]/1000, 1.5)
		}
	}
}

func TestRefit(t *testing.T) {
	if !*refit {
		t.Skip("run with -refit to fit postgres_measured again")
	}
	model, err := calibrate.Fit(t.Context(), calibrate.NewModel(2, 200, 0), slices.Concat(measuredWrites(t), measuredReads(t)))
	if err != nil {
		t.Fatal(err)
	}
	entry := calibrate.Entry{Model: model, Name: "postgres_measured", Label: "Measured Postgres", Server: "PostgreSQL 15", VCPUSource: "Those of the measured server, which its clients shared"}
	fmt.Print(entry.Catalog())
	_, shipped, _ := strings.Cut(shippedCatalog(t), "  postgres_measured:\n")
	shipped, _, _ = strings.Cut(shipped, "\n\n")
	for _, line := range strings.Split(entry.Catalog(), "\n")[2:] {
		if !strings.Contains(shipped+"\n", line+"\n") {
			t.Errorf("the catalog's entry lacks %q", line)
		}
	}
}
