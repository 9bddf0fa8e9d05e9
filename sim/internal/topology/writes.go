package topology

import (
	"cmp"
	"slices"

	"example.com/loadbook/sim/internal/model"
)

// DefersWork reports whether a flow's requests can be answered before all of their work is done: by a queue, or without waiting for a call.
func (s *Topology) DefersWork(flow *Route) bool {
	return s.anyBelow(flow, func(r *Route) bool {
		queues := slices.ContainsFunc(r.Path, func(part string) bool { return model.TraitsOf(s.board.Parts[part]).Detaches })
		return queues && r.Writes || r.Call != nil && !model.IsAwaited(r.Call)
	})
}

// A DeferredWrite is one that a route makes to a store, after the sender of some request above it may have been answered.
type DeferredWrite struct {
	Route *Route
	Store string
}

// DeferredWrites lists those that are sure to follow a route's write, have its key, and go to a store that is read.
func (s *Topology) DeferredWrites(top *Route) []DeferredWrite {
	var writes []DeferredWrite
	seen := map[*Route]bool{}
	var follow func(r *Route, deferred bool)
	follow = func(r *Route, deferred bool) {
		seen[r] = true
		for _, name := range r.Path {
			if deferred && s.IsStore(name) && s.IsRead(name) {
				writes = append(writes, DeferredWrite{r, name})
			}
			deferred = deferred || model.TraitsOf(s.board.Parts[name]).Detaches
		}
		for _, name := range slices.Concat(r.Then...) {
			made := s.callNamed[name]
			isSure := made.Keys == nil && made.Op != "read" && model.Chance(made.Call) == 1
			if isSure && !seen[made] && (deferred || !model.IsAwaited(made.Call)) {
				follow(made, true)
			}
		}
	}
	follow(top, false)
	return writes
}

// MayLeaveReadsStale reports whether a read could miss a write of a route, whose answer carries its version or a promise of one.
func (s *Topology) MayLeaveReadsStale(r *Route) bool {
	name := s.StoreOf(r)
	store, isStore := s.board.Parts[name].(*model.Store)
	if !r.Writes || !isStore {
		return false
	}
	isCache := func(part string) bool { return model.TraitsOf(s.board.Parts[part]).Flushes }
	readsCopies := slices.ContainsFunc(s.Routes(), func(read *Route) bool {
		return read.Reads && (cmp.Or(read.ReadFrom, store.ReadFrom, "leader") != "leader" || slices.ContainsFunc(read.Path, isCache))
	})
	return s.IsRead(name) && (readsCopies || store.Leaderless || store.Failover != nil) || s.DeferredWrites(r) != nil
}

// MayRepeatWrites reports whether a flow leads both to writes and to something that retries, hedges or redelivers.
func (s *Topology) MayRepeatWrites(flow *Route) bool {
	return s.anyBelow(flow, func(r *Route) bool {
		return r.Writes && slices.ContainsFunc(r.Path, s.IsWrittenAgain)
	})
}

// IsWrittenAgain reports whether a write can reach a part more than once.
func (s *Topology) IsWrittenAgain(part string) bool {
	return slices.ContainsFunc(s.visits[part], func(v *Visit) bool { return v.Writes && v.Repeated })
}

// IsIdempotent reports whether making a call again with the same key has no further effect. A service that only makes calls has none of its own.
func (s *Topology) IsIdempotent(call *Route) bool {
	isGuarded := func(r *Route) bool {
		return slices.ContainsFunc(r.Path, func(part string) bool { return checksKeys(s.board.Parts[part]) })
	}
	seen := map[*Route]bool{}
	var repeats func(r *Route) bool
	repeats = func(r *Route) bool {
		if seen[r] || !r.Writes || isGuarded(r) {
			return false
		}
		seen[r] = true
		if _, isService := s.board.Parts[r.Last()].(*model.Service); len(r.Then) == 0 || !isService {
			return true
		}
		return slices.ContainsFunc(slices.Concat(r.Then...), func(name string) bool { return repeats(s.callNamed[name]) })
	}
	return !repeats(call)
}

func checksKeys(part model.Part) bool {
	switch p := part.(type) {
	case *model.Service:
		return p.Idempotent
	case *model.Store:
		return p.Idempotent
	}
	return false
}
