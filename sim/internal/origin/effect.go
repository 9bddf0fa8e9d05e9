package origin

import "example.com/loadbook/sim/internal/observe"

// An Effect is what a part, or a saga, knows of one idempotency key.
type Effect struct {
	Times  int              // that it has taken effect
	Answer *observe.Failure // the first, if that was an answer such as "sold out"
	ID     uint32           // by which a store knows it
	Owner  any              // the attempt that is at work on it, if any

	debt
	key uint64
}

// An effectTable is searched from end to end while it is short, as it nearly always is.
type effectTable struct {
	effects []Effect
	places  map[uint64]int // empty until it is long
}

const longTable = 16

func (t effectTable) emptied() effectTable {
	clear(t.effects)
	return effectTable{effects: t.effects[:0]}
}

func (t *effectTable) ensure(key uint64) *Effect {
	if t.places == nil {
		for i := range t.effects {
			if t.effects[i].key == key {
				return &t.effects[i]
			}
		}
	} else if i, found := t.places[key]; found {
		return &t.effects[i]
	}
	t.effects = append(t.effects, Effect{key: key})
	if len(t.effects) == longTable {
		t.places = map[uint64]int{}
	}
	for i := len(t.places); t.places != nil && i < len(t.effects); i++ {
		t.places[t.effects[i].key] = i
	}
	return &t.effects[len(t.effects)-1]
}

// EffectAt returns what a part, which is known by a step, has of a followed request. The pointer holds until the next call.
func (r Ref) EffectAt(part Step) *Effect { return r.origin.effects.ensure(r.path + uint64(part)) }

// A step that has been undone is new work when it is made again, and so needs a new key: that of its next round, Nth(round).

// Round returns that of a step from this place. A batch takes the first that is new to all of its requests.
func (r Ref) Round(s Step) int {
	round := 0
	for item := range r.Items() {
		round = max(round, item.EffectAt(s).Times)
	}
	return round
}

// Undone notes that some round of a step from this place has been undone.
func (r Ref) Undone(s Step, round int) {
	for item := range r.Items() {
		item.EffectAt(s.Nth(round)).undone = true
		e := item.EffectAt(s)
		e.Times = max(e.Times, round+1)
	}
}
