package result

import "strings"

// A Measure is one kind of figure in a [Result].
type Measure struct {
	Name  string
	Label string // for a reader
	Unit  string // "s", "/s", "B/s", "%" for a fraction, "count", or "" for a plain number
	Of    string // what has it
	Help  string
	Miss  Miss
}

// A Miss says how a missed goal on a measure is explained.
type Miss struct {
	// Blame is "time" or "failures", from the subject's [Account]; "line", from what the board's requests met at the
	// part; "cpu"; "outcome", for wasted, repeated and undone work; "sessions", from their flow; "load", from the routes that lead there; or "origin", for what a part may only pass on from those behind it.
	// Otherwise, and where the account has nothing, Why is said of the part that has most of the measure.
	Blame  string
	Better string // "lower", "higher", or "" if either may be wanted
	Why    string // follows the part's name, as in "whose CPU is too busy"
	// Relief lists fields of that part that move the measure, the likeliest first; its kind may lack some.
	// They are parted by spaces, since a slice would stop programs from comparing measures.
	Relief string
}

func miss(blame, better, why string, relief ...string) Miss {
	return Miss{blame, better, why, strings.Join(relief, " ")}
}

// Measures describes every measure that a run can give.
func Measures() []Measure {
	const flow, nodes = "a flow, a call, or the board", "a part with nodes, or the board"
	slow, failing := miss("time", "lower", ""), miss("failures", "lower", "")
	const resized = "whose rows change only as its resize settings allow, growing with the load and shrinking after a calm"
	load := miss("load", "lower", "")
	busy := miss("cpu", "lower", "whose CPU is too busy", "vcpu")
	return []Measure{
		{"p50", "Median latency", "s", flow, "Half of the requests took no longer.", slow},
		{"p90", "p90 latency", "s", flow, "90% of the requests took no longer.", slow},
		{"p95", "p95 latency", "s", flow, "95% of the requests took no longer.", slow},
		{"p99", "p99 latency", "s", flow, "99% of the requests took no longer.", slow},
		{"p999", "p99.9 latency", "s", flow, "99.9% of the requests took no longer.", slow},
		{"mean", "Mean latency", "s", flow, "The mean time that a request took.", slow},
		{"ok_p50", "Median latency of successes", "s", flow, "Half of the requests that succeeded took no longer.", slow},
		{"ok_p99", "p99 latency of successes", "s", flow, "99% of the requests that succeeded took no longer.", slow},
		{"error_rate", "Error rate", "%", flow, "Share of the requests that failed, after any retries.", failing},
		{"offered", "Offered load", "/s", "a flow, a call, a part, or the board", "Requests that arrived. At a part, retries and legs count too. A batch is one, but at a queue or a limiter it counts as its size.", load},
		{"throughput", "Throughput", "/s", "a flow, a call, a part with nodes, or the board", "Successes that ended in the span. A part counts as it does for offered, whether or not anyone still waits. A queue counts the requests whose batch succeeded.", miss("failures", "higher", "which serves too few requests", "nodes", "vcpu")},
		{"requests", "Requests", "count", flow, "Requests that arrived. Each copy of a call is one.", load},
		{"failed", "Failed requests", "count", flow, "Requests that failed.", failing},
		{"attempts", "Attempts", "count", flow, "Requests and their retries. A hedge is no retry.", failing},
		{"stale_reads", "Stale reads", "%", "a flow, a call, a store, a cache, or the board", "Share of answered reads that lacked a write whose sender had been answered before the read began, even if that write was still in a queue. A request that makes several reads is stale if any is.", miss("origin", "lower", "which answers reads from copies that the latest write has not reached", "read_from", "read_quorum", "write_quorum", "replication_delay", "ttl", "on_write")},
		{"busy", "CPU busy", "%", nodes, "Share of vCPU time used on the busiest node.", busy},
		{"cpu", "CPU demand", "%", nodes, "CPU time per request served × requests offered ÷ vCPU time, on the busiest node. It equals busy until work is dropped or piles up, and can then pass 100%.", busy},
		{"refused", "Refusals", "/s", "a part with nodes, or a call", "Calls that a part failed, as when a node was down, its queue was full or its limit was passed. Of a call, those that its breaker, its throttle or its bulkhead failed.", miss("line", "lower", "which turns requests away", "limit", "queue_limit")},
		{"waiting", "Requests waiting", "", "a part", "Mean length of its queues, all together.", miss("line", "lower", "where requests wait in a queue", "vcpu")},
		{"wasted", "Wasted CPU", "%", "a part with nodes", "Share of its CPU time that went on requests whose callers stopped waiting before the answer came, as after a timeout, or when a hedge won.", miss("outcome", "lower", "")},
		{"nodes_in_use", "Nodes in use", "", "a part with nodes", "Their mean number, with those that are booting or finishing. A database node is in use while it holds rows, or its region's stored total.", miss("", "lower", "which keeps too many nodes in use", "autoscale.target", "autoscale.calm", "nodes", "shards", "replicas")},
		{"cold_starts", "Cold starts", "count", "a service", "Nodes that requests started, and waited for. It is 0 without on_demand.", miss("", "lower", "where requests find no free thread, and start a node", "on_demand.keep", "on_demand.min", "threads")},
		{"busy_nodes", "Busy nodes", "", "a service with on_demand", "The mean number of nodes with a request under way, cold starts included.", miss("", "lower", "whose nodes are kept busy for too long", "threads", "work", "latency")},
		{"connected", "Sessions connected", "", "a flow of sessions, the service that holds them, or the board", "Their mean number.", miss("sessions", "higher", "")},
		{"egress", "Egress", "B/s", "a part with nodes", "The bytes a second that it answers reads with.", miss("", "lower", "whose answers add up to too many bytes")},
		{"billed_egress", "Billed egress", "B/s", "a part with nodes", "The part of its egress that goes to users or to another region, directly or through balancers, limiters and caches.", miss("", "lower", "which sends too many bytes to users or to other regions")},
		{"writes_offered", "Writes offered", "/s", "a part with nodes", "The writes among the requests that it is offered.", load},
		{"row_rate", "Load on the busiest row", "/s", "a database", "Writes offered to the busiest row. A batch is one.", miss("", "lower", "where too many writes meet on one row", "rows", "routing")},
		{"row_limit", "A row's ceiling", "/s", "a database", "One write for each disk sync.", miss("", "higher", "where each write holds its row through a disk sync", "disk_sync")},
		{"shortfall", "Shortfall", "/s", "a database", "Writes offered less writes committed, in whole writes a second, and not below 0. A batch counts as its size.", miss("line", "lower", "which commits fewer writes than it is offered", "rows", "vcpu")},
		{"start_rows", "Rows at the start", "count", "a database", "Rows when the span begins.", miss("", "", "whose rows at that time follow from its rows, its estimate and any resizing before", "rows", "estimate.target")},
		{"peak_rows", "Rows at the peak", "count", "a database", "The most rows at any time.", miss("", "", resized, "resize.target", "resize.max_rows", "rows")},
		{"mean_rows", "Rows", "", "a database", "Their mean number.", miss("", "", resized, "resize.shrink_after", "resize.target", "rows")},
		{"final_rows", "Rows at the end", "count", "a database", "Rows when the span ends.", miss("", "", resized, "resize.shrink_after", "resize.shrink_below", "rows")},
		{"resizes", "Resizes", "count", "a database", "Decisions to grow or to shrink.", miss("", "lower", "which grows and shrinks its rows again as the load swings", "resize.shrink_after")},
		{"count", "Counter's value", "count", "a database", "The sum of the rows when the span ends, warm-up included. A batch adds its size.", miss("", "higher", "which counts only the writes that it commits", "rows", "vcpu")},
		{"staleness", "p99 staleness", "s", "a database", "The p99 of the stored total's age when it is read, from when its sum began. 0 without one.", miss("", "lower", "whose stored total grows old between two sums", "aggregate", "rows")},
		{"hit_rate", "Hit rate", "%", "a cache", "Share of reads answered from an entry, stale ones included.", miss("", "higher", "where too many reads find no fresh entry", "entries", "ttl", "on_write", "placement")},
		{"moved", "Keys moved", "%", "a cache, or a store", "Share of the keys that a cache was asked for in the run whose node changed in the span; it needs a placement. Share of a store's keys that reached a new shard in the span.", miss("", "lower", "whose placement gives many keys a new node when its nodes change", "placement")},
		{"moving", "Keys yet to move", "count", "a store", "Keys that have yet to reach their new shard when the span ends.", miss("", "lower", "which has not finished copying keys to their new shards", "copy_rate", "placement")},
		{"skew", "Skew", "", "a store, a cache, or a queue", "The load on its busiest shard, node or partition, over the mean.", miss("", "lower", "where the keys spread the load unevenly", "placement", "virtual_nodes", "partitions")},
		{"lag", "p99 lag", "s", "a flow, a queue, or a store", "A flow's p99 of the time until all of a request's work has ended, queued or not waited for. A queue's p99 of the time from accepting a request until its batch has been answered. A store's p99 of the time until the last replica has a write.", miss("time", "lower", "whose copies are slow to reach the last replica", "replication_delay")},
		{"peak_depth", "Peak depth", "count", "a queue", "The most requests waiting at any time.", miss("time", "lower", "whose consumers fall behind", "batch", "consumers")},
		{"lost", "Requests lost", "count", "a flow, a queue, or a store", "Requests of a flow that succeeded, and whose queued or unawaited work then failed. Writes that a queue accepted and whose batch then failed for good. Writes that a store answered and a failover dropped.", miss("failures", "lower", "whose new leader lacked writes that the old one had answered", "write_quorum")},
		{"total", "Total value", "count", "a store", "The sum of its records' values when the span ends, warm-up included. Every key that can reach it has a record.", miss("", "", "whose records add up the writes that it keeps", "start_value", "floor")},
		{"accepted", "Writes accepted", "count", "a store", "Writes that it answered with success. Each retry that adds again is one more.", miss("", "", "which accepts a write unless the value that the write sees would pass the floor", "start_value", "floor")},
		{"rejected", "Writes rejected", "count", "a store", "Writes that would have taken the value that they saw below the floor. They are answers, and not errors.", miss("", "", "which rejects a write that would take a value below the floor", "start_value", "floor")},
		{"conflicts", "Conflicts", "count", "a store", "Writes with update: if_unchanged that failed, since their record had changed since their request read it.", miss("", "lower", "where a record often changes between a request's read and its write")},
		{"lost_updates", "Lost updates", "count", "a store", "Answered writes whose effect the records lack in the end, be it from a race, a failover or a later write of a leaderless store.", miss("", "lower", "whose records lack the effect of writes that it answered", "write_quorum", "leaderless")},
		{"fell_back", "Fallbacks", "count", "a call", "Copies that failed for good, and turned to their on_fail.", miss("outcome", "lower", "")},
		{"undone", "Undone calls", "count", "a call", "Calls that succeeded, and were undone since a later one failed.", miss("outcome", "lower", "")},
		{"stranded", "Stranded calls", "count", "a call", "Calls that should have been undone and were not, since the undo failed, the calling node died, or they failed and yet took effect, in whole or in part. Also those that one attempt at a request undid, while another finished the saga with them.", miss("outcome", "lower", "")},
		{"dead_lettered", "Dead letters", "count", "a queue", "Writes that failed at their last attempt, and that its dead_letter took.", miss("outcome", "lower", "")},
		{"elections", "Elections", "count", "a store", "Terms in which a replica stood for leader, so a split vote is one and a lost pre-vote is none. Without consensus, promotions.", miss("", "lower", "whose shards keep changing their leaders", "consensus.election_timeout", "consensus.heartbeat", "failover")},
		{"no_leader", "Time with no leader", "%", "a store", "Share of the time in which a shard had no leader that was running, as a mean over the shards. Under consensus, a leader counts only while a majority can hear it.", miss("", "lower", "whose shards are slow to replace a leader, or cannot", "consensus.election_timeout", "failover", "replicas")},
		{"two_leaders", "Time with two leaders", "%", "a store", "The same, of the time in which it had more than one.", miss("", "lower", "where a follower was promoted while the old leader, cut off, went on", "consensus", "failover")},
		{"duplicates", "Duplicates", "count", "a queue, a service, or a store", "At a queue, requests that were carried out more than once, in whole or in part, since their batch was sent again. At a service or a store, writes that took effect there more than once.", miss("outcome", "lower", "which sends batches again that had already been carried out", "redeliver.after")},
	}
}
