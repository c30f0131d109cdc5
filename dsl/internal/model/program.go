package model

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Program is a whole game under one choice of variants.
type Program struct {
	Title                                  bc.Name
	MinPlayers, MaxPlayers, DefaultPlayers int
	ObjectLimit, ListLimit                 int // 0 if not declared

	Enums       []bc.EnumInfo // from 1
	Kinds       []*Kind
	Zones       []*Zone
	Fields      []*Field
	Phases      []*Phase // from 1
	Texts       []string // from 1
	Hooks       []string
	Dependent   []bool // by layer
	Layers      []string
	Verbs       []*Func
	Definitions []*Definition // from 1
	Abilities   []*Ability    // from 1
	StateRules  []*StateRule

	// Reprint works out the variables of all Formulas, from FormulaParams. It is nil if there are none.
	Reprint       *Func
	FormulaParams []*Field

	Params       []*Param
	Decks        []*Deck
	DefaultDecks []int
	DeckRules    []*DeckRule
	Invariants   []*Func
	Measures     []*Func
	Strategies   []bc.Strategy
	// Preferences has the test and the rank of each of the strategies' preferences in turn. A rank may be nil.
	Preferences []*Func
	ShownDefs   []*Func
	Scenarios   []*Scenario

	Core    Core
	Board   bc.Board
	Phrases bc.Phrasebook
	Rules   []bc.Rule
	// Facts has the test that each part of a requirement or of a def was written as, and how that comes out
	// when the node holds.
	Facts map[*Node]bc.Fact
}

// Core is the part of the prelude that the runtime relies on.
type Core struct {
	CardKinds                                         bc.Bits
	Seats, Players, Score, FaceDown                   *Field
	Pending, Urgent, Lasting                          *Zone
	Main                                              *Node // plays the whole game
	IsLooping                                         *Node // for state rules
	Blank, Cause, Depth, Chain, Resolving, Announcing *Field
	ResolveUrgent                                     *Node
	Evaluation, WatchState, GiveNotice, Withdraw      *Func
	Beneath                                           *Field // what a card is under copy effects, or nil
}

// Kind is a kind of object.
type Kind struct {
	Name bc.Name
	ID   int
	// Flag says whether a card is of this kind now, if effects can change that.
	Flag *Field
	Mask bc.Bits // itself and the kinds under it
}

// Zone is a declared zone.
type Zone struct {
	bc.ZoneDecl
	ID         int
	InPlay     bool
	BesidePlay bool
	Capacity   int
	Audience   *Func
	SpillsTo   *Zone
}

// Holder says whose a field is.
type Holder uint8

// The holders of fields.
const (
	OfGame Holder = iota
	OfPlayer
	OfObject
)

// Field is a variable, a printed stat, a tag or a keyword.
type Field struct {
	Name    bc.Name
	Type    Type
	Holder  Holder
	Kinds   bc.Bits
	Printed bool
	Hidden  bool // kept out of views
	Public  bool // shown even on a hidden card
	Default []int64
	Period  *Phase // it is reset when this ends
	Keyword bool
	Amounts []*Field // a keyword's arguments
	Single  bool     // a keyword does not add up
	// InPlace has the abilities of a keyword that is the block of one `gets`.
	InPlace []*Ability
}

// Phase is a named stretch of the game.
type Phase struct {
	Name       bc.Name
	ID         int64
	Func       *Func
	Begin, End *Node
}

// Menu is a set of actions that are offered together.
type Menu struct {
	Prompt  string
	Actions []*Func
}

// Sort says what a Func is.
type Sort uint8

// The sorts of function. Events and actions can be watched and replaced.
const (
	Pure Sort = iota
	Effect
	Event
	Action
)

// Func is a pure function or a verb.
type Func struct {
	Name         string
	Pos          diag.Pos
	Rules        []string
	Sort         Sort
	Params       []*Local
	Prepositions []string
	Self, You    *Local // passed after the parameters; nil if it takes none
	Result       Type
	Body         *Node

	// Subject is the parameter that may be many cards, or -1. The body sees them one at a
	// time, or if Together is set, all at once in it.
	Subject  int
	Together *Local

	Require, TriggerIf, Then, Says *Node
	SaysOfMany                     bc.Sentence // the words of Says for several cards
	LooksBack, Brief               bool

	Classes       []string
	PolicyRules   []string
	Skip, Chooser *Func

	Offer *Offer
}

