package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// call is a phrase whose arguments have been lowered.
type call struct {
	at        pos
	verb      *typed.Func
	implicit  *typed.Implicit
	expansion *typed.Expansion
	args      []*model.Node // by parameter
	picks     []pick
}

// pick gives a local its value before the verb is done.
type pick struct {
	how   picking
	local *model.Local
	from  *model.Node
	of    *typed.Pick // nil for inTurn
}

type picking uint8

const (
	inTurn   picking = iota // it has no quantifier, but acts, so it must be evaluated where it is written
	forEach                 // the verb is done for each member
	byChoice                // one member is chosen
	asTarget                // it is chosen already, and may have gone
)

func (c call) isPure() bool {
	return !slices.ContainsFunc(c.args, (*model.Node).HasEffects) &&
		!slices.ContainsFunc(c.picks, func(p pick) bool { return p.from.HasEffects() })
}

func (l code) call(at pos, phrase *typed.Phrase) call {
	c := call{at: at, verb: phrase.Verb, implicit: phrase.Implicit, args: make([]*model.Node, len(phrase.Args))}
	inOrder := slices.IsSortedFunc(phrase.Args, func(a, b typed.Arg) int { return a.Param - b.Param }) &&
		!slices.ContainsFunc(phrase.Args, func(arg typed.Arg) bool { return arg.Quantifier != typed.Plain })
	for _, arg := range phrase.Args {
		if arg.Pick != nil {
			c.picks = append(c.picks, l.pick(arg))
		}
		value := l.expr(arg.Value)
		if !inOrder && value.HasEffects() {
			local := l.newLocal("", value.Type)
			c.picks, value = append(c.picks, pick{how: inTurn, local: local, from: value}), ref(value.Pos, local)
		}
		c.args[arg.Param] = value
	}
	return c
}

func (l code) callOf(do *typed.Do) call {
	c := l.call(do.Pos(), &do.Phrase)
	c.expansion = do.Expansion
	return c
}

func (l code) pick(arg typed.Arg) pick {
	p := pick{how: forEach, from: l.expr(arg.Pick.From), local: l.declare(arg.Pick.Member), of: arg.Pick}
	if arg.Quantifier == typed.A {
		p.how = byChoice
	} else if p.from.Type.Shape == bc.One {
		p.how = asTarget
	}
	return p
}

// coreCall does a verb of the prelude, with no self and no you.
func (l code) coreCall(verb *typed.Func, at pos, args ...*model.Node) *model.Node {
	return l.invoke(call{at: at, verb: verb, implicit: &typed.Implicit{}, args: args})
}

// present is the condition that a value can be acted on, or nil if it always can.
func present(value *model.Node) *model.Node {
	switch value.Type.Base {
	case bc.Object:
		return apply("exists", value.Pos, model.Bool, value)
	case bc.Int, bc.Bool:
		return nil
	}
	return isSome(value)
}

// perform does a call. With sure, it is known to be possible, and only what the verb can be done
// to is offered for `a`.
func (l code) perform(c call, sure bool) (result *model.Node) {
	if l.paying && !sure {
		result = l.payWith(c)
	} else {
		result = l.invoke(c)
	}
	for i, p := range slices.Backward(c.picks) {
		value := p.from
		switch p.how {
		case inTurn:
			result = yielding(c.at, let(p.local, value), result)
			continue
		case forEach:
			result = loop(p.local, value, result)
			continue
		case byChoice:
			rest := c
			rest.picks = c.picks[i+1:]
			if (sure || l.paying) && rest.isPure() {
				value = filter(value, p.local, l.possible(rest))
			}
			noun := l.tree.Noun(p.of.Member.Type, l.out.Phrases)
			prompt := l.madeWords(c.at, bc.Message("{verb}: choose {what}"), bc.TermOf(bc.OfVerb, c.verb.Name), noun)
			value = l.question(p.from.Pos, l.expr(p.of.Chooser), prompt, c.implicit).one(value, "")
		}
		found := present(ref(c.at, p.local))
		if l.paying && found != nil {
			result, found = seq(c.at, mustHold(found), result), nil
		}
		result = seq(c.at, let(p.local, value), when(found, result))
	}
	return result
}

// payWith is a step of a payment: its arguments are evaluated once, tested and used.
func (l code) payWith(c call) *model.Node {
	var stmts []*model.Node
	c.args, c.picks = slices.Clone(c.args), nil
	for i, arg := range c.args {
		local := l.newLocal("", arg.Type)
		stmts, c.args[i] = append(stmts, let(local, arg)), ref(arg.Pos, local)
	}
	return yielding(c.at, append(stmts, mustHold(l.possible(c)), l.invoke(c))...)
}

