// Package workbook turns the sheets of an .xlsx file into the text that the readers of tables and
// deck lists take; see source.CellBreak.
//
// excelize gives the cells' values. It passes over damage in silence and sizes its tables by what
// a file claims, so each sheet is surveyed before excelize reads it.
package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/fuda/fuda/dsl/source"
)

// MaxMB bounds a workbook's size, packed or unpacked.
const MaxMB = 32

const (
	maxSheets    = 100
	maxColumns   = 1000
	maxCells     = 1_000_000
	maxTags      = 2_500_000
	maxStyleTags = 300_000
	maxParts     = 10_000
)

// Sheet is a sheet as CSV, with row N on line N.
type Sheet struct{ Name, Text string }

// limitError is a refusal that names a limit.
type limitError string

func (e limitError) Error() string { return string(e) }

func pastLimit(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

var (
	errDamaged  = errors.New("this workbook is damaged or cut off; open it in a spreadsheet and save it again")
	errUnpacked = pastLimit("a workbook unpacks to at most %d MB; remove its pictures, or save its cards as CSV", MaxMB)
)

// Read returns the wanted sheets that hold anything, hidden ones too.
func Read(data []byte, wanted func(sheet string) bool) (sheets []Sheet, err error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this workbook has a password or is in the old .xls format; save it as .xlsx, without a password")
	case !bytes.HasPrefix(data, []byte("PK")):
		return nil, errors.New("this is not an .xlsx workbook; if it is text, end its name in .csv")
	}
	defer func() {
		if recover() != nil { // excelize trusts the indexes in a file
			sheets, err = nil, errDamaged
		}
	}()
	if sheets, err = read(data, wanted); err != nil && !errors.As(err, new(limitError)) {
		return nil, errDamaged // the libraries' words mean nothing to an author
	}
	return sheets, err
}

func read(data []byte, wanted func(sheet string) bool) (sheets []Sheet, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	parts, err := unpack(archive)
	if err != nil {
		return nil, err
	}
	chosen, err := parts.sheets()
	if err != nil {
		return nil, err
	}
	chosen = slices.DeleteFunc(chosen, func(s sheetPart) bool { return !wanted(shownName(s.name)) })
	// With the second limit, nothing goes to temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxMB << 20, UnzipXMLSizeLimit: MaxMB << 20})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	surveys, err := parts.survey(chosen)
	if err != nil {
		return nil, err
	}
	word, room := wording(book), source.MaxSourceMB<<20
	for _, s := range surveys {
		rows, err := s.values(book, word, &room)
		if err != nil {
			return nil, err
		}
		if text := asCSV(rows); strings.Trim(text, ",\n") != "" {
			sheets = append(sheets, Sheet{shownName(s.name), text})
		}
	}
	return sheets, nil
}

func shownName(sheet string) string {
	return strings.NewReplacer("[", "(", "]", ")").Replace(source.Printable(sheet))
}

// wording returns what turns a workbook's stored values into text.
func wording(book *excelize.File) func(stored, string) string {
	byStyle := formats(book)
	calculation, _ := book.GetCalcProps() // what cannot be read is not set
	properties, _ := book.GetWorkbookProps()
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	return func(cell stored, value string) string {
		// A program that cannot calculate writes 0, and asks whoever opens the workbook to.
		isPlaceholder := isSet(calculation.FullCalcOnLoad) && (value == "0" || value == "")
		if cell.isFormula && (!cell.hasValue || isPlaceholder) {
			return source.NoValueMark
		}
		return byStyle[cell.style].text(cell.sort, value, isSet(properties.Date1904))
	}
}

// values reads a sheet's cells, and takes their text from the room that is left.
func (s *survey) values(book *excelize.File, word func(stored, string) string, room *int) (rows [][]string, err error) {
	stream, err := book.Rows(s.name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	for _, width := range s.widths {
		if !stream.Next() {
			return nil, errDamaged
		}
		values, err := stream.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		row := make([]string, width)
		copy(row, values)
		rows = append(rows, row)
	}
	for _, cell := range s.stored {
		rows[cell.row-1][cell.column-1] = word(cell, rows[cell.row-1][cell.column-1])
	}
	for _, merge := range s.merges {
		merge.fillDown(rows)
	}
	for _, row := range rows {
		for _, value := range row {
			if *room -= len(value) + 1; *room < 0 {
				return nil, pastLimit("a workbook's cells hold at most %d MB of text", source.MaxSourceMB)
			}
		}
	}
	return rows, nil
}

// fillDown gives the value of merged cells to each of their rows that holds anything else. Across
// columns, it belongs to the first.
func (m merge) fillDown(rows [][]string) {
	column := m.first.column - 1
	if m.first.row > len(rows) || column >= len(rows[m.first.row-1]) {
		return
	}
	for i := m.first.row; i < min(m.last.row, len(rows)); i++ {
		if len(rows[i]) > 0 {
			rows[i] = append(rows[i], make([]string, max(0, column+1-len(rows[i])))...)
			rows[i][column] = rows[m.first.row-1][column]
		}
	}
}

var cellBreaks = strings.NewReplacer("\r\n", source.CellBreak, "\r", source.CellBreak, "\n", source.CellBreak)

func asCSV(rows [][]string) string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	for _, row := range rows {
		for i := range row {
			row[i] = cellBreaks.Replace(row[i])
		}
		writer.Write(row) // a Builder never fails
	}
	writer.Flush()
	return text.String()
}
