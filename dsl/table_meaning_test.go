package dsl_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
)

const birds = `game "Birds"
enum clan { bird, ghost, night_owl, minus aka "-" }
enum tint { red, deep, blue, deep_blue }
const big = 9
kind unit { power: int = 1, life: int, swift: bool, clans: set of clan, tints: set of tint
  steps: list of int, words: list of text, home: clan, hue: tint }
keyword flying for unit
keyword armour(n: int) for unit
zone market shared, public, ordered
zone field shared, public, in play
zone library per player, hidden, ordered
phase game { }
`

// withTables has the game of birds with more rules, and then each table's name and text.
func withTables(rules string, tables ...string) []dsl.File {
	files := []dsl.File{{Name: "game.fuda", Text: birds + rules}}
	for i := 0; i < len(tables); i += 2 {
		files = append(files, dsl.File{Name: tables[i], Text: tables[i+1]})
	}
	return files
}

// wantOwl runs a scenario that has the card Owl as o.
func wantOwl(t *testing.T, ruleset *dsl.Ruleset, expect string, variants ...string) {
	t.Helper()
	text := "scenario \"owl\" {\ngiven { field: \"Owl\" for p1 as o }\nexpect " + expect + "\n}"
	results, err := scenario.Run(ruleset.With(dsl.File{Name: "owl.fuda", Text: text}), variants, nil)
	if err != nil || len(results) != 1 {
		t.Errorf("%s: %d scenarios ran: %v", expect, len(results), err)
	} else if results[0].Failure != nil {
		t.Errorf("%s: %v", expect, results[0].Failure)
	}
}

func TestWhatATableSays(t *testing.T) {
	const spell = "kind spell\n"
	for _, test := range []struct{ rules, file, text, expect string }{
		{"", "a.csv", "Title,Insects\n\nTitle,Power\nOwl,2\nTitle,Power\nFox,3", "o.power == 2"},
		{"", "a.csv", "Name\nOwl\nFox", "o is unit"},
		{spell, "Book - Spells.csv", "Name,Text\nOwl,hoot", "o is spell"},
		{spell, "b.xlsx[Units]", "Name\nOwl", "o is unit"},
		{spell + `table "a.csv" { kind spell }`, "cards/a.csv", "name,kind\nOwl,\nFox,unit", "o is spell"},
		{spell, "a.csv", "Card,Type,Power,Flying\nOwl,Spell,0,FALSE\n,,,FALSE\n-,-,-,-", "o is spell"},
		{"", "a.csv", "name,kind,Stats,\n,,Power,Life\nOwl,unit,2,3", "o.power == 2 and o.life == 3"},
		{`table { ignore "Art", "Title"; ignore row 2, 4..5 }`, "a.csv",
			"Art,Name,Title,Power\ntext,text,text,int\na.png,Owl,Sir,2\n,Owl,,3\n,Owl,,4\n//,Owl,,5", "o.power == 2"},
		{`table { column "Name/0" as "name"; ignore others }`, "a.csv", ",Name/0,Qty,Power\n0,Owl,3,2", "o.power == 2"},
		{`table "a.csv" { columns "kind", "name", "power" }`, "a.csv", "unit;Owl;2\nunit;Fox", "o.power == 2"},
		{"", "a.csv", "name,aka,power,hue,home,text\nOwl,-,—,-,-,-\nFox,-,,,,",
			`o.power == 1 and o.hue == none and o.home == minus and o.text == "-"`},
		{"", "a.csv", "name,swift,flying,power,steps\nOwl,x,X,big,1 2+big", "o.swift and o is flying and o.power == 9 and o.steps[3] == 9"},
		{"", "a.csv", "name,clans,tints\nOwl,Night Owl Bird & ghost,deep_blue red", "count(o.clans) == 3 and count(o.tints) == 2"},
		{"", "a.csv", "name;words\n" + `Owl;6" wing, "a, b"`, `count(o.words) == 2 and o.words[2] == "a, b"`},
		{"", "a.csv", "name,keywords\nOwl,Flying; Armour 2", "o is flying and o is armour"},
	} {
		t.Run(test.text, func(t *testing.T) {
			wantOwl(t, dsl.Parse(withTables(test.rules, test.file, test.text)...), test.expect)
		})
	}
}

