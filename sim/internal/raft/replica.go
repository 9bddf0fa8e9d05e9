// Package raft is the Raft consensus algorithm as etcd runs it: with pre-vote, a leader that steps down without a
// quorum, and reads that a majority confirms.
//
// A [Replica] is a state machine that messages and the time drive. It knows no node, network or record: its [Host] has those.
// Whatever a replica holds is taken to be on disk, so the host hands it an append only once the entries are durable.
package raft

import (
	"math/bits"
	"time"
)

// A Config is what the replicas of a group have in common.
type Config struct {
	Replicas        int // at most 16
	Heartbeat       time.Duration
	ElectionTimeout time.Duration // a follower waits for between one and two of these
}

// Majority is how many replicas elect a leader or commit an entry.
func (c Config) Majority() int { return c.Replicas/2 + 1 }

// A Host runs one replica, whose log holds commands of type C.
type Host[C any] interface {
	Now() time.Duration
	// Uniform returns a random number from 0 up to 1.
	Uniform() float64
	// Send must copy the message's entries, and may lose, delay or reorder messages.
	Send(m Message[C])
	// Apply is given each committed entry once, in order.
	Apply(index int64, e Entry[C])
	// Confirmed tells a leader that it may answer the reads of a round, and of those before.
	Confirmed(round int64)
	// Changed tells of a new role, term or vote.
	Changed()
}

// A Role is a replica's part in its term.
type Role uint8

// A follower that hears no leader asks as a pre-candidate whether it could win, and only then stands as a candidate.
const (
	Follower Role = iota
	PreCandidate
	Candidate
	Leader
)

const nobody = -1

// A Replica is one member of a group.
type Replica[C any] struct {
	config Config
	host   Host[C]
	id     int

	// These outlive a crash.
	term      int64
	votedFor  int
	log       log[C]
	committed int64

	role     Role
	leader   int           // that it has heard from in this term
	heardAt  time.Duration // when its wait for a leader began
	patience time.Duration // the length of that wait
	granted  set           // in its own election
	refused  set
	leadership
}

// A set has a bit for each replica.
type set uint16

func (s *set) add(id int) { *s |= 1 << id }
func (s set) len() int    { return bits.OnesCount16(uint16(s)) }

// Start makes a replica of a group that has just elected replica 0 for term 1, so that a run does not begin with an election.
func (r *Replica[C]) Start(config Config, id int, host Host[C]) {
	*r = Replica[C]{config: config, host: host, id: id, term: 1, votedFor: 0, log: log[C]{baseTerm: 1}}
	r.followers = make([]progress, config.Replicas)
	r.reset(Follower, 0)
	if id == 0 {
		r.role = Leader
		r.startLeading(true)
		// It has led for a while, so its clocks are at no special point.
		r.nextHeartbeat -= r.randomShare(config.Heartbeat)
		r.nextQuorumCheck += r.randomShare(config.ElectionTimeout)
	}
}

// Restart forgets all that a crash loses.
func (r *Replica[C]) Restart() { r.follow(r.term, nobody) }

// Role returns what the replica takes itself to be.
func (r *Replica[C]) Role() Role { return r.role }

// Term returns the latest that the replica knows of.
func (r *Replica[C]) Term() int64 { return r.term }

// VotedFor returns the replica that has this one's vote in its term, if any has.
func (r *Replica[C]) VotedFor() (id int, hasVoted bool) { return r.votedFor, r.votedFor != nobody }

// Due returns when Tick next has something to do, unless a message comes first.
func (r *Replica[C]) Due() time.Duration {
	if r.role == Leader {
		return min(r.nextHeartbeat, r.nextQuorumCheck)
	}
	return r.heardAt + r.patience
}

// Tick does whatever is due.
func (r *Replica[C]) Tick() {
	switch {
	case r.host.Now() < r.Due():
	case r.role == Leader:
		r.tickLeader()
	default:
		r.askForPreVotes()
	}
}

// Step takes a message.
func (r *Replica[C]) Step(m *Message[C]) {
	if !r.agreeOnTerm(m) {
		return
	}
	switch m.Kind {
	case PreVote, Vote:
		r.vote(m)
	case PreVoteReply, VoteReply:
		r.countVote(m)
	case Append:
		r.hearLeader(m.From)
		r.takeEntries(m)
	case Heartbeat:
		r.hearLeader(m.From)
		r.commitTo(m.Commit)
		r.send(Message[C]{Kind: HeartbeatReply, To: m.From, Term: r.term, Round: m.Round})
	case TimeoutNow:
		r.askForVotes(true)
	case AppendReply, HeartbeatReply:
		if r.role == Leader {
			r.hearFollower(m)
		}
	}
}

// agreeOnTerm moves on to a message's term if that is later, and reports whether the message is worth reading.
func (r *Replica[C]) agreeOnTerm(m *Message[C]) bool {
	switch {
	case m.Term == r.term:
		return true
	case m.Term < r.term:
		r.answerOldTerm(m)
		return false
	case (m.Kind == PreVote || m.Kind == Vote) && !m.IsAsked && r.trustsLeader():
		return false
	case m.Kind == PreVote, m.Kind == PreVoteReply && !m.Refused:
		return true // its term is one that has yet to begin
	}
	r.follow(m.Term, nobody)
	return true
}

// answerOldTerm tells a deposed leader, or a pre-candidate that is behind, of the present term.
func (r *Replica[C]) answerOldTerm(m *Message[C]) {
	switch m.Kind {
	case Append, Heartbeat:
		r.send(Message[C]{Kind: TermIsOver, To: m.From, Term: r.term})
	case PreVote:
		r.send(Message[C]{Kind: PreVoteReply, To: m.From, Term: r.term, Refused: true})
	}
}

func (r *Replica[C]) send(m Message[C]) {
	m.From = r.id
	r.host.Send(m)
}

func (r *Replica[C]) randomShare(of time.Duration) time.Duration {
	return time.Duration(float64(of) * r.host.Uniform())
}

// reset takes up a role, with a new random wait for a leader.
func (r *Replica[C]) reset(role Role, leader int) {
	timeout := r.config.ElectionTimeout
	r.role, r.leader = role, leader
	r.heardAt, r.patience = r.host.Now(), timeout+r.randomShare(timeout)
	r.granted, r.refused = 0, 0
}
