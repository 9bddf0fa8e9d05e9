package origin

import "unsafe"

// A write that failed at a replicated store may still be there in the end: a later leader commits it, or it reached some
// replicas and not its quorum. One that was committed may be gone, after a failover. Only the end of the run can tell.

// A Ledger is a store's record of its versions.
type Ledger interface {
	// IsKept reports, once the run is settled, whether a record's final value descends from a version.
	IsKept(version int64) bool
}

// A doubt is a write that a call has made, and that may or may not stand.
type doubt struct {
	ledger  Ledger
	version int64
	call    uint64

	// These are set once the call has failed for good.
	unheard *int64
	isFirst bool // of its call's
}

// MayHaveWritten notes that the call at this place has taken effect if a version is kept. The request is a single one.
func (r Ref) MayHaveWritten(ledger Ledger, version int64) {
	if o := r.origin; o != nil {
		o.doubts = append(o.doubts, doubt{ledger: ledger, version: version, call: r.wholeCall()})
	}
}

// deferCount keeps the writes of a call that has failed until the end of the run.
func (o *Origin) deferCount(call uint64, unheard *int64) {
	before := len(o.flow.doubts)
	for _, d := range o.doubts {
		if d.call == call {
			d.unheard, d.isFirst = unheard, len(o.flow.doubts) == before
			o.flow.doubts = append(o.flow.doubts, d)
		}
	}
}

// Settle counts each call that failed and has a write that stands. The stores must have been settled.
func (f *Flow) Settle() {
	isCounted := false
	for _, d := range f.doubts {
		isCounted = isCounted && !d.isFirst
		if !isCounted && d.ledger.IsKept(d.version) {
			*d.unheard++
			isCounted = true
		}
	}
}

// Bytes returns the memory that the flow's record holds.
func (f *Flow) Bytes() int64 {
	return f.Lag.Bytes() + int64(cap(f.doubts))*int64(unsafe.Sizeof(doubt{}))
}
