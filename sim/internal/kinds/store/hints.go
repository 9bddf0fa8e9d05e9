package store

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
)

// hints are the writes that a node of a leaderless store missed while it was down or cut off, as in Cassandra's hinted handoff.
type hints struct {
	missed    []*round
	replaying int
}

func (l *leaderless) hint(r *round, n *machine.Node) {
	r.hinted++
	l.owed++
	h := &l.hints[n.Index]
	h.missed = append(h.missed, r)
	if !n.Down {
		l.At(l.Now, func() { l.replayHints(n) })
	}
}

// A withheldHint is for a node that its write's sender cannot reach until some time.
type withheldHint struct {
	round *round
	node  *machine.Node
	until time.Duration
}

// withholdHint takes a leg that has vanished on its way to its node.
func (l *leaderless) withholdHint(r *round, leg *machine.Request) {
	if r.write {
		r.hinted++
		l.owed++
		l.withheld = append(l.withheld, withheldHint{r, leg.Node, leg.CutHealsAt()})
	}
	if r.query == nil {
		leg.ForgetVanished()
	}
}

// releaseHints replays those whose cuts have healed.
func (l *leaderless) releaseHints() {
	held := len(l.withheld)
	l.withheld = slices.DeleteFunc(l.withheld, func(w withheldHint) bool {
		switch h := &l.hints[w.node.Index]; {
		case w.until > l.Now:
			return false
		case w.round.firstAt == kernel.Never:
			w.round.dropHint() // no replica took the write
		default:
			h.missed = append(h.missed, w.round)
		}
		return true
	})
	l.Budget.Charge(held)
	for i := 0; i < len(l.Nodes) && len(l.withheld) < held; i++ {
		l.replayHints(l.Nodes[i])
	}
}

func (l *leaderless) revive(own *shard, replica int) { l.replayHints(own.nodes[replica]) }

// replayHints gives a node the writes that it missed, some at a time.
func (l *leaderless) replayHints(n *machine.Node) {
	h := &l.hints[n.Index]
	for !n.Down && !n.Draining && len(h.missed) > 0 && h.replaying < replayWindow {
		r := h.missed[0]
		h.missed = h.missed[1:]
		if r.firstAt == kernel.Never && r.Unheard == 0 {
			r.dropHint() // no replica took the write
			continue
		}
		task := l.NewBackgroundTask()
		task.Waiter, task.Node, task.Size = (*replayOf)(r), n, r.size
		h.replaying++
		l.workOn(task)
	}
}

// A replayOf is a round as the waiter of a hint on its way through a node's CPU and disk.
type replayOf round

func (p *replayOf) Answered(task *machine.Request) {
	r, n := (*round)(p), task.Node
	l := r.owner
	task.Release()
	h := &l.hints[n.Index]
	h.replaying--
	if n.Down {
		h.missed = append(h.missed, r)
		return
	}
	if l.apply(r.change, n) == nil {
		r.landed(l.Now)
	}
	r.dropHint()
	l.replayHints(n)
}

func (r *round) dropHint() {
	r.hinted--
	r.owner.owed--
	r.endIfDone()
}

func (l *leaderless) settle() {
	for _, h := range l.hints {
		for _, r := range h.missed {
			r.dropHint()
		}
	}
}
