package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/source"
)

const (
	maxRowBytes = 100_000 // bounds the memory that a row's places take
	maxColumns  = 16_384  // as in a spreadsheet
)

// cell is the text of a table's cell, without the spaces around it.
type cell struct {
	text            string
	start           diag.Pos
	quoted, inSheet bool
	offset          int // of a part, in the text of its cell
}

// after is the place that follows a part of the cell.
func (c cell) after(at diag.Pos, part string) diag.Pos {
	if c.quoted {
		part = strings.ReplaceAll(part, `"`, `""`)
	}
	if c.inSheet {
		part = strings.ReplaceAll(part, "\n", source.CellBreak)
	}
	at.Advance(part)
	return at
}

func (c cell) end() diag.Pos { return c.after(c.start, c.text) }

// split cuts a cell into parts that are not empty, and keeps whole what is in quotes or brackets.
func (c cell) split(dividers string) (parts []cell) {
	from, closer, escaped := 0, rune(0), false
	at, passed := c.start, 0
	cut := func(to int) {
		part := c
		if part.text = strings.TrimSpace(c.text[from:to]); part.text != "" {
			start := from + strings.Index(c.text[from:to], part.text)
			at, passed = c.after(at, c.text[passed:start]), start
			part.start, part.offset = at, c.offset+start
			parts = append(parts, part)
		}
	}
	isFirst := true // only what starts a part can open quotes, so that 6" is a length
	for i, r := range c.text {
		switch {
		case closer != 0:
			if r == closer && !escaped {
				closer = 0
			}
			escaped = r == '\\' && !escaped
		case strings.ContainsRune(dividers, r):
			cut(i)
			from, isFirst = i+utf8.RuneLen(r), true
		case isFirst && !unicode.IsSpace(r):
			closer, isFirst = closers[r], false
		}
	}
	cut(len(c.text))
	return parts
}

var closers = map[rune]rune{'"': '"', '[': ']'}

func (c cell) unbracketed() cell {
	if strings.HasPrefix(c.text, "[") && strings.IndexByte(c.text, ']') == len(c.text)-1 {
		c.text, c.start = c.text[1:len(c.text)-1], c.after(c.start, "[")
	}
	return c
}

// row is a row without the empty cells at its end.
type row struct {
	start diag.Pos
	cells []cell
}

func (r row) at(column int) cell {
	if column < 0 || column >= len(r.cells) {
		return cell{}
	}
	return r.cells[column]
}

// filled lists the cells that hold anything.
func (r row) filled() (cells []cell) {
	for _, c := range r.cells {
		if c.text != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

// scanner cuts a text into cells. encoding/csv would not do: it takes no spaces around quotes,
// and when it is lenient about quotes, an open one swallows the rows after it.
type scanner struct {
	text      string
	separator byte
	inSheet   bool
	at        diag.Pos
}

func (s *scanner) done() bool { return s.at.Offset >= len(s.text) }

func (s *scanner) rest() string { return s.text[s.at.Offset:] }

func (s *scanner) skip(size int) { s.at.Advance(s.rest()[:size]) }

func (s *scanner) skipSpaces() {
	rest := s.rest()
	s.skip(len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
		return unicode.IsSpace(r) && r != '\n' && r != rune(s.separator)
	})))
}

// row reads the next row into a buffer. After a mistake, the cells cannot be told apart.
func (s *scanner) row(buffer []cell) (r row, mistake *diag.Diagnostic) {
	r = row{s.at, buffer[:0]}
	for width, more := 0, true; ; {
		if !more {
			r.cells = r.cells[:width]
			return r, nil
		}
		s.skipSpaces()
		start := s.at
		c, ok := s.cell()
		switch {
		case !ok:
			return r, &diag.Diagnostic{Pos: start, Code: "table", Message: `a cell that starts with " must end with one, and each " inside it is doubled`}
		case s.at.Offset-r.start.Offset > maxRowBytes || len(r.cells) == maxColumns:
			return r, &diag.Diagnostic{Pos: r.start, Code: "limit", Message: fmt.Sprintf("a row has at most %d bytes and %d cells", maxRowBytes, maxColumns)}
		}
		if r.cells = append(r.cells, c); c.text != "" {
			width = len(r.cells)
		}
		if more = !s.done() && s.rest()[0] == s.separator; !s.done() {
			s.skip(1)
		}
	}
}

// cell reads up to the next separator or line end.
func (s *scanner) cell() (c cell, ok bool) {
	c = cell{quoted: strings.HasPrefix(s.rest(), `"`), inSheet: s.inSheet}
	if c.quoted {
		s.skip(1)
	}
	rest, size := s.rest(), 0
	for ; size < len(rest); size++ {
		if c.quoted && strings.HasPrefix(rest[size:], `""`) {
			size++
		} else if c.quoted && rest[size] == '"' || !c.quoted && (rest[size] == s.separator || rest[size] == '\n') {
			break
		}
	}
	c.text = rest[:size]
	if c.quoted {
		c.text = strings.ReplaceAll(c.text, `""`, `"`)
	}
	if c.inSheet {
		c.text = strings.ReplaceAll(c.text, source.CellBreak, "\n")
	}
	c.start = c.after(s.at, strings.TrimSuffix(c.text, strings.TrimLeftFunc(c.text, unicode.IsSpace)))
	c.text = strings.TrimSpace(c.text)
	if s.skip(size); !c.quoted {
		return c, true
	} else if s.done() {
		return c, false
	}
	s.skip(1)
	s.skipSpaces()
	return c, s.done() || s.rest()[0] == s.separator || s.rest()[0] == '\n'
}
