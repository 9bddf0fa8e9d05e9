// Package calibrate fits the simulator's database to measurements of a real one.
package calibrate

import (
	"context"
	"fmt"
	"time"

	"example.com/loadbook/internal/quantity"
	"example.com/loadbook/sim"
)

// A Case is a load on a counter. Each of its clients sends again when answered.
type Case struct {
	Rows, Clients int
	Read          bool     // the clients sum the rows, in place of adding to one
	Background    sim.Rate // writes that arrive meanwhile
}

func (c Case) String() string {
	clients := "writer"
	if c.Read {
		clients = "reader"
	}
	return quantity.Counted(c.Clients, clients) + " on " + quantity.Counted(c.Rows, "row")
}

// Figures are what a case's clients saw.
type Figures struct {
	Throughput float64 // a second
	P50, P99   float64 // seconds
}

// A Measurement is a case as a real server ran it.
type Measurement struct {
	Case
	Figures
}

// A Model is a database and the round trip to it.
type Model struct {
	Database sim.Database
	RTT      time.Duration
}

// requests is enough to repeat a throughput within a few percent.
// It is less where each handover keeps many vCPUs busy, which is slow to simulate.
func (m Model) requests(c Case) float64 {
	return float64(max(24_000/max(2, min(m.Database.VCPU, c.Clients)), 2_000))
}

// Predict simulates the case of a measurement. The measured figures only decide for how long.
func (m Model) Predict(ctx context.Context, like Measurement) (Figures, error) {
	db, path := m.Database, []string{"users", "db"}
	db.Rows = like.Rows
	clients := sim.Flow{Path: path, Clients: like.Clients}
	if like.Read {
		clients.Op = "read"
	}
	duration := time.Duration(m.requests(like.Case) / (like.Throughput + float64(like.Background)) * 1e9)
	result, err := sim.Run(ctx, &sim.Board{
		Parts:  map[string]sim.Part{"users": &sim.Users{RTT: m.RTT}, "db": &db},
		Flows:  map[string]sim.Flow{"clients": clients, "background": {Path: path, Rate: like.Background}},
		Warmup: duration / 8, Duration: duration, Seed: 1,
	})
	if err != nil {
		return Figures{}, fmt.Errorf("simulating %s: %w", like.Case, err)
	}
	value := func(measure string) float64 {
		v, _ := result.Value(result.Whole, "clients", measure)
		return v
	}
	return Figures{value("throughput"), value("p50"), value("p99")}, nil
}
