package check

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func actionParams(action *syntax.Action) []syntax.PrepActionParam {
	if action.Direct == nil {
		return action.Others
	}
	return slices.Insert(slices.Clone(action.Others), 0, syntax.PrepActionParam{Param: *action.Direct})
}

// offerAction checks an action's options, which give its parameters their types. Its last
// parameter is the player who takes it.
func (c *checker) offerAction(e *entry) {
	if e.decl.Action == nil || e.state != unchecked {
		return
	}
	e.state, e.defaults, e.lazy = checking, nil, nil
	f, you := e.fn, c.newLocal("you", model.Player)
	f.Offer = &model.Offer{}
	x := c.contextOf(e).bind(you).purely("an action's options")
	for _, written := range actionParams(e.decl.Action) {
		options := x.membersCalled(written.Param.Name, &written.Param.Options, model.Void)
		question := words(options.Pos, spaced(f.Name)+" "+written.Preposition.Text+" ...")
		if len(f.Params) == 0 && written.Param.Prompt != nil {
			c.errorf(written.Param.Prompt.Pos, "modifier", "the first parameter is asked for at the menu; give the menu its question")
		}
		f.Offer.Prompts = append(f.Offer.Prompts, cmp.Or(x.template(written.Param.Prompt), question))
		x = x.bind(c.addParam(f, written.Param.Name, written.Preposition.Text, options.Type.Member()))
		f.Offer.Options, e.defaults = append(f.Offer.Options, options), append(e.defaults, nil)
	}
	preposition := "by"
	if slices.Contains(f.Prepositions, "by") {
		preposition = unspoken
	}
	f.Params, f.Prepositions = append(f.Params, you), append(f.Prepositions, preposition)
	e.defaults, e.lazy = append(e.defaults, &syntax.Expr{Kind: syntax.Ident, Text: "you"}), make([]bool, len(f.Params))
	e.state = checked
}

func (c *checker) checkAction(e *entry) {
	c.offerAction(e)
	f, action, x := e.fn, e.decl.Action, c.inside(e)
	for _, name := range action.Menus {
		if menu := c.resolve(e.scope, name, nsMenu); menu != nil {
			menu.menu.Actions = append(menu.menu.Actions, f)
		}
	}
	var guard *model.Node
	f.Offer.Pay, f.Offer.Domains = seq(f.Pos), slices.Clone(f.Offer.Options)
	clauses, rest := splitClauses(&action.Body)
	for _, clause := range clauses {
		switch x := x.narrowed(guard); {
		case clause.Require != nil:
			test := x.requirement(clause.Require)
			guard = and(guard, test)
			f.Offer.Conditions = append(f.Offer.Conditions, required(clause, test, f.Rules))
		case clause.Cost != nil:
			payable, payment, weight := x.cost(clause.Cost)
			f.Offer.Conditions = append(f.Offer.Conditions, x.affordable(clause, payable, f.Rules))
			guard, f.Offer.Pay, f.Offer.Costs = and(guard, payable), seq(f.Pos, f.Offer.Pay, payment), f.Offer.Costs+weight
		default:
			x.eventClause(f, clause)
		}
	}
	f.Body = node(model.Inline, f.Pos, model.Void, x.narrowed(guard).statements(f.Pos, rest))
	if f.Says == nil {
		f.Says = plainLine(f)
	}
	allowed := x.invocation(model.Allowed, f.Pos, model.Bool, f, paramValues(f, f.Pos))
	f.Offer.Conditions = append(f.Offer.Conditions, model.Condition{Test: allowed, Pos: f.Pos})
	narrowOptions(f, and(guard, allowed))
}

// required is a `require` under the rule that it cites, or else under those of its declaration.
func required(clause *syntax.Stmt, test *model.Node, rules []string) model.Condition {
	if cites := clause.Require.Cites; cites != nil {
		rules = []string{cites.Text}
	}
	return model.Condition{Test: test, Pos: clause.Pos, Kind: bc.ReasonRule, Rules: rules, Cited: clause.Require.Cites != nil}
}

// affordable is a cost under the rules that its verb stands on, and those of its declaration.
func (x context) affordable(clause *syntax.Stmt, test *model.Node, rules []string) model.Condition {
	condition := model.Condition{Test: cmp.Or(test, boolean(clause.Pos, true)), Pos: clause.Pos, Kind: bc.ReasonCost, Cited: true}
	if phrase := clause.Cost.Phrase; phrase != nil {
		if verb := x.scope.find(phrase.Verb.Text, nsVerb); verb != nil && verb.decl.Action == nil {
			_, clauses := inherited(verb, isRequire)
			for _, clause := range clauses {
				condition.Rules = append(condition.Rules, required(clause, nil, verb.fn.Rules).Rules...)
			}
		}
	}
	condition.Rules = append(condition.Rules, rules...)
	return condition
}

