package raft

import (
	"testing"
	"time"
)

const stormLength = 4 * time.Second

// storm runs a group through random crashes, hangs and cuts, on a network that loses and reorders messages.
func storm(seed uint64, tamper func(*Replica[int], *Message[int])) *cluster {
	c := newCluster(seed, Config{Replicas: 1 + int(seed%5), Heartbeat: 10 * ms, ElectionTimeout: 40 * ms}, 0)
	c.tamper, c.loss = tamper, 0.1*float64(seed%3)
	c.delay = func() time.Duration { return time.Duration(c.random.ExpFloat64() * float64(5*ms)) }
	for command := 1; c.now < stormLength; command++ {
		c.runUntil(c.now + 10*ms)
		for _, m := range c.leaders() {
			if command%50 == 0 {
				m.Transfer(command / 50 % len(c.members))
			}
			m.Propose(command)
			m.read()
		}
		if command%6 == 0 {
			c.strike(c.members[c.random.IntN(len(c.members))])
			c.compact()
		}
	}
	return c
}

func (c *cluster) strike(m *member) {
	switch c.random.IntN(8) {
	case 0:
		m.down = true
	case 1:
		m.hung = true
	case 2, 3:
		m.side = 1 - m.side
	case 4:
		c.heal()
	default:
		m.recover()
	}
}

func (c *cluster) heal() {
	for _, m := range c.members {
		m.side = 0
		m.recover()
	}
}

func (c *cluster) compact() {
	everywhere := int64(len(c.history))
	for _, m := range c.members {
		everywhere = min(everywhere, m.committed)
	}
	for _, m := range c.members {
		m.Compact(everywhere)
	}
}

func TestNoStormBreaksARuleAndEveryGroupRecovers(t *testing.T) {
	terms, entries, reads := 0, 0, 0
	for seed := range uint64(100) {
		c := storm(seed, nil)
		c.loss, c.delay = 0, func() time.Duration { return ms }
		c.heal()
		c.runUntil(c.now + time.Second)
		if c.broken != "" {
			t.Fatalf("seed %d broke the rule: %s", seed, c.broken)
		}
		if leaders := c.leaders(); len(leaders) != 1 {
			t.Fatalf("seed %d ends with %d leaders", seed, len(leaders))
		}
		for _, m := range c.members {
			if m.committed != c.leaders()[0].log.last() {
				t.Fatalf("seed %d: replica %d has applied %d of %d entries", seed, m.id, m.committed, c.leaders()[0].log.last())
			}
		}
		terms, entries, reads = terms+len(c.leaderOf), entries+len(c.history), reads+c.answered
	}
	if terms < 500 || entries < 10_000 || reads < 10_000 {
		t.Errorf("the storms had only %d leaders, %d entries and %d reads, too few to show anything", terms, entries, reads)
	}
}

func TestEachCheckerFindsAPlantedBug(t *testing.T) {
	bugs := []struct {
		name, breaks string
		plant        func(r *Replica[int], m *Message[int])
	}{
		{"a replica forgets its vote", oneLeader, func(r *Replica[int], m *Message[int]) {
			if m.Kind == Vote && r.role == Follower {
				r.votedFor = nobody
			}
		}},
		{"a vote ignores the candidate's log", nothingLost, func(r *Replica[int], m *Message[int]) {
			if m.Kind == Vote || m.Kind == PreVote {
				m.Index, m.LogTerm = r.log.last(), r.log.lastTerm()
			}
		}},
		{"a follower does not check the entry before an append", logsAgree, func(r *Replica[int], m *Message[int]) {
			if m.Kind == Append && m.Index >= r.committed && m.Index <= r.log.last() {
				m.LogTerm = r.log.termAt(m.Index)
			}
		}},
		{"a deposed leader takes any reply as a confirmation", freshReads, func(r *Replica[int], m *Message[int]) {
			if m.Kind == TermIsOver && r.role == Leader {
				m.Kind, m.Term, m.Round = HeartbeatReply, r.term, r.round
			}
		}},
	}
	for _, bug := range bugs {
		found := false
		for seed := uint64(0); seed < 300 && !found; seed++ {
			found = storm(seed, bug.plant).broken == bug.breaks
		}
		if !found {
			t.Errorf("when %s, no storm breaks the rule: %s", bug.name, bug.breaks)
		}
	}
}
