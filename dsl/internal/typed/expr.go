package typed

import bc "github.com/fuda/fuda/internal/bytecode"

// Values and names.
type (
	// Bad stands for code with an error. A whole tree has none.
	Bad struct{ Head }

	// Const is an expression whose value is fixed before play.
	Const struct {
		Head
		Value Value
		// From is what was written, such as a ConstRef, a LocalRef or a Binary. It is nil for a literal,
		// and for the name of an enum, an enum's value, a phase or a card.
		From Expr
	}

	// ConstRef names a `const`. It stands only as the From of a Const.
	ConstRef struct {
		Head
		Constant *Constant
	}

	// LocalRef names a local. Its type has what tests have shown, as after `c is unit and`.
	LocalRef struct {
		Head
		Local *Local
	}

	// KeywordArg names a parameter of a keyword, inside the keyword's abilities.
	KeywordArg struct {
		Head
		Param *Field
		Self  *Local // the card that has the keyword
	}

	// Label names the card that a deck or a scenario has listed `as` it, wherever that is now.
	Label struct {
		Head
		Name   string
		Number int // among the labels of its deck or scenario, from 0
	}

	// Get reads a field. `player` reads Core.Players.
	Get struct {
		Head
		Field *Field
		Of    Expr // nil for the game's
	}

	// Property reads what the runtime itself keeps.
	Property struct {
		Head
		Name PropertyName
		Of   Expr
	}

	// AbilityOf is `c.play`, or with All, `abilities(cards, play)`.
	AbilityOf struct {
		Head
		Hook *Hook
		Of   Expr
		All  bool
	}

	// Item is `list[index]`.
	Item struct {
		Head
		List, Index Expr
	}

	// Cell is `n[card]`: one card's argument, in a replacement of several at once.
	Cell struct {
		Head
		Binding *Local
		Card    Expr
	}

	// ListOf is `[a, b]`.
	ListOf struct {
		Head
		Items []Expr
	}
)

// PropertyName says what a Property reads.
type PropertyName uint8

// The properties.
const (
	Controller PropertyName = iota
	Owner
	ZoneOf
	DefinitionOf
	Source   // of an item, an effect or an ability
	Host     // of a card in another's zone
	PlayerOf // a zone
	SlotOf   // a zone; the type has the enum
)

// Zones and selectors.
type (
	// Place is one zone: `stack`, `p.hand`, `p.front[left]` or `c.souls`.
	Place struct {
		Head
		Zone         *Zone
		Holder, Slot Expr // each may be nil
	}

	// OwnersZone is a bare `graveyard`: that of whoever owns the card that goes there.
	OwnersZone struct {
		Head
		Zone *Zone
		Slot *EnumValue // or nil
	}

	// AllSlots is `p.front`: the cards in all the slots of one holder.
	AllSlots struct {
		Head
		Zone   *Zone
		Holder Expr
	}

	// Everywhere is the cards in a zone, whoever's it is and in any slot.
	Everywhere struct {
		Head
		Zone *Zone
	}

	// Noun is a bare kind: its objects.
	Noun struct {
		Head
		Kind   *Kind
		InPlay bool // else in any zone
	}

	// Pool is `definitions(kind)`.
	Pool struct {
		Head
		Kind *Kind
	}

	// Qualified is `adjective collection`.
	Qualified struct {
		Head
		Adjective *Adjective
		Of        Expr
	}

	// Adjective is a word that describes a value. It is a Def; a yes-or-no Field, such as a keyword or
	// a tag; or a Value that a Field must be or have.
	Adjective struct {
		Site
		Def      *Func
		Implicit *Implicit // for Def
		Field    *Field
		Value    *EnumValue
		// Only has the kinds that it can describe, if the value may be of others. It is false of those.
		Only bc.Bits
	}

	// Where is `collection where test`.
	Where struct {
		Head
		Of   Expr
		Each *Local
		Test Expr
	}
)

