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
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

var (
	duelCorpusGames = flag.Int("duel-games", 200, "how many games to play with random decks of Duel's corpus")
	duelCorpusDecks = flag.String("duel-decks", "", "a file to write those decks to, for fuda fuzz")

	// A card of the corpus runs from its number to the next blank line, which takes in a second face.
	numberedCard = regexp.MustCompile(`(?m)^// (M\d+)(.*)\ncard ("[^"]+").*\n(?:.+\n)*`)
)

const duelCorpus = "testdata/corpus/duel"

// duelWith is Duel, with its positions but not its scenarios, and further files.
func duelWith(t *testing.T, more ...dsl.File) []dsl.File {
	t.Helper()
	files, err := dsl.ReadDir(examples.Files, "duel")
	if err != nil {
		t.Fatal(err)
	}
	return append(slices.DeleteFunc(files, hasScenarios), more...)
}

func hasScenarios(f dsl.File) bool { return strings.Contains(f.Text, "\nscenario ") }

func readDuelCorpus(t *testing.T) (files []dsl.File, text string) {
	t.Helper()
	files, err := dsl.ReadDir(os.DirFS("."), duelCorpus)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		text += f.Text + "\n"
	}
	return files, text
}

func TestDuelCorpusPassesItsScenarios(t *testing.T) {
	t.Parallel()
	files, _ := readDuelCorpus(t)
	passScenarios(t, duelWith(t, files...)...)
}

func TestDuelCorpusIsAsItsReadmeSays(t *testing.T) {
	_, text := readDuelCorpus(t)
	var lengths []int
	var exact, alone int
	for _, card := range numberedCard.FindAllStringSubmatch(text, -1) {
		number, remark := card[1], card[2]
		if !strings.Contains(text, `scenario "`+number+": ") {
			t.Errorf("%s has no scenario", number)
		}
		if !strings.Contains(remark, "inexact") {
			exact++
		}
		if !strings.Contains(text, "// Beside "+number+"\n") {
			alone++
		}
		lengths = append(lengths, strings.Count(card[0], "\n")-1)
	}
	slices.Sort(lengths)
	want := fmt.Sprintf("| %d | %d | %d | %d |", len(lengths), exact, alone, lengths[len(lengths)/2])
	readme, err := os.ReadFile(duelCorpus + "/README.md")
	if err != nil || !strings.Contains(string(readme), want) {
		t.Errorf("the README's figures should be %s: %v", want, err)
	}
}

func TestRandomDecksOfDuelCorpusPlay(t *testing.T) {
	t.Parallel()
	files, text := readDuelCorpus(t)
	decks := randomDuelDecks(text)
	if *duelCorpusDecks != "" {
		if err := os.WriteFile(*duelCorpusDecks, []byte(decks.Text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	program, err := dsl.Parse(duelWith(t, append(slices.DeleteFunc(files, hasScenarios), decks)...)...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	for players, games := range map[int]int{2: *duelCorpusGames * 3 / 4, 3: *duelCorpusGames / 4} {
		options := sim.Options{Setup: interp.Setup{Players: players}, Games: games, Jobs: 1}
		result, err := sim.Run(t.Context(), program, options)
		if err != nil || result.Finished != games {
			t.Errorf("%d players: %v %v", players, err, result.Failures)
		}
	}
}

// randomDuelDecks has each game draw 30 cards for each player. Most sites pay any colour, so that the cards get cast.
func randomDuelDecks(corpus string) dsl.File {
	var names []string
	for _, card := range numberedCard.FindAllStringSubmatch(corpus, -1) {
		names = append(names, card[3])
	}
	// One list of them all would make every list in the game that long, and the game several times slower.
	var draws strings.Builder
	parts := slices.Collect(slices.Chunk(names, 25))
	for i, part := range parts {
		fmt.Fprintf(&draws, "  if part == %d { let names: list of definition = [%s]; return random(names) }\n", i+1, strings.Join(part, ", "))
	}
	return dsl.File{Name: "random_decks.fuda", Text: `deck random { deck: 16 "Opal", 2 "Mire", 2 "Drift" }
override decks random
override legal deck deck_size "the rest is drawn later" = true
effect draw_name -> definition {
  let part = random(1..` + fmt.Sprint(len(parts)) + `)
` + draws.String() + `  return none
}
phase draw_decks before setup {
  for p in players { repeat 30 { create (do draw_name) into p.deck } }
}
`}
}
