package docs_test

import (
	"regexp"
	"testing"

	"github.com/fuda/fuda/dsl"
)

const gameOfTables = `game "Tables"
enum colour { red, blue }
kind unit { power: int, colours: set of colour }
kind coin
kind house
keyword flying for unit
zone library per player, hidden, ordered
zone bank shared, public
zone town shared, public
phase game { }
scenario "the page's tables" {
  given { town: "Wasp" for p1 as wasp }
  expect wasp.power == 4 and wasp is flying and count(bank) == 40 and count(house in town) == 12
}`

func testTables(t *testing.T, page dsl.File) {
	game := dsl.File{Name: "game.fuda", Text: gameOfTables}
	files := []dsl.File{
		game, page,
		{Name: "cards.xlsx[Cards]", Text: "name,kind\nMoth,unit"},
		{Name: "extra.xlsx[Set 1]", Text: "name,kind,Art\nFlea,unit,flea.png"},
	}
	blocks := regexp.MustCompile("(?s)```csv\n(.*?)```").FindAllStringSubmatch(readFile(t, "tables.md"), -1)
	names := []string{"cards.csv", "village.csv", "changes.csv"}
	if len(blocks) != len(names) {
		t.Fatalf("the page has %d tables, not %d", len(blocks), len(names))
	}
	for i, block := range blocks {
		files = append(files, dsl.File{Name: names[i], Text: block[1]})
	}
	passScenarios(t, dsl.Parse(files...), game)
}
