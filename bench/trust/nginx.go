//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/loadbook/internal/calibrate/pace"
	"example.com/loadbook/sim"
)

type nginxCommand struct {
	Duration time.Duration `default:"90s" help:"How long the requests go on. All cases run at once."`
}

// allowedGap is the most, in points of a percentage, by which the shares refused may differ.
const allowedGap = 3

// A limitCase is a limit a second, the size of its bucket, and the rate that is offered to it.
type limitCase struct {
	Name                  string
	Limit, Burst, Offered int
	Real, Simulated       float64 // the percentages refused
}

// limitCases keeps small buckets to low rates. A bucket that refills in a few milliseconds would measure how late the sender is.
func limitCases() []limitCase {
	return []limitCase{
		{Name: "twice", Limit: 100, Burst: 1, Offered: 200},
		{Name: "level", Limit: 50, Burst: 1, Offered: 50},
		{Name: "two", Limit: 40, Burst: 2, Offered: 60},
		{Name: "three", Limit: 40, Burst: 3, Offered: 60},
		{Name: "half_again", Limit: 100, Burst: 5, Offered: 150},
		{Name: "thrice", Limit: 100, Burst: 50, Offered: 300},
		{Name: "deep", Limit: 10, Burst: 500, Offered: 50},
	}
}

// limitFigures fill in nginx.tmpl.
type limitFigures struct {
	Version string
	Seconds float64
	Gap     int
	Cases   []limitCase
}

// An arrival is one request of a case.
type arrival struct {
	at      time.Duration
	of      int
	refused bool
}

// simulate returns the percentage that the limiter refuses, and the times at which its requests came.
// A timeline changes no figure, so those are read off timelines, with buckets finer than nginx's clock.
func (c limitCase) simulate(ctx context.Context, length time.Duration) (refused float64, times []time.Duration, err error) {
	const bucket, buckets = 250 * time.Microsecond, 2000
	board, err := boardOf("nginx", limitFigures{Seconds: length.Seconds(), Cases: []limitCase{c}})
	if err != nil {
		return 0, nil, err
	}
	for from := time.Duration(0); from < length; from += bucket * buckets {
		board.Timelines = []sim.Timeline{{From: from, To: from + bucket*buckets, Buckets: buckets}}
		result, err := sim.Run(ctx, board)
		if err != nil {
			return 0, nil, err
		}
		refused, _ = result.Value(result.Whole, "hits", "error_rate")
		for _, span := range result.Timelines[0] {
			requests, _ := result.Value(span, "hits", "requests")
			times = append(times, slices.Repeat([]time.Duration{span.From}, int(requests))...)
		}
	}
	return 100 * refused, times, nil
}

// replay sends each arrival at its time, and notes whether it was refused.
func replay(ctx context.Context, server *nginx, cases []limitCase, arrivals []arrival) error {
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.at, b.at) })
	var times []time.Duration
	for _, a := range arrivals {
		times = append(times, a.at)
	}
	group, sending := errgroup.WithContext(ctx)
	group.SetLimit(senders)
	next := 0
	for range pace.Due(sending, times) {
		a := &arrivals[next]
		next++
		group.Go(func() (err error) {
			a.refused, err = server.refuses(sending, cases[a.of].Name)
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// compareLimiters fills in what each side refuses, and returns nginx's version.
func compareLimiters(ctx context.Context, cases []limitCase, length time.Duration) (string, error) {
	var arrivals []arrival
	requests := make([]int, len(cases))
	for i, c := range cases {
		refused, times, err := c.simulate(ctx, length)
		if err != nil {
			return "", err
		}
		cases[i].Simulated, requests[i] = refused, len(times)
		for _, at := range times {
			arrivals = append(arrivals, arrival{at: at, of: i})
		}
	}
	server, err := startNginx(ctx, cases)
	if err != nil {
		return "", err
	}
	defer server.stop()
	err = replay(ctx, server, cases, arrivals)
	for _, a := range arrivals {
		if a.refused {
			cases[a.of].Real += 100 / float64(requests[a.of])
		}
	}
	return server.version, err
}

func (n nginxCommand) Run(ctx context.Context, p page) error {
	cases, length := limitCases(), max(n.Duration.Round(time.Second), time.Second)
	version, err := compareLimiters(ctx, cases, length)
	if err != nil {
		return err
	}
	fmt.Printf("Share refused in %s, beside nginx %s\n%7s %6s %8s %7s %10s\n", length, version, "limit", "burst", "offered", "nginx", "simulated")
	widest := 0.0
	for _, c := range cases {
		fmt.Printf("%5d/s %6d %6d/s %6.1f%% %9.1f%%\n", c.Limit, c.Burst, c.Offered, c.Real, c.Simulated)
		widest = max(widest, math.Abs(c.Real-c.Simulated))
	}
	fmt.Printf("The widest gap is %.2f points.\n", widest)
	if widest > allowedGap {
		return fmt.Errorf("that is more than %d; a busy machine bunches the requests, so try a quiet one", allowedGap)
	}
	return p.update("nginx", limitFigures{version, length.Seconds(), allowedGap, cases})
}
