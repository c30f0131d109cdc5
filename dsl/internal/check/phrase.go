package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// call is a phrase whose arguments have been matched to its verb's parameters.
type call struct {
	at        pos
	verb      *entry // nil after an error
	args      []*model.Node
	selectors []*syntax.Expr
	picks     []pick
}

// pick is a quantified argument: the verb is done for each member, or for one that is chosen.
type pick struct {
	local  *model.Local
	from   *model.Node
	each   bool
	plain  bool // no quantifier: only evaluated in its turn
	target bool // chosen already; it may have gone
}

func (c call) pure() bool {
	return c.verb != nil && !slices.ContainsFunc(c.args, (*model.Node).HasEffects) &&
		!slices.ContainsFunc(c.picks, func(p pick) bool { return p.from.HasEffects() })
}

// verb resolves a verb and makes sure of its signature.
func (x context) verb(name syntax.Name) *entry {
	e := x.scope.use(name.Text, nsVerb)
	if x.noteUse(name, e); e == nil {
		x.suggestVerbs(name, model.Effect)
		hint := x.otherMeaning(x.scope, name.Text)
		if x.local(name.Text) != nil || x.scope.find(name.Text, nsValue) != nil {
			hint = "a statement is a verb with its arguments, or an assignment"
		}
		x.unknown(name, "verb", append(x.scope.list(nsVerb), "original", "if", "for", "let", "may", "cost", "require", "return", "while"), hint)
		return nil
	}
	if x.offerAction(e); e.state == checking && e.fn.Sort == model.Action {
		x.errorf(name.Pos, "cycle", "the options of '%s' depend on '%s' itself", e.name, e.name)
		return nil
	}
	return e
}

// usage shows how a verb is written.
func usage(f *model.Func) string {
	words := []string{f.Name}
	for i, param := range f.Params {
		if f.Prepositions[i] != unspoken {
			words = append(words, strings.TrimSpace(f.Prepositions[i]+" "+strings.ToUpper(param.Name)))
		}
	}
	return strings.Join(words, " ")
}

// unspoken is the preposition of an action's player, if `by` is taken.
const unspoken = "-"

// arguments puts each argument with the parameter of its preposition.
func (x context) arguments(phrase *syntax.Phrase, f *model.Func) (written []*syntax.Expr, ok bool) {
	x.suggestPrepositions(phrase, f)
	written = make([]*syntax.Expr, len(f.Params))
	for _, arg := range phrase.Args {
		word := arg.Preposition.Text
		i := slices.Index(f.Prepositions, word)
		switch {
		case i >= 0 && written[i] == nil:
			written[i] = arg.Value
			continue
		case word == "":
			x.errorf(arg.Preposition.Pos, "arguments", "this does not belong directly after '%s', which is written: %s", f.Name, usage(f))
		case i < 0:
			x.errorf(arg.Preposition.Pos, "arguments", "'%s' takes no '%s'; it is written: %s", f.Name, word, usage(f))
		default:
			x.errorf(arg.Preposition.Pos, "arguments", "'%s' is given twice", word)
		}
		return nil, false
	}
	return written, true
}

func (x context) bindPhrase(phrase *syntax.Phrase) call {
	c := call{at: phrase.Verb.Pos}
	verb := x.verb(phrase.Verb)
	if verb == nil {
		return c
	}
	f := verb.fn
	written, ok := x.arguments(phrase, f)
	if !ok {
		return c
	}
	x.anywhere, x.anyonesZone = false, false
	c.selectors = make([]*syntax.Expr, len(written))
	c.args = make([]*model.Node, len(written))
	order := writtenOrder(phrase, written)
	for _, i := range order {
		var arg *model.Node
		param := f.Params[i]
		switch e := written[i]; {
		case e != nil && verb.lazy[i]:
			arg, c.selectors[i] = x.purely("a selector").typed(e, param.Type), e
		case e != nil:
			arg = x.argument(&c, e, param.Type, i == f.Subject)
		case verb.defaults[i] != nil:
			arg = x.defaultArgument(verb, i, c.at)
		default:
			arg = x.fail(c.at, "arguments", "'%s' needs %s %s; it is written: %s", f.Name, x.describe(param.Type), after(f.Prepositions[i]), usage(f))
		}
		// An argument that acts must do so in its turn, before the choices written after it.
		if c.args[i] = arg; arg.HasEffects() && (!slices.IsSorted(order) || slices.ContainsFunc(written, isQuantified)) {
			local := x.newLocal("", arg.Type)
			c.picks, c.args[i] = append(c.picks, pick{local: local, from: arg, plain: true}), ref(arg.Pos, local)
		}
	}
	if !anyInvalid(c.args...) {
		c.verb = verb
	}
	return c
}

