// Package typed is a checked game as its author wrote it: every name points at its declaration,
// and every expression has its type. Package types builds it, and lint, doc and lower read it.
//
// The tree keeps the forms of the language. Take
//
//	play { deal 3 to target enemy unit }
//
// This is an [Ability] whose body has a [Do] of the verb deal. Its arguments are the [Const] 3; a
// [Target] whose options are the [Noun] unit, [Qualified] by the [Adjective] enemy; and self, marked
// as a default. The target stands where it was written, and nothing says how any of it is run.
//
// Four things are made explicit, so that no reader needs the rules of scope or of conversion:
//
//   - An expression whose value is fixed before play is a [Const], which keeps what was written.
//   - A value that is used as another type is inside a [Convert].
//   - Whatever hands on self and you has an [Implicit], which says what they are at that place.
//   - Code that is checked anew at each use is written out there: a verb that takes a selector,
//     the default of a parameter, and the original of a phase or an action.
//
// Kinds, zones, phases, enum values and cards are numbered in order of declaration, since sets hold
// them by number. Nothing else has a number, so the code of one declaration does not depend on
// that of another. A tree is whole only if checking found no errors, and is not changed afterwards.
package typed

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Program is a whole game under one choice of variants. Its lists are in order of declaration.
type Program struct {
	Title                                  bc.Name
	MinPlayers, MaxPlayers, DefaultPlayers int
	ObjectLimit, ListLimit                 int // 0 if not declared
	Layers                                 []Layer
	Board                                  bc.Board
	Rulebook                               []bc.Rule

	Enums     []*Enum
	Kinds     []*Kind  // by ID
	Zones     []*Zone  // by ID, less 1
	Phases    []*Phase // by ID, less 1
	Cards     []*Card  // by ID, less 1
	Fields    []*Field
	Hooks     []*Hook
	Menus     []*Menu
	Constants []*Constant

	Defs       []*Func // with the deck rules, and without what overrides have replaced
	Verbs      []*Func
	Policies   []*Policy
	Rules      []*Rule
	Measures   []*Func
	Strategies []*Strategy
	ShownDefs  []*Func // for the layout: each calls a def on a card, and takes that card and its controller
	Invariants []*Func

	Decks        []*Deck
	DefaultDecks []*Deck
	DeckRules    []DeckRule
	Scenarios    []*Scenario

	// Abilities are all that the declarations above hold, at any depth.
	Abilities []*Ability
	InPlay    bc.Bits // the zones that are in play
	Core      Core
	// Changing has the kinds that effects give or take, with those that come or go with them.
	Changing bc.Bits
	Gains    []Gain

	// Languages are those that the game declares or is read in. With none, Texts is empty too.
	Languages []*Language
	Texts     []*Wording
	Phrases   bc.Phrasebook

	// Readings has the text of each `reads`, by a subject such as a [Language] has.
	Readings map[any]string

	Size Size

	Declared  []*Declared
	Overrides []*Override
	Rebound   map[string]bool // the names that mean different things in different files
}

// Size counts values, statements and abilities as they are written out.
type Size struct {
	Rules        int // of all but the cards and the scenarios
	LargestEntry int // of one card or scenario
	// ListsCards says that some code has the cards of a kind as a list.
	ListsCards bool
}

// Core is the part of the prelude that the compiler knows by name.
type Core struct {
	Object, Card, Item, Effect *Kind
	Pending, Urgent, Lasting   *Zone
	Game                       *Phase
	Fizzles, AttachedBonuses   *Constant

	Seats, Players, Score, Chain, Resolving, Announcing *Field
	Text, Blank, FaceDown                               *Field // of cards
	Picture                                             *Field // nil without the module pictures
	Targets, Cause, Free, Depth                         *Field // of items

	// Play is `run game` and then `end_on_score`. Begin and End happen around each phase.
	Run, Begin, End, EndOnScore                           *Func
	Move, Delete, Landed, WatchState                      *Func
	Create, Declare, IsLooping, ResolveUrgent, Evaluation *Func
	GiveNotice, Withdraw                                  *Func // the two steps of conceding
	Target, TargetPlayer, FinishPaying                    *Func
	Redirect, Retarget, ChangeTarget                      *Func
	LacksTargets                                          *Func
}

// Declared is a declaration in the user's files.
type Declared struct {
	Pos        diag.Pos
	Sort, Name string
	Space      string // no two of one name are in the same
	Used       bool
	Shadows    *diag.Pos // a declaration that it hides, and that other code uses
}

// Override is a declaration in the user's files that replaces another.
type Override struct {
	Name           string
	Decl, Original *syntax.Decl
}

// Layer is a step in which continuous effects apply.
type Layer struct {
	Name      string
	Dependent bool
}

// Enum is a closed list of values.
type Enum struct {
	Name   string
	Pos    diag.Pos
	Values []*EnumValue
}

// EnumValue is a value of an enum.
type EnumValue struct {
	Name   bc.Name
	Pos    diag.Pos
	Enum   *Enum
	Number int // from 1
}

// Kind is a kind of object.
type Kind struct {
	Name bc.Name
	Pos  diag.Pos
	ID   int // from 0
	// Parents has several for a kind such as `relic unit`, which a card can also name without declaring it.
	Parents []*Kind
	Lineage []*Kind // itself and the kinds above it, each before its parents
	Mask    bc.Bits // itself and the kinds under it
	Implied bool    // only cards name it

	Defaults  []Setting // for the cards of its Mask; a later one wins
	Abilities []*Ability
}

