package diagram

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/draw/markup"
)

// A nodeRole is a set of facts about one cell of a grid.
type nodeRole uint8

const (
	present nodeRole = 1 << iota
	leads
	follows
	hit
	elsewhere // the node is in another region
	omitted   // the cell stands for nodes that are not drawn
)

const (
	cellSide, cellPitch   = 8, 12
	mostColumns, mostRows = 9, 5
	mostFaults            = 3 // that one box describes
)

// A grid pictures a part's nodes: a column for each shard and a row for each replica, or else one row.
type grid struct{ cells [][]nodeRole }

// grid returns an empty grid for a part whose nodes are all alike.
func (v vertex) grid() grid {
	faulty := v.faultyNodes()
	if v.Nodes < 2 || v.Replicas == 0 && len(faulty) == 0 {
		return grid{}
	}
	height := max(v.Replicas, 1)
	if height == v.Nodes {
		height = 1 // a lone shard's replicas lie side by side
	}
	notable := slices.Concat(faulty, v.newLeaders())
	var notableColumns, notableRows []int
	for _, node := range notable {
		notableColumns, notableRows = append(notableColumns, node/height), append(notableRows, node%height)
	}
	var g grid
	columns := sample(v.Nodes/height, mostColumns, notableColumns)
	for _, row := range sample(height, mostRows, notableRows) {
		var cells []nodeRole
		for _, column := range columns {
			if row < 0 || column < 0 {
				cells = append(cells, omitted)
			} else {
				cells = append(cells, v.roleOf(column*height+row, faulty))
			}
		}
		g.cells = append(g.cells, cells)
	}
	return g
}

func (v vertex) roleOf(node int, faulty []int) nodeRole {
	if !v.holds(node) {
		return elsewhere
	}
	role := present
	if v.Replicas > 1 && len(v.Leaders) > 0 {
		if v.Leaders[node/v.Replicas] == node%v.Replicas {
			role |= leads
		} else {
			role |= follows
		}
	}
	if slices.Contains(faulty, node) {
		role |= hit
	}
	return role
}

// sample chooses at most room of the numbers below count: the notable ones, and then the lowest. Each gap is a -1.
func sample(count, room int, notable []int) []int {
	chosen := map[int]bool{}
	withGaps := func() []int {
		var list []int
		next := 0
		for _, n := range slices.Sorted(maps.Keys(chosen)) {
			if n > next {
				list = append(list, -1)
			}
			list, next = append(list, n), n+1
		}
		if next < count {
			list = append(list, -1)
		}
		return list
	}
	candidates := slices.Clone(notable)
	for n := range min(count, room) {
		candidates = append(candidates, n)
	}
	for _, n := range candidates {
		if chosen[n] {
			continue
		}
		chosen[n] = true
		if len(withGaps()) > room {
			delete(chosen, n)
		}
	}
	return withGaps()
}

func (v vertex) faultyNodes() []int {
	var nodes []int
	for _, f := range v.Faults {
		if f.Node >= 0 && f.Node < v.Nodes && v.holds(f.Node) {
			nodes = append(nodes, f.Node)
		}
		nodes = append(nodes, v.nodesIn(f.Region)...)
	}
	return nodes
}

// nodesIn returns the nodes of this vertex that are in a region. Nodes are placed in the regions round-robin.
func (v vertex) nodesIn(region string) []int {
	if !slices.Contains(v.Regions, region) {
		return nil
	}
	var nodes []int
	for node := v.place; node < v.Nodes; node += v.places {
		if v.Regions[node%len(v.Regions)] == region {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// newLeaders returns the nodes that have taken over from their shard's first replica.
func (v vertex) newLeaders() []int {
	var nodes []int
	for shard, replica := range v.Leaders {
		if node := shard*v.Replicas + replica; replica > 0 && v.holds(node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// nodeName counts from 0, as a fault's node does.
func (v vertex) nodeName(node int) string {
	switch {
	case v.Replicas == 1:
		return "shard " + strconv.Itoa(node)
	case v.Replicas == v.Nodes:
		return "replica " + strconv.Itoa(node)
	case v.Replicas > 1:
		return fmt.Sprintf("shard %d, replica %d", node/v.Replicas, node%v.Replicas)
	}
	return "node " + strconv.Itoa(node)
}

// faultTexts tells of the faults that hit this vertex.
func (v vertex) faultTexts() []string {
	var texts []string
	for _, f := range v.Faults {
		switch {
		case v.Nodes < 2 && f.Node <= 0, f.Node == NoNode:
			texts = append(texts, f.Text)
		case f.Region != "":
			if len(v.nodesIn(f.Region)) > 0 {
				texts = append(texts, "nodes in "+f.Region+": "+f.Text)
			}
		case f.Node == AllNodes:
			texts = append(texts, "all nodes: "+f.Text)
		case v.holds(f.Node):
			texts = append(texts, v.nodeName(f.Node)+": "+f.Text)
		}
	}
	return texts
}

// firstFaults is faultTexts, cut to what a box has room for.
func (v vertex) firstFaults() []string {
	texts := v.faultTexts()
	if len(texts) <= mostFaults {
		return texts
	}
	return append(texts[:mostFaults-1], "and "+quantity.Counted(len(texts)-mostFaults+1, "more fault"))
}

// failovers tells who leads when the run ends, where that has changed.
func (v vertex) failovers() []string {
	switch nodes := v.newLeaders(); len(nodes) {
	case 0:
		return nil
	case 1:
		return []string{v.nodeName(nodes[0]) + " leads at the end"}
	default:
		return []string{quantity.Counted(len(nodes), "new leader") + " at the end"}
	}
}

func (g grid) has(role nodeRole) bool {
	return slices.ContainsFunc(slices.Concat(g.cells...), func(cell nodeRole) bool { return cell&role != 0 })
}

func (g grid) size() (width, height int) {
	if g.cells == nil {
		return 0, 0
	}
	return len(g.cells[0])*cellPitch - (cellPitch - cellSide), len(g.cells)*cellPitch + 2
}

// write draws the cells as one path for each look.
func (g grid) write(m *markup.Builder, left, top int) {
	const square, cross = "h8v8h-8z", "m-1-1l10 10m0-10l-10 10"
	for _, look := range []struct {
		role         nodeRole
		class, shape string
	}{
		{present, "node", square},
		{leads, "node leader", square},
		{hit, "node halo", cross},
		{hit, "node hit", cross},
		{elsewhere, "node away", "m3 3h2v2h-2z"},
		{omitted, "node gap", "m0 4h.1m3.9 0h.1m3.9 0h.1"},
	} {
		var path markup.Builder
		for row, cells := range g.cells {
			for column, cell := range cells {
				if cell&look.role != 0 {
					path.Printf("M%d %d%s", left+column*cellPitch, top+row*cellPitch, look.shape)
				}
			}
		}
		if path.Len() > 0 {
			m.Printf(`<path class="%s" d="%s"/>`, look.class, path.String())
		}
	}
}
