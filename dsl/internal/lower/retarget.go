package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// What is legal in a slot is known only to its ability's code. So each native of the prelude that is
// about targets calls a routine of the item's ability, and abilities get those that the game names.
const (
	lacksTargetsRoutine = iota
	redirectRoutine
	retargetRoutine
	changeTargetRoutine
	firstForecastRoutine
)

// routineOf is the number of the routine that a native calls, and 0 if it calls none.
func (t *tables) routineOf(native *typed.Func) int64 {
	core := &t.tree.Core
	return map[string]int64{
		core.LacksTargets.Name: lacksTargetsRoutine, core.Redirect.Name: redirectRoutine,
		core.Retarget.Name: retargetRoutine, core.ChangeTarget.Name: changeTargetRoutine,
	}[native.Name]
}

func (l code) targetRoutines(a *model.Ability) {
	if l.targets.list == nil {
		return
	}
	core := &l.tree.Core
	add := func(number int, body *model.Node, params ...*model.Local) {
		a.Routines = append(a.Routines, model.Routine{Number: number, OfItem: true, Params: params, Body: body})
	}
	if core.LacksTargets.Named && l.targets.possible() != nil {
		add(lacksTargetsRoutine, not(l.unkept(a, l.targets.possible())))
	}
	if core.Redirect.Named {
		card, chooser := l.newLocal("", objectOf(core.Object.Mask)), l.newLocal("", model.Player)
		add(redirectRoutine, l.changing(a, l.redirect(a, ref(a.Pos, card), ref(a.Pos, chooser))), card, chooser)
	}
	for i, verb := range []*typed.Func{core.Retarget, core.ChangeTarget} {
		if verb.Named {
			chooser := l.newLocal("", model.Player)
			add(retargetRoutine+i, l.changing(a, l.retarget(a, ref(a.Pos, chooser), verb == core.Retarget)), chooser)
		}
	}
}

// unkept is code that tries out values for the slots, with other locals so that the item keeps its own.
func (l code) unkept(a *model.Ability, n *model.Node) *model.Node {
	others := map[*model.Local]*model.Local{}
	for _, slot := range a.Targets {
		others[slot] = l.newLocal("", slot.Type)
	}
	return renamed(n, others)
}

// renamed is a copy of code with some locals in place of others.
func renamed(n *model.Node, others map[*model.Local]*model.Local) *model.Node {
	twin := *n
	if other := others[n.Local]; other != nil {
		twin.Local = other
	}
	twin.Args = slices.Clone(n.Args)
	for i, arg := range n.Args {
		twin.Args[i] = renamed(arg, others)
	}
	return &twin
}

// changing runs a change of targets, and then tells the log and the game of the new ones.
func (l code) changing(a *model.Ability, change *model.Node) *model.Node {
	at := a.Pos
	before, after := seq(at), seq(at)
	var fresh [2]*model.Node
	for i, base := range []bc.Base{bc.Object, bc.Player} {
		all := l.chosen(at, base)
		if all == nil {
			continue
		}
		old, added := l.newLocal("", all.Type), l.newLocal("", all.Type)
		fresh[i] = ref(at, added)
		say := l.message(at, bc.Message("{ability} now targets {targets}"), ref(at, a.Holder), all)
		before.Args = append(before.Args, let(old, all))
		after.Args = append(after.Args, let(added, combine(model.Except, all, ref(at, old))), when(anyOf(fresh[i]), say))
		if base == bc.Object {
			after.Args = append(after.Args, assign(l.allTargets(a), all))
		}
	}
	return seq(at, slices.Concat(before.Args, []*model.Node{change}, after.Args, l.announceTargets(a, fresh[0], fresh[1]))...)
}

// holds is the condition that a slot has a value, or is that value.
func (t target) holds(value *model.Node) *model.Node {
	if t.count == nil {
		return compare(model.Eq, ref(value.Pos, t.local), value)
	}
	return member(value, ref(value.Pos, t.local))
}

