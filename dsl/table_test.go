package dsl_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
)

var tableGame = dsl.File{Name: "game.fuda", Text: `
game "Table"
enum colour { red, blue }
kind unit { atk: int = 1, hit_points: int, colours: set of colour, flavour: text }
keyword flying for unit
keyword link(a: int, b: int) for unit { on begin game at once { you.score += a * b } }
zone field per player, public, in play
phase game { }
`}

const tableScenario = `
scenario "the rows are cards" {
  given { p1.field: "Ant, the \"Great\"" as ant, "蜂" as bee }
  expect ant.atk == -3 and ant.hit_points == 4 and ant is flying and count(ant.colours) == 2
  expect ant.text == "Say \"hi\", twice" and ant.flavour == "TRUE"
  expect bee is "Bee" and bee is "Buzz" and bee.atk == 1 and bee is not flying and empty(bee.colours)
  expect p1.score == 6 * 2 + 100 + 1000
}`

func TestTablesDeclareCards(t *testing.T) {
	const csv = "Name,kind,aka,aka ja,atk,hit points,flying,colours,link,text,flavour,abilities\n" +
		`"Ant, the ""Great""",unit,,,-3, 4 ,TRUE,"red, blue","6, 2","Say ""hi"", twice",TRUE,` + "\n\n,,,\n" +
		`Bee,unit,Buzz,蜂,,,false,,,,,"on begin game at once { you.score += 100 } // a remark` + "\n" + `on end game at once { you.score += 1000 }"`
	const tsv = "abilities\tname\tkind\taka\taka\tatk\thit_points\tflying\tcolours\tlink\ttext\tflavour\n" +
		"\tAnt, the \"Great\"\tunit\t\t\t-3\t4\ttrue\t[red, blue]\t6, 2\tSay \"hi\", twice\tTRUE\n" +
		"on begin game at once { says \"hum\"; you.score += 1100 }\tBee\tunit\tBuzz\t蜂\n"
	for name, table := range map[string]dsl.File{
		"CSV":             {Name: "cards.csv", Text: csv},
		"TSV":             {Name: "cards.tsv", Text: tsv},
		"a mark and CRLF": {Name: "CARDS.CSV", Text: "\ufeff" + strings.ReplaceAll(csv, "\n", "\r\n")},
	} {
		t.Run(name, func(t *testing.T) {
			files, err := dsl.ReadDir(fstest.MapFS{
				table.Name:       {Data: []byte(table.Text)},
				"game.fuda":      {Data: []byte(tableGame.Text)},
				"scenarios.fuda": {Data: []byte(tableScenario)},
			}, ".")
			if err != nil {
				t.Fatal(err)
			}
			program, err := dsl.Parse(files...).Compile()
			if err != nil {
				t.Fatal(err)
			}
			data, err := program.Bundle()
			if err != nil {
				t.Fatal(err)
			}
			bundled, err := dsl.OpenBundle(data)
			if err != nil {
				t.Fatal(err)
			}
			for _, ruleset := range []*dsl.Ruleset{program.Ruleset(), bundled} {
				results, err := scenario.Run(ruleset, nil, nil)
				if err != nil || len(results) != 1 {
					t.Fatalf("%d scenarios ran: %v", len(results), err)
				}
				if results[0].Failure != nil {
					t.Error(results[0].Failure)
				}
			}
		})
	}
}