func isQuantified(e *syntax.Expr) bool { return e != nil && e.Kind == syntax.Quantified }

// writtenOrder lists the parameters as their arguments were written, and then those left out.
func writtenOrder(phrase *syntax.Phrase, written []*syntax.Expr) (order []int) {
	for _, arg := range phrase.Args {
		order = append(order, slices.Index(written, arg.Value))
	}
	for i, e := range written {
		if e == nil {
			order = append(order, i)
		}
	}
	return order
}

func after(preposition string) string {
	if preposition == "" {
		return "after it"
	}
	return "after '" + preposition + "'"
}

// defaultArgument is written in the verb's scope, but self and you are the caller's.
func (x context) defaultArgument(verb *entry, i int, at pos) *model.Node {
	e, f := verb.defaults[i], verb.fn
	if e.Kind == syntax.Ident && slices.Contains(implicitNames, e.Text) {
		if x.local(e.Text) == nil {
			return x.fail(at, "no-subject", "'%s' needs %s %s, since there is no '%s' here", f.Name, x.describe(f.Params[i].Type), after(f.Prepositions[i]), e.Text)
		}
		return x.typed(&syntax.Expr{Pos: at, OpPos: at, Kind: syntax.Ident, Text: e.Text}, f.Params[i].Type)
	}
	return usedAt(x.visiting(verb).typed(e, f.Params[i].Type), at)
}

// visiting is the context of another declaration, with this one's self and you.
func (x context) visiting(e *entry) context {
	other := x.contextOf(e)
	other.pure, other.paying = x.pure, x.paying
	for _, name := range implicitNames {
		if b := x.local(name); b != nil {
			other = other.with(name, b.value)
		}
	}
	return other
}

// isSelector reports whether an expression describes cards rather than names some.
func (x context) isSelector(e *syntax.Expr) bool {
	switch e.Kind {
	case syntax.Adjective:
		return true
	case syntax.Ident:
		found := x.meaning(e.Text, nsValue, nsEnumValue, nsType, nsZone)
		return x.local(e.Text) == nil && found != nil && found.kind != nil
	case syntax.Binary:
		return e.Text == "where" || x.isSelector(e.Args[0]) || e.Text == "or" && x.isSelector(e.Args[1])
	}
	return false
}

func (x context) argument(c *call, e *syntax.Expr, want model.Type, many bool) *model.Node {
	if e.Kind != syntax.Quantified {
		value := startingAt(x.expr(e, want), e.Pos)
		if t := value.Type; !many || t.Is(bc.Object) || t.Is(bc.Definition) || t.Loose != model.Exact {
			return x.coerce(value, want)
		}
		if x.isSelector(e) {
			return x.fail(e.Pos, "quantifier", "say which: write 'each' for all of them, 'a' to choose one on the spot, or 'target' to choose one in advance")
		}
		return x.coerce(value, want.As(bc.Set))
	}
	p := pick{each: e.Text == "each", target: e.Text == "target"}
	if p.target {
		p.from = x.target(e, want)
		p.each, p.target = p.from.Type.Shape != bc.One, p.from.Type.Shape == bc.One
	} else {
		p.from = x.members(e.Choice.Options, want)
	}
	if p.from.Type == model.Bad {
		return p.from
	}
	if p.each && (many || want.Shape != bc.One) {
		return x.coerce(usedAt(p.from, e.Pos), want.As(max(want.Shape, bc.Set)))
	}
	p.local = x.newLocal("", p.from.Type.Member())
	c.picks = append(c.picks, p)
	return x.coerce(ref(e.Pos, p.local), want)
}

