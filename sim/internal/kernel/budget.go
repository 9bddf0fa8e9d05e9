package kernel

import (
	"fmt"

	"example.com/loadbook/sim/internal/base/words"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/topology"
)

const (
	eventsPerCheck = 1 << 16
	checksPerWeigh = 16
	// A run is judged by its pace only after this many events, so that a busy start is not mistaken for the whole.
	eventsBeforePace = 5_000_000
)

// Limits are what a run may use.
type Limits struct {
	Progress  func(share float64) // may be nil
	MaxEvents int64
	MaxBytes  int64
}

// A Budget is what a run may use, and what it has used.
type Budget struct {
	Limits
	Events int64 // with other work counted as the events that would take as long

	checks   int
	accounts []*MemoryAccount
	reserved int64 // the sum of the accounts' own
	sources  []*Source
	underWay int // the most requests that there have been at once, roughly
}

// Charge counts a loop as the events that would take about as long.
func (b *Budget) Charge(turns int) { b.Events += int64(turns / 16) }

// A Source is a flow, as the budget sees it.
type Source struct {
	Route    *topology.Route
	Made     int64
	Expected float64 // arrivals in the whole run; 0 with clients
}

// AddSource has the budget follow a flow.
func (b *Budget) AddSource(s *Source) { b.sources = append(b.sources, s) }

// CheckBudget stops a run that has passed its budget, or is bound to. It is a check for [Engine.Run].
func (e *Engine) CheckBudget() {
	b := &e.Budget
	b.checks++
	if b.checks%checksPerWeigh == 0 {
		e.CheckMemory()
	}
	done, made, busiest := e.progress()
	if b.Progress != nil {
		b.Progress(done)
	}
	e.checkCooldown()
	if b.Events < min(eventsBeforePace, b.MaxEvents/10) {
		return
	}
	stop := func(used float64, what string, limit float64) {
		e.Stop(model.Problem{Path: busiest, Limit: true, Message: fmt.Sprintf(
			"at the pace of its first %s %s, this run would pass the limit of %s; shorten the run, or lower the load or the retries",
			words.Grouped(used), what, words.Grouped(limit))})
	}
	switch {
	case float64(made) > done*model.MaxRequests && e.Now < e.End:
		stop(float64(made), "requests", model.MaxRequests)
	case float64(b.Events) > done*float64(b.MaxEvents):
		stop(float64(b.Events), "events", float64(b.MaxEvents))
	}
}

// RequestsMade counts those of all flows.
func (e *Engine) RequestsMade() int64 {
	_, made, _ := e.progress()
	return made
}

// progress returns the share of the run that is done, by the clock or by the arrivals, whichever
// is further on. It also counts the requests made, and says where the flow with the most is written.
func (e *Engine) progress() (done float64, made int64, busiest []string) {
	var most, arrived int64
	expected := 0.0
	for _, s := range e.Budget.sources {
		made += s.Made
		if s.Made >= most {
			most, busiest = s.Made, s.Route.At
		}
		if s.Expected > 0 {
			arrived += s.Made
			expected += s.Expected
		}
	}
	byClock, byArrivals := float64(e.Now)/float64(e.End), float64(arrived)/max(expected, 1)
	return min(max(byClock, byArrivals), 1), made, busiest
}

// budgetPerRequest scales the limit on requests under way with the budget for memory: 1.5 million at 600 MB.
// Their own memory comes on top of that budget.
const budgetPerRequest = 400

// CheckUnderWay is told whenever the requests under way reach a new height.
func (e *Engine) CheckUnderWay(count int) {
	e.Budget.underWay = count
	most := int(e.Budget.MaxBytes / budgetPerRequest)
	if e.Now >= e.End && count >= most/4*3 {
		e.GiveUpOnBacklog()
	}
	if count >= most {
		e.stopForBacklog("more than the limit of " + words.Grouped(float64(most)) + " requests are under way at once; lower the rate, or shorten the round trips and pauses")
	}
}

// stopForBacklog names the longest queue, or gives another reason if none is long.
func (e *Engine) stopForBacklog(otherwise string) {
	w := e.LongestWait()
	if w == nil || w.Len() <= int64(e.Budget.underWay/100) {
		_, _, busiest := e.progress()
		e.Stop(model.Problem{Path: busiest, Message: otherwise, Limit: true})
		return
	}
	e.Stop(model.Problem{Path: []string{"parts", w.Part}, Limit: true, Message: fmt.Sprintf(
		"the queue at %s keeps growing: %s requests wait for %s, and it never catches up; give it more capacity%s",
		w.Part, words.Grouped(float64(w.Len())), w.What, model.BoundAdvice(e.Board.Parts[w.Part], w.Bounds))})
}
