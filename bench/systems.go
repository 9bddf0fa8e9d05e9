//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"example.com/loadbook/sim"
)

// boardsSite holds the boards of calls and stores that are timed.
const boardsSite = "bench/boards"

// systemsAgainstBareLoop times boards of several parts, each in turn with the bare loop.
func systemsAgainstBareLoop(w workshop, boards map[string]sim.Board) error {
	for _, c := range []struct{ what, ref string }{
		{"Five parts", "five_parts.base"},
		{"A call tree", "call_tree.base"},
		{"A replicated store", "replicated.base"},
		{"A saga", "saga.base"},
		{"A store with consensus", "consensus.base"},
	} {
		var times, ratios []float64
		for board := boards[c.ref]; len(times) < 15; board.Seed++ {
			bare, bareErr := bareSpeed(w)
			own, err := paceOf(board)
			if err := errors.Join(bareErr, err); err != nil {
				return fmt.Errorf("%s: %w", c.ref, err)
			}
			times, ratios = append(times, own.perRequest), append(ratios, own.perRequest*bare/1e9)
		}
		show(c.what+": time a request", "%.0f ns (%.1f times the bare loop's)", median(times), median(ratios))
	}
	return nil
}

// largeStoresAgainstCounter times the events of boards that do not fit the processor's caches.
func largeStoresAgainstCounter(counter sim.Board, boards map[string]sim.Board) error {
	for _, c := range []struct{ what, ref string }{
		{"10 million keys, zipf 1", "skewed.base"},
		{"10 million keys, uniform", "uniform.base"},
	} {
		var times, ratios []float64
		for board := boards[c.ref]; len(times) < 5; board.Seed++ {
			base, baseErr := paceOf(counter)
			own, err := paceOf(board)
			if err := errors.Join(baseErr, err); err != nil {
				return fmt.Errorf("%s: %w", c.ref, err)
			}
			times, ratios = append(times, own.perEvent), append(ratios, base.perEvent/own.perEvent)
		}
		show(c.what+": events a second", "%.2f of the counter's (%.1f million)", median(ratios), 1e3/median(times))
	}
	return nil
}

// A pace is the nanoseconds of CPU that a run took.
type pace struct{ perRequest, perEvent float64 }

func paceOf(b sim.Board) (pace, error) {
	// One run is not charged for collecting another's garbage.
	runtime.GC()
	before, beforeErr := cpuTime()
	r, runErr := sim.Run(context.Background(), &b)
	after, err := cpuTime()
	if err := errors.Join(beforeErr, runErr, err); err != nil {
		return pace{}, err
	}
	if failing, _ := r.Value(r.Whole, "", "error_rate"); failing > 0.001 {
		return pace{}, fmt.Errorf("%.1f%% of the requests fail, so the run's time says little", 100*failing)
	}
	took := float64(after - before)
	return pace{took / requestsOf(b, r), took / float64(r.Events)}, nil
}

func cpuTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}
