package syntax

// Strategy is a bot: what it prefers, and the bot that makes its other choices.
type Strategy struct {
	Name        Name         `parser:"@@"`
	Fallback    *Name        `parser:"('else' @@"`
	Playouts    *Number      `parser:"(':' @@)?)?"`
	Preferences []Preference `parser:"'{' (@@ End)* '}'"`
}

// Preference starts with an action, `pass`, `choose` or `answer`.
type Preference struct {
	Pos       Pos
	Head      *Name `parser:"('choose' | @@)"` // nil for `choose`
	Value     *Expr `parser:"((?! 'if' | 'by' | End) @@)?"`
	Condition *Expr `parser:"('if' @@)?"`
	Rank      *Expr `parser:"('by' @@)?"`
}
