package sim

import (
	"cmp"
	"slices"
)

// A dossier gathers what an [Account] is made from. It is kept by stretch: the time between two edges of windows.
type dossier struct {
	e     *engine
	pages []page
}

type page struct {
	failures []int64 // by the cause's index
	seen     int     // tracked calls
	samples  []sample
	entries  []entry // of all the samples' ledgers
}

type sample struct {
	spent   ledger
	latency int64
	weight  float64
	failure *cause
}

func newDossier(e *engine) dossier { return dossier{e, make([]page, len(e.stretches)+1)} }

func (d *dossier) countFailure(segment int32, why *cause, count int64) {
	p := &d.pages[d.e.stretchOf[segment]]
	for len(p.failures) <= why.index {
		p.failures = append(p.failures, 0)
	}
	p.failures[why.index] += count
}

// addSample keeps fewer and fewer, as when each tracked request makes a thousand calls.
func (d *dossier) addSample(segment int32, t *track, latency int64, failure *cause) {
	p := &d.pages[d.e.stretchOf[segment]]
	p.seen++
	stride := 1 + p.seen/(2*d.e.sampleSize)
	if p.seen%stride != 0 {
		return
	}
	t.catchUp()
	if cap(p.entries)-len(p.entries) < len(t.spent) {
		p.entries = make([]entry, 0, max(min(2*cap(p.entries), 1024), len(t.spent)))
	}
	if len(p.samples) == cap(p.samples) {
		p.samples = slices.Grow(p.samples, min(3*len(p.samples), d.e.sampleSize))
	}
	first := len(p.entries)
	p.entries = append(p.entries, t.spent...)
	p.samples = append(p.samples, sample{p.entries[first:], latency, t.weight * float64(stride), failure})
}

// A stretchRange is the stretches of a span, from the first to the last.
type stretchRange struct{ first, last int }

// account puts some dossiers together. It is given the percentiles to account for, in seconds.
func (e *engine) account(over stretchRange, times map[string]float64, dossiers ...*dossier) Account {
	counts := make([]int64, len(e.causes))
	var samples []*sample
	for _, d := range dossiers {
		for _, p := range d.pages[over.first : over.last+1] {
			for i := range p.samples {
				samples = append(samples, &p.samples[i])
			}
			for i, n := range p.failures {
				counts[i] += n
			}
		}
	}
	a := Account{Failures: e.failures(over, counts), Time: map[string][]Spent{}}
	slices.SortFunc(samples, func(a, b *sample) int { return cmp.Compare(a.latency, b.latency) })
	for measure, seconds := range times {
		a.Time[measure] = shares(over, typical(around(samples, seconds)))
	}
	var all ledger
	for _, s := range samples {
		all.addAll(s.spent, s.weight)
	}
	a.Time["mean"], a.Time["failed"] = shares(over, all), shares(over, typical(failedOf(samples)))
	return a
}

func (e *engine) failures(over stretchRange, counts []int64) []Failure {
	var failures []Failure
	for i, count := range counts {
		if count == 0 {
			continue
		}
		f, line := e.causes[i].Failure, e.causes[i].line
		f.Count = count
		if line != nil {
			f.Behind = append([]Stage{line.Stage}, line.behind(over)...)
		}
		failures = append(failures, f)
	}
	slices.SortStableFunc(failures, func(a, b Failure) int { return cmp.Compare(b.Count, a.Count) })
	return failures
}

// around returns the samples that decide a percentile of the whole run: the quicker half of those that reach it. If they
// are few, it adds some that come near. A sample's own percentile would not do, since it can miss a brief trouble.
func around(sorted []*sample, seconds float64) []*sample {
	const fewest, exact, near = 3, 0.996, 2.0 / 3
	reaching := func(share float64) int {
		first, _ := slices.BinarySearchFunc(sorted, nanos(seconds*1e9*share), func(s *sample, least int64) int { return cmp.Compare(s.latency, least) })
		return first
	}
	from := reaching(exact)
	to, left := from, 0.0
	for _, s := range sorted[from:] {
		left += float64(s.weight / 2)
	}
	for ; to < len(sorted) && (left > 0 || to < from+fewest); to++ {
		left -= sorted[to].weight
	}
	return sorted[max(min(from, to-fewest), reaching(near)):to]
}

// failedOf returns the samples that timed out, or those that failed if none did.
func failedOf(samples []*sample) []*sample {
	failed := slices.DeleteFunc(slices.Clone(samples), func(s *sample) bool { return s.failure == nil })
	if slices.ContainsFunc(failed, func(s *sample) bool { return s.failure.Slow }) {
		return slices.DeleteFunc(failed, func(s *sample) bool { return !s.failure.Slow })
	}
	return failed
}

// typical gives each request the same say, so that one very slow one does not speak for all.
func typical(samples []*sample) ledger {
	var sum ledger
	for _, s := range samples {
		if total := s.spent.total(); total > 0 {
			sum.addAll(s.spent, s.weight/total)
		}
	}
	return sum
}

func shares(over stretchRange, l ledger) []Spent {
	var spent []Spent
	for _, e := range l {
		spent = append(spent, Spent{e.stage.Stage, e.nanos / l.total(), e.stage.behind(over)})
	}
	slices.SortStableFunc(spent, func(a, b Spent) int { return cmp.Compare(b.Share, a.Share) })
	return spent
}

// behind follows a line to where its holders spent most of their time, and on from there.
func (s *stage) behind(over stretchRange) []Stage {
	var chain []Stage
	for seen := []*stage{s}; s.holders != nil; seen = append(seen, s) {
		var held ledger
		// Behind a long line, the tracked requests may get their turn only after the span.
		for i := over.first; i <= over.last || i < len(s.holders) && len(held) == 0; i++ {
			held.addAll(s.holders[i], 1)
		}
		if len(held) == 0 {
			break
		}
		longest := slices.MaxFunc(held, func(a, b entry) int { return cmp.Compare(a.nanos, b.nanos) })
		if longest.nanos <= 0 || slices.Contains(seen, longest.stage) {
			break
		}
		s = longest.stage
		chain = append(chain, s.Stage)
	}
	return chain
}
