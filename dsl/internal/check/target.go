package check

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// targets are written where they are used, but chosen when the ability is announced and
// checked again when it resolves.
type targets struct {
	known int // locals up to this one exist at the announcement
	list  []target
}

type target struct {
	local   *model.Local
	options *model.Node
	count   *model.Node // nil for one
	atMost  bool
}

func (x context) target(e *syntax.Expr, hint model.Type) *model.Node {
	if x.targets == nil {
		return x.fail(e.Pos, "target", "only an ability that is announced has targets, and not inside a mode or a cost; write 'a' to choose on the spot")
	}
	x.anywhere = false
	before := x.locals
	t := target{options: x.purely("a target").members(e.Choice.Options, hint), atMost: e.Choice.UpTo}
	if t.options.Type == model.Bad {
		return t.options
	}
	t.options.Walk(func(n *model.Node) {
		if n.Op == model.LocalRef && n.Local.ID > x.targets.known && n.Local.ID <= before && !x.targets.has(n.Local) {
			x.errorf(n.Pos, "target", "targets are chosen when the ability is announced, before '%s' has a value", n.Local.Name)
		}
	})
	t.local = x.newLocal("target", t.options.Type.Member())
	if e.Choice.Count != nil {
		t.count, t.local.Type = number(e.Pos, e.Choice.Count.Int), t.options.Type.As(bc.Set)
		t.options = x.coerce(t.options, t.local.Type)
	}
	x.targets.list = append(x.targets.list, t)
	return ref(e.Pos, t.local)
}

func (ts *targets) has(local *model.Local) bool {
	return ts != nil && slices.ContainsFunc(ts.list, func(t target) bool { return t.local == local })
}

// exist is the condition that the targets from one on can all be chosen, or nil.
func (ts *targets) exist(from int) *model.Node {
	if from == len(ts.list) {
		return nil
	}
	t := ts.list[from]
	if t.count == nil {
		return anyOf(filter(t.options, t.local, ts.exist(from+1)))
	}
	// Later targets may depend on this set, so they are judged as if it were empty.
	rest := ts.exist(from + 1)
	if rest != nil {
		rest = yielding(rest.Pos, let(t.local, constant(rest.Pos, t.local.Type, 0)), rest)
	}
	if t.atMost {
		return rest
	}
	return and(compare(model.Le, t.count, countOf(t.options)), rest)
}

// chooseTargets fills the item in.
func (x context) chooseTargets(a *model.Ability) *model.Node {
	stmts, at := seq(a.Pos), a.Pos
	field := x.library.find("targets", nsStat).field
	for i, t := range x.targets.list {
		prompt := words(at, "choose a target")
		a.Targets = append(a.Targets, t.local)
		var choice *model.Node
		if t.count != nil {
			choice = x.several(t.options.Pos, x.you(at), t.options, t.count, prompt, t.atMost)
		} else {
			choice = x.choice(t.options.Pos, x.you(at), filter(t.options, t.local, x.targets.exist(i+1)), prompt, "")
		}
		stmts.Args = append(stmts.Args, let(t.local, choice))
		if t.local.Type.Base == bc.Object {
			all := get(at, field, ref(at, a.Holder))
			stmts.Args = append(stmts.Args, assign(all, combine(model.Union, all, x.coerce(ref(at, t.local), field.Type))))
		}
	}
	return stmts
}

// recheckTargets drops what is no longer a legal target. If nothing is left, the ruleset's
// `fizzles` says whether the rest of the ability still happens.
func (x context) recheckTargets(at pos) *model.Node {
	stmts, anyLeft, wanted := seq(at), x.variable(model.Bool), false
	for _, t := range x.targets.list {
		value, found := ref(at, t.local), assign(ref(at, anyLeft), boolean(at, true))
		if wanted = wanted || !t.atMost; t.count != nil {
			stmts.Args = append(stmts.Args, assign(value, combine(model.Intersect, value, t.options)), when(anyOf(value), found))
			continue
		}
		// Only a card can be read and yet not acted on, so any other lost target ends the ability.
		lost := node(model.Return, at, model.Void)
		if t.local.Type.Base == bc.Object {
			lost = assign(value, instr(bc.Ghost, at, t.local.Type, value))
		}
		stmts.Args = append(stmts.Args, cond(and(present(value), member(value, t.options)), found, lost))
	}
	if len(stmts.Args) == 0 {
		return nil
	}
	fizzles := and(boolean(at, wanted), x.constantOf(x.library.find("fizzles", nsValue)), not(ref(at, anyLeft)))
	return seq(at, let(anyLeft, boolean(at, false)), stmts, when(fizzles, node(model.Return, at, model.Void)))
}
