package workbook

import (
	"regexp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A format can round 2.6 to 3, or show a date as 1/2. So a cell gives the number that it holds, and
// its format counts only where it changes what that number means.
const (
	dateFormat    = "yyyy-mm-dd hh:mm"
	percentFormat = "0%"
)

var (
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]{3,}\]|(?i:general|g/標準|e[-+])`)
	padded   = regexp.MustCompile(`^0{2,15}$`) // a card's number, such as 007
)

// plainFormat replaces a format, which has a code unless it is built in. It is "" for the general one.
func plainFormat(id int, code string) string {
	if code == "" {
		switch between := func(least, most int) bool { return id >= least && id <= most }; {
		case between(9, 10):
			return percentFormat
		case between(14, 22), between(27, 36), between(45, 47), between(50, 58), between(71, 81):
			return dateFormat
		}
	}
	switch symbols := strings.ToLower(literals.ReplaceAllString(code, "")); {
	case strings.ContainsAny(symbols, "ymdhs"):
		return dateFormat
	case strings.Contains(symbols, "%"):
		return percentFormat
	case padded.MatchString(code):
		return code
	}
	return ""
}

// plainFormats replaces the formats of an open workbook, and says which styles are for dates.
func plainFormats(book *excelize.File) (dates map[int]bool, err error) {
	dates = map[int]bool{}
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return dates, nil
	}
	codes := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = format.FormatCode
		}
		book.Styles.NumFmts.NumFmt = nil
	}
	styles := book.Styles.CellXfs.Xf
	book.Styles.CellXfs.Xf = nil // excelize would search them for each new one
	plain, ids := map[int]string{}, map[string]*int{"": new(0)}
	for i, style := range styles {
		if style.NumFmtID == nil {
			continue
		}
		code, known := plain[*style.NumFmtID]
		if !known {
			code = plainFormat(*style.NumFmtID, codes[*style.NumFmtID])
			plain[*style.NumFmtID] = code
		}
		if ids[code] == nil {
			made, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			if err != nil {
				return nil, err
			}
			ids[code] = book.Styles.CellXfs.Xf[made].NumFmtID
		}
		styles[i].NumFmtID = ids[code]
		dates[i] = code == dateFormat
	}
	book.Styles.CellXfs.Xf = styles
	return dates, nil
}
