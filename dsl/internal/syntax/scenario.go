package syntax

// PositionDecl is a part of a set-up that scenarios share.
type PositionDecl struct {
	Name  Name  `parser:"@@"`
	Steps Steps `parser:"@@"`
}

// Scenario is a test: a position, choices, and what must follow.
type Scenario struct {
	Name  Text   `parser:"@@"`
	Cites []Text `parser:"('cites' @@ (',' @@)*)?"`
	Steps Steps  `parser:"@@"`
}

// Steps is a scenario's script.
type Steps struct {
	List []*Step `parser:"'{' (@@ End)* '}'"`
}

// Step is one line of a script; one of its fields is set.
type Step struct {
	Pos        Pos
	Given      *Given    `parser:"  'given' @@"`
	Players    *Number   `parser:"| 'players' @@"`
	Decks      []Name    `parser:"| 'decks' @@ (',' @@)*"`
	Seed       *Number   `parser:"| 'seed' @@"`
	Start      *Name     `parser:"| 'start' 'at' @@"`
	Under      *Under    `parser:"| 'under' @@"`
	Cases      *Cases    `parser:"| 'cases' @@"`
	NotUnder   []Name    `parser:"| 'not' 'under' @@ (',' @@)*"`
	Expect     *Expect   `parser:"| 'expect' @@"`
	ResolveAll bool      `parser:"| 'resolve' @'all'"`
	PassUntil  *Expr     `parser:"| 'pass' 'until' @@"`
	Do         *Block    `parser:"| 'do' @@"`
	Move       *SeatMove `parser:"| @@"`
}

// Cases is a table: the scenario runs once for each row.
type Cases struct {
	Names []Name `parser:"@@ (',' @@)*"`
	Rows  []Case `parser:"'{' (@@ End)* '}'"`
}

// Case is a row of Cases.
type Case struct {
	Values []Expr `parser:"@@ (',' @@)*"`
}

// Given sets up the position.
type Given struct {
	Block     *Block `parser:"  @@"`
	Positions []Name `parser:"| @@ (',' @@)*"`
}

// Under holds the steps for some variants, and the steps for all others.
type Under struct {
	Variants []Name `parser:"@@ (',' @@)*"`
	Steps    Steps  `parser:"@@"`
	Else     *Steps `parser:"('else' @@)?"`
}

// SeatMove is a choice by a seat, or by `chance`.
type SeatMove struct {
	Seat Name `parser:"@@ ':'"`
	Move Move `parser:"@@"`
}

// Move is an action, a word such as `pass`, or the answers to one or more questions.
type Move struct {
	Answers []Expr      `parser:"  'choose' @@ (',' @@)*"`
	Option  *OptionText `parser:"| @@"`
	Phrase  *Phrase     `parser:"| @@"`
	More    []Expr      `parser:"  (',' @@)*"`
}

// Expect is an assertion.
type Expect struct {
	Legality   *Legality  `parser:"  @@"`
	Invariants bool       `parser:"| @'invariants'"`
	Error      *ErrorText `parser:"| @@"`
	Events     *Events    `parser:"| @@"`
	Condition  *Expr      `parser:"| @@"`
}

// Legality asserts that a move is offered, or that it is not.
type Legality struct {
	Head  LegalityHead `parser:"@@"`
	Move  Move         `parser:"@@"`
	Cites *Text        `parser:"('cites' @@)?"`
}

// Events asserts that events have happened in order, or how often one has.
type Events struct {
	Head    EventsHead `parser:"@@"`
	Phrases []Phrase   `parser:"@@ ('then' @@)*"`
}
