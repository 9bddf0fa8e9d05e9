package sim_test

// Stores under a rollout, and autoscalers that lose nodes.

import (
	"testing"

	"example.com/loadbook/sim"
)

// rolled restarts a store's three replicas in turn, from 1 s until 7 s, under 200 requests a second.
func rolled(s *sim.Store) *sim.Board {
	s.Replicas = 3
	b := withKeys(chain(200, 8*sec, s), 1000)
	b.Network.LocalRTT = ms
	return withFault(b, sim.Fault{Part: "a", From: sec, Rollout: &sim.Rollout{Drain: sec, Boot: sec}})
}

func TestADrainIsPointlessOnlyAtAStoreWithoutReplicas(t *testing.T) {
	s := &sim.Store{}
	b := rolled(s)
	if notes := b.Notes(); len(notes) != 0 {
		t.Errorf("got %v", notes)
	}
	s.Replicas = 1
	if notes := b.Notes(); len(notes) != 1 {
		t.Errorf("got %v", notes)
	}
}

func TestAStoreSendsNoReadToADrainingReplica(t *testing.T) {
	// A read takes 50 ms, so each kill would fail a few.
	for _, s := range []*sim.Store{{ReadFrom: "any"}, {ReadFrom: "followers"}, {Leaderless: true, ReadQuorum: 2}} {
		s.VCPU, s.ReadsPerVCPU = 64, 20
		b := reading(rolled(s), &sim.Keys{Count: 1000})
		b.Windows = map[string]sim.Window{"draining": {1100 * ms, 2 * sec}}
		o := run(t, b)
		o.between("", "failed", 0, 0)
		if s.Leaderless {
			o.in("draining").near("a", "offered", 2*200, 0.2)
		}
	}
}

func TestALeaderlessReplicaGetsTheWritesThatItMissedWhileItDrained(t *testing.T) {
	o := run(t, rolled(&sim.Store{Leaderless: true, WriteQuorum: 2}))
	o.between("", "failed", 0, 0)
	o.near("a", "lag", 2, 0.03) // the drain and the boot
}

func TestADrainingLeaderHandsOver(t *testing.T) {
	// Each of up to three handovers refuses the writes of one replication delay and a few round trips: 200/s × 25 ms.
	for _, s := range []*sim.Store{{Failover: new(500 * ms)}, {Consensus: &sim.Consensus{}}} {
		s.ReplicationDelay, s.ReplicationSpread = 20*ms, "fixed"
		o := run(t, rolled(s))
		o.between("", "failed", 1, 30)
		o.between("a", "elections", 2, 3)
		o.between("a", "lost_updates", 0, 0)
		o.between("a", "no_leader", 0, 0.002)
	}
	// With nothing to promote a follower, the leader serves until it is killed, and the shard is down for its boot.
	run(t, rolled(&sim.Store{})).near("", "failed", 200, 0.2)
}

// autoscaled has two nodes with little to do, and no health check.
func autoscaled(f sim.Fault) *sim.Board {
	s := &sim.Service{Machines: sim.Machines{Nodes: 2}, Work: ms, Autoscale: &sim.Autoscale{Target: 0.6, Every: 2 * sec, Boot: 5 * sec, Min: 2, Max: 4}}
	b := chain(100, 20*sec, s)
	b.Parts["users"] = &sim.Users{Timeout: 100 * ms}
	b.Windows = map[string]sim.Window{"booting": {4 * sec, 9 * sec}, "later": {9100 * ms, 20 * sec}}
	f.Part, f.From = "a", 3*sec
	return withFault(b, f)
}

func TestAnAutoscalerReplacesANodeThatDoesNotAnswer(t *testing.T) {
	for _, f := range []sim.Fault{{Node: new(0), Down: true}, {Node: new(0), Hang: true}} {
		// It takes half of the requests for the second until the next decision.
		o := run(t, autoscaled(f))
		o.near("", "failed", 50, 0.3)
		o.in("later").near("a", "nodes_in_use", 2, 0)
		o.in("later").near("a", "busy", 0.05, 0.15)
	}
	// With both dead, nothing is served from 3 s until the new ones have booted, at 9 s.
	o := run(t, autoscaled(sim.Fault{Nodes: &sim.NodeList{0, 1}, Down: true}))
	o.in("booting").near("", "error_rate", 1, 0)
	o.in("later").between("", "failed", 0, 0)
	o.in("later").near("a", "nodes_in_use", 2, 0)
}

func TestAnAutoscalerWaitsOutAFaultThatWouldStrikeNewNodesToo(t *testing.T) {
	o := run(t, autoscaled(sim.Fault{Down: true, To: 5 * sec}))
	o.near("", "failed", 200, 0.15)
	o.near("a", "nodes_in_use", 2, 0)
}

func TestAReplacedNodeServesUntilItsCutHeals(t *testing.T) {
	o := run(t, autoscaled(sim.Fault{Node: new(0), Cut: true, To: 9 * sec}))
	o.in("booting").near("a", "nodes_in_use", 3, 0)
	o.in("later").near("a", "nodes_in_use", 2, 0.05)
}
