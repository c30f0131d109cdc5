package syntax

// Block is a list of statements.
type Block struct {
	Pos   Pos
	Stmts []*Stmt `parser:"'{' (@@ End)* '}'"`
}

// Stmt is a statement; one of its fields is set.
type Stmt struct {
	Pos      Pos
	If       *If       `parser:"  'if' @@"`
	For      *For      `parser:"| 'for' @@"`
	While    *Guarded  `parser:"| 'while' @@"`
	Repeat   *Guarded  `parser:"| 'repeat' @@"`
	Let      *Binding  `parser:"| 'let' @@"`
	Var      *Binding  `parser:"| 'var' @@"`
	Return   *Return   `parser:"| @@"`
	Jump     string    `parser:"| @('break' | 'continue')"`
	Listener *Listener `parser:"| @@"`
	May      *May      `parser:"| 'may' @@"`
	Modes    *Modes    `parser:"| 'choose' @@"`
	Queue    *Queue    `parser:"| 'queue' @@"`
	Require  *Require  `parser:"| 'require' @@"`
	Cost     *Body     `parser:"| 'cost' @@"`
	Says     *Says     `parser:"| 'says' @@"`
	Triggers *Triggers `parser:"| 'triggers' @@"`
	Native   *Name     `parser:"| 'native' @@"`
	Simple   *Simple   `parser:"| @@"`
}

// If is a chain of conditions, kept flat so that its length costs no stack.
type If struct {
	First Guarded `parser:"@@"`
	Else  []Else  `parser:"('else' @@)*"`
}

// Else is a later branch of an If.
type Else struct {
	Pos  Pos
	If   *Guarded `parser:"  'if' @@"`
	Body *Block   `parser:"| @@"`
}

// Guarded is an expression and the block that it controls.
type Guarded struct {
	Value Expr  `parser:"@@"`
	Body  Block `parser:"@@"`
}

// For runs its body for each member of a collection.
type For struct {
	Name Name    `parser:"@@"`
	Loop Guarded `parser:"'in' @@"`
}

// Binding introduces a local name.
type Binding struct {
	Name  Name  `parser:"@@"`
	Type  *Type `parser:"(':' @@)?"`
	Value Expr  `parser:"'=' @@"`
}

// Return leaves a function, verb or ability.
type Return struct {
	Value *Expr `parser:"'return' @@?"`
}

// Body is a block or a single phrase.
type Body struct {
	Block  *Block  `parser:"  @@"`
	Phrase *Phrase `parser:"| @@"`
}

// May asks `you` whether to do something.
type May struct {
	Always bool   `parser:"@'always'?"`
	Prompt *Text  `parser:"@@?"`
	Body   Body   `parser:"@@"`
	Else   *Block `parser:"('else' @@)?"`
}

// Modes lets a player pick one of several labelled blocks.
type Modes struct {
	InAdvance bool   `parser:"('in' @'advance')?"`
	Chooser   *Expr  `parser:"('by' @@)?"`
	Prompt    *Text  `parser:"('as' @@)?"`
	Modes     []Mode `parser:"'{' (@@ End)* '}'"`
}

// Mode is one block of Modes.
type Mode struct {
	Label     Text    `parser:"@@"`
	Aliases   []Alias `parser:"@@*"`
	Condition *Expr   `parser:"('if' @@)?"`
	Body      Block   `parser:"@@"`
}

// Queue makes a block wait like a triggered ability.
type Queue struct {
	Modifiers []Modifier `parser:"@@*"`
	Body      Block      `parser:"@@"`
}

// Require is a condition of an action, ability or verb.
type Require struct {
	Condition Expr  `parser:"@@"`
	Cites     *Text `parser:"('cites' @@)?"`
}

// Says is an event's line in the log.
type Says struct {
	Nothing  bool    `parser:"( @'nothing'"`
	Text     *Text   `parser:"| @@"`
	Plural   *Text   `parser:"  ('or' @@)?"`
	Aliases  []Alias `parser:"  @@* )"`
	Minor    bool    `parser:"@'briefly'?"`
	Audience *Expr   `parser:"('to' @@)?"`
}

// Triggers says when an event's triggers are looked for.
type Triggers struct {
	Before    bool  `parser:"  @'before'"`
	Condition *Expr `parser:"| 'if' @@"`
}

// Listener watches, changes or forbids an event.
type Listener struct {
	Head      ListenerHead `parser:"@@"`
	Pattern   Phrase       `parser:"@@"`
	Rechecks  bool         `parser:"('if' ('and' @'while')?"`
	Condition *Expr        `parser:"@@)?"`
	Modifiers []Modifier   `parser:"@@*"`
	Body      *Block       `parser:"@@?"`
}

// Modifier qualifies an ability or a continuous effect.
type Modifier struct {
	Pos     Pos
	Class   *Name   `parser:"  'as' @@"`
	Period  *Name   `parser:"| 'this' @@"`
	Until   *Until  `parser:"| 'until' @@"`
	While   *Expr   `parser:"| 'while' @@"`
	OncePer *Name   `parser:"| 'once' 'per' @@"`
	AtOnce  bool    `parser:"| 'at' @'once'"`
	Tag     *Tag    `parser:"| @@"`
	Label   *Text   `parser:"| @@"`
	Aliases []Alias `parser:"  @@*"`
}

// Until is the event that ends an effect.
type Until struct {
	Next      bool   `parser:"@'next'?"`
	Pattern   Phrase `parser:"@@"`
	Condition *Expr  `parser:"('if' @@)?"`
}

// Granted is the abilities that `gets` gives in place, as its last part.
type Granted struct {
	Start   grantStart `parser:"@@"`
	Members Members    `parser:"@@"`
}

// Simple is a statement that starts with an expression or a verb.
type Simple struct {
	Head      SimpleHead `parser:"@@"`
	Granted   *Granted   `parser:"@@?"`
	Modifiers []Modifier `parser:"@@*"`
}

// Members is the body of a card, kind or keyword.
type Members struct {
	List []*Member `parser:"'{' (@@ (',' | End))* '}'"`
}

// Member is a stat, keyword or ability; one of its fields is set.
type Member struct {
	Pos      Pos
	While    *WhileMember  `parser:"  'while' @@"`
	Var      *Field        `parser:"| 'var' @@"`
	Secret   *Field        `parser:"| 'private' 'var' @@"`
	Public   *Field        `parser:"| 'public' 'var' @@"`
	When     *StateTrigger `parser:"| @@"`
	Listener *Listener     `parser:"| @@"`
	Classed  *Classed      `parser:"| @@"`
	Tag      *Tag          `parser:"| @@"`
	Stat     *StatDecl     `parser:"| @@"`
	Hook     *Hook         `parser:"| @@"`
	Simple   *Simple       `parser:"| @@"`
}

// WhileMember limits abilities to zones or to a condition.
type WhileMember struct {
	Zones     []Name  `parser:"( 'in' @@ (',' @@)*"`
	Condition *Expr   `parser:"| @@ )"`
	Members   Members `parser:"@@"`
}

// Classed is a trigger of a declared class.
type Classed struct {
	Class    TriggerName `parser:"@@"`
	Listener Listener    `parser:"@@"`
}

// StatDecl declares a printed stat of a kind.
type StatDecl struct {
	Start statStart `parser:"@@"`
	Field Field     `parser:"@@"`
}

// Hook is an ability of a sort that the ruleset declares, such as `play`.
type Hook struct {
	Name      HookName   `parser:"@@"`
	Modifiers []Modifier `parser:"@@*"`
	Body      Block      `parser:"@@"`
}
