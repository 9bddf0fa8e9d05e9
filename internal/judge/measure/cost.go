package measure

// What a run costs in a month.

import (
	"cmp"
	"slices"

	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/sim"
)

// A Charge is one line of a part's bill.
type Charge struct {
	Part   string
	For    string // "vCPUs", "nodes", "busy time", "requests", "writes" or "egress"
	Price  string // the setting that it comes from
	Amount quantity.Value
}

// Charges lists what makes up a target's cost, the largest first. Those of zero are left out.
func (t Target) Charges() []Charge {
	charges := t.Run.charges(t.Span(), t.Subject)
	slices.SortStableFunc(charges, func(a, b Charge) int { return cmp.Compare(b.Amount.Number, a.Amount.Number) })
	return charges
}

// Cost is that of the whole board over the whole run, in the site's currency.
func (r *Run) Cost() quantity.Value { return r.cost(&r.result().Whole, "") }

func (r *Run) cost(span *sim.Span, subject string) quantity.Value {
	total := quantity.Of(0, quantity.Price.In(r.plan.currency))
	for _, charge := range r.charges(span, subject) {
		total = quantity.Of(total.Number+charge.Amount.Number, charge.Amount.Unit)
	}
	return total
}

// charges takes the parts in sorted order, since the order of a sum can move its last digit.
// A rate is billed as if it went on for the whole month.
func (r *Run) charges(span *sim.Span, subject string) []Charge {
	var charges []Charge
	for _, part := range slices.Sorted(slices.Values(r.Parts())) {
		if subject != "" && subject != part {
			continue
		}
		prices := r.Prices(part)
		if prices == (spec.Prices{}) {
			continue
		}
		used := func(measure string) float64 {
			value, _ := r.result().Value(*span, part, measure)
			return value
		}
		bill := func(what, setting string, used, each, price float64) {
			if amount := float64(used * each * price); amount > 0 {
				charges = append(charges, Charge{part, what, setting, quantity.Of(amount, quantity.Price.In(prices.Currency))})
			}
		}
		requests, writes := used("offered"), 0.0
		if prices.PricesWrites {
			writes = used("writes_offered")
		}
		millions := quantity.Month / 1e6 / legsPerRequest(r.result().Portraits[part])
		if prices.VCPU != 0 {
			vcpu, _ := r.SettingAt(part + ".vcpu")
			bill("vCPUs", "price_per_vcpu", used("nodes_in_use"), vcpu.Number, prices.VCPU)
		}
		bill("nodes", "price_per_node", used("nodes_in_use"), 1, prices.Node)
		bill("busy time", "price_per_busy_second", used("busy_nodes"), quantity.Month, prices.BusySecond)
		bill("requests", "price_per_million", requests-writes, millions, prices.Million)
		bill("writes", "price_per_million_writes", writes, millions, prices.MillionWrites)
		bill("egress", "price_per_gb", used("billed_egress"), quantity.Month/1e9, prices.GB)
	}
	return charges
}

// legsPerRequest is above one for replicas without a leader, which are each offered every request.
func legsPerRequest(p sim.Portrait) float64 {
	if p.Leaders != nil {
		return 1
	}
	return float64(max(p.Replicas, 1))
}
