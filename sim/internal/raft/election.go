package raft

// trustsLeader reports whether the replica leads, or has heard its leader within an election timeout.
// It then ignores candidates, so that one replica with a bad link cannot depose a leader.
func (r *Replica[C]) trustsLeader() bool {
	return r.role == Leader || r.leader != nobody && r.host.Now()-r.heardAt < r.config.ElectionTimeout
}

// askForPreVotes leaves the term alone, so a replica that is cut off does not come back with a term that ends the leader's.
func (r *Replica[C]) askForPreVotes() {
	r.role, r.leader, r.heardAt = PreCandidate, nobody, r.host.Now()
	r.granted, r.refused = 0, 0
	r.host.Changed()
	r.campaign(Message[C]{Kind: PreVote, Term: r.term + 1})
}

func (r *Replica[C]) askForVotes(isAsked bool) {
	r.term, r.votedFor = r.term+1, r.id
	r.reset(Candidate, nobody)
	r.host.Changed()
	r.campaign(Message[C]{Kind: Vote, Term: r.term, IsAsked: isAsked})
}

func (r *Replica[C]) campaign(ask Message[C]) {
	ask.Index, ask.LogTerm = r.log.last(), r.log.lastTerm()
	for id := range r.config.Replicas {
		if id != r.id {
			ask.To = id
			r.send(ask)
		}
	}
	r.granted.add(r.id)
	r.tally()
}

// vote grants one vote in a term, and only to a candidate whose log has all that this replica's has.
func (r *Replica[C]) vote(m *Message[C]) {
	reply := Message[C]{Kind: VoteReply, To: m.From, Term: m.Term}
	isFree := r.votedFor == m.From || r.votedFor == nobody && r.leader == nobody
	if m.Kind == PreVote {
		reply.Kind, isFree = PreVoteReply, isFree || m.Term > r.term
	}
	switch {
	case !isFree || r.log.isAheadOf(m.Index, m.LogTerm):
		reply.Term, reply.Refused = r.term, true
	case m.Kind == Vote:
		r.votedFor, r.heardAt = m.From, r.host.Now()
		r.host.Changed()
	}
	r.send(reply)
}

func (r *Replica[C]) countVote(m *Message[C]) {
	isAwaited := r.role == Candidate && m.Kind == VoteReply ||
		r.role == PreCandidate && m.Kind == PreVoteReply && (m.Refused || m.Term == r.term+1)
	switch {
	case !isAwaited:
		return
	case m.Refused:
		r.refused.add(m.From)
	default:
		r.granted.add(m.From)
	}
	r.tally()
}

func (r *Replica[C]) tally() {
	majority := r.config.Majority()
	switch {
	case r.granted.len() >= majority && r.role == PreCandidate:
		r.askForVotes(false)
	case r.granted.len() >= majority:
		r.lead()
	case r.refused.len() > r.config.Replicas-majority:
		r.follow(r.term, nobody)
	}
}
