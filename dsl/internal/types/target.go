package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// targets are written where they are used, but chosen when the ability is announced.
type targets struct {
	ability *typed.Ability // which lists them
	known   *binding       // the locals that exist at the announcement
	inMode  bool
}

func (x context) target(e *syntax.Expr, hint typed.Type) typed.Expr {
	if x.targets == nil {
		return x.fail(e.Pos, "target", "only an ability that is announced has targets, and not inside a cost, "+
			"or a mode unless it is chosen 'in advance'; write 'a' to choose on the spot")
	}
	x.anywhere = false
	options := x.purely("a target").members(e.Choice.Options, hint)
	if isBad(options) {
		return options
	}
	x.mustBeKnown(options)
	target := &typed.Target{Head: typed.Typed(e.Pos, options.Type().Member()), Options: options, UpTo: e.Choice.UpTo}
	if count := e.Choice.Count; count != nil {
		x.several(options)
		target.Count, target.Options = int(count.Int), x.asSet(options)
		target.Retype(options.Type().As(bc.Set))
	}
	x.targets.ability.Targets = append(x.targets.ability.Targets, target)
	return target
}

// namedBy is the target of this ability that an expression is or names, or nil.
func (ts *targets) namedBy(e typed.Expr) *typed.Target {
	target, _ := e.(*typed.Target)
	if local := localIn(e); local != nil {
		target = local.Target
	}
	if ts == nil || !slices.Contains(ts.ability.Targets, target) {
		return nil
	}
	return target
}

// mustBeKnown refuses the locals in some code that get their values only as the ability resolves.
func (x context) mustBeKnown(code typed.Expr) {
	check := func(at pos, e typed.Expr) {
		local := localIn(e)
		if local != nil && x.locals.has(local) && !x.targets.known.has(local) && x.targets.namedBy(e) == nil {
			x.errorf(at, "target", "targets are chosen when the ability is announced, before '%s' has a value", local.Name)
		}
	}
	inspectRun(code, func(n typed.Node) {
		if e, ok := n.(*typed.LocalRef); ok {
			check(n.Pos(), e)
		} else if callee, implicit := calledBy(n); callee != nil && callee.Self != nil {
			check(n.Pos(), implicit.Self)
			check(n.Pos(), implicit.You)
		}
	})
}

// calledBy is the def that a node calls or the verb that it tests, or nil, and what it hands on.
func calledBy(n typed.Node) (*typed.Func, *typed.Implicit) {
	switch n := n.(type) {
	case *typed.Call:
		return n.Def, n.Implicit
	case *typed.Adjective:
		return n.Def, n.Implicit
	case *typed.Can:
		if !n.Verb.TakesSelector() {
			return n.Verb, n.Implicit
		}
	}
	return nil, nil
}
