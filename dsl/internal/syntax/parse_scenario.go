package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Parse implements participle.Parseable.
func (s *Steps) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Value != "{" {
		return participle.NextMatch
	}
	*s = newParser(lex).steps()
	return nil
}

func (p *parser) steps() Steps { return Steps{braced(p, p.step)} }

func (p *parser) step() (*Step, bool) {
	first := p.Peek()
	s := &Step{Pos: first.Pos}
	switch {
	case p.accept("given"):
		s.Given = p.given()
	case p.accept("players"):
		s.Players = new(p.number())
	case p.accept("decks"):
		s.Decks = p.names()
	case p.accept("seed"):
		s.Seed = new(p.number())
	case p.accept("start"):
		p.expect("at")
		s.Start = new(p.name(aName))
	case p.accept("under"):
		s.Under = &Under{Variants: p.names(), Steps: p.steps()}
		if p.accept("else") {
			s.Under.Else = new(p.steps())
		}
	case p.accept("cases"):
		s.Cases = &Cases{Names: p.names(), Rows: braced(p, p.caseRow)}
	case p.accept("not"):
		p.expect("under")
		s.NotUnder = p.names()
	case p.accept("expect"):
		s.Expect = p.expectation()
	case p.accept("resolve"):
		p.expect("all")
		s.ResolveAll = true
	case p.accept("pass"):
		p.expect("until")
		s.PassUntil = p.value(aValue)
	case p.accept("do"):
		s.Do = new(p.block())
	case first.Type == tokIdent:
		s.Move = &SeatMove{Seat: nameOf(p.Next())}
		p.expect(":")
		s.Move.Move = p.move()
	default:
		return nil, false
	}
	return s, true
}

func (p *parser) given() *Given {
	if p.Peek().Value == "{" {
		return &Given{Block: new(p.block())}
	}
	if p.Peek().Type != tokIdent {
		unexpected(p.Peek(), "'{' or the name of a position")
	}
	return &Given{Positions: p.names()}
}

func (p *parser) caseRow() (Case, bool) {
	if !startsExpr(p.Peek()) {
		return Case{}, false
	}
	return Case{p.values()}, true
}

func (p *parser) values() (values []Expr) {
	for more := true; more; more = p.accept(",") {
		values = append(values, *p.value(aValue))
	}
	return values
}

// quotedAfter reports whether a word comes next, and then a text.
func (p *parser) quotedAfter(word string) bool {
	return p.Peek().Value == word && p.ahead(1).Type == tokString
}

func (p *parser) move() (m Move) {
	switch {
	case p.accept("choose"):
		m.Answers = p.values()
	case p.quotedAfter("option"):
		m.Option = p.textAfter("option")
	case p.Peek().Type == tokIdent:
		if m.Phrase = p.phrase(); p.accept(",") {
			m.More = p.values()
		}
	default:
		unexpected(p.Peek(), "an action, or 'choose'")
	}
	return m
}

func (p *parser) expectation() *Expect {
	first, second := p.Peek(), p.ahead(1)
	if first.Type == tokIdent && (second.Value == "can" || second.Value == "cannot") {
		head := LegalityHead{Seat: nameOf(p.Next()), Legal: p.Next().Value == "can"}
		return &Expect{Legality: &Legality{Head: head, Move: p.move(), Cites: p.textAfter("cites")}}
	}
	if p.accept("invariants") {
		return &Expect{Invariants: true}
	}
	if p.quotedAfter("error") {
		return &Expect{Error: p.textAfter("error")}
	}
	if events := p.events(); events != nil {
		return &Expect{Events: events}
	}
	return &Expect{Condition: p.value("a condition")}
}

// events is nil unless `event`, `no event` or `N events` comes next, and then a verb.
func (p *parser) events() *Events {
	var head EventsHead
	first, second := p.Peek(), p.ahead(1)
	counted := (second.Value == "event" || second.Value == "events") && p.ahead(2).Type == tokIdent
	switch {
	case first.Value == "event" && second.Type == tokIdent:
		head.Count = -1
	case counted && p.accept("no"):
	case counted && first.Type == tokInt:
		head.Count = p.number().Value
	default:
		return nil
	}
	p.Next()
	events := &Events{Head: head}
	for more := true; more; more = p.accept("then") {
		events.Phrases = append(events.Phrases, *p.phrase())
	}
	return events
}
