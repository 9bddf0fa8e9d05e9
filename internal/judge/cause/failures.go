package cause

// Errors, explained by where and why they happened.

import (
	"slices"

	"example.com/loadbook/internal/judge/cause/injected"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

func (x *explainer) byFailures(t measure.Target) (Cause, bool) {
	if t.IsOfPart() && t.Measure == "throughput" {
		return x.byThroughputOfPart(t)
	}
	account := t.Accounts()[t.Subject]
	if t.About().Miss.Better == "higher" && t.With("error_rate").Number() <= noticeable {
		return x.byPace(t, account), true
	}
	if len(account.Failures) == 0 {
		return Cause{}, false
	}
	return x.failing(t, account.Failures, account.Time["failed"]), true
}

// byPace explains a low throughput of requests that do not fail.
func (x *explainer) byPace(t measure.Target, account sim.Account) Cause {
	offered, _ := t.With("offered").Value()
	var rates []string
	for _, name := range t.Run.Flows() {
		flow := t.Run.Sim.Flows[name]
		if flow.Clients == 0 && flow.Sessions == nil && (t.Subject == name || t.Subject == "") {
			rates = append(rates, name+".rate")
		}
	}
	keepsUp := t.Number() > 0.95*offered.Number
	if len(rates) > 0 && keepsUp || len(account.Time["mean"]) == 0 {
		return Cause{Sentences: []string{"The board keeps up with " + t.Requests() + ", but only " + offered.String() + " arrive."}, Settings: rates}
	}
	return x.spending(t, t.Requests(), account.Time["mean"])
}

// byLine explains a part's measure by what happened there to the board's requests.
func (x *explainer) byLine(t measure.Target) (Cause, bool) {
	if !t.IsOfPart() {
		return x.byFailures(t)
	}
	account := t.Accounts()[""]
	failures := slices.DeleteFunc(slices.Clone(account.Failures), func(f sim.Failure) bool { return f.Part != t.Subject })
	if len(failures) > 0 && t.About().Unit == "/s" {
		return x.failing(t.Of(""), failures, account.Time["failed"]), true
	}
	i := slices.IndexFunc(account.Time["mean"], func(s sim.Spent) bool { return s.Part == t.Subject && s.Class == "waiting" })
	if i < 0 || t.Measure == "refused" {
		return Cause{}, false
	}
	return x.spending(t, t.Of("").Requests(), account.Time["mean"][i:i+1]), true
}

// failing explains the commonest of some failures: by the time or the queue behind it, or else by itself.
func (x *explainer) failing(t measure.Target, failures []sim.Failure, spent []sim.Spent) Cause {
	most := failures[0]
	shares, alone := sharesOf(t, failures)
	var c Cause
	switch {
	case most.Kind == sim.FailureThrottled && len(failures) > 1:
		return x.behindThrottle(t, failures, spent)
	case most.Slow && len(spent) > 0:
		timed := t
		if call := callBehind(t, most); len(t.Accounts()[call].Time["failed"]) > 0 && call != "" {
			// Time spent outside the call did not count against its timeout.
			timed, spent = t.Of(call), t.Accounts()[call].Time["failed"]
		}
		c = x.spending(t, timed.Requests()+" that fail", withinAttempts(spent, most))
		if c.Bottleneck == "" { // with no queue behind it, the timeout may just be too short
			c.Settings = slices.Concat(c.Settings, most.Settings)
		}
		if c.Bottleneck == "" && c.held.first().Class == "work" {
			c.Bottleneck = c.held.first().Part
		}
	case len(most.Behind) > 0:
		held := chainOf(most.Behind[0], most.Behind[1:])
		c = causeOf(t, held)
		c.say(background(t, held)...)
	default:
		c = Cause{Sentences: []string{leadOfFailure(t, most)}}
		blameFaults(t, most, &c)
		if alone { // the lead has said it
			shares = ""
		}
	}
	if x.isNewFailure(most) && shares != "" {
		c.Sentences = slices.Insert(c.Sentences, 1, shares)
	}
	if c.Bottleneck == "" && !isSender(t.Run, most.Part) {
		c.Bottleneck = most.Part
	}
	if c.Settings == nil {
		c.Settings = most.Settings
	}
	c.failure = most
	return c
}

// withinAttempts leaves out the pauses between the attempts that timed out, since no timeout runs through those.
func withinAttempts(spent []sim.Spent, timeout sim.Failure) []sim.Spent {
	within := slices.DeleteFunc(slices.Clone(spent), func(s sim.Spent) bool { return isPause(s.Stage) && s.Part == timeout.Part })
	if len(within) == 0 {
		return spent
	}
	return within
}

// sharesOf tells the commonest of some failures, and the next if it comes close. It reports whether the first is all but alone.
func sharesOf(t measure.Target, failures []sim.Failure) (sentence string, alone bool) {
	var total int64
	for _, f := range failures {
		total += f.Count
	}
	share := func(f sim.Failure) float64 { return float64(f.Count) / float64(total) }
	most := failures[0]
	if share(most) >= 0.95 {
		return measure.Capital(t.Requests()) + " that fail do so at " + where(t, most) + ".", true
	}
	sentence = "Of " + t.Requests() + " that fail, " + percent(share(most)) + " do so at " + where(t, most)
	if share(failures[1]) > 0.2 {
		sentence += "; " + percent(share(failures[1])) + " fail at " + where(t, failures[1])
	}
	return sentence + ".", false
}

// callBehind returns the call whose timeout, deadline, throttle, breaker or bulkhead a failure is, or "". A failure is laid to the first part
// of that call, and passed on to its callers, so the call is the innermost that starts there and has met the failure.
func callBehind(t measure.Target, f sim.Failure) string {
	for _, edge := range slices.Backward(t.Run.Edges()) {
		call := t.Run.Sim.Calls[edge.Route]
		hasPolicy := f.Kind == sim.FailureTimeout && call.Timeout > 0 || f.Kind == sim.FailureDeadline && call.Deadline > 0 || f.Kind == sim.FailureThrottled && call.Throttle > 0 ||
			f.Kind == sim.FailureBreakerOpen && call.Breaker != nil || f.Kind == sim.FailureBulkheadFull && call.Bulkhead > 0
		if hasPolicy && call.Path[0] == f.Part && slices.ContainsFunc(t.Accounts()[edge.Route].Failures, isSameFailure(f)) {
			return edge.Route
		}
	}
	return ""
}

// isSameFailure matches a failure in another account.
func isSameFailure(f sim.Failure) func(sim.Failure) bool {
	return func(other sim.Failure) bool {
		return other.Part == f.Part && other.Kind == f.Kind && other.Why == f.Why
	}
}

// blameFaults adds the faults behind a failure, and what else would relieve it.
func blameFaults(t measure.Target, failure sim.Failure, c *Cause) {
	faults := injected.At(t, failure.Part, func(f sim.Fault) bool {
		switch failure.Kind {
		case sim.FailureDown, sim.FailureNoQuorum:
			return f.Down || injected.Restarts(f)
		case sim.FailureFlaky:
			return f.Flaky > 0
		case sim.FailurePoison:
			return false
		case sim.FailureBreakerOpen:
			return injected.FailsCalls(f) || injected.Slows(f)
		}
		return injected.FailsCalls(f)
	})
	for _, name := range faults {
		f := t.Run.Sim.Faults[name]
		inLead := failure.Kind == sim.FailureDown || failure.Kind == sim.FailureFlaky
		if !inLead || injected.IsPartial(f) || f.From > 0 || f.To > 0 || injected.Restarts(f) { // else there is no node or time to add
			c.say(injected.InWords(t, []string{name})...)
		}
	}
	c.Settings, c.Faults = slices.Concat(failure.Settings, faults), faults
	if hasSmallBucket(t, failure) {
		c.Settings = slices.Insert(c.Settings, 0, failure.Part+".burst")
	}
	if hasHastyRedelivery(t, failure) {
		c.Settings = append(c.Settings, t.Subject+".redeliver.backoff")
	}
}

// where completes "requests fail at ...".
func where(t measure.Target, f sim.Failure) string {
	part, call := label(t.Run, f.Part), callBehind(t, f)
	switch {
	case call == "":
		return part + ", " + f.Why
	case f.Kind == sim.FailureBreakerOpen:
		return part + ", which the open breaker of " + label(t.Run, call) + " had cut off"
	case f.Kind == sim.FailureDeadline:
		return part + ", where " + label(t.Run, call) + " passed its deadline"
	case f.Kind == sim.FailureThrottled:
		return part + ", from which the throttle of " + label(t.Run, call) + " had held them back"
	case f.Kind == sim.FailureBulkheadFull:
		return part + ", for which the bulkhead of " + label(t.Run, call) + " was full"
	}
	return part + ", where " + label(t.Run, call) + " timed out"
}
