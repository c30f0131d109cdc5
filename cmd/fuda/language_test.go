package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

var (
	latinWord  = regexp.MustCompile(`[A-Za-z]{2,}`)
	ruleNumber = regexp.MustCompile(`[A-Z]+-[AQ]?\d+`)
	// sourcesTerms are what the games' Japanese sources write in Latin letters, and the codes in the help.
	sourcesTerms = strings.Fields("ATK DEF STK HP CNT TD OD DR SPIEL ZAPZAPZAP en ja")
)

// japaneseSession is what a curious player types: it looks everything up, and then plays at random and asks as it goes.
func japaneseSession(t *testing.T, game string, variants []string) string {
	ruleset, err := load.Ruleset(game, nil)
	if err != nil {
		t.Fatal(err)
	}
	code, japanese := inJapanese(t, ruleset, variants)
	lines := []string{"ヘルプ", "なぜできない", "ゾーン ない", "停止 ない", "ないコマンド", "戻す 〇"}
	for _, rule := range code.Rules {
		if !strings.Contains(rule.Site.File, "duel/scenarios/") { // those are cases for the engine, and no rules of the game
			lines = append(lines, "ルール "+rule.Number)
		}
	}
	for _, card := range code.Definitions {
		if card.IsCard && !card.Private {
			lines = append(lines, "カード "+japanese.Name(bytecode.OfCard, card.Name.Text))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 4000 {
		if i%7 == 0 && i < 300 {
			action := code.Events[code.Actions[i/7%len(code.Actions)].Event].Name
			zone := code.Zones[1+i/7%(len(code.Zones)-1)].Name.Text
			lines = append(lines, "なぜ", "カード 1", "なぜできない "+japanese.Name(bytecode.OfVerb, action))
			lines = append(lines, "ゾーン "+japanese.Name(bytecode.OfZone, zone), fmt.Sprint("なぜ ", i+1))
		}
		lines = append(lines, fmt.Sprint(1+random.IntN(1+random.IntN(6))), "なぜ p1 得点")
	}
	return strings.Join(lines, "\n")
}

func TestWholeGamesInJapaneseShowNoEnglish(t *testing.T) {
	for _, name := range []string{
		"gate-ruler", "gate-ruler before_2023", "ange-unite", "dimension-zero", "initiative-deck", "initiative-deck poker",
		"kona-spiel", "examples/duel", "examples/hearts", "examples/market",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, variants := strings.Fields(name)[0], strings.Fields(name)[1:]
			args := []string{"repl", game, "--language", "ja", "--seed", "1"}
			for _, variant := range variants {
				args = append(args, "--variant", variant)
			}
			if name == "initiative-deck" {
				args = append(args, "--set", "turns=3") // it has one seat
			} else {
				args = append(args, "--bots", "human,random")
			}
			var shown bytes.Buffer
			status := run(args, strings.NewReader(japaneseSession(t, game, variants)), &shown, &shown)
			if status != 0 || !strings.Contains(shown.String(), "\nゲーム終了：") {
				t.Errorf("the game did not end well; status %d", status)
			}
			wantNoEnglish(t, shown.String())
		})
	}
}

// One game meets only some of the lines, questions and labels, so this reads all that each variant has.
func TestEveryTextOfTheFiveGamesHasJapanese(t *testing.T) {
	for _, game := range load.BuiltIn() {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			ruleset, err := load.Ruleset(game, nil)
			if err != nil {
				t.Fatal(err)
			}
			isScenarios := func(f dsl.File) bool { return strings.Contains(f.Name, "/scenarios/") }
			ruleset = dsl.Parse(slices.DeleteFunc(ruleset.Files(), isScenarios)...)
			texts := allTexts(t, ruleset)
			for _, variant := range ruleset.Variants() {
				texts = append(texts, allTexts(t, ruleset, variant.Name)...)
			}
			wantNoEnglish(t, strings.Join(texts, "\n"))
		})
	}
}

func allTexts(t *testing.T, ruleset *dsl.Ruleset, variants ...string) (texts []string) {
	code, japanese := inJapanese(t, ruleset, variants)
	add := func(english string) {
		words, _ := bytecode.Split(japanese.Text(english))
		texts = append(texts, strings.Join(words, " "))
	}
	for _, line := range code.Traces {
		if line != nil {
			add(line.Source)
		}
	}
	for _, prompt := range code.Prompts {
		if prompt == nil {
			continue
		}
		add(prompt.Text.Source)
		for _, group := range prompt.Groups {
			if group.Action == 0 {
				add(group.Label)
			}
		}
	}
	for _, ability := range code.Abilities {
		add(ability.Label)
	}
	for _, definition := range code.Definitions {
		if definition.IsCard {
			texts = append(texts, japanese.Name(bytecode.OfCard, definition.Name.Text))
		} else {
			add(definition.Name.Text)
		}
	}
	return texts
}

func inJapanese(t *testing.T, ruleset *dsl.Ruleset, variants []string) (*bytecode.Program, *bytecode.Language) {
	program, err := ruleset.Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	code := bytecode.Unwrap(program)
	japanese, err := code.Language("ja")
	if err != nil {
		t.Fatal(err)
	}
	return code, japanese
}

func wantNoEnglish(t *testing.T, text string) {
	var found []string
	for line := range strings.Lines(text) {
		for _, word := range latinWord.FindAllString(ruleNumber.ReplaceAllString(line, ""), -1) {
			if !slices.Contains(sourcesTerms, word) && !slices.Contains(found, word) {
				found = append(found, word)
				t.Errorf("%q in: %s", word, line)
				break
			}
		}
	}
}