// Tests and operators. `is not` and `not in` of one value are a Not of the plain test. `is` with a
// card's name or a selector is a Binary.
type (
	// IsKind is `x is kind`, of an object or of a card's name.
	IsKind struct {
		Head
		X    Expr
		Kind *Kind
	}

	// Is is `x is adjective`, which is false of none.
	Is struct {
		Head
		X         Expr
		Adjective *Adjective
	}

	// IsZone tests that the zone X is one of a declared zone's, as in `c.zone == hand`.
	IsZone struct {
		Head
		X    Expr
		Zone *Zone
	}

	// During is `during phase`.
	During struct {
		Head
		Phase *Phase
	}

	// Not is `not x`.
	Not struct {
		Head
		X Expr
	}

	// Negative is `-x`.
	Negative struct {
		Head
		X Expr
	}

	// Binary is `x op y`.
	Binary struct {
		Head
		Op   Op
		X, Y Expr
	}

	// Conditional is `if test then a else b`.
	Conditional struct {
		Head
		Test, Then, Else Expr
	}

	// Convert is a value that is used as another type.
	Convert struct {
		Head
		How Conversion
		X   Expr
	}
)

// Op is the operator of a Binary, an Assign or a Change.
type Op uint8

// The operators.
const (
	Becomes Op = iota // `=`, only in an Assign or a Change

	Add
	Sub
	Mul
	Div
	Mod
	Join    // `+` of lists or texts
	Through // `..`

	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	In       // the value X is a member of Y
	Overlaps // the collections share a member
	Named    // the object X is a card of the name Y

	And
	Or
	Otherwise

	Union     // `or`, and `+` of sets
	Intersect // `and`
	Except    // `except`, and `-` of sets
	Within    // `selection in zone`, an Intersect
	Outside   // `selection not in zone`, an Except
)

// Conversion says what a Convert does.
type Conversion uint8

// The conversions.
const (
	Contents   Conversion = iota // a zone to its cards
	CardsNamed                   // a card's name to the cards of that name
	OnlyCard                     // such cards to the only one; none or several are an error in play
	Reshape                      // one value, or a collection, to a set or a list
)

// Functions.
type (
	// Call applies a def: `f(a, b)`, `a.f`, a bare `f`, or a def's `original`.
	Call struct {
		Head
		Def      *Func
		Args     []Expr
		Implicit *Implicit
	}

	// Builtin applies a function of the language to X. If Each is set, X is a collection, and Y is
	// about its member Each; where Y is then nil, it means the member itself. Without Each, Y is a plain
	// second argument, or nil.
	Builtin struct {
		Head
		Name BuiltinName
		X, Y Expr
		Each *Local
		// Implicit is set for Random.
		Implicit *Implicit
	}

	// Past is `count(on pattern if condition this period)`, or likewise Any, IsEmpty or Sum.
	Past struct {
		Head
		Name    BuiltinName
		Pattern *Pattern
		If      Expr // or nil
		Period  *Phase
		Amount  Expr // for Sum
	}
)

// BuiltinName is a function of the language, as it is written.
type BuiltinName string

// The functions. Those from Count to Last go through a collection, but for min and max of two numbers.
const (
	Count    BuiltinName = "count"
	IsEmpty  BuiltinName = "empty"
	Any      BuiltinName = "any"
	All      BuiltinName = "all"
	Sum      BuiltinName = "sum"
	Min      BuiltinName = "min"
	Max      BuiltinName = "max"
	Highest  BuiltinName = "highest"
	Lowest   BuiltinName = "lowest"
	Sorted   BuiltinName = "sorted"
	Values   BuiltinName = "values"
	Distinct BuiltinName = "distinct"
	First    BuiltinName = "first"
	Last     BuiltinName = "last"

	The     BuiltinName = "the"
	Newest  BuiltinName = "newest"
	Oldest  BuiltinName = "oldest"
	InOrder BuiltinName = "in_order"
	Now     BuiltinName = "now"
	Top     BuiltinName = "top"
	Bottom  BuiltinName = "bottom"
	Random  BuiltinName = "random"
	Number  BuiltinName = "number"
)

