package table_test

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/dsl/source"
)

const game = `enum colour { red aka ja "赤", deep_blue aka ja "青" }
enum size { Big, BIG }
kind flying_unit aka ja "ユニット" { hit_points: int, colours: set of colour, bulk: size, text: text }
keyword rare
keyword link(a: int, b: colour)
`

// FuzzTable leaves out the checker, which takes a thousand times as long and has its own fuzzer.
func FuzzTable(f *testing.F) {
	for i, seed := range []string{
		"Title\nname,kind,aka ja,hit points,colours,rare,abilities\n\"A,\"\"b\",ユニット,蟻,\"1,000\",赤/青,yes,\"rare\ntext \"\"a\"\"\"\n",
		"name,kind,text,// note,abilities\nAnt,flying unit,a␤b,#REF!,on begin game { you.score += 1 }␤rare\n",
		"\xff\xfen\x00a\x00m\x00e\x00;\x00k\x00i\x00n\x00d\x00", "kind,cards\nユニット,2", "name\tkind\tbulk\r\x8b\x61\tcard\tBig",
	} {
		f.Add(seed, i%2 == 1)
	}
	f.Add("name,kind,link\nAnt,ユニット,\"2, red\"", false)
	vocabulary := table.NewVocabulary(nil, []*syntax.File{syntax.Parse("game.fuda", game, &diag.List{})})
	f.Fuzz(func(t *testing.T, data string, sheet bool) {
		name := map[bool]string{false: "cards.csv", true: "cards.xlsx[Cards]"}[sheet]
		var errs diag.List
		parsed := table.Parse(name, data, vocabulary, &errs)
		table.FromVersion1(name, data, vocabulary) // it must not panic
		text, _ := source.Decode([]byte(data))
		inside := func(at diag.Pos) bool {
			return at.Filename == name && at.Column >= 1 && at.Line >= 1 && at.Line <= 1+strings.Count(text, "\n")
		}
		for _, d := range errs.Sorted() {
			if where := parsed.Where(d.Pos); !inside(d.Pos) || source.Printable(where) != where {
				t.Errorf("misplaced, in %q: %v", where, d)
			}
		}
		for _, decl := range parsed.Tree.Decls {
			if name := decl.Card.Name; !inside(name.Pos) || parsed.Where(name.Pos) == "" || source.Printable(name.Text) != name.Text {
				t.Errorf("a card is in no cell, or unprintable: %q", name)
			}
		}
	})
}