func TestWhatHasTwoReadings(t *testing.T) {
	for _, test := range []struct{ rules, text, want string }{
		{"kind spell", "name,text\nOwl,", `can be 'spell' or 'unit'`},
		{"", "name,tints\nOwl,deep blue", "can be 'deep, blue' or 'deep_blue'; write one of them exactly (cell B2"},
		{"", "name;steps\nOwl;1,000", "one large number or several"},
		{"", "name,steps\nOwl,1/2/2026", "a date or three numbers"},
		{"", "name,steps\nOwl,1-3", "never worked out"},
		{"", "name,power\nOwl,2*big", "never worked out"},
		{"", "name,power\nOwl,#WERT!", "the spreadsheet's error"},
		{"", "name,hue\nOwl,rde", "did you mean 'red'?"},
		{"", "name,power,life\n,-,(hearts)\nOwl,1", "this row has no name"},
		{"", "name,power\nOwl,1\nTotal,1", "a card or a sum"},
		{"", "name,power,life\nBirds\nOwl,1,1", "a card or a heading"},
		{"", "Fox,2\nname,power\nOwl,1", "above the header"},
		{"", "Card,Title,power\n1,Owl,1", "already a column for this, 'Card'"},
		{"", "name,Qty\nOwl,2", `table "a.csv" { deck main in library }, or the same with { pile market }`},
		{`table { pile market }`, "name,Qty\nOwl,", "0 or 1"},
		{`table { pile market }`, "name,Qty\nOwl,-2", "a count from 0"},
		{`table "a.csv" { pile market from "Stock" }`, "name\nOwl", "no row of the table is for this line"},
		{`table "b.csv" { }`, "name\nOwl", "this game has no table 'b.csv'"},
		{`variant v { table { kind unit } }`, "name\nOwl", "move this out of the variant"},
		{`table { skip "Art" }`, "name,Art\nOwl,a", "expected 'ignore', 'column'"},
		{`card "Owl": unit`, "name,override,power\nOwl,yes,1\nOwl,yes,2", "changes what the row at a.csv:2:9 does"},
		{`card "Owl": unit`, "name,override,power\nOwll,yes,1", "did you mean"},
	} {
		found, _ := dsl.Parse(withTables(test.rules, "a.csv", test.text)...).Check()
		if len(found) != 1 || !strings.Contains(found[0].Message, test.want) {
			t.Errorf("%q: got %v, want %q", test.text, found, test.want)
		}
	}
}

func TestTheMessageGivesTheLineThatIgnoresColumns(t *testing.T) {
	const text = "ID,Name,Art,\"Flavour\ntext\",Power\n1,Owl,a.png,,2\n2,Fox,,Sly.,3"
	found, _ := dsl.Parse(withTables("", "cards/a.csv", text)...).Check()
	if len(found) != 1 {
		t.Fatalf("got %v", found)
	}
	_, line, _ := strings.Cut(found[0].Message, "add this line to the game: ")
	line = strings.TrimSuffix(line, " (cell A1)")
	wantOwl(t, dsl.Parse(withTables(line, "cards/a.csv", text)...), "o.power == 2")
	if formatted, err := dsl.Format(dsl.File{Name: "a.fuda", Text: line}); formatted != line+"\n" || err != nil {
		t.Errorf("%s is formatted as %q, %v", line, formatted, err)
	}
}

