package playback

// The parts of a recording, and the wires between them. Both go by a part's place among those of its run.

import (
	"math"
	"slices"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// A Part is one card in the player.
type Part struct {
	Name     string `json:"name"`
	Label    string `json:"label"`
	Users    bool   `json:"users,omitempty"`
	Slowable bool   `json:"slowable,omitempty"`
	Waiting  Series `json:"waiting,omitempty"`
	Refused  Series `json:"refused,omitempty"`
	InUse    Series `json:"inUse,omitempty"`
	Nodes    []Node `json:"nodes"`
	Omitted  int    `json:"omitted,omitempty"`  // nodes that are not among those
	Replicas int    `json:"replicas,omitempty"` // of each shard, in a store
}

// A Node is one row of a card.
type Node struct {
	Index   int      `json:"index"`
	Region  string   `json:"region,omitempty"`
	Busy    Series   `json:"busy"`
	Queue   []int    `json:"queue"`
	Changes []Change `json:"changes"`
}

// A Change gives a node's state from some time on.
type Change struct {
	At    float64 `json:"at"`
	State string  `json:"state"`
	Leads bool    `json:"leads,omitempty"`
	Cut   bool    `json:"cut,omitempty"`
	// These are left out until a shard's first election.
	Term     int64 `json:"term,omitempty"`
	VotedFor *int  `json:"votedFor,omitempty"`
}

// A Wire is all the traffic from one part to another.
type Wire struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Rate Series `json:"rate"`
	// Vanished is the rate of the requests and answers that a cut swallows. It is left out if there are none.
	Vanished Series `json:"vanished,omitempty"`
	// Shared says that one of its routes reaches the part from elsewhere too, and that the rate counts both.
	Shared bool `json:"shared,omitempty"`
}

func indexOf(parts []sim.RecordedPart, name string) int {
	return slices.IndexFunc(parts, func(p sim.RecordedPart) bool { return p.Name == name })
}

func partsOf(r *measure.Run, recorded *sim.Recording) []Part {
	var parts []Part
	for _, name := range r.Parts() {
		part := Part{Name: name, Label: r.BoxLabel(name), Users: true, Nodes: []Node{}}
		if i := indexOf(recorded.Parts, name); i >= 0 {
			p := recorded.Parts[i]
			part.Users, part.Waiting, part.Refused, part.InUse, part.Omitted = false, p.Waiting, p.Refused, p.NodesInUse, p.Omitted
			_, part.Slowable = r.SettingAt(name + ".vcpu")
			if store, isStore := r.Sim.Parts[name].(*sim.Store); isStore {
				part.Replicas = store.Replicas
			}
			for _, node := range p.Nodes {
				part.Nodes = append(part.Nodes, nodeOf(node, len(r.Part(name).Regions) > 1))
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func nodeOf(recorded sim.RecordedNode, withRegion bool) Node {
	node := Node{Index: recorded.Index, Queue: recorded.Queue}
	if withRegion {
		node.Region = measure.Place(recorded.Region)
	}
	for _, share := range recorded.Busy {
		node.Busy = append(node.Busy, math.Round(share*100)/100)
	}
	for _, change := range recorded.Changes {
		node.Changes = append(node.Changes, changeOf(change))
	}
	return node
}

func changeOf(recorded sim.NodeChange) Change {
	change := Change{At: recorded.At.Seconds(), State: recorded.State, Leads: recorded.Leads, Cut: recorded.Cut}
	if recorded.Term > 1 {
		change.Term = recorded.Term
		if recorded.HasVoted {
			change.VotedFor = &recorded.VotedFor
		}
	}
	return change
}

func longestQueue(parts []Part) int {
	longest := 0
	for _, part := range parts {
		for _, waiting := range part.Waiting {
			if waiting > float64(longest) {
				longest = int(waiting)
			}
		}
		for _, node := range part.Nodes {
			longest = max(longest, slices.Max(node.Queue))
		}
	}
	return longest
}

func wiresOf(r *measure.Run, recorded *sim.Recording) []Wire {
	wires := []Wire{}
	parts, edges := r.Parts(), r.Edges()
	for _, hop := range recorded.Hops {
		sources := sourcesOf(hop, edges)
		for _, source := range sources {
			if source == hop.To {
				continue
			}
			from, to := slices.Index(parts, source), slices.Index(parts, hop.To)
			i := slices.IndexFunc(wires, func(w Wire) bool { return w.From == from && w.To == to })
			if i < 0 {
				i, wires = len(wires), append(wires, Wire{From: from, To: to, Rate: make(Series, len(hop.Rate))})
			}
			wires[i].Shared = wires[i].Shared || len(sources) > 1
			for frame, rate := range hop.Rate {
				wires[i].Rate[frame] += rate
			}
			wires[i].addVanished(hop.Vanished)
		}
	}
	return wires
}

func (w *Wire) addVanished(rates []float64) {
	for frame, rate := range rates {
		if rate == 0 {
			continue
		}
		if w.Vanished == nil {
			w.Vanished = make(Series, len(rates))
		}
		w.Vanished[frame] += rate
	}
}

// sourcesOf lists the parts from which a hop's requests come. A call that several parts make has several.
func sourcesOf(hop sim.RecordedHop, edges []sim.Edge) []string {
	var sources []string
	for _, e := range edges {
		if e.Route == hop.Route && e.To == hop.To && !slices.Contains(sources, e.From) {
			sources = append(sources, e.From)
		}
	}
	return sources
}
