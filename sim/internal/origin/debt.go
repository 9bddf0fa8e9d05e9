package origin

import (
	"iter"
	"slices"
)

// A debt is a call of a saga that was left standing. Another attempt at the same request, earlier or later, may settle it:
// that has made the call with the same idempotency key, and has finished the saga or undone the call.
// If one attempt does the first and another the second, the call is revoked: the request stands, and the call does not.
//
// Each request of a batch has its own debts, since it may be tried again in another batch, or alone.
type debt struct {
	stranded *int64 // where it is counted if it is never settled; nil if nothing was left standing

	finished, undone bool

	unheard           *int64 // where it is counted if it took effect, and no attempt heard so; nil unless it has failed
	carriedOut, heard bool

	call    uint64 // the step's key before any undo, which all its later keys share
	revoked *int64 // where it is counted if one attempt undid it and another finished the saga; nil if each has an effect of its own

	isPart bool   // of another call, as a copy of it or a write that it makes
	whole  uint64 // the key of that call
}

// UndoStep leads from a call to its undo.
var UndoStep = NewStep("undo")

// debtsAt yields that of the call at a step from here, for each request in a batch.
func (r Ref) debtsAt(call Step) iter.Seq[*debt] {
	return func(yield func(*debt) bool) {
		for item := range r.Items() {
			if !yield(&item.EffectAt(call).debt) {
				return
			}
		}
	}
}

// wholeCall returns the key of the call that this place is part of, or else its own. The request is a single one.
func (r Ref) wholeCall() uint64 {
	if d := &r.EffectAt(0).debt; d.isPart {
		return d.whole
	}
	return r.path
}

// FollowToPart is Follow, to a place where any effect is also one of the call at this place.
func (r *Ref) FollowToPart(s Step) {
	for item := range r.Items() {
		whole := item.wholeCall()
		part := item.EffectAt(s)
		part.isPart, part.whole = true, whole
	}
	r.Follow(s)
}

// CarriedOut notes that the call at this place has taken effect, in whole or in part.
func (r Ref) CarriedOut() {
	for item := range r.Items() {
		item.origin.effects.ensure(item.wholeCall()).carriedOut = true
	}
}

// Heard notes that a saga need not worry whether the call at a step from here has taken effect: it has
// heard so, or has finished without an optional call.
func (r Ref) Heard(call Step) {
	for d := range r.debtsAt(call) {
		d.heard = true
	}
}

// Failed notes that a saga which has failed takes the call at a step from here to have failed, and so will not undo it.
func (r Ref) Failed(call Step, unheard *int64) {
	for d := range r.debtsAt(call) {
		d.unheard = unheard
	}
}

// Strand notes that the call at a step from here was left standing. It is counted once all work on the request has ended.
func (r Ref) Strand(call Step, count *int64) {
	for d := range r.debtsAt(call) {
		d.stranded = count
	}
}

// Finished notes that a saga has run to its end, with some round of the call at a step from here.
// It takes a count, unless the call has an effect for each attempt, and so cannot be undone by another.
func (r Ref) Finished(call Step, round int, revoked *int64) {
	for item := range r.Items() {
		d := &item.EffectAt(call.Nth(round)).debt
		d.finished, d.call, d.revoked = true, item.path+uint64(call), revoked
	}
}

func (o *Origin) countDebts() {
	t := &o.effects
	for i := range t.effects {
		switch d := &t.effects[i].debt; {
		case d.stranded != nil && !d.undone && !d.finished:
			*d.stranded++
		case d.stranded != nil && !d.undone: // finishing the saga puts it right, unless the undo that failed took effect
			o.countIfCarriedOut(t.effects[i].key+uint64(UndoStep), d.stranded)
		case d.revoked != nil && d.undone && !t.isMadeGood(i):
			*d.revoked++
		case d.unheard != nil && !d.heard:
			o.countIfCarriedOut(t.effects[i].key, d.unheard)
		}
	}
}

func (o *Origin) countIfCarriedOut(call uint64, count *int64) {
	if o.effects.ensure(call).carriedOut {
		*count++
	} else {
		o.deferCount(call, count)
	}
}

// isMadeGood reports whether a call that was undone under a finished saga has been made again for another that finished.
// If that one was undone too, it is the one to count.
func (t *effectTable) isMadeGood(undone int) bool {
	call := t.effects[undone].call
	return slices.ContainsFunc(t.effects[undone+1:], func(later Effect) bool { return later.finished && later.call == call })
}
