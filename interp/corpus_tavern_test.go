package interp_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

var tavernGames = flag.Int("tavern-games", 300, "how many games to play with random decks of Tavern's corpus")

const tavern = "testdata/corpus/tavern"

func readTavern(t *testing.T) []dsl.File {
	t.Helper()
	files, err := dsl.ReadDir(os.DirFS("."), tavern)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTavernCorpusPassesItsScenarios(t *testing.T) {
	t.Parallel()
	passScenarios(t, readTavern(t)...)
}

func TestTavernCorpusIsAsItsReadmeSays(t *testing.T) {
	var text string
	for _, f := range readTavern(t) {
		text += f.Text + "\n"
	}
	var lengths []int
	var exact, withoutRules, alone int
	for _, card := range regexp.MustCompile(`(?m)^// (H\d+)(.*)\n(?:.+\n)+`).FindAllStringSubmatch(text, -1) {
		number, remark := card[1], card[2]
		if !strings.Contains(text, `scenario "`+number+": ") {
			t.Errorf("%s has no scenario", number)
		}
		if !strings.Contains(remark, "inexact") {
			exact++
		}
		if !strings.Contains(text, "// Beside "+number+"\n") {
			withoutRules++
			if strings.Count(card[0], "\ncard ") == 1 {
				alone++
			}
		}
		lengths = append(lengths, strings.Count(card[0], "\n")-1)
	}
	slices.Sort(lengths)
	want := fmt.Sprintf("| %d | %d | %d | %d | %d |", len(lengths), exact, withoutRules, alone, lengths[len(lengths)/2])
	readme, err := os.ReadFile(tavern + "/README.md")
	if err != nil || !strings.Contains(string(readme), want) {
		t.Errorf("the README's figures should be %s: %v", want, err)
	}
}

// The game's set-up deals each player a random deck.
func TestRandomDecksOfTavernCorpusPlay(t *testing.T) {
	t.Parallel()
	program, err := dsl.Parse(readTavern(t)...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	result, err := sim.Run(t.Context(), program, sim.Options{Setup: interp.Setup{Seed: 1}, Games: *tavernGames, Jobs: 1})
	if err != nil || result.Finished != *tavernGames {
		t.Fatalf("%v %v", err, result.Failures)
	}
}
