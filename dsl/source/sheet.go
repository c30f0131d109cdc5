package source

import (
	"regexp"
	"strings"
)

// The compiler gets a workbook's sheet as a CSV file named book.xlsx[sheet], in which line N is
// row N. Bundles and saves hold it in that form, so these marks can never change.
const (
	// CellBreak stands for a line break inside a cell.
	CellBreak = "␤"
	// DateMark starts a cell that holds a date or a time.
	DateMark = "#DATE! "
	// NoValueMark is a formula that was saved without its value.
	NoValueMark = "#FORMULA!"
)

// SheetName names a sheet as a file.
func SheetName(book, sheet string) string { return book + "[" + sheet + "]" }

// CutSheet undoes SheetName. It returns any other name whole.
func CutSheet(name string) (book, sheet string, found bool) {
	// Spreadsheets allow no bracket in a sheet's name.
	if i := strings.LastIndexByte(name, '['); i >= 0 && strings.HasSuffix(name, "]") && hasExtension(name[:i], ".xlsx") {
		return name[:i], name[i+1 : len(name)-1], true
	}
	return name, "", false
}

// Mangled says what a spreadsheet has done to a cell and how to mend it, or is "" for a sound cell.
func Mangled(cell string) string {
	if date, ok := strings.CutPrefix(cell, DateMark); ok {
		return "this cell holds a date or a time (" + date + "), which a spreadsheet makes of 1/2, 3-4 or 5:6; format the cell as text and type it again"
	}
	if cell == NoValueMark {
		return "this cell's formula was saved without its value; open the workbook in a spreadsheet, " +
			"have it calculate all formulas again, and save it"
	} else if sheetError.MatchString(cell) {
		return "this cell holds the spreadsheet's error " + cell + "; mend its formula, or format the cell as text and type it again"
	}
	return ""
}

// sheetError matches the errors of Excel and LibreOffice, which a CSV has in the language of whoever saved it.
var sheetError = regexp.MustCompile(`^(?:Err:5\d\d|#(?:N/[AD]|NV|N/B|Н/Д|SAKNAS!)|#[¡¿]?(?:` +
	`DIV/0|NAME|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR|WERT|BEZUG|ZAHL|ÜBERLAUF|NOM|NOMBRE|VALEUR|NUL|VALOR|NULO|NÚM|` +
	`NOME|VALORE|RIF|NAAM|WAARDE|VERW|GETAL|DEEL/0|DELING\.DOOR\.0|` +
	`ДЕЛ/0|ИМЯ|ЗНАЧ|ССЫЛКА|ЧИСЛО|ARG|ADR|NAZWA|DZIEL/0` +
	`) ?[!?])$`)
