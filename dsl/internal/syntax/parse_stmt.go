package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Statements, members and the steps of scenarios are most of a game's text. participle would try each
// of their forms in turn and allocate for every try, so these productions pick the form by its first token.

// Parse implements participle.Parseable.
func (b *Block) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Value != "{" {
		return participle.NextMatch
	}
	*b = newParser(lex).block()
	return nil
}

// braced reads `{ item; item }`. item returns false where none starts.
func braced[Item any](p *parser, item func() (Item, bool)) (items []Item) {
	p.expect("{")
	for next, ok := item(); ok; next, ok = item() {
		if p.Peek().Type != tokEnd {
			unexpected(p.Peek(), aLineEnd)
		}
		p.Next()
		items = append(items, next)
	}
	p.closeBrace()
	return items
}

func (p *parser) closeBrace() {
	if !p.accept("}") {
		panic(strayItem{p.Peek()})
	}
}

func (p *parser) block() Block { return Block{Pos: p.Peek().Pos, Stmts: braced(p, p.stmt)} }

// blockAfter is nil unless a word comes next.
func (p *parser) blockAfter(word string) *Block {
	if !p.accept(word) {
		return nil
	}
	return new(p.block())
}

// value is expr, where what is wanted can be said more exactly.
func (p *parser) value(what string) *Expr {
	if !startsExpr(p.Peek()) {
		unexpected(p.Peek(), what)
	}
	return p.expr()
}

// valueAfter is nil unless a word comes next.
func (p *parser) valueAfter(word string) *Expr {
	if !p.accept(word) {
		return nil
	}
	return p.value(aValue)
}

// textAfter is nil unless a word comes next.
func (p *parser) textAfter(word string) *Text {
	if !p.accept(word) {
		return nil
	}
	return new(p.text(aText))
}

func (p *parser) names() (names []Name) {
	for more := true; more; more = p.accept(",") {
		names = append(names, p.name(aName))
	}
	return names
}

func (p *parser) stmt() (*Stmt, bool) {
	first := p.Peek()
	if first.Value == "}" {
		return nil, false
	}
	s := newNode(p, spareStmts)
	s.Pos = first.Pos
	if s.Listener = p.listener(); s.Listener != nil {
		return s, true
	}
	switch {
	case p.accept("if"):
		s.If = p.ifChain()
	case p.accept("for"):
		s.For = &For{Name: p.name(aName)}
		p.expect("in")
		s.For.Loop = p.guarded(aValue)
	case p.accept("while"):
		s.While = new(p.guarded(aValue))
	case p.accept("repeat"):
		s.Repeat = new(p.guarded(aValue))
	case p.accept("let"):
		s.Let = p.binding()
	case p.accept("var"):
		s.Var = p.binding()
	case p.accept("return"):
		s.Return = &Return{}
		if startsExpr(p.Peek()) {
			s.Return.Value = p.expr()
		}
	case p.accept("break"), p.accept("continue"):
		s.Jump = first.Value
	case p.accept("may"):
		s.May = p.mayStmt()
	case p.accept("choose"):
		s.Modes = p.modes()
	case p.accept("queue"):
		s.Queue = &Queue{Modifiers: p.modifiers(), Body: p.block()}
	case p.accept("require"):
		s.Require = &Require{Condition: *p.value("a condition"), Cites: p.textAfter("cites")}
	case p.accept("cost"):
		s.Cost = new(p.body())
	case p.accept("says"):
		s.Says = p.says()
	case p.accept("triggers"):
		s.Triggers = p.triggers()
	case p.accept("native"):
		s.Native = new(p.name(aName))
	case startsSimple(first):
		s.Simple = p.simple()
	default:
		return nil, false
	}
	return s, true
}

func (p *parser) guarded(what string) Guarded { return Guarded{Value: *p.value(what), Body: p.block()} }

func (p *parser) ifChain() *If {
	chain := &If{First: p.guarded("a condition")}
	for p.accept("else") {
		branch := Else{Pos: p.Peek().Pos}
		switch {
		case p.accept("if"):
			branch.If = new(p.guarded(aValue))
		case p.Peek().Value == "{":
			branch.Body = new(p.block())
		default:
			unexpected(p.Peek(), "'if' or '{'")
		}
		chain.Else = append(chain.Else, branch)
	}
	return chain
}

func (p *parser) binding() *Binding {
	b := &Binding{Name: p.name(aName)}
	if p.accept(":") {
		b.Type = new(p.writtenType())
	}
	p.expect("=")
	b.Value = *p.value(aValue)
	return b
}