// narrowOptions tests each condition as soon as its parameters are known, and keeps only the
// options after which the later parameters have some too.
func narrowOptions(f *model.Func, guard *model.Node) {
	options := f.Offer.Options
	tests := make([]*model.Node, len(options)+1)
	for _, test := range conjuncts(guard) {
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
	f.Offer.Guard = tests[0]
}

func conjuncts(test *model.Node) []*model.Node {
	if test.Op == model.And {
		return append(conjuncts(test.Args[0]), conjuncts(test.Args[1])...)
	}
	return []*model.Node{test}
}

// originalAction is the overridden action's effect, without its conditions and costs.
func (x context) originalAction(at pos) *model.Node {
	f, original := x.entry.fn, x.entry.original
	params := actionParams(original.decl.Action)
	if len(params) != len(f.Params)-1 {
		return x.fail(at, "override", "'original' needs the override to keep the action's parameters")
	}
	inner := x.visiting(original)
	inner.result = &f.Result
	for i, param := range params {
		inner = inner.withName(param.Param.Name, ref(at, f.Params[i]))
	}
	_, rest := splitClauses(&original.decl.Action.Body)
	return node(model.Inline, at, model.Void, inner.statements(at, rest))
}

// declarePolicies reads how competing replacements of each event are ordered.
func (c *checker) declarePolicies() {
	for _, e := range c.all(nsPolicy) {
		c.contextOf(e).purely("a replacement policy").policy(e.decl.Replacements)
	}
}

func (x context) policy(policy *syntax.Replacements) {
	p := x.pattern(&policy.Pattern, bc.RoleForbid)
	if p.event == nil {
		return
	}
	f, at := p.event, policy.Pattern.Verb.Pos
	if p.match != nil {
		x.errorf(at, "pattern", "a policy is for every '%s'; its pattern can only bind names, as in '?name'", f.Name)
	}
	f.PolicyRules = x.entry.ruleNumbers()
	class, claimants := x.newLocal("", model.Int), x.newLocal("claimants", model.Player.As(bc.Set))
	function := func(first *model.Local, body *model.Node) *model.Func {
		return &model.Func{Name: "policy of " + f.Name, Pos: at, Params: append([]*model.Local{first}, p.bindings...), Result: body.Type, Body: body, Subject: -1}
	}
	for _, line := range policy.Lines {
		for _, name := range line.Order {
			f.Classes = append(f.Classes, name.Text)
			x.noteWord(name, wordClass, f)
		}
	}
	skipped := boolean(at, false)
	for _, line := range policy.Lines {
		switch {
		case line.Chooser != nil:
			f.Chooser = function(claimants, p.inside.bind(claimants).typed(line.Chooser, model.Player))
		case line.Skip != nil:
			is := compare(model.Eq, ref(at, class), number(at, int64(x.classOf(f, *line.Skip))))
			skipped = or(skipped, and(is, p.inside.condition(line.SkipIf)))
			f.Skip = function(class, skipped)
		}
	}
}

func (x context) classOf(event *model.Func, name syntax.Name) int {
	class := slices.Index(event.Classes, name.Text)
	if x.noteWordUse(name, wordClass, event); class < 0 {
		x.unknown(name, wordClass, slices.Clone(event.Classes), "a 'replacements of "+event.Name+"' declaration lists them")
	}
	return max(class, 0)
}

// defaultChooser lets the affected player pick: the controller of the event's first card,
// or its first player.
func (c *checker) defaultChooser(f *model.Func) *model.Func {
	chooser := constant(f.Pos, model.Player, 0)
	for i, param := range slices.Backward(f.Params) {
		switch value := ref(f.Pos, param); {
		case f.Subject >= 0 && i != f.Subject:
		case param.Type.Is(bc.Object):
			chooser = cond(isSome(value), instr(bc.Controller, f.Pos, model.Player, value), chooser)
		case param.Type.Is(bc.Player):
			chooser = value
		}
	}
	params := append([]*model.Local{c.newLocal("", model.Player.As(bc.Set))}, f.Params...)
	return &model.Func{Name: "policy of " + f.Name, Pos: f.Pos, Params: params, Result: model.Player, Body: chooser, Subject: -1}
}
