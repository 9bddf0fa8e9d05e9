package quantity

import (
	"cmp"
	"fmt"
	"strings"
)

// A Unit says what a number measures and how it is shown.
type Unit struct {
	dimension
	style style
	noun  string // what a rate counts, as in "writes"
	bits  bool   // bytes a second that are shown as bits
}

// A dimension holds the power of each base unit. That of money is a price for a month, so an amount is a price times a time.
type dimension struct {
	time, money, bytes int
	currency           string // "" for USD, and where there is no money
}

// A style tells apart the units that have no dimension.
type style uint8

const (
	plain style = iota
	whole
	percent
	times
)

// The units that settings and measures have. Those of money are in USD; [Unit.In] gives them another currency.
var (
	Number     = Unit{}
	Count      = Unit{style: whole}
	Share      = Unit{style: percent}
	Factor     = Unit{style: times}
	Time       = Unit{dimension: dimension{time: 1}}
	Rate       = Unit{dimension: dimension{time: -1}}
	Size       = Unit{dimension: dimension{bytes: 1}}
	ByteRate   = Unit{dimension: dimension{bytes: 1, time: -1}}
	Price      = Unit{dimension: dimension{money: 1}}
	Money      = Unit{dimension: dimension{money: 1, time: 1}}
	PricePerGB = Unit{dimension: dimension{money: 1, time: 1, bytes: -1}}

	storagePrice = Unit{dimension: dimension{money: 1, bytes: -1}}
)

// Lengths of time, in seconds. A month is a twelfth of a year, or 730 hours, as on a cloud's bill.
const (
	hour  = 3600
	day   = 24 * hour
	year  = 365 * day
	Month = year / 12
)

const defaultCurrency = "USD"

var unitNames = map[Unit]struct{ name, symbol, example string }{
	Number:       {"a plain number", "", "1.5"},
	Count:        {"a whole number", "count", "64"},
	Share:        {"a percentage", "fraction", "80%"},
	Factor:       {"a factor", "x", "10x"},
	Time:         {"a time", "s", "50ms"},
	Rate:         {"a rate", "/s", "3000/s"},
	Size:         {"a size", "B", "2GB"},
	ByteRate:     {"a data rate", "B/s", "80Mbps"},
	Price:        {"a price", "USD/mo", "4 USD/mo"},
	Money:        {"an amount of money", "USD", "0.40 USD"},
	PricePerGB:   {"a price for a GB", "USD/GB", "0.09 USD/GB"},
	storagePrice: {"a price for a GB a month", "USD/GB/mo", "0.02 USD/GB/mo"},
}

// Base returns the unit without what only affects its wording, for comparing with [Rate] and the others.
func (u Unit) Base() Unit {
	u.noun, u.bits = "", false
	return u
}

// Noun returns what a rate was typed as counting, as in "writes", or "".
func (u Unit) Noun() string { return u.noun }

// Is reports whether u is one of the units above, in any wording or currency.
func (u Unit) Is(other Unit) bool { return u.Base().In(defaultCurrency) == other }

// Currency returns the code of the unit's money, or "" if it has none.
func (u Unit) Currency() string {
	if u.money == 0 {
		return ""
	}
	return cmp.Or(u.currency, defaultCurrency)
}

// In returns the unit in a currency.
func (u Unit) In(currency string) Unit {
	u.currency = currency
	if currency == defaultCurrency || u.money == 0 {
		u.currency = ""
	}
	return u
}

// Name describes the unit in a message, as in "a time".
func (u Unit) Name() string {
	if known, ok := unitNames[u.Base().In(defaultCurrency)]; ok {
		return known.name
	}
	return "a number of " + u.Symbol()
}

// Symbol names the base unit, as in "s".
func (u Unit) Symbol() string {
	known, ok := unitNames[u.Base().In(defaultCurrency)]
	symbol := known.symbol
	if !ok {
		symbol = u.dimension.String()
	}
	return strings.Replace(symbol, defaultCurrency, u.Currency(), 1)
}

// Example shows how a value of this unit is typed.
func (u Unit) Example() string {
	return strings.Replace(unitNames[u.Base().In(defaultCurrency)].example, defaultCurrency, u.Currency(), 1)
}

// scale is the size of the unit in which numbers are held, in terms of its dimension. An amount
// is held in its currency, and not in months' prices times seconds, and what is per byte is held per GB.
func (u Unit) scale() float64 {
	switch u.In(defaultCurrency) {
	case Money:
		return Month
	case PricePerGB:
		return Month / 1e9
	case storagePrice:
		return 1 / 1e9
	}
	return 1
}

// times multiplies d by a power of another dimension.
func (d dimension) times(other dimension, power int) dimension {
	d = dimension{d.time + power*other.time, d.money + power*other.money, d.bytes + power*other.bytes, cmp.Or(d.currency, other.currency)}
	if d.money == 0 {
		d.currency = ""
	}
	return d
}

func (d dimension) String() string {
	var factors []string
	for i, power := range []int{d.money, d.bytes, d.time} {
		symbol := []string{"USD/mo", "B", "s"}[i]
		if power == 1 {
			factors = append(factors, symbol)
		} else if power != 0 {
			factors = append(factors, fmt.Sprintf("%s^%d", symbol, power))
		}
	}
	return strings.Join(factors, "·")
}
