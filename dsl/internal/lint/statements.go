package lint

import (
	"iter"
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// certainSteps yields the statements of a verb that are sure to run, with `original` as the call that it is.
func certainSteps(g *code.Game, f *typed.Func) iter.Seq[typed.Node] {
	return func(yield func(typed.Node) bool) {
		for i := 0; f.Body != nil && i < len(f.Body.Stmts); i++ {
			n := f.Body.Stmts[i]
			if calls := g.Implied(n); len(calls) > 0 {
				n = calls[0]
			}
			if do, ok := n.(*typed.Do); ok && !isCertain(do) {
				continue
			}
			if !yield(n) || returns(n) {
				return
			}
		}
	}
}

// isCertain is false where `each`, `a` or `target` may leave nothing to do a verb to, and where it is written out.
func isCertain(do *typed.Do) bool {
	return do.Expansion == nil && !slices.ContainsFunc(do.Args, func(arg typed.Arg) bool { return arg.Pick != nil })
}

// returns reports whether some code has a `return` of its own.
func returns(n typed.Node) (found bool) {
	code.Inspect(n, func(n typed.Node) bool {
		switch n.(type) {
		case *typed.Return:
			found = true
		case *typed.Do, *typed.Original:
			return false
		}
		return !found
	})
	return found
}

// breaks reports whether a loop's body has a `break` of its own.
func breaks(body *typed.Block) (found bool) {
	code.Inspect(body, func(n typed.Node) bool {
		switch n.(type) {
		case *typed.Break:
			found = true
		case *typed.While, *typed.Repeat, *typed.For:
			return false
		}
		return !found
	})
	return found
}