func (p *parser) body() Body {
	if p.Peek().Value == "{" {
		return Body{Block: new(p.block())}
	}
	if p.Peek().Type != tokIdent {
		unexpected(p.Peek(), "a verb or '{'")
	}
	return Body{Phrase: p.phrase()}
}

func (p *parser) mayStmt() *May {
	may := &May{Always: p.accept("always")}
	if p.Peek().Type == tokString {
		may.Prompt = new(p.text(aText))
	}
	may.Body, may.Else = p.body(), p.blockAfter("else")
	return may
}

func (p *parser) modes() *Modes {
	modes := &Modes{InAdvance: p.accept("in")}
	if modes.InAdvance {
		p.expect("advance")
	}
	modes.Chooser, modes.Prompt = p.valueAfter("by"), p.textAfter("as")
	modes.Modes = braced(p, func() (Mode, bool) {
		if p.Peek().Type != tokString {
			return Mode{}, false
		}
		return Mode{Label: p.text(aText), Aliases: p.aliases(), Condition: p.valueAfter("if"), Body: p.block()}, true
	})
	return modes
}

func (p *parser) says() *Says {
	says := &Says{Nothing: p.accept("nothing")}
	if !says.Nothing {
		says.Text, says.Plural, says.Aliases = new(p.text(aText+", or 'nothing'")), p.textAfter("or"), p.aliases()
	}
	says.Minor, says.Audience = p.accept("briefly"), p.valueAfter("to")
	return says
}

func (p *parser) triggers() *Triggers {
	if p.accept("before") {
		return &Triggers{Before: true}
	}
	if p.Peek().Value != "if" {
		unexpected(p.Peek(), "'before' or 'if'")
	}
	return &Triggers{Condition: p.valueAfter("if")}
}

func isRole(word string) bool {
	return word == "on" || word == "modify" || word == "replace" || word == "prevent" || word == "forbid"
}

// listener is nil where none starts.
func (p *parser) listener() *Listener {
	first := p.Peek()
	switch {
	case isRole(first.Value), first.Value == "as" && p.ahead(1).Type == tokIdent:
	case first.Value == "may" && isRole(p.ahead(1).Value):
	case (first.Value == "when" || first.Value == "whenever") && p.ahead(1).Type == tokIdent:
		fail(first.Pos, "a trigger starts with 'on', not '%s'", first.Value)
	default:
		return nil
	}
	l := &Listener{Head: ListenerHead{Pos: first.Pos, Optional: p.accept("may")}}
	l.Head.Role = p.Next().Value
	l.Head.Next = p.ahead(1).Type == tokIdent && p.accept("next")
	p.fillPhrase(&l.Pattern)
	if p.accept("if") {
		if l.Rechecks = p.accept("and"); l.Rechecks {
			p.expect("while")
		}
		l.Condition = p.value(aValue)
	}
	l.Modifiers = p.modifiers()
	if p.Peek().Value == "{" {
		l.Body = new(p.block())
	}
	return l
}

func (p *parser) modifiers() (list []Modifier) {
	for {
		first := p.Peek()
		if first.Type != tokKeyword && first.Type != tokTag && first.Type != tokString {
			return list
		}
		m := Modifier{Pos: first.Pos}
		switch {
		case p.accept("as"):
			m.Class = new(p.name(aName))
		case p.accept("this"):
			m.Period = new(p.name(aName))
		case p.accept("until"):
			m.Until = &Until{Next: p.accept("next")}
			p.fillPhrase(&m.Until.Pattern)
			m.Until.Condition = p.valueAfter("if")
		case p.accept("while"):
			m.While = p.value(aValue)
		case p.accept("once"):
			p.expect("per")
			m.OncePer = new(p.name(aName))
		case p.accept("at"):
			p.expect("once")
			m.AtOnce = true
		case first.Type == tokTag:
			m.Tag = p.tag()
		case first.Type == tokString:
			m.Label, m.Aliases = new(p.text(aText)), p.aliases()
		default:
			return list
		}
		list = append(list, m)
	}
}

func (p *parser) simple() *Simple {
	s := newNode(p, spareSimples)
	p.simpleHead(&s.Head)
	if p.grantNext() {
		p.Next()
		s.Granted = &Granted{Pos: p.Peek().Pos}
		s.Granted.Members = p.members()
	}
	s.Modifiers = p.modifiers()
	return s
}

// grantNext reports whether the `gets` or the comma before a block of abilities comes next.
func (p *parser) grantNext() bool {
	return (p.Peek().Value == "gets" || p.Peek().Value == ",") && p.ahead(1).Value == "{"
}
