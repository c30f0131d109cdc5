package workbook_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/workbook"
)

func every(string) bool { return true }

func libreOffice(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAWorkbookFromLibreOffice(t *testing.T) {
	got, err := workbook.Read(libreOffice(t), func(name string) bool { return name == "Units" || name == "魔法" })
	want := []workbook.Sheet{
		{Name: "Units", Text: `"Insects, first set",,,,#DATE! 2026-01-02

Name,Kind,Number,Power,Flying,Colours,Abilities,// changed
Ant,Unit,007,4000,FALSE,Red,,#DATE! 2026-01-02
Queen Bee,Unit,008,4003,TRUE,"red, BLUE",on begin game at once { you.score += 1 }␤on end game at once { you.score += 2 }
Mole,Unit,009,-1,,
`},
		{Name: "魔法", Text: "カード名,種類,攻撃力\nﾊﾞﾘｱ,魔法,３\n"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

// The styles are: general, a built-in date, a percentage, no decimals, a Japanese date, a unit in quotes, 000.
const styles = `<numFmts><numFmt numFmtId="164" formatCode="[$-411]m&quot;月&quot;d&quot;日&quot;"/><numFmt numFmtId="165" formatCode="[Red]0&quot; dmg&quot;"/><numFmt numFmtId="166" formatCode="000"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/><xf numFmtId="1"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs>`

// pack makes a workbook of one sheet from the XML inside three of its parts.
func pack(t testing.TB, sheet, shared, styles string) []byte {
	const schemas = "http://schemas.openxmlformats.org/"
	root := func(name, inner string) string {
		return fmt.Sprintf(`<%s xmlns="%sspreadsheetml/2006/main" xmlns:r="%[2]sofficeDocument/2006/relationships">%s</%[1]s>`, name, schemas, inner)
	}
	link := func(sort, target string) string {
		return fmt.Sprintf(`<Relationships xmlns="%spackage/2006/relationships"><Relationship Id="r1" Type="%[1]sofficeDocument/2006/relationships/%s" Target="%s"/></Relationships>`, schemas, sort, target)
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, part := range [][2]string{
		{"_rels/.rels", link("officeDocument", "xl/workbook.xml")},
		{"xl/_rels/workbook.xml.rels", link("worksheet", "/xl/worksheets/sheet1.xml")},
		{"xl/workbook.xml", root("workbook", `<sheets><sheet name="Cards" sheetId="1" r:id="r1"/></sheets>`)},
		{"xl/worksheets/sheet1.xml", root("worksheet", sheet)},
		{"xl/sharedStrings.xml", root("sst", shared)},
		{"xl/styles.xml", root("styleSheet", styles)},
	} {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
		if err == nil {
			_, err = w.Write([]byte(part[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func rows(inner string) string { return "<sheetData>" + inner + "</sheetData>" }

func oneRow(cells string) string { return rows("<row>" + cells + "</row>") }

const furigana = `<si><r><t>締</t></r><r><rPr><b/></rPr><t>切</t></r><rPh sb="0" eb="2"><t>シメキリ</t></rPh></si>`

var cells = map[string]string{
	oneRow(`<c t="s"><v>0</v></c>`):                                                            "締切\n",
	oneRow(`<c t="inlineStr" s="1"><is><t>1/2</t></is></c>`):                                   "1/2\n",
	oneRow(`<c><v>3.0000000000000004</v></c><c><v>1E+3</v></c>`):                               "3,1000\n",
	oneRow(`<c s="3"><v>2.6</v></c><c s="5"><v>4</v></c>`):                                     "2.6,4\n",
	oneRow(`<c s="2"><v>0.125</v></c><c s="2"><v>0.07</v></c>`):                                "12.5%,7%\n",
	oneRow(`<c s="6"><v>2.6</v></c><c s="6"><v>7</v></c>`):                                     "2.6,007\n",
	oneRow(`<c t="str"><f>A2</f><v>up_x000D_&#10;_x005F_x000D_</v></c>`):                       "up␤_x000D_\n",
	oneRow(`<c t="str"><f>A2</f><v></v></c><c t="str"><f>A2</f></c><c><f>1-1</f><v>0</v></c>`): ",#FORMULA!,0\n",
	oneRow(`<c t="e"><v>#ÉRTÉK!</v></c>`):                                                      "#ERROR!\n",
	rows(`<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row>`) +
		`<mergeCells><mergeCell ref="B1:C2"/></mergeCells>`: "1,2\n3,2\n",
	oneRow(`<c s="2"><v>1</v></c>`):                                                    "100%\n",
	oneRow(`<c s="1"><v>46024</v></c><c s="4"><v>46024.5</v></c>`):                     "#DATE! 2026-01-02,#DATE! 2026-01-02 12:00\n",
	oneRow(`<c t="b"><v>1</v></c><c t="e"><v>#REF!</v></c>`):                           "TRUE,#REF!\n",
	oneRow(`<c><f>1+1</f><v>2</v></c><c><f>1+1</f><v/></c>`):                           "2,#FORMULA!\n",
	rows(`<row r="2" hidden="1"><c r="B2"><v>1</v></c></row>`):                         "\n,1\n",
	rows(`<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576" s="1"/></row>`): "1\n",
	rows(`<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row><row/><row><c><v>4</v></c></row>`) +
		`<mergeCells><mergeCell ref="B1:B3"/></mergeCells>`: "1,2\n3,2\n\n4\n",
}

func TestCells(t *testing.T) {
	for sheet, want := range cells {
		got, err := workbook.Read(pack(t, sheet, furigana, styles), every)
		if diff := cmp.Diff([]workbook.Sheet{{Name: "Cards", Text: want}}, got); diff != "" || err != nil {
			t.Errorf("%s: error %v (-want +got):\n%s", sheet, err, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	var wide strings.Builder
	for row := 1; row <= 1001; row++ {
		fmt.Fprintf(&wide, `<row><c r="ALL%d"><v>1</v></c></row>`, row)
	}
	long, whole := "<si><t>"+strings.Repeat("a", 100_000)+"</t></si>", libreOffice(t)
	for _, test := range []struct {
		data []byte
		want string
	}{
		{[]byte("name,kind"), "not an .xlsx"},
		{[]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "password"},
		{whole[:len(whole)/2], "damaged"},
		{pack(t, `<sheetData><row><c><v>1</v></c></row><row><c><v>2`, "", ""), "damaged"},
		{pack(t, oneRow(`<c t="s"><v>1</v></c>`), furigana, ""), "damaged"},
		{pack(t, rows(`<row r="2"><c><v>1</v></c></row><row r="1"><c><v>2</v></c></row>`), "", ""), "damaged"},
		{pack(t, rows(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`), "", ""), "100000 rows and 1000 columns, but 'Cards' has a value at XFD1048576"},
		{pack(t, rows(wide.String()), "", ""), "at most 1000000 cells"},
		{pack(t, strings.Repeat(" ", 32<<20), "", ""), "unpacks to at most 32 MB"},
		{pack(t, "", "", strings.Repeat("<a/>", 2_500_000)), "XML tags"},
		{pack(t, oneRow(strings.Repeat(`<c t="s"><v>0</v></c>`, 1000)), long, ""), "unpacks to at most 32 MB"},
		{pack(t, oneRow(strings.Repeat(`<c t="s"><v>0</v></c>`, 200)), long, ""), "at most 16 MB of text"},
	} {
		if _, err := workbook.Read(test.data, every); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

// FuzzWorkbook changes the parts, since a change to an archive only spoils its checksums.
func FuzzWorkbook(f *testing.F) {
	for sheet := range cells {
		f.Add(sheet, furigana, styles)
	}
	f.Fuzz(func(t *testing.T, sheet, shared, styles string) {
		for _, data := range [][]byte{pack(t, sheet, shared, styles), []byte("PK" + sheet)} {
			sheets, err := workbook.Read(data, every)
			if err != nil && !strings.Contains(err.Error(), "workbook") && !strings.Contains(err.Error(), "at most") {
				t.Errorf("a refusal in a library's words: %v", err)
			}
			for _, s := range sheets {
				for line := range strings.Lines(s.Text) {
					if strings.Count(line, `"`)%2 != 0 {
						t.Errorf("a row is not on one line: %q", line)
					}
				}
			}
		}
	})
}
