// Package cut says when the network between two places is cut. It knows no request or node.
//
// A board states its cuts beforehand, so a message's fate is known as it is sent.
package cut

import (
	"math"
	"slices"
	"time"
)

// A Place is where a message starts or ends: a node of a part, or users, which are in no part.
type Place struct {
	Part         string
	Node, Region int32
}

// Nowhere is the region of what is in none, and the node of what is not one.
const Nowhere = -1

// A Cut separates some places from the rest for a time.
type Cut struct {
	From, To time.Duration
	Part     string // "" for all that is in the region
	Nodes    []int  // nil for all of the part's
	Region   int32  // unless it is Nowhere, only messages that cross its border are lost
}

func (c *Cut) contains(p Place) bool {
	return (c.Part == "" || c.Part == p.Part) && (c.Region == Nowhere || c.Region == p.Region) && (c.Nodes == nil || slices.Contains(c.Nodes, int(p.Node)))
}

func (c *Cut) separates(a, b Place) bool {
	return c.contains(a) != c.contains(b) && (c.Region == Nowhere || a.Region != b.Region)
}

// A Schedule is all the cuts of a run.
type Schedule []Cut

// Separates reports whether two places are separated at any time from one instant to another.
func (s Schedule) Separates(a, b Place, from, to time.Duration) bool {
	for i := range s {
		if c := &s[i]; c.From <= to && from < c.To && c.separates(a, b) {
			return true
		}
	}
	return false
}

// ConnectedAt returns the first instant, from some time on, at which two places are not separated.
func (s Schedule) ConnectedAt(a, b Place, from time.Duration) time.Duration {
	for i := range s {
		if c := &s[i]; c.From <= from && from < c.To && c.separates(a, b) {
			return s.ConnectedAt(a, b, c.To)
		}
	}
	return from
}

// Heals returns when two places are connected again, after the cut that separates them at some time or is the next to.
func (s Schedule) Heals(a, b Place, from time.Duration) time.Duration {
	next := time.Duration(math.MaxInt64)
	for i := range s {
		if c := &s[i]; from < c.To && c.separates(a, b) {
			next = min(next, max(c.From, from))
		}
	}
	return s.ConnectedAt(a, b, next)
}
