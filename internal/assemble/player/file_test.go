package player

import (
	"math/rand/v2"
	"testing"

	"example.com/loadbook/internal/draw/playback"
)

// Random starts do not compress: each takes about 8 bytes gzipped, so 40,000 are three times the limit.
func TestAHeavyRecordingIsThinnedUntilItFits(t *testing.T) {
	const requests = 40_000
	random := rand.New(rand.NewPCG(1, 2))
	closeUp := playback.CloseUp{OneIn: 1}
	for range requests {
		closeUp.Requests = append(closeUp.Requests, playback.Request{Start: random.Float64()})
	}
	recording := &playback.Recording{CloseUps: []playback.CloseUp{closeUp}}
	ok := newScript(recording) != nil
	kept := recording.CloseUps[0]
	if !ok || kept.OneIn < 4 || kept.OneIn*len(kept.Requests) != requests {
		t.Errorf("fits: %t, with %d requests that are 1 in %d", ok, len(kept.Requests), kept.OneIn)
	}
}
