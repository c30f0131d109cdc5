package syntax

// File is a parsed source file. Declarations with a syntax error are left out.
type File struct {
	Name     string
	Decls    []*Decl
	Variants []*Variant
	// Spoilt lists the words of the declarations that were left out, so that a use of what
	// they declared is not reported as a second mistake.
	Spoilt []string
}

// Variant is a named group of declarations that apply only when asked for.
type Variant struct {
	Header *VariantHeader
	Rules  []*Rule
	Decls  []*Decl
}

// VariantHeader is what stands before a variant's opening brace.
type VariantHeader struct {
	Names    []Name `parser:"'variant' @@ (',' @@)*"` // several share a part
	About    *Text  `parser:"@@?"`
	Requires []Name `parser:"('requires' @@ (',' @@)*)?"`
	Excludes []Name `parser:"('excludes' @@ (',' @@)*)?"`
}

// Decl is a top-level declaration; one of its pointers is set.
type Decl struct {
	Pos      Pos
	Rules    []*Rule // the rule lines directly above it
	Private  bool
	Override bool
	Reads    *Reads
	Language *Language // which has a parser of its own

	// participle tries these in turn, so the commonest come first.
	Card         *Card          `parser:"  'card' @@"`
	Rule         *Rule          `parser:"| 'rule' @@"`
	Scenario     *Scenario      `parser:"| 'scenario' @@"`
	Def          *Def           `parser:"| 'def' @@"`
	Effect       *Verb          `parser:"| 'effect' @@"`
	Event        *Verb          `parser:"| 'event' @@"`
	Version      *Number        `parser:"| 'fuda' @@"`
	Game         *Game          `parser:"| 'game' @@"`
	Players      *Players       `parser:"| 'players' @@"`
	Use          []Name         `parser:"| 'use' @@ (',' @@)*"`
	Limit        *Limit         `parser:"| 'limit' @@"`
	Enum         *Enum          `parser:"| 'enum' @@"`
	Kind         *Kind          `parser:"| 'kind' @@"`
	Extend       *Extend        `parser:"| 'extend' @@"`
	Zone         *Zone          `parser:"| 'zone' @@"`
	Tag          *TagDecl       `parser:"| 'tag' @@"`
	Var          *Field         `parser:"| 'var' @@"`
	Param        *Param         `parser:"| 'param' @@"`
	Const        *Formula       `parser:"| 'const' @@"`
	Measure      *Formula       `parser:"| 'measure' @@"`
	Invariant    *Formula       `parser:"| 'invariant' @@"`
	Strategy     *Strategy      `parser:"| 'strategy' @@"`
	Action       *Action        `parser:"| 'action' @@"`
	Phase        *Phase         `parser:"| ('phase' | 'step') @@"`
	Menu         *Menu          `parser:"| 'menu' @@"`
	Ability      *Term          `parser:"| 'ability' @@"`
	Trigger      *TriggerClass  `parser:"| 'trigger' @@"`
	Keyword      *Keyword       `parser:"| 'keyword' @@"`
	DeckRule     *DeckRule      `parser:"| 'legal' 'deck' @@"`
	Deck         *Deck          `parser:"| 'deck' @@"`
	Decks        []Name         `parser:"| 'decks' @@ (',' @@)*"`
	StateRule    *StateRule     `parser:"| 'state' 'rule' @@"`
	Always       *Always        `parser:"| 'always' @@"`
	Replacements *Replacements  `parser:"| 'replacements' 'of' @@"`
	Layers       []Layer        `parser:"| 'layers' @@ (',' @@)*"`
	Layout       *Layout        `parser:"| 'layout' @@"`
	Table        *Table         `parser:"| 'table' @@"`
	Position     *PositionDecl  `parser:"| 'position' @@"`
	Rename       *Rename        `parser:"| 'rename' @@"`
	Remove       *DeclReference `parser:"| 'remove' @@"`
}

// Game names the ruleset.
type Game struct {
	Title   Text    `parser:"@@"`
	Aliases []Alias `parser:"@@*"`
}

// Players is a fixed count or a range.
type Players struct {
	Min     Number  `parser:"@@"`
	Max     *Number `parser:"('..' @@)?"`
	Default *Number `parser:"('default' @@)?"`
}

// Limit raises or lowers one of the sizes of a game's state.
type Limit struct {
	Name  Name   `parser:"@@"`
	Value Number `parser:"@@"`
}

// Rule is a rule of the rulebook: its number, and its text.
type Rule struct {
	Number Text   `parser:"@@"`
	Text   []Text `parser:"(@@ ('+' @@)*)?"`
}

// Term is a name with its aliases.
type Term struct {
	Name    Name    `parser:"@@"`
	Aliases []Alias `parser:"@@*"`
}

