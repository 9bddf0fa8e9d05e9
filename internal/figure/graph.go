package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A graph is a diagram made ready for laying out: every edge runs from an earlier vertex to a later one.
type graph struct {
	vertices []vertex
	edges    []edge
}

type vertex struct {
	Part
	region string   // the name of its outline; a part in several regions has an outline named for them all
	notes  []string // the small lines under its label
	depth  int      // the most edges on a path to it
}

type edge struct {
	from, to int
	labels   []string
	reversed bool // it closes a cycle, so its head is at from
}

func newGraph(d Diagram) graph {
	index := func(name string) int {
		return slices.IndexFunc(d.Parts, func(p Part) bool { return p.Name == name })
	}
	var g graph
	for _, part := range d.Parts {
		g.vertices = append(g.vertices, newVertex(part))
	}
	for _, arrow := range d.Arrows {
		e := edge{from: index(arrow.From), to: index(arrow.To), labels: slices.Clone(arrow.Labels)}
		if e.from < 0 || e.to < 0 {
			continue
		}
		from, to := &g.vertices[e.from], &g.vertices[e.to]
		if from == to {
			from.notes = append(append(from.notes, "calls itself"), e.labels...)
			continue
		}
		for _, trip := range d.RoundTrips {
			if trip.From != trip.To && (trip.From == from.region && trip.To == to.region || trip.From == to.region && trip.To == from.region) {
				e.labels = append(e.labels, "↔ "+trip.Time)
				break
			}
		}
		if g.reaches(e.to, e.from, make([]bool, len(g.vertices))) {
			e.from, e.to, e.reversed = e.to, e.from, true
		}
		g.edges = append(g.edges, e)
	}
	return g.sorted()
}

func newVertex(part Part) vertex {
	v := vertex{Part: part}
	v.Label = cmp.Or(part.Label, part.Name)
	v.notes = slices.DeleteFunc([]string{part.Size, part.Detail}, func(note string) bool { return note == "" })
	nodes := map[string]int{}
	var regions []string
	for i, region := range part.Regions {
		if part.Nodes > 0 && i >= part.Nodes {
			break
		}
		if !slices.Contains(regions, region) {
			regions = append(regions, region)
		}
		nodes[region] += (part.Nodes - i + len(part.Regions) - 1) / len(part.Regions)
	}
	if len(regions) > 1 && part.Nodes > 1 {
		v.notes = append(v.notes, nodesByRegion(regions, nodes)...)
	}
	slices.Sort(regions)
	v.region = strings.Join(regions, ", ")
	return v
}

func nodesByRegion(regions []string, nodes map[string]int) []string {
	counted := func(region string) string {
		if nodes[region] == 1 {
			return "1 node"
		}
		return fmt.Sprint(nodes[region], " nodes")
	}
	if !slices.ContainsFunc(regions, func(region string) bool { return nodes[region] != nodes[regions[0]] }) {
		return []string{counted(regions[0]) + " a region"}
	}
	var notes []string
	for _, region := range regions {
		notes = append(notes, region+": "+counted(region))
	}
	return notes
}

func (g graph) reaches(from, to int, seen []bool) bool {
	seen[from] = true
	return from == to || slices.ContainsFunc(g.edges, func(e edge) bool {
		return e.from == from && !seen[e.to] && g.reaches(e.to, to, seen)
	})
}

// sorted puts each vertex after those that lead to it, and otherwise keeps the author's order.
func (g graph) sorted() graph {
	var result graph
	place := slices.Repeat([]int{-1}, len(g.vertices))
	var visit func(int)
	visit = func(i int) {
		if place[i] >= 0 {
			return
		}
		v := g.vertices[i]
		for _, e := range g.edges {
			if e.to == i {
				visit(e.from)
				v.depth = max(v.depth, result.vertices[place[e.from]].depth+1)
			}
		}
		place[i] = len(result.vertices)
		result.vertices = append(result.vertices, v)
	}
	for i := range g.vertices {
		visit(i)
	}
	for _, e := range g.edges {
		e.from, e.to = place[e.from], place[e.to]
		result.edges = append(result.edges, e)
	}
	slices.SortStableFunc(result.edges, func(a, b edge) int { return a.from - b.from })
	return result
}

// describe says in words what the drawing shows.
func (g graph) describe(title string) string {
	sentences := []string{cmp.Or(strings.TrimSuffix(title, "."), "Diagram")}
	for _, v := range g.vertices {
		facts := append([]string{v.Label}, v.notes...)
		if v.Nodes > 1 {
			facts = append(facts, fmt.Sprintf("%d nodes", v.Nodes))
		}
		if v.region != "" {
			facts = append(facts, "in "+v.region)
		}
		if v.Bottleneck {
			facts = append(facts, "the bottleneck")
		}
		sentences = append(sentences, strings.Join(facts, ", "))
	}
	for _, e := range g.edges {
		if e.reversed {
			e.from, e.to = e.to, e.from
		}
		ends := g.vertices[e.from].Label + " to " + g.vertices[e.to].Label
		sentences = append(sentences, strings.Join(append([]string{ends}, e.labels...), ", "))
	}
	return strings.Join(sentences, ". ") + "."
}
