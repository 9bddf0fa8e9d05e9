package pgload

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"example.com/loadbook/internal/calibrate"
)

// A request is one round of a client's loop.
type request func(ctx context.Context, conn *pgx.Conn) error

// RoundTrip returns the median time of a query that does nothing.
func (s *Session) RoundTrip(ctx context.Context, length time.Duration) (time.Duration, error) {
	figures, err := loop(ctx, s.conns[:1], length, func(ctx context.Context, conn *pgx.Conn) error { return conn.Ping(ctx) })
	return time.Duration(figures.P50 * 1e9), err
}

// Measure runs a case that has no background writes, on fresh rows.
func (s *Session) Measure(ctx context.Context, c calibrate.Case, length time.Duration) (calibrate.Figures, error) {
	table := s.Schema + ".counter"
	if err := exec(ctx, s.conns[0], fmt.Sprintf("TRUNCATE %[1]s; INSERT INTO %[1]s SELECT generate_series(1, %d), 0", table, c.Rows)); err != nil {
		return calibrate.Figures{}, err
	}
	add, sum := "UPDATE "+table+" SET n = n + 1 WHERE id = $1", "SELECT sum(n)::bigint FROM "+table
	send := func(ctx context.Context, conn *pgx.Conn) error {
		if c.Read {
			return conn.QueryRow(ctx, sum).Scan(new(int64))
		}
		_, err := conn.Exec(ctx, add, 1+rand.IntN(c.Rows))
		return err
	}
	// The first requests prepare the statement on each connection.
	if _, err := loop(ctx, s.conns[:c.Clients], length/10, send); err != nil {
		return calibrate.Figures{}, err
	}
	return loop(ctx, s.conns[:c.Clients], length-length/10, send)
}

// loop has each connection send at least one request, and again when answered, until the time is up.
func loop(ctx context.Context, conns []*pgx.Conn, length time.Duration, send request) (calibrate.Figures, error) {
	var (
		figures   calibrate.Figures
		answers   atomic.Int64
		firstDone sync.Once
	)
	latencies, start := make([][]time.Duration, len(conns)), time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for i, conn := range conns {
		group.Go(func() error {
			patient, cancel := uninterrupted(ctx, length)
			defer cancel()
			for ctx.Err() == nil {
				sent := time.Now()
				if err := send(patient, conn); err != nil {
					return err
				}
				// A coarse clock can give zero, which has no logarithm.
				latencies[i] = append(latencies[i], max(time.Since(sent), time.Microsecond))
				answers.Add(1)
				if elapsed := time.Since(start); elapsed >= length {
					// From here on there are fewer clients, which is another case.
					firstDone.Do(func() { figures.Throughput = float64(answers.Load()) / elapsed.Seconds() })
					return nil
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return figures, err
	}
	all := slices.Concat(latencies...)
	slices.Sort(all)
	figures.P50, figures.P99 = all[len(all)/2].Seconds(), all[len(all)*99/100].Seconds()
	return figures, nil
}