// Menu is a set of actions, with the question that offers them.
type Menu struct {
	Term   Term  `parser:"@@"`
	Prompt *Text `parser:"@@?"`
}

// Enum is a closed list of values.
type Enum struct {
	Term   Term   `parser:"@@"`
	Values []Term `parser:"'{' (@@ (',' | End))* '}'"`
}

// Kind is a kind of card, with its stats and the abilities that all its cards have.
type Kind struct {
	Term    Term     `parser:"@@"`
	Parent  *Name    `parser:"(':' @@"`
	Also    []Name   `parser:"  @@*)?"` // more parents
	Members *Members `parser:"@@?"`
}

// Extend adds to an enum, a kind or the players.
type Extend struct {
	Enum   *Enum    `parser:"  'enum' @@"`
	Kind   *Kind    `parser:"| 'kind' @@"`
	Player *Members `parser:"| 'player' @@"`
}

// Zone is a place for cards.
type Zone struct {
	Name    Name         `parser:"@@"`
	Options []ZoneOption `parser:"@@ (',' @@)*"`
	Aliases []Alias      `parser:"@@*"`
}

// ZoneOption is one property of a zone.
type ZoneOption struct {
	Pos    Pos
	Per    *Name   `parser:"  'per' @@"`
	Index  *Name   `parser:"| 'by' @@"`
	Of     *Type   `parser:"| 'of' @@"`
	InPlay bool    `parser:"| 'in' @'play'"`
	Beside bool    `parser:"| 'beside' @'play'"`
	Holds  *Number `parser:"| 'holds' @@"`
	Spills *Name   `parser:"| 'spills' 'to' @@"`
	SeenBy *Name   `parser:"| 'seen' 'by' @@"`
	Word   *Name   `parser:"| @@"`
}

// TagDecl declares a tag, and optionally the verb that a tagged ability must use.
type TagDecl struct {
	Term  Term  `parser:"@@"`
	Means *Name `parser:"('means' @@)?"`
}

// Field is a stat or a variable.
type Field struct {
	Name    Name
	Type    Type
	Default *Expr
	Period  *Name
	Aliases []Alias
	Reads   *Reads // of a member; that of a whole declaration is in its Decl
}

// Param is a value that is given when a game starts.
type Param struct {
	Field Field `parser:"@@"`
	Range *Expr `parser:"('from' @@)?"`
}

// Formula names the value of an expression.
type Formula struct {
	Name  Name `parser:"@@"`
	Value Expr `parser:"'=' @@"`
}

// Def is a pure function. With one parameter and a yes-or-no result, it is also an adjective.
type Def struct {
	Name   Name       `parser:"@@"`
	Params []DefParam `parser:"('(' @@ (',' @@)* ')')?"`
	Result *Type      `parser:"(':' @@)?"`
	Value  *Expr      `parser:"( '=' @@"`
	Body   *Block     `parser:"| @@ )"`
}

// DefParam is a parameter of a pure function.
type DefParam struct {
	Name Name `parser:"@@"`
	Type Type `parser:"':' @@"`
}

// Header is a verb with its parameters.
type Header struct {
	Term   Term         `parser:"@@"`
	Direct *VerbParam   `parser:"@@?"`
	Others []PrepParams `parser:"@@*"`
}

// PrepParams is a parameter after its preposition.
type PrepParams struct {
	Preposition Preposition `parser:"@@"`
	Param       VerbParam   `parser:"@@"`
}

// VerbParam is a parameter of a verb. With `each`, one event covers many cards.
type VerbParam struct {
	Each    *Name `parser:"( 'each' @@"`
	Name    *Name `parser:"| @@ )"`
	Type    Type  `parser:"':' @@"`
	Default *Expr `parser:"('=' @@)?"`
}

// Verb is an effect or an event.
type Verb struct {
	Header Header `parser:"@@"`
	Result *Type  `parser:"('->' @@)?"`
	Body   *Block `parser:"@@?"`
	Then   *Block `parser:"('then' @@)?"`
}

// Action is something that a player can choose to do.
type Action struct {
	Term   Term              `parser:"@@"`
	Direct *ActionParam      `parser:"@@?"`
	Others []PrepActionParam `parser:"@@*"`
	Menus  []Name            `parser:"'at' @@ (',' @@)*"`
	Body   Block             `parser:"@@"`
}

// PrepActionParam is an action's parameter after its preposition.
type PrepActionParam struct {
	Preposition Preposition `parser:"@@"`
	Param       ActionParam `parser:"@@"`
}

// ActionParam is a value that the player picks from Options.
type ActionParam struct {
	Name    Name  `parser:"@@"`
	Options Expr  `parser:"':' @@"`
	Prompt  *Text `parser:"('as' @@)?"`
}

