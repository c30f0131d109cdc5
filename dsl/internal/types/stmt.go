package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// block checks a block, which may be left out.
func (x context) block(b *syntax.Block) *typed.Block {
	if b == nil {
		return &typed.Block{Site: typed.At(x.entry.At.Pos)}
	}
	return x.statements(b.Pos, b.Stmts)
}

func (x context) statements(at pos, stmts []*syntax.Stmt) *typed.Block {
	block := &typed.Block{Site: typed.At(at), Stmts: make([]typed.Node, len(stmts))}
	for i, stmt := range stmts {
		block.Stmts[i] = x.statement(stmt)
	}
	return block
}

// statement adds to x the names that it declares.
func (x *context) statement(s *syntax.Stmt) typed.Node {
	x.budget.spend(s.Pos, 1)
	site := typed.At(s.Pos)
	switch {
	case s.If != nil:
		return x.ifChain(s.Pos, &s.If.First, s.If.Else)
	case s.For != nil:
		return x.forLoop(site, s.For)
	case s.While != nil:
		test := x.condition(&s.While.Value)
		return &typed.While{Site: site, Test: test, Body: x.assuming(test, true).loopBody(&s.While.Body)}
	case s.Repeat != nil:
		return &typed.Repeat{Site: site, Count: x.value(&s.Repeat.Value, typed.IntType), Body: x.loopBody(&s.Repeat.Body)}
	case s.Let != nil:
		return x.let(site, s.Let, false)
	case s.Var != nil:
		return x.let(site, s.Var, true)
	case s.Return != nil:
		return x.returning(s.Pos, s.Return.Value)
	case s.Jump != "" && !x.inLoop:
		return x.fail(s.Pos, "statement", "'%s' belongs inside a loop", s.Jump)
	case s.Jump == "break":
		return &typed.Break{Site: site}
	case s.Jump == "continue":
		return &typed.Continue{Site: site}
	case s.Listener != nil:
		return x.lastingListener(s.Listener)
	case s.May != nil:
		return x.may(s.Pos, s.May)
	case s.Modes != nil:
		return x.modes(s.Pos, s.Modes)
	case s.Queue != nil:
		return x.queue(s.Pos, s.Queue)
	case s.Require != nil && x.paying:
		return &typed.Require{Site: site, Test: x.test(&s.Require.Condition)}
	case s.Says != nil && s.Says.Text != nil && x.mayAct(s.Pos, "'says'"):
		return x.say(site, s.Says)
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

// refused stands for a statement that has had its error, and is taken to reach its end.
func refused(at pos) typed.Node { return &typed.Block{Site: typed.At(at)} }

func (x context) ifChain(at pos, first *syntax.Guarded, rest []syntax.Else) typed.Node {
	if len(rest) > syntax.MaxNesting {
		return x.fail(rest[syntax.MaxNesting].Pos, "limit", "%s", syntax.TooManyBranches)
	}
	test := x.condition(&first.Value)
	s := &typed.If{Site: typed.At(at), Test: test, Then: x.assuming(test, true).block(&first.Body)}
	switch x := x.assuming(test, false); {
	case len(rest) == 0:
	case rest[0].If != nil:
		s.Else = x.ifChain(rest[0].Pos, rest[0].If, rest[1:])
	case len(rest) > 1:
		x.errorf(rest[1].Pos, "statement", "this 'if' already has its last 'else'")
	default:
		s.Else = x.block(rest[0].Body)
	}
	return s
}

func (x context) loopBody(body *syntax.Block) *typed.Block {
	x.inLoop = true
	return x.block(body)
}

func (x context) forLoop(site typed.Site, f *syntax.For) typed.Node {
	loop, values := &typed.For{Site: site}, unquantified(&f.Loop.Value)
	isCombinations := values.Kind == syntax.Call && values.Text == "combinations" && len(values.Args) == 2
	if isCombinations && x.scope.Find(values.Text, resolve.Values) == nil {
		loop.In, loop.Size = x.cardsIn(values.Args[0]), x.value(values.Args[1], typed.IntType)
		loop.Each = x.namedLocal(f.Name, loop.In.Type())
	} else {
		loop.In = x.membersCalled(f.Name, values, typed.VoidType)
		loop.Each = x.namedLocal(f.Name, loop.In.Type().Member())
	}
	loop.Body = x.bind(loop.Each).loopBody(&f.Loop.Body)
	return loop
}

func (x *context) let(site typed.Site, b *syntax.Binding, mutable bool) typed.Node {
	var value typed.Expr
	if b.Type != nil {
		t := x.writtenType(x.scope, b.Type)
		value = retyped(x.value(&b.Value, t), t)
	} else {
		value = x.inferred(&b.Value)
	}
	if isVague(value.Type()) {
		value = x.fail(b.Name.Pos, "type", "say what '%s' will hold, as in %[1]s: set of card", b.Name.Text)
	}
	local := x.namedLocal(b.Name, value.Type())
	var meaning typed.Expr = ref(b.Name.Pos, local)
	switch {
	case mutable:
		local.Mutable = true
	case isBad(value):
		meaning = value
	case isSimple(value):
		meaning = folded(meaning, valueOf(value))
	default:
		local.Target = x.targets.namedBy(value)
	}
	*x = x.with(binding{name: local.Name, origin: local.Site, value: meaning})
	return &typed.Let{Site: site, Local: local, Value: value}
}

func (x context) returning(at pos, value *syntax.Expr) typed.Node {
	switch {
	case x.result == nil:
		return x.fail(at, "statement", "there is nothing to return from here")
	case value == nil && *x.result == typed.VoidType:
		return &typed.Return{Site: typed.At(at)}
	case value == nil:
		return x.fail(at, "type", "this must return %s", x.describe(*x.result))
	case *x.result == typed.VoidType:
		return x.fail(value.Pos, "type", "this returns no value; to give a verb one, declare it with '->'")
	}
	return &typed.Return{Site: typed.At(at), Value: x.value(value, *x.result)}
}

func (x context) say(site typed.Site, says *syntax.Says) typed.Node {
	say := &typed.Say{Site: site, Text: x.template(says.Text, says.Aliases...)}
	x.noteTranslations(says)
	if says.Audience != nil {
		say.Audience = x.purely("a line of the log").value(says.Audience, players)
	}
	return say
}

func (x *context) simple(at pos, s *syntax.Simple) typed.Node {
	head := &s.Head
	switch {
	case head.Changes != nil:
		return x.lastingChange(at, s)
	case s.Granted != nil:
		return x.fail(s.Granted.Pos, "syntax", "a block of abilities belongs only after 'gets'")
	case len(s.Modifiers) > 0:
		const message = "this belongs only after 'gets' or a pattern; a card's name as an argument needs a preposition"
		return x.fail(s.Modifiers[0].Pos, "modifier", message)
	case head.Phrase != nil:
		completer{*x}.statements(head.Phrase.Verb)
		return x.phraseStatement(head.Phrase)
	case head.Placements != nil:
		return x.create(head)
	case head.Value != nil:
		return x.assignment(head)
	}
	return x.expr(head.Subject, typed.VoidType)
}

func (x context) assignment(s *syntax.SimpleHead) typed.Node {
	at, target := s.Subject.Pos, x.expr(s.Subject, typed.VoidType)
	if isBad(target) || !x.assignable(target, s.Subject) {
		return bad(at)
	}
	if local := localIn(target); local != nil && x.copied.has(local) {
		const message = "a trigger gets a copy of '%s', so a change here would be lost; keep it in a variable of the card"
		x.errorf(at, "assign", message, local.Name)
	}
	if s.Operator == "=" {
		return &typed.Assign{Site: typed.At(at), Target: target, Op: typed.Becomes, Value: x.value(s.Value, target.Type())}
	}
	result, ok := x.coerce(x.calculate(s.Operator[:1], at, target, s.Value), target.Type()).(*typed.Binary)
	if !ok {
		return refused(at)
	}
	return &typed.Assign{Site: typed.At(at), Target: target, Op: result.Op, Value: result.Y}
}

func (x context) assignable(target typed.Expr, written *syntax.Expr) bool {
	var field *typed.Field
	inGame := false
	switch target := target.(type) {
	case *typed.LocalRef:
		if target.Local.Mutable {
			return true
		}
	case *typed.Item:
		return x.assignable(target.List, written)
	case *typed.Get:
		field, inGame = target.Field, true
	case *typed.KeywordArg:
		field = target.Param
	case *typed.Property:
		inGame = target.Name == typed.Controller || target.Name == typed.Owner
	case *typed.Cell:
		inGame = true
	}
	at, name := written.OpPos, written.String()
	switch b := x.locals.find(name); {
	case field != nil && field.Printed():
		const message = "'%s' is printed on the card; change it for a while with 'gets', or declare it with 'var'"
		x.errorf(at, "assign", message, field.Name.Text)
	case field == x.core.Targets:
		x.errs.NewErrorf(at, "assign", "a change to 'targets' would not change what the item does; "+
			"write 'redirect ITEM to CARD', or to let a player choose, 'retarget ITEM'")
		return x.mayAct(at, "a change to "+name)
	case inGame:
		return x.mayAct(at, "a change to "+name)
	case written.Kind != syntax.Ident || b == nil:
		x.errorf(at, "assign", "%s cannot be assigned to", name)
	case b.isColumn:
		x.errorf(at, "assign", "each card has its own '%s' here; write %[1]s[card]", name)
	default:
		const message = "'%s' cannot change; declare it with 'var', or to change an event's argument, use 'modify'"
		x.errorf(at, "assign", message, name)
	}
	return false
}
