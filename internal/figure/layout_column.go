package figure

import (
	"fmt"
	"slices"
)

const (
	columnWidth = 310
	besideIcon  = 46 // where text starts in a box with its icon at the left
)

// column stacks the parts, one to a row, so that any graph fits a phone.
// An arrow that skips rows runs down a lane at the left.
func (g graph) column() drawing {
	lanes, laneCount := g.lanes()
	laneGap := min(12, 84/max(laneCount, 1))
	left, right := 1+laneCount*laneGap, columnWidth-1
	if slices.ContainsFunc(g.vertices, func(v vertex) bool { return v.region != "" }) {
		left, right = left+outlinePad, right-outlinePad
	}
	inlet := left + 24

	d := drawing{width: columnWidth}
	y := 1
	for i, v := range g.vertices {
		incoming := slices.DeleteFunc(slices.Clone(g.edges), func(e edge) bool { return e.to != i })
		slices.Reverse(incoming) // the nearest source first
		if i > 0 {
			y += 10
		}
		turns := make([]int, len(incoming))
		for k, e := range incoming {
			lines := wrapAll(g.labelsAmong(e, len(incoming)), right-inlet-10)
			d.labels = append(d.labels, block{rect{inlet + 10, y, widest(lines, smallFont), len(lines) * lineHeight}, lines})
			turns[k] = y + 7
			y += max(len(lines), 1)*lineHeight + 6
		}
		if v.region != "" && (i == 0 || g.vertices[i-1].region != v.region) {
			lines := wrap(v.region, smallFont, right-inlet-20, 2)
			d.outlines = append(d.outlines, block{rect{left - outlinePad, y, right - left + 2*outlinePad, 0}, lines})
			y += len(lines)*lineHeight + 6
		}
		b := newBox(v, right-left-besideIcon-boxPadding-v.stack(), true)
		b.x, b.y, b.w = left, y+4, right-left
		for k, e := range incoming {
			source := d.boxes[e.from]
			w := wire{fmt.Sprintf("M%d %dV%d", inlet, source.bottom(), b.y-2), arrowhead(inlet, b.y, 0, 1)}
			back := arrowhead(inlet, source.bottom(), 0, -1)
			if e.from != i-1 {
				lane, exit := 1+(laneCount-1-lanes[e.from])*laneGap, source.y+source.h/2
				w.line = fmt.Sprintf("M%d %dH%dq-6 0-6 6V%dq0 6 6 6H%dq6 0 6 6V%d", left, exit, lane+6, turns[k]-6, inlet-6, b.y-2)
				back = arrowhead(left, exit, 1, 0)
			}
			if e.reversed {
				w.head = back
			}
			d.wires = append(d.wires, w)
		}
		d.boxes, y = append(d.boxes, b), b.bottom()
		if v.region != "" {
			outline := &d.outlines[len(d.outlines)-1]
			outline.h = y + outlinePad - outline.y
			if i+1 == len(g.vertices) || g.vertices[i+1].region != v.region {
				y += outlinePad
			}
		}
	}
	d.height = y + 1
	return d
}

// labelsAmong names an arrow's source too, where it merges with others on the way in.
func (g graph) labelsAmong(e edge, merging int) []string {
	if merging == 1 || len(e.labels) == 0 {
		return e.labels
	}
	word := "from "
	if e.reversed {
		word = "to "
	}
	labels := slices.Clone(e.labels)
	labels[0] = word + shorten(g.vertices[e.from].Label, smallFont, 110) + ": " + labels[0]
	return labels
}

// lanes gives each vertex whose arrows skip rows a lane of its own for as long as they run. Lane 0 is the innermost.
func (g graph) lanes() (lanes []int, count int) {
	lanes = make([]int, len(g.vertices))
	var busyFrom []int // by lane
	for i := len(g.vertices) - 1; i >= 0; i-- {
		last := i
		for _, e := range g.edges {
			if e.from == i {
				last = max(last, e.to)
			}
		}
		if last <= i+1 {
			continue
		}
		lanes[i] = slices.IndexFunc(busyFrom, func(row int) bool { return row >= last })
		if lanes[i] < 0 {
			lanes[i], busyFrom = len(busyFrom), append(busyFrom, 0)
		}
		busyFrom[lanes[i]] = i
	}
	return lanes, len(busyFrom)
}
