package docs_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp/scenario"
)

const recipeScenarios = "testdata/cookbook.fuda"

var (
	fudaBlock     = regexp.MustCompile("(?s)```fuda\n(.*?)```")
	statementLine = regexp.MustCompile(`(?m)^  +[^ }].*[^{\n]\n`)
	notAnEffect   = regexp.MustCompile(`^ +(text "|says "|cost \d|cost pay_x|let )`)
	oneLineBlock  = regexp.MustCompile(`\{ [^{}]* \}`)
)

type recipe struct{ heading, source string }

func testCookbook(t *testing.T, page dsl.File) {
	duel, scenarios := duelForRecipes(t), dsl.File{Name: recipeScenarios, Text: readFile(t, recipeScenarios)}
	withDuel := func(files ...dsl.File) *dsl.Ruleset { return dsl.Parse(slices.Concat(duel, files)...) }
	whole := withDuel(page, scenarios)
	wantNoWarnings(t, whole, page, scenarios)
	passScenarios(t, whole, scenarios)
	wantFormatted(t, scenarios.Text)
	playToTheEnd(t, compile(t, whole), []string{"recipes", "recipes"})

	recipes, rounds := recipesOf(t, page.Name), 0
	for _, r := range recipes {
		wantFormatted(t, r.source)
		if mistakes, err := withDuel(dsl.File{Name: r.heading + ".fuda", Text: r.source}).Check(); len(mistakes) > 0 || err != nil {
			t.Errorf("a recipe must stand alone: %v %v", mistakes, err)
		}
		if len(r.parts()) == 0 {
			t.Errorf("%s does nothing", r.heading)
		}
		rounds = max(rounds, len(r.parts()))
	}

	// No scenario uses another recipe's card, so one compilation can try a cut in every recipe.
	for round := range rounds {
		var maimed strings.Builder
		unnoticed := map[string]string{}
		for _, r := range recipes {
			var cut [2]int
			if parts := r.parts(); round < len(parts) {
				cut = parts[round]
				unnoticed[r.heading] = r.source[cut[0]:cut[1]]
			}
			maimed.WriteString(r.source[:cut[0]] + r.source[cut[1]:])
		}
		results, err := scenario.Run(withDuel(dsl.File{Name: "cut.fuda", Text: maimed.String()}, scenarios), nil, nil)
		if err != nil {
			t.Fatalf("a cut must still compile: %v", err)
		}
		for _, result := range results {
			if heading, _, _ := strings.Cut(result.Name, ": "); result.Failure != nil {
				delete(unnoticed, heading)
			}
		}
		for heading, part := range unnoticed {
			t.Errorf("no scenario \"%s: ...\" in %s fails without %q", heading, recipeScenarios, part)
		}
	}
}

func recipesOf(t *testing.T, name string) (recipes []recipe) {
	for _, section := range strings.Split(readFile(t, name), "\n### ")[1:] {
		heading, _, _ := strings.Cut(section, "\n")
		block := fudaBlock.FindStringSubmatch(section)
		if block == nil {
			t.Fatalf("%s has no card", heading)
		}
		recipes = append(recipes, recipe{heading, block[1]})
	}
	if len(recipes) < 30 {
		t.Errorf("there are only %d recipes", len(recipes))
	}
	return recipes
}

// parts gives the spans of what a recipe does: the inside of each block on one line, or else the line.
func (r recipe) parts() (spans [][2]int) {
	for _, line := range statementLine.FindAllStringIndex(r.source, -1) {
		text := r.source[line[0]:line[1]]
		if notAnEffect.MatchString(text) {
			continue
		}
		blocks := oneLineBlock.FindAllStringIndex(text, -1)
		for _, block := range blocks {
			spans = append(spans, [2]int{line[0] + block[0] + 1, line[0] + block[1] - 1})
		}
		if len(blocks) == 0 {
			spans = append(spans, [2]int(line))
		}
	}
	return spans
}

// duelForRecipes is Duel with its positions, but without its scenarios.
func duelForRecipes(t *testing.T) []dsl.File {
	files, err := dsl.ReadDir(examples.Files, "duel")
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(files, func(f dsl.File) bool { return strings.Contains(f.Text, "\nscenario ") })
}

func wantFormatted(t *testing.T, source string) {
	formatted, err := dsl.Format(dsl.File{Name: "recipe.fuda", Text: source})
	if diff := cmp.Diff(source, formatted); diff != "" || err != nil {
		t.Errorf("fuda fmt changes it (-written +formatted): %v\n%s", err, diff)
	}
}

func readFile(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