func present(value *model.Node) *model.Node {
	switch value.Type.Base {
	case bc.Object:
		return instr(bc.Exists, value.Pos, model.Bool, value)
	case bc.Int, bc.Bool:
		return nil
	}
	return isSome(value)
}

// perform does a call. With sure, only what the verb can be done to is offered for `a`.
func (x context) perform(c call, sure bool) *model.Node {
	if c.verb == nil {
		return invalid(c.at)
	}
	deed := x.deed(c)
	if x.paying && !sure {
		deed = x.checkedDeed(c)
	}
	for i, p := range slices.Backward(c.picks) {
		value := p.from
		if p.plain {
			deed = yielding(c.at, let(p.local, p.from), deed)
			continue
		}
		if p.each {
			deed = loop(p.local, p.from, deed)
			continue
		}
		if !p.target {
			if rest := (call{at: c.at, verb: c.verb, args: c.args, picks: c.picks[i+1:]}); (sure || x.paying) && rest.pure() {
				value = filter(value, p.local, x.possible(rest))
			}
			value = x.choice(p.from.Pos, x.you(p.from.Pos), value, words(c.at, spaced(c.verb.fn.Name)+": choose "+x.describe(p.local.Type)), "")
		}
		found := present(ref(c.at, p.local))
		if x.paying && found != nil {
			deed, found = seq(c.at, mustHold(found), deed), nil
		}
		deed = seq(c.at, let(p.local, value), when(found, deed))
	}
	return deed
}

// checkedDeed is a step of a payment: its arguments are evaluated once, tested and used.
func (x context) checkedDeed(c call) *model.Node {
	stmts := seq(c.at)
	c.args, c.picks = slices.Clone(c.args), nil
	for i, arg := range c.args {
		local := x.newLocal("", arg.Type)
		stmts.Args, c.args[i] = append(stmts.Args, let(local, arg)), ref(arg.Pos, local)
	}
	return yielding(c.at, append(stmts.Args, mustHold(x.possible(c)), x.deed(c))...)
}

func (x context) deed(c call) *model.Node {
	f := c.verb.fn
	if slices.Contains(c.verb.lazy, true) {
		return x.expand(c)
	}
	if c.verb == x.library.find("run", nsVerb) && c.args[0].Op == model.Const && c.args[0].Int != 0 {
		all := seq(c.at)
		for _, phase := range x.withAttached(x.program.Phases[c.args[0].Int]) {
			all.Args = append(all.Args, x.invocation(model.Do, c.at, model.Void, f, []*model.Node{phaseValue(c.at, phase)}))
		}
		return all
	}
	result := f.Result
	if c.verb == x.library.find("create", nsVerb) && c.args[0].Type.Is(bc.Definition) {
		result.Kinds = cmp.Or(c.args[0].Type.Kinds&c.args[1].Type.Kinds, c.args[0].Type.Kinds)
	}
	return x.invocation(model.Do, c.at, result, f, c.args)
}

// expand writes out a verb that takes a selector, so that a lasting effect inside it judges
// each card when the time comes.
func (x context) expand(c call) *model.Node {
	const maxExpansions = 1000 // for one use, all levels together
	if len(x.expanding) == 0 {
		x.expansions = 0
	}
	if slices.Contains(x.expanding, c.verb) {
		return x.fail(c.at, "cycle", "'%s' takes a selector, so it cannot use itself", c.verb.name)
	}
	if x.expansions++; x.expansions > maxExpansions || len(x.expanding) > syntax.MaxNesting {
		return x.fail(x.expanding[0].at.Pos, "limit", "this passes its selector on more than %d times", maxExpansions)
	}
	x.expanding = append(x.expanding, c.verb)
	defer func() { x.expanding = x.expanding[:len(x.expanding)-1] }()
	f, stmts, inner := c.verb.fn, seq(c.at), x.visiting(c.verb)
	inner.result = &f.Result
	for i, param := range f.Params {
		if c.selectors[i] != nil {
			inner.names = &binding{outer: inner.names, name: param.Name, value: ref(c.at, param), origin: x.origins[param], selector: c.selectors[i], written: &x}
			continue
		}
		local := x.newLocal(param.Name, param.Type)
		stmts.Args, inner = append(stmts.Args, let(local, c.args[i])), inner.withOrigin(param.Name, x.origins[param], ref(pos{}, local))
	}
	stmts.Args = append(stmts.Args, inner.block(c.verb.decl.Effect.Body))
	return node(model.Inline, c.at, f.Result, stmts)
}

