package interp_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func compile(t *testing.T, source string) *dsl.Program {
	t.Helper()
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: source}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func start(t *testing.T, program *dsl.Program, setup interp.Setup) *interp.Game {
	t.Helper()
	game, err := interp.New(program, setup)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// option finds the first option whose text starts with the given words.
func option(t *testing.T, game *interp.Game, words string) int {
	t.Helper()
	options := game.Decision().Options
	i := slices.IndexFunc(options, func(o interp.Option) bool { return strings.HasPrefix(o.Text, words) })
	if i < 0 {
		t.Fatalf("there is no option %q in %v", words, options)
	}
	return i
}

func choose(t *testing.T, game *interp.Game, answers ...string) {
	t.Helper()
	for _, words := range answers {
		if err := game.Choose(option(t, game, words)); err != nil {
			t.Fatal(err)
		}
	}
}

// sight is all that the API tells one viewer.
type sight struct {
	View     interp.View
	Log      []interp.LogLine
	Decision interp.Decision
	Result   interp.Result
}

func look(t *testing.T, game *interp.Game, viewer interp.Viewer) sight {
	t.Helper()
	view, err := game.View(viewer)
	if err != nil {
		t.Fatal(err)
	}
	seen := sight{View: view, Result: game.Result()}
	seen.Log = game.Log(viewer, 0)
	if decision := game.Decision(); viewer == interp.Judge || viewer == interp.Seat(decision.Seat) {
		seen.Decision = decision
	}
	return seen
}

// playOn makes up to n random choices, and calls between, if given, before each.
func playOn(t *testing.T, game *interp.Game, seed uint64, n int, between func()) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for ; n > 0 && !game.Over(); n-- {
		if between != nil {
			between()
		}
		if err := game.Choose(random.IntN(len(game.Decision().Options))); err != nil {
			t.Fatal(err)
		}
	}
}

func forShippedGames(t *testing.T, test func(*testing.T, *dsl.Program)) {
	root := os.DirFS("..")
	for _, dir := range []string{"rulesets/gate-ruler", "examples/hearts"} {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			test(t, compileDir(t, root, dir))
		})
	}
}

