package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// parser reads expressions by precedence climbing, on participle's token stream.
type parser struct {
	*lexer.PeekingLexer
	depth   int
	scratch *Scratch // or nil
}

func newParser(lex *lexer.PeekingLexer) *parser { return &parser{PeekingLexer: lex} }

// Parse implements participle.Parseable.
func (e *Expr) Parse(lex *lexer.PeekingLexer) error {
	if !startsExpr(lex.Peek()) {
		return participle.NextMatch
	}
	*e = *newParser(lex).expr()
	return nil
}

var exprStarts = setOf([]string{"(", "[", "-", "?", "not", "if", "each", "during", "do", "may", "can", "choose", "ask", "true", "false", "none"})

func startsExpr(t *lexer.Token) bool { return startsNoun(t) || t.Type == tokInt || exprStarts[t.Value] }

func startsNoun(t *lexer.Token) bool {
	return t.Type == tokIdent || t.Type == tokString || t.Type == tokTag || t.Value == "("
}

func (p *parser) ahead(n int) *lexer.Token {
	defer p.LoadCheckpoint(p.MakeCheckpoint())
	for range n {
		p.Next()
	}
	return p.Peek()
}

func (p *parser) accept(value string) bool {
	if p.Peek().Value != value {
		return false
	}
	p.Next()
	return true
}

func (p *parser) expect(value string) {
	if !p.accept(value) {
		unexpected(p.Peek(), "'"+value+"'")
	}
}

func (p *parser) name(what string) Name {
	if p.Peek().Type != tokIdent {
		unexpected(p.Peek(), what)
	}
	return nameOf(p.Next())
}

func (p *parser) number() (n Number) {
	if n.Parse(p.PeekingLexer) != nil {
		unexpected(p.Peek(), "a number")
	}
	return n
}

func (p *parser) text(what string) (t Text) {
	if t.Parse(p.PeekingLexer) != nil {
		unexpected(p.Peek(), what)
	}
	return t
}

// touching reports whether a bracket comes next, without a space before it.
func (p *parser) touching() bool { return p.Peek().Type == tokAttached }

// deeper counts one more level of the tree; the caller restores the depth.
func (p *parser) deeper() {
	if p.depth++; p.depth > MaxNesting {
		fail(p.Peek().Pos, "this expression has more than %d parts inside one another; split it with 'let'", MaxNesting)
	}
}

func (p *parser) restore(depth int) { p.depth = depth }

const (
	precOtherwise = iota
	precWhere
	precOr
	precAnd
	precNot
	precCompare
	precRange
	precSum
	precProduct
	precUnary
)

var precedence = map[string]int{
	"otherwise": precOtherwise, "where": precWhere, "or": precOr, "and": precAnd, "except": precAnd,
	"==": precCompare, "!=": precCompare, "<": precCompare, "<=": precCompare, ">": precCompare, ">=": precCompare,
	"in": precCompare, "not": precCompare, "is": precCompare,
	"..": precRange, "+": precSum, "-": precSum, "*": precProduct, "/": precProduct, "%": precProduct,
}

func (p *parser) expr() *Expr { return p.binary(precOtherwise) }

func (p *parser) binary(lowest int) *Expr {
	defer p.restore(p.depth)
	p.deeper()
	left := p.prefixed()
	for {
		if p.wouldNext() && lowest <= precCompare {
			p.deeper()
			left = p.would(left)
		}
		op := p.Peek()
		if op.Type != tokKeyword && op.Type != tokPunct {
			return left
		}
		level, ok := precedence[op.Value]
		if !ok || level < lowest {
			return left
		}
		p.deeper()
		p.Next()
		text, negated := op.Value, op.Value == "is" && p.accept("not")
		if text == "not" {
			p.expect("in")
			text, negated = "in", true
		}
		left = &Expr{Pos: left.Pos, OpPos: op.Pos, Kind: Binary, Text: text, Args: []*Expr{left, p.binary(level + 1)}}
		if negated {
			left.Text = "not " + text
		}
	}
}

func (p *parser) prefixed() *Expr {
	first := p.Peek()
	if !p.quantifies() && !isPrefixWord(first) {
		return p.adjectives()
	}
	e := &Expr{Pos: first.Pos, OpPos: first.Pos, Text: first.Value}
	switch {
	case p.accept("not"):
		e.Kind, e.Args = Unary, []*Expr{p.binary(precNot)}
	case p.accept("-"):
		e.Kind, e.Args = Unary, []*Expr{p.binary(precUnary)}
	case p.accept("during"):
		phase := p.name("a phase")
		e.Kind, e.Text, e.OpPos = During, phase.Text, phase.Pos
	case p.accept("if"):
		e.Kind, e.Args = Cond, []*Expr{p.expr(), nil, nil}
		p.expect("then")
		e.Args[1] = p.expr()
		p.expect("else")
		e.Args[2] = p.expr()
	case p.accept("?"):
		e.Kind, e.Text = Bind, p.name("a name to bind").Text
		if p.accept(":") {
			e.Args = []*Expr{p.expr()}
		}
	case p.quantifies():
		p.quantified(e)
	case first.Value == "may" && p.ahead(1).Value == "target" && (p.nounAt(2) || p.ahead(2).Value == "("):
		p.Next()
		p.quantified(e)
		e.Choice.Optional = true
	case first.Value == "choose" || first.Value == "may" && (p.ahead(1).Value == "choose" || p.ahead(1).Value == "always" && p.ahead(2).Value == "choose"):
		p.choose(e)
	case p.accept("ask"):
		p.ask(e)
	case p.accept("do"):
		e.Kind, e.Phrase = Do, p.phrase()
	case p.accept("can"):
		e.Kind, e.Phrase = Can, p.phrase()
	case p.accept("may"):
		p.may(e)
	}
	return e
}

