package schedule

// A run in the cache. Its recording is an entry of its own, since that is most of its size, and a build that has the
// recording's script in the cache never reads it.

import (
	"context"
	"crypto/sha256"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

func recordingKey(run cache.Key) cache.Key { return sha256.Sum256(append(run[:], "recording"...)) }

// recall returns nil if there is no such result.
func (r *Runner) recall(key cache.Key) *sim.Result {
	if result := r.recent[key]; result != nil {
		return result
	}
	return cache.Load[sim.Result](r.Store, key)
}

// keep saves a result. Once its recording is in the cache, the result no longer holds it in memory.
func (r *Runner) keep(key cache.Key, result *sim.Result) {
	recording := result.Recording
	result.Recording = nil
	cache.Save(r.Store, key, result)
	if recording != nil && !cache.Save(r.Store, recordingKey(key), recording) {
		result.Recording = recording
	}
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