func compileDir(t *testing.T, fsys fs.FS, dir string) *dsl.Program {
	files, err := dsl.ReadDir(fsys, dir)
	if err != nil {
		t.Fatal(err)
	}
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestASeedFixesTheGame(t *testing.T) {
	forShippedGames(t, func(t *testing.T, program *dsl.Program) {
		recompiled, err := program.Ruleset().With().Compile()
		if err != nil {
			t.Fatal(err)
		}
		play := func(program *dsl.Program, seed uint64) sight {
			game := start(t, program, interp.Setup{Seed: seed})
			playOn(t, game, 1, 300, nil)
			return look(t, game, interp.Judge)
		}
		if diff := cmp.Diff(play(program, 7), play(recompiled, 7)); diff != "" {
			t.Errorf("one seed gave two games:\n%s", diff)
		}
		if cmp.Equal(play(program, 7), play(program, 8)) {
			t.Error("two seeds gave one game")
		}
	})
}

func TestACloneIsIdenticalAndIndependent(t *testing.T) {
	forShippedGames(t, func(t *testing.T, program *dsl.Program) {
		for seed := range uint64(8) {
			game := start(t, program, interp.Setup{Seed: seed})
			playOn(t, game, seed, int(seed)*7, nil)
			twin, stray := game.Clone(), game.Clone()
			playOn(t, game, 1, 100, nil)
			playOn(t, stray, 2, 100, nil)
			playOn(t, twin, 1, 100, nil)
			playOn(t, stray, 3, 100, nil)
			if diff := cmp.Diff(look(t, game, interp.Judge), look(t, twin, interp.Judge)); diff != "" {
				t.Fatalf("seed %d (-game +clone):\n%s", seed, diff)
			}
		}
	})
}

func TestLookingChangesNothing(t *testing.T) {
	forShippedGames(t, func(t *testing.T, program *dsl.Program) {
		watched, alone := start(t, program, interp.Setup{Seed: 3}), start(t, program, interp.Setup{Seed: 3})
		var log []interp.LogLine
		mark := 0
		readOn := func() {
			var lines []interp.LogLine
			lines, mark = watched.Log(interp.Judge, mark), watched.Steps()+1
			log = append(log, lines...)
		}
		playOn(t, watched, 1, 120, func() { look(t, watched, interp.Judge); readOn() })
		playOn(t, alone, 1, 120, nil)
		readOn()
		want := look(t, alone, interp.Judge)
		if diff := cmp.Diff(want, look(t, watched, interp.Judge)); diff != "" {
			t.Errorf("(-alone +watched):\n%s", diff)
		}
		if diff := cmp.Diff(want.Log, log); diff != "" {
			t.Errorf("the log (-whole +read in parts):\n%s", diff)
		}
	})
}

const auction = `game "Auction"
players 2..3
enum pace { slow, quick aka ja "速い" }
param prize: int = 3 from 1..9
param doubled: bool
param speed: pace = slow
param extras: list of int = []
zone pile per player, public
card "Coin": card
rule "7" "Two coins."
legal deck small "a deck has at most two coins" = count(you.pile) <= 2
legal deck not_three "a deck never has three coins" = count(you.pile) != 3
deck one { pile: "Coin" }
deck two { pile: 2 "Coin" }
deck three { pile: 3 "Coin" }
decks one, two
menu bidding
action take at bidding { you.score += prize * (1 + number(doubled)) + 100 * number(speed) + 1000 * sum(extras, it) }
phase game { for p in seats { ask p for bidding or pass; p.score += 10 * count(p.pile) } }
`

func TestSetup(t *testing.T) {
	program := compile(t, auction)
	for name, test := range map[string]struct {
		setup interp.Setup
		want  interp.Result
	}{
		"defaults":   {interp.Setup{}, interp.Result{Scores: []int{113, 123}, Winners: []int{1}}},
		"decks":      {interp.Setup{Decks: []string{"two", "one"}}, interp.Result{Scores: []int{123, 113}, Winners: []int{0}}},
		"a draw":     {interp.Setup{Decks: []string{"two"}}, interp.Result{Scores: []int{123, 123}}},
		"more seats": {interp.Setup{Players: 3, Decks: []string{"two", "one", "two"}}, interp.Result{Scores: []int{123, 113, 123}, Winners: []int{0, 2}}},
		"parameters": {
			interp.Setup{Params: map[string]string{"prize": "４", "doubled": "true", "speed": "速い", "extras": "1, 2"}},
			interp.Result{Scores: []int{3218, 3228}, Winners: []int{1}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			game := start(t, program, test.setup)
			for !game.Over() {
				choose(t, game, "take")
			}
			if diff := cmp.Diff(test.want, game.Result()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestBadSettings(t *testing.T) {
	program := compile(t, auction)
	set := func(name, value string) interp.Setup { return interp.Setup{Params: map[string]string{name: value}} }
	for want, setup := range map[string]interp.Setup{
		"2 to 3 players, not 4":      {Players: 4},
		"2 to 3 players, not -1":     {Players: -1},
		"3 decks for 2 players":      {Players: 2, Decks: []string{"one", "one", "one"}},
		"did you mean 'three'?":      {Decks: []string{"thre"}},
		"did you mean 'prize'?":      set("price", "1"),
		"from 1 to 9, not '10'":      set("prize", "10"),
		"from 1 to 9, not ''":        set("prize", ""),
		"the choices are false, tru": set("doubled", "perhaps"),
		"did you mean 'quick'?":      set("speed", "quik"),
		"at most 4096 values":        set("extras", strings.Repeat("1,", 4096)+"1"),
	} {
		_, err := interp.New(program, setup)
		if setting := new(dsl.SettingError); !errors.As(err, &setting) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want a SettingError with %q", setup, err, want)
		}
	}
}

func TestAnIllegalDeckListsEveryBrokenRule(t *testing.T) {
	_, err := interp.New(compile(t, auction), interp.Setup{Decks: []string{"one", "three"}})
	illegal := new(dsl.DeckError)
	if !errors.As(err, &illegal) {
		t.Fatalf("got %v, want a DeckError", err)
	}
	want := []string{
		"p2's deck 'three' is illegal: a deck has at most two coins (7)",
		"p2's deck 'three' is illegal: a deck never has three coins",
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(illegal.Problems))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBadChoices(t *testing.T) {
	game := start(t, compile(t, auction), interp.Setup{})
	before := look(t, game, interp.Judge)
	for _, n := range []int{-1, 2} {
		if err := game.Choose(n); !errors.Is(err, interp.ErrNoOption) {
			t.Errorf("option %d: got %v, want ErrNoOption", n, err)
		}
	}
	if diff := cmp.Diff(before, look(t, game, interp.Judge)); diff != "" {
		t.Errorf("the game changed:\n%s", diff)
	}
	choose(t, game, "pass", "pass")
	if err := game.Choose(0); !errors.Is(err, interp.ErrOver) || len(game.Decision().Options) > 0 {
		t.Errorf("after the end: got %v and %v", err, game.Decision())
	}
}

func TestALogFromAStepOutOfRange(t *testing.T) {
	game := start(t, compile(t, auction), interp.Setup{})
	choose(t, game, "take")
	all := game.Log(interp.Judge, 0)
	early := game.Log(interp.Judge, -1)
	late := game.Log(interp.Judge, game.Steps()+1)
	if len(all) == 0 || !cmp.Equal(all, early) || len(late) > 0 {
		t.Errorf("from 0: %v; from -1: %v; from beyond the end: %v", all, early, late)
	}
}

// Each of six orders should come 100 times in 600; 60 is more than four standard deviations off.
func TestShufflesAreFair(t *testing.T) {
	program := compile(t, `game "Shuffle"
zone pack shared, hidden, ordered
kind piece { n: int }
card "{k}" for k in 1..3: piece { n k }
phase game {
  pack: "1", "2", "3"
  shuffle pack
  for c in in_order(piece in pack) { first(seats).score = first(seats).score * 10 + c.n }
}`)
	counts := map[int]int{}
	for seed := range uint64(600) {
		counts[start(t, program, interp.Setup{Seed: seed}).Result().Scores[0]]++
	}
	for _, order := range []int{123, 132, 213, 231, 312, 321} {
		if counts[order] < 60 || counts[order] > 140 {
			t.Errorf("the order %d came %d times in 600", order, counts[order])
		}
	}
}
