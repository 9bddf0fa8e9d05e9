package calls

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/sim/internal/base/draw"
	"example.com/loadbook/sim/internal/base/pool"
	"example.com/loadbook/sim/internal/base/stats"
	"example.com/loadbook/sim/internal/kernel"
	"example.com/loadbook/sim/internal/machine"
	"example.com/loadbook/sim/internal/model"
	"example.com/loadbook/sim/internal/observe"
	"example.com/loadbook/sim/internal/result"
	"example.com/loadbook/sim/internal/routing"
	"example.com/loadbook/sim/internal/topology"
)

// A Directory has a board's named calls.
type Directory struct {
	world     *machine.World
	byName    map[string]*Named
	sequences pool.Pool[sequence]
	undoables pool.Pool[undoable]
	unawaited unawaited
}

// NewDirectory starts the calls of a world whose parts have started. A part that makes calls of its own is then told.
func NewDirectory(w *machine.World) *Directory {
	d := &Directory{world: w, byName: map[string]*Named{}, unawaited: unawaited{w}}
	for _, r := range w.Topology.Calls {
		d.Named(r.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(w.Parts)) {
		if part, makesCalls := w.Parts[name].(interface{ UseCalls(*Directory) }); makesCalls {
			part.UseCalls(d)
		}
	}
	return d
}

// Hops returns the first of a route's hops into some parts, the last of which makes the route's calls.
func (d *Directory) Hops(r *topology.Route, parts []string) *machine.Hop {
	if len(r.Then) == 0 {
		return d.world.NewHops(r, parts, nil)
	}
	return d.world.NewHops(r, parts, d.Steps(r.Name, "call", r.Then))
}

// A Named is one of the board's calls while it runs.
type Named struct {
	Stats observe.RequestStats

	route   *topology.Route
	world   *machine.World
	first   *machine.Hop
	caller  *Caller
	fan     *Fan               // nil for a single copy
	keys    *routing.KeySource // nil if it has its caller's
	chances draw.Stream
	copies  pool.Pool[callCopy]

	onFail, undo *Steps // nil if it has none
	isIdempotent bool

	// These are by segment. The last three are the ways in which a call is stranded.
	fellBack, undone           []int64
	stranded, revoked, unheard []int64
}

// A callCopy is one copy of a named call on its way. It hears the answer before the copy's own waiter does.
type callCopy struct {
	call    *Named
	start   time.Duration
	segment int32
	waiter  machine.Waiter
	request *machine.Request // if it has a fallback
}

// Named returns a call by its name, and starts it if nothing has yet.
func (d *Directory) Named(name string) *Named {
	if n := d.byName[name]; n != nil {
		return n
	}
	w := d.world
	r := w.Topology.Calls[slices.IndexFunc(w.Topology.Calls, func(r *topology.Route) bool { return r.Name == name })]
	n := &Named{route: r, world: w, first: d.Hops(r, r.Path), keys: routing.NewKeySource(w, r), chances: w.Stream(name, "chance")}
	n.Stats = w.NewRequestStats()
	memory := w.NewMemoryAccount(r.At...)
	memory.Grows(n.Stats.Latencies.Bytes)

	c := r.Call
	n.caller = NewCaller(w, name, memory, r.Path[0], Policy{field.Shared[model.RetryPolicy](c), c.HedgeAfter, c.Breaker, c.Bulkhead, c.BulkheadWait})
	n.caller.TimedOut.Why = "where the call " + name + " timed out"
	n.caller.Overdue.Why = "where the call " + name + " passed its deadline"
	n.caller.Picks = new(w.Stream(name, "fan out"))
	n.caller.OnRetry = n.retry
	if copies := w.Board.Copies(*c); copies > 1 {
		n.fan = newCopyFan(c, copies, n.caller, n.makeCopy)
	}
	n.onFail, n.undo = d.Steps(name, "fallback", c.OnFail), d.Steps(name+".undo", "call", c.Undo)
	n.isIdempotent = n.undo != nil && w.Topology.IsIdempotent(r)
	for _, bySegment := range []*[]int64{&n.fellBack, &n.undone, &n.stranded, &n.revoked, &n.unheard} {
		*bySegment = make([]int64, w.Segments())
	}
	d.byName[name] = n
	return n
}

func (n *Named) happens() bool {
	return n.route.Call.Chance == nil || n.chances.Uniform() < model.Chance(n.route.Call)
}

// make sends a request that a part has made for this call. Its answer always comes in a later event.
func (n *Named) make(r *machine.Request) {
	r.Tries = nil
	if n.caller.Cancel {
		r.CancelIfAbandoned()
	}
	if n.route.Op != "" {
		r.Read = n.route.Op == "read"
	}
	if n.route.Priority > 0 {
		r.Priority = int16(n.route.Priority)
	}
	if n.route.Size > 0 {
		r.Size = int64(n.route.Size) * int64(r.Weight)
	}
	if n.fan == nil {
		n.makeCopy(r)
		return
	}
	if n.fan.toEveryShard { // its copies share a key, from which each finds its shard
		n.drawKeys(r)
	}
	n.fan.Out(r, n.first, machine.TellWaiter)
}

func (n *Named) drawKeys(r *machine.Request) {
	if n.keys != nil {
		r.ReplaceKeys(func(int64) int64 { return n.keys.Next() })
	}
}

func (n *Named) makeCopy(r *machine.Request) {
	w := n.world
	if n.fan == nil || !n.fan.toEveryShard {
		n.drawKeys(r)
	}
	n.Stats.Begin(w.Segment)
	w.Began(w.Segment, 1)
	own := n.copies.Get()
	*own = callCopy{call: n, start: w.Now, segment: w.Segment, waiter: r.Waiter}
	r.Waiter = own
	r.BeginAccess()
	if n.onFail == nil {
		n.caller.Call(r)
	} else {
		own.sendPrimary(r)
	}
}

func (n *Named) retry(r *machine.Request) {
	n.Stats.Retry(copyOf(r).segment)
	n.caller.Retry(r)
}

func (own *callCopy) Answered(r *machine.Request) {
	n, waiter := own.call, own.waiter
	r.EndAccess(own.segment)
	ending := &observe.Ending{Segment: own.segment, Start: own.start, End: n.world.Now, Failure: r.Failure, Freshness: r.Freshness, Track: r.Track}
	n.world.Ended(ending)
	n.Stats.End(ending)
	n.copies.Put(own)
	waiter.Answered(r)
}

// Report gives the call's measures.
func (n *Named) Report(s stats.Span, put observe.Put) {
	observe.RequestGroup{&n.Stats}.Report(s, put)
	put("refused", s.PerSecond(n.caller.Refused.Over(s)))
	put("fell_back", float64(s.Sum(n.fellBack)))
	put("undone", float64(s.Sum(n.undone)))
	put("stranded", float64(s.Sum(n.stranded)+s.Sum(n.revoked)+s.Sum(n.unheard)))
}

// Detail adds the call's outcomes, samples and account to a span.
func (n *Named) Detail(s stats.Span, into *result.Span) {
	observe.RequestGroup{&n.Stats}.Detail(s, n.route.Name, n.caller.Hedged.Over(s), into)
	outcomes := into.Outcomes[n.route.Name]
	outcomes.Revoked, outcomes.Unheard = s.Sum(n.revoked), s.Sum(n.unheard)
	into.Outcomes[n.route.Name] = outcomes
}

// Audit checks, after the run, that every copy ended once, and gave back its place in a bulkhead.
func (n *Named) Audit() error {
	if !n.Stats.IsBalanced() {
		return fmt.Errorf("%w: a copy of %s never ended, or ended twice", kernel.ErrInvariant, n.route.Name)
	}
	if n.caller.guards != nil {
		return n.caller.guards.audit()
	}
	return nil
}
