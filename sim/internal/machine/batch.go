package machine

import (
	"example.com/loadbook/sim/internal/baggage"
)

// NoVersion is that of an answer that did not come from a store.
const NoVersion = baggage.NoVersion

// AddMessage puts a queue's message in the batch that a request serves.
func (r *Request) AddMessage(message *Request) { r.Batch.Add(message.Key, message.bag, message.Batch) }

// CarriedOut notes that a request has done its work at the end of its path, whether or not anyone hears of it.
func (r *Request) CarriedOut() {
	r.CountDelivery()
	if r.Origin.IsFollowed() && !r.Read && r.Hop.Route.InSaga {
		r.Origin.CarriedOut()
	}
}

// CountDelivery is CarriedOut, for a part that itself tells a saga whether the work stands.
func (r *Request) CountDelivery() {
	if r.Batch != nil {
		r.Batch.CarriedOut(r.Hop.Route, r.Read, r.Weight, r.Delivery)
	}
}

// KeyOf returns the key of one of the requests that this one stands for, counting from 0.
func (r *Request) KeyOf(item int32) int64 {
	if r.Weight == 1 {
		return r.Key
	}
	return r.Batch.Keys[item]
}

// ReplaceKeys gives a request another key for each that it stands for.
func (r *Request) ReplaceKeys(replace func(old int64) int64) {
	if r.Weight == 1 {
		r.Key = replace(r.Key)
		return
	}
	r.Batch = r.Batch.WithKeys(replace)
	r.Key = r.Batch.Keys[0]
}

// NarrowTo makes a request stand for just one of its batch's.
func (r *Request) NarrowTo(item int32) {
	isLate := item >= r.Weight-r.Late // the late ones come last
	r.Key, r.Size = r.KeyOf(item), r.Size/int64(r.Weight)
	r.Weight, r.Late = 1, 0
	r.Origin.NarrowTo(item)
	if isLate {
		r.Late = 1
	}
	r.Batch = r.Batch.Narrowed(item)
}

// VersionOf returns the version that an answered request has of one of its keys.
func (r *Request) VersionOf(item int32) int64 {
	switch {
	case r.Weight == 1 && r.Source != nil:
		return r.Value
	case r.Weight > 1:
		return r.Batch.VersionOf(item)
	}
	return NoVersion
}

// OutcomeOf returns what an answered batch says to one of its requests.
func (r *Request) OutcomeOf(item int32) Outcome {
	own := r.Outcome
	if !own.Failure.IsError() && r.Batch.RejectedOnlyOthers(item) {
		own.Failure = nil
	}
	if version := r.VersionOf(item); r.Weight > 1 && version != NoVersion && r.Hop.Records != nil {
		own.Value, own.Source = version, r.Hop.Records.Reads()
	}
	return own
}
