package topology

import (
	"cmp"
	"maps"
	"slices"

	"example.com/loadbook/sim/internal/model"
)

// A Route is a flow or a call: a path, and the calls that its last part then makes.
type Route struct {
	Name     string
	At       []string // where it is written
	Path     []string
	Then     model.Steps
	Op       string
	Keys     *model.Keys
	Size     model.Bytes
	ReadFrom string
	Priority int
	Weight   float64 // 1 if it is left out
	Add      int64
	Update   string
	Call     *model.Call     // nil for a flow
	Sessions *model.Sessions // nil unless it is a flow of them

	Used          bool // some flow leads to it
	InSaga        bool // it is a call with an undo, or such a call leads to it
	Reads, Writes bool
}

// Last returns the part at which the path ends.
func (r *Route) Last() string { return r.Path[len(r.Path)-1] }

// ReadsFirst reports whether a route's writes go by what their request last read.
func (r *Route) ReadsFirst() bool { return r.Update == model.Blind || r.Update == model.IfUnchanged }

// A Visit is a route's arrival at one part of its path.
type Visit struct {
	Route *Route
	Step  int
	Traffic
}

// IsLast reports whether the path ends here.
func (v *Visit) IsLast() bool { return v.Step == len(v.Route.Path)-1 }

// Traffic says what can be true of the requests at some point.
type Traffic struct {
	Reads, Writes bool
	Unkeyed       bool
	Sized         bool
	Batched       bool
	TriedAgain    bool // it may be a retry or a hedge
	Repeated      bool // it, or any request above it, may be
	Stoppable     bool // it may have a deadline, or be cancelled
}

func (t Traffic) or(u Traffic) Traffic {
	return Traffic{
		t.Reads || u.Reads, t.Writes || u.Writes, t.Unkeyed || u.Unkeyed, t.Sized || u.Sized, t.Batched || u.Batched,
		t.TriedAgain || u.TriedAgain, t.Repeated || u.Repeated, t.Stoppable || u.Stoppable,
	}
}

// A Topology says where a board's requests can go. It is for one goroutine.
type Topology struct {
	board        *model.Board
	Flows, Calls []*Route // each sorted by name
	callNamed    map[string]*Route
	visits       map[string][]*Visit  // by part
	costs        map[*Route]routeCost // those worked out so far
}

// New passes over names that lead nowhere and over cycles, so that validation can report them.
func New(b *model.Board) *Topology {
	s := &Topology{board: b, callNamed: map[string]*Route{}, visits: map[string][]*Visit{}, costs: map[*Route]routeCost{}}
	for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
		f := b.Flows[name]
		s.Flows = append(s.Flows, &Route{Name: name, At: []string{"traffic", name}, Path: f.Path, Then: f.Then, Op: cmp.Or(f.Op, "write"), Keys: f.Keys, Size: f.Size, ReadFrom: f.ReadFrom,
			Priority: f.Priority, Weight: float64(cmp.Or(f.Weight, 1)), Add: addOf(f.Add), Update: f.Update, Sessions: f.Sessions})
	}
	for _, name := range slices.Sorted(maps.Keys(b.Calls)) {
		c := b.Calls[name]
		s.callNamed[name] = &Route{Name: name, At: []string{"calls", name}, Path: c.Path, Then: c.Then, Op: c.Op, Keys: c.Keys, Size: c.Size, ReadFrom: c.ReadFrom,
			Priority: c.Priority, Weight: float64(cmp.Or(c.Weight, 1)), Add: addOf(c.Add), Update: c.Update, Call: &c}
		s.Calls = append(s.Calls, s.callNamed[name])
	}
	s.markSagas()
	followed := map[entrance]bool{}
	for _, r := range s.Flows {
		s.follow(entrance{r, Traffic{Unkeyed: true}}, followed)
	}
	return s
}

func addOf(add *int64) int64 {
	if add == nil {
		return 1
	}
	return *add
}

// An entrance is one sort of request at the start of a route.
type entrance struct {
	route *Route
	Traffic
}

func (s *Topology) follow(in entrance, followed map[entrance]bool) {
	if followed[in] {
		return
	}
	followed[in] = true
	r, t := in.route, in.Traffic
	if r.Op != "" {
		t.Reads, t.Writes = r.Op == "read", r.Op != "read"
	}
	t.Unkeyed, t.Sized = t.Unkeyed && r.Keys == nil, t.Sized || r.Size > 0
	t.TriedAgain = r.Call != nil && (r.Call.Retries > 0 || r.Call.HedgeAfter > 0)
	if c := r.Call; c != nil {
		t.Stoppable = t.Stoppable && model.IsAwaited(c) || c.Deadline > 0 || c.Cancel
	}
	r.Used, r.Reads, r.Writes = true, r.Reads || t.Reads, r.Writes || t.Writes
	entering := t
	var arriving []Traffic // by step
	for step, name := range r.Path {
		part := s.board.Parts[name]
		if part == nil {
			return
		}
		t.Repeated = t.Repeated || t.TriedAgain
		arriving = append(arriving, t)
		v := s.VisitOf(r, step)
		v.Traffic = v.or(t)
		traits := model.TraitsOf(part)
		t.Batched, t.TriedAgain = t.Batched || traits.Batches, t.TriedAgain && !traits.Detaches || traits.TriesAgain
		t.Stoppable = t.Stoppable && (t.Reads || traits.HoldsSender || !traits.Detaches) || traits.Stops
	}
	t.Repeated = t.Repeated || t.TriedAgain
	for place, made := range s.CallsOf(r) {
		passed := entering
		switch place.List.Field {
		case ListThen:
			passed = t
		case ListUndo:
			passed.Stoppable = false
		case ListDeadLetter:
			passed = arriving[place.List.queue]
			passed.Batched, passed.Stoppable = false, false
		}
		s.follow(entrance{made, passed}, followed)
	}
}

// VisitOf returns a route's arrival at one step of its path.
func (s *Topology) VisitOf(r *Route, step int) *Visit {
	part := r.Path[step]
	for _, v := range s.visits[part] {
		if v.Route == r && v.Step == step {
			return v
		}
	}
	v := &Visit{Route: r, Step: step}
	s.visits[part] = append(s.visits[part], v)
	return v
}

// Routes lists the flows, and then the calls.
func (s *Topology) Routes() []*Route { return slices.Concat(s.Flows, s.Calls) }

// StartsBatched reports whether a route may be made for a whole batch at once.
func (s *Topology) StartsBatched(r *Route) bool {
	return len(r.Path) > 0 && slices.ContainsFunc(s.visits[r.Path[0]], func(v *Visit) bool { return v.Route == r && v.Step == 0 && v.Batched })
}