// Gain says that some effect gives a kind to cards of some kinds.
type Gain struct {
	Kind *Kind
	By   bc.Bits
}

// Widest reports whether some kinds cover a kind, but none of its parents.
func (k *Kind) Widest(kinds bc.Bits) bool {
	covered := func(kind *Kind) bool { return kind.Mask.Within(kinds) }
	return covered(k) && !slices.ContainsFunc(k.Parents, covered)
}

// Zone is a declared zone.
type Zone struct {
	Name       bc.Name
	Pos        diag.Pos
	ID         int // from 1
	Per        bc.Per
	Visibility bc.Visibility
	Ordered    bool
	InPlay     bool
	BesidePlay bool    // out of play, but a move to or from play keeps the object
	Index      *Enum   // names its slots; nil if it has none
	Kinds      bc.Bits // that it can hold
	Capacity   int     // 0 for any number
	SpillsTo   *Zone
	Audience   *Func // from its player to those who see it, if it is `seen by` a def
}

// Phase is a named stretch of the game.
type Phase struct {
	Name          bc.Name
	Pos           diag.Pos
	ID            int // from 1
	Body          *Block
	Before, After []*Phase // those attached to it
}

// WithAttached lists what `run` runs when it names the phase, in order.
func (p *Phase) WithAttached() (phases []*Phase) {
	for _, before := range p.Before {
		phases = append(phases, before.WithAttached()...)
	}
	phases = append(phases, p)
	for _, after := range p.After {
		phases = append(phases, after.WithAttached()...)
	}
	return phases
}

// Holder says whose a field is.
type Holder uint8

// The holders of fields.
const (
	OfGame Holder = iota
	OfPlayer
	OfObject
)

// FieldSort says what declares a Field.
type FieldSort uint8

// The sorts of field. Those from Stat on are printed.
const (
	Variable FieldSort = iota
	Parameter
	Stat
	Tag
	Keyword
	KeywordParam
)

// Field is a variable, a parameter of the game, a printed stat, a tag, a keyword or one of its parameters.
type Field struct {
	Name   bc.Name // of a KeywordParam, its keyword's
	Pos    diag.Pos
	Sort   FieldSort
	Holder Holder
	Hidden bool // kept out of views
	Public bool // shown even on a hidden card
	Type   Type
	Kinds  bc.Bits // that have it

	Default  *Const // of a Variable or a Parameter; nil if none is written
	Period   *Phase // a Variable is reset when this ends
	Min, Max int64  // of a Parameter

	Means *Func // the verb that a Tag stands for

	Params    []*Field   // of a Keyword
	Abilities []*Ability // of a Keyword
	Keyword   *Field     // of a KeywordParam
	Param     string     // a KeywordParam's own name
	Single    bool       // a Keyword does not add up
	InPlace   bool       // a Keyword is the block of one `gets`, and is not among the program's Fields
}

// Printed reports whether cards have the field as printed, so that only `gets` changes it.
func (f *Field) Printed() bool { return f.Sort >= Stat }

// Setting is a stat, a keyword or a tag on a card, as in `level 2`, `link(6, 2)` or `#ancient`.
type Setting struct {
	Site
	Field *Field
	// Values has a stat's value, or one for each of a keyword's Params. With none, a flag is set.
	// Each is a *Const, unless it depends on parameters of the game.
	Values []Expr
}

// Card is a card as printed. A declaration with generators makes several.
type Card struct {
	Name      bc.Name
	Pos       diag.Pos
	ID        int // from 1
	Kind      *Kind
	Private   bool      // only its own file can name it
	Written   string    // its text before the braces were filled in, if it has any
	Settings  []Setting // its own, without its kinds' defaults
	Abilities []*Ability
	Edition   *Edition // or nil
}

// Edition is shared by the trees in which a card, and all the rules but for other cards, are the same.
type Edition struct{ _ byte }

// Printed is what a card says of a field, or else what its nearest kind does. It is nil if neither does.
func (c *Card) Printed(field *Field) *Setting {
	found := lastSetting(c.Settings, field)
	for i := 0; found == nil && i < len(c.Kind.Lineage); i++ {
		found = lastSetting(c.Kind.Lineage[i].Defaults, field)
	}
	return found
}

func lastSetting(settings []Setting, field *Field) *Setting {
	for i := len(settings) - 1; i >= 0; i-- {
		if settings[i].Field == field {
			return &settings[i]
		}
	}
	return nil
}

// Hook is a declared sort of ability, such as `play`.
type Hook struct {
	Name string
	Pos  diag.Pos
}

// Menu is a set of actions that are offered together.
type Menu struct {
	Name, Prompt string
	Pos          diag.Pos
	Actions      []*Func
}

// Constant is a `const`.
type Constant struct {
	Name  string
	Pos   diag.Pos
	Value *Const
}

// Rule is a state rule, or with no Test the abilities of an `always`.
type Rule struct {
	Name  string // with spaces
	Pos   diag.Pos
	Rules []string // the numbers of the rules that it stands under

	Test      Expr   // a condition, or with Selection a collection
	Selection *Local // holds all of Test's members
	Body      *Block

	Abilities []*Ability
}

// Deck lists a seat's cards.
type Deck struct {
	Name   bc.Name
	Pos    diag.Pos
	Rules  []string
	About  string
	Player *Local
	Body   *Block // of *Create
	Size   int
}

// DeckRule is a condition on a seat's cards.
type DeckRule struct {
	Message string
	Func    *Func
}
