package spec

// What a part costs, and in which currency.

import (
	"cmp"
	"slices"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
	"example.com/loadbook/internal/read/decode"
	"example.com/loadbook/internal/read/yamltree"
)

// Prices are what a part is billed at. One that is left out is zero.
type Prices struct {
	VCPU, Node    float64 // a month
	Million       float64 // requests
	MillionWrites float64
	PricesWrites  bool    // if not, writes cost what other requests do
	GB            float64 // of billed egress
	BusySecond    float64 // of a node that starts on demand
	Currency      string  // "" if all are zero
}

var priceFields = []string{"price_per_vcpu", "price_per_node", "price_per_million", "price_per_million_writes", "price_per_gb", "price_per_busy_second"}

// Prices returns those of a part of a variant that has no problems.
func (v *Variant) Prices(part string) Prices {
	var p Prices
	byField := []*float64{&p.VCPU, &p.Node, &p.Million, &p.MillionWrites, &p.GB, &p.BusySecond}
	for _, price := range v.prices {
		if price.part == part {
			*byField[slices.Index(priceFields, price.field)] = price.Number
			p.Currency = price.Unit.Currency()
		}
	}
	p.PricesWrites = v.tree.Get("parts").Get(part).Get("price_per_million_writes") != nil
	return p
}

// A price is one that was written, and is not zero.
type price struct {
	quantity.Value
	part, field string
	at          diag.Span
}

// pricesIn lists the prices of a board's or a catalog's parts.
func pricesIn(tree *yamltree.Node) []price {
	var prices []price
	for _, part := range tree.Get("parts").Present() {
		for _, name := range priceFields {
			n := part.Value.Get(name)
			if n == nil {
				continue
			}
			suffix := decode.PerMillionSuffix
			if name == "price_per_busy_second" {
				suffix = decode.PerSecondSuffix
			}
			if value, err := quantity.Parse(suffix.ReplaceAllString(n.Value, "")); err == nil && value.Number != 0 && value.Unit.Currency() != "" {
				prices = append(prices, price{value, part.Key.Value, name, n.At})
			}
		}
	}
	return prices
}

// checkCurrency reports each price that is not in the currency of the first.
func (d *boardDecoder) checkCurrency(prices []price) {
	for _, p := range prices {
		if first := prices[0]; p.Unit.Currency() != first.Unit.Currency() {
			d.Errorf(p.at, "this price is in %s, but %s at %s is in %s; a site uses one currency, so restate one of the two, or remove it with null",
				p.Unit.Currency(), first.field, first.at.Place(), first.Unit.Currency())
		}
	}
}

// Currency returns the one currency of a site's variants, and reports any price in another.
// Where no variant has a price, it is the catalog's, or else "".
func (c *Catalog) Currency(variants []*Variant, problems *diag.List) string {
	used := c.pricesUsed(variants...)
	d := newBoardDecoder(problems, "")
	d.checkCurrency(used)
	return cmp.Or(firstCurrency(used), firstCurrency(pricesIn(c.tree)))
}

// pricesUsed puts the catalog's first, so that a board is told that it differs from the catalog.
func (c *Catalog) pricesUsed(variants ...*Variant) []price {
	var inCatalog, inBoards []price
	for _, v := range variants {
		for _, p := range v.prices {
			if p.at.File == c.File {
				inCatalog = append(inCatalog, p)
			} else {
				inBoards = append(inBoards, p)
			}
		}
	}
	return append(inCatalog, inBoards...)
}

func firstCurrency(prices []price) string {
	if len(prices) == 0 {
		return ""
	}
	return prices[0].Unit.Currency()
}
