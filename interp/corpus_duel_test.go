package interp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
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
	const deckCount, gamesPerTable = 100, 10
	files, text := readDuelCorpus(t)
	decks := randomDuelDecks(text, deckCount)
	if *duelCorpusDecks != "" {
		if err := os.WriteFile(*duelCorpusDecks, []byte(decks.Text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	program, err := dsl.Parse(duelWith(t, append(slices.DeleteFunc(files, hasScenarios), decks)...)...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(*duelCorpusGames / gamesPerTable) {
		random := rand.New(rand.NewPCG(seed, 0))
		setup := interp.Setup{Players: 2 + random.IntN(4)/3, Seed: seed}
		for range setup.Players {
			setup.Decks = append(setup.Decks, fmt.Sprint("random_", random.IntN(deckCount)))
		}
		result, err := sim.Run(t.Context(), program, sim.Options{Setup: setup, Games: gamesPerTable, Jobs: 1})
		if err != nil || result.Finished != gamesPerTable {
			t.Fatalf("%+v: %v %v", setup, err, result.Failures)
		}
		if played := (seed + 1) * gamesPerTable; played%500 == 0 {
			t.Logf("%d games", played)
		}
	}
}

// randomDuelDecks gives each deck 30 different cards. Most of its sites pay any colour, so that they get cast.
func randomDuelDecks(corpus string, count int) dsl.File {
	cards, random := numberedCard.FindAllStringSubmatch(corpus, -1), rand.New(rand.NewPCG(1, 1))
	var decks strings.Builder
	for n := range count {
		fmt.Fprintf(&decks, "deck random_%d {\n  deck: 16 \"Opal\", 2 \"Mire\", 2 \"Drift\"", n)
		for _, i := range random.Perm(len(cards))[:30] {
			decks.WriteString(", " + cards[i][3])
		}
		decks.WriteString("\n}\n")
	}
	return dsl.File{Name: "random_decks.fuda", Text: decks.String()}
}
