package sim

import (
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"example.com/loadbook/internal/field"
)

// Validate returns the reasons why a board cannot be run. It takes no noticeable time.
func (b *Board) Validate() []Problem {
	var found []Problem
	c := checker{board: b, found: &found}
	// Each stage relies on the ones before it.
	for _, stage := range []func(){
		func() { c.checkRanges(reflect.ValueOf(b), field.Field{}) },
		c.checkCounts,
		c.checkSettings,
		c.checkClients,
		c.checkSize,
	} {
		if stage(); len(found) > 0 {
			break
		}
	}
	return found
}

func (c checker) checkCounts() {
	b := c.board
	counts := map[string]int{"parts": len(b.Parts), "traffic": len(b.Flows), "windows": len(b.Windows), "faults": len(b.Faults), "regions": len(b.regions())}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] > maxNames {
			c.from(name).limit("the board has %d entries in %s, but the limit is %d", counts[name], name, maxNames)
		}
	}
	if len(b.Flows) == 0 {
		c.from("traffic").problem("a board needs a flow of traffic")
	}
	if b.Duration == 0 {
		c.from("duration").problem("duration must be above zero")
	}
}

func (c checker) checkSettings() {
	b := c.board
	for _, name := range slices.Sorted(maps.Keys(b.Flows)) {
		if _, taken := b.Parts[name]; taken || name == "" {
			c.from("traffic", name).problem("a flow needs a name that no part has")
		}
		b.Flows[name].check(c.from("traffic", name))
	}
	for _, name := range slices.Sorted(maps.Keys(b.Parts)) {
		c.name = name
		b.Parts[name].check(c.from("parts", name))
	}
	for _, name := range slices.Sorted(maps.Keys(b.Faults)) {
		b.Faults[name].check(c.from("faults", name))
	}
	for _, name := range slices.Sorted(maps.Keys(b.Windows)) {
		if w := b.Windows[name]; w[0] >= w[1] {
			c.from("windows", name).problem("a window must end after it starts")
		} else if w[1] > b.Duration {
			c.from("windows", name, "1").problem("this window ends after the run, whose duration is %s", b.Duration)
		}
	}
	buckets := 0
	for _, t := range b.Timelines {
		if buckets += t.Buckets; t.From < 0 || t.From >= t.To || t.To > b.Duration || t.Buckets < 1 || t.Log && t.From == 0 {
			c.from().problem("a timeline needs buckets, and must lie within the run; a log one starts after zero")
		}
	}
	if buckets > maxBuckets {
		c.from().limit("this board's timelines have %d buckets, but the limit is %d", buckets, maxBuckets)
	}
	c.checkRegions()
}

func (f Flow) check(c checker) {
	for i, name := range f.Path {
		part, known := c.board.Parts[name]
		_, isUsers := part.(*Users)
		switch at := c.in("path", strconv.Itoa(i)); {
		case !known:
			at.unknown(name, slices.Sorted(maps.Keys(c.board.Parts)), "the board has no part %q", name)
		case slices.Index(f.Path, name) < i:
			at.problem("this path visits %s twice; answers find their own way back", name)
		case i == 0 && !isUsers:
			at.problem("a path must start at users, and %s is not of that kind", name)
		case i > 0 && isUsers:
			at.problem("users can only start a path")
		}
	}
	switch s := f.Shape; {
	case len(f.Path) < 2:
		c.in("path").problem("a path needs users and at least one more part")
	case f.Clients > 0 && f.Rate > 0:
		c.in("clients").problem("a flow has a rate or clients, not both")
	case s == nil:
	case f.Clients > 0:
		c.in("shape").problem("a shape multiplies a rate, and this flow has clients")
	case len(s.Points) > 0 && (s.Rise > 0 || s.Hold > 0 || s.Decay > 0 || s.Floor > 0):
		c.in("shape", "points").problem("a shape has points, or else rise, hold, decay and floor")
	case s.Decay > 0 && s.Rise+s.Hold == 0:
		c.in("shape", "decay").problem("decay needs a rise or a hold, which sets how fast it falls")
	}
}

func (c checker) checkClients() {
	for _, name := range slices.Sorted(maps.Keys(c.board.Flows)) {
		if f := c.board.Flows[name]; f.Clients > 0 && math.IsInf(c.board.clientRate(f), 1) {
			c.from("traffic", name, "clients").problem("this path takes no time, so its clients would send without end; give the users an rtt, or a part some work")
		}
	}
}

// visits yields each flow that passes through a part, and the part's place on its path.
func (b *Board) visits(part string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, flow := range slices.Sorted(maps.Keys(b.Flows)) {
			if step := slices.Index(b.Flows[flow].Path, part); step >= 0 && !yield(flow, step) {
				return
			}
		}
	}
}

func (c checker) visits() iter.Seq2[string, int] { return c.board.visits(c.name) }

// checkRegions wants a round trip between every two regions that the board uses.
func (c checker) checkRegions() {
	network := c.board.Network
	var known, seen []string
	for _, from := range slices.Sorted(maps.Keys(network.RTT)) {
		for _, to := range slices.Sorted(maps.Keys(network.RTT[from])) {
			known = append(known, from, to)
			if back, twice := network.RTT[to][from]; from == to {
				c.from("network", "rtt", from, to).problem("the round trip within a region is local_rtt")
			} else if twice && from > to && back != network.RTT[from][to] {
				c.from("network", "rtt", from, to).problem("the round trip between %s and %s is stated twice, as %s and %s", to, from, back, network.RTT[from][to])
			}
		}
	}
	slices.Sort(known)
	known = slices.Compact(known)
	for _, name := range slices.Sorted(maps.Keys(c.board.Parts)) {
		regions := c.board.Parts[name].placement().Regions
		for i, region := range regions {
			at := c.from("parts", name, "regions", strconv.Itoa(i))
			if slices.Index(regions, region) < i {
				at.problem("%s is listed twice", region)
			} else if len(known) > 0 && !slices.Contains(known, region) {
				at.unknown(region, known, "the network has no round trip for a region %q", region)
			} else if !slices.Contains(seen, region) {
				for _, other := range seen {
					if _, ok := network.between(other, region); !ok {
						at.problem("the network has no round trip between %s and %s; add it under network.rtt", other, region)
					}
				}
				seen = append(seen, region)
			}
		}
	}
}
