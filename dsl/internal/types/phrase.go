package types

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// verb resolves a verb and makes sure of its signature. It is nil after an error.
func (x context) verb(name syntax.Name) *object {
	o := x.find(name.Text, resolve.Verbs)
	if o == nil {
		x.unknownVerb(name)
		return nil
	}
	x.mention(name, o)
	if o.fn == nil {
		x.tooEarly(name)
		return nil
	}
	o.fn.Named = true
	x.checkOptions(o)
	if o.state == checking && o.fn.Sort == typed.Action {
		x.errorf(name.Pos, "cycle", "the options of '%s' depend on '%[1]s' itself", o.Name)
		return nil
	}
	return o
}

func (x context) unknownVerb(name syntax.Name) {
	completer{x}.verbs(name, typed.Effect)
	hint := x.scope.OtherMeaning(name.Text)
	if x.isLocal(name.Text) || x.scope.Find(name.Text, resolve.Values) != nil {
		hint = "a statement is a verb with its arguments, or an assignment"
	}
	words := []string{"original", "if", "for", "let", "may", "cost", "require", "return", "while"}
	x.names.Unknown(name, "verb", append(x.scope.Candidates(resolve.Verbs), words...), hint)
}

// arguments puts each argument with the parameter of its preposition.
func (x context) arguments(phrase *syntax.Phrase, f *typed.Func) (written []*syntax.Expr, ok bool) {
	completer{x}.prepositions(phrase, f)
	written = make([]*syntax.Expr, len(f.Params))
	for _, arg := range phrase.Args {
		word, at := arg.Preposition.Text, arg.Preposition.Pos
		switch i := paramAfter(f.Params, word); {
		case i >= 0 && written[i] == nil:
			written[i] = arg.Value
			continue
		case word == "":
			x.errorf(at, "arguments", "this does not belong directly after '%s', which is written: %s", f.Name, usage(f))
		case i < 0:
			x.errorf(at, "arguments", "'%s' takes no '%s'; it is written: %s", f.Name, word, usage(f))
		default:
			x.errorf(at, "arguments", "'%s' is given twice", word)
		}
		return nil, false
	}
	return written, true
}

// call is a phrase whose arguments have been matched to its verb's parameters.
type call struct {
	typed.Phrase
	at      pos
	verb    *object
	written []*syntax.Expr // by parameter
}

func (x context) phrase(phrase *syntax.Phrase) (c call, ok bool) {
	c.at, c.verb = phrase.Verb.Pos, x.verb(phrase.Verb)
	if c.verb == nil {
		return c, false
	}
	f := c.verb.fn
	c.written, ok = x.arguments(phrase, f)
	if !ok {
		return c, false
	}
	x.anywhere, x.anyonesZone = false, false
	c.Phrase = typed.Phrase{Verb: f, Args: make([]typed.Arg, 0, len(f.Params)), Implicit: x.implicit}
	for _, arg := range phrase.Args {
		c.Args = append(c.Args, x.argument(f, slices.Index(c.written, arg.Value), arg.Value))
	}
	for i, e := range c.written {
		if e == nil {
			c.Args = append(c.Args, typed.Arg{Param: i, Default: true, Value: x.defaultArgument(c.verb, i, c.at)})
		}
	}
	return c, !slices.ContainsFunc(c.Args, func(arg typed.Arg) bool { return isBad(arg.Value) })
}

// defaultArgument is written in the verb's scope, but self and you are the caller's.
func (x context) defaultArgument(verb *object, i int, at pos) typed.Expr {
	e, f, param := verb.defaults[i], verb.fn, verb.fn.Params[i]
	isImplicit := e != nil && e.Kind == syntax.Ident && slices.Contains(implicitNames, e.Text)
	switch {
	case e == nil:
		return x.fail(at, "arguments", "%s; it is written: %s", x.needs(f, param), usage(f))
	case isImplicit && !x.isLocal(e.Text):
		return x.fail(at, "no-subject", "%s, since there is no '%s' here", x.needs(f, param), e.Text)
	case isImplicit:
		return x.value(identAt(at, e.Text), param.Type)
	}
	inner := x.visiting(headed(verb.Entry))
	inner.advance = x.advance
	return movedTo(inner.value(e, param.Type), at)
}

func (x context) needs(f *typed.Func, param *typed.Param) string {
	place := "it"
	if param.Preposition != "" {
		place = "'" + param.Preposition + "'"
	}
	return fmt.Sprintf("'%s' needs %s after %s", f.Name, x.describe(param.Type), place)
}

// isSelector reports whether an expression describes cards rather than names some.
func (x context) isSelector(e *syntax.Expr) bool {
	switch e.Kind {
	case syntax.Adjective:
		return true
	case syntax.Ident:
		found := x.meaning(e.Text, resolve.Values, resolve.EnumValues, resolve.Types, resolve.Zones)
		return !x.isLocal(e.Text) && found != nil && found.kind != nil
	case syntax.Binary:
		return e.Text == "where" || x.isSelector(e.Args[0]) || e.Text == "or" && x.isSelector(e.Args[1])
	}
	return false
}

const sayWhich = "say which: write 'each' for all of them, 'a' to choose one on the spot, " +
	"or 'target' to choose one in advance"

var quantifiers = map[string]typed.Quantifier{"each": typed.Each, "a": typed.A, "target": typed.Targeted}

