package typed

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Scenario is a test, with its positions written out, for one row of its cases and for the
// program's variants alone.
type Scenario struct {
	Name     string
	Pos      diag.Pos
	Cites    []string
	Variants []string // those that it names
	Players  int
	Decks    []*Deck
	Seed     uint64
	Start    *Phase // nil for the start of the game
	Given    []*Block
	Steps    []Step
	Cards    int // how many it lists
}

// Step is a move or an expectation. Its Kind says which fields count.
type Step struct {
	Site
	Kind    bc.StepKind
	Seat    int // from 1; 0 is chance
	Answers []Answer
	Refusal *Refusal // or nil
	Text    string
	Test    Expr
	Do      *Block
	Events  []ExpectedEvent
	Count   int // of the events; -1 for any
}

// Answer picks an option by its text, by action, by label, by value, or by action and value.
type Answer struct {
	Action      *Func
	Label, Text string
	Value       Expr
}

// ExpectedEvent matches an event in the log.
type ExpectedEvent struct {
	Event *Func
	Args  []Expr // for each parameter; nil matches anything
}

// Refusal expects a cited rule to stand against an action.
type Refusal struct {
	Site
	Action *Func
	Rule   string
	// Forbidden is set if a `forbid` of the action stands under the rule, as its clauses may too.
	Forbidden bool
	// Matches tests that each of the action's parameters is what the move says; nil for any.
	Matches []Expr
}
