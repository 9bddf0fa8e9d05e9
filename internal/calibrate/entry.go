package calibrate

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
)

// An Entry is a fitted model as a part of a catalog.
type Entry struct {
	Model
	Name, Label string
	Server      string // what was measured, as in "PostgreSQL 15"
	VCPUSource  string
}

// NewModel returns what a fit starts from: the fields that no measurement here decides.
func NewModel(vcpu, mostClients int, rtt time.Duration) Model {
	m := Model{RTT: rtt}
	m.Database.VCPU, m.Database.Connections, m.Database.QueueTimeout = vcpu, mostClients, 10*time.Second
	return m
}

// Catalog returns a catalog that has only this entry.
func (e Entry) Catalog() string {
	d := e.Database
	toWrites := fmt.Sprintf("Fitted to %s, with 1 to %d clients adding to a counter", e.Server, d.Connections)
	toReads := fmt.Sprintf("Fitted to %s, with one client summing the rows", e.Server)
	fields := []struct{ name, value, source string }{
		{"vcpu", strconv.Itoa(d.VCPU), e.VCPUSource},
		{"writes_per_vcpu", plain(float64(d.WritesPerVCPU)) + " writes/s", toWrites},
		{"reads_per_vcpu", plain(float64(d.ReadsPerVCPU)) + " reads/s", toReads},
		{"row_read", timeText(d.RowRead.Seconds()), toReads},
		{"disk_sync", timeText(d.DiskSync.Seconds()), toWrites},
		{"connections", strconv.Itoa(d.Connections), "Assumed, as a connection pool's size; the most clients that were measured"},
		{"queue_timeout", timeText(d.QueueTimeout.Seconds()), "Assumed, as a connection pool's patience"},
		{"wake_cost", timeText(d.WakeCost.Seconds()), toWrites},
		{"wake_exponent", plain(d.WakeExponent), toWrites},
		{"wake_overlap", plain(float64(d.WakeOverlap)*100) + "%", toWrites},
		{"work_under_lock", plain(float64(d.WorkUnderLock)*100) + "%", toWrites},
	}
	var text strings.Builder
	fmt.Fprintf(&text, "parts:\n  %s:\n    kind: database\n    label: %s\n    protocol: SQL\n", e.Name, e.Label)
	for _, f := range fields {
		fmt.Fprintf(&text, "    %s: %s\n", f.name, f.value)
	}
	text.WriteString("    sources:\n")
	for _, f := range fields {
		fmt.Fprintf(&text, "      %s: %s\n", f.name, f.source)
	}
	return text.String()
}

// Table returns predicted beside measured, as YAML comments.
func (m Model) Table(title string, comparisons []Comparison) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# %s (round trip %s)\n", title, timeText(m.RTT.Seconds()))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "# case\tmeasured/s\tp50\tp99\t| predicted/s\tp50\tp99")
	for _, c := range comparisons {
		p := c.Predicted
		fmt.Fprintf(table, "# %s\t%.0f\t%s\t%s\t| %.0f (%+.0f%%)\t%s\t%s\n", c.Case, c.Throughput, timeText(c.P50), timeText(c.P99),
			p.Throughput, 100*(p.Throughput/c.Throughput-1), timeText(p.P50), timeText(p.P99))
	}
	table.Flush()
	return text.String()
}

func plain(v float64) string { return strconv.FormatFloat(threeDigits(v), 'f', -1, 64) }

func timeText(seconds float64) string {
	switch {
	case seconds >= 1:
		return plain(seconds) + "s"
	case seconds >= 1e-3:
		return plain(seconds*1e3) + "ms"
	}
	return plain(seconds*1e6) + "us"
}
