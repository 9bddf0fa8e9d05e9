package faults

import (
	"slices"
	"time"

	"example.com/loadbook/sim/internal/base/nanos"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/result"
)

// A run ends only when every request has, so a hang with no end needs one. It comes so long after the
// measured time that every caller who would give up has done so. Those who still wait count as unanswered.

// Patience is longer than any caller on a board keeps trying.
func Patience(b *model.Board) time.Duration {
	longest := 0.0
	add := func(deadline, timeout, backoff, maxBackoff time.Duration, retries int) {
		const mostDoublings = 60
		pauses := float64(backoff) * float64(int64(1)<<min(retries, mostDoublings))
		if maxBackoff > 0 {
			pauses = min(pauses, float64(maxBackoff)*float64(retries))
		}
		longest = max(longest, float64(deadline), float64(float64(timeout)*float64(retries+1))+float64(pauses))
	}
	for _, part := range b.Parts {
		if users, isUsers := part.(*model.Users); isUsers {
			add(users.Deadline, users.Timeout, users.Backoff, users.MaxBackoff, users.Retries)
		}
		if queue, isQueue := part.(*model.Queue); isQueue && queue.Redeliver != nil && queue.Redeliver.After > 0 {
			add(0, queue.Redeliver.After, queue.Redeliver.Backoff, queue.Redeliver.MaxBackoff, queue.Redeliver.Attempts-1)
		}
	}
	for _, call := range b.Calls {
		add(call.Deadline, max(call.Timeout, call.HedgeAfter), call.Backoff, call.MaxBackoff, call.Retries)
	}
	return b.Duration + nanos.Round(2*longest)
}

func (t *target) endHangs() {
	isHolding := slices.ContainsFunc(t.Nodes, func(n *machine.Node) bool { return n.Held() > 0 })
	if isHolding && t.LoadGoesOn() {
		t.CutCooldown(result.Failure{Part: t.Name, Kind: result.FailureUnanswered, Why: "where a node had hung, and never answered", Slow: true})
	}
	t.hangsOver = true
	t.update(t.Nodes)
}
