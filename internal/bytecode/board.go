package bytecode

// Board is how a ruleset wants to be drawn. Its names have spaces for underscores.
type Board struct {
	Rows  []LayoutRow
	Shows []Show
	Defs  []ShownDef
	// Steady lists the phases in which the board is drawn only once.
	Steady []string
}

// LayoutRow is some zones, drawn as a "row", a "pile", a "grid", a "list" or a "tally".
type LayoutRow struct {
	Style   string
	Zones   []string
	Columns int
}

// Show is the stats and defs that matter in some zones, or without Zones, in all that no Show names.
type Show struct {
	Stats, Zones []string
}

// ShownDef is a def that is shown like a stat. Its function takes a card and that card's controller.
type ShownDef struct {
	Name  string // as declared
	Kinds Bits
	Type  Type
	Func  FuncID
}
