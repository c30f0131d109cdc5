package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var sorts = [...]model.Sort{
	typed.Def: model.Pure, typed.Effect: model.Effect, typed.Event: model.Event, typed.Action: model.Action,
}

// function is what stands for a def or a verb. Its code is filled in when its turn comes.
func (t *tables) function(from *typed.Func) *model.Func {
	if f := t.funcs[from]; f != nil {
		return f
	}
	l := code{tables: t, locals: t.params}
	f := &model.Func{
		Name: from.Name, Pos: from.Pos, Rules: from.Rules, Sort: sorts[from.Sort], Result: t.typeOf(from.Result),
		Self: l.declare(from.Self), You: l.declare(from.You), Subject: from.Subject, Together: l.declare(from.Together),
		LooksBack: from.LooksBack, Classes: from.Classes,
	}
	for _, param := range from.Params {
		f.Params, f.Prepositions = append(f.Params, l.declare(param.Local)), append(f.Prepositions, param.Preposition)
	}
	t.funcs[from] = f
	return f
}

// paramValues are a function's parameters as its body sees them.
func paramValues(f *model.Func, at pos) (values []*model.Node) {
	for i, param := range f.Params {
		if i == f.Subject && f.Together != nil {
			param = f.Together
		}
		values = append(values, ref(at, param))
	}
	return values
}

func (t *tables) def(from *typed.Func) *model.Func {
	l, f := t.newCode(), t.function(from)
	if from.Value != nil {
		f.Body = l.test(from.Value)
	} else {
		f.Body = l.inline(f.Pos, f.Result, from.Body)
	}
	return f
}

func (l code) verb(from *typed.Func) {
	if from.TakesSelector() {
		return // each use has its own copy
	}
	f, c := l.function(from), l.clauses(from.Clauses)
	if from.SkipsNone {
		f.Require = isSome(ref(f.Pos, f.Params[0]))
	}
	if from.Sort == typed.Action {
		l.offer(from, c)
	} else {
		f.Require = and(append([]*model.Node{f.Require}, c.tests...)...)
	}
	f.Body, f.Then, f.TriggerIf = l.inline(f.Pos, f.Result, from.Body), l.block(from.Then), l.all(from.TriggerIf)
	switch line := from.Says; {
	case line != nil:
		f.Says = cmp.Or(l.template(line.Text), node(model.Say, line.Pos(), model.Void))
		f.Brief = line.Brief
		if line.Plural != nil {
			f.SaysOfMany = bc.Sentence{Source: line.Plural.Source, Words: line.Plural.Words}
		}
	case from.Sort != typed.Effect:
		f.Says = plainLine(f, from)
	}
}

// plainLine words an event as its own phrase.
func plainLine(f *model.Func, from *typed.Func) *model.Node {
	text, params := from.PlainLine()
	var values []*model.Node
	for _, param := range params {
		values = append(values, ref(f.Pos, f.Params[slices.Index(from.Params, param)]))
	}
	return sentence(f.Pos, text, values...)
}

// original lowers an overridden verb's body when something first runs it.
func (l code) original(e *typed.Original, result model.Type) *model.Node {
	if e.Verb == nil {
		return l.inline(e.Pos(), result, e.Body)
	}
	if f := l.function(e.Verb); f.Body == nil {
		f.Body = l.newCode().inline(f.Pos, f.Result, e.Verb.Body)
	}
	return l.invocation(model.Do, e.Pos(), e.Verb, l.exprs(e.Args), e.Implicit)
}

// allowed is the condition that nothing forbids an action with its own parameters.
func (l code) allowed(action *typed.Func, at pos) *model.Node {
	return l.invocation(model.Allowed, at, action, paramValues(l.function(action), at), &typed.Implicit{})
}

func (l code) offer(action *typed.Func, c clauses) {
	f, allowed := l.function(action), l.allowed(action, action.Pos)
	offer := &model.Offer{
		Conditions: append(c.conditions, model.Condition{Test: allowed, Pos: f.Pos}), Pay: seq(f.Pos), Costs: c.weight,
	}
	for _, payment := range c.payments {
		offer.Pay = seq(f.Pos, offer.Pay, payment)
	}
	for _, param := range action.Params[:len(action.Params)-1] {
		options := l.expr(param.Options)
		english, noun := action.UsualQuestion(param), l.tree.Noun(param.Type, l.out.Phrases)
		l.out.Phrases.Note(english, bc.Message("{verb}: choose {what}"), typed.TermOf(action), noun)
		usual := words(options.Pos, english)
		offer.Domains = append(offer.Domains, options)
		offer.Prompts = append(offer.Prompts, cmp.Or(l.template(param.Prompt), usual))
	}
	f.Offer = offer
	narrowOptions(f, and(append(c.tests, allowed)...))
}

// narrowOptions tests each condition as soon as its parameters are known, and keeps only the
// options after which the later parameters have some too.
func narrowOptions(f *model.Func, guard *model.Node) {
	options := slices.Clone(f.Offer.Domains)
	tests := make([]*model.Node, len(options)+1)
	for _, test := range guard.Conjuncts() {
		level := len(options)
		for level > 0 && !test.Mentions(f.Params[level-1]) {
			level--
		}
		tests[level] = and(tests[level], test)
	}
	var later *model.Node
	for i := range slices.Backward(options) {
		options[i] = filter(options[i], f.Params[i], and(tests[i+1], later))
		later = anyOf(options[i])
	}
	f.Offer.Options, f.Offer.Guard = options, tests[0]
}

func (t *tables) strategy(from *typed.Strategy) {
	strategy := bc.Strategy{Name: from.Name, Fallback: from.Fallback}
	for _, preference := range from.Preferences {
		var rank *model.Func
		if preference.RankDef != nil {
			rank = t.def(preference.RankDef)
		}
		strategy.Preferences = append(strategy.Preferences, preference.Preference)
		t.out.Preferences = append(t.out.Preferences, t.def(preference.TestDef), rank)
	}
	t.out.Strategies = append(t.out.Strategies, strategy)
}
