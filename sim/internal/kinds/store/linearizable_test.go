package store

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"example.com/loadbook/sim/internal/faults"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/topology"
)

const ms = time.Millisecond

// An access is a read that found a value, or a write that stored one. No two writes store the same.
type access struct {
	isRead bool
	value  int64
}

var register = porcupine.Model{
	Init: func() any { return int64(0) },
	Step: func(state, input, _ any) (bool, any) {
		if a := input.(access); !a.isRead {
			return true, a.value
		}
		return input.(access).value == state, state
	},
}

// A clientLog has what clients asked of one record and what they were told, and nothing that only the store knows.
type clientLog struct {
	store      *store
	operations []porcupine.Operation
}

func (l *clientLog) send(region int32, a access) {
	s := l.store
	// A blind write that has read nothing stores what it adds.
	route := &topology.Route{Name: "load", Reads: a.isRead, Add: a.value, Update: model.Blind}
	r := s.NewRequest()
	r.Info = machine.Info{Region: region, Weight: 1, Read: a.isRead}
	r.Hop = &machine.Hop{Route: route, To: s, Cluster: &s.Cluster, Channel: machine.Channel{RTT: ms}}
	r.Waiter, r.Start = pending{l, a}, s.Now
	machine.Dispatch(r)
}

type pending struct {
	log *clientLog
	access
}

// Answered takes a write that failed as one that may take effect at any later time.
func (p pending) Answered(r *machine.Request) {
	s, end := p.log.store, int64(math.MaxInt64)
	if r.Failure == nil {
		end = int64(s.Now)
	}
	if p.isRead && r.Failure == nil {
		p.value = s.values.history.Value(r.Value)
	}
	if !p.isRead || r.Failure == nil {
		p.log.operations = append(p.log.operations, porcupine.Operation{Input: p.access, Call: int64(r.Start), Return: end})
	}
	r.Release()
}

// isLinearizable leaves out the failed writes that no read saw. They can all go last, and would only slow the search.
func (l *clientLog) isLinearizable() bool {
	seen := map[any]bool{}
	for _, o := range l.operations {
		if a := o.Input.(access); a.isRead {
			seen[access{value: a.value}] = true
		}
	}
	return porcupine.CheckOperations(register, slices.DeleteFunc(l.operations, func(o porcupine.Operation) bool {
		return o.Return == math.MaxInt64 && !seen[o.Input]
	}))
}

func stormyBoard(d *rand.Rand, settings *model.Store) *model.Board {
	settings.Replicas, settings.Regions, settings.DiskSync = 3+2*d.IntN(2), []string{"east", "west"}, ms
	b := &model.Board{
		Seed: d.Int64N(1000), Duration: 4 * time.Second, Faults: map[string]model.Fault{},
		Parts:   map[string]model.Part{"users": &model.Users{}, "db": settings},
		Flows:   map[string]model.Flow{"load": {Path: []string{"users", "db"}, Rate: 1, Keys: &model.Keys{Count: 1}}},
		Network: model.Network{LocalRTT: ms, Jitter: 0.5, RTT: map[string]map[string]time.Duration{"east": {"west": 4 * ms}}},
	}
	for i := range 12 {
		f := []model.Fault{{Down: true}, {Hang: true}, {Cut: true}, {Cut: true, Region: "east"}}[d.IntN(4)]
		f.From = time.Duration(d.Int64N(int64(b.Duration)))
		f.To = f.From + time.Duration(1+d.Int64N(int64(400*ms)))
		if f.Region == "" {
			f.Part, f.Node = "db", new(d.IntN(settings.Replicas))
		}
		b.Faults[fmt.Sprint("fault", i)] = f
	}
	return b
}

// inAStorm has clients in two regions read and write a record through random crashes, hangs and cuts.
func inAStorm(t *testing.T, seed uint64, settings model.Store) *clientLog {
	d := rand.New(rand.NewPCG(seed, 0))
	b := stormyBoard(d, &settings)
	w := machine.NewWorld(b, kernel.Limits{MaxEvents: 1e9, MaxBytes: 1e9})
	defer w.Close()
	log := &clientLog{store: Start(w, "db", &settings).(*store)}
	w.Parts["db"] = log.store
	faults.Schedule(w)
	for at := time.Duration(0); at < b.Duration; at += time.Duration(d.Int64N(int64(30 * ms))) {
		w.At(at, func() { log.send(d.Int32N(2), access{isRead: d.IntN(3) > 0, value: 1 + int64(at)}) })
	}
	if err := w.Run(t.Context(), func() bool { return false }); err != nil {
		t.Fatal(err)
	}
	return log
}

var quickRaft = &model.Consensus{Heartbeat: 10 * ms, ElectionTimeout: 50 * ms}

func TestConsensusIsLinearizable(t *testing.T) {
	operations, elections := 0, int64(0)
	for seed := range uint64(40) {
		log := inAStorm(t, seed, model.Store{Consensus: quickRaft})
		operations, elections = operations+len(log.operations), elections+log.store.leaders.Elections.N
		if !log.isLinearizable() {
			t.Errorf("the history of seed %d is not", seed)
		}
	}
	if operations < 5000 || elections < 80 {
		t.Errorf("the storms had only %d operations and %d elections", operations, elections)
	}
}

func TestWeakerStoresAreNotLinearizable(t *testing.T) {
	for name, settings := range map[string]model.Store{
		"consensus with reads at followers": {Consensus: quickRaft, ReadFrom: "any"},
		"failover":                          {Failover: new(50 * ms)},
		// It loses no write, but a deposed leader still answers reads.
		"failover with a majority": {Failover: new(50 * ms), WriteQuorum: 3},
	} {
		caught := false
		for seed := uint64(0); seed < 20 && !caught; seed++ {
			caught = !inAStorm(t, seed, settings).isLinearizable()
		}
		if !caught {
			t.Errorf("the checker finds nothing wrong with %s", name)
		}
	}
}
