package preview

import (
	"context"
	"crypto/rand"
	"sync/atomic"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/output"
)

// A site holds what is being served. One goroutine at a time changes it; any number read it.
type site struct {
	current atomic.Pointer[state]
}

// A state is the site at one moment. It is replaced, never changed.
type state struct {
	version  string       // names the last finished build, even across restarts; "" before the first
	files    output.Files // of the last build that had any
	problems []diag.Problem
	failed   bool // the last build gave no files
	building bool
	replaced chan struct{} // closed when there is a newer state
}

func newSite() *site {
	s := &site{}
	s.current.Store(&state{building: true, replaced: make(chan struct{})})
	return s
}

func (s *site) begin() {
	next := *s.current.Load()
	next.building = true
	s.replace(next)
}

func (s *site) finish(files output.Files, problems []diag.Problem) {
	next := state{version: rand.Text(), files: files, problems: problems, failed: files == nil}
	if next.failed {
		next.files = s.current.Load().files
	}
	s.replace(next)
}

func (s *site) replace(next state) {
	next.replaced = make(chan struct{})
	close(s.current.Swap(&next).replaced)
}

// built waits for the first build to finish. It returns nil if ctx ends before that.
func (s *site) built(ctx context.Context) *state {
	for {
		now := s.current.Load()
		if now.version != "" {
			return now
		}
		select {
		case <-now.replaced:
		case <-ctx.Done():
			return nil
		}
	}
}