func isPrefixWord(t *lexer.Token) bool {
	switch t.Value {
	case "not", "-", "during", "if", "?", "may", "choose", "ask", "do", "can":
		return true
	}
	return false
}

// adjectives reads `your other unit`: any words before the last one filter it.
func (p *parser) adjectives() *Expr {
	defer p.restore(p.depth)
	first := p.postfix()
	if first.Kind != Ident && first.Kind != TagLit || !p.nounAt(0) || p.wouldNext() {
		return first
	}
	p.deeper()
	return &Expr{Pos: first.Pos, OpPos: first.Pos, Kind: Adjective, Args: []*Expr{first, p.adjectives()}}
}

// nounAt reports whether something to select from starts n tokens ahead. Tags with no noun
// after them, and a text before an alias or a tag, are an ability's modifiers instead.
func (p *parser) nounAt(n int) bool {
	defer p.LoadCheckpoint(p.MakeCheckpoint())
	for range n {
		p.Next()
	}
	tags := 0
	for ; p.Peek().Type == tokTag && tags < MaxNesting; tags++ {
		p.Next()
	}
	noun, after := p.Next(), p.Peek()
	if noun.Type == tokString {
		return after.Value != "{" && after.Value != "aka" && after.Type != tokTag
	}
	return startsNoun(noun)
}

func (p *parser) postfix() *Expr {
	defer p.restore(p.depth)
	e := p.primary()
	for {
		p.deeper()
		switch at := p.Peek(); {
		case p.accept("."):
			if p.Peek().Type != tokKeyword && p.Peek().Type != tokIdent {
				unexpected(p.Peek(), "a stat or zone after '.'")
			}
			member := nameOf(p.Next())
			e = &Expr{Pos: e.Pos, OpPos: member.Pos, Kind: Select, Text: member.Text, Args: []*Expr{e}}
		case at.Value == "[" && p.touching():
			p.Next()
			e = &Expr{Pos: e.Pos, OpPos: at.Pos, Kind: Index, Args: []*Expr{e, p.expr()}}
			p.expect("]")
		case at.Value == "(" && e.Kind == Ident && p.touching():
			p.Next()
			e = &Expr{Pos: e.Pos, OpPos: e.Pos, Kind: Call, Text: e.Text, Args: p.list(")")}
		default:
			return e
		}
	}
}

func (p *parser) primary() *Expr {
	first := p.Peek()
	e := newNode(p, spareExprs)
	e.Pos, e.OpPos = first.Pos, first.Pos
	switch {
	case first.Type == tokInt:
		e.Kind, e.Int = IntLit, int32(p.number().Value)
	case first.Type == tokString:
		e.Kind, e.Text = TextLit, unquote(p.Next())
	case first.Type == tokIdent:
		e.Kind, e.Text = Ident, nameOf(p.Next()).Text
	case first.Type == tokTag:
		e.Kind, e.Text = TagLit, p.Next().Value[1:]
	case first.Value == "true" || first.Value == "false" || first.Value == "none":
		e.Kind, e.Text = Word, p.Next().Value
	case p.accept("["):
		e.Kind, e.Args = ListLit, p.list("]")
	case p.accept("("):
		e = p.named()
		p.expect(")")
	default:
		unexpected(first, "a value")
	}
	return e
}

func (p *parser) list(closing string) (items []*Expr) {
	for !p.accept(closing) {
		items = append(items, p.named())
		if !p.accept(",") && p.Peek().Value != closing {
			unexpected(p.Peek(), "',' or '"+closing+"'")
		}
	}
	return items
}

// named reads `c: hand where c.level > 2`, or a plain expression.
func (p *parser) named() *Expr {
	if p.Peek().Value == "on" {
		return p.past()
	}
	if p.Peek().Type != tokIdent || p.ahead(1).Value != ":" {
		return p.expr()
	}
	name := nameOf(p.Next())
	p.Next()
	return &Expr{Pos: name.Pos, OpPos: name.Pos, Kind: Named, Text: name.Text, Args: []*Expr{p.expr()}}
}
