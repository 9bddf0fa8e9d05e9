package sim

import "testing"

func TestThePoolNoticesACallThatIsKeptOrReleasedTwice(t *testing.T) {
	for name, c := range map[string]struct {
		first, second int // releases of each
		balanced      bool
	}{"both once": {1, 1, true}, "one kept": {1, 0, false}, "one twice": {2, 1, false}, "one in place of the other": {2, 0, false}} {
		e := &engine{budget: budget{Runner: Runner{MaxBytes: defaultMaxBytes}}}
		first, second := e.newCall(), e.newCall()
		for range c.first {
			e.release(first)
		}
		for range c.second {
			e.release(second)
		}
		if got := e.calls.balanced(); got != c.balanced {
			t.Errorf("%s: balanced is %t", name, got)
		}
		e.calls.close() // which must leave nothing for the next case to find
	}
}
