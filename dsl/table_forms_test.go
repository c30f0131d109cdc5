package dsl_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/fuda/fuda/dsl"
)

var insects = dsl.File{Name: "game.fuda", Text: `game "Insects"
enum colour { red aka ja "赤", deep_blue aka ja "青" }
enum size { Big, BIG }
kind flying_unit aka ja "ユニット" { hit_points: int aka ja "体力", colours: set of colour, bulk: size }
keyword rare for flying_unit
phase game { }
`}

func TestEveryFormOfATableGivesTheSameCard(t *testing.T) {
	const japaneseTable = "名前\t種類\t体力\tcolours\trare\r\nバチ 2\tユニット\t4000\t赤、青\t○\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(japaneseTable)
	const header = "name,kind,hit_points,colours,rare\n"
	for _, text := range []string{
		header + `バチ 2,flying_unit,4000,"red, deep_blue",true`,
		utf16,
		"NAME ; Kind ; Hit Points ; Colours ; Rare\r ﾊﾞﾁ　２ ; Flying Unit ; ４０００ ; RED/Deep Blue ; Yes\r",
		header + ` "バチ  2" , ﾕﾆｯﾄ , "4,000" , "[Red; 青]" , 1`,
		header + "バチ\u00a02,flying-unit,4.0E+03,red|deep blue,WAHR",
		"```csv\nsep=,\nExported,2026-01-02\n\n" + header + "// first set\n" + header + `バチ 2,flying_unit,+4000.00,"red,青",TRUE` + "\n```",
		"#,Name,Kind,// art,Hit points,Colours,Rare,Notes\n1,バチ 2,ユニット,#REF!,4000,赤/青,y,a remark\n2,,,,,,,",
	} {
		page, err := dsl.Parse(insects, dsl.File{Name: "cards.csv", Text: text}).Markdown()
		_, got, _ := strings.Cut(page, "## Cards")
		const want = "\n\n### flying_unit\n\n| Card | hit_points | colours | Keywords and tags |\n| --- | --- | --- | --- |\n| バチ 2 | 4000 | red, deep_blue | rare |\n"
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q: error %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestATableIsNeverGuessedAt(t *testing.T) {
	const header = "name;kind;hit_points;bulk;rare\nAnt;ユニット;"
	for _, test := range []struct{ name, text, want string }{
		{"cards.csv", header + "4.000", "4.000 can be 4000"},
		{"cards.csv", header + "4,000", "4,000 can be 4000"},
		{"cards.csv", header + "(2)", "negative in accounts"},
		{"cards.csv", header + "2,5", "a whole number is needed"},
		{"cards.csv", header + "100%", "a whole number is needed"},
		{"cards.csv", header + "n/a", "a whole number is needed"},
		{"cards.csv", header + "about 2", "a whole number is needed"},
		{"cards.csv", header + "#NAME?", "the spreadsheet's error"},
		{"cards.csv", header + ";big", "can be 'Big' or 'BIG'"},
		{"cards.csv", header + ";;x\nBee;ユニット;;;○", "x can be a tick or a cross"},
		{"cards.csv", "name,kind\n" + strings.Repeat("x\n", 100_000), "at most 100000 rows"},
		{"cards.xlsx[Set 1]", "name,kind,text\nAnt,ユニット,#DATE! 2026-01-02", "format the cell as text"},
		{"cards.xlsx[Set 1]", "nmae,kind\nAnt,ユニット\nBee,ユニット", "seems to hold cards"},
		{"cards.xlsx[Set 1]", "what,sort\nAnt,ユニット\nBee,ユニット", "seems to hold cards"},
		{"cards.xlsx[Set 1]", "kind,cards\nユニット,2", "no sheet of this workbook"},
	} {
		found, _ := dsl.Parse(insects, dsl.File{Name: test.name, Text: test.text}).Check()
		if len(found) != 1 || found[0].File != test.name || !strings.Contains(found[0].Message, test.want) {
			t.Errorf("%.60q: got %v, want %q", test.text, found, test.want)
		}
	}
}
