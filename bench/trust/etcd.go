//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/loadbook/sim"
)

type etcdCommand struct {
	Kills int `default:"31" help:"How many times the leader is killed in each case."`
}

// allowedMiss is the most, in percent, by which the simulated median gap may differ from the real one.
const allowedMiss = 25

// writePace is the time from one try at a write to the next, as in etcd.tmpl.
const writePace = 25 * time.Millisecond

// An electionCase is a cluster's settings, and the gaps in its writes after its leader is killed, in seconds.
type electionCase struct {
	Name               string
	Replicas           int
	Heartbeat, Timeout time.Duration

	Shortest, Real, Longest float64 // Real is the median
	Simulated               float64
}

func electionCases() []electionCase {
	const ms = time.Millisecond
	return []electionCase{
		{Name: "defaults", Replicas: 3, Heartbeat: 100 * ms, Timeout: 1000 * ms},
		{Name: "quick", Replicas: 3, Heartbeat: 50 * ms, Timeout: 500 * ms},
		{Name: "patient", Replicas: 3, Heartbeat: 100 * ms, Timeout: 2000 * ms},
		{Name: "five", Replicas: 5, Heartbeat: 100 * ms, Timeout: 1000 * ms},
	}
}

// RegionList is YAML, with a region for each replica.
func (c electionCase) RegionList() string {
	return "[" + strings.Join([]string{"a", "b", "c", "d", "e"}[:c.Replicas], ", ") + "]"
}

// gap kills the leader while writes go to a follower at a steady pace, and returns the time until a write sent since is answered.
func (e *etcd) gap(ctx context.Context, c electionCase) (time.Duration, error) {
	leader, err := e.awaitLeader(ctx)
	if err != nil {
		return 0, err
	}
	follower := e.members[(leader+1)%len(e.members)]
	var writers sync.WaitGroup
	defer writers.Wait()
	ctx, cancel := context.WithTimeout(ctx, 20*c.Timeout)
	defer cancel()

	var killedAt time.Time
	answered := make(chan time.Time, 1)
	killer, pace := time.After(c.Timeout+rand.N(c.Heartbeat)), time.Tick(writePace)
	for {
		select {
		case <-killer:
			killedAt = time.Now()
			e.members[leader].kill()
		case <-pace:
			isAfterKill := !killedAt.IsZero()
			writers.Go(func() {
				if e.write(ctx, follower) == nil && isAfterKill {
					select {
					case answered <- time.Now():
					default:
					}
				}
			})
		case at := <-answered:
			return at.Sub(killedAt), e.members[leader].start()
		case <-ctx.Done():
			return 0, errors.Join(errors.New("etcd took no write after its leader was killed"), ctx.Err())
		}
	}
}

// measure fills in the real figures.
func (c *electionCase) measure(ctx context.Context, kills int) error {
	cluster, err := startEtcd(*c)
	if err != nil {
		return err
	}
	defer cluster.stop()
	var gaps []float64
	for range kills {
		gap, err := cluster.gap(ctx, *c)
		if err != nil {
			return err
		}
		gaps = append(gaps, gap.Seconds())
	}
	slices.Sort(gaps)
	c.Shortest, c.Real, c.Longest = gaps[0], (gaps[(kills-1)/2]+gaps[kills/2])/2, gaps[kills-1]
	return nil
}

// electionFigures fill in etcd.tmpl.
type electionFigures struct {
	Version     string
	Kills, Miss int
	Cases       []electionCase
}

// simulate runs the board of etcd.tmpl. Many shards lose their leaders at once, and each client tries its one measured write
// until that is answered, so the median latency is the median gap. Each replica has a region, with no time between them,
// so that a fault can name every leader. The trip from the client's region paces its tries.
func (c *electionCase) simulate(ctx context.Context) error {
	board, err := boardOf("etcd", electionFigures{Cases: []electionCase{*c}})
	if err != nil {
		return err
	}
	result, err := sim.Run(ctx, board)
	if err == nil {
		c.Simulated, _ = result.Value(result.Whole, "puts", "p50")
	}
	return err
}

func (c electionCase) miss() float64 { return 100 * (c.Simulated/c.Real - 1) }

func (n etcdCommand) Run(ctx context.Context, p page) error {
	version, err := etcdVersion()
	if err != nil {
		return err
	}
	cases, kills, widest := electionCases(), max(n.Kills, 1), 0.0
	fmt.Printf("The gap in writes after each of %d kills, beside etcd %s\n", kills, version)
	fmt.Printf("%8s %9s %7s %8s %7s %7s %9s\n", "replicas", "heartbeat", "timeout", "shortest", "median", "longest", "simulated")
	for i := range cases {
		c := &cases[i]
		if err := errors.Join(c.simulate(ctx), c.measure(ctx, kills)); err != nil {
			return err
		}
		fmt.Printf("%8d %9s %7s %7.3fs %6.3fs %6.3fs %8.3fs (%+.0f%%)\n", c.Replicas, c.Heartbeat, c.Timeout, c.Shortest, c.Real, c.Longest, c.Simulated, c.miss())
		widest = max(widest, math.Abs(c.miss()))
	}
	if widest > allowedMiss {
		return fmt.Errorf("a median is off by %.0f%%, which is more than %d%%", widest, allowedMiss)
	}
	return p.update("etcd", electionFigures{version, kills, allowedMiss, cases})
}
