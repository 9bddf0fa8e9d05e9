// Package split names what a cut in the network, or a store's consensus, has to do with a missed goal. It changes no verdict.
package split

import (
	"maps"
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/cause/reach"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// Evidence is what is known of a missed goal.
type Evidence struct {
	Target   measure.Target
	Part     string          // where its requests wait or fail, or that accounts for its measure
	Stage    sim.StageKind   // on which they spend their time there, if that is the evidence
	Failure  sim.FailureKind // how they fail there, if that is
	FewestUp int             // replicas of any shard, if the part is a store
}

// Cuts names the faults that cut the network at some time in a target's span. A part may suffer from one that does not strike it.
func Cuts(t measure.Target) []string {
	b, span := t.Run.Sim, t.Span()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.Faults)), func(name string) bool {
		f := b.Faults[name]
		return !f.Cut || f.From >= span.To || b.EndOf(f) <= span.From
	})
}

// A replicated store is the part that some evidence is about.
type replicated struct {
	Evidence
	*sim.Store
	label string

	// These are of the cuts in the span that strike it, and of the shard that fares worst.
	isCut, isLeaderCut   bool
	outside, largestSide int // replicas
}

// Mistake returns a short sentence for what lies behind some evidence, and the settings that would mend it, or else "".
func Mistake(e Evidence) (sentence string, settings []string) {
	r := e.Target.Run
	store, isStore := r.Sim.Parts[e.Part].(*sim.Store)
	if !isStore || store.Replicas < 2 {
		return "", nil
	}
	s := replicated{Evidence: e, Store: store, label: r.PartLabel(e.Part), outside: store.Replicas, largestSide: store.Replicas}
	for _, name := range Cuts(e.Target) {
		if f := r.Sim.Faults[name]; r.Sim.Strikes(f, e.Part) {
			s.countSides(f)
		}
	}
	if e.Failure == sim.FailureUnanswered && e.Stage == sim.StageCut && s.recovers() {
		return "Requests to " + s.label + " vanish in a cut, and no timeout ends the wait for them.", untimed(e)
	}
	if s.handsOver() {
		if s.ReplicationDelay > 0 {
			settings = []string{e.Part + ".replication_delay"}
		}
		return "A leader of " + s.label + " that a rollout drains refuses requests while it hands over to a follower.", append(settings, unretried(e)...)
	}
	var fields []string
	if store.Consensus != nil {
		sentence, fields = s.underConsensus()
	} else if s.isCut {
		sentence, fields = s.inACut()
	}
	for _, field := range fields {
		settings = append(settings, e.Part+"."+field)
	}
	return sentence, settings
}

// recovers reports whether the store has a new leader soon after the cut, so that it cannot be to blame for a wait without end.
func (s *replicated) recovers() bool {
	return s.isCut && s.measured("elections") > 0 && 2*s.outside > s.Replicas
}

// handsOver reports whether requests find no leader although only rollouts strike the store, and no shard has had to wait out a timeout.
func (s *replicated) handsOver() bool {
	t := s.Target
	isOther := func(f sim.Fault) bool { return f.Rollout == nil && injected.FailsCalls(f) }
	if s.Failure != sim.FailureNoLeader || len(injected.At(t, s.Part, injected.Restarts)) == 0 || len(injected.At(t, s.Part, isOther)) > 0 {
		return false
	}
	if s.Consensus == nil {
		return s.measured("no_leader") == 0
	}
	_, timeout := s.Consensus.Timing()
	return s.measured("no_leader")*(t.Span().To-t.Span().From).Seconds() < timeout.Seconds()
}

// unretried lists the retries and their pauses, of the calls to a part, and of the users who go straight to it.
func unretried(e Evidence) []string {
	var settings []string
	for _, first := range reach.RoutesTo(e.Target.Run, e.Part) {
		if first.Caller == "" {
			settings = append(settings, first.From+".retries", first.From+".backoff")
		} else {
			settings = append(settings, first.Route+".retries", first.Route+".backoff")
		}
	}
	return settings
}

// untimed lists the timeouts that are left out of the calls to a part, and of the users who go straight to it.
func untimed(e Evidence) []string {
	var settings []string
	board := e.Target.Run.Sim
	for _, edge := range board.Edges() {
		call, isCall := board.Calls[edge.Route]
		users, isUsers := board.Parts[edge.From].(*sim.Users)
		switch {
		case edge.To != e.Part:
		case isCall && call.Timeout == 0:
			settings = append(settings, edge.Route+".timeout")
		case isUsers && users.Timeout == 0:
			settings = append(settings, edge.From+".timeout")
		}
	}
	return slices.Compact(settings)
}