// Offer is how an action is offered.
type Offer struct {
	Guard   *Node   // about no parameter
	Options []*Node // for each parameter, given those before it
	Prompts []*Node // for each parameter after the first
	// Domains are the options before any condition, and Conditions each one as it was written.
	Domains    []*Node
	Conditions []Condition
	Pay        *Node
	Costs      int
}

// Condition is one reason for which an action or an ability may be refused.
type Condition struct {
	Test  *Node
	Pos   diag.Pos
	Kind  bc.ReasonKind
	Rules []string
	Cited bool // Rules is what it cites itself
	// Amounts are the numbers that a cost works out for its verb.
	Amounts []*Node
}

// Parts lists all of a function's code.
func (f *Func) Parts() []*Node {
	parts := []*Node{f.Body, f.Require, f.TriggerIf, f.Then, f.Says}
	if f.Offer != nil {
		parts = append(append(parts, f.Offer.Guard, f.Offer.Pay), slices.Concat(f.Offer.Options, f.Offer.Prompts)...)
	}
	return parts
}

// Definition is a card, or the pattern for an item or a lasting effect.
type Definition struct {
	Name      bc.Name
	Pos       diag.Pos
	ID        int64
	Kind      *Kind
	Printed   map[*Field][]int64
	Formulas  map[*Field]*Field // in place of Printed: the variable that has a stat which depends on parameters
	Abilities []*Ability
	Captures  []*Local
	Zone      *Zone // where Spawn puts it
	Expires   *Phase
	// Among the Captures of a lasting `gets`: its cards, and the definition that they are copies of, if any.
	Subjects, Copy *Local
	// The card that the pattern of a lasting replacement or prohibition singles out: a capture, or its Self.
	Single  *Local
	Private bool // only its own file can name it
}

// Ability is anything that an object, or the game, does by itself.
type Ability struct {
	ID    int32
	Pos   diag.Pos
	Label string
	Rules []string
	Role  bc.Role
	Event *Func
	Index int     // of its hook, layer or class of replacement
	Zones bc.Bits // where it works

	// It belongs to a definition, to all cards with a keyword or of some kinds, or to the game.
	Owner   *Definition
	Keyword *Field
	Kinds   bc.Bits

	Self, You  *Local      // nil where there is none
	Arguments  []*Local    // its keyword's
	Bindings   []*Local    // the event's arguments
	Together   *Local      // a replacement's subjects, if it handles them all at once
	Conditions []Condition // the parts of a hook's Match
	Targets    []*Local
	Item       *Definition
	Once       *Field
	Costs      int
	Layered    []*Ability // all the parts of a `gets` that stands in several layers

	Next, Optional, AtOnce, ReadsSelf, Prevents, Declinable bool
	OfState, Shapes                                         bool // it is a `when`; it is an `as`

	// Holder is the item or object that the code below runs for. Prepare chooses an item's
	// targets and pays its costs, or asks whether to use an optional replacement.
	Holder               *Local
	Match, Prepare, Body *Node
	Routines             []Routine // in order of Number
}

// Routine is an ability's own answer to a question that any item can be asked, or its way of changing a target.
type Routine struct {
	Number int
	OfItem bool // else it is about the ability, before there is an item
	Params []*Local
	Body   *Node
}

// Parts lists all of an ability's code.
func (a *Ability) Parts() []*Node {
	parts := []*Node{a.Match, a.Prepare, a.Body}
	for _, routine := range a.Routines {
		parts = append(parts, routine.Body)
	}
	return parts
}

// StateRule acts when Test is true, or has members, which Local then holds.
type StateRule struct {
	Name       string
	Rules      []string
	Local      *Local
	Test, Body *Node
}

// Param is a variable that the user can set.
type Param struct {
	Field    *Field
	Min, Max int64
}

// Deck creates a seat's cards.
type Deck struct {
	Name  bc.Name
	About string
	Func  *Func
	Size  int
}

// DeckRule is a condition on a seat's cards.
type DeckRule struct {
	Message string
	Func    *Func
}

// Scenario is a test whose functions are not yet compiled: its FuncIDs index Funcs, from 1,
// and its events index Program.Verbs, from 1.
type Scenario struct {
	bc.Scenario
	Funcs []*Func
	Cards int // how many its position creates
}

// IsCard tells a card from the pattern for an item or a lasting effect.
func (p *Program) IsCard(d *Definition) bool { return p.Core.CardKinds.Has(d.Kind.ID) }
