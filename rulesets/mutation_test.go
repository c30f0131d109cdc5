package rulesets_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
	"github.com/fuda/fuda/rulesets"
)

var flips = flag.Int("flips", 10, "comparisons to flip in each ruleset")

var (
	// Texts and comments are matched too, so that an operator inside one is passed over.
	comparison = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|//.*|->|[=!<>]=|[<>]`)
	opposite   = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
)

type flip struct{ file, start, end int }

func comparisons(files []dsl.File) (found []flip) {
	for i, file := range files {
		if strings.Contains(file.Name, "scenarios") {
			continue
		}
		for _, match := range comparison.FindAllStringIndex(file.Text, -1) {
			if opposite[file.Text[match[0]:match[1]]] != "" {
				found = append(found, flip{i, match[0], match[1]})
			}
		}
	}
	return found
}

// TestScenariosBite flips comparisons in the rules and cards, one at a time. Nine in ten must
// make a scenario fail.
func TestScenariosBite(t *testing.T) {
	eachGame(t, rulesets.Files, func(t *testing.T, ruleset *dsl.Ruleset) {
		places := comparisons(ruleset.Files())
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
		tried, caught := places[:min(len(places), *flips)], 0
		for _, place := range tried {
			files := ruleset.Files()
			file := &files[place.file]
			before, operator := file.Text[:place.start], file.Text[place.start:place.end]
			file.Text = before + opposite[operator] + file.Text[place.end:]
			results, err := scenario.Run(dsl.Parse(files...), nil, nil)
			if err != nil {
				t.Fatalf("a flip must still compile: %v", err)
			}
			if slices.ContainsFunc(results, func(r scenario.Result) bool { return r.Failure != nil }) {
				caught++
			} else {
				t.Logf("%s:%d: flipping %s survives", file.Name, strings.Count(before, "\n")+1, operator)
			}
		}
		if t.Logf("caught %d of %d flips, of %d comparisons", caught, len(tried), len(places)); caught == 0 || caught*10 < len(tried)*9 {
			t.Error("fewer than 9 in 10 flips are caught")
		}
	})
}
