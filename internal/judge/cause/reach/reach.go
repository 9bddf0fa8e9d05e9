// Package reach finds the flows, calls and parts that lead to a subject of a run, and those that it leads to.
// It does not know which cause is chosen, and changes no verdict.
package reach

import (
	"slices"

	"example.com/loadbook/internal/judge/measure"
	"example.com/loadbook/sim"
)

// RoutesTo returns the first edge of each flow and call that leads to a subject, the nearest first.
func RoutesTo(r *measure.Run, subject string) []sim.Edge {
	edges := r.Edges()
	var routes []string
	add := func(route string) {
		if route != "" && !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
	}
	for _, edge := range edges {
		if subject == "" || edge.To == subject || edge.Route == subject || edge.First && edge.Caller == "" && edge.From == subject {
			add(edge.Route)
		}
	}
	var firsts []sim.Edge
	for i := 0; i < len(routes); i++ {
		for _, edge := range edges {
			if edge.Route == routes[i] {
				add(edge.Caller)
			}
		}
		first := slices.IndexFunc(edges, func(edge sim.Edge) bool { return edge.Route == routes[i] && edge.First })
		if first >= 0 {
			firsts = append(firsts, edges[first])
		}
	}
	return firsts
}

// RoutesFrom lists a flow or a call, and all the calls below it.
func RoutesFrom(r *measure.Run, route string) []string {
	edges, routes := r.Edges(), []string{route}
	for i := 0; i < len(routes); i++ {
		for _, edge := range edges {
			if edge.Caller == routes[i] && !slices.Contains(routes, edge.Route) {
				routes = append(routes, edge.Route)
			}
		}
	}
	return routes
}

// PartsAfter lists, in the order of their names, the parts that a flow or a call leads to, or for "" all of them.
func PartsAfter(r *measure.Run, subject string) []string {
	if subject == "" {
		return slices.Sorted(slices.Values(r.Parts()))
	}
	var parts []string
	routes := RoutesFrom(r, subject)
	for _, edge := range r.Edges() {
		if slices.Contains(routes, edge.Route) {
			parts = append(parts, edge.To)
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// PartsBefore lists the parts that some routes pass on their way to a part or a call, the nearest first.
func PartsBefore(r *measure.Run, subject string, routes []sim.Edge) []string {
	hops, reached := hopsOf(r, routes), []string{subject}
	for i := 0; i < len(reached); i++ {
		for _, hop := range hops {
			leadsThere := hop.To == reached[i] || hop.Route == reached[i] && hop.First
			if leadsThere && !slices.Contains(reached, hop.From) {
				reached = append(reached, hop.From)
			}
		}
	}
	return reached[1:]
}

// hopsOf returns every hop of some routes.
func hopsOf(r *measure.Run, routes []sim.Edge) []sim.Edge {
	return slices.DeleteFunc(r.Edges(), func(hop sim.Edge) bool {
		return !slices.ContainsFunc(routes, func(first sim.Edge) bool { return first.Route == hop.Route })
	})
}

// PassesOn reports whether a part has a next part on one of some routes. Its hedges and its fan-out apply to no call that it makes.
func PassesOn(r *measure.Run, part string, routes []sim.Edge) bool {
	return slices.ContainsFunc(hopsOf(r, routes), func(hop sim.Edge) bool { return hop.From == part && hop.Caller == "" })
}

// AwaitingRoutes lists the flows and calls that wait for a call, the nearest first.
func AwaitingRoutes(r *measure.Run, call string) []string {
	edges, routes := r.Edges(), []string{call}
	for i := 0; i < len(routes); i++ {
		for _, edge := range edges {
			if edge.Route == routes[i] && edge.Caller != "" && IsAwaited(r.Sim.Calls[edge.Route]) && !slices.Contains(routes, edge.Caller) {
				routes = append(routes, edge.Caller)
			}
		}
	}
	return routes[1:]
}

// IsAwaited reports whether the caller of a call waits for it.
func IsAwaited(call sim.Call) bool { return call.Wait == nil || *call.Wait }
