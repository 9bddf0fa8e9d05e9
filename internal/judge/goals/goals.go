// Package goals has the rules by which a run passes: a goal is not met by quick failures or on too few requests, and errors, lost
// work or a growing backlog need a goal. It does not know why a figure is what it is.
package goals

import (
	"example.com/loadbook/internal/base/parallel"
	"example.com/loadbook/internal/judge/measure"
)

// Judge gives each run its verdicts and its flaws, once the plan's jobs have been simulated.
// A goal reads only numbers, and never another run's verdict, so the order does not matter.
func Judge(plan *measure.Plan) {
	runs := plan.Runs()
	parallel.For(plan.Workers, len(runs), func(i int) { judge(runs[i]) })
}

func judge(r *measure.Run) {
	if !r.CompareGoals() {
		return
	}
	for i, v := range r.Verdicts {
		if v.Holds {
			caveat := caveatOf(r, v)
			r.Verdicts[i].Caveat, r.Verdicts[i].Holds = caveat, caveat.Kind == measure.NoCaveat
		}
	}
	r.Flaws = findFlaws(r)
}

// caveatOf looks for one in a goal whose comparison is true.
func caveatOf(r *measure.Run, goal measure.Verdict) measure.Caveat {
	c := latencyCaveat(r, goal)
	if c.Kind != measure.NoCaveat {
		return c
	}
	return sampleCaveat(r, goal)
}