// Phrases and choices. Do, Original, May and Ask are also statements.
type (
	// Do does a verb.
	Do struct {
		Head
		Phrase
		// Expansion is the body of a verb that takes a selector, with the selector in its places.
		Expansion *Expansion
	}

	// Can is `can phrase`.
	Can struct {
		Head
		Phrase
	}

	// Original runs what the verb or phase around it overrides: Verb, or else Body.
	Original struct {
		Head
		Verb     *Func
		Args     []Expr // the parameters around it
		Implicit *Implicit
		Body     *Block
	}

	// May asks whether to do a phrase or a block, and is true if it was done. With neither, it only asks.
	May struct {
		Head
		Chooser  Expr
		Prompt   *Template // nil if none is written
		Question string    // what is asked without a Prompt
		Always   bool
		Do       *Do
		Body     *Block
		Else     *Block // or nil
		Implicit *Implicit
	}

	// Choose is a choice on the spot: `choose ...`, or `a S` other than as a verb's argument.
	Choose struct {
		Head
		Options  Expr
		Chooser  Expr      // `you`, if none is written
		Prompt   *Template // nil if none is written
		Count    Expr      // nil for one, and with Any
		UpTo     bool
		Any      bool
		Optional bool // `may choose`
		Always   bool
		Implicit *Implicit
	}

	// Target is chosen when its ability is announced, and checked again when it resolves.
	Target struct {
		Head
		Options Expr
		Chooser Expr
		Count   int  // if the type is a set, and the number is fixed
		Amount  Expr // a number that is not; or nil
		Any     bool // any number
		UpTo    bool // it needs no options; a single one is then none
		IfAble  bool // but it cannot be declined
	}

	// Would is `item would pattern if condition`, of an item or an ability.
	Would struct {
		Head
		Of      Expr
		Pattern *Pattern
		If      Expr // or nil
	}

	// Ask is `ask player for menu or word`.
	Ask struct {
		Head
		Player  Expr
		Menu    *Menu
		Decline string // with spaces; empty if the player cannot
	}
)

// The labels of the options that the language itself offers.
const (
	LabelYes  = "yes"
	LabelNo   = "no"
	LabelDone = "done"
	LabelNone = "nothing"
)

// Phrase is a verb with its arguments.
type Phrase struct {
	Verb *Func
	// Args has one for each parameter: those that are written, in that order, and then the defaults.
	Args     []Arg
	Implicit *Implicit
}

// Arg returns the argument for a parameter.
func (p *Phrase) Arg(param int) *Arg {
	for i := range p.Args {
		if p.Args[i].Param == param {
			return &p.Args[i]
		}
	}
	return nil
}

// Quantifier is the word that says how many of a selector an argument means.
type Quantifier uint8

// The quantifiers.
const (
	Plain    Quantifier = iota
	Each                // all of them
	A                   // one, chosen on the spot
	Targeted            // what is written is a *Target
)

// Arg is an argument of a phrase. Its preposition is its parameter's.
type Arg struct {
	Param      int
	Quantifier Quantifier
	Default    bool // it is left out
	// Value is what the verb is given. For its Subject that can be a set.
	Value Expr
	Pick  *Pick // nil unless the verb takes a quantified argument one at a time
}

// Pick makes a phrase a loop or a choice: the verb is done with Member as each of From, as one
// that Chooser picks from it, or as the single target that From is. The Arg's Value is about Member.
type Pick struct {
	From    Expr
	Member  *Local
	Chooser Expr // for A, if the phrase is done
}

// Written is the argument as the author wrote it, after its quantifier.
func (a *Arg) Written() Expr {
	if a.Pick != nil {
		return a.Pick.From
	}
	return a.Value
}

// Expansion is a verb's body, written out for one use.
type Expansion struct {
	Params []*Local // for each parameter, what holds its argument; nil for a selector
	Body   *Block
}
