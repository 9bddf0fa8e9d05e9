package calibrate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/loadbook/internal/calibrate"
	_ "example.com/loadbook/internal/testing/testheap"
	"example.com/loadbook/sim"
)

// remote is a server quite unlike the one in testdata.
func remote() calibrate.Model {
	m := calibrate.NewModel(4, 60, 2*time.Millisecond)
	d := &m.Database
	d.WritesPerVCPU, d.DiskSync, d.WorkUnderLock = 1200, 4*time.Millisecond, 0.125
	d.WakeCost, d.WakeExponent, d.WakeOverlap = 450*time.Microsecond, 0.8, 0.25
	d.ReadsPerVCPU, d.RowRead = 3000, 1250*time.Nanosecond
	d.Stalls = &sim.Stalls{Every: 900 * time.Millisecond, Lasting: 40 * time.Millisecond}
	return m
}

func measure(t *testing.T, server calibrate.Model, cases []calibrate.Case) []calibrate.Measurement {
	var all []calibrate.Measurement
	for _, c := range cases {
		c = c.Paced(all)
		figures, err := server.Predict(t.Context(), calibrate.Measurement{Case: c, Figures: calibrate.Figures{Throughput: 500}})
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, calibrate.Measurement{Case: c, Figures: figures})
	}
	return all
}

func TestAFitPredictsCasesThatItNeverSaw(t *testing.T) {
	server := remote()
	fit, check := calibrate.Plan(60)
	model, err := calibrate.Fit(t.Context(), calibrate.NewModel(4, 60, server.RTT), measure(t, server, fit))
	if err != nil {
		t.Fatal(err)
	}
	comparisons, err := model.Compare(t.Context(), measure(t, server, check))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range comparisons {
		withinFactor(t, fmt.Sprint("throughput of ", c.Case), c.Predicted.Throughput, c.Throughput, 1.1)
		withinFactor(t, fmt.Sprint("p99 of ", c.Case), c.Predicted.P99, c.P99, 1.4)
	}
	model.Database.Stalls = nil
	comparisons, err = model.Compare(t.Context(), measure(t, server, check))
	if err != nil {
		t.Fatal(err)
	}
	if missed := calibrate.MedianByTail(comparisons).TailFactor(); missed < 2 {
		t.Errorf("without stalls the tail is missed by a factor of only %.2f, so this server does not test their fit", missed)
	}
}

func TestAnEntryServesAStoreAsItDoesADatabase(t *testing.T) {
	catalog := calibrate.Entry{Model: remote(), Name: "far", Label: "Far", Server: "PostgreSQL 17", VCPUSource: "Stated"}.Catalog()
	measured := func(part, flow, measure string) float64 {
		result, err := sim.Run(t.Context(), resolve(t, catalog, fmt.Sprintf(
			"parts: {users: {kind: users}, db: {use: far, %s}}\ntraffic: {load: {path: [users, db], %s}}\nduration: 2min", part, flow)))
		if err != nil {
			t.Fatal(err)
		}
		value, _ := result.Value(result.Whole, "", measure)
		return value
	}
	for _, test := range []struct {
		rows          int
		flow, measure string
	}{
		{1, "op: write, clients: 40", "throughput"},
		{16, "op: write, clients: 40", "throughput"},
		{16, "op: write, rate: 200/s", "p99"},
		{1, "op: read, rate: 200/s", "p50"},
	} {
		store := measured("kind: store", fmt.Sprintf("%s, keys: {count: %d}", test.flow, test.rows), test.measure)
		withinFactor(t, fmt.Sprint("a store's ", test), store, measured(fmt.Sprint("rows: ", test.rows), test.flow, test.measure), 1.15)
	}
}

func TestAFitStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := calibrate.Fit(ctx, remote(), slices.Concat(measuredWrites(t), measuredReads(t))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnEntryReadsBackAsItsModel(t *testing.T) {
	entry := calibrate.Entry{Model: remote(), Name: "far", Label: "Far", Server: "PostgreSQL 17", VCPUSource: "Stated"}
	fit, _ := calibrate.Plan(2)
	comparisons, err := entry.Compare(t.Context(), measure(t, entry.Model, fit[:1]))
	if err != nil {
		t.Fatal(err)
	}
	describe := func(d sim.Database) string {
		return fmt.Sprint(d.VCPU, d.WritesPerVCPU, d.ReadsPerVCPU, d.RowRead, d.DiskSync, d.Connections, d.QueueTimeout, d.WakeCost, d.WakeExponent, d.WakeOverlap, d.WorkUnderLock, d.Stalls)
	}
	if got, want := describe(database(t, entry.Catalog()+entry.Table("Cases", comparisons), "far")), describe(entry.Database); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPlanKeepsToItsClientsAndChecksOtherRows(t *testing.T) {
	for most := 2; most <= 1000; most++ {
		fit, check := calibrate.Plan(most)
		all := slices.Concat(fit, check)
		for i, c := range all {
			if c.Load > 0 && !slices.Contains(all[:i], calibrate.Case{Rows: c.Rows, Clients: c.Clients}) {
				t.Fatalf("nothing finds the capacity of %s before it is paced", c)
			}
			if c.Clients < 1 || c.Clients > most {
				t.Fatalf("with at most %d clients: %s", most, c)
			}
		}
		for _, c := range check {
			if slices.ContainsFunc(fit, func(f calibrate.Case) bool { return f.Rows == c.Rows && f.Read == c.Read }) {
				t.Fatalf("the rows of %s are in the fit", c)
			}
		}
	}
}
