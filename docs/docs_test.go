// Package docs_test runs the examples on the pages beside it.
package docs_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

// pages says how the examples of each page are tested.
var pages = map[string]func(*testing.T, dsl.File){
	"bots.md": func(t *testing.T, page dsl.File) {
		files, err := dsl.ReadDir(os.DirFS("../examples"), "market")
		if err != nil {
			t.Fatal(err)
		}
		options := sim.Options{Games: 2, Bots: []string{"builder", "random"}, Trials: sim.NoTrials}
		if result, err := sim.Run(t.Context(), compile(t, dsl.Parse(append(files, page)...)), options); err != nil || result.Finished != 2 {
			t.Errorf("%v: %v", err, result.Failures)
		}
	},
	"card-text.md": testCardTexts,
	"cookbook.md":  testCookbook,
	"language.md": func(t *testing.T, page dsl.File) {
		ruleset := dsl.Parse(page)
		if mistakes, err := ruleset.Check(); len(mistakes) > 0 || err != nil {
			t.Fatal(mistakes, err)
		}
		passScenarios(t, ruleset, page)
		playToTheEnd(t, compile(t, ruleset), nil)
	},
	"table.md": func(t *testing.T, page dsl.File) {
		compile(t, dsl.Parse(dsl.File{Name: "game.fuda", Text: "game \"Summons\"\nuse turns\n"}, page))
	},
	"languages.md": func(t *testing.T, page dsl.File) {
		ruleset := dsl.Parse(page)
		wantNoWarnings(t, ruleset, page)
		playToTheEnd(t, compile(t, ruleset), nil)
	},
	"printing.md": func(t *testing.T, page dsl.File) {
		files, err := dsl.ReadDir(os.DirFS("../cmd/fuda/internal/scaffold"), "starter")
		if err != nil {
			t.Fatal(err)
		}
		compile(t, dsl.Parse(append(files, page)...))
	},
	"scenarios.md": func(t *testing.T, page dsl.File) {
		passScenarios(t, addedTo(t, "gate-ruler", page), page)
	},
	"semantics.md": func(t *testing.T, page dsl.File) {
		ruleset := dsl.Parse(page)
		passScenarios(t, ruleset, page)
		keepsItsSecrets(t, compile(t, ruleset))
	},
	"tables.md": testTables,
	"tutorial.md": func(t *testing.T, page dsl.File) {
		files, err := dsl.ReadDir(os.DirFS("../cmd/fuda/internal/scaffold"), "starter")
		if err != nil {
			t.Fatal(err)
		}
		_, table, _ := strings.Cut(readFile(t, page.Name), "```csv\n")
		table, _, _ = strings.Cut(table, "```")
		ruleset := dsl.Parse(append(files, page, dsl.File{Name: "beasts.csv", Text: table})...)
		passScenarios(t, ruleset, page)
		playToTheEnd(t, compile(t, ruleset), []string{"beasts", "starter"})
	},
	"writing-a-card.md": func(t *testing.T, page dsl.File) {
		ruleset := addedTo(t, "gate-ruler", page)
		wantNoWarnings(t, ruleset, page)
		passScenarios(t, ruleset, page)
		program, played := compile(t, ruleset), false
		for _, deck := range program.Decks() {
			if strings.Contains(page.Text, "\ndeck "+deck.Name+" ") {
				playToTheEnd(t, program, []string{deck.Name})
				played = true
			}
		}
		if !played {
			t.Error("the page declares no deck")
		}
	},
}

func TestExamples(t *testing.T) {
	names, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page := examplesOf(t, name)
			switch test, hasExamples := pages[name], strings.TrimSpace(page.Text) != ""; {
			case test != nil:
				test(t, page)
			case hasExamples:
				t.Error("this page has fuda examples; say in `pages` how to test them")
			}
		})
	}
}