// possible is the condition that a call can be done in full.
func (x context) possible(c call) *model.Node {
	f := c.verb.fn
	test := func(op model.Op, args []*model.Node) *model.Node { return x.invocation(op, c.at, model.Bool, f, args) }
	var result *model.Node
	switch {
	case slices.Contains(c.verb.lazy, true):
		result = boolean(c.at, true)
	case f.Subject < 0:
		result = and(test(model.Can, c.args), test(model.Allowed, c.args))
	case c.args[f.Subject].Type.Shape == bc.One:
		result = and(present(c.args[f.Subject]), test(model.Can, c.args), test(model.Allowed, c.args))
	default:
		subjects := c.args[f.Subject]
		each, args := x.newLocal("", subjects.Type.Member()), slices.Clone(c.args)
		args[f.Subject] = ref(c.at, each)
		single := test(model.Allowed, args)
		if f.Together == nil {
			single = and(test(model.Can, args), single)
		} else {
			result = test(model.Can, c.args)
		}
		result = and(result, not(anyOf(filter(subjects, each, not(single)))))
	}
	for _, p := range slices.Backward(c.picks) {
		switch {
		case p.target:
			result = yielding(c.at, let(p.local, p.from), and(present(ref(c.at, p.local)), result))
		case p.each:
			result = not(anyOf(filter(p.from, p.local, not(result))))
		default:
			result = anyOf(filter(p.from, p.local, result))
		}
	}
	return result
}

func (x context) can(phrase *syntax.Phrase) *model.Node {
	c := x.purely("'can'").bindPhrase(phrase)
	if c.verb == nil {
		return invalid(c.at)
	}
	return x.possible(c)
}

func (x context) phraseStatement(phrase *syntax.Phrase) *model.Node {
	if phrase.Verb.Text == "original" && x.scope.find("original", nsVerb) == nil && len(phrase.Args) == 0 {
		return x.callOriginal(phrase.Verb.Pos)
	}
	c := x.bindPhrase(phrase)
	if c.verb == nil || !x.mayAct(c.at, "'"+phrase.Verb.Text+"'") {
		return invalid(c.at)
	}
	return x.perform(c, false)
}

func (x context) valueOfPhrase(phrase *syntax.Phrase) *model.Node {
	n := x.phraseStatement(phrase)
	if n.Type == model.Void {
		return x.fail(phrase.Verb.Pos, "type", "'%s' gives no value here: it declares none with '->', or an argument has 'each', 'a' or 'target'", phrase.Verb.Text)
	}
	return n
}

// cost returns the condition that vouches for a cost, its payment, and its weight: 1, or 2
// if only a rehearsal can tell whether it can be paid.
func (x context) cost(body *syntax.Body) (payable, payment *model.Node, weight int) {
	x.paying, x.targets, x.result = true, nil, nil
	if body.Block != nil {
		first, _ := splitClauses(body.Block)
		for _, clause := range first {
			if clause.Require != nil {
				payable = and(payable, x.test(&clause.Require.Condition))
			}
		}
		return payable, x.block(body.Block), 2
	}
	c := x.bindPhrase(body.Phrase)
	if c.verb == nil {
		return nil, nil, 0
	}
	if f := c.verb.fn; f.Subject < 0 && !requires(c.verb) {
		x.errorf(c.at, "cost", "'%s' is no cost, since it can always be done; give it a 'require' that says when it can be paid", f.Name)
	}
	if !c.pure() {
		return nil, x.perform(c, false), 2
	}
	return x.possible(c), x.perform(c, false), max(1, min(len(c.picks), 2))
}
