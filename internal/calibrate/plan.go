package calibrate

import (
	"math"
	"slices"

	"example.com/loadbook/internal/detmath"
)

// Plan returns the cases to fit, and others, on other numbers of rows, to check the fit against.
func Plan(mostClients int) (fit, check []Case) {
	clients := func(power float64) int { return max(2, int(math.Round(detmath.Pow(float64(mostClients), power)))) }
	few, many := clients(1.0/3), clients(2.0/3)
	fit = []Case{{Rows: 1, Clients: 1}}
	for _, rows := range []int{1, 4, 64} {
		for _, n := range slices.Compact([]int{few, many, mostClients}) {
			fit = append(fit, Case{Rows: rows, Clients: n})
		}
	}
	for _, rows := range []int{1, 256, 4096} {
		fit = append(fit, Case{Rows: rows, Clients: 1, Read: true})
	}
	return fit, []Case{
		{Rows: 2, Clients: many},
		{Rows: 8, Clients: few},
		{Rows: 16, Clients: mostClients},
		{Rows: 256, Clients: many},
		{Rows: 1024, Clients: 1, Read: true},
	}
}
