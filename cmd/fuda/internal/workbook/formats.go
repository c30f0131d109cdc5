package workbook

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/fuda/fuda/dsl/source"
)

// A format can round 2.6 to 3, or show a date as 1/2. So a cell gives the number that it holds, and
// its format counts only where it changes what that number means.
type format struct {
	isDate, isPercent bool
	digits            int // of a card's number, such as 007
}

var (
	literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]{3,}\]|(?i:general|g/標準|e[-+])`)
	padded   = regexp.MustCompile(`^0{2,15}$`)
	escape   = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)
)

// formats gives the format of each style.
func formats(book *excelize.File) map[int]format {
	byStyle, custom := map[int]format{}, map[int]format{}
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return byStyle
	}
	if book.Styles.NumFmts != nil {
		for _, f := range book.Styles.NumFmts.NumFmt {
			symbols := strings.ToLower(literals.ReplaceAllString(f.FormatCode, ""))
			digits := len(padded.FindString(f.FormatCode))
			custom[f.NumFmtID] = format{strings.ContainsAny(symbols, "ymdhs"), strings.Contains(symbols, "%"), digits}
		}
	}
	for i, style := range book.Styles.CellXfs.Xf {
		between := func(least, most int) bool { return *style.NumFmtID >= least && *style.NumFmtID <= most }
		if style.NumFmtID == nil {
			continue
		} else if f, ok := custom[*style.NumFmtID]; ok {
			byStyle[i] = f
		} else {
			isDate := between(14, 22) || between(27, 36) || between(45, 47) || between(50, 58) || between(71, 81)
			byStyle[i] = format{isDate: isDate, isPercent: between(9, 10)}
		}
	}
	return byStyle
}

// text words a value as it is stored, by the sort that its cell gives. Texts proper do not come here.
func (f format) text(sort, stored string, from1904 bool) string {
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case sort == "b":
		return strings.ToUpper(strconv.FormatBool(stored == "1" || stored == "true"))
	case sort == "e" && source.Mangled(stored) == "":
		return "#ERROR!" // in a language that Mangled lacks
	case sort == "str": // excelize undoes the escapes of every text but a formula's
		return escape.ReplaceAllStringFunc(stored, func(code string) string {
			r, _ := strconv.ParseUint(code[2:6], 16, 16)
			return string(rune(r))
		})
	case sort == "d":
		return source.DateMark + stored
	case err != nil:
		return stored
	case f.isDate:
		date, _ := excelize.ExcelDateToTime(number, from1904) // it is only for a message
		return source.DateMark + strings.TrimSuffix(date.Format("2006-01-02 15:04"), " 00:00")
	case f.isPercent:
		return decimal(number*100) + "%"
	case number == float64(int32(number)):
		return fmt.Sprintf("%0*d", f.digits, int32(number))
	}
	return decimal(number)
}

// decimal has the 15 digits that a spreadsheet works to.
func decimal(number float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
