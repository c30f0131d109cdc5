package decklist

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/source"
)

const separators = ",\t;|"

// The titles of columns, as headingKey gives them, the surest first.
var (
	nameTitles  = []string{"cardname", "カード名", "name", "名前", "名称", "card", "カード", "title"}
	countTitles = []string{"count", "qty", "quantity", "枚数", "copie", "amount", "数量", "数", "採用枚数", "投入枚数", "num"}
	zoneTitles  = []string{"zone", "section", "board", "ゾーン"}
)

// header says which of a table's columns matter. The zone is -1 if there is none.
type header struct {
	separator         rune
	name, count, zone int
	width             int
	repeated          bool // two columns could be the name, or the count
}

func cells(line string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
	row, _ := reader.Read() // with lazy quotes, only an empty line fails
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	return row
}

func headerOf(line string) *header {
	if len(line) > maxLineBytes {
		return nil
	}
	for _, separator := range separators {
		if !strings.ContainsRune(line, separator) {
			continue
		}
		row := cells(line, separator)
		for i := range row {
			row[i] = headingKey(strings.Trim(row[i], ".:"))
		}
		h := &header{separator: separator, width: len(row)}
		column := func(titles []string) int {
			for _, title := range titles {
				if i := slices.Index(row, title); i >= 0 {
					h.repeated = h.repeated || slices.Contains(row[i+1:], title)
					return i
				}
			}
			return -1
		}
		if h.name, h.count, h.zone = column(nameTitles), column(countTitles), column(zoneTitles); h.name >= 0 && h.count >= 0 {
			return h
		}
	}
	return nil
}

// endsInQuotes reports whether a quoted cell is still open at the end of a line. Only a quote at the
// start of a cell opens one; elsewhere it is an inch mark.
func (h *header) endsInQuotes(line string) bool {
	for more := true; more; _, line, more = strings.Cut(line, string(h.separator)) {
		if cell, quoted := strings.CutPrefix(strings.TrimLeft(line, " "), `"`); quoted {
			var closed bool
			if _, line, closed = strings.Cut(strings.ReplaceAll(cell, `""`, ""), `"`); !closed {
				return true
			}
		}
	}
	return false
}

// isCardRow reports whether a line has a card and a count in their columns.
func (r *reader) isCardRow(line string) bool {
	h := r.header
	row := cells(line, h.separator)
	return len(row) > max(h.name, h.count) && r.game.card(row[h.name]) != nil && countCell.MatchString(row[h.count])
}

// plainNumber undoes a spreadsheet's mark for text, and its scientific format.
func plainNumber(cell string) string {
	cell = strings.TrimPrefix(cell, "'")
	if value, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "eE") {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return cell
}

// row reads a line under a header.
func (r *reader) row(line string) {
	h := r.header
	row := cells(line, h.separator)
	row = append(row, make([]string, max(0, h.width-len(row)))...)
	name, card := row[h.name], r.game.card(row[h.name])
	count := countCell.FindStringSubmatch(plainNumber(row[h.count]))
	switch {
	case h.repeated:
		r.errorf("the header has a title twice, so this row may hold two cards; list one card in a row")
	case cmp.Or(source.Mangled(name), source.Mangled(row[h.count])) != "":
		r.errorf("%s", cmp.Or(source.Mangled(name), source.Mangled(row[h.count])))
	case h.endsInQuotes(line):
		r.errorf(`a cell that starts with " must end with one`)
	case strings.Join(row[h.width:], "") != "":
		r.errorf("this row has more cells than the header; put a name that has a '%c' in double quotes", h.separator)
	case card == nil && r.headingRow(row, name, count):
	case name == "":
		r.errorf("this row has no card's name")
	case card == nil:
		r.unknown(name, "")
	case count == nil:
		r.errorf("the count of '%s' must be a whole number, not '%s'", name, row[h.count])
	case h.zone < 0:
		r.add(card, count[1])
	default:
		r.enter(row[h.zone])
		r.add(card, count[1])
	}
}

// headingRow follows a heading or a total, whose words are in place of a name or in the first cell.
func (r *reader) headingRow(row []string, name string, count []string) bool {
	words := cmp.Or(name, cmp.Or(row...))
	if count != nil {
		words += " " + noFraction.ReplaceAllString(count[1], "")
	}
	return r.knownHeading(words)
}

// amongCells reports whether a line is a row of several cells, one of them a card.
func (c *catalogue) amongCells(line string) bool {
	for _, separator := range separators {
		row := slices.DeleteFunc(cells(line, separator), func(cell string) bool { return cell == "" })
		if len(row) > 2 && slices.ContainsFunc(row, func(cell string) bool { return c.card(cell) != nil }) {
			return true
		}
	}
	return false
}

// onlyCell takes away the quotes that a spreadsheet puts around a line that is all in one cell.
func onlyCell(text string) string {
	if inner := strings.Trim(text, `"`); len(inner) == len(text)-2 && text[0] == '"' && !strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return strings.ReplaceAll(inner, `""`, `"`)
	}
	return text
}

// cellReadings takes a line as a row without a header: a name and a count, in either order.
func cellReadings(line string) (all []reading) {
	for _, separator := range separators {
		row := slices.DeleteFunc(cells(line, separator), func(cell string) bool { return cell == "" })
		if len(row) != 2 {
			continue
		}
		for i, cell := range row {
			if m := countCell.FindStringSubmatch(cell); m != nil {
				all = append(all, reading{name: row[1-i], count: m[1]})
			}
		}
	}
	return all
}
