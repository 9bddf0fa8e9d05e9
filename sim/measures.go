package sim

// A Measure is one kind of figure in a [Result].
type Measure struct {
	Name  string
	Label string // for a reader
	Unit  string // "s", "/s", "%" for a fraction, "count", or "" for a plain number
	Of    string // what has it
	Help  string
}

// Measures describes every measure that a run can give.
func Measures() []Measure {
	const flow, nodes = "a flow, or the board", "a part with nodes, or the board"
	return []Measure{
		{"p50", "Median latency", "s", flow, "Half of the requests took no longer."},
		{"p99", "p99 latency", "s", flow, "99% of the requests took no longer."},
		{"p999", "p99.9 latency", "s", flow, "99.9% of the requests took no longer."},
		{"mean", "Mean latency", "s", flow, "The mean time that a request took."},
		{"error_rate", "Error rate", "%", flow, "Share of the requests that failed, after any retries."},
		{"offered", "Offered load", "/s", "a flow, a part, or the board", "Requests that arrived. At a part, retries and legs count too."},
		{"throughput", "Throughput", "/s", flow, "Successes that ended in the span."},
		{"requests", "Requests", "count", flow, "Requests that arrived."},
		{"failed", "Failed requests", "count", flow, "Requests that failed."},
		{"attempts", "Attempts", "count", flow, "Requests and their retries."},
		{"busy", "CPU busy", "%", nodes, "Share of vCPU time used on the busiest node."},
		{"cpu", "CPU demand", "%", nodes, "CPU time per request served × requests offered ÷ vCPU time, on the busiest node. It equals busy until work is dropped or piles up, and can then pass 100%."},
		{"refused", "Refusals", "/s", "a part with nodes", "Calls that it failed, because a node was down, its line was full, or they had waited too long there."},
		{"waiting", "Requests waiting", "", "a part", "Mean length of its lines, all together."},
		{"nodes_in_use", "Nodes in use", "", "a part with nodes", "Their mean number. A database node is in use while it holds rows, or its region's stored total."},
		{"row_rate", "Load on the busiest row", "/s", "a database", "Writes offered to the busiest row."},
		{"row_limit", "A row's ceiling", "/s", "a database", "One write for each disk sync."},
		{"shortfall", "Shortfall", "/s", "a database", "Writes offered less writes committed, in whole writes a second, and not below 0."},
		{"start_rows", "Rows at the start", "count", "a database", "Rows when the span begins."},
		{"peak_rows", "Rows at the peak", "count", "a database", "The most rows at any time."},
		{"mean_rows", "Rows", "", "a database", "Their mean number."},
		{"final_rows", "Rows at the end", "count", "a database", "Rows when the span ends."},
		{"resizes", "Resizes", "count", "a database", "Decisions to grow or to shrink."},
		{"count", "Counter's value", "count", "a database", "The sum of the rows when the span ends, warm-up included. A batch adds its size."},
		{"staleness", "p99 staleness", "s", "a database", "Age of the stored total when it is read, from when its sum began. 0 without one."},
		{"hit_rate", "Hit rate", "%", "a cache", "Share of reads answered from an entry, stale ones included."},
		{"lag", "p99 lag", "s", "a queue", "Time from accepting a request until its batch has been answered."},
		{"peak_depth", "Peak depth", "count", "a queue", "The most requests waiting at any time."},
		{"lost", "Requests lost", "count", "a queue", "Requests accepted whose batch then failed."},
	}
}
