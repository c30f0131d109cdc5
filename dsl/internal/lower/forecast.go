package lower

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// `i would deal to X` is answered by the item's own code. For each such question in the game, each
// ability that can reach the verb gets a routine: a copy of its effect that changes nothing, with the
// verbs that it calls written out, and a test of the pattern wherever the verb would be done.
//
// What only looks at the game is kept, and so is judged as the game stands now. A choice on the spot
// becomes a loop over its options. Any other value that the effect makes as it goes is unknown: both
// branches of a test of it count, and as an argument it matches anything.

type forecasts struct {
	questions []forecast
	abilities []announcement
	subsets   map[*model.Local]*model.Node // the options of each choice of several, by its result
}

type announcement struct {
	*model.Ability
	targets *targets
	effect  *model.Node
	isHook  bool
}

// forecast is one `would`. Its params are the asker's locals, as a routine gets them.
type forecast struct {
	event            *model.Func
	ofItem           bool
	params, bindings []*model.Local
	tests            []*model.Node
}

func (f *forecasts) noteSubset(chosen *model.Local, options *model.Node) {
	if f.subsets == nil {
		f.subsets = map[*model.Local]*model.Node{}
	}
	f.subsets[chosen] = options
}

func (l code) would(e *typed.Would) *model.Node {
	at, args := e.Pos(), []*model.Node{l.expr(e.Of)}
	q := forecast{event: l.function(e.Pattern.Event), ofItem: e.Of.Type().Is(bc.Object)}
	bindings, match := l.pattern(e.Pattern)
	match, q.bindings = and(match, l.expr(e.If)), bindings
	params := map[*model.Local]*model.Local{}
	for _, local := range freeLocals(&model.Ability{Match: match}) {
		if params[local] == nil && !slices.Contains(bindings, local) {
			params[local] = l.newLocal("", local.Type)
			q.params, args = append(q.params, params[local]), append(args, ref(at, local))
		}
	}
	for _, test := range match.Conjuncts() {
		q.tests = append(q.tests, renamed(test, params))
	}
	number, row := firstForecastRoutine+len(l.forecasts.questions), "consult_ability"
	if q.ofItem {
		row = "consult"
	}
	l.forecasts.questions = append(l.forecasts.questions, q)
	return applyWith(row, int64(number), at, model.Bool, args...)
}

// maxForecast bounds the nodes that one routine is made from. Past it, the verb counts as possible.
const maxForecast = 5000

// answerForecasts comes last, when every verb has its body.
func (t *tables) answerForecasts() {
	for i, q := range t.forecasts.questions {
		leads := t.leadingTo(q.event)
		for _, a := range t.forecasts.abilities {
			f := forecaster{tables: t, forecast: q, leads: leads, budget: new(maxForecast)}
			if !f.canReach(a.effect) || !q.ofItem && !a.isHook {
				continue
			}
			f.found, f.unknown = t.variable(model.Bool), map[*model.Local]bool{}
			effect, at := a.effect, a.Pos
			if !q.ofItem {
				effect = a.onTheSpot()
			}
			search := f.statement(node(model.Inline, at, model.Void, effect))
			body := yielding(at, let(f.found, boolean(at, false)), search, ref(at, f.found))
			routine := model.Routine{Number: firstForecastRoutine + i, OfItem: q.ofItem, Params: q.params, Body: body}
			a.Routines = append(a.Routines, routine)
		}
	}
}

// leadingTo finds an event, and the verbs that can come to do it.
func (t *tables) leadingTo(event *model.Func) map[*model.Func]bool {
	f := forecaster{leads: map[*model.Func]bool{event: true}}
	for known := 0; known < len(f.leads); {
		known = len(f.leads)
		for _, verb := range t.funcs {
			if !f.leads[verb] && (f.canReach(verb.Body) || f.canReach(verb.Then)) {
				f.leads[verb] = true
			}
		}
	}
	return f.leads
}

// onTheSpot is the effect of an ability that has no item yet, and so could make any of its choices.
func (a announcement) onTheSpot() *model.Node {
	stmts := seq(a.Pos)
	add := func(local *model.Local, options *model.Node) {
		if local.Type.Shape == bc.One {
			options = question{at: a.Pos, seat: none(a.Pos), asker: none(a.Pos), prompt: words(a.Pos, "")}.one(options, "")
		}
		stmts.Args = append(stmts.Args, let(local, options))
	}
	for _, v := range a.targets.values {
		add(v.local, v.options)
	}
	for _, t := range a.targets.list {
		if t.pick != nil {
			stmts.Args = append(stmts.Args, let(t.local, t.pick))
		} else {
			add(t.local, t.options)
		}
	}
	stmts.Args = append(stmts.Args, a.effect.Args...)
	return stmts
}

