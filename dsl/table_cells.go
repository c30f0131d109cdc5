package dsl

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// maxRowBytes bounds the memory that a row's places take.
const maxRowBytes = 100_000

// cell is the text of a table's cell, without the spaces around it.
type cell struct {
	text   string
	start  diag.Pos
	quoted bool
}

// raw is a part of the cell as the file has it.
func (c cell) raw(part string) string {
	if c.quoted {
		return strings.ReplaceAll(part, `"`, `""`)
	}
	return part
}

func (c cell) after(at diag.Pos, part string) diag.Pos {
	at.Advance(c.raw(part))
	return at
}

func (c cell) end() diag.Pos { return c.after(c.start, c.text) }

// readRows returns the rows that hold anything. It stops at a mistake in the file's form,
// after which the cells cannot be told apart.
func readRows(file File, errs *diag.List) (rows [][]cell) {
	text := lineEnds.Replace(strings.TrimPrefix(file.Text, "\ufeff"))
	at := diag.Pos{Filename: file.Name, Line: 1, Column: 1}
	if bad := firstForeignByte(text); bad >= 0 {
		at.Advance(text[:bad])
		errs.Errorf(at, "table", "this is not UTF-8 text; save the table as UTF-8")
		return nil
	}
	start, separator := findHeader(text, separatorOf(file.Name))
	at.Advance(text[:start])
	reader := csv.NewReader(strings.NewReader(text[start:]))
	// A quote inside a bare cell is common in TSV. Those that open a cell are checked below.
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for {
		fields, err := reader.Read()
		if err == io.EOF {
			break
		}
		for strings.HasPrefix(text[at.Offset:], "\n") {
			at.Advance("\n")
		}
		if err != nil {
			errs.Errorf(at, "table", "this row cannot be read: %v", err)
			return rows
		}
		var row []cell
		start, filled := at, false
		for _, field := range fields {
			c, size, ok := cellAt(at, text[at.Offset:], field)
			if !ok {
				errs.Errorf(at, "table", `a cell that starts with " must end with one, and each " inside it is doubled`)
				return rows
			}
			at.Advance(text[at.Offset:min(at.Offset+size+1, len(text))]) // and the separator
			row, filled = append(row, c), filled || c.text != ""
		}
		if at.Offset-start.Offset > maxRowBytes {
			errs.Errorf(start, "limit", "a row has at most %d bytes", maxRowBytes)
			return rows
		}
		if filled {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		errs.Errorf(diag.Pos{Filename: file.Name, Line: 1, Column: 1}, "table", "this table is empty; it needs a header with the columns 'name' and 'kind'")
	}
	return rows
}

// findHeader gives the offset of the header, and the separator that it uses. It passes over titles,
// which fill one cell, but over nothing that could be a card.
func findHeader(text string, usual rune) (offset int, separator rune) {
	for line := range strings.Lines(text) {
		for _, separator := range ",;\t" {
			var names []string
			for title := range strings.SplitSeq(line, string(separator)) {
				names = append(names, columnOf(strings.Trim(title, "\" \n")).name)
			}
			if slices.Contains(names, nameColumn) && slices.Contains(names, kindColumn) {
				return offset, separator
			}
		}
		if !titleLine.MatchString(strings.Trim(line, ",;\t \n")) {
			break
		}
		offset += len(line)
	}
	return 0, usual
}

// In prose, a space follows a comma.
var titleLine = regexp.MustCompile(`^(?:"[^"]*"|(?:[^,;\t]|[,;] )*)(?:[,;\t]+"")*$`)

// cellAt finds a field at the start of the rest of a file, and gives its size there.
func cellAt(at diag.Pos, rest, field string) (c cell, size int, ok bool) {
	c = cell{text: strings.TrimSpace(field), start: at, quoted: strings.HasPrefix(rest, `"`)}
	raw := field
	if c.quoted {
		raw = `"` + c.raw(field) + `"`
		c.start.Advance(`"`)
	}
	c.start.Advance(field[:len(field)-len(strings.TrimLeftFunc(field, unicode.IsSpace))])
	return c, len(raw), strings.HasPrefix(rest, raw)
}

// firstForeignByte finds where a text stops being UTF-8, or -1. A zero byte betrays UTF-16.
func firstForeignByte(text string) int {
	return strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
}
