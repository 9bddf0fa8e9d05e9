//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/loadbook/internal/calibrate/pace"
	"example.com/loadbook/sim"
)

type updatesCommand struct {
	DSN      string        `name:"dsn" env:"LOADBOOK_TEST_POSTGRES" required:"" help:"A server on this machine that nobody depends on."`
	Duration time.Duration `default:"60s" help:"How long the requests go on. All cases run at once, each on rows of its own."`
	Busy     bool          `help:"Say on the page that the machine had other work."`
}

const (
	// allowedRaceGap is the most, in points of a percentage, by which the shares of lost updates or conflicts may differ.
	allowedRaceGap = 5
	// simulatedRequests is enough that the seed moves a simulated share by well under a point.
	simulatedRequests = 20_000
)

// A raceCase has requests that each read a row, pause, and then add to it.
type raceCase struct {
	Name       string
	Update     string
	Rate, Rows int
	Pause      time.Duration
	Stock      int // if it is above 0, a row starts there, and each request takes one if any is left

	// Real and Simulated are the sales if there is a stock, and otherwise the percentages that are lost or that conflict.
	Real, Simulated float64
	Requests        int // that the server was sent
}

func raceCases() []raceCase {
	var cases []raceCase
	for _, update := range []string{"blind", "if_unchanged"} {
		for i, c := range []raceCase{
			{Rate: 20, Rows: 1, Pause: 10 * time.Millisecond},
			{Rate: 50, Rows: 1, Pause: 10 * time.Millisecond},
			{Rate: 50, Rows: 1, Pause: 100 * time.Millisecond},
			{Rate: 100, Rows: 5, Pause: 40 * time.Millisecond},
		} {
			c.Name, c.Update = fmt.Sprint(update, "_", i+1), update
			cases = append(cases, c)
		}
	}
	for _, update := range []string{"atomic", "blind"} {
		cases = append(cases, raceCase{Name: "sale_" + update, Update: update, Rate: 50, Rows: 1, Pause: 10 * time.Millisecond, Stock: 1000})
	}
	return cases
}

// Seconds is how long the case is simulated for.
func (c raceCase) Seconds() int {
	if c.Stock > 0 {
		return max(3*c.Stock/c.Rate, 1)
	}
	return simulatedRequests / c.Rate
}

// Measure names what the store counts of the case.
func (c raceCase) Measure() string {
	switch {
	case c.Stock > 0:
		return "accepted"
	case c.Update == "blind":
		return "lost_updates"
	}
	return "conflicts"
}

// Agrees reports whether the two sides are close. A blind sale is judged by the share of its sales that were too many.
func (c raceCase) Agrees() bool {
	switch stock := float64(c.Stock); {
	case c.Stock > 0 && c.Update == "atomic":
		return c.Real == stock && c.Simulated == stock
	case c.Stock > 0:
		return 100*math.Abs(stock/c.Real-stock/c.Simulated) <= allowedRaceGap
	}
	return math.Abs(c.Real-c.Simulated) <= allowedRaceGap
}

// raceFigures fill in updates.tmpl.
type raceFigures struct {
	Server      raceServer
	Gap, Misses int
	Seconds     float64
	Busy        bool
	Cases       []raceCase
}

func (c *raceCase) simulate(ctx context.Context, server raceServer) error {
	board, err := boardOf("updates", raceFigures{Server: server, Cases: []raceCase{*c}})
	if err != nil {
		return err
	}
	result, err := sim.Run(ctx, board)
	if err != nil {
		return err
	}
	c.Simulated, _ = result.Value(result.Whole, "db", c.Measure())
	if requests, _ := result.Value(result.Whole, "hits", "requests"); c.Stock == 0 {
		c.Simulated *= 100 / requests
	}
	return nil
}

// measure sends the case's requests at random times, each without waiting for the others.
func (c *raceCase) measure(ctx context.Context, table *raceTable, random *rand.Rand, length time.Duration) error {
	if err := table.addRows(ctx, *c); err != nil {
		return err
	}
	times := pace.Poisson(random, float64(c.Rate), length)
	written := make([]bool, len(times))
	group, sending := errgroup.WithContext(ctx)
	for range pace.Due(sending, times) {
		own, row := &written[c.Requests], random.IntN(c.Rows)
		c.Requests++
		group.Go(func() (err error) {
			*own, _, err = table.readThenWrite(sending, c.Name, row, c.Pause, c.statement())
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	accepted := 0.0
	for _, ok := range written {
		if ok {
			accepted++
		}
	}
	total, err := table.total(ctx, c.Name)
	switch c.Measure() {
	case "accepted":
		c.Real = accepted
	case "lost_updates":
		c.Real = 100 * (accepted - float64(total)) / float64(c.Requests)
	default:
		c.Real = 100 * (1 - accepted/float64(c.Requests))
	}
	return err
}

// statement is the case's write, in terms of the value that its request read.
func (c raceCase) statement() string {
	switch {
	case c.Stock > 0 && c.Update == "atomic":
		return "SET value = value - 1 WHERE value > 0"
	case c.Stock > 0:
		return "SET value = @read::bigint - 1 WHERE @read::bigint > 0"
	case c.Update == "blind":
		return "SET value = @read::bigint + 1 WHERE true"
	}
	return "SET value = @read::bigint + 1 WHERE value = @read::bigint" // a value only grows, so it serves as a version
}

// A raceServer is the PostgreSQL that was measured.
type raceServer struct {
	Version int
	machineTimes
}

// compareRaces fills in both sides of each case.
func compareRaces(ctx context.Context, dsn string, cases []raceCase, length time.Duration) (raceServer, error) {
	table, err := openRaceTable(ctx, dsn)
	if err != nil {
		return raceServer{}, err
	}
	defer table.close(context.WithoutCancel(ctx))
	server := raceServer{Version: table.version}
	group, measuring := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		server.machineTimes, err = table.timeLoneRequests(measuring, length)
		return err
	})
	for i := range cases {
		group.Go(func() error { return cases[i].measure(measuring, table, rand.New(rand.NewPCG(1, uint64(i))), length) })
	}
	err = group.Wait()
	for i := 0; i < len(cases) && err == nil; i++ {
		err = cases[i].simulate(ctx, server)
	}
	return server, err
}

func (u updatesCommand) Run(ctx context.Context, p page) error {
	const enoughToSellOut = 45 * time.Second
	cases, length := raceCases(), max(u.Duration, enoughToSellOut)
	server, err := compareRaces(ctx, u.DSN, cases, length)
	if err != nil {
		return err
	}
	fmt.Printf("Races in %s, beside PostgreSQL %d\n%-15s %6s %5s %6s %9s %13s %10s %10s\n", length, server.Version, "case", "rate", "rows", "pause", "requests", "measure", "PostgreSQL", "simulated")
	misses := 0
	for _, c := range cases {
		fmt.Printf("%-15s %4d/s %5d %6s %9d %13s %10.1f %10.1f\n", c.Name, c.Rate, c.Rows, c.Pause, c.Requests, c.Measure(), c.Real, c.Simulated)
		if !c.Agrees() {
			misses++
		}
	}
	fmt.Printf("With no race, a read took %s, a commit %s more, and a pause ended %s late.\n", server.RoundTrip, server.Commit, server.Lateness)
	fmt.Printf("%d of %d cases differ by more than %d points.\n", misses, len(cases), allowedRaceGap)
	// A miss goes on the page too. Keeping only the good runs would flatter the model.
	return p.update("updates", raceFigures{server, allowedRaceGap, misses, length.Seconds(), u.Busy, cases})
}