// forecaster makes one routine. It is passed by value, so a change lasts for the code inside.
type forecaster struct {
	*tables
	forecast
	leads   map[*model.Func]bool
	budget  *int
	found   *model.Local
	unknown map[*model.Local]bool
	calling []*model.Func
	// A jump is kept only if it is sure to be taken once it is reached.
	sureReturn, sureBreak bool
}

func (f forecaster) canReach(n *model.Node) bool {
	return n.Has(func(n *model.Node) bool { return n.Op == model.Do && f.leads[n.Func] })
}

// knows reports whether a value can be worked out now.
func (f forecaster) knows(n *model.Node) bool {
	known := !n.HasEffects() && !n.Has(func(n *model.Node) bool { return n.Op == model.LocalRef && f.unknown[n.Local] })
	core := &f.out.Core
	model.ReachPure(func(n *model.Node) {
		switch {
		case n.Row != nil:
			asksAgain := n.Row == bc.Consult.Row() || n.Row == bc.ConsultAbility.Row()
			known = known && n.Row.Writes() == 0 && !n.Row.Chance && !asksAgain
		case n.Op == model.Get && n.Field == core.Resolving:
			known = known && f.ofItem
		}
	}, n)
	return known
}

func (f forecaster) without(locals ...*model.Local) forecaster {
	f.unknown = maps.Clone(f.unknown)
	for _, local := range locals {
		f.unknown[local] = true
	}
	return f
}

func (f forecaster) unsure() forecaster {
	f.sureReturn, f.sureBreak = false, false
	return f
}

func (f forecaster) yes(at pos) *model.Node { return assign(ref(at, f.found), boolean(at, true)) }

func (f forecaster) statement(n *model.Node) *model.Node {
	at := n.Pos
	jumps := n.Has(func(n *model.Node) bool { return n.Op == model.Return || n.Op == model.Break || n.Op == model.Continue })
	*f.budget--
	switch reaches := f.canReach(n); {
	case !reaches && (!jumps || *f.budget < 0):
		return seq(at)
	case *f.budget < 0:
		return f.yes(at)
	}
	switch n.Op {
	case model.Seq:
		return f.statements(at, n.Args)
	case model.Inline:
		f.sureReturn, f.sureBreak = true, false
		return node(model.Inline, at, model.Void, f.statement(n.Args[0]))
	case model.Cond:
		return f.branches(n)
	case model.For:
		if f.knows(n.Args[0]) {
			f.sureBreak = true
			return loop(n.Local, n.Args[0], f.statement(n.Args[1]))
		}
		if among := f.among(n.Args[0]); among != nil {
			return loop(n.Local, among, f.unsure().statement(n.Args[1]))
		}
	case model.Return:
		if f.sureReturn {
			return seq(at, f.parts(n), node(model.Return, at, model.Void))
		}
	case model.Break, model.Continue:
		if f.sureBreak {
			return n
		}
	case model.Do:
		if n.Args == nil {
			return f.match(at)
		}
		return seq(at, f.parts(n), f.do(n))
	}
	return f.without(append([]*model.Local{n.Local}, localsOf(n)...)...).parts(n)
}

func localsOf(n *model.Node) []*model.Local {
	if n.Details == nil {
		return nil
	}
	return n.Locals
}

// parts looks inside a node that may or may not run each of its parts.
func (f forecaster) parts(n *model.Node) *model.Node {
	stmts := seq(n.Pos)
	for _, arg := range n.Args {
		if f.canReach(arg) {
			stmts.Args = append(stmts.Args, f.unsure().statement(arg))
		}
	}
	return stmts
}

// branches keeps as much of a test as is known, from its start.
func (f forecaster) branches(n *model.Node) *model.Node {
	test := n.Args[0]
	if f.knows(test) {
		return cond(test, f.statement(n.Args[1]), f.statement(n.Args[2]))
	}
	var known *model.Node
	for _, part := range test.Conjuncts() {
		if !f.knows(part) {
			break
		}
		known = and(known, part)
	}
	f = f.unsure()
	return seq(n.Pos, f.statement(test), when(known, f.statement(n.Args[1])), f.statement(n.Args[2]))
}

