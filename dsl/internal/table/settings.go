package table

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// settings are what a game's `table` declarations, and a table's own name, say of it.
type settings struct {
	readAs       map[string]string // other headings, by key
	ignoreOthers bool
	ignoredRows  []syntax.Rows
	header       []cell
	copies       []*syntax.Copies
	// kind is that of the cards if no column gives one. A declared kind also serves for an empty cell.
	kind       syntax.Name
	isDeclared bool
	isForCards bool // a sheet is named for a kind, or by a declaration
}

func (v *Vocabulary) settingsFor(file string) settings {
	s := settings{readAs: map[string]string{}}
	if s.kind.Text = v.kindNamedBy(file); s.kind.Text != "" {
		s.isForCards = true
	} else if len(v.cardKinds) == 0 {
		s.kind.Text = "card"
	} else if len(v.cardKinds) == 1 {
		s.kind.Text = v.cardKinds[0]
	}
	for _, table := range v.tables {
		if table.File != nil && !isNamed(file, table.File.Text) {
			continue
		}
		s.isForCards = s.isForCards || table.File != nil && strings.HasSuffix(table.File.Text, "]")
		for _, line := range table.Lines {
			s.add(line)
		}
	}
	return s
}

func (s *settings) add(line syntax.TableLine) {
	switch {
	case line.Ignore != nil:
		s.ignoreOthers = s.ignoreOthers || line.Ignore.Others
		for _, heading := range line.Ignore.Headings {
			s.readAs[key(heading.Text)] = "//"
		}
		s.ignoredRows = append(s.ignoredRows, line.Ignore.Rows...)
	case line.Column != nil:
		s.readAs[key(line.Column.Heading.Text)] = line.Column.As.Text
	case line.Kind != nil:
		s.kind, s.isDeclared = *line.Kind, true
	case line.Copies != nil:
		s.copies = append(s.copies, line.Copies)
	default:
		s.header = nil
		for _, heading := range line.Columns {
			s.header = append(s.header, cell{text: heading.Text, start: heading.Pos})
		}
	}
}

func (s *settings) ignores(row int) bool {
	return slices.ContainsFunc(s.ignoredRows, func(rows syntax.Rows) bool {
		return int64(row) >= rows.First.Value && int64(row) <= cmp.Or(rows.Last, &rows.First).Value
	})
}

// isNamed reports whether a declaration names a file: by the end of its path, or by its workbook.
func isNamed(file, name string) bool {
	book, _, _ := source.CutSheet(file)
	fold := func(name string) string { return "/" + bytecode.Fold(path.Clean(slashed(name))) }
	return strings.HasSuffix(fold(file), fold(name)) || strings.HasSuffix(fold(book), fold(name))
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

// kindNamedBy finds the kind in "units.csv", "book.xlsx[Allies]" or, as a sheet is exported, "Book - Unit.csv".
func (v *Vocabulary) kindNamedBy(file string) string {
	_, name, isSheet := source.CutSheet(file)
	if !isSheet {
		parts := strings.Split(strings.TrimSuffix(path.Base(slashed(file)), path.Ext(file)), " - ")
		name = parts[len(parts)-1]
	}
	name = key(name)
	for _, ending := range [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}} {
		stem, found := strings.CutSuffix(name, ending[0])
		// The prelude's kinds do not count, or every cards.csv would hold plain cards.
		if kinds := v.kinds[stem+ending[1]]; found && len(kinds) == 1 && v.isA(kinds[0], v.cardKinds...) {
			return kinds[0]
		}
	}
	return ""
}

// advice is the end of a message, which gives the line that a game needs for this table.
func (p *parser) advice(line string) string {
	book, _, _ := source.CutSheet(p.table.Tree.Name)
	name := path.Base(slashed(book)) + p.table.Tree.Name[len(book):]
	return "add this line to the game: table " + bytecode.Quote(name) + " { " + line + " }"
}
