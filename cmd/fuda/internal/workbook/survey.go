package workbook

import (
	"bytes"
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/fuda/fuda/dsl/source"
)

// place counts from 1.
type place struct{ column, row int }

type merge struct{ first, last place }

// budget is what is left for the rest of a workbook.
type budget struct {
	cells  int   // with the empty ones before a value, and those that are merged
	bytes  int   // with each shared text counted wherever it is used
	shared []int // the sizes of those texts
}

// survey is what excelize does not tell of a sheet, short of unfolding every cell that it claims.
type survey struct {
	name   string
	widths []int // of each row, as far as the last that holds anything
	stored []stored
	merges []merge
	left   *budget
	at     place
}

// stored is a cell that is not a plain text.
type stored struct {
	place
	sort                string
	style               int
	isFormula, hasValue bool
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func placeOf(reference string) (at place, err error) {
	at.column, at.row, err = excelize.CellNameToCoordinates(reference)
	return at, err
}

func (s *survey) read(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return nil
		}
		if element, ok := token.(xml.StartElement); ok {
			switch element.Name.Local {
			case "sheetData":
				err = s.rows(decoder)
			case "mergeCell":
				err = s.merge(attribute(element, "ref"))
			}
		}
		if err != nil {
			return err
		}
	}
}

// children visits the elements inside the one that has just begun. Each visit reads its own to the end.
func children(decoder *xml.Decoder, visit func(xml.StartElement) error) error {
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.EndElement:
			return nil
		case xml.StartElement:
			err = visit(token)
		}
		if err != nil {
			return err
		}
	}
}

func (s *survey) rows(decoder *xml.Decoder) error {
	return children(decoder, func(row xml.StartElement) (err error) {
		number := s.at.row + 1
		if given := attribute(row, "r"); given != "" {
			number, err = strconv.Atoi(given)
		}
		if err != nil || row.Name.Local != "row" || number <= s.at.row || number > excelize.TotalRows {
			return errDamaged
		}
		s.at = place{0, number}
		return children(decoder, func(cell xml.StartElement) error {
			if cell.Name.Local != "c" {
				return decoder.Skip()
			}
			return s.cell(decoder, cell)
		})
	})
}

func (s *survey) cell(decoder *xml.Decoder, cell xml.StartElement) (err error) {
	at := place{s.at.column + 1, s.at.row}
	if given := attribute(cell, "r"); given != "" {
		at, err = placeOf(given)
	}
	if err != nil || at.row != s.at.row || at.column <= s.at.column {
		return errDamaged
	}
	s.at = at
	value, formula, inline, hasValue := "", false, false, false
	err = children(decoder, func(child xml.StartElement) error {
		if child.Name.Local == "v" {
			hasValue = true
			return decoder.DecodeElement(&value, &child)
		}
		formula, inline = formula || child.Name.Local == "f", inline || child.Name.Local == "is"
		return decoder.Skip()
	})
	style, _ := strconv.Atoi(attribute(cell, "s")) // without one, it has the first
	switch sort := attribute(cell, "t"); {
	case err != nil, value == "" && !inline && !formula:
		return err
	case !inline && (sort != "s" || value == ""):
		// Only a formula that gives a text can have an empty value.
		s.stored = append(s.stored, stored{at, sort, style, formula, value != "" || hasValue && sort == "str"})
	case !inline:
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(s.left.shared) {
			return errDamaged
		} else if s.left.bytes -= s.left.shared[i]; s.left.bytes < 0 {
			return errUnpacked
		}
	}
	return s.occupy(at)
}

func (s *survey) occupy(at place) error {
	if at.row > source.MaxRows || at.column > maxColumns {
		name, _ := excelize.CoordinatesToCellName(at.column, at.row)
		return pastLimit("a sheet has at most %d rows and %d columns, but '%s' has a value at %s", source.MaxRows, maxColumns, shownName(s.name), name)
	}
	added := at.row - len(s.widths)
	s.widths = append(s.widths, make([]int, added)...)
	added += at.column - s.widths[at.row-1]
	s.widths[at.row-1] = at.column
	return s.spend(added)
}

func (s *survey) spend(cells int) error {
	if s.left.cells -= cells; s.left.cells < 0 {
		return pastLimit("a workbook has at most %d cells, counting the empty ones before a value", maxCells)
	}
	return nil
}

func (s *survey) merge(reference string) error {
	from, to, _ := strings.Cut(reference, ":")
	first, firstErr := placeOf(from)
	last, lastErr := placeOf(to)
	if firstErr != nil || lastErr != nil || last.row <= first.row {
		return nil // it changes no value
	}
	s.merges = append(s.merges, merge{first, last})
	cells := 0
	for row := first.row; row < min(last.row, len(s.widths)); row++ {
		cells += max(1, first.column-s.widths[row])
	}
	return s.spend(cells)
}
