package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar runs without backtracking. These productions settle the few choices that take
// more than one token, by peeking.

// ListenerHead is the start of a listener: `on`, `may replace next`, or a trigger class.
type ListenerHead struct {
	Pos      Pos
	Role     string
	Optional bool
	Next     bool
}

var roles = setOf([]string{"on", "modify", "replace", "prevent", "forbid"})

// Parse implements participle.Parseable.
func (h *ListenerHead) Parse(lex *lexer.PeekingLexer) error {
	p := newParser(lex)
	h.Pos = lex.Peek().Pos
	switch first := lex.Peek(); {
	case roles[first.Value], first.Value == "as" && p.ahead(1).Type == tokIdent:
	case first.Value == "may" && roles[p.ahead(1).Value]:
		h.Optional = p.accept("may")
	case (first.Value == "when" || first.Value == "whenever") && p.ahead(1).Type == tokIdent:
		fail(first.Pos, "a trigger starts with 'on', not '%s'", first.Value)
	default:
		return participle.NextMatch
	}
	h.Role = lex.Next().Value
	if lex.Peek().Value == "next" && p.ahead(1).Type == tokIdent {
		h.Next = p.accept("next")
	}
	return nil
}

// TriggerName is a trigger class before `on`.
type TriggerName Name

// Parse implements participle.Parseable.
func (t *TriggerName) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokIdent || newParser(lex).ahead(1).Value != "on" {
		return participle.NextMatch
	}
	*t = TriggerName(nameOf(lex.Next()))
	return nil
}

// statStart matches nothing, before a name and a colon.
type statStart struct{}

func (*statStart) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokIdent || newParser(lex).ahead(1).Value != ":" {
		return participle.NextMatch
	}
	return nil
}

// grantStart is the `gets` or the comma before a block of abilities.
type grantStart struct{ Pos Pos }

func (g *grantStart) Parse(lex *lexer.PeekingLexer) error {
	if !newParser(lex).grantNext() {
		return participle.NextMatch
	}
	lex.Next()
	g.Pos = lex.Peek().Pos
	return nil
}

func (p *parser) grantNext() bool {
	return (p.Peek().Value == "gets" || p.Peek().Value == ",") && p.ahead(1).Value == "{"
}

// HookName is a name that modifiers and a block follow.
type HookName Name

// Parse implements participle.Parseable.
func (h *HookName) Parse(lex *lexer.PeekingLexer) error {
	p := newParser(lex)
	next := p.ahead(1)
	if next.Type == tokString {
		next = p.ahead(2) // a label, unless the line ends here and it is a stat's value
	}
	if lex.Peek().Type != tokIdent || !(next.Value == "{" || next.Value == "once" || next.Value == "aka" || next.Type == tokTag) {
		return participle.NextMatch
	}
	*h = HookName(nameOf(lex.Next()))
	return nil
}

// LegalityHead is `SEAT can` or `SEAT cannot`.
type LegalityHead struct {
	Seat  Name
	Legal bool
}

// Parse implements participle.Parseable.
func (h *LegalityHead) Parse(lex *lexer.PeekingLexer) error {
	word := newParser(lex).ahead(1).Value
	if lex.Peek().Type != tokIdent || word != "can" && word != "cannot" {
		return participle.NextMatch
	}
	h.Seat, h.Legal = nameOf(lex.Next()), word == "can"
	lex.Next()
	return nil
}

// EventsHead is `event`, `no event` or `N events`. Count is -1 for the first.
type EventsHead struct {
	Count int64
}

// Parse implements participle.Parseable.
func (h *EventsHead) Parse(lex *lexer.PeekingLexer) error {
	p := newParser(lex)
	first, second := lex.Peek(), p.ahead(1)
	counted := (second.Value == "event" || second.Value == "events") && p.ahead(2).Type == tokIdent
	switch {
	case first.Value == "event" && second.Type == tokIdent:
		h.Count = -1
	case counted && first.Value == "no":
		lex.Next()
	case counted && first.Type == tokInt:
		h.Count = p.number().Value
	default:
		return participle.NextMatch
	}
	lex.Next()
	return nil
}

// OptionText is `option "words"`, which picks an option by what it says.
type OptionText Text

// Parse implements participle.Parseable.
func (o *OptionText) Parse(lex *lexer.PeekingLexer) error {
	return (*Text)(o).parseAfter("option", lex)
}

// ErrorText is `error "words"`.
type ErrorText Text

// Parse implements participle.Parseable.
func (e *ErrorText) Parse(lex *lexer.PeekingLexer) error { return (*Text)(e).parseAfter("error", lex) }

func (t *Text) parseAfter(word string, lex *lexer.PeekingLexer) error {
	if lex.Peek().Value != word || newParser(lex).ahead(1).Type != tokString {
		return participle.NextMatch
	}
	lex.Next()
	return t.Parse(lex)
}
