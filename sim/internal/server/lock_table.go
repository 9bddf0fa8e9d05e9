package server

import (
	"example.com/loadbook/sim/internal/base/keyed"
	"example.com/loadbook/sim/internal/machine"
)

// A LockTable has the locks that are held at a node. A record has one only while some write wants it.
type LockTable struct {
	held  keyed.Table[*recordLock]
	spare []*recordLock
}

type recordLock struct {
	Lock
	key int64
}

// Held counts the records that are locked.
func (t *LockTable) Held() int { return t.held.Len() }

// LockOf returns a key's lock in a node's table. It must be acquired at once.
func (s *Server) LockOf(t *LockTable, n *machine.Node, key int64) *Lock {
	slot := t.held.Ensure(key)
	if *slot == nil {
		*slot = s.spareLock(t, n)
		(*slot).key = key
	}
	return &(*slot).Lock
}

func (s *Server) spareLock(t *LockTable, n *machine.Node) *recordLock {
	if last := len(t.spare) - 1; last >= 0 {
		l := t.spare[last]
		t.spare = t.spare[:last]
		return l
	}
	l := new(recordLock)
	s.InitLock(&l.Lock, n)
	l.OnFree = func() {
		t.held.Delete(l.key)
		t.spare = append(t.spare, l)
	}
	return l
}
