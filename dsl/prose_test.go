package dsl

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/internal/bytecode"
)

// TestCardTexts reads testdata/texts.fuda, where the comments under a card are its text in each language.
func TestCardTexts(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/texts.fuda")
	if err != nil {
		t.Fatal(err)
	}
	game := Parse(File{Name: "texts.fuda", Text: string(source)})
	for _, language := range []string{"en", "ja", "de"} {
		tree := treeIn(t, game, language)
		writer, want, got := prose.New(tree, language), map[string][]string{}, map[string][]string{}
		name := ""
		for line := range strings.Lines(string(source)) {
			if rest, ok := strings.CutPrefix(line, `card "`); ok {
				name, _, _ = strings.Cut(rest, `"`)
			} else if text, ok := strings.CutPrefix(line, "// "+language+": "); ok {
				want[name] = append(want[name], strings.TrimSpace(text))
			}
		}
		for _, card := range tree.Cards {
			if want[card.Name.Text] != nil {
				got[card.Name.Text] = strings.Split(writer.Text(card), "\n")
			}
		}
		if diff := cmp.Diff(want, got); diff != "" || len(want) == 0 {
			t.Errorf("%s (-want +got):\n%s", language, diff)
		}
	}
}

func TestJapaneseHasEveryPhraseThatIsUsed(t *testing.T) {
	t.Parallel()
	game := Parse(File{Name: "game.fuda", Text: "game \"G\"\nphase game {}"})
	english, japanese := treeIn(t, game, "en").Language("en"), treeIn(t, game, "ja").Language("ja")
	for subject := range english.Translations {
		if term, ok := subject.(bytecode.Term); ok && term.Sort == bytecode.OfPhrase && prose.IsNeeded(term.Name) {
			if _, ok := japanese.Find(term); !ok {
				t.Errorf("Japanese lacks the phrase %s", term.Name)
			}
		}
	}
	files, _ := filepath.Glob("internal/prose/*.go")
	used := map[string]bool{}
	for _, file := range files {
		source, _ := os.ReadFile(file)
		calls := regexp.MustCompile(`(?:\.(?:phrase|wrapping|scoped|quantified|plain|listed)|\badd)\("(\w+)"[,)]`)
		for _, found := range calls.FindAllStringSubmatch(string(source), -1) {
			used[found[1]] = true
		}
	}
	lacking := slices.DeleteFunc(slices.Sorted(maps.Keys(used)), prose.IsNeeded)
	if !slices.Equal(lacking, []string{"targets_first"}) || len(used) < 100 {
		t.Errorf("of %d phrases in use, English lacks %v", len(used), lacking)
	}
}

func TestReadsIsStillAName(t *testing.T) {
	t.Parallel()
	_, err := Parse(File{Name: "game.fuda", Text: `game "G"
ability reads
kind reads { reads: text, pages: int = 1 reads "page count" }
zone reads shared, public, in play
def reads(c: card) = true
menu reads "read?"
effect reads words: text { says "{words}" }
card "Book": reads {
  reads "well"
  on shuffle { reads "aloud"; move each reads "Book" to reads }
}
deck reads "a library" { reads: "Book" }
phase game {
  reads "first"
  reads "second"
}`}).Compile()
	if err != nil {
		t.Error(err)
	}
}

func TestTextsFollowTheSettings(t *testing.T) {
	t.Parallel()
	program, err := Parse(File{Name: "game.fuda", Text: `game "G"
use drawing, abilities
param toll: int = 2
kind gate { level: int }
card "Own": gate { level toll + 1, text "Pay {toll}; level {level}; {fire} {level" }
card "Made": gate { play { draw toll } }
rule "1" "The toll is {toll}."
phase game {}`}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	code := bytecode.Unwrap(program)
	var got []string
	for _, settings := range []bytecode.Settings{nil, {"toll": {1}}} {
		texts := code.Prose("en", settings)
		got = append(got, texts.Card(1, "Pay 2; level 3; {fire} {level"), texts.Card(2, ""), texts.Rule(code.Rules[0]))
	}
	want := []string{
		"Pay 2; level 3; {fire} {level", "Draw 2 cards.", "The toll is 2.",
		"Pay 1; level 2; {fire} {level", "Draw a card.", "The toll is 1.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// Each def here names the next twice, and each sum holds another, so saying all would take 2^25 steps or more.
func TestATextStaysSmall(t *testing.T) {
	t.Parallel()
	source := "game \"G\"\nuse drawing, abilities\nphase game {}\ndef f40(a: int, b: int) = a + b + you.score\n"
	for i := range 40 {
		source += fmt.Sprintf("def f%d(a: int, b: int) = f%d(a + a, b) + f%[2]d(b, a * a)\n", i, i+1)
	}
	nested := "you.hand"
	for range 25 {
		nested = "(you.deck where sum(" + nested + ", you.score) > 1)"
	}
	source += `card "Deep": card { play { draw f0(you.score, 2) }; play { discard a ` + nested + ` } }`
	tree := treeIn(t, Parse(File{Name: "game.fuda", Text: source}), "en")
	if text := prose.New(tree, "en").Text(tree.Cards[0]); len(text) > 10_000 || !strings.HasPrefix(text, "Draw cards equal to") {
		t.Errorf("the text has %d bytes", len(text))
	}
}
