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
			"or a mode unless it is chosen 'in advance'; in an action, make it a parameter, as in 'on b: unit', so that the action "+
			"is offered only if there is one; or write 'a' to choose on the spot, which gives none if there is none")
	}
	x.anywhere = false
	options := x.purely("a target").members(e.Choice.Options, hint)
	if isBad(options) {
		return options
	}
	x.mustBeKnown(options)
	target := &typed.Target{Head: typed.Typed(e.Pos, options.Type().Member()), Options: options, UpTo: e.Choice.UpTo}
	target.Any, target.IfAble = e.Choice.Any, e.Choice.IfAble
	target.UpTo = target.UpTo || target.Any || target.IfAble || e.Choice.Optional
	switch count := e.Choice.Count; {
	case count == nil:
	case count.Kind == syntax.IntLit:
		target.Count = int(count.Int)
	default:
		target.Amount = x.purely("a number of targets").value(count, typed.IntType)
		x.mustBeKnown(target.Amount)
	}
	if e.Choice.Count != nil || target.Any {
		x.several(options)
		target.Options = x.asSet(options)
		target.Retype(options.Type().As(bc.Set))
	} else if base := options.Type().Base; target.UpTo && (base == bc.Int || base == bc.Bool) {
		return x.fail(e.Pos, "type", "a target that can be left out is then none, which %s cannot be", x.describe(target.Type()))
	}
	x.targets.ability.Targets = append(x.targets.ability.Targets, target)
	return target
}

// checkTargetPattern refuses the abilities about choosing a target that could never work.
func (x context) checkTargetPattern(a *typed.Ability) {
	event := a.Pattern.Event
	if event != x.core.Target && event != x.core.TargetPlayer || a.Role == bc.RoleTrigger {
		return
	}
	if a.Role != bc.RoleForbid {
		x.errorf(a.Pattern.Pos(), "pattern", "a target has been chosen by the time of this event; "+
			"write 'forbid %s', or 'redirect' in a trigger", event.Name)
	}
	for _, arg := range a.Pattern.Args {
		if event.Params[arg.Param].Preposition == "with" {
			x.errorf(arg.Pos(), "pattern", "a target is forbidden before there is an item; test its card, after 'by'")
		}
	}
}

// would checks `item would pattern`.
func (x context) would(e *syntax.Expr) typed.Expr {
	x = x.purely("'would'")
	x.targets = nil
	of := x.expr(e.Args[0], typed.VoidType)
	if t := of.Type(); !isBad(of) && !t.Is(bc.Ability) && !(t.Is(bc.Object) && t.Kinds.Within(x.core.Item.Mask)) {
		return x.fail(e.Pos, "type", "'would' asks about an item, or an ability such as c.play, but this is %s", x.describe(t))
	}
	p := x.pattern(e.Phrase, bc.RoleForbid)
	would := &typed.Would{Head: typed.Typed(e.Pos, typed.BoolType), Of: of, Pattern: p.Pattern}
	if len(e.Args) > 1 {
		would.If = p.inside.assumingAll(p.tests()).test(e.Args[1])
	}
	if p.Event == nil || isBad(of) {
		return bad(e.Pos)
	}
	return would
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
		} else if get, ok := n.(*typed.Get); ok && x.isCurrentItem(get.Of) {
			x.errs.NewErrorf(n.Pos(), "target", "targets are chosen before the cost is paid, so '%s' has no value yet; "+
				"name a choice in advance instead, such as X in 'cost pay X'", get.Field.Name.Text)
		} else if callee, implicit := calledBy(n); callee != nil && callee.Self != nil {
			check(n.Pos(), implicit.Self)
			check(n.Pos(), implicit.You)
		}
	})
}

func (x context) isCurrentItem(e typed.Expr) bool {
	get, ok := e.(*typed.Get)
	return ok && (get.Field == x.core.Announcing || get.Field == x.core.Resolving)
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