// swap puts a new target in the place of an old one.
func (t target) swap(old, fresh *model.Node) *model.Node {
	at, slot := old.Pos, ref(old.Pos, t.local)
	if t.count == nil {
		return assign(slot, fresh)
	}
	rest := combine(model.Except, slot, collect(at, slot.Type, old))
	return assign(slot, combine(model.Union, rest, collect(at, slot.Type, fresh)))
}

// takes is the condition that a value can go into a slot: it is legal there, and no later target stops being so.
func (l code) takes(i int, value *model.Node) *model.Node {
	t, at := l.targets.list[i], value.Pos
	legal := and(not(t.holds(value)), member(value, t.options))
	for _, later := range l.targets.list[i+1:] {
		if later.pick != nil || t.count != nil || !later.options.Mentions(t.local) {
			continue
		}
		other, held := l.newLocal("", t.local.Type), l.reshape(ref(at, later.local), bc.Set)
		each := l.newLocal("", held.Type.Member())
		then := renamed(later.options, map[*model.Local]*model.Local{t.local: other})
		spoilt := and(member(ref(at, each), later.options), not(member(ref(at, each), then)))
		legal = and(legal, yielding(at, let(other, value), not(anyOf(filter(held, each, spoilt)))))
	}
	return legal
}

// filled is the condition that a slot was given a target, or nil.
func (t target) filled(at pos) *model.Node {
	if t.count != nil || !t.UpTo {
		return t.mode
	}
	return and(t.mode, isSome(ref(at, t.local)))
}

// redirect changes one slot. If the targets that could make way have all gone, it is the first that fits.
func (l code) redirect(a *model.Ability, card, chooser *model.Node) *model.Node {
	at, objects := a.Pos, card.Type.As(bc.Set)
	yielders, old := l.variable(objects), l.newLocal("", card.Type)
	gather, swaps := seq(at), seq(at)
	for i, t := range l.targets.list {
		if t.local.Type.Base != bc.Object {
			continue
		}
		fits, chosen := and(t.filled(at), l.takes(i, card)), t.holds(ref(at, old))
		more := combine(model.Union, ref(at, yielders), l.reshape(ref(at, t.local), bc.Set))
		gather.Args = append(gather.Args, when(fits, assign(ref(at, yielders), more)))
		if t.count == nil {
			chosen = or(chosen, not(isSome(ref(at, old))))
		}
		swap := seq(at, t.swap(ref(at, old), card), node(model.Return, at, model.Void))
		swaps.Args = append(swaps.Args, when(and(fits, chosen), swap))
	}
	q := l.question(at, chooser, l.madeWords(at, bc.Message("choose the target to change")), l.targets.from)
	single := compare(model.Eq, countOf(ref(at, yielders)), number(at, 1))
	pick := cond(single, apply("only", at, card.Type, ref(at, yielders)), q.one(ref(at, yielders), ""))
	body := seq(at, let(yielders, constant(at, objects, 0)), gather, let(old, pick), swaps)
	return when(present(card), node(model.Inline, at, model.Void, body))
}

// retarget asks about each target in turn. One that may be kept is among the options, while it is legal.
func (l code) retarget(a *model.Ability, chooser *model.Node, mayKeep bool) *model.Node {
	at, stmts := a.Pos, seq(a.Pos)
	for i, t := range l.targets.list {
		if t.pick != nil || present(ref(at, t.local)) == nil {
			continue
		}
		one := t.local.Type.Member()
		old, each, fresh := l.newLocal("", one), l.newLocal("", one), l.newLocal("", one)
		offered, decline := l.takes(i, ref(at, each)), ""
		if mayKeep {
			offered, decline = or(compare(model.Eq, ref(at, each), ref(at, old)), offered), typed.LabelNone
		}
		prompt := l.message(at, bc.Message("choose a target in place of {old}"), ref(at, old))
		choice := l.question(at, chooser, prompt, l.targets.from).one(filter(t.options, each, offered), decline)
		change := seq(at, let(fresh, choice), when(isSome(ref(at, fresh)), t.swap(ref(at, old), ref(at, fresh))))
		if t.count == nil {
			change = seq(at, let(old, ref(at, t.local)), change)
		} else {
			change = loop(old, ref(at, t.local), change)
		}
		stmts.Args = append(stmts.Args, when(t.filled(at), change))
	}
	return stmts
}
