package sim

// A join waits for k successes among n answers.
type join struct {
	outcome      // the first failure, once there are too many; the newest version; and the worst freshness
	missing int  // successes that it still needs
	spare   int  // failures that it can still bear
	unheard int  // answers that have yet to come
	patient bool // it hears every answer before it fails
	settled bool
}

// await starts a join afresh. It is set in place, since copying a value that was just built stalls the processor.
func (j *join) await(needed, of int, patient bool) {
	j.outcome = outcome{}
	j.missing, j.spare, j.unheard, j.patient, j.settled = needed, of-needed, of, patient, false
}

// expect adds an answer that must be a success.
func (j *join) expect() {
	j.missing++
	j.unheard++
}

// hear takes an answer, and reports whether that is the one that settles the join.
func (j *join) hear(o *outcome) bool {
	j.unheard--
	if j.settled {
		return false
	}
	switch {
	case o.failure == nil:
		j.missing--
		j.freshness = max(j.freshness, o.freshness)
		if o.source != nil && (j.source == nil || o.value > j.value) {
			j.value, j.source, j.counted = o.value, o.source, o.counted
		}
	case j.spare > 0:
		j.spare--
	case j.failure == nil:
		j.failure = o.failure
	}
	j.settled = j.missing == 0 || j.failure != nil && (!j.patient || j.unheard == 0)
	return j.settled
}
