package lab

import (
	"fmt"
	"slices"

	"example.com/loadbook/internal/draw/diagram"
	"example.com/loadbook/internal/draw/verdict"
	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/internal/lab/outline"
)

// A Sketch is the diagram of a board that has not been run.
type Sketch struct {
	HTML  string `json:"html"`  // in which every label is escaped
	Rough bool   `json:"rough"` // the board has errors, so it shows only what leads where
	Shape string `json:"shape"` // the same for two boards with the same boxes and arrows
}

// sketchOf returns nil for a board with too many entities to draw roughly.
func sketchOf(entities []outline.Entity, rehearsal *verdict.Rehearsal) *Sketch {
	rough := roughDiagram(entities)
	sketch := &Sketch{Shape: fmt.Sprint(rough.Parts, rough.Arrows)}
	switch {
	case rehearsal != nil:
		sketch.HTML = rehearsal.Diagram.HTML()
	case entities != nil:
		sketch.HTML, sketch.Rough = rough.HTML(), true
	default:
		return nil
	}
	return sketch
}

// roughDiagram draws whatever the routes say, even where that makes no sense.
func roughDiagram(entities []outline.Entity) diagram.Diagram {
	d := diagram.Diagram{Title: "The board's paths"}
	routes := map[string]outline.Entity{}
	for _, e := range entities {
		if e.Path[0] == "parts" {
			d.Parts = append(d.Parts, diagram.Part{Name: e.Path[1], Label: e.Title, Icon: e.Sort})
		} else if e.Route != nil {
			routes[e.Path[1]] = e
		}
	}
	for _, e := range entities {
		if e.Route == nil || len(e.Route.Parts) == 0 {
			continue
		}
		path := e.Route.Parts
		for i := range path[1:] {
			addArrow(&d, path[i], path[i+1], e)
		}
		for _, name := range slices.Concat(e.Route.Steps...) {
			if call := routes[name]; call.Route != nil && len(call.Route.Parts) > 0 {
				addArrow(&d, path[len(path)-1], call.Route.Parts[0], call)
			}
		}
	}
	return d
}

func addArrow(d *diagram.Diagram, from, to string, route outline.Entity) {
	isPart := func(name string) bool {
		return slices.ContainsFunc(d.Parts, func(p diagram.Part) bool { return p.Name == name })
	}
	if from == to || !isPart(from) || !isPart(to) {
		return
	}
	i := slices.IndexFunc(d.Arrows, func(a diagram.Arrow) bool { return a.From == from && a.To == to })
	if i < 0 {
		i, d.Arrows = len(d.Arrows), append(d.Arrows, diagram.Arrow{From: from, To: to})
	}
	if arrow := &d.Arrows[i]; !slices.Contains(arrow.Routes, route.Path[1]) {
		arrow.Routes, arrow.Labels = append(arrow.Routes, route.Path[1]), append(arrow.Labels, measure.MidSentence(route.Title))
	}
}
