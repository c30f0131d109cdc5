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
	mode  *model.Node // while a mode is being checked, the condition that it was chosen
}

type target struct {
	local   *model.Local
	options *model.Node
	count   *model.Node // nil for one
	atMost  bool
	mode    *model.Node // it counts only if this holds
	// An entry with a pick is a choice of mode; the targets of its modes go up to end.
	pick *model.Node
	end  int
}

func (x context) target(e *syntax.Expr, hint model.Type) *model.Node {
	if x.targets == nil {
		return x.fail(e.Pos, "target", "only an ability that is announced has targets, and not inside a cost, or a mode unless it is chosen 'in advance'; write 'a' to choose on the spot")
	}
	x.anywhere = false
	before := x.locals
	t := target{options: x.purely("a target").members(e.Choice.Options, hint), atMost: e.Choice.UpTo, mode: x.targets.mode}
	if t.options.Type == model.Bad {
		return t.options
	}
	x.mustBeKnown(t.options, before)
	t.local = x.newLocal("target", t.options.Type.Member())
	if e.Choice.Count != nil {
		t.count, t.local.Type = number(e.Pos, int64(e.Choice.Count.Int)), t.options.Type.As(bc.Set)
		t.options = x.coerce(t.options, t.local.Type)
	}
	x.targets.list = append(x.targets.list, t)
	return ref(e.Pos, t.local)
}

// mustBeKnown refuses locals, up to a number, that get their values only as the ability resolves.
func (x context) mustBeKnown(code *model.Node, before int) {
	code.Walk(func(n *model.Node) {
		if n.Op == model.LocalRef && n.Local.ID > x.targets.known && n.Local.ID <= before && !x.targets.has(n.Local) {
			x.errorf(n.Pos, "target", "targets are chosen when the ability is announced, before '%s' has a value", n.Local.Name)
		}
	})
}

func (ts *targets) all() []target {
	if ts == nil {
		return nil
	}
	return ts.list
}

func (ts *targets) has(local *model.Local) bool {
	return slices.ContainsFunc(ts.all(), func(t target) bool { return t.local == local })
}

// exist is the condition that a run of targets can all be chosen, or nil.
func (ts *targets) exist(from, to int) *model.Node {
	if from >= to {
		return nil
	}
	t := ts.list[from]
	if t.pick != nil {
		some := boolean(t.pick.Pos, false)
		for _, available := range t.pick.Args[3:] {
			some = or(some, available)
		}
		return and(some, ts.exist(max(t.end, from+1), to))
	}
	if t.count == nil {
		return anyOf(filter(t.options, t.local, ts.exist(from+1, to)))
	}
	// Later targets may depend on this set, so they are judged as if it were empty.
	rest := ts.exist(from+1, to)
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
		end := len(x.targets.list)
		if t.mode != nil {
			for end = i; end < len(x.targets.list) && x.targets.list[end].mode == t.mode; {
				end++
			}
		}
		if t.pick != nil {
			choice = t.pick
		} else if t.count != nil {
			choice = x.several(t.options.Pos, x.you(at), t.options, t.count, prompt, t.atMost)
		} else {
			choice = x.choice(t.options.Pos, x.you(at), filter(t.options, t.local, x.targets.exist(i+1, end)), prompt, "")
		}
		if t.mode != nil {
			choice = cond(t.mode, choice, constant(at, t.local.Type, 0))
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
	if !slices.ContainsFunc(x.targets.list, func(t target) bool { return t.pick == nil }) {
		return nil
	}
	stmts, fizzles := seq(at), x.constantOf(x.library.find("fizzles", nsValue))
	anyLeft, aimed := x.variable(model.Bool), x.variable(model.Bool)
	canFizzle := fizzles.Op != model.Const || fizzles.Int != 0
	note := func(fact *model.Local, test *model.Node) *model.Node {
		if !canFizzle {
			return nil
		}
		return when(test, assign(ref(at, fact), boolean(at, true)))
	}
	for _, t := range x.targets.list {
		if t.pick != nil {
			continue
		}
		var check *model.Node
		if value := ref(at, t.local); t.count != nil {
			check = seq(at, assign(value, combine(model.Intersect, value, t.options)), note(anyLeft, anyOf(value)))
		} else {
			check = cond(and(present(value), member(value, t.options)), seq(at, note(anyLeft, nil)), loseTarget(value))
		}
		if !t.atMost && canFizzle {
			check = seq(at, check, note(aimed, nil))
		}
		stmts.Args = append(stmts.Args, when(t.mode, check))
	}
	if !canFizzle {
		return stmts
	}
	fizzles = and(fizzles, ref(at, aimed), not(ref(at, anyLeft)))
	return seq(at, let(anyLeft, boolean(at, false)), let(aimed, boolean(at, false)), stmts, when(fizzles, node(model.Return, at, model.Void)))
}

// loseTarget ends the ability, unless the target is a card: only that can be read and yet not acted on.
func loseTarget(value *model.Node) *model.Node {
	if value.Type.Is(bc.Object) {
		return assign(value, instr(bc.Ghost, value.Pos, value.Type, value))
	}
	return node(model.Return, value.Pos, model.Void)
}
