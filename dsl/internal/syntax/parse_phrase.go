package syntax

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Parse implements participle.Parseable.
func (ph *Phrase) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokIdent {
		return participle.NextMatch
	}
	newParser(lex).fillPhrase(ph)
	return nil
}

func (p *parser) phrase() *Phrase {
	phrase := newNode(p, sparePhrases)
	p.fillPhrase(phrase)
	return phrase
}

func (p *parser) fillPhrase(phrase *Phrase) {
	phrase.Verb = p.name("a verb")
	// `if` after a bare verb starts the condition of a listener.
	if next := p.Peek(); startsExpr(next) && next.Value != "if" && !p.modifierNext() {
		phrase.Args = append(phrase.Args, Argument{Preposition: Name{Pos: next.Pos}, Value: p.expr()})
	}
	for isPreposition(p.Peek()) {
		phrase.Args = append(phrase.Args, Argument{Preposition: nameOf(p.Next()), Value: p.expr()})
	}
}

func (p *parser) modifierNext() bool { return startsNoun(p.Peek()) && !p.nounAt(0) }

// quantifies reports whether a quantifier comes next. Only `each` is reserved: the others
// are ordinary names unless something to select from follows.
func (p *parser) quantifies() bool {
	word := p.Peek()
	if word.Value != "each" && word.Value != "a" && word.Value != "an" && word.Value != "target" {
		return false
	}
	next := p.ahead(1)
	if (next.Value == "[" || next.Value == "(") && word.Value != "each" {
		return next.Type != tokAttached && (word.Value == "a" || word.Value == "an" || word.Value == "target")
	}
	switch word.Value {
	case "a", "an":
		return p.nounAt(1)
	case "target":
		return p.nounAt(1) || next.Type == tokInt || next.Value == "if" && p.ahead(2).Value == "able"
	}
	return true
}

func (p *parser) quantified(e *Expr) {
	e.Kind, e.Choice = Quantified, &Choice{}
	if e.Text = p.Next().Value; e.Text == "an" {
		e.Text = "a"
	}
	if e.Text == "target" {
		p.howMany(e.Choice)
	}
	e.Choice.Options = p.expr()
}

// howMany reads the words between `target` and its options.
func (p *parser) howMany(choice *Choice) {
	choice.UpTo = p.upTo()
	first, second := p.Peek(), p.ahead(1)
	switch {
	case choice.UpTo || first.Type == tokInt:
		choice.Count = p.amount()
	case first.Value == "exactly" && (second.Type == tokInt || second.Value == "(" || p.nounAt(1)):
		p.Next()
		choice.Count = p.amount()
	case first.Value == "any" && second.Value == "of", first.Value == "if" && second.Value == "able":
		p.Next()
		p.Next()
		choice.Any, choice.IfAble = first.Value == "any", first.Value == "if"
	}
}

// amount is a number of targets. It has no operators, since the options follow at once.
func (p *parser) amount() *Expr {
	if p.Peek().Type != tokInt {
		return p.postfix()
	}
	count := p.number()
	return &Expr{Pos: count.Pos, OpPos: count.Pos, Kind: IntLit, Int: int32(count.Value)}
}

// wouldNext tells `i would deal` from a name `would`, which no verb can follow.
func (p *parser) wouldNext() bool { return p.Peek().Value == "would" && p.ahead(1).Type == tokIdent }

func (p *parser) would(subject *Expr) *Expr {
	e := &Expr{Pos: subject.Pos, OpPos: p.Next().Pos, Kind: Would, Args: []*Expr{subject}}
	e.Phrase = p.phrase()
	if p.accept("if") {
		e.Args = append(e.Args, p.expr())
	}
	return e
}

func (p *parser) upTo() bool {
	return p.Peek().Value == "up" && p.ahead(1).Value == "to" && p.accept("up") && p.accept("to")
}

func (p *parser) choose(e *Expr) {
	choice := &Choice{Optional: p.accept("may"), Always: p.accept("always")}
	e.Kind, e.Choice = Choose, choice
	p.expect("choose")
	if p.accept("in") {
		p.expect("advance")
		choice.Advance = true
	}
	choice.UpTo = p.upTo()
	if p.Peek().Value == "a" && p.ahead(1).Type == tokInt {
		p.Next()
	}
	if choice.Any = p.Peek().Value == "any" && p.ahead(1).Value == "of"; choice.Any {
		p.Next()
	} else {
		choice.Options = p.expr()
	}
	if choice.Any || choice.UpTo || p.Peek().Value == "of" {
		p.expect("of")
		choice.Count, choice.Options = choice.Options, p.expr()
	}
	if article := choice.Options; article.Kind == Quantified && article.Text == "a" {
		choice.Options = article.Choice.Options // `choose a unit` reads better than `choose unit`
	}
	if p.accept("by") {
		choice.Chooser = p.expr()
	}
	if p.accept("as") {
		prompt := p.text("the question to ask, in quotes")
		choice.Prompt = &prompt
	}
}

