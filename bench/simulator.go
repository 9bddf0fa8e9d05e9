//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/sim"
)

// simulatorSuite runs boards of the shipped site and of bench/boards on one thread.
func simulatorSuite(w workshop) error {
	// A child's peak memory is never reported below its parent's, so these come first.
	if err := showPeaks(w); err != nil {
		return err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	shipped, shippedErr := boardsOf(".")
	own, err := boardsOf(boardsSite)
	if err := errors.Join(shippedErr, err); err != nil {
		return err
	}
	if _, err := timed(exec.Command("go", "build", "-o", w.path("bare"), "./bench/bare")); err != nil {
		return err
	}
	counter := shipped["counter.sharded"]
	if err := againstBaselines(w, counter); err != nil {
		return err
	}
	if err := systemsAgainstBareLoop(w, own); err != nil {
		return err
	}
	if err := largeStoresAgainstCounter(counter, own); err != nil {
		return err
	}
	return againstLength(shipped["viral.both"])
}

func showPeaks(w workshop) error {
	for _, c := range []struct{ what, site, board string }{
		{"the week-long variants", ".", "viral"},
		{"10 million keys, zipf 1", boardsSite, "skewed"},
		{"10 million keys, uniform", boardsSite, "uniform"},
	} {
		run, err := timed(exec.Command(w.loadbook, "sim", c.board, "--site", c.site, "--jobs", "1", "--no-cache"))
		if err != nil {
			return err
		}
		show("Peak memory of "+c.what, "%.0f MB", run.megabytes)
	}
	return nil
}

// boardsOf returns the variants of a site by their references, as in counter.sharded.
func boardsOf(site string) (map[string]sim.Board, error) {
	project := pipeline.Load(os.DirFS(site), pipeline.Options{})
	if project.Problems.Worst() >= diag.Error {
		return nil, fmt.Errorf("the site in %s has errors; loadbook check lists them", site)
	}
	boards := map[string]sim.Board{}
	for _, source := range project.Plan.Sources() {
		for _, r := range source.Runs {
			if r.Sim != nil {
				boards[r.Ref] = *r.Sim
			}
		}
	}
	return boards, nil
}

// speed returns the median requests a second of some runs.
func speed(b sim.Board, runs int) (float64, error) {
	var speeds []float64
	for range runs {
		start := time.Now()
		r, err := sim.Run(context.Background(), &b)
		if err != nil {
			return 0, err
		}
		speeds = append(speeds, requestsOf(b, r)/time.Since(start).Seconds())
		b.Seed++
	}
	return median(speeds), nil
}

// requestsOf counts the warm-up's requests too, since they are simulated.
func requestsOf(b sim.Board, r *sim.Result) float64 {
	requests, _ := r.Value(r.Whole, "", "requests")
	return requests * (1 + b.Warmup.Seconds()/b.Duration.Seconds())
}

func printedSpeed(name string, args ...string) (float64, error) {
	var perSecond float64
	c, err := timed(exec.Command(name, args...))
	if err == nil {
		_, err = fmt.Sscanf(string(c.output), "requests_per_s=%g", &perSecond)
	}
	return perSecond, err
}

func bareSpeed(w workshop) (float64, error) { return printedSpeed(w.path("bare"), "-reps", "9") }

func againstBaselines(w workshop, board sim.Board) error {
	steady := board
	steady.Network.Jitter = 0
	var ours, bares, ratios, jittered []float64
	for range 31 {
		own, ownErr := speed(steady, 3)
		bare, bareErr := bareSpeed(w)
		withJitter, err := speed(board, 3)
		if err := errors.Join(ownErr, bareErr, err); err != nil {
			return err
		}
		ours, bares, ratios, jittered = append(ours, own), append(bares, bare), append(ratios, own/bare), append(jittered, withJitter/bare)
	}
	show("64 rows, against the bare loop", "%.2f (%.1f and %.1f million requests a second)", median(ratios), median(ours)/1e6, median(bares)/1e6)
	show("The same with the catalog's network jitter", "%.2f", median(jittered))
	if simpy, err := printedSpeed("python3", "bench/simpy_board.py"); err != nil {
		show("64 rows, against SimPy", "skipped: it needs a python3 with simpy")
	} else {
		show("64 rows, against SimPy", "%.0f times (SimPy: %.0f thousand requests a second)", median(ours)/simpy, simpy/1e3)
	}
	return nil
}

// againstLength compares a week with its first hour, which has most of its requests.
func againstLength(week sim.Board) error {
	hour := week
	hour.Duration, hour.Windows = time.Hour, nil
	var ratios []float64
	for range 3 {
		long, longErr := speed(week, 1)
		short, err := speed(hour, 1)
		if err := errors.Join(longErr, err); err != nil {
			return err
		}
		ratios = append(ratios, short/long)
	}
	show("Time a request, a week against an hour", "%.2f (the week is 168 times as long)", median(ratios))
	return nil
}
