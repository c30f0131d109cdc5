package lower

import (
	"math"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// targets are written where they are used, but chosen when the ability is announced and checked
// again when it resolves. Each is a slot of the item, as are its modes and values such as X.
type targets struct {
	from   *typed.Implicit // the ability's self and you
	values []advanceValue  // these are chosen first
	list   []target
	mode   *model.Node // while a mode is being lowered, the condition that it was chosen
}

type target struct {
	*typed.Target // nil for a choice of mode
	local         *model.Local
	options       *model.Node  // those that are legal
	count         *model.Node  // nil for one
	taken         *model.Local // whether an optional set had members, which it forgets when they go; or nil
	mode          *model.Node  // it counts only if this holds
	// For a choice of mode: the decision, and where the targets of its modes end.
	pick *model.Node
	end  int
}

type advanceValue struct {
	*typed.Advance
	local   *model.Local
	options *model.Node
}

func (l code) advanceValues(a *typed.Ability) (values []advanceValue) {
	for _, v := range a.Advance {
		values = append(values, advanceValue{v, l.declare(v.Local), l.expr(v.Options)})
	}
	return values
}

// chosenIn reports whether code, which may be nil, reads a value that is chosen in advance.
func (ts *targets) chosenIn(n *model.Node) bool {
	return ts != nil && slices.ContainsFunc(ts.values, func(v advanceValue) bool { return n.Mentions(v.local) })
}

func (l code) target(e *typed.Target) *model.Node {
	t := target{Target: e, options: l.unforbidden(l.expr(e.Options)), mode: l.targets.mode}
	switch {
	case e.Any:
		t.count = number(e.Pos(), math.MaxInt32)
	case e.Amount != nil:
		t.count = l.expr(e.Amount)
	case e.Type().Shape == bc.Set:
		t.count = number(e.Pos(), int64(e.Count))
	}
	t.local = l.newLocal("target", t.options.Type.As(e.Type().Shape))
	if e.UpTo && t.count != nil && l.fizzles() {
		t.taken = l.newLocal("", model.Bool)
	}
	l.targets.list = append(l.targets.list, t)
	return ref(e.Pos(), t.local)
}

// targetEvent is the event of choosing a target of some type. It is nil if the game takes no notice of that.
func (t *tables) targetEvent(of model.Type) *typed.Func {
	event := map[bc.Base]*typed.Func{bc.Object: t.tree.Core.Target, bc.Player: t.tree.Core.TargetPlayer}[of.Base]
	if event == nil || !event.Watched && event.Original == nil {
		return nil
	}
	return event
}

func (l code) targeting(op model.Op, chosen, item *model.Node) *model.Node {
	at, from := chosen.Pos, l.targets.from
	args := []*model.Node{chosen, l.implicit(from.Self, at), l.implicit(from.You, at), item}
	return l.invocation(op, at, l.targetEvent(chosen.Type), args, from)
}

func (l code) unforbidden(options *model.Node) *model.Node {
	if l.targetEvent(options.Type) == nil {
		return options
	}
	each := l.newLocal("", options.Type.Member())
	return filter(options, each, l.targeting(model.Allowed, ref(options.Pos, each), none(options.Pos)))
}

func (ts *targets) has(local *model.Local) bool {
	return ts != nil && slices.ContainsFunc(ts.list, func(t target) bool { return t.local == local })
}

// possible is the condition that all the ability's choices in advance can be made, or nil.
func (ts *targets) possible() *model.Node { return ts.existFor(0) }

// existFor is the condition that the targets exist for some choice of the values from one on, or nil.
func (ts *targets) existFor(from int) *model.Node {
	exist := ts.exist(0, len(ts.list))
	for _, v := range slices.Backward(ts.values[from:]) {
		if exist.Mentions(v.local) {
			exist = anyOf(filter(v.options, v.local, exist))
		}
	}
	return exist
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
	if t.count == nil && !t.UpTo {
		return anyOf(filter(t.options, t.local, rest))
	}
	// Later targets may depend on this one, so they are judged as if it were left out.
	if rest != nil {
		rest = yielding(rest.Pos, let(t.local, constant(rest.Pos, t.local.Type, 0)), rest)
	}
	if t.UpTo {
		return rest
	}
	return and(compare(model.Le, t.count, countOf(t.options)), rest)
}

// chooseTargets fills the item in.
func (l code) chooseTargets(a *model.Ability) *model.Node {
	at, stmts, from := a.Pos, seq(a.Pos), l.targets.from
	for i, v := range l.targets.values {
		options := v.options
		if exist := l.targets.existFor(i + 1); exist.Mentions(v.local) {
			options = filter(options, v.local, exist)
		}
		choice := l.question(at, l.expr(v.Chooser), words(at, v.Options.Def.Question), from).one(options, "")
		a.Targets, stmts.Args = append(a.Targets, v.local), append(stmts.Args, let(v.local, choice))
	}
	for i, t := range l.targets.list {
		choice := t.pick
		if choice == nil {
			prompt := l.madeWords(at, bc.Message("choose a target"))
			choice = l.chooseTarget(i, l.question(t.options.Pos, l.expr(t.Chooser), prompt, from))
		}
		if t.mode != nil {
			choice = cond(t.mode, choice, constant(at, t.local.Type, 0))
		}
		a.Targets, stmts.Args = append(a.Targets, t.local), append(stmts.Args, let(t.local, choice))
		if t.taken != nil {
			a.Targets, stmts.Args = append(a.Targets, t.taken), append(stmts.Args, let(t.taken, anyOf(ref(at, t.local))))
		}
		if t.local.Type.Base == bc.Object {
			all := l.allTargets(a)
			stmts.Args = append(stmts.Args, assign(all, combine(model.Union, all, l.reshape(ref(at, t.local), bc.Set))))
		}
	}
	stmts.Args = append(stmts.Args, l.announceTargets(a, l.chosen(at, bc.Object), l.chosen(at, bc.Player))...)
	return stmts
}

func (l code) allTargets(a *model.Ability) *model.Node {
	return get(a.Pos, l.fields[l.tree.Core.Targets], ref(a.Pos, a.Holder))
}

// chosen is the set of the objects, or of the players, in the item's slots. It is nil if it has no such slot.
func (l code) chosen(at pos, base bc.Base) (all *model.Node) {
	for _, t := range l.targets.list {
		if t.local.Type.Base != base {
			continue
		}
		if members := l.reshape(ref(at, t.local), bc.Set); all == nil {
			all = members
		} else {
			all = combine(model.Union, all, members)
		}
	}
	return all
}

// announceTargets has the event for each target once, however many slots it is in. Either set may be nil.
func (l code) announceTargets(a *model.Ability, objects, players *model.Node) (stmts []*model.Node) {
	item := ref(a.Pos, a.Holder)
	if objects != nil && l.targetEvent(objects.Type) != nil {
		stmts = append(stmts, l.targeting(model.Do, objects, item))
	}
	if players != nil && l.targetEvent(players.Type) != nil {
		each := l.newLocal("", model.Player)
		stmts = append(stmts, loop(each, players, l.targeting(model.Do, ref(a.Pos, each), item)))
	}
	return stmts
}

// chooseTarget offers a single target only if the later ones of its mode can then be chosen too.
func (l code) chooseTarget(i int, q question) *model.Node {
	list := l.targets.list
	t, end, decline := list[i], len(list), ""
	if t.count != nil {
		q.round = t.Any || t.Amount != nil
		return l.several(q, t.options, t.count, t.UpTo)
	}
	if t.mode != nil {
		for end = i; end < len(list) && list[end].mode == t.mode; {
			end++
		}
	}
	if t.UpTo && !t.IfAble {
		decline = typed.LabelNone
	}
	return q.one(filter(t.options, t.local, l.targets.exist(i+1, end)), decline)
}