func (x context) argument(f *typed.Func, i int, e *syntax.Expr) typed.Arg {
	arg, want, many := typed.Arg{Param: i}, f.Params[i].Type, i == f.Subject
	if e.Kind == syntax.Quantified {
		arg.Quantifier = quantifiers[e.Text]
	}
	switch {
	case f.Params[i].Selector:
		arg.Value = x.purely("a selector").value(e, want)
	case arg.Quantifier == typed.Plain:
		arg.Value = x.plainArgument(e, want, many)
	default:
		arg.Value, arg.Pick = x.quantifiedArgument(e, want, many)
	}
	return arg
}

// plainArgument can be a set if the verb takes many, but not one that a selector describes.
func (x context) plainArgument(e *syntax.Expr, want typed.Type, many bool) typed.Expr {
	value := movedTo(x.expr(e, want), e.Pos)
	if t := value.Type(); !many || t.Is(bc.Object) || t.Is(bc.Definition) || t.Loose != typed.Exact {
		return x.coerce(value, want)
	}
	if x.isSelector(e) {
		return x.fail(e.Pos, "quantifier", sayWhich)
	}
	return x.coerce(value, want.As(bc.Set))
}

func (x context) quantifiedArgument(e *syntax.Expr, want typed.Type, many bool) (typed.Expr, *typed.Pick) {
	var from typed.Expr
	if e.Text == "target" {
		from = x.target(e, want)
	} else {
		from = x.members(e.Choice.Options, want)
	}
	if isBad(from) {
		return from, nil
	}
	if meansAll := e.Text != "a" && from.Type().Shape != bc.One; meansAll && (many || want.Shape != bc.One) {
		return x.coerce(movedTo(from, e.Pos), want.As(max(want.Shape, bc.Set))), nil
	}
	pick := &typed.Pick{From: from, Member: newLocal("", from.Type().Member())}
	return x.coerce(ref(e.Pos, pick.Member), want), pick
}

// do checks that a call can be made here. It is nil after an error.
func (x context) do(c call) *typed.Do {
	f := c.Verb
	do := &typed.Do{Head: typed.Typed(c.at, f.Result), Phrase: c.Phrase}
	if f.TakesSelector() {
		do.Expansion = x.expand(c)
		if do.Expansion == nil {
			return nil
		}
	} else {
		x.handTo(f, c.at)
	}
	if f == x.core.Create {
		name, zone := c.Arg(0).Value.Type(), c.Arg(1).Value.Type()
		do.Retype(anObject(cmp.Or(name.Kinds.Intersect(zone.Kinds), name.Kinds)))
	}
	for _, arg := range c.Args {
		if arg.Pick == nil {
			continue
		}
		do.Retype(typed.VoidType)
		if arg.Quantifier == typed.A {
			arg.Pick.Chooser = x.you(arg.Pick.From.Pos())
		}
	}
	return do
}

// expansion is a verb that is being written out, in a chain that ends with the outermost.
type expansion struct {
	outer *expansion
	verb  *object
	depth int
	count *int // for one use, all levels together
}

// expand writes out a verb that takes a selector, so that a lasting effect inside it judges
// each card when the time comes. It is nil after an error.
func (x context) expand(c call) *typed.Expansion {
	const maxExpansions = 1000
	level, outermost := &expansion{outer: x.expanding, verb: c.verb, count: new(int)}, c.verb
	for outer := x.expanding; outer != nil; outer = outer.outer {
		if outer.verb == c.verb {
			x.errorf(c.at, "cycle", "'%s' takes a selector, so it cannot use itself", c.verb.Name)
			return nil
		}
		level.depth, level.count, outermost = level.depth+1, outer.count, outer.verb
	}
	*level.count++
	if *level.count > maxExpansions || level.depth > syntax.MaxNesting {
		x.errorf(outermost.At.Pos, "limit", "this passes its selector on more than %d times", maxExpansions)
		return nil
	}
	inner := x.visiting(c.verb.Entry)
	inner.result, inner.expanding = &c.Verb.Result, level
	result := &typed.Expansion{Params: make([]*typed.Local, len(c.Verb.Params))}
	for i, param := range c.Verb.Params {
		if param.Selector {
			selector := &deferred{expr: c.written[i], written: x, isSelector: true}
			inner = inner.with(binding{name: param.Name, origin: param.Site, value: ref(c.at, param.Local), deferred: selector})
			continue
		}
		result.Params[i] = &typed.Local{Site: param.Site, Name: param.Name, Type: param.Type}
		inner = inner.bind(result.Params[i])
	}
	result.Body = inner.block(c.verb.Decl.Effect.Body)
	return result
}

func (x context) can(phrase *syntax.Phrase) typed.Expr {
	c, ok := x.purely("'can'").phrase(phrase)
	if !ok {
		return bad(c.at)
	}
	if !c.Verb.TakesSelector() {
		x.handTo(c.Verb, c.at)
	}
	return &typed.Can{Head: typed.Typed(c.at, typed.BoolType), Phrase: c.Phrase}
}

func (x context) phraseStatement(phrase *syntax.Phrase) typed.Expr {
	if phrase.Verb.Text == "original" && x.scope.Find("original", resolve.Verbs) == nil && len(phrase.Args) == 0 {
		return x.original(phrase.Verb.Pos)
	}
	if c, ok := x.phrase(phrase); ok && x.mayAct(c.at, "'"+phrase.Verb.Text+"'") {
		if do := x.do(c); do != nil {
			return do
		}
	}
	return bad(phrase.Verb.Pos)
}

func (x context) valueOfPhrase(phrase *syntax.Phrase) typed.Expr {
	value := x.phraseStatement(phrase)
	if value.Type() == typed.VoidType {
		const message = "'%s' gives no value here: it declares none with '->', or an argument has 'each', 'a' or 'target'"
		return x.fail(phrase.Verb.Pos, "type", message, phrase.Verb.Text)
	}
	return value
}
