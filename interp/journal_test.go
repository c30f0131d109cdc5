package interp_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

// darts never ends. `ponder` asks in the middle of its effect, and `riffle` needs a whole deck's order.
const darts = `game "Darts"
use drawing
param handicap: int = 0 from 0..9
extend player { var points: int }
kind dart { worth: int }
zone board per player, public, in play
menu main "What now?"

event gain n: int for p: player { says "{p} gains {n}"; p.points += n }
action throw d: dart in you.hand at main { move d to you.board; gain d.worth for you }
action take at main { draw 1 }
action gamble at main { gain random(1..6) for you }
action ponder at main {
  gain 1 for you
  draw 1
  gain (choose 1..3) for you
}
action riffle at main { for c in in_order(you.deck) { says "{c} is next" } }
phase game {
  for p in players { shuffle p.deck; p.points = handicap }
  while true { for p in players { ask p for main or pass } }
}

card "Brass": dart { worth 2 }
card "Steel" aka ja "鋼": dart { worth 5 }
card "Gold": dart { worth 9 }
deck box { hand: "Steel"; deck: 6 "Brass", 3 "Steel", "Gold" }
decks box

variant generous { override event gain n: int for p: player { p.points += 2 * n } }
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func dartsAfter(t *testing.T, moves ...string) *interp.Game {
	t.Helper()
	game := start(t, compile(t, darts), interp.Setup{Seed: 3})
	choose(t, game, moves...)
	return game
}

func sameGame(t *testing.T, what string, want sight, got *interp.Game) {
	t.Helper()
	if diff := cmp.Diff(want, look(t, got, interp.Judge)); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func saveAndLoad(t *testing.T, game *interp.Game) *interp.Game {
	t.Helper()
	data, err := game.Save()
	must(t, err)
	loaded, err := interp.Load(data)
	must(t, err)
	return loaded
}

func TestUndoAndLoadGiveTheSameGame(t *testing.T) {
	forBuiltInGames(t, func(t *testing.T, program *dsl.Program) {
		// The model is a game that is never undone or loaded.
		model, game := start(t, program, interp.Setup{Seed: 11}), start(t, program, interp.Setup{Seed: 11})
		random := rand.New(rand.NewPCG(5, 0))
		loadAt := len(program.Title()) % 25 // loading compiles, so it is too slow for every decision
		var choices []int
		for len(choices) < 80 && !model.Over() {
			choice := random.IntN(len(model.Decision().Options))
			choices = append(choices, choice)
			must(t, errors.Join(model.Choose(choice), game.Choose(choice)))
			back := 1
			if random.IntN(20) == 0 {
				back += random.IntN(min(len(choices), 30))
			}
			for range back {
				must(t, game.Undo())
			}
			for _, again := range choices[len(choices)-back:] {
				must(t, game.Choose(again))
			}
			if len(choices)%25 == loadAt || model.Over() {
				game = saveAndLoad(t, game)
			}
			if want, got := look(t, model, interp.Judge), look(t, game, interp.Judge); !reflect.DeepEqual(want, got) {
				t.Fatalf("at decision %d (-want +got):\n%s", len(choices), cmp.Diff(want, got))
			}
			if diff := cmp.Diff(model.Why(interp.Judge, -1), game.Why(interp.Judge, -1)); diff != "" {
				t.Fatalf("why, at decision %d (-want +got):\n%s", len(choices), diff)
			}
		}
	})
}

// HC-23.
func TestUndoDropsAHalfRunEffect(t *testing.T) {
	game := dartsAfter(t)
	before := look(t, game, interp.Judge)
	choose(t, game, "ponder")
	asked := look(t, game, interp.Judge)
	wantValue(t, game, "p1.points", "1")
	choose(t, game, "3")
	must(t, game.Undo())
	sameGame(t, "back at the question", asked, game)
	must(t, game.Undo())
	sameGame(t, "back at the menu", before, game)
	if err := game.Undo(); !errors.Is(err, interp.ErrNothingToUndo) || game.Steps() != 0 {
		t.Errorf("at the start: got %v after %d steps", err, game.Steps())
	}
}

func TestUndoLeavesAClonesPastAlone(t *testing.T) {
	game := dartsAfter(t)
	playOn(t, game, 1, 45, nil)
	clone := game.Clone()
	want := look(t, clone, interp.Judge)
	for range 30 {
		must(t, game.Undo())
	}
	playOn(t, game, 2, 30, nil)
	sameGame(t, "the clone", want, clone)

	want, clone = look(t, game, interp.Judge), game.Clone()
	for range 30 {
		must(t, clone.Undo())
	}
	playOn(t, clone, 3, 30, nil)
	sameGame(t, "the original", want, game)
}

func TestASampleHasNoPast(t *testing.T) {
	game := sample(t, dartsAfter(t, "take"), 1, 1)
	want := look(t, game, interp.Judge)
	choose(t, game, "take")
	must(t, game.Undo())
	sameGame(t, "after an undo", want, game)
	if _, err := game.Save(); err == nil || game.Undo() == nil || game.Do("p1.points = 1") == nil {
		t.Error("a sample reaches the true game's past")
	}
}

func TestReloadKeepsTheGame(t *testing.T) {
	game := dartsAfter(t, "throw Steel", "take", "gamble", "riffle")
	must(t, game.Do("p1.points = 100; gain 1 for p1"))
	before := look(t, game, interp.Judge)
	// The options come in another order, and the first card is another.
	edited := strings.NewReplacer("worth 5", "worth 7", `card "Brass"`, `card "Tin": dart {}`+"\n"+`card "Brass"`,
		"action take", "action doze at main {}\naction take").Replace(darts)
	reloaded, err := game.Reload(compile(t, edited))
	must(t, err)
	want := strings.Replace(logOf(game), "p1 gains 5", "p1 gains 7", 1)
	if diff := cmp.Diff(want, logOf(reloaded)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	sameGame(t, "the original", before, game)
}

func logOf(game *interp.Game) string {
	lines := game.Log(interp.Judge, 0)
	return strings.Join(indented(lines), "\n")
}

func TestReloadSaysWhereItDiverges(t *testing.T) {
	game := dartsAfter(t, "pass")
	must(t, game.Fix("6"))
	choose(t, game, "gamble", "throw Steel", "riffle")
	must(t, game.Do(`p1.hand: "Gold"`))
	for _, c := range []struct {
		old, new string
		step     int
		reason   string
	}{
		{`hand: "Steel"`, `hand: "Brass"`, 4, "(p1: throw Steel): this is not offered: p1 has the options: "},
		{"1..6", "1..4", 3, "chance gave '6' here, but now chance has the options: 1; 2; 3; 4"},
		{"random(1..6)", "6", 3, "no longer asked"},
		{"gain d.worth", "gain random(1..2)", 4, "chance is asked once more"},
		{"gain d.worth", "gain 1 / handicap", 4, "division by zero"},
		{`6 "Brass"`, `5 "Brass"`, 5, "not as many"},
		{"Gold", "Silver", 6, "Gold"},
		{"p.points = handicap", "p.points = random(1..2)", 0, "at its start"},
	} {
		_, err := game.Reload(compile(t, strings.ReplaceAll(darts, c.old, c.new)))
		var diverged *interp.DivergedError
		if !errors.As(err, &diverged) || diverged.Step != c.step || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("with %s: got %v, want step %d and %q", c.new, err, c.step, c.reason)
		} else if c.step > 0 && diverged.Game.Steps() != c.step-1 {
			t.Errorf("with %s: the game has %d steps, want %d", c.new, diverged.Game.Steps(), c.step-1)
		}
	}
}

// BenchmarkLateInAGame reports what undo and why cost at decision 2,000, over their cost at 200.
func BenchmarkLateInAGame(b *testing.B) {
	files, err := dsl.ReadDir(rulesets.Files, "dimension-zero")
	must(b, err)
	program, err := dsl.Parse(files...).Compile()
	must(b, err)
	// A run of undos meets every distance from a checkpoint, and many sorts of decision.
	const run = 100
	setup, choices := longGame(b, program, 2000+run/2)
	var games [2]*interp.Game
	for i, decision := range []int{200, 2000} {
		games[i], err = interp.New(program, setup)
		must(b, err)
		for _, choice := range choices[:decision-run/2] {
			must(b, games[i].Choose(choice))
		}
	}
	// The best run of each counts, since one interruption outweighs a run of whys.
	undo, why := [2]time.Duration{time.Hour, time.Hour}, [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, game := range games {
			for _, choice := range choices[game.Steps():][:run] {
				must(b, game.Choose(choice))
			}
			var undoing, explaining time.Duration
			for range run {
				began := time.Now()
				game.Why(interp.Seat(0), -1)
				explained := time.Now()
				must(b, game.Undo())
				explaining, undoing = explaining+explained.Sub(began), undoing+time.Since(explained)
			}
			undo[i], why[i] = min(undo[i], undoing), min(why[i], explaining)
		}
	}
	b.ReportMetric(float64(undo[1])/run, "ns/undo")
	b.ReportMetric(float64(why[1])/run, "ns/why")
	b.ReportMetric(float64(undo[1])/float64(undo[0]), "undo-ratio")
	b.ReportMetric(float64(why[1])/float64(why[0]), "why-ratio")
}

// longGame finds a random game that lasts.
func longGame(b *testing.B, program *dsl.Program, decisions int) (setup interp.Setup, choices []int) {
	for setup.Seed = range uint64(50) {
		game, err := interp.New(program, setup)
		must(b, err)
		random := rand.New(rand.NewPCG(setup.Seed, 0))
		for choices = nil; !game.Over(); {
			choices = append(choices, random.IntN(len(game.Decision().Options)))
			if must(b, game.Choose(choices[len(choices)-1])); len(choices) == decisions {
				return setup, choices
			}
		}
	}
	b.Fatalf("no game of %s lasts %d decisions", program.Title(), decisions)
	return setup, nil
}
