package typed

// Statements.
type (
	// Block is a list of statements.
	Block struct {
		Site
		Stmts []Node
	}

	// Let is `let` or `var`. If a `let` names a single Const or a set, each use of it is a Const too.
	Let struct {
		Site
		Local *Local
		Value Expr
	}

	// Assign changes a LocalRef, a Get, an Item, a Cell or the Property Controller or Owner.
	Assign struct {
		Site
		Target Expr
		Op     Op // Becomes, Add, Sub, Mul, Union, Except or Join
		Value  Expr
	}

	// If is `if test { } else ...`.
	If struct {
		Site
		Test Expr
		Then *Block
		Else Node // nil, a *Block or an *If
	}

	// While is `while test { }`.
	While struct {
		Site
		Test Expr
		Body *Block
	}

	// Repeat is `repeat count { }`.
	Repeat struct {
		Site
		Count Expr
		Body  *Block
	}

	// For is `for each in collection { }`, or with a Size, `for each in combinations(collection, size) { }`.
	For struct {
		Site
		Each     *Local
		In, Size Expr
		Body     *Block
	}

	// Break is `break`.
	Break struct{ Site }

	// Continue is `continue`.
	Continue struct{ Site }

	// Return leaves a function, a phase, a rule, an ability, an Expansion or an Original's Body.
	Return struct {
		Site
		Value Expr // or nil
	}

	// Modes is `choose { "label" { } ... }`.
	Modes struct {
		Site
		InAdvance bool
		Chooser   Expr
		Prompt    *Template // nil if none is written
		Modes     []Mode
		Implicit  *Implicit
	}

	// Say is `says` as a statement.
	Say struct {
		Site
		Text     *Template
		Audience Expr // nil for everyone
	}

	// Require is a clause, or a statement inside a cost.
	Require struct {
		Site
		Test Expr
		// Rules is the rule that it cites, if Cited, or else those of its declaration.
		Rules []string
		Cited bool
	}

	// Cost is a clause: a phrase, or else a block.
	Cost struct {
		Site
		Do   *Do
		Body *Block
		// Tests are those of the requirements that open Body. Inspect meets them there.
		Tests []Expr
		Rules []string // that its verb stands on, and its action's
	}

	// Lasting leaves an effect behind that watches, changes or forbids events.
	Lasting struct {
		Site
		Ability  *Ability
		Period   *Phase // or nil
		Ends     []*End
		Implicit *Implicit // becomes the ability's self and you
	}

	// Queue makes a block wait like a trigger.
	Queue struct {
		Site
		Ability  *Ability
		Implicit *Implicit // becomes the ability's self and you
	}

	// Gets is a continuous effect: a card's own, or as a statement a lasting one.
	Gets struct {
		Site
		Cards    Expr   // a set
		Each     bool   // it is written with `each`
		Card     *Local // `it`, in the changes
		Changes  []Change
		Layer    string // the one that is written, or ""
		Label    string
		Rules    []string
		Period   *Phase // or nil
		Ends     []*End
		Implicit *Implicit
	}

	// End is `until PATTERN if TEST`, or with no Pattern `while TEST`. An effect lasts to the first of its ends.
	End struct {
		Site
		Pattern *Pattern
		Test    Expr // nil for an `until` without `if`
		Text    string
		// Needs are the cards without which the effect is over: those that the condition reads, or
		// the one whose leaving it waits for.
		Needs []Expr
	}

	// Create is `zone: 2 "Name", "Other"`.
	Create struct {
		Site
		Zone  Expr
		Cards []NewCard
		// Listed is set in a deck or a scenario, where a full zone is an error.
		Listed bool
	}

	// Native hands the body of a function of the prelude to the operation of that name.
	Native struct {
		Site
		Name string
		In   *Func
	}
)

// Mode is one block of Modes.
type Mode struct {
	Label string
	If    Expr // or nil
	Body  *Block
}

// Change is one part of `gets`. A Field that is a Keyword is granted, with Values as its arguments.
// Core.Blank also takes away the card's keywords.
type Change struct {
	Setting      // whose Field is nil for the controller, a Kind or a Copy
	Op      Op   // Becomes, Add, Sub, Mul, Union or Except
	Layer   int  // in the program's Layers
	Assigns bool // it is written with an operator, so Values has the value of Field itself

	Kind *Kind // is gained, or with Lost is lost
	Lost bool
	Copy bool // Values has the definition that the cards become
}

// NewCard is one entry of a Create.
type NewCard struct {
	Count int64
	Card  Expr
	Owner Expr   // the one that is written, or else `you`; nil if there is neither
	Label *Label // or nil
}
