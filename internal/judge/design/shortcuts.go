package design

// Parts that sit on a lawful path, and would still make its work vanish.

import (
	"slices"

	"example.com/loadbook/sim"
)

func (c *inspection) checkShortcuts() {
	for _, r := range routesOf(c.design) {
		for i, name := range r.parts {
			switch part := c.design.Sim.Parts[name].(type) {
			case *sim.Cache:
				c.checkCache(r, name)
			case *sim.Queue:
				c.checkBatch(r, i, part.Batch)
			}
		}
	}
	for _, o := range c.Offers {
		c.checkDataStaysTogether(o)
	}
}

// checkCache keeps an added cache's hits from skipping a write, or from answering another question that has the same key.
func (c *inspection) checkCache(r route, cache string) {
	if c.added[cache] == nil || !c.reads(r) {
		return
	}
	for _, call := range callsBelow(c.design, r.name) {
		if routeOf(c.design, call).op == "write" {
			c.refuse(r.path("path"), "a hit at %s would skip the write %s; put the cache on the path of a read alone", cache, call)
			return
		}
	}
	for _, other := range routesOf(c.design) {
		if slices.Contains(other.parts, cache) && c.reads(other) && mayShareKeys(r, other) && !c.askAlike(r, other, cache) {
			c.refuse(r.path("path"), "%s would give %s the answers of %s; give each a cache of its own", cache, r.name, other.name)
			return
		}
	}
}

func (c *inspection) reads(r route) bool {
	return slices.ContainsFunc(c.design.Edges(), func(e sim.Edge) bool { return e.Route == r.name && e.Read })
}

func mayShareKeys(a, b route) bool {
	return a.keys == nil || b.keys == nil || a.keys.Space == b.keys.Space
}

// askAlike reports whether two routes do the same work behind a cache.
func (c *inspection) askAlike(a, b route, cache string) bool {
	behind := func(r route) []string {
		rest := slices.Clone(r.parts[slices.Index(r.parts, cache):])
		return slices.DeleteFunc(rest, func(name string) bool { return c.added[name] != nil && c.added[name].InPlaceOf.Value == "" })
	}
	return slices.Equal(behind(a), behind(b)) && slices.EqualFunc(a.then, b.then, slices.Equal)
}

// checkBatch lets a batch grow only where each request in it is still worked on.
func (c *inspection) checkBatch(r route, step, batch int) {
	queue := r.parts[step]
	if batch <= c.startingBatch(queue) {
		return
	}
	at := []string{parts, queue, "batch"}
	if len(r.then) > 0 {
		c.refuse(at, "a whole batch from %s would make the call %s only once; lower its batch to %d", queue, r.then[0][0], c.startingBatch(queue))
		return
	}
	for _, name := range r.parts[step+1:] {
		if service, is := c.design.Sim.Parts[name].(*sim.Service); is && service.ItemWork == nil {
			c.refuse(at, "%s would do the work of only one request in each batch from %s; lower its batch to %d", name, queue, c.startingBatch(queue))
			return
		}
	}
}

// startingBatch is that of the starting queue that a queue is, or replaces, and otherwise 1.
func (c *inspection) startingBatch(queue string) int {
	if o := c.added[queue]; o != nil {
		queue = o.InPlaceOf.Value
	}
	if started, is := c.start.Sim.Parts[queue].(*sim.Queue); is {
		return max(started.Batch, 1)
	}
	return 1
}

// checkDataStaysTogether keeps reads from going to a database that their writes never reach.
func (c *inspection) checkDataStaysTogether(o *Offer) {
	if o.InPlaceOf.Value == "" || o.Kind != "store" && o.Kind != "database" {
		return
	}
	standIn := func(r route) string {
		if i := slices.IndexFunc(r.parts, func(name string) bool { return c.added[name] == o }); i >= 0 {
			return r.parts[i]
		}
		return ""
	}
	first := routeOf(c.design, o.On[0].Value)
	for _, name := range o.On[1:] {
		if r := routeOf(c.design, name.Value); standIn(r) != standIn(first) {
			c.refuse(r.path("path"), "%s and %s use the same records, so they must go to the same part", first.name, r.name)
		}
	}
}
