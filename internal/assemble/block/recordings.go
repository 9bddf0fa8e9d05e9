package block

// The recordings that boards, levels and playback blocks play.

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"example.com/loadbook/internal/assemble/output"
	"example.com/loadbook/internal/assemble/player"
	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/read/lesson"
)

// A playable block has runs that a reader can play.
type playable interface {
	// played returns them by the names that the page knows them by, or nil if the author has turned playback off.
	played() map[string]*measure.Run
}

func (b *board) played() map[string]*measure.Run {
	if b.Hidden || !b.Play {
		return nil
	}
	return byName(b.runs)
}

func (l *level) played() map[string]*measure.Run {
	if !l.base.Board.Play {
		return nil
	}
	runs := map[string]*measure.Run{}
	for _, o := range l.outcomes {
		runs[o.name()] = o.Run
	}
	return runs
}

func byName(runs []*measure.Run) map[string]*measure.Run {
	named := map[string]*measure.Run{}
	for _, r := range runs {
		named[r.Name] = r
	}
	return named
}

// AskForRecordings must come before the plan is simulated. Without it, nothing plays.
func (s *Set) AskForRecordings() {
	s.plays = true
	for _, e := range s.entries {
		for _, r := range s.playedBy(e) {
			r.RecordPlayback()
		}
	}
}

// Plays reports whether recordings were asked for.
func (s *Set) Plays() bool { return s.plays }

func (s *Set) playedBy(e *entry) map[string]*measure.Run {
	if p, ok := e.block.(playable); ok && s.plays {
		return p.played()
	}
	return nil
}

// Recordings returns the files that the blocks play, once the set has been evaluated. Its only error is the context's.
func (s *Set) Recordings(ctx context.Context, store *cache.Store, spool *output.Spool) (output.Files, error) {
	stopped := make([]error, len(s.entries))
	parallel.For(s.jobs, len(s.entries), func(i int) {
		e := s.entries[i]
		if e.view == nil || e.recordings != nil {
			return
		}
		var err error
		e.recordings, err = player.FilesOf(ctx, s.playedBy(e), store, spool)
		if err != nil && ctx.Err() != nil {
			stopped[i] = ctx.Err()
		} else if err != nil {
			s.problems.Warnf(e.fence.Source.Start, "%s", err)
		}
	})
	files := output.Files{}
	for _, e := range s.entries {
		for _, file := range e.recordings {
			files[file.Path()] = file.Content
		}
	}
	return files, cmp.Or(stopped...)
}

// Cue is [player.Cue] for a block. One that has problems of its own gives no more.
func (s *Set) Cue(fence *lesson.Block, variant, when string) (time.Duration, error) {
	e := s.byFence[fence]
	b, isBoard := e.block.(*board)
	switch {
	case e.view == nil:
		return 0, nil
	case !isBoard:
		return 0, fmt.Errorf("a link can play a board, but %s is a %s block", fence.Anchor, fence.Kind)
	case !s.plays:
		return 0, fmt.Errorf("%s does not play, since the home page has play: off", fence.Anchor)
	case !b.Play:
		return 0, fmt.Errorf("%s does not play, since it has play: off", fence.Anchor)
	case b.Hidden:
		return 0, fmt.Errorf("%s does not play, since it is hidden", fence.Anchor)
	}
	return player.Cue(b.runs, variant, when)
}