func TestTableMistakesNameTheirCell(t *testing.T) {
	const header = "name,kind,atk,abilities\n"
	for _, test := range []struct {
		name, text string
		want       []string // a place, then a part of the message
	}{
		{"every row is checked", header + "蟻,unit,x\n\nBee,unti\nCat,unit,2 +\n", []string{"2:8 'x'", "4:5 'unti'", "5:10 a whole number is needed"}},
		{"inside a cell of two lines", header + "Ant,unit,,\"flying\n  text \"\"a\"\", flyng\"\nBee,unit,x\n", []string{"3:15 'flyng'", "4:10 'x'"}},
		{"an unknown column", "name,kind,atck\nAnt,unit,\nBee,unit,2\n", []string{"1:11 did you mean 'atk'"}},
		{"a name twice", header + "Ant,unit\nAnt,unit\n", []string{"3:1 cards.csv:2:1"}},
		{"no name or kind", header + ",unit,1\nBee\n", []string{"2:1 no name", "3:1 no kind"}},
		{"too many cells", header + "Ant,unit,1,flying,2\n", []string{"2:19 no heading"}},
		{"an open brace", header + "Ant,unit,,on begin game {\nBee,unit,x\n", []string{"2:25 never closed", "3:10 'x'"}},
		{"a second declaration", header + "Ant,unit,,}; phase more {\n", []string{"2:1 one card"}},
		{"an open quote", header + "Ant,unit,\"1\nBee,unit,2\n", []string{"2:10 must end with one"}},
		{"text after a quote", header + "\"Ant\" Queen,unit\n\"Bee\",unit\n", []string{"2:1 must end with one"}},
		{"a column twice", "name,kind,atk,atk\n", []string{"1:15 already a column"}},
		{"bars", "name|kind\nAnt|unit\n", []string{"1:1 between commas"}},
		{"a title, semicolons and capitals", "My cards, set 1;;\n;;\nName;Kind;ATK\nAnt;unit;２\nBee;unit;x\n", []string{"5:10 'x'"}},
		{"a card above the header", "Ant,unit\nname,kind\nBee,unit\n", []string{"1:1 above the header"}},
		{"nothing", "\n", []string{"1:1 empty"}},
		{"a Western code page", header + "A\xe9a,unit\n", []string{"2:2 UTF-8"}},
		{"a control character", header + "A\x1b[2J,unit", []string{"2:2 U+001B"}},
		{"a huge row", header + "Ant,unit," + strings.Repeat("1", 100_000), []string{"2:1 at most 100000 bytes"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			diagnostics, err := dsl.Parse(tableGame, dsl.File{Name: "cards.csv", Text: test.text}).Check()
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for i, d := range diagnostics {
				message := d.Message
				if i < len(test.want) {
					if _, part, _ := strings.Cut(test.want[i], " "); d.File == "cards.csv" && strings.Contains(message, part) {
						message = part
					}
				}
				got = append(got, fmt.Sprintf("%d:%d %s", d.Line, d.Col, message))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTableIsNamedAtRunTime(t *testing.T) {
	const row = "Ant,unit,on begin game at once { you.score = 1 / self.hit_points }"
	program, err := dsl.Parse(tableGame, dsl.File{Name: "decks.fuda", Text: `deck ants { field: "Ant" }`},
		dsl.File{Name: "cards.csv", Text: "name,kind,abilities\nBee,unit,\n" + row}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	_, err = interp.New(program, interp.Setup{Decks: []string{"ants"}})
	if err == nil || !strings.HasPrefix(err.Error(), "cards.csv:3:") || !strings.Contains(err.Error(), row) {
		t.Errorf("got %v, want an error that shows line 3 of the table", err)
	}
}

func TestDamagedTablesGetPlacedErrors(t *testing.T) {
	const table = "name,kind,aka ja,colours,abilities\n\"A,\"\"b\",unit,蟻,red,\"flying\natk 2\"\nBee,unit,,,\n"
	for i := range len(table) {
		for _, damage := range []string{"", `"`, "\n", "`", "}"} {
			text := table[:i] + damage + table[i+1:]
			diagnostics, _ := dsl.Parse(tableGame, dsl.File{Name: "cards.csv", Text: text}).Check()
			for _, d := range diagnostics {
				if d.File != "cards.csv" || d.Line < 1 || d.Line > strings.Count(text, "\n")+1 {
					t.Errorf("%q: %v is outside the table", text, d)
				}
			}
		}
	}
}
