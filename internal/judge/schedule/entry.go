package schedule

// A run in the cache. Its recording is an entry of its own, since that is most of its size, and a build that has the
// recording's script in the cache never reads it.

import (
	"context"
	"crypto/sha256"
	"sync"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

type entry struct {
	Result sim.Result // without its accounts; it has its recording only if the cache could not take that

	// Accounts are most of the rest. They stay packed, since only a run that has trouble to explain reads them.
	Accounts cache.Packed[measure.Accounts]
}

func recordingKey(run cache.Key) cache.Key { return sha256.Sum256(append(run[:], "recording"...)) }

// recall returns nil if there is no such entry.
func (r *Runner) recall(key cache.Key) *entry {
	if e := r.recent[key]; e != nil {
		return e
	}
	return cache.Load[entry](r.Store, key)
}

// keep takes a result apart, and saves it.
func (r *Runner) keep(key cache.Key, result *sim.Result) *entry {
	e := &entry{Result: *result}
	accounts := measure.Accounts{"": result.Whole.Accounts}
	e.Result.Recording, e.Result.Whole.Accounts = nil, nil
	for name, window := range e.Result.Windows {
		accounts[name], window.Accounts = window.Accounts, nil
		e.Result.Windows[name] = window
	}
	e.Accounts = cache.Pack(&accounts)
	cache.Save(r.Store, key, e)
	if result.Recording != nil && !cache.Save(r.Store, recordingKey(key), result.Recording) {
		e.Result.Recording = result.Recording
	}
	return e
}

// answer gives a job its results.
func (e *entry) answer(job *measure.Job, store *cache.Store) {
	job.Result = &e.Result
	job.Accounts = sync.OnceValue(func() measure.Accounts { return *e.Accounts.Unpack() })
	job.Recording = func(ctx context.Context) (*sim.Recording, error) { return recordingOf(ctx, job, store) }
}

// recordingOf returns that of a job that has its result, or nil if it was not recorded.
// If the cache has dropped the recording and kept the result, the board is simulated again.
func recordingOf(ctx context.Context, job *measure.Job, store *cache.Store) (*sim.Recording, error) {
	if job.Result.Recording != nil || !job.Board.Record {
		return job.Result.Recording, nil
	}
	if recording := cache.Load[sim.Recording](store, recordingKey(job.Key)); recording != nil {
		return recording, nil
	}
	result, err := sim.Run(ctx, &job.Board)
	if err != nil {
		return nil, err
	}
	cache.Save(store, recordingKey(job.Key), result.Recording)
	return result.Recording, nil
}
