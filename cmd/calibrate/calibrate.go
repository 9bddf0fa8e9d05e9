package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/loadbook/internal/calibrate"
	"example.com/loadbook/internal/calibrate/pgload"
)

// A survey is all that was learned from the server.
type survey struct {
	version, clients int
	rtt              time.Duration
	fit, check       []calibrate.Measurement
}

// calibrate returns the entry, and the comments that show how well it predicts.
func (o *options) calibrate(ctx context.Context, config *pgx.ConnConfig, progress io.Writer) (string, error) {
	s, err := o.survey(ctx, config, progress)
	if err != nil {
		return "", err
	}
	entry := calibrate.Entry{Name: "my_postgres", Label: "My Postgres", Server: fmt.Sprint("PostgreSQL ", s.version)}
	vcpu := runtime.NumCPU()
	if o.VCPU != nil {
		vcpu, entry.VCPUSource = *o.VCPU, "Stated for the measured server"
	} else {
		entry.VCPUSource = "Assumed, as many as the measuring machine had"
		fmt.Fprintf(progress, "Assuming that the server has %d vCPUs, like this machine; if not, use --vcpu\n", vcpu)
	}
	fmt.Fprintln(progress, "Fitting")
	if entry.Model, err = calibrate.Fit(ctx, calibrate.NewModel(vcpu, s.clients, s.rtt), s.fit); err != nil {
		return "", err
	}
	comparisons, err := entry.Compare(ctx, slices.Concat(s.fit, s.check))
	if err != nil {
		return "", err
	}
	return entry.Catalog() +
		"\n" + entry.Table("Cases in the fit", comparisons[:len(s.fit)]) +
		"\n" + entry.Table("Cases left out of the fit", comparisons[len(s.fit):]), nil
}

func (o *options) survey(ctx context.Context, config *pgx.ConnConfig, progress io.Writer) (s survey, err error) {
	fmt.Fprintln(progress, "Connecting")
	session, err := pgload.Open(ctx, config, o.MaxClients)
	if err != nil {
		return s, err
	}
	defer func() {
		fmt.Fprintln(progress, "Dropping the schema")
		err = errors.Join(err, session.Close())
	}()
	s.version, s.clients = session.Version, session.Clients()
	fmt.Fprintf(progress, "Measuring PostgreSQL %d for %s, with up to %d connections, in schema %s\n", s.version, o.Duration, s.clients, session.Schema)
	if !session.Durable {
		fmt.Fprintln(progress, "Warning: fsync or synchronous_commit is off, so commits do not wait for the disk, and disk_sync will not be this disk's")
	}

	fit, check := calibrate.Plan(s.clients)
	cases := slices.Concat(fit, check)
	turns := 1 // for the round trip
	for _, c := range cases {
		turns += turnsFor(c)
	}
	turn := o.Duration / time.Duration(turns)
	if s.rtt, err = session.RoundTrip(ctx, turn); err != nil {
		return s, fmt.Errorf("measuring the round trip: %w", err)
	}
	var all []calibrate.Measurement
	for i, c := range cases {
		figures, err := session.Measure(ctx, c, turn*time.Duration(turnsFor(c)))
		if err != nil {
			return s, fmt.Errorf("measuring %s: %w", c, err)
		}
		fmt.Fprintf(progress, "[%d/%d] %s: %.0f/s\n", i+1, len(cases), c, figures.Throughput)
		all = append(all, calibrate.Measurement{Case: c, Figures: figures})
	}
	s.fit, s.check = all[:len(fit)], all[len(fit):]
	return s, nil
}

// turnsFor gives writes most of the time: they are slower, and they vary more.
func turnsFor(c calibrate.Case) int {
	if c.Read {
		return 1
	}
	return 5
}
