package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// value checks an expression that must be a want.
func (x context) value(e *syntax.Expr, want typed.Type) typed.Expr {
	return x.coerce(movedTo(x.expr(e, want), e.Pos), want)
}

func (x context) condition(e *syntax.Expr) typed.Expr { return x.value(e, typed.BoolType) }

// test checks a condition that may not change the game; nil stays nil.
func (x context) test(e *syntax.Expr) typed.Expr {
	if e == nil {
		return nil
	}
	return x.purely("a condition").condition(e)
}

// members checks an expression that must have members.
func (x context) members(e *syntax.Expr, hint typed.Type) typed.Expr {
	return x.collection(x.expr(e, hint))
}

const printedValue = "a printed value"

// fixed checks a value that is fixed before play.
func (x context) fixed(e *syntax.Expr, want typed.Type) typed.Expr {
	value := x.purely(printedValue).value(e, want)
	if !isConst(value) {
		const message = "this must be fixed before play: a literal, a 'const', or arithmetic on those"
		return x.fail(e.Pos, "not-constant", message)
	}
	return value
}

// printed checks a value on a card. A number or an enum's value can depend on the game's parameters.
func (x context) printed(e *syntax.Expr, want typed.Type) typed.Expr {
	if !want.Is(bc.Int) && !want.Is(bc.Enum) {
		return x.fixed(e, want)
	}
	value := x.purely(printedValue).value(e, want)
	if runs(value, needsPlay) {
		const message = "this must be fixed before play: a literal, a 'const', a 'param', or arithmetic on those"
		return x.fail(e.Pos, "not-constant", message)
	}
	return value
}

// needsPlay reports whether a node reads more than its operands and the game's parameters.
func needsPlay(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Bad, *typed.Const, *typed.Binary, *typed.Not, *typed.Negative, *typed.Conditional,
		*typed.ListOf, *typed.Item, *typed.LocalRef:
		return false
	case *typed.Get:
		return n.Field.Sort != typed.Parameter || n.Field.Period != nil
	case *typed.Convert:
		return n.How != typed.Reshape
	case *typed.Builtin:
		return acts(n)
	}
	return true
}

// expr checks an expression. The hint only settles what a name or literal means: a zone or a
// kind, a card or a text, a value of which enum. The result is new, so the caller may change it.
func (x context) expr(e *syntax.Expr, hint typed.Type) typed.Expr {
	x.budget.spend(e.Pos, 1)
	switch e.Kind {
	case syntax.IntLit:
		return literal(e.Pos, typed.IntType, typed.Int(e.Int))
	case syntax.TextLit:
		return x.quoted(e, hint)
	case syntax.Word:
		if e.Text == "none" {
			return literal(e.Pos, typed.Type{Loose: typed.None}, nil)
		}
		return literal(e.Pos, typed.BoolType, typed.Bool(e.Text == "true"))
	case syntax.Ident:
		return x.ident(e, hint)
	case syntax.ListLit:
		return x.list(e, hint)
	case syntax.Unary:
		if e.Text == "not" {
			return movedTo(not(x.condition(e.Args[0])), e.Pos)
		}
		return negative(e.Pos, x.value(e.Args[0], typed.IntType))
	case syntax.Binary:
		return x.binary(e, hint)
	case syntax.Select:
		return x.selected(e, nil)
	case syntax.Index:
		return x.indexed(e)
	case syntax.Call:
		return x.call(e)
	case syntax.Adjective:
		return x.qualified(e)
	case syntax.Named:
		return x.membersCalled(nameIn(e), e.Args[0], hint)
	case syntax.Cond:
		return x.conditional(e, hint)
	case syntax.During:
		return x.during(e)
	case syntax.Quantified:
		return x.quantified(e, hint)
	case syntax.Choose:
		return x.choose(e, hint)
	case syntax.Ask:
		return x.ask(e)
	case syntax.Do:
		return x.valueOfPhrase(e.Phrase)
	case syntax.Can:
		return x.can(e.Phrase)
	case syntax.MayDo:
		return x.may(e.Pos, &syntax.May{Always: e.Choice.Always, Prompt: e.Choice.Prompt, Body: syntax.Body{Phrase: e.Phrase}})
	case syntax.Would:
		return x.would(e)
	case syntax.Past:
		return x.fail(e.Pos, "type", pastUsage)
	case syntax.TagLit:
		x.index.SuggestAll(nameIn(e), x.scope, resolve.Tags)
		return x.fail(e.Pos, "type", "a tag describes something: write '#%s card', or 'x is #%s'", e.Text, e.Text)
	}
	const message = "'?%s' binds a name only as an argument of a pattern, after on, modify, replace, prevent or forbid"
	return x.fail(e.Pos, "type", message, e.Text)
}

func nameIn(e *syntax.Expr) syntax.Name { return syntax.Name{Pos: e.OpPos, Text: e.Text} }

func firstKnown(a, b typed.Type) typed.Type {
	if a.Base == bc.Void {
		return b
	}
	return a
}

// quoted is a text where one is expected, and elsewhere a card's name.
func (x context) quoted(e *syntax.Expr, hint typed.Type) typed.Expr {
	if hint.Base == bc.Text {
		x.note(typed.Wording{Words: typed.Words{Pos: e.Pos, Text: e.Text}, Optional: true}, nil)
		return literal(e.Pos, typed.TextType, text(e.Text))
	}
	card := x.names.Card(x.scope, syntax.Name{Pos: e.Pos, Text: e.Text})
	x.dependOnCard(card)
	if card == nil {
		return bad(e.Pos)
	}
	return literal(e.Pos, nameType(card), card)
}

func (x context) conditional(e *syntax.Expr, hint typed.Type) typed.Expr {
	test := x.condition(e.Args[0])
	then := x.assuming(test, true).expr(e.Args[1], hint)
	otherwise := x.assuming(test, false).expr(e.Args[2], firstKnown(hint, then.Type()))
	then, otherwise = x.unify(then, otherwise, e.Args[2].Pos)
	return conditional(test, then, otherwise)
}

func (x context) during(e *syntax.Expr) typed.Expr {
	phase := x.phase(x.scope, new(nameIn(e)))
	if phase == nil {
		return bad(e.Pos)
	}
	return &typed.During{Head: typed.Typed(e.Pos, typed.BoolType), Phase: phase}
}

func (x context) list(e *syntax.Expr, hint typed.Type) typed.Expr {
	if len(e.Args) == 0 {
		return literal(e.Pos, typed.Type{Loose: typed.Empty}, nil)
	}
	var items []typed.Expr
	var values typed.List
	t := typed.Type{Loose: typed.None}
	for _, arg := range e.Args {
		item := x.expr(arg, firstKnown(hint.Member(), t))
		if hint.Base == bc.Object && item.Type().Is(bc.Definition) {
			item = x.coerce(item, anObject(item.Type().Kinds))
		}
		joined, ok := common(t, item.Type())
		if !ok || item.Type().Shape != bc.One || item.Type() == typed.VoidType {
			return x.fail(arg.Pos, "type", "a list holds single values of one type, but this is %s", x.describe(item.Type()))
		}
		items, values, t = append(items, item), append(values, valueOf(item)), joined
	}
	if t == typed.BadType {
		return bad(e.Pos)
	}
	if t.Loose != typed.Exact {
		return x.fail(e.Pos, "type", "this list holds only none; write [] for an empty one")
	}
	list := &typed.ListOf{Head: typed.Typed(e.Pos, t.As(bc.List)), Items: items}
	if isSimple(items...) {
		return folded(list, values)
	}
	return list
}
