package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// targets are written where they are used, but chosen when the ability is announced and
// checked again when it resolves.
type targets struct {
	list []target
	mode *model.Node // while a mode is being lowered, the condition that it was chosen
}

type target struct {
	*typed.Target // nil for a choice of mode
	local         *model.Local
	options       *model.Node
	count         *model.Node // nil for one
	mode          *model.Node // it counts only if this holds
	// For a choice of mode: the decision, and where the targets of its modes end.
	pick *model.Node
	end  int
}

func (l code) target(e *typed.Target) *model.Node {
	t := target{Target: e, options: l.expr(e.Options), mode: l.targets.mode}
	t.local = l.newLocal("target", t.options.Type.Member())
	if e.Type().Shape == bc.Set {
		t.count, t.local.Type = number(e.Pos(), int64(e.Count)), t.options.Type
	}
	l.targets.list = append(l.targets.list, t)
	return ref(e.Pos(), t.local)
}

func (ts *targets) has(local *model.Local) bool {
	return ts != nil && slices.ContainsFunc(ts.list, func(t target) bool { return t.local == local })
}

// exist is the condition that a run of targets can all be chosen, or nil.
func (ts *targets) exist(from, to int) *model.Node {
	if from >= to {
		return nil
	}
	t := ts.list[from]
	if t.pick != nil {
		some := boolean(t.pick.Pos, false)
		for _, offered := range t.pick.Args[3:] {
			some = or(some, offered)
		}
		return and(some, ts.exist(max(t.end, from+1), to))
	}
	rest := ts.exist(from+1, to)
	if t.count == nil {
		return anyOf(filter(t.options, t.local, rest))
	}
	// Later targets may depend on this set, so they are judged as if it were empty.
	if rest != nil {
		rest = yielding(rest.Pos, let(t.local, constant(rest.Pos, t.local.Type, 0)), rest)
	}
	if t.UpTo {
		return rest
	}
	return and(compare(model.Le, t.count, countOf(t.options)), rest)
}

// chooseTargets fills the item in.
func (l code) chooseTargets(a *model.Ability, from *typed.Implicit) *model.Node {
	at, stmts := a.Pos, seq(a.Pos)
	for i, t := range l.targets.list {
		choice := t.pick
		if choice == nil {
			choice = l.chooseTarget(i, l.question(t.options.Pos, l.expr(t.Chooser), words(at, "choose a target"), from))
		}
		if t.mode != nil {
			choice = cond(t.mode, choice, constant(at, t.local.Type, 0))
		}
		a.Targets, stmts.Args = append(a.Targets, t.local), append(stmts.Args, let(t.local, choice))
		if t.local.Type.Base == bc.Object {
			all := get(at, l.fields[l.tree.Core.Targets], ref(at, a.Holder))
			stmts.Args = append(stmts.Args, assign(all, combine(model.Union, all, l.reshape(ref(at, t.local), bc.Set))))
		}
	}
	return stmts
}

// chooseTarget offers a single target only if the later ones of its mode can then be chosen too.
func (l code) chooseTarget(i int, q question) *model.Node {
	list := l.targets.list
	t, end := list[i], len(list)
	if t.count != nil {
		return l.several(q, t.options, t.count, t.UpTo)
	}
	if t.mode != nil {
		for end = i; end < len(list) && list[end].mode == t.mode; {
			end++
		}
	}
	return q.one(filter(t.options, t.local, l.targets.exist(i+1, end)), "")
}

// recheckTargets drops what is no longer a legal target. If nothing is left, the ruleset's
// `fizzles` says whether the rest of the ability still happens.
func (l code) recheckTargets(at pos) *model.Node {
	if !slices.ContainsFunc(l.targets.list, func(t target) bool { return t.pick == nil }) {
		return nil
	}
	stmts, fizzles := seq(at), l.tree.Core.Fizzles.Value.Value == typed.Bool(true)
	anyLeft, aimed := l.variable(model.Bool), l.variable(model.Bool)
	note := func(fact *model.Local, test *model.Node) *model.Node {
		if !fizzles {
			return nil
		}
		return when(test, assign(ref(at, fact), boolean(at, true)))
	}
	for _, t := range l.targets.list {
		if t.pick != nil {
			continue
		}
		var check *model.Node
		if value := ref(at, t.local); t.count != nil {
			check = seq(at, assign(value, combine(model.Intersect, value, t.options)), note(anyLeft, anyOf(value)))
		} else {
			check = cond(and(present(value), member(value, t.options)), seq(at, note(anyLeft, nil)), loseTarget(value))
		}
		if !t.UpTo && fizzles {
			check = seq(at, check, note(aimed, nil))
		}
		stmts.Args = append(stmts.Args, when(t.mode, check))
	}
	if !fizzles {
		return stmts
	}
	allLost := when(and(ref(at, aimed), not(ref(at, anyLeft))), node(model.Return, at, model.Void))
	return seq(at, let(anyLeft, boolean(at, false)), let(aimed, boolean(at, false)), stmts, allLost)
}

// loseTarget ends the ability, unless the target is a card: only that can be read and yet not acted on.
func loseTarget(value *model.Node) *model.Node {
	if value.Type.Is(bc.Object) {
		return assign(value, apply("ghost", value.Pos, value.Type, value))
	}
	return node(model.Return, value.Pos, model.Void)
}
