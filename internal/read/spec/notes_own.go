package spec

// Notes on what the simulator never sees: prices, protocols, the nouns of rates, and round trips that were pruned.

import (
	"fmt"
	"slices"
	"strings"

	"example.com/loadbook/sim"
)

func (v *Variant) ownNotes() []sim.Problem {
	return slices.Concat(v.noteNouns(), v.noteParts(), v.noteTrips())
}

func noteAt(path []string, format string, args ...any) sim.Problem {
	return sim.Problem{Path: path, Message: fmt.Sprintf(format, args...)}
}

// noteNouns finds a rate in reads/s on a flow that writes, and the converse.
func (v *Variant) noteNouns() []sim.Problem {
	var notes []sim.Problem
	for _, name := range v.Flows() {
		rate, _ := v.SettingAt("traffic." + name + ".rate")
		said, op := strings.TrimSuffix(strings.ToLower(rate.Unit.Noun()), "s"), v.Sim.Flows[name].Op
		if said == op || said != "read" && said != "write" {
			continue
		}
		why := "its op is " + op
		if v.Written("traffic."+name+".op") == nil {
			why = "a flow without an op writes"
		}
		notes = append(notes, noteAt([]string{"traffic", name, "rate"},
			"the word %q in a rate has no effect, and %s; give the flow %s op: %s, or count %ss/s", rate.Unit.Noun(), why, name, said, op))
	}
	return notes
}

func (v *Variant) noteParts() []sim.Problem {
	var notes []sim.Problem
	edges := v.Edges()
	for _, name := range v.Parts() {
		if !touches(edges, name) {
			continue // the part itself is noted
		}
		isCalled := slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.To == name })
		if !isCalled && v.Part(name).Protocol.Value != "" {
			notes = append(notes, noteAt([]string{"parts", name, "protocol"},
				"protocol has no effect, since it names the arrow into a part and none leads to %s; write it on the part that is called", name))
		}
		if service, isService := v.Sim.Parts[name].(*sim.Service); v.Prices(name).BusySecond > 0 && (!isService || service.OnDemand == nil) {
			notes = append(notes, noteAt([]string{"parts", name, "price_per_busy_second"},
				"price_per_busy_second has no effect, since it is paid by a service with on_demand; give %s that, or price it by the node or the vCPU", name))
		}
		sendsBytes := slices.ContainsFunc(edges, func(e sim.Edge) bool { return e.To == name && e.Read && v.hasSize(e.Route, edges, map[string]bool{}) })
		if !sendsBytes && v.Prices(name).GB > 0 {
			notes = append(notes, noteAt([]string{"parts", name, "price_per_gb"},
				"price_per_gb has no effect, since it is paid on answers to reads, and no read that reaches %s has a size; give one a size, or remove this", name))
		}
	}
	return notes
}

// hasSize reports whether the requests of a flow or a call have a size, their own or their caller's.
func (v *Variant) hasSize(route string, edges []sim.Edge, seen map[string]bool) bool {
	if v.Sim.Flows[route].Size > 0 || v.Sim.Calls[route].Size > 0 {
		return true
	}
	seen[route] = true
	return slices.ContainsFunc(edges, func(e sim.Edge) bool {
		return e.Route == route && e.Caller != "" && !seen[e.Caller] && v.hasSize(e.Caller, edges, seen)
	})
}

func (v *Variant) noteTrips() []sim.Problem {
	var notes []sim.Problem
	regions := v.regions()
	for _, from := range v.layered.Get("network").Get("rtt").Present() {
		for _, to := range from.Value.Keys() {
			ends := []string{from.Key.Value, to}
			if empty := slices.IndexFunc(ends, func(end string) bool { return !slices.Contains(regions, end) }); empty >= 0 {
				notes = append(notes, noteAt([]string{"network", "rtt", from.Key.Value, to},
					"this round trip has no effect, since no part is in %s; add that to a part's regions, or remove this", ends[empty]))
			}
		}
	}
	return notes
}