func TestAnOverrideRowChangesItsCells(t *testing.T) {
	const owl = `card "Owl" aka ja "梟": unit { power 2, life 5, flying, on begin game at once { you.score += %s } }` + "\n"
	plain := strings.Replace(owl, "%s", "3", 1)
	const table = "name,power,life,flying,abilities\nOwl,2,5,x,on begin game at once { you.score += 3 }"
	for _, base := range [][]dsl.File{
		withTables(plain),
		withTables("private const three = 3\n" + strings.Replace(owl, "%s", "three", 1)),
		withTables("card \"Owl\": unit\noverride " + plain),
		withTables("", "z.csv", table),
	} {
		for rows, expect := range map[string]string{
			"Owl,yes,7":                  "o.power == 7 and o.life == 5 and o is flying and p1.score == 3",
			"owl,x,,no\nOwl,yes,7,-":     "o.power == 7 and o.life == 5 and o is not flying and p1.score == 3",
			"Owl,yes,,,armour 1":         "o.power == 2 and o is flying and o is armour and p1.score == 0",
			"Owl,yes,,,,ミミズク\nFox,,1,,,": `o.power == 2 and o is "ミミズク"`,
		} {
			rows := dsl.File{Name: "a.csv", Text: "name,override,power,flying,abilities,aka ja\n" + rows}
			wantOwl(t, dsl.Parse(rows).With(base...), expect)
		}
	}
	const row = "name,override,power\nOwl,yes,7"
	wantOwl(t, dsl.Parse(withTables(plain, "a.csv", "name,override,power\nOwl,all,7")...), "o.life == 0 and p1.score == 0")
	variant := dsl.Parse(withTables(plain+`variant v { override card "Owl": unit { power 4 } }`, "a.csv", row)...)
	wantOwl(t, variant, "o.power == 7 and o.life == 5")
	wantOwl(t, variant, "o.power == 4 and o.life == 0", "v")
	wantOwl(t, dsl.Parse(withTables("variant v {\n"+plain+"}", "a.csv", row)...), "o.power == 7 and o.life == 5", "v")
}

func TestCountsGiveDecksAndPiles(t *testing.T) {
	const rules = `kind spell
table { deck starter in library from "Starter"; deck starter in field of spell; pile market of unit }
override phase game {
  let p = first(players)
  p.score = count(p.library) + 10 * count(field) + 100 * count(market)
  next(p).score = sum(u: unit in top(market, 1), u.power)
}`
	files := withTables(rules,
		"a.csv", "name,kind,枚数,Starter,power\nOwl,unit,3,2,7\nFox,unit,x2,,8\nZap,spell,1,x,\nEel,unit,0,-,9",
		"b.csv", "name,override,Qty\nFox,yes,4")
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	// A library has 2 owls and a zap, each of two seats brings a zap, and the market has 3 owls on 4 foxes.
	if got := game.Result().Scores; got[0] != 723 || got[1] != 7 {
		t.Errorf("got the scores %v, want 723 and 7", got)
	}
}

func TestVersion1TablesAreRewritten(t *testing.T) {
	const owl = `card "Owl": unit { power 2, life 5 }` + "\n"
	for _, test := range []struct{ rules, file, text, expect string }{
		{"", "a.csv", "name,kind,power,life\nFox,unit,1\nOwl,unit,2*3,big - 1", "o.power == 6 and o.life == 8"},
		{"", "a.csv", "name;kind;steps;abilities\nOwl;unit;8/2, 1+2;\"flying\nlife 2\"",
			"count(o.steps) == 2 and o.steps[1] == 4 and o.steps[2] == 3 and o is flying and o.life == 2"},
		{"", "b.xlsx[S]", "name,kind,power,abilities\nOwl,unit,4-1,// c␤flying␤life 2", "o.power == 3 and o.life == 2"},
		{"", "a.csv", "name\tkind\tsteps\nOwl\tunit\t1,000\nname\tkind\tlife\nFox\tunit\t1+1", "count(o.steps) == 2"},
		{owl, "a.csv", "name,kind,override,power\nOwl,unit,○,3", "o.power == 3 and o.life == 0"},
		{"const x = false", "a.csv", "name,kind,swift,tints\nOwl,unit,x,deep blue", "not o.swift and count(o.tints) == 1"},
		{"", "a.csv", "name,kind,aka,words,text\nOwl,unit,-,-,#WERT!", `o is "-" and o.words[1] == "-" and o.text == "#WERT!"`},
		{"", "a.csv", "Title,Power\nBirds,strong\n#,name,kind,Type,Qty\n// 1,Owl,unit", "o is unit"},
	} {
		t.Run(test.text, func(t *testing.T) {
			files := withTables(test.rules, test.file, test.text)
			data, _ := json.Marshal(map[string]any{"format": "fuda-bundle", "version": 1, "files": files})
			for range 2 { // as it was stored, and stored again
				ruleset, err := dsl.OpenBundle(data)
				if err != nil {
					t.Fatal(err)
				}
				wantOwl(t, ruleset, test.expect)
				program, err := ruleset.Compile()
				if err != nil {
					t.Fatal(err)
				}
				if data, err = program.Bundle(); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
