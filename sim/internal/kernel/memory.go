package kernel

import (
	"fmt"

	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/base/words"
	"example.com/loadbook/sim/internal/model"
)

// A MemoryAccount is the memory that one entry of the board is to blame for.
type MemoryAccount struct {
	engine   *Engine
	at       []string
	reserved int64          // for its meters
	sizes    []func() int64 // of what grows as the run goes on
}

// NewMemoryAccount takes the path of the entry.
func (e *Engine) NewMemoryAccount(at ...string) *MemoryAccount {
	account := &MemoryAccount{engine: e, at: at}
	e.Budget.accounts = append(e.Budget.accounts, account)
	return account
}

// Grows adds something whose size in bytes is asked for now and then.
func (a *MemoryAccount) Grows(size func() int64) { a.sizes = append(a.sizes, size) }

// Watch has some meters note their state at every mark, and reserves the memory for that.
func (a *MemoryAccount) Watch(meters ...stats.Meter) {
	e := a.engine
	for _, m := range meters {
		bytes := m.BytesPerMark() * int64(len(e.Marks))
		a.reserved += bytes
		e.Budget.reserved += bytes
	}
	e.AddMeters(meters...)
	if e.Budget.reserved > e.Budget.MaxBytes && e.err == nil {
		e.CheckMemory()
	}
}

// CheckMemory stops a run that holds too much, and blames the entry that holds the most.
func (e *Engine) CheckMemory() {
	var total, most int64
	var largest *MemoryAccount
	for _, a := range e.Budget.accounts {
		bytes := a.reserved
		for _, size := range a.sizes {
			bytes += size()
		}
		total += bytes
		if bytes > most {
			most, largest = bytes, a
		}
	}
	limit := e.Budget.MaxBytes
	if total <= limit {
		return
	}
	if e.Now >= e.End && total < limit+limit/2 {
		e.GiveUpOnBacklog()
		return
	}
	advice := "use fewer keys, or shorten the run"
	if largest.reserved > most/2 {
		advice = fmt.Sprintf("its figures are kept for each node and row at %s times, so use fewer of those, or fewer buckets in the timelines", words.Grouped(float64(len(e.Marks))))
	}
	e.Stop(model.Problem{Path: largest.at, Limit: true, Message: fmt.Sprintf(
		"this run needs more than the limit of %s MB of memory, and this entry takes the most; %s", words.Grouped(float64(limit)/1e6), advice)})
}
