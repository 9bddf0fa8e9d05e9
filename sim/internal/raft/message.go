package raft

// A Kind is what a message asks or answers.
type Kind uint8

// The kinds of message.
const (
	PreVote Kind = iota
	PreVoteReply
	Vote
	VoteReply
	Append
	AppendReply
	Heartbeat
	HeartbeatReply
	TermIsOver // answers a leader of an earlier term
	TimeoutNow // a leader that is giving way asks a follower to stand at once
)

// A Message goes from one replica to another.
type Message[C any] struct {
	Kind     Kind
	Refused  bool
	IsAsked  bool // a vote is for a candidate whom the leader has asked to stand
	From, To int
	Term     int64

	// Index and LogTerm name an entry: a candidate's last, or the one before an append's entries. In the reply to an
	// append, Index is the last entry that the follower now shares with the leader, or the one that it could not match.
	Index, LogTerm int64
	// Hint and HintTerm name the last entry that a follower which refuses an append may yet share.
	Hint, HintTerm int64

	Entries []Entry[C]
	Commit  int64
	Round   int64 // of reads, in a heartbeat and its reply
}