// among is the known options from which a value is chosen, or nil.
func (f forecaster) among(value *model.Node) (options *model.Node) {
	switch {
	case value.Op == model.Choose:
		options = value.Args[1]
	case value.Op == model.Seq && len(value.Args) > 0:
		options = f.forecasts.subsets[value.Args[len(value.Args)-1].Local]
	}
	if options == nil || !f.knows(options) {
		return nil
	}
	return options
}

func (f forecaster) statements(at pos, stmts []*model.Node) *model.Node {
	result := seq(at)
	for i, s := range stmts {
		if s.Op != model.Let {
			result.Args = append(result.Args, f.statement(s))
			continue
		}
		local, value, rest := s.Local, s.Args[0], stmts[i+1:]
		switch among := f.among(value); {
		case local.Mutable || among == nil && !f.knows(value):
			result.Args, f = append(result.Args, f.parts(s)), f.without(local)
		case among == nil:
			result.Args = append(result.Args, s)
		case local.Type.Shape != bc.One:
			result.Args = append(result.Args, let(local, f.reshape(among, local.Type.Shape)))
		default:
			f = f.unsure()
			each := loop(local, among, f.statements(at, rest))
			others := when(not(anyOf(among)), f.statements(at, apartFrom([]*model.Local{local}, rest)))
			if among.Op == model.Pool {
				others = nil
			}
			return seq(at, append(result.Args, each, others)...)
		}
	}
	return result
}

// apartFrom is what is left of some statements if some locals have no value.
func apartFrom(absent []*model.Local, stmts []*model.Node) (left []*model.Node) {
	absent = slices.Clip(absent)
	for _, s := range stmts {
		switch {
		case !slices.ContainsFunc(absent, s.Mentions):
			left = append(left, s)
		case s.Op == model.Let:
			absent = append(absent, s.Local)
		case s.Op == model.Seq:
			left = append(left, seq(s.Pos, apartFrom(absent, s.Args)...))
		case s.Op == model.Cond && !slices.ContainsFunc(absent, s.Args[0].Mentions):
			then, otherwise := apartFrom(absent, s.Args[1:2]), apartFrom(absent, s.Args[2:])
			left = append(left, cond(s.Args[0], seq(s.Pos, then...), seq(s.Pos, otherwise...)))
		}
	}
	return left
}

// do tests the pattern, or writes the verb out.
func (f forecaster) do(n *model.Node) *model.Node {
	at, verb := n.Pos, n.Func
	if !f.leads[verb] || slices.Contains(f.calling, verb) {
		return nil
	}
	f = f.unsure()
	f.calling = append(slices.Clip(f.calling), verb)
	params := append(slices.Clone(verb.Params), verb.Self, verb.You)
	var stmts []*model.Node
	for i, param := range params {
		switch arg := n.Args[i]; {
		case param == nil:
		case i == verb.Subject && arg.Type.Shape != bc.One:
			params[i] = f.newLocal("", arg.Type)
			stmts = append(stmts, let(params[i], arg))
		default:
			stmts = append(stmts, let(param, arg))
		}
	}
	each := when(verb.Require, verb.Body)
	if verb == f.event {
		// A Do without arguments stands for the test, which is made once it is known what they are.
		each = when(verb.Require, &model.Node{Op: model.Do, Pos: at, Func: verb})
	}
	if i := verb.Subject; i >= 0 {
		subject := ref(at, params[i])
		switch {
		case subject.Type.Shape == bc.One:
			each = when(present(subject), each)
		case verb.Together == nil || verb == f.event:
			each = loop(verb.Params[i], subject, each)
		}
		if verb.Together != nil {
			stmts = append(stmts, let(verb.Together, f.reshape(subject, bc.Set)))
		}
	}
	return f.statement(seq(at, append(stmts, each, verb.Then)...))
}

// match leaves out the tests that are about unknown arguments.
func (f forecaster) match(at pos) *model.Node {
	args := map[*model.Local]*model.Local{}
	for i, binding := range f.bindings {
		args[binding] = f.event.Params[i]
	}
	var all *model.Node
	for _, test := range f.tests {
		test = renamed(test, args)
		if !test.Has(func(n *model.Node) bool { return n.Op == model.LocalRef && f.unknown[n.Local] }) {
			all = and(all, test)
		}
	}
	return when(all, f.yes(at))
}
