package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (x context) block(b *syntax.Block) *model.Node {
	if b == nil {
		return seq(x.entry.at.Pos)
	}
	return x.statements(b.Pos, b.Stmts)
}

func (x context) statements(at pos, stmts []*syntax.Stmt) *model.Node {
	result := seq(at)
	for _, stmt := range stmts {
		if n := x.statement(stmt); n != nil {
			result.Args = append(result.Args, n)
		}
	}
	return result
}

// statement adds to x the names that it declares.
func (x *context) statement(s *syntax.Stmt) *model.Node {
	x.grow(s.Pos, 1)
	switch {
	case s.If != nil:
		return x.ifChain(s.If)
	case s.For != nil:
		return x.forLoop(s.For)
	case s.While != nil:
		test := x.condition(&s.While.Value)
		return node(model.While, s.Pos, model.Void, test, x.narrowed(test).loopBody(&s.While.Body))
	case s.Repeat != nil:
		rounds := collect(s.Pos, model.Int.As(bc.Range), number(s.Pos, 1), x.typed(&s.Repeat.Value, model.Int))
		return loop(x.newLocal("", model.Int), rounds, x.loopBody(&s.Repeat.Body))
	case s.Let != nil:
		return x.binding(s.Let, false)
	case s.Var != nil:
		return x.binding(s.Var, true)
	case s.Return != nil:
		return x.returning(s.Pos, s.Return.Value)
	case s.Jump != "" && !x.inLoop:
		return x.fail(s.Pos, "statement", "'%s' belongs inside a loop", s.Jump)
	case s.Jump != "":
		return node(map[string]model.Op{"break": model.Break, "continue": model.Continue}[s.Jump], s.Pos, model.Void)
	case s.Listener != nil:
		return x.lastingListener(s.Listener)
	case s.May != nil:
		return x.may(s.Pos, s.May)
	case s.Modes != nil:
		return x.modes(s.Pos, s.Modes)
	case s.Queue != nil:
		return x.queue(s.Pos, s.Queue)
	case s.Require != nil && x.paying:
		return mustHold(x.test(&s.Require.Condition))
	case s.Says != nil && s.Says.Text != nil && x.mayAct(s.Pos, "'says'"):
		say := x.template(s.Says.Text)
		x.noteTranslations(s.Says)
		if s.Says.Audience != nil && say.Op == model.Say {
			say.Int, say.Args = 1, append(say.Args, x.purely("a line of the log").typed(s.Says.Audience, model.Player.As(bc.Set)))
		}
		return say
	case s.Native != nil:
		return x.native(*s.Native)
	case s.Simple != nil:
		return x.simple(s.Pos, s.Simple)
	}
	return x.fail(s.Pos, "statement", "%s", misplacedClause(s))
}

func misplacedClause(s *syntax.Stmt) string {
	switch {
	case s.Cost != nil:
		return "'cost' goes first in an action or an announced ability; elsewhere, write 'if may ...'"
	case s.Require != nil:
		return "'require' goes first in a verb, an action or an announced ability, or inside a cost; elsewhere, write 'if'"
	}
	return "this goes first in an event"
}

// splitClauses separates what a declaration says about itself from what it does.
func splitClauses(b *syntax.Block) (clauses, rest []*syntax.Stmt) {
	if b == nil {
		return nil, nil
	}
	end := slices.IndexFunc(b.Stmts, func(s *syntax.Stmt) bool {
		return s.Require == nil && s.Cost == nil && (s.Says == nil || s.Says.Audience != nil) && s.Triggers == nil
	})
	if end < 0 {
		end = len(b.Stmts)
	}
	return b.Stmts[:end], b.Stmts[end:]
}

func (x context) ifChain(chain *syntax.If) *model.Node {
	if len(chain.Else) > syntax.MaxNesting {
		return x.fail(chain.Else[syntax.MaxNesting].Pos, "limit", "an 'if' has at most %d branches", syntax.MaxNesting)
	}
	test := x.condition(&chain.First.Value)
	then, otherwise := x.narrowed(test).block(&chain.First.Body), seq(test.Pos)
	switch x = x.narrowed(not(test)); {
	case len(chain.Else) == 0:
	case chain.Else[0].If != nil:
		otherwise = x.ifChain(&syntax.If{First: *chain.Else[0].If, Else: chain.Else[1:]})
	case len(chain.Else) > 1:
		x.errorf(chain.Else[1].Pos, "statement", "this 'if' already has its last 'else'")
	default:
		otherwise = x.block(chain.Else[0].Body)
	}
	return cond(test, then, otherwise)
}

func (x context) loopBody(body *syntax.Block) *model.Node {
	x.inLoop = true
	return x.block(body)
}

func (x context) forLoop(f *syntax.For) *model.Node {
	values := &f.Loop.Value
	if values.Kind == syntax.Quantified && values.Text == "each" {
		values = values.Choice.Options
	}
	if values.Kind == syntax.Call && values.Text == "combinations" && len(values.Args) == 2 && x.scope.find(values.Text, nsValue) == nil {
		from := x.cardsIn(values.Args[0])
		each := x.namedLocal(f.Name, from.Type)
		n := node(model.Subsets, values.Pos, model.Void, from, x.typed(values.Args[1], model.Int), x.bind(each).loopBody(&f.Loop.Body))
		n.Local = each
		return n
	}
	from := x.membersCalled(f.Name, values, model.Void)
	each := x.namedLocal(f.Name, from.Type.Member())
	return loop(each, from, x.bind(each).loopBody(&f.Loop.Body))
}