// may reads what follows `may`: a phrase, a question, or a question and then a phrase.
func (p *parser) may(e *Expr) {
	e.Kind, e.Choice = MayDo, &Choice{}
	if next := p.ahead(1).Type; next == tokIdent || next == tokString {
		e.Choice.Always = p.accept("always")
	}
	if p.Peek().Type == tokString {
		e.Choice.Prompt = new(p.text("a question"))
	}
	if e.Choice.Prompt == nil || p.Peek().Type == tokIdent {
		e.Phrase = p.phrase()
	}
}

func (p *parser) ask(e *Expr) {
	ident := func(what string) *Expr {
		name := p.name(what)
		return &Expr{Pos: name.Pos, OpPos: name.Pos, Kind: Ident, Text: name.Text}
	}
	e.Kind, e.Args = Ask, []*Expr{p.expr()}
	p.expect("for")
	e.Args = append(e.Args, ident("a menu"))
	if p.accept("or") {
		e.Args = append(e.Args, ident("a word for declining, such as pass"))
	}
}

var assignments = setOf([]string{"=", "+=", "-=", "*="})

func startsSimple(t *lexer.Token) bool { return startsNoun(t) || t.Value == "each" || t.Value == "ask" }

func (p *parser) simpleHead(s *SimpleHead) {
	if p.Peek().Type == tokIdent && !p.quantifies() && !p.subjectNext() {
		s.Phrase = p.phrase()
		return
	}
	if s.Subject = p.expr(); s.Subject.Kind == Ask {
		return
	}
	switch s.Operator = p.Peek().Value; {
	case s.Subject.Kind == Call && (p.Peek().Type == tokEnd || s.Operator == ","):
		s.Operator = "" // what follows is not part of the statement
		s.Phrase, s.Subject = phraseOfCall(s.Subject), nil
	case assignments[s.Operator]:
		p.Next()
		s.Value = p.expr()
	case p.accept(":"):
		for more := true; more; more = p.accept(",") && p.Peek().Value != "}" {
			s.Placements = append(s.Placements, p.placement())
		}
	case s.Operator == "gets":
		s.Changes = []Change{}
		for more := !p.grantNext() && p.accept("gets"); more; more = !p.grantNext() && p.accept(",") {
			s.Changes = append(s.Changes, p.change())
		}
	default:
		unexpected(p.Peek(), "'=', ':' or 'gets'")
	}
}

// phraseOfCall reads `link(6, 2)` as a verb or keyword with several arguments of its own.
func phraseOfCall(call *Expr) *Phrase {
	phrase := &Phrase{Verb: Name{Pos: call.Pos, Text: call.Text}}
	for _, arg := range call.Args {
		phrase.Args = append(phrase.Args, Argument{Preposition: Name{Pos: arg.Pos}, Value: arg})
	}
	return phrase
}

// subjectNext reports whether the name that comes next starts an expression, not a phrase.
func (p *parser) subjectNext() bool {
	defer p.LoadCheckpoint(p.MakeCheckpoint())
	p.Next()
	next := p.Peek().Value
	return assignments[next] || next == "." || next == ":" || next == "gets" || (next == "[" || next == "(") && p.touching()
}

func (p *parser) placement() Placement {
	placement := Placement{Count: 1}
	if p.Peek().Type == tokInt {
		placement.Count = p.number().Value
	}
	if next := p.Peek(); next.Type != tokString && next.Type != tokIdent {
		unexpected(next, "a card's name in quotes")
	}
	placement.Card = p.primary()
	if p.accept("for") {
		placement.Owner = p.expr()
	}
	if p.accept("as") {
		label := p.name("a name for this card")
		placement.Label = &label
	}
	return placement
}

func (p *parser) change() Change {
	if !assignments[p.ahead(1).Value] {
		var keyword *Phrase
		if p.ahead(1).Value == "(" && p.subjectNext() {
			keyword = phraseOfCall(p.postfix())
		} else {
			keyword = p.phrase()
		}
		return Change{Name: keyword.Verb, Keyword: keyword}
	}
	return Change{Name: p.name("a stat"), Operator: p.Next().Value, Value: p.expr()}
}

// past reads `on PATTERN if CONDITION this PHASE`, the events that have happened.
func (p *parser) past() *Expr {
	e := &Expr{Pos: p.Next().Pos, Kind: Past, Phrase: p.phrase()}
	if p.accept("if") {
		e.Args = []*Expr{p.expr()}
	}
	if !p.accept("this") {
		unexpected(p.Peek(), "a period, such as 'this turn'")
	}
	period := p.name("a phase")
	e.Text, e.OpPos = period.Text, period.Pos
	return e
}
