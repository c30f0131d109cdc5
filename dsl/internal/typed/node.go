package typed

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Node is an expression, a statement, or a part of one. Its dynamic type is a pointer.
type Node interface {
	// Pos is where a message about it points: its first word, or the operator or the selected
	// name of an expression that nothing requires to have a certain type.
	Pos() diag.Pos
}

// Expr is a node with a type, which is VoidType for a phrase that gives no value.
type Expr interface {
	Node
	Type() Type
	// MoveTo and Retype are for the checker, while it builds the expression around this one.
	MoveTo(diag.Pos)
	Retype(Type)
}

// Site is a position, packed because a large pool has millions.
type Site struct {
	file                 string
	offset, line, column int32
}

// At packs a position.
func At(pos diag.Pos) Site {
	return Site{pos.Filename, int32(pos.Offset), int32(pos.Line), int32(pos.Column)}
}

// Pos implements Node.
func (s *Site) Pos() diag.Pos {
	return diag.Pos{Filename: s.file, Offset: int(s.offset), Line: int(s.line), Column: int(s.column)}
}

// Head is what every expression starts with.
type Head struct {
	Site
	t Type
}

// Typed is the head of an expression.
func Typed(pos diag.Pos, t Type) Head { return Head{At(pos), t} }

// Type implements Expr.
func (h *Head) Type() Type { return h.t }

// MoveTo implements Expr.
func (h *Head) MoveTo(pos diag.Pos) { h.Site = At(pos) }

// Retype implements Expr.
func (h *Head) Retype(t Type) { h.t = t }

// Local is a parameter or a local name. Some have no Name, or no place: nobody wrote them.
type Local struct {
	Site
	Name    string
	Type    Type // as declared; a LocalRef may know more
	Mutable bool
	// Used is set if code reads it by name, or hands it as self or you to code that does.
	Used bool
	// Target is set if it is a name for a target, as after `let t = target unit`.
	Target *Target
}

// Implicit is self and you at some place. Either is nil where there is none. Many nodes share one,
// and [Inspect] does not visit it.
type Implicit struct{ Self, You Expr }

// Template is a text with {values} in it: Words[0], Values[0], Words[1] and so on.
type Template struct {
	Site
	Source string // as it is written
	Words  []string
	Values []Expr
}

// Sort says what a Func is.
type Sort uint8

// The sorts of function. Events and actions can be watched and replaced.
const (
	Def Sort = iota // also a deck rule, a measure, an invariant and a zone's audience
	Effect
	Event
	Action
)

// Func is a def or a verb.
type Func struct {
	Name      string
	Pos       diag.Pos
	Rules     []string // the numbers of the rules that it stands under
	Sort      Sort
	Params    []*Param // an action's last is the player who takes it
	Self, You *Local   // handed on by the caller; nil if it takes none
	Result    Type

	// Subject is the parameter marked `each`, or -1. The body sees its cards one at a time, or if
	// Together is set, all at once in that.
	Subject  int
	Together *Local
	// SkipsNone is set if it does nothing, and cannot be done, when its first argument is none.
	SkipsNone bool

	// Clauses are its *Require, with those that an override keeps, and an action's *Cost.
	Clauses []Node
	Value   Expr   // of a def with `=`
	Body    *Block // of the rest. With a selector, each Do has its own copy; this one shows the text.
	Then    *Block
	// Question is set if the def is a choice in advance. Its Value is then the options.
	Question string
	// Named is set if some phrase or pattern has the verb, and Watched if a pattern has.
	Named, Watched bool
	Renamed        bool // so what the library says of it has its old name

	Says      *Line // nil if the event is worded as its own phrase
	As        *Func // the event that `as` abilities of this one take part in, or nil
	TriggerIf []Expr
	LooksBack bool     // `triggers before`
	Classes   []string // of its replacements, in order

	// Original is the def, effect or event that it overrides. That of a verb is an Effect, and
	// has a Body only if some Original runs it.
	Original *Func
}

// Unspoken is the preposition of an action's player, if another parameter has taken `by`.
const Unspoken = "-"

// Param is a parameter of a Func.
type Param struct {
	*Local
	Preposition string // empty for a def's, and for a verb's own argument
	Selector    bool   // it is judged anew at each use
	// An Optional one has a default. If that is `you`, it is also Yours.
	Optional, Yours bool

	Options Expr      // of an action, given the parameters before; nil for its player
	Prompt  *Template // nil if none is written
}

// TakesSelector reports whether the verb is written out at each use.
func (f *Func) TakesSelector() bool {
	for _, param := range f.Params {
		if param.Selector {
			return true
		}
	}
	return false
}

// Line is an event's `says`.
type Line struct {
	Site
	Text   *Template // nil for `says nothing`
	Plural *Template // Text for several cards, with the same Values; or nil
	Brief  bool
}

// Policy is a `replacements of`. Its classes are in its event.
type Policy struct {
	Rules     []string
	Pattern   *Pattern // which only binds names
	Claimants *Local
	Chooser   Expr // or nil
	Skips     []Skip
}

// Skip passes over a class of replacement.
type Skip struct {
	Class int // in the event's Classes
	If    Expr
}

// Ability is something that a card, a kind, a keyword or the game does by itself, or that a
// statement leaves behind.
type Ability struct {
	Site
	Role  bc.Role
	Label string // the author's, or one made from its head
	Rules []string

	// At most one of these is set. With none, it is the game's, or is inside a Lasting or a Queue.
	Card    *Card
	Kind    *Kind
	Keyword *Field

	Self, You *Local  // nil where there is none
	Zones     bc.Bits // where it works; empty for everywhere
	While     []Expr  // the conditions of the `while` blocks around it

	Hook    *Hook    // for RoleHook; nil in a Queue
	Trigger string   // the declared word before `on`, if any; its zones, timing and body are filled in
	Pattern *Pattern // for all roles but RoleHook and RoleLayer
	If      Expr     // or nil
	// Rechecks is for `if and while`. A trigger OfState is a `when`, whose Pattern is Core.WatchState.
	// An ability that Shapes is an `as`, whose Pattern is about the As of the verb that is written.
	Rechecks, OfState, Shapes bool
	ClassBody                 bool // the Body is that of its Trigger

	Clauses []Node // a hook's *Require and *Cost
	Body    *Block // nil for `prevent`, `forbid` and RoleLayer
	Gets    *Gets  // for RoleLayer
	Targets []*Target
	Advance []*Advance

	Tags     []*Field
	OncePer  *Phase
	Class    int  // of a replacement, in its event's Classes
	Chooser  Expr // who is asked about a `may replace` or a `may modify`; nil for others
	Next     bool
	AtOnce   bool
	Implicit *Implicit // self and you inside it
}

// Advance is a value such as X, which an ability's cost names and which is chosen before its targets.
type Advance struct {
	Local   *Local
	Options *Call // of the def that declares it
	Chooser Expr
}

// Pattern is a phrase that matches events.
type Pattern struct {
	Site
	Event    *Func
	Bindings []*Local     // the event's arguments, one for each parameter
	Args     []PatternArg // those that are written, in order of parameter
	Together *Local       // all the subjects of one event, after `each ?name`
}

// PatternArg is `value`, `?name` or `?name: value`.
type PatternArg struct {
	Site
	Param int
	Name  string // that it binds, or empty
	// Test is the condition that the binding matches Value. Both are nil for a bare `?name`.
	// Inspect visits only Test, which has Value in it unless that names a zone.
	Value, Test Expr
}
