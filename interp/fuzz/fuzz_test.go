package fuzz_test

import (
	"context"
	"errors"
	"flag"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/fuzz"
	"github.com/fuda/fuda/interp/scenario"
	"github.com/fuda/fuda/rulesets"
)

var games = flag.Int("games", 2, "games for each ruleset and variant")

const camp = `game "Camp"
use turns, priority, drawing
param purse: int = 0 from 0..9
kind unit: card { size: int }
zone field per player, public, in play, of unit
card "Ant": unit { size 1 }
card "Bee": unit { size 2 }
card "Ox": unit { size 3 }
deck farm { deck: 6 "Ant", 6 "Bee", 2 "Ox" }
decks farm
override phase turn {
  if turn_number == 1 { for p in players { shuffle p.deck; draw 3 for p } }
  if turn_number > 12 { win active }
  draw 1 for active
  priority
}
action field_it u: unit in you.hand at priority { require you == active; move u to you.field }
action recall u: unit in you.field at priority { require you == active; move u to you.graveyard }
action dawdle at priority { you.score = choose 1..3 }
variant windy { }
`

func compile(t *testing.T, files []dsl.File, variants ...string) *dsl.Program {
	t.Helper()
	program, err := dsl.Parse(files...).Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func campWith(planted string) []dsl.File {
	return []dsl.File{{Name: "camp.fuda", Text: camp}, {Name: "planted.fuda", Text: planted}}
}

func run(t *testing.T, program *dsl.Program, options fuzz.Options) fuzz.Result {
	t.Helper()
	result, err := fuzz.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var stepLine = regexp.MustCompile(`(?m)^ *(p\d+:|pass|expect) `)

// checkPlanted fuzzes a game, and runs the scenario of the failure that it must find.
func checkPlanted(t *testing.T, files []dsl.File, setup interp.Setup, variants []string, invariant, message string) {
	t.Helper()
	result := run(t, compile(t, files, variants...), fuzz.Options{Setup: setup, Games: 20})
	if len(result.Failures) != 1 || result.Failures[0].Invariant != invariant || !strings.Contains(result.Failures[0].Message, message) {
		t.Fatalf("got %+v, want one failure of '%s' that says %q", result, invariant, message)
	}
	text := result.Failures[0].Scenario
	if t.Log(text); len(stepLine.FindAllString(text, -1)) > 10 {
		t.Error("the scenario has more than ten steps")
	}
	ruleset := dsl.Parse(append(slices.Clip(files), dsl.File{Name: "found.fuda", Text: text})...)
	results, err := scenario.Run(ruleset, nil, func(name string) bool { return strings.HasPrefix(name, "fuzz game") })
	if err != nil {
		t.Fatal(err)
	}
	if len(results) != 1 {
		t.Fatalf("the scenario ran %d times", len(results))
	}
	if results[0].Failure == nil || !strings.Contains(results[0].Failure.Message, message) {
		t.Errorf("the scenario gives %+v, want a failure that says %q", results[0].Failure, message)
	}
}

func TestPlantedFaultsAreFoundAndShrunk(t *testing.T) {
	for name, test := range map[string]struct {
		planted, invariant, message string
		setup                       interp.Setup
		variants                    []string
	}{
		"invariant":    {planted: `invariant few = all(players, count(it.graveyard) < 3)`, invariant: "few", message: "planted.fuda:1"},
		"after passes": {planted: `invariant early = turn_number < 11`, invariant: "early", message: "is false"},
		"at the start": {planted: `invariant late = turn_number > 1`, invariant: "late", message: "is false"},
		"beside a variant with fewer seats": {
			planted:   "override players 3\nvariant windy { override players 2 }\ninvariant third = last(seats).score == 0",
			invariant: "third", message: "is false",
		},
		"in a variant": {planted: `variant windy { invariant calm = empty(active.graveyard) }`, invariant: "calm", message: "is false", variants: []string{"windy"}},
		"with a parameter": {
			planted: `invariant poor = active.score + purse < 10`, invariant: "poor", message: "is false",
			setup: interp.Setup{Params: map[string]string{"purse": "7"}, Decks: []string{"FARM"}},
		},
		"error":           {planted: `action split at priority { you.score = 6 / (2 - count(you.field)) }`, invariant: "no errors", message: "division by zero"},
		"leak in options": {planted: `action ambush at priority { require any("Ox" in opponent.hand) }`, invariant: "secrets", message: "changes its options"},
		"leak in a view": {
			planted: `extend kind unit { each unit gets size += count("Ox" in opponent.hand) }`, invariant: "secrets", message: "changes its view",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkPlanted(t, campWith(test.planted), test.setup, test.variants, test.invariant, test.message)
		})
	}
}

// The table of operations is shared, so these cannot run beside other tests.
func TestFaultsOfFudaAreFoundAndShrunk(t *testing.T) {
	const watcher = `var kept: unit
var gone: int
action keep u: unit at priority { kept = u }
state rule lost if kept != none and not exists(kept) { gone += 1; kept = none }`
	t.Run("a read", func(t *testing.T) {
		defer bytecode.Named("exists").Drop(bytecode.StateIdentity, 0)()
		checkPlanted(t, campWith(watcher), interp.Setup{}, nil, "reference", "a fault of fuda's")
	})
	t.Run("a write", func(t *testing.T) {
		defer bytecode.Named("shuffle").Drop(0, bytecode.StateOrder)()
		checkPlanted(t, campWith(""), interp.Setup{}, nil, "reference", "'shuffle' has written order")
	})
}

func TestWhatOnlyOneModeMeetsIsNoDifference(t *testing.T) {
	// Before the first turn nobody is active, and only the reference works out the effect then.
	const early = `card "Elder": unit { self gets size += active.score }
always clock { on begin dawn at once { } }
phase dawn before game { first(seats).field: "Elder" }`
	result := run(t, compile(t, campWith(early)), fuzz.Options{Games: 3})
	if result.Failed != 0 || result.Compared != 0 {
		t.Errorf("got %+v, want no failure and no comparison", result)
	}
}

func TestAGameThatOutgrowsItsRoomIsPlayedAgain(t *testing.T) {
	const swarm = `action swarm at priority {
  require count(unit) < 70
  repeat count(you.deck) * 9 { create "Ant" into you.field }
}`
	result := run(t, compile(t, campWith(swarm)), fuzz.Options{Games: 3})
	if result.Failed != 0 || result.Compared != 3 {
		t.Errorf("got %+v, want three games that agree", result)
	}
	checkPlanted(t, campWith(swarm+"\ninvariant few = count(unit) < 70"), interp.Setup{}, nil, "few", "is false")
}

func TestAPlantedFaultInARealRuleset(t *testing.T) {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler")
	if err != nil {
		t.Fatal(err)
	}
	files = append(files, dsl.File{Name: "planted.fuda", Text: "invariant unhurt = all(players, count(it.damage_zone) < 3)"})
	checkPlanted(t, files, interp.Setup{}, nil, "unhurt", "is false")
}

func TestJobsDoNotChangeTheResult(t *testing.T) {
	program := compile(t, campWith(`invariant modest = count(active.field) < 4`))
	one := run(t, program, fuzz.Options{Games: 40, Jobs: 1})
	if one.Games != 40 || one.Failed == 0 || one.Failed == 40 {
		t.Errorf("got %+v, want some of 40 games to fail", one)
	}
	if diff := cmp.Diff(one, run(t, program, fuzz.Options{Games: 40, Jobs: 3})); diff != "" {
		t.Error(diff)
	}
}

func TestAnEndlessGameEndsTheBatch(t *testing.T) {
	program := compile(t, []dsl.File{{Name: "g.fuda", Text: "game \"G\"\nvar n: int\nphase game { while true { n = choose 1..2 by first(players) } }"}})
	result := run(t, program, fuzz.Options{Games: 1000})
	if result.Games != 1 || len(result.Failures) != 1 || result.Failures[0].Invariant != "the game ends" {
		t.Errorf("got %+v", result)
	}
}

func TestBadSettingsAndCancelling(t *testing.T) {
	program := compile(t, campWith(""))
	if _, err := fuzz.Run(t.Context(), program, fuzz.Options{Setup: interp.Setup{Players: 9}, Games: 1}); !errors.As(err, new(*dsl.SettingError)) {
		t.Errorf("nine players give %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := fuzz.Run(ctx, program, fuzz.Options{Games: 1 << 30}); !errors.Is(err, context.Canceled) || result.Games != 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestBuiltInGamesAreClean(t *testing.T) {
	for _, fsys := range []fs.FS{rulesets.Files, examples.Files} {
		folders, err := fs.ReadDir(fsys, ".")
		if err != nil {
			t.Fatal(err)
		}
		for _, folder := range folders {
			t.Run(folder.Name(), func(t *testing.T) {
				t.Parallel()
				files, err := dsl.ReadDir(fsys, folder.Name())
				if err != nil {
					t.Fatal(err)
				}
				ruleset, choices := dsl.Parse(files...), [][]string{nil}
				for _, variant := range ruleset.Variants() {
					choices = append(choices, []string{variant.Name})
				}
				for _, variants := range choices {
					program, err := ruleset.Compile(variants...)
					if err != nil {
						t.Fatal(err)
					}
					result := run(t, program, fuzz.Options{Games: *games, Jobs: 1})
					if result.Games != *games || result.Compared < min(*games, 200) || result.Decisions == 0 {
						t.Errorf("under %v: %d games, %d compared, %d decisions",
							variants, result.Games, result.Compared, result.Decisions)
					}
					for _, failure := range result.Failures {
						t.Errorf("under %v: %s: %s\n%s", variants, failure.Invariant, failure.Message, failure.Scenario)
					}
				}
			})
		}
	}
}