// Phase is a named stretch of the game. An expansion attaches one to another's start or end.
type Phase struct {
	Term   Term   `parser:"@@"`
	Before *Name  `parser:"( 'before' @@"`
	After  *Name  `parser:"| 'after' @@ )?"`
	Body   *Block `parser:"@@?"`
}

// TriggerClass is a word that cards can put before `on`, with what it stands for.
type TriggerClass struct {
	Term   Term   `parser:"@@"`
	Zones  []Name `parser:"('in' @@ (',' @@)*)?"`
	AtOnce bool   `parser:"('at' @'once')?"`
	Body   *Block `parser:"@@?"`
}

// Keyword is a named bundle of abilities.
type Keyword struct {
	Name    Name       `parser:"@@"`
	Params  []DefParam `parser:"('(' @@ (',' @@)* ')')?"`
	Aliases []Alias    `parser:"@@*"`
	Kind    *Type      `parser:"('for' @@)?"`
	Once    bool       `parser:"@'once'?"` // it does not add up
	Members *Members   `parser:"@@?"`
}

// Card defines a card, or with generators one card for each combination of values.
type Card struct {
	Name       Text        `parser:"@@"`
	Aliases    []Alias     `parser:"@@*"`
	Generators []Generator `parser:"('for' @@ (',' @@)*)?"`
	Kind       Name        `parser:"':' @@"`
	Also       []Name      `parser:"@@*"` // more kinds
	Members    *Members    `parser:"@@?"` // see Body

	folded *folded
}

// Generator runs a name through constant values.
type Generator struct {
	Name   Name `parser:"@@"`
	Values Expr `parser:"'in' @@"`
}

// Deck is a list of cards for one seat.
type Deck struct {
	Term  Term  `parser:"@@"`
	About *Text `parser:"@@?"`
	Body  Block `parser:"@@"`
}

// DeckRule is a condition on a seat's cards before set-up.
type DeckRule struct {
	Name      Name `parser:"@@"`
	Message   Text `parser:"@@"`
	Condition Expr `parser:"'=' @@"`
}

// StateRule acts whenever its condition holds or its selection has members.
type StateRule struct {
	Name      Name         `parser:"@@"`
	For       *ActionParam `parser:"( 'for' @@"`
	Condition *Expr        `parser:"| 'if' @@ )"`
	Body      Block        `parser:"@@"`
}

// Always holds abilities of the game itself.
type Always struct {
	Name    Name    `parser:"@@"`
	Members Members `parser:"@@"`
}

// Replacements is the policy for several replacements of one event.
type Replacements struct {
	Pattern Phrase       `parser:"@@"`
	Lines   []PolicyLine `parser:"'{' (@@ End)* '}'"`
}

// PolicyLine is one part of that policy.
type PolicyLine struct {
	Order   []Name `parser:"  'order' @@ (',' @@)*"`
	Chooser *Expr  `parser:"| 'chooser' @@"`
	Prevent bool   `parser:"| 'skip' (@'prevent'"`
	Skip    *Name  `parser:"  | @@)"`
	SkipIf  *Expr  `parser:"  'if' @@"`
}

// Layout says how the board is drawn.
type Layout struct {
	Lines []LayoutLine `parser:"'{' (@@ End)* '}'"`
}

// LayoutLine is zones that are drawn in one style, the stats to show, or phases with a steady board.
type LayoutLine struct {
	Style   Name    `parser:"@@"`
	Names   []Name  `parser:"@@ (',' @@)*"`
	Columns *Number `parser:"('columns' @@)?"`
	In      []Name  `parser:"('in' @@ (',' @@)*)?"`
}

// Layer is a step in which continuous effects apply.
type Layer struct {
	Name      Name `parser:"@@"`
	Dependent bool `parser:"('with' @'dependency')?"`
}

// DeclReference names a declaration by its keyword and name.
type DeclReference struct {
	Keyword string `parser:"@('state' 'rule' | 'legal' 'deck' | 'enum' | 'kind' | 'stat' | 'zone' | 'tag' | 'var' | 'param' | 'const' | 'measure' | 'invariant' | 'strategy' | 'def' | 'effect' | 'event' | 'action' | 'phase' | 'step' | 'menu' | 'ability' | 'trigger' | 'keyword' | 'card' | 'deck' | 'always' | 'position' | 'scenario')"`
	Name    *Name  `parser:"( @@"`
	Title   *Text  `parser:"| @@ )"`
}

// Rename gives a declaration of the library the game's own name.
type Rename struct {
	Old DeclReference `parser:"@@"`
	New Term          `parser:"'to' @@"`
}
