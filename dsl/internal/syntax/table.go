package syntax

// Table says how a table of cards is read. Package table consumes it, so the checker sees none.
type Table struct {
	File  *Text       `parser:"@@?"` // without one, it is about every table
	Lines []TableLine `parser:"'{' (@@ End)* '}'"`
}

// TableLine is one line of a Table; one of its fields is set.
type TableLine struct {
	Ignore  *Ignore   `parser:"  'ignore' @@"`
	Column  *ColumnAs `parser:"| 'column' @@"`
	Columns []Text    `parser:"| 'columns' @@ (',' @@)*"` // the header of a table that has none
	Kind    *Name     `parser:"| 'kind' @@"`
	Copies  *Copies   `parser:"| @@"`
}

// Ignore leaves out some columns, the columns that the game does not declare, or some rows.
type Ignore struct {
	Headings []Text `parser:"  @@ (',' @@)*"`
	Others   bool   `parser:"| @'others'"`
	Rows     []Rows `parser:"| 'row' @@ (',' @@)*"`
}

// Rows is a row's number, or a range of them.
type Rows struct {
	First Number  `parser:"@@"`
	Last  *Number `parser:"('..' @@)?"`
}

// ColumnAs reads a column as if it had another heading.
type ColumnAs struct {
	Heading Text `parser:"@@"`
	As      Text `parser:"'as' @@"`
}

// Copies puts a table's cards in a deck, or without one in a shared pile.
type Copies struct {
	Pos   Pos
	Deck  *Name  `parser:"('deck' @@ 'in' | 'pile')"`
	Zone  Name   `parser:"@@"`
	Kinds []Name `parser:"('of' @@ (',' @@)*)?"`
	From  *Text  `parser:"('from' @@)?"` // the heading of the counts
}
