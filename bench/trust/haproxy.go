//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/loadbook/internal/calibrate/pace"
	"example.com/loadbook/sim"
)

type haproxyCommand struct {
	Duration time.Duration `default:"15m" help:"How long the requests go on. All cases run at once."`
}

// allowedLatencyGap is the most, as a percentage of the real one, by which a simulated percentile may differ.
const allowedLatencyGap = 15

func (c proxyCase) simulate(ctx context.Context) (outcome, error) {
	board, err := boardOf("haproxy", proxyFiguresOf("", c))
	if err != nil {
		return outcome{}, err
	}
	result, err := sim.Run(ctx, board)
	if err != nil {
		return outcome{}, err
	}
	value := func(measure string) float64 {
		v, _ := result.Value(result.Whole, "hits", measure)
		return v
	}
	return outcome{P50: time.Duration(1e9 * value("p50")), P99: time.Duration(1e9 * value("p99")), Errors: 100 * value("error_rate")}, nil
}

// A hit is one real request of a case. It is timed from when it was due.
type hit struct {
	at, took time.Duration
	of       int
	failed   bool
}

func hitsOf(cases []proxyCase) []hit {
	var hits []hit
	for i, c := range cases {
		for _, at := range pace.Poisson(rand.New(rand.NewPCG(uint64(i), 1)), float64(c.Rate), c.Length) {
			hits = append(hits, hit{at: at, of: i})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.at, b.at) })
	return hits
}

// send sends each hit at its time, and kills the nodes that are to die.
func send(ctx context.Context, proxy *haproxy, cases []proxyCase, hits []hit) error {
	for _, c := range cases {
		if c.Dies {
			defer time.AfterFunc(c.DiesAt(), func() { proxy.backends[c.Name][0].Close() }).Stop()
		}
	}
	var times []time.Duration
	for _, h := range hits {
		times = append(times, h.at)
	}
	group, sending := errgroup.WithContext(ctx)
	next := 0
	for due := range pace.Due(sending, times) {
		h := &hits[next]
		next++
		group.Go(func() (err error) {
			h.failed, err = proxy.fails(sending, cases[h.of].Name)
			h.took = time.Since(due)
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func outcomeOf(hits []hit, of int) outcome {
	var times []time.Duration
	failed := 0
	for _, h := range hits {
		if h.of != of {
			continue
		}
		times = append(times, h.took)
		if h.failed {
			failed++
		}
	}
	slices.Sort(times)
	return outcome{P50: times[len(times)/2], P99: times[len(times)*99/100], Errors: 100 * float64(failed) / float64(len(times))}
}

// compareProxies fills in what each side's callers saw, and returns HAProxy's version.
func compareProxies(ctx context.Context, cases []proxyCase, length time.Duration) (string, error) {
	for i := range cases {
		cases[i].Length = length
	}
	proxy, err := startHAProxy(ctx, cases)
	if err != nil {
		return "", err
	}
	defer proxy.stop()
	hits := hitsOf(cases)
	if err := send(ctx, proxy, cases, hits); err != nil {
		return "", err
	}
	for i := range cases {
		cases[i].Real = outcomeOf(hits, i)
		if cases[i].Simulated, err = cases[i].simulate(ctx); err != nil {
			return "", err
		}
	}
	return proxy.version, nil
}

// Agrees reports whether the model is within both of the allowed gaps.
func (c proxyCase) Agrees() bool {
	near := func(simulated, real time.Duration) bool { return 100*(simulated-real).Abs() <= allowedLatencyGap*real }
	return near(c.Simulated.P50, c.Real.P50) && near(c.Simulated.P99, c.Real.P99) && math.Abs(c.Simulated.Errors-c.Real.Errors) <= allowedGap
}

func (o outcome) String() string {
	return fmt.Sprintf("%7.1f ms %7.1f ms %5.1f%%", 1000*o.P50.Seconds(), 1000*o.P99.Seconds(), o.Errors)
}

func (h haproxyCommand) Run(ctx context.Context, p page) error {
	cases, length := proxyCases(), max(h.Duration.Round(time.Second), time.Second)
	version, err := compareProxies(ctx, cases, length)
	if err != nil {
		return err
	}
	fmt.Printf("p50, p99 and errors in %s: behind HAProxy %s, and then simulated\n", length, version)
	for _, c := range cases {
		fmt.Printf("%-42s %s | %s | agrees: %t\n", c.Label, c.Real, c.Simulated, c.Agrees())
	}
	return p.update("haproxy", proxyFiguresOf(version, cases...))
}