func (x *context) binding(b *syntax.Binding, mutable bool) *model.Node {
	var value *model.Node
	if b.Type != nil {
		t := x.writtenType(x.scope, b.Type)
		value = retype(x.typed(&b.Value, t), t)
	} else if value = x.expr(&b.Value, model.Void); value.Type.Loose == model.None || value.Type.Loose == model.Empty {
		value = x.fail(b.Name.Pos, "type", "say what '%s' will hold, as in %s: set of card", b.Name.Text, b.Name.Text)
	} else if value.Op == model.Family {
		value = x.contents(value)
	}
	if !mutable && (value.Op == model.Const || value.Op == model.LocalRef && x.targets.has(value.Local)) {
		*x = x.withName(b.Name, value)
		return nil
	}
	local := x.namedLocal(b.Name, value.Type)
	local.Mutable = mutable
	*x = x.bind(local)
	return let(local, value)
}

func (x context) returning(at pos, value *syntax.Expr) *model.Node {
	switch {
	case x.result == nil:
		return x.fail(at, "statement", "there is nothing to return from here")
	case value == nil && *x.result == model.Void:
		return node(model.Return, at, model.Void)
	case value == nil:
		return x.fail(at, "type", "this must return %s", x.describe(*x.result))
	case *x.result == model.Void:
		return x.fail(value.Pos, "type", "this returns no value; to give a verb one, declare it with '->'")
	}
	return node(model.Return, at, model.Void, x.typed(value, *x.result))
}

func (x *context) simple(at pos, s *syntax.Simple) *model.Node {
	head := &s.Head
	if head.Changes != nil {
		return x.lastingChange(at, s)
	}
	if len(s.Modifiers) > 0 {
		return x.fail(s.Modifiers[0].Pos, "modifier", "this belongs only after 'gets' or a pattern; a card's name as an argument needs a preposition")
	}
	switch {
	case head.Phrase != nil:
		x.suggestStatements(head.Phrase.Verb)
		return x.phraseStatement(head.Phrase)
	case head.Placements != nil:
		return x.placement(head)
	case head.Value != nil:
		return x.assignment(head)
	}
	return x.expr(head.Subject, model.Void)
}

func (x context) assignment(s *syntax.SimpleHead) *model.Node {
	target := x.expr(s.Subject, model.Void)
	if target.Type == model.Bad || !x.assignable(target, s.Subject) {
		return invalid(s.Subject.Pos)
	}
	store := func(target *model.Node) *model.Node {
		if s.Operator == "=" {
			return assign(target, x.typed(s.Value, target.Type))
		}
		return assign(target, x.coerce(x.calculate(s.Operator[:1], s.Subject.Pos, target, s.Value), target.Type))
	}
	if len(target.Args) != 1 {
		return store(target)
	}
	return retype(x.share(target.Args[0], func(holder *model.Node) *model.Node {
		once := *target
		once.Args = []*model.Node{holder}
		if holder.Type.Is(bc.Object) {
			return when(isSome(holder), store(&once)) // acting on nothing does nothing
		}
		return store(&once)
	}), model.Void)
}

func (x context) assignable(target *model.Node, written *syntax.Expr) bool {
	at, name := written.OpPos, written.String()
	switch {
	case target.Op == model.LocalRef && target.Local.Mutable:
		return true
	case target.Op == model.Instr && target.Code == bc.Item:
		return x.assignable(target.Args[0], written)
	case target.Op == model.Get && target.Field.Printed:
		x.errorf(at, "assign", "'%s' is printed on the card; change it for a while with 'gets', or declare it with 'var'", target.Field.Name.Text)
	case target.Op == model.Get, target.Op == model.Instr && (target.Code == bc.Controller || target.Code == bc.RowArg):
		return x.mayAct(at, "a change to "+name)
	case written.Kind == syntax.Ident && x.local(name) != nil && x.local(name).column != nil:
		x.errorf(at, "assign", "each card has its own '%s' here; write %s[card]", name, name)
	case written.Kind == syntax.Ident && x.local(name) != nil:
		x.errorf(at, "assign", "'%s' cannot change; declare it with 'var', or to change an event's argument, use 'modify'", name)
	default:
		x.errorf(at, "assign", "%s cannot be assigned to", name)
	}
	return false
}

// placeIn is where a byte of a text stands in the source, which has its quote and its escapes.
func placeIn(text *syntax.Text, offset int) pos {
	return past(text.Pos, " "+text.Text[:offset]) // the space is as wide as the quote
}

// past is the place after a part of a text.
func past(at pos, part string) pos {
	written := bc.Quote(part)
	at.Column += utf8.RuneCountInString(written) - len(`""`)
	at.Offset += len(written) - len(`""`)
	return at
}

// template checks a text with {expressions} in it; nil stays nil.
func (x context) template(text *syntax.Text) *model.Node {
	if text == nil {
		return nil
	}
	say, rest, at := node(model.Say, text.Pos, model.Void), text.Text, placeIn(text, 0)
	for {
		words, inside, found := strings.Cut(rest, "{")
		if say.Labels = append(say.Labels, words); !found {
			return say
		}
		at = past(at, words+"{")
		if inside, rest, found = strings.Cut(inside, "}"); !found {
			return x.fail(at, "syntax", "this '{' in the text is never closed")
		}
		e := syntax.ParseExpr(inside, at, x.errs)
		if e == nil {
			return invalid(at)
		}
		say.Args, at = append(say.Args, x.purely("a line of the log").expr(e, model.Void)), past(at, inside+"}")
	}
}