// invoke does the verb itself, once its picks have been made.
func (l code) invoke(c call) *model.Node {
	if c.expansion != nil {
		return l.expand(c)
	}
	if c.verb != l.tree.Core.Run || c.args[0].Op != model.Const || c.args[0].Int == 0 {
		return l.invocation(model.Do, c.at, c.verb, c.args, c.implicit)
	}
	all := seq(c.at)
	for _, phase := range l.tree.Phases[c.args[0].Int-1].WithAttached() {
		all.Args = append(all.Args, l.invocation(model.Do, c.at, c.verb, []*model.Node{phaseValue(c.at, phase)}, c.implicit))
	}
	return all
}

func (l code) expand(c call) *model.Node {
	stmts := seq(c.at)
	for i, param := range c.expansion.Params {
		if param != nil {
			stmts.Args = append(stmts.Args, let(l.declare(param), c.args[i]))
		}
	}
	result := l.typeOf(c.verb.Result)
	if c.verb.SkipsNone {
		leave := node(model.Return, c.at, model.Void)
		if result != model.Void {
			leave.Args = []*model.Node{constant(c.at, result, 0)}
		}
		stmts.Args = append(stmts.Args, when(not(isSome(ref(c.at, l.local(c.expansion.Params[0])))), leave))
	}
	stmts.Args = append(stmts.Args, l.block(c.expansion.Body))
	return node(model.Inline, c.at, result, stmts)
}

// possible is the condition that a call can be done in full.
func (l code) possible(c call) *model.Node {
	result := l.possibleOnce(c)
	for _, p := range slices.Backward(c.picks) {
		switch p.how {
		case asTarget:
			result = yielding(c.at, let(p.local, p.from), and(present(ref(c.at, p.local)), result))
		case forEach:
			result = not(anyOf(filter(p.from, p.local, not(result))))
		default:
			result = anyOf(filter(p.from, p.local, result))
		}
	}
	return result
}

// possibleOnce is possible, once the picks have been made.
func (l code) possibleOnce(c call) *model.Node {
	f := c.verb
	test := func(op model.Op, args []*model.Node) *model.Node { return l.invocation(op, c.at, f, args, c.implicit) }
	switch {
	case f.TakesSelector() && f.SkipsNone:
		return isSome(c.args[0])
	case f.TakesSelector():
		return boolean(c.at, true)
	case f.Subject < 0:
		return and(test(model.Can, c.args), test(model.Allowed, c.args))
	case c.args[f.Subject].Type.Shape == bc.One:
		return and(present(c.args[f.Subject]), test(model.Can, c.args), test(model.Allowed, c.args))
	}
	subjects, args := c.args[f.Subject], slices.Clone(c.args)
	each := l.newLocal("", subjects.Type.Member())
	args[f.Subject] = ref(c.at, each)
	var together, single *model.Node
	if f.Together != nil {
		together = test(model.Can, c.args)
	} else {
		single = test(model.Can, args)
	}
	return and(together, not(anyOf(filter(subjects, each, not(and(single, test(model.Allowed, args)))))))
}

// payment is a lowered cost.
type payment struct {
	payable *model.Node // the condition that vouches for it, or nil
	pay     *model.Node
	weight  int           // 1, or 2 if only a rehearsal can tell whether it can be paid
	amounts []*model.Node // the numbers that it works out for its verb
}

func (l code) cost(cost *typed.Cost) payment {
	l.paying = true
	if cost.Do == nil {
		return payment{l.all(cost.Tests), l.block(cost.Body), 2, nil}
	}
	c := l.callOf(cost.Do)
	if !c.isPure() {
		return payment{nil, l.perform(c, false), 2, nil}
	}
	var amounts []*model.Node
	for _, arg := range cost.Do.Args {
		if n := c.args[arg.Param]; c.picks == nil && !arg.Default && n != nil && n.Type == model.Int && n.Op != model.Const {
			amounts = append(amounts, n)
		}
	}
	return payment{l.possible(c), l.perform(c, false), max(1, min(len(c.picks), 2)), amounts}
}

// clauses is what the requirements and costs of an action or an ability come to.
type clauses struct {
	tests      []*model.Node // some may be nil
	conditions []model.Condition
	payments   []*model.Node
	weight     int
}

func (l code) clauses(written []typed.Node) (c clauses) {
	for _, clause := range written {
		var test *model.Node
		condition := model.Condition{Pos: clause.Pos()}
		switch clause := clause.(type) {
		case *typed.Require:
			test = l.test(clause.Test)
			condition.Kind, condition.Rules, condition.Cited = bc.ReasonRule, clause.Rules, clause.Cited
		case *typed.Cost:
			p := l.cost(clause)
			if l.targets.chosenIn(p.payable) {
				p.payable, p.weight = nil, 2
			}
			test, c.payments, c.weight = p.payable, append(c.payments, p.pay), c.weight+p.weight
			condition.Kind, condition.Rules, condition.Cited = bc.ReasonCost, clause.Rules, true
			condition.Amounts = p.amounts
		}
		condition.Test = cmp.Or(test, boolean(condition.Pos, true))
		c.tests, c.conditions = append(c.tests, test), append(c.conditions, condition)
	}
	return c
}