func (s *replicated) countSides(cut sim.Fault) {
	s.isCut = true
	for shard := range max(s.Shards, 1) {
		first, inside := shard*s.Replicas, 0
		for replica := range s.Replicas {
			if cut.Hits(first+replica, s.Regions) {
				inside++
			}
		}
		s.isLeaderCut = s.isLeaderCut || cut.Hits(first, s.Regions)
		s.outside, s.largestSide = min(s.outside, s.Replicas-inside), min(s.largestSide, max(inside, s.Replicas-inside))
	}
}

func (s *replicated) measured(name string) float64 { return s.Target.Of(s.Part).With(name).Number() }

func (s *replicated) isAbout(measures ...string) bool {
	return slices.Contains(measures, s.Target.Measure)
}

// failsForQuorum reports whether the evidence is of requests that wait for other replicas until they fail.
func (s *replicated) failsForQuorum() bool { return s.Stage == sim.StageQuorum && s.Failure != "" }

// lacksLeader reports whether the evidence is of requests that found no leader that could serve them, or of the time without one.
func (s *replicated) lacksLeader() bool {
	return s.Failure == sim.FailureNoLeader || s.Failure == sim.FailureDown || s.Stage == sim.StageCut || s.Stage == sim.StageHang ||
		s.failsForQuorum() && (s.isCut || s.measured("no_leader") > 0) || s.isAbout("no_leader", "elections")
}

// failsDespiteLeader reports whether far more requests fail than the time without a leader accounts for.
func (s *replicated) failsDespiteLeader() bool {
	return s.Failure != "" && s.Target.With("error_rate").Number() > 2*s.measured("no_leader")
}

func (s *replicated) underConsensus() (string, []string) {
	majority, faults := s.Replicas/2+1, s.Target.Run.Sim.Faults
	_, timeout := s.Consensus.Timing()
	after := quantity.OfTime(timeout).String()
	switch {
	case s.isAbout("stale_reads"):
		return "A follower of " + s.label + " answers reads without asking a majority.", []string{"read_from"}
	case !s.lacksLeader() && s.Stage == sim.StageQuorum && len(s.Regions) > 1:
		return "Each write to " + s.label + ", and each read at its leader, waits for a majority in another region.", []string{"regions"}
	case !s.lacksLeader():
		return "", nil
	case s.FewestUp < majority:
		return s.label + " needs " + count(majority) + " replicas for a majority, and is down to " + count(s.FewestUp) + ".", []string{"replicas", "regions"}
	case s.largestSide < majority:
		return "A cut leaves neither side a majority of the " + count(s.Replicas) + " replicas of " + s.label + ".", []string{"replicas", "regions"}
	case s.isCut && s.failsDespiteLeader():
		return "In a cut, " + s.label + " serves only the side that has " + count(majority) + " of its " + count(s.Replicas) + " replicas.", []string{"regions", "replicas"}
	case s.Stalls != nil && s.measured("elections") > float64(len(faults)*max(s.Shards, 1)):
		return "A leader of " + s.label + " that stalls for over the election timeout, " + after + ", is replaced.", []string{"consensus.election_timeout", "stalls.lasting"}
	case len(faults) == 0 && s.Stalls == nil:
		return "The election timeout of " + s.label + ", " + after + ", is too short for the trips between its replicas.", []string{"consensus.election_timeout", "regions"}
	case s.measured("no_leader") > 0:
		return s.label + " loses a leader, and its followers wait for over " + after + " before they elect another.", []string{"consensus.election_timeout"}
	}
	return "", nil
}

func (s *replicated) inACut() (string, []string) {
	switch {
	case s.measured("two_leaders") > 0 && (s.isAbout("two_leaders") || s.isAbout("lost", "lost_updates") && s.measured("lost") > 0):
		return "A cut leaves " + s.label + " with two leaders, and what the old one takes is lost when it heals.", []string{"consensus", "write_quorum"}
	case s.isAbout("stale_reads"):
		return "Replicas of " + s.label + " answer reads while a cut keeps the other side's writes from them.", nil
	case s.failsForQuorum(), s.Stage == sim.StageCut && s.Leaderless:
		return "A quorum of " + s.label + " needs replicas that are across a cut.", []string{"write_quorum", "read_quorum", "regions"}
	case s.Stage != sim.StageCut || !s.isLeaderCut:
		return "", nil
	case s.Failover == nil:
		return "A leader of " + s.label + " is cut off, and no follower takes over.", []string{"failover"}
	case s.outside == 0 || 2*s.WriteQuorum > s.Replicas && s.outside <= s.Replicas-s.WriteQuorum:
		return "A leader of " + s.label + " is cut off, and too few replicas are outside the cut for one to take over.", []string{"regions", "replicas"}
	}
	return "A leader of " + s.label + " is cut off, and a failover takes " + quantity.OfTime(*s.Failover).String() + ".", []string{"failover"}
}

func count(n int) string { return quantity.Of(float64(n), quantity.Count).String() }
