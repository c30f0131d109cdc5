package types

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// assuming is x where a condition is known to hold, or known not to: `c is unit` makes c a unit.
// The condition may be nil.
func (x context) assuming(test typed.Expr, holds bool) context {
	test = decided(test)
	if not, ok := test.(*typed.Not); ok {
		return x.assuming(not.X, !holds)
	}
	if !holds {
		return x
	}
	switch test := test.(type) {
	case *typed.IsKind:
		return x.narrow(test.X, test.Kind.Mask)
	case *typed.Is:
		return x.narrow(test.X, test.Adjective.Only)
	case *typed.Binary:
		if test.Op == typed.And {
			return x.assuming(test.X, true).assuming(test.Y, true)
		}
		if test.Op == typed.In && test.X.Type().Is(bc.Object) {
			return x.narrow(test.X, test.Y.Type().Kinds)
		}
	}
	return x
}

// assumingAll is x where some conditions hold.
func (x context) assumingAll(tests []typed.Expr) context {
	for _, test := range tests {
		x = x.assuming(test, true)
	}
	return x
}

// narrow binds anew each name of a local that cannot change.
func (x context) narrow(value typed.Expr, kinds bc.Bits) context {
	local := localIn(value)
	if local == nil || local.Mutable {
		return x
	}
	for b := x.locals; b != nil; b = b.outer {
		named := localIn(b.value)
		same := named == local || named != nil && named.Target != nil && named.Target == local.Target
		if !same || x.locals.find(b.name) != b {
			continue
		}
		if both := x.overlap(b.value.Type().Kinds, kinds); both != "" {
			narrower := retyped(ref(b.value.Pos(), named), typed.Of(local.Type.Base, both))
			x = x.with(binding{name: b.name, origin: b.origin, value: narrower})
		}
	}
	return x
}

// decided is the part of an expression that counts, once its constant conditions are known.
func decided(e typed.Expr) typed.Expr {
	switch e := e.(type) {
	case *typed.Conditional:
		if holds, ok := truthOf(e.Test); ok && holds {
			return decided(e.Then)
		} else if ok {
			return decided(e.Else)
		}
	case *typed.Binary:
		if holds, ok := truthOf(e.X); ok && (e.Op == typed.And && holds || e.Op == typed.Or && !holds) {
			return decided(e.Y)
		}
	}
	return e
}

// inspectRun visits the code that runs when a node does. It leaves out what is folded away, what is
// chosen at an announcement, and what is left behind to run later.
func inspectRun(n typed.Node, visit func(typed.Node)) {
	typed.Inspect(n, func(n typed.Node) bool {
		visit(n)
		switch n := n.(type) {
		case *typed.Const, *typed.Target, *typed.Ability:
			return false
		case *typed.If:
			if branch, ok := decidedBranch(n); ok {
				inspectRun(branch, visit)
				return false
			}
		}
		return true
	})
}

// decidedBranch is the branch that a constant condition picks, which may be nil.
func decidedBranch(s *typed.If) (branch typed.Node, ok bool) {
	holds, ok := truthOf(s.Test)
	if holds {
		return s.Then, ok
	}
	return s.Else, ok
}

// runs reports whether some of the code that inspectRun visits passes a test.
func runs(n typed.Node, test func(typed.Node) bool) (found bool) {
	inspectRun(n, func(n typed.Node) { found = found || test(n) })
	return found
}
