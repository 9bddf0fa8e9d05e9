package calibrate_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"

	"example.com/loadbook/internal/calibrate"
	"example.com/loadbook/sim"
)

// table reads a CSV of numbers, each line by its columns' names. It skips empty cells.
func table(t *testing.T, name string) []map[string]float64 {
	t.Helper()
	file, err := os.Open("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var lines []map[string]float64
	for _, record := range records[1:] {
		line := map[string]float64{}
		for i, column := range records[0] {
			if record[i] == "" {
				continue
			}
			if line[column], err = strconv.ParseFloat(record[i], 64); err != nil {
				t.Fatal(err)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func measuredWrites(t *testing.T) []calibrate.Measurement {
	var all []calibrate.Measurement
	for _, line := range table(t, "closed-loop.csv") {
		all = append(all, calibrate.Measurement{
			Case:    calibrate.Case{Rows: int(line["rows"]), Clients: int(line["clients"])},
			Figures: calibrate.Figures{Throughput: line["throughput_per_s"], P50: line["p50_ms"] / 1000, P99: line["p99_ms"] / 1000},
		})
	}
	return all
}

// measuredReads leaves out one row under writes. That is more than a row can take,
// so the figures depend on the number of writers, which was not recorded.
func measuredReads(t *testing.T) []calibrate.Measurement {
	var all []calibrate.Measurement
	for _, line := range table(t, "reads.csv") {
		c := calibrate.Case{Rows: int(line["rows"]), Clients: 1, Read: true, Background: sim.Rate(line["writes_offered_per_s"])}
		if c.Rows > 1 || c.Background == 0 {
			p50 := line["p50_ms"] / 1000
			all = append(all, calibrate.Measurement{Case: c, Figures: calibrate.Figures{Throughput: 1 / p50, P50: p50, P99: line["p99_ms"] / 1000}})
		}
	}
	return all
}