func TestCardsInRulesetReadmes(t *testing.T) {
	names, err := filepath.Glob("../rulesets/*/README.md")
	if len(names) == 0 || err != nil {
		t.Fatalf("no ruleset has a README: %v", err)
	}
	for _, name := range names {
		page := examplesOf(t, name)
		if strings.TrimSpace(page.Text) == "" {
			continue
		}
		ruleset := addedTo(t, filepath.Base(filepath.Dir(name)), page)
		wantNoWarnings(t, ruleset, page)
		if strings.Contains(page.Text, "\nscenario ") {
			passScenarios(t, ruleset, page)
		}
	}
}

// examplesOf blanks all but a page's fuda blocks, so that diagnostics give the page's own lines.
func examplesOf(t *testing.T, name string) dsl.File {
	lines, inside := strings.Split(readFile(t, name), "\n"), false
	for i, line := range lines {
		fence := strings.HasPrefix(strings.TrimSpace(line), "```")
		if fence {
			inside = strings.TrimSpace(line) == "```fuda"
		}
		if fence || !inside {
			lines[i] = ""
		}
	}
	return dsl.File{Name: name, Text: strings.Join(lines, "\n")}
}

func addedTo(t *testing.T, game string, page dsl.File) *dsl.Ruleset {
	files, err := dsl.ReadDir(rulesets.Files, game)
	if err != nil {
		t.Fatal(err)
	}
	return dsl.Parse(append(files, page)...)
}

func compile(t *testing.T, ruleset *dsl.Ruleset) *dsl.Program {
	program, err := ruleset.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func wantNoWarnings(t *testing.T, ruleset *dsl.Ruleset, in ...dsl.File) {
	warnings, err := ruleset.Lint()
	if err != nil {
		t.Fatal(err)
	}
	for _, warning := range warnings {
		if slices.ContainsFunc(in, func(f dsl.File) bool { return f.Name == warning.File }) {
			t.Error(warning)
		}
	}
}

func passScenarios(t *testing.T, ruleset *dsl.Ruleset, page dsl.File) {
	onPage := func(name string) bool { return strings.Contains(page.Text, `scenario "`+name+`"`) }
	results, err := scenario.Run(ruleset, nil, onPage)
	if err != nil || len(results) == 0 {
		t.Fatalf("no scenario ran: %v", err)
	}
	for _, result := range results {
		if result.Failure != nil {
			t.Errorf("%s %v\n%s", result.Name, result.Variants, result.Failure)
		}
	}
}

func playToTheEnd(t *testing.T, program *dsl.Program, decks []string) {
	for seed := range uint64(5) {
		game, err := interp.New(program, interp.Setup{Decks: decks, Seed: seed})
		random := rand.New(rand.NewPCG(seed, 0))
		for decisions := 0; err == nil && !game.Over(); decisions++ {
			if decisions == 100_000 {
				t.Fatalf("seed %d: the game does not end", seed)
			}
			err = game.Choose(random.IntN(len(game.Decision().Options)))
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

// keepsItsSecrets checks who is told what by the example under "Views and knowledge".
func keepsItsSecrets(t *testing.T, program *dsl.Program) {
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if decision := game.Decision(); decision.Seat != 2 || len(decision.Options) != 1 {
			t.Fatalf("the third seat should be asked, and only able to decline: %+v", decision)
		}
		if err := game.Choose(0); err != nil {
			t.Fatal(err)
		}
	}
	want, told := map[string][]int{"Plot": {0, 1}, "Spy": {0}, "7 ATK": {2}}, map[string][]int{}
	for seat := range game.Players() {
		view, err := game.View(interp.Seat(seat))
		if err != nil {
			t.Fatal(err)
		}
		log := game.Log(interp.Seat(seat), 0)
		for secret := range want {
			if strings.Contains(fmt.Sprint(view, log), secret) {
				told[secret] = append(told[secret], seat)
			}
		}
	}
	if diff := cmp.Diff(want, told); diff != "" {
		t.Errorf("the seats that are told each secret (-want +got):\n%s", diff)
	}
}
