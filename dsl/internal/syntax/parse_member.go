package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Parse implements participle.Parseable.
func (m *Members) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Value != "{" {
		return participle.NextMatch
	}
	*m = newParser(lex).members()
	return nil
}

func (p *parser) members() Members {
	p.expect("{")
	list := make([]*Member, 0, 16)
	for m := p.member(); m != nil; m = p.member() {
		if end := p.Next(); end.Type != tokEnd && end.Value != "," {
			unexpected(end, "',' or "+aLineEnd)
		}
		list = append(list, m)
	}
	p.closeBrace()
	return Members{append([]*Member(nil), list...)}
}

// member is nil where none starts.
func (p *parser) member() *Member {
	first, second := p.Peek(), p.ahead(1)
	if first.Value == "}" {
		return nil
	}
	m := newNode(p, spareMembers)
	m.Pos = first.Pos
	if first.Value == "when" {
		if m.When = p.stateTrigger(); m.When != nil {
			return m
		}
	}
	if m.Listener = p.listener(); m.Listener != nil {
		return m
	}
	switch isName := first.Type == tokIdent; {
	case p.accept("while"):
		m.While = p.whileMember()
	case p.accept("var"):
		m.Var = new(p.field())
	case p.accept("private"):
		p.expect("var")
		m.Secret = new(p.field())
	case p.accept("public"):
		p.expect("var")
		m.Public = new(p.field())
	case isName && second.Value == "on":
		m.Classed = &Classed{Class: nameOf(p.Next()), Listener: *p.listener()}
	case first.Type == tokTag:
		m.Tag = p.tag()
	case isName && second.Value == ":":
		m.Stat = &StatDecl{p.field()}
	case isName && p.hookNext():
		m.Hook = &Hook{Name: nameOf(p.Next()), Modifiers: p.modifiers(), Body: p.block()}
	case startsSimple(first):
		m.Simple = p.simple()
	default:
		return nil
	}
	return m
}

func (p *parser) whileMember() *WhileMember {
	if p.accept("in") {
		return &WhileMember{Zones: p.names(), Members: p.members()}
	}
	return &WhileMember{Condition: p.value("'in' and a zone, or a condition"), Members: p.members()}
}

// hookNext reports whether modifiers or a block follow the name that comes next.
func (p *parser) hookNext() bool {
	next := p.ahead(1)
	if next.Type == tokString {
		next = p.ahead(2) // a label, unless the line ends here and it is a stat's value
	}
	return next.Value == "{" || next.Value == "once" || next.Value == "aka" || next.Type == tokTag
}

// Parse implements participle.Parseable.
func (f *Field) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokIdent {
		return participle.NextMatch
	}
	*f = newParser(lex).field()
	return nil
}

func (p *parser) field() Field {
	f := Field{Name: p.name(aName)}
	p.expect(":")
	f.Type, f.Default = p.writtenType(), p.valueAfter("=")
	if p.accept("this") {
		f.Period = new(p.name(aName))
	}
	f.Aliases = p.aliases()
	if reads := new(Reads); reads.Parse(p.PeekingLexer) == nil {
		f.Reads = reads
	}
	return f
}
