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
	List []*Step
}

// Step is one line of a script; one of its fields is set.
type Step struct {
	Pos        Pos
	Given      *Given
	Players    *Number
	Decks      []Name
	Seed       *Number
	Start      *Name
	Under      *Under
	Cases      *Cases
	NotUnder   []Name
	Expect     *Expect
	ResolveAll bool
	PassUntil  *Expr
	Do         *Block
	Move       *SeatMove
}

// Cases is a table: the scenario runs once for each row.
type Cases struct {
	Names []Name
	Rows  []Case
}

// Case is a row of Cases.
type Case struct {
	Values []Expr
}

// Given sets up the position.
type Given struct {
	Block     *Block
	Positions []Name
}

// Under holds the steps for some variants, and the steps for all others.
type Under struct {
	Variants []Name
	Steps    Steps
	Else     *Steps
}

// SeatMove is a choice by a seat, or by `chance`.
type SeatMove struct {
	Seat Name
	Move Move
}

// Move is an action, a word such as `pass`, or the answers to one or more questions.
type Move struct {
	Answers []Expr
	Option  *Text // after `option`, which picks one by what it says
	Phrase  *Phrase
	More    []Expr
}

// Expect is an assertion.
type Expect struct {
	Legality   *Legality
	Invariants bool
	Error      *Text
	Events     *Events
	Condition  *Expr
}

// Legality asserts that a move is offered, or that it is not.
type Legality struct {
	Head  LegalityHead
	Move  Move
	Cites *Text
}

// Events asserts that events have happened in order, or how often one has.
type Events struct {
	Head    EventsHead
	Phrases []Phrase
}

// LegalityHead is `SEAT can` or `SEAT cannot`.
type LegalityHead struct {
	Seat  Name
	Legal bool
}

// EventsHead is `event`, `no event` or `N events`. Count is -1 for the first.
type EventsHead struct {
	Count int64
}
