package raft

import (
	"slices"
	"time"
)

// A leader sends no more to a follower that has this many entries on their way, and puts at most so many in one append.
const (
	mostInFlight = 32768
	mostInAppend = 256
)

// leadership is what a replica keeps while it leads.
type leadership struct {
	followers       []progress // by replica; its own is unused
	heard           set        // since the last quorum check
	nextHeartbeat   time.Duration
	nextQuorumCheck time.Duration
	round           int64 // of reads: the latest that has begun
	confirmed       int64 // and the latest that a majority has answered
}

// progress is what a leader knows of one follower.
type progress struct {
	match int64 // the follower's log agrees with the leader's up to here
	sent  int64 // the next append follows this entry
	round int64 // the latest that it has answered

	// Until an append is accepted the leader probes: it sends one, and waits for the reply or for a heartbeat's.
	probing, awaitsProbe bool
}

// lead begins with an entry of its own term, since only such an entry can commit those of earlier terms.
func (r *Replica[C]) lead() {
	r.reset(Leader, r.id)
	r.startLeading(false)
	r.host.Changed()
	var none C
	r.Propose(none)
}

func (r *Replica[C]) startLeading(logsAgree bool) {
	now := r.host.Now()
	for id := range r.followers {
		r.followers[id] = progress{sent: r.log.last(), probing: !logsAgree}
	}
	r.heard, r.confirmed = 0, r.round
	r.nextHeartbeat, r.nextQuorumCheck = now+r.config.Heartbeat, now+r.config.ElectionTimeout
}

func (r *Replica[C]) tickLeader() {
	now := r.host.Now()
	if now >= r.nextQuorumCheck {
		if 1+r.heard.len() < r.config.Majority() {
			r.follow(r.term, nobody)
			return
		}
		r.heard, r.nextQuorumCheck = 0, now+r.config.ElectionTimeout
	}
	if now >= r.nextHeartbeat {
		r.nextHeartbeat = now + r.config.Heartbeat
		r.sendHeartbeats()
	}
}

func (r *Replica[C]) sendHeartbeats() {
	for id, p := range r.followers {
		if id != r.id {
			r.send(Message[C]{Kind: Heartbeat, To: id, Term: r.term, Commit: min(p.match, r.committed), Round: r.round})
		}
	}
}

// NextIndex returns the index that a leader's next proposal gets.
func (r *Replica[C]) NextIndex() int64 { return r.log.last() + 1 }

// Propose adds a command to a leader's log. It is applied once a majority has it, which may be at once, or never.
func (r *Replica[C]) Propose(command C) {
	r.log.entries = append(r.log.entries, Entry[C]{r.term, command})
	r.commit()
	r.appendToAll()
}

// Transfer asks a follower to stand at once, if it has the leader's whole log. It reports whether it has asked.
func (r *Replica[C]) Transfer(to int) bool {
	if r.role != Leader || to == r.id || r.followers[to].match < r.log.last() {
		return false
	}
	r.send(Message[C]{Kind: TimeoutNow, To: to, Term: r.term})
	return true
}

func (r *Replica[C]) appendToAll() {
	for id := range r.followers {
		if id != r.id && !r.followers[id].isPaused() {
			r.sendAppend(id, mostInAppend)
		}
	}
}

func (p *progress) isPaused() bool {
	if p.probing {
		return p.awaitsProbe
	}
	return p.sent-p.match >= mostInFlight
}

// sendAppend may send no entries, which still tells the follower what is committed, and shows whether it has missed any.
func (r *Replica[C]) sendAppend(to, most int) {
	p := &r.followers[to]
	previous := max(p.sent, r.log.base)
	entries := r.log.after(previous)
	entries = entries[:min(len(entries), most)]
	p.sent, p.awaitsProbe = previous, p.probing
	if !p.probing {
		p.sent += int64(len(entries))
	}
	r.send(Message[C]{Kind: Append, To: to, Term: r.term, Index: previous, LogTerm: r.log.termAt(previous), Entries: entries, Commit: r.committed})
}

func (r *Replica[C]) hearFollower(m *Message[C]) {
	r.heard.add(m.From)
	p := &r.followers[m.From]
	switch {
	case m.Kind == HeartbeatReply:
		p.round = max(p.round, m.Round)
		r.confirmReads()
		if p.match < r.log.last() {
			r.sendAppend(m.From, 0) // in case what was sent has been lost
		}
	case !m.Refused:
		r.hearAcceptance(m)
	case m.Index > p.match && (!p.probing || m.Index == p.sent): // any other refusal is out of date
		p.sent = max(r.log.lastPossibleMatch(min(m.Hint, m.Index-1), m.HintTerm), p.match)
		p.probing = true
		r.sendAppend(m.From, mostInAppend)
	}
}

func (r *Replica[C]) hearAcceptance(m *Message[C]) {
	p := &r.followers[m.From]
	p.match = max(p.match, m.Index)
	if p.match >= p.sent {
		p.sent, p.probing = p.match, false
	}
	if r.commit() {
		r.appendToAll()
	}
	for p.sent < r.log.last() && !p.isPaused() {
		r.sendAppend(m.From, mostInAppend)
	}
}

// commit applies the entries that a majority has, if the last of them is of this term. It reports whether there were any.
func (r *Replica[C]) commit() bool {
	index := r.reachedByMajority(r.log.last(), func(p *progress) int64 { return p.match })
	if index <= r.committed || r.log.termAt(index) != r.term {
		return false
	}
	r.commitTo(index)
	r.confirmReads()
	return true
}

// reachedByMajority takes the leader's own value of something, and returns the highest value that a majority has reached.
func (r *Replica[C]) reachedByMajority(own int64, of func(*progress) int64) int64 {
	var room [16]int64
	values := room[:len(r.followers)]
	for id := range values {
		values[id] = of(&r.followers[id])
	}
	values[r.id] = own
	slices.Sort(values)
	return values[len(values)-r.config.Majority()]
}
