package syntax

// ExprKind says what an Expr is, and so which of its fields count.
type ExprKind uint8

// The kinds of expression.
const (
	IntLit     ExprKind = iota // Int
	TextLit                    // Text
	Word                       // Text: true, false or none
	Ident                      // Text
	TagLit                     // Text
	ListLit                    // [Args...]
	Unary                      // Text Args[0]
	Binary                     // Args[0] Text Args[1]
	Select                     // Args[0].Text
	Index                      // Args[0][Args[1]]
	Call                       // Text(Args...)
	Adjective                  // Args[0] Args[1], as in `your unit`
	Named                      // Text: Args[0], which names the members of a collection
	Bind                       // ?Text, or ?Text: Args[0]
	Cond                       // if Args[0] then Args[1] else Args[2]
	During                     // during Text
	Quantified                 // Text (each, a or target) and Choice
	Choose                     // Choice
	Ask                        // ask Args[0] for Args[1], and the word Args[2] to decline
	Do                         // do Phrase
	Can                        // can Phrase
	MayDo                      // may Phrase, or with none only a question; Choice has Always and Prompt
	Past                       // on Phrase if Args[0] this Text
	Would                      // Args[0] would Phrase if Args[1]
)

// Expr is an expression.
type Expr struct {
	Pos    Pos // its first token
	OpPos  Pos // its operator or selected name
	Kind   ExprKind
	Int    int32 // beside Kind, where it takes no room: a large pool has very many of these
	Text   string
	Args   []*Expr
	Phrase *Phrase
	Choice *Choice
}

// Choice is what to pick from, and how many.
type Choice struct {
	Options  *Expr
	Count    *Expr // nil for one
	UpTo     bool
	Any      bool
	Optional bool
	Always   bool // asked even with nothing to choose
	IfAble   bool // a target that is left out only if there is none
	Advance  bool // `choose in advance`
	Chooser  *Expr
	Prompt   *Text
}

// Phrase is a verb with its arguments. The same form does an event and matches one.
type Phrase struct {
	Verb Name
	Args []Argument
}

// Argument follows a preposition, or with none the verb itself.
type Argument struct {
	Preposition Name
	Value       *Expr
}

// SimpleHead is a phrase, an assignment, a placement or a continuous effect.
type SimpleHead struct {
	Phrase     *Phrase
	Subject    *Expr
	Operator   string // "=", "+=", "-=", "*=", ":" or "gets"
	Value      *Expr
	Placements []Placement
	Changes    []Change
}

// Placement puts new cards in a zone.
type Placement struct {
	Count int64
	Card  *Expr // a name in quotes, or a name that holds one
	Owner *Expr
	Label *Name
}

// Change is one part of `gets`: a stat with an operator, or a keyword.
type Change struct {
	Name     Name
	Operator string
	Value    *Expr
	Keyword  *Phrase
}
