package cause

// Latencies, explained by where requests spent their time.

import (
	"cmp"
	"slices"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// deciders words the requests that decide each measure of time.
var deciders = map[string]string{
	"p50": "the slower half of ", "p90": "the slowest 10% of ", "p95": "the slowest 5% of ",
	"p99": "the slowest 1% of ", "p999": "the slowest 0.1% of ", "lag": "the slowest 1% of ",
	"ok_p50": "the slower half of ", "ok_p99": "the slowest 1% of ",
}

func (x *explainer) byTime(t measure.Target) (Cause, bool) {
	times := t.Accounts()[t.Subject].Time
	key := t.Measure
	if _, own := times[key]; !own { // a queue's depth follows from its lag
		key = "lag"
	}
	who := deciders[key] + t.Requests()
	if key == "ok_p50" || key == "ok_p99" {
		who += " that succeed"
	}
	if len(times[key]) == 0 && len(times["mean"]) > 0 {
		return Cause{Sentences: []string{"The run followed none of " + who + ", so it cannot say where their time went."}}, true
	}
	if len(times[key]) == 0 {
		return Cause{}, false
	}
	return x.spending(t, who, times[key]), true
}

// spending tells where some requests spent most of their time.
func (x *explainer) spending(t measure.Target, who string, spent []sim.Spent) Cause {
	spent = withSlowedAsOne(spent)
	r, most := t.Run, spent[0]
	held := chainOf(most.Stage, most.Behind)
	c := causeOf(t, held)
	c.share = most.Share
	if x.isNewStage(most.Stage) {
		shares := measure.Capital(who) + " spend " + percent(most.Share) + " of their time " + doing(r, held.first())
		if len(spent) > 1 && spent[1].Share > most.Share/2 && !slices.ContainsFunc(held.stages, isLike(spent[1].Stage)) {
			shares += ", and " + percent(spent[1].Share) + " " + doingNext(r, most.Stage, spent[1].Stage)
		}
		c.say(shares + ".")
	}
	c.say(background(t, held)...)
	return c
}

// withSlowedAsOne adds up the waiting and the work at a part's slowed nodes, which have one cause and are told as one.
func withSlowedAsOne(spent []sim.Spent) []sim.Spent {
	var merged []sim.Spent
	for _, s := range spent {
		i := slices.IndexFunc(merged, func(earlier sim.Spent) bool { return isSlowed(s.Stage) && isLike(s.Stage)(earlier.Stage) })
		if i < 0 {
			merged = append(merged, s)
		} else {
			merged[i].Share += s.Share
		}
	}
	slices.SortStableFunc(merged, func(a, b sim.Spent) int { return cmp.Compare(b.Share, a.Share) })
	return merged
}
