package design

// What an author may not open, or only within limits, since a reader would get something for nothing.

import (
	"slices"
	"strings"

	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/spec"
)

var (
	// speeds say how fast a part is, and not how it is used.
	speeds = []string{
		"work", "latency", "item_work", "spread", "sigma", "contention", "weight", "rtt", "stalls",
		"writes_per_vcpu", "reads_per_vcpu", "row_read", "disk_sync", "query_rate_limit", "replication_delay", "replication_spread",
		"wake_cost", "wake_exponent", "wake_overlap", "work_under_lock", "boot", "provision", "cold_start",
	}
	// load says what a flow asks for.
	load = []string{"rate", "clients", "sessions", "shape", "keys", "op", "poison"}
	// amounts say how much work a request is.
	amounts = []string{"size", "chance", "times", "to", "wait_for", "keys", "op", "add"}
	// records say what a store holds, and which writes it rejects. A rejection is no error, and skips the rest of its request.
	records = []string{"start_value", "floor"}
	// detours name calls that are made in place of others, or after them.
	detours = []string{"on_fail", "undo", "dead_letter"}
	// machines are paid for by the vCPU or the node.
	machines = []string{"vcpu", "nodes", "shards", "replicas"}
	// scalers choose the number of nodes, up to their max.
	scalers = []string{"autoscale", "on_demand"}
	// unpriced is capacity that no price follows.
	unpriced = []string{"entries", "bandwidth", "sockets"}
)

func isSpeed(field string) bool { return slices.Contains(speeds, field) }

func (p *Permission) isLockedByNature() bool {
	first := p.path[0]
	switch {
	case slices.ContainsFunc(p.path, isSpeed):
		return true
	case p.section == flows:
		return slices.Contains(load, first)
	case p.section == parts && isUsers(p.board, p.name):
		return first == "regions" || first == "kind" || first == "use"
	}
	return first == "kind" || first == "use" || slices.Contains(records, first) || strings.HasPrefix(first, "price_")
}

func (r *Rules) checkIsFair(p *Permission, d *decode.Decoder) {
	first, isBounded := p.path[0], p.Choices != nil || p.Max != nil
	switch {
	case p.Choices == nil && p.setsTheWork():
		d.Errorf(p.at, "%s says what work there is to do, so give it a list of choices", p)
	case p.section != parts:
	case slices.Contains(unpriced, first) && !isBounded:
		d.Errorf(p.at, "more %s would cost nothing, so give %s a max or a list of choices", first, p)
	case first == "failover" && p.Choices == nil && p.Min == nil:
		d.Errorf(p.at, "a quicker failover would cost nothing, so give %s a min or a list of choices", p)
	case p.addsMachines() && !isBounded && !r.charges(p), r.scalesFreely(p):
		d.Errorf(p.at, "a larger %s would cost nothing; give the part a price and the level a goal on cost, or give %s a max or a list of choices", p.name, p)
	case first == "regions" && r.hasUsersWithoutRegions():
		d.Errorf(p.at, "users without regions would move wherever %s does; give them regions", p.name)
	case (p.Choices == nil || len(p.path) > 1) && r.omitsSpeed(p) != "":
		d.Errorf(p.at, "a reader who set %s would have no %s to wait for; give the starting part one, or list whole mappings as the choices of %s.%s", p, r.omitsSpeed(p), p.name, first)
	}
}

// setsTheWork reports whether a setting says how much is to be done, and not how.
func (p *Permission) setsTheWork() bool {
	first := p.path[0]
	if slices.Contains(detours, first) {
		return true
	}
	if p.section != parts {
		return slices.Contains(amounts, first)
	}
	// A service's work is the same at each shard however many there are, so a call to every shard does less with fewer.
	return first == "fan_out" || first == "shards" && p.board.Part(p.name).Kind == "service"
}

func (p *Permission) addsMachines() bool {
	return slices.Contains(machines, p.path[0]) || slices.Contains(scalers, p.path[0]) && p.field() == "min"
}

// scalesFreely reports whether a reader could let a part grow by itself without limit, and at no cost.
func (r *Rules) scalesFreely(p *Permission) bool {
	if !slices.Contains(scalers, p.path[0]) || len(p.path) > 1 && p.field() != "max" || p.Choices != nil || r.charges(p) {
		return false
	}
	most := r.permission(p.name, []string{p.path[0], "max"})
	return most == nil || most.Choices == nil && most.Max == nil
}

// charges reports whether the budget limits a part's size.
func (r *Rules) charges(p *Permission) bool {
	prices := p.board.Prices(p.name)
	isPriced := prices.VCPU > 0 || prices.BusySecond > 0 && p.path[0] == "on_demand" || prices.Node > 0 && p.field() != "vcpu"
	return isPriced && slices.ContainsFunc(r.start.Goals, func(g spec.Goal) bool { return g.IsOn("cost") })
}

func (r *Rules) hasUsersWithoutRegions() bool {
	return slices.ContainsFunc(r.start.Parts(), func(name string) bool {
		return isUsers(r.start, name) && len(r.start.Part(name).Regions) == 0
	})
}

// omitsSpeed returns a speed within a mapping that the start lacks, such as autoscale's boot, or "".
func (r *Rules) omitsSpeed(p *Permission) string {
	mapping := p.fullPath()[:3]
	if p.board.Merged().Find(mapping) != nil {
		return ""
	}
	for _, field := range p.slots.below(mapping...) {
		if isSpeed(field) {
			return field
		}
	}
	return ""
}
