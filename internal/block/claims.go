package block

import (
	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/spec"
)

// claims shows nothing, and fails the build when the prose around it has stopped being true.
type claims struct {
	Claims []diag.Text `field:"claims" required:"true" help:"Comparisons that must hold. Without an id or a title, the list can be the whole block."`
}

func (c *claims) plan(planner) bool { return true }

func (c *claims) evaluate(e *evaluator) view {
	for _, text := range c.Claims {
		expr, ok := spec.ReadExpression(text, e.problems)
		if !ok {
			continue
		}
		if verdict, ok := e.Plan.Site().Judge(expr); ok && verdict.Holds {
			e.claim(text.At, expr.Source, "")
		} else if ok {
			e.claim(text.At, expr.Source, "this claim is false: "+verdict.Evidence())
		}
	}
	return nil
}
