package syntax

// Block is a list of statements.
type Block struct {
	Pos   Pos
	Stmts []*Stmt
}

// Stmt is a statement; one of its fields is set.
type Stmt struct {
	Pos      Pos
	If       *If
	For      *For
	While    *Guarded
	Repeat   *Guarded
	Let      *Binding
	Var      *Binding
	Return   *Return
	Jump     string
	Listener *Listener
	May      *May
	Modes    *Modes
	Queue    *Queue
	Require  *Require
	Cost     *Body
	Says     *Says
	Triggers *Triggers
	Native   *Name
	Simple   *Simple
}

// If is a chain of conditions, kept flat so that its length costs no stack.
type If struct {
	First Guarded
	Else  []Else
}

// Else is a later branch of an If.
type Else struct {
	Pos  Pos
	If   *Guarded
	Body *Block
}

// Guarded is an expression and the block that it controls.
type Guarded struct {
	Value Expr
	Body  Block
}

// For runs its body for each member of a collection.
type For struct {
	Name Name
	Loop Guarded
}

// Binding introduces a local name.
type Binding struct {
	Name  Name
	Type  *Type
	Value Expr
}

// Return leaves a function, verb or ability.
type Return struct {
	Value *Expr
}

// Body is a block or a single phrase.
type Body struct {
	Block  *Block
	Phrase *Phrase
}

// May asks `you` whether to do something.
type May struct {
	Always bool
	Prompt *Text
	Body   Body
	Else   *Block
}

// Modes lets a player pick one of several labelled blocks.
type Modes struct {
	InAdvance bool
	Chooser   *Expr
	Prompt    *Text
	Modes     []Mode
}

// Mode is one block of Modes.
type Mode struct {
	Label     Text
	Aliases   []Alias
	Condition *Expr
	Body      Block
}

// Queue makes a block wait like a triggered ability.
type Queue struct {
	Modifiers []Modifier
	Body      Block
}

// Require is a condition of an action, ability or verb.
type Require struct {
	Condition Expr
	Cites     *Text
}

// Says is an event's line in the log.
type Says struct {
	Nothing  bool
	Text     *Text
	Plural   *Text
	Aliases  []Alias
	Minor    bool
	Audience *Expr
}

// Triggers says when an event's triggers are looked for.
type Triggers struct {
	Before    bool
	Condition *Expr
}

// Listener watches, changes or forbids an event.
type Listener struct {
	Head      ListenerHead
	Pattern   Phrase
	Rechecks  bool
	Condition *Expr
	Modifiers []Modifier
	Body      *Block
}

// Modifier qualifies an ability or a continuous effect.
type Modifier struct {
	Pos     Pos
	Class   *Name
	Period  *Name
	Until   *Until
	While   *Expr
	OncePer *Name
	AtOnce  bool
	Tag     *Tag
	Label   *Text
	Aliases []Alias
}

// Until is the event that ends an effect.
type Until struct {
	Next      bool
	Pattern   Phrase
	Condition *Expr
}

// Granted is the abilities that `gets` gives in place, as its last part.
type Granted struct {
	Pos     Pos // of its opening brace
	Members Members
}

// Simple is a statement that starts with an expression or a verb.
type Simple struct {
	Head      SimpleHead
	Granted   *Granted
	Modifiers []Modifier
}

// Members is the body of a card, kind or keyword.
type Members struct {
	List []*Member
}

// Member is a stat, keyword or ability; one of its fields is set.
type Member struct {
	Pos      Pos
	While    *WhileMember
	Var      *Field
	Secret   *Field
	Public   *Field
	When     *StateTrigger
	Listener *Listener
	Classed  *Classed
	Tag      *Tag
	Stat     *StatDecl
	Hook     *Hook
	Simple   *Simple
}

// WhileMember limits abilities to zones or to a condition.
type WhileMember struct {
	Zones     []Name
	Condition *Expr
	Members   Members
}

// Classed is a trigger of a declared class.
type Classed struct {
	Class    Name
	Listener Listener
}

// StatDecl declares a printed stat of a kind.
type StatDecl struct {
	Field Field
}

// Hook is an ability of a sort that the ruleset declares, such as `play`.
type Hook struct {
	Name      Name
	Modifiers []Modifier
	Body      Block
}

// ListenerHead is the start of a listener, such as `on` or `may replace next`.
type ListenerHead struct {
	Pos      Pos
	Role     string
	Optional bool
	Next     bool
}
