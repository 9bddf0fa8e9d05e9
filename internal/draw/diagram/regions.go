package diagram

import (
	"cmp"
	"slices"
	"strings"
)

// A part in more regions than this is one box, in an outline named for them all.
const mostRegions = 5

// occupied returns the regions in which the part has a node, or users.
func (p Part) occupied() []string {
	if p.Nodes > 0 {
		return p.Regions[:min(p.Nodes, len(p.Regions))]
	}
	return p.Regions
}

func (p Part) splits() bool { return len(p.occupied()) > 1 && len(p.occupied()) <= mostRegions }

// byRegion returns a vertex for each of the part's regions.
func (p Part) byRegion() []vertex {
	p.Label = cmp.Or(p.Label, p.Name)
	notes := slices.Concat([]string{p.Size, p.Whole}, p.Details)
	if p.splits() {
		notes[1], p.Load = "", Load{} // they are told once, under the drawing
	}
	notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" })
	regions := p.occupied()
	if !p.splits() {
		return []vertex{{Part: p, region: strings.Join(slices.Sorted(slices.Values(regions)), ", "), notes: notes, held: p.Nodes, places: 1}}
	}
	var vertices []vertex
	for i, region := range regions {
		held := (p.Nodes - i + len(regions) - 1) / len(regions)
		vertices = append(vertices, vertex{Part: p, region: region, notes: notes, held: held, place: i, places: len(regions)})
	}
	return vertices
}

// split reports whether the part has other vertices.
func (v vertex) split() bool { return v.places > 1 }

// holds reports whether one of the part's nodes is in this vertex.
func (v vertex) holds(node int) bool { return node%v.places == v.place }

func (v vertex) fullName() string {
	if v.split() {
		return v.Label + " in " + v.region
	}
	return v.Label
}

// reachedFrom returns the vertices of a part that a caller uses, its own region's first.
func (g graph) reachedFrom(caller int, part []int, arrow Arrow) []int {
	i := slices.IndexFunc(part, func(v int) bool { return g.vertices[v].region == g.vertices[caller].region })
	switch {
	case len(part) > 1 && g.vertices[part[0]].Replicas > 0:
		nearby := i >= 0 && g.vertices[part[i]].holdsEveryShard()
		return slices.DeleteFunc(slices.Clone(part), func(v int) bool { return !g.vertices[v].serves(arrow, !nearby || v == part[i]) })
	case i < 0:
		return part
	case !g.vertices[part[i]].Gathers:
		return part[i : i+1]
	}
	return slices.Concat(part[i:i+1], part[:i], part[i+1:])
}

// serves reports whether the replicas in this vertex get some of an arrow's requests, at the start of the run or at its end.
func (v vertex) serves(arrow Arrow, nearest bool) bool {
	leader := v.holdsFirstLeader() || len(v.newLeaders()) > 0
	if v.Leaders == nil || arrow.Writes && leader {
		return true
	}
	return slices.ContainsFunc(arrow.Reads, func(own string) bool {
		switch cmp.Or(own, v.ReadFrom) {
		case "followers":
			return v.holdsNode(func(node int) bool { return node%v.Replicas > 0 })
		case "nearest":
			return nearest
		case "any":
			return true
		}
		return leader
	})
}

func (v vertex) holdsNode(is func(node int) bool) bool {
	for node := v.place; node < v.Nodes; node += v.places {
		if is(node) {
			return true
		}
	}
	return false
}

// holdsFirstLeader reports whether a shard's replica 0 is here, which leads until a failover.
func (v vertex) holdsFirstLeader() bool {
	return v.holdsNode(func(node int) bool { return node%v.Replicas == 0 })
}

// holdsEveryShard relies on a shard's replicas being placed in consecutive regions.
func (v vertex) holdsEveryShard() bool {
	for first := 0; first < v.Nodes; first += v.Replicas {
		if (v.place-first%v.places+v.places)%v.places >= v.Replicas {
			return false
		}
	}
	return true
}

// confineBottleneck leaves the mark on those of a part's vertices that a blamed fault hits, or with no such fault, that requests reach.
func (g graph) confineBottleneck(part []int) {
	blamed := slices.DeleteFunc(slices.Clone(g.vertices[part[0]].Faults), func(f Fault) bool { return !f.Blamed })
	spared := slices.DeleteFunc(slices.Clone(part), func(i int) bool {
		if len(blamed) == 0 {
			return slices.ContainsFunc(g.edges, func(e edge) bool { return e.to == i && !e.reversed || e.from == i && e.reversed })
		}
		v := g.vertices[i]
		return slices.ContainsFunc(blamed, func(f Fault) bool { return v.holdsNode(func(node int) bool { return v.isHit(node, f) }) })
	})
	if len(spared) == len(part) {
		return
	}
	for _, i := range spared {
		g.vertices[i].Bottleneck = false
	}
}

// isHit reports whether a fault hits one of the part's nodes.
func (p Part) isHit(node int, f Fault) bool {
	if f.Region != "" {
		return len(p.Regions) > 0 && p.Regions[node%len(p.Regions)] == f.Region
	}
	return f.Node == AllNodes || f.Node == node
}

// replication returns the edges by which leaders send writes to their followers in other regions: first those of the
// start of the run, and then any that a failover adds. Two regions that send to each other share one edge.
func (g graph) replication(part []int) []edge {
	p := g.vertices[part[0]]
	if p.Leaders == nil {
		return nil
	}
	var edges []edge
	join := func(leader, follower int, label string) {
		from, to := part[leader%len(part)], part[follower%len(part)]
		i := slices.IndexFunc(edges, func(e edge) bool { return e.from == from && e.to == to || e.from == to && e.to == from })
		switch {
		case from == to:
		case i < 0:
			edges = append(edges, edge{from: from, to: to, labels: []string{label}})
		case edges[i].from == to:
			edges[i].labels[0] = "replicates both ways"
		}
	}
	for node := range p.Nodes {
		join(node-node%p.Replicas, node, "replicates")
	}
	for node := range p.Nodes {
		dead := slices.ContainsFunc(p.Faults, func(f Fault) bool { return f.Fatal && p.isHit(node, f) })
		if shard := node / p.Replicas; !dead && shard < len(p.Leaders) {
			join(shard*p.Replicas+p.Leaders[shard], node, "replicates after failover")
		}
	}
	return edges
}

func (d Diagram) roundTrip(from, to string) string {
	for _, trip := range d.RoundTrips {
		if trip.From == from && trip.To == to || trip.From == to && trip.To == from {
			return trip.Time
		}
	}
	return ""
}
