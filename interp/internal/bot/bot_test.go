package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp/internal/vm"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"random": "random", "greedy": "greedy", "mcts": "mcts:100", "mcts:7": "mcts:7",
		"gredy": "did you mean 'greedy'?", "": "there is no bot ''", "greedy:5": "takes no number",
		"mcts:": "from 1 to", "mcts:0": "from 1 to", "mcts:5s": "from 1 to", "mcts:100001": "from 1 to 100000",
	} {
		if spec, err := Parse(text, nil); err == nil && spec.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, %v; want %q", text, spec, err, want)
		}
	}
}

func TestRandomAndForcedMovesCostNothing(t *testing.T) {
	open := start(t, compile(t, "game \"Open\"\nphase game { let n = choose 1..9 by first(seats) }"), 1)
	forced := start(t, compile(t, "game \"Forced\"\nmenu turn\naction go at turn { }\nphase game { ask first(seats) for turn }"), 1)
	for g, spec := range map[*game]Spec{open: {}, forced: mcts50} {
		b, random := New(spec), vm.Generator(1, 1)
		twin := random
		allocations := testing.AllocsPerRun(20, func() {
			if got, want := roomy(b.Choose(g.Machine, &random)), vm.Below(twin.Uint64(), g.Decision().Options); got != want {
				t.Errorf("%v takes %d, want %d", spec, got, want)
			}
		})
		if allocations != 0 || b.search != nil {
			t.Errorf("%v has searched, or allocated %v times", spec, allocations)
		}
	}
}

const army = `game "Army"
players 2
limit objects 256
zone field per player, public, in play
kind unit { var busy: bool }
card "Scout": unit
card "Wall": unit { forbid attack with self }
menu attacks
menu blocks
action attack with u: your unit at attacks { require not u.busy; u.busy = true; you.score += 1 }
action block attacker: enemy unit with u: your unit at blocks {
  require not u.busy and not attacker.busy
  u.busy = true; attacker.busy = true; you.score += 1
}
def me = first(seats)
phase game { %s }`

func TestBotsAnswerWithinTheirBudgets(t *testing.T) {
	for _, test := range []struct{ name, play, want string }{
		{"15 of 16 may not attack", `me.field: "Scout"; repeat 15 { me.field: "Wall" }; while ask me for attacks or done {}`, "attack with Scout"},
		{"70 to block", `for p in seats { repeat 70 { p.field: "Scout" } }; while ask me for blocks or done {}`, "block Scout"},
		{"10,000 numbers", `me.score = choose 1..10000 by me`, ""},
		{"no end", `while true { let n = choose 1..2 by me }`, ""},
		{"a rule that fails", `choose by me { "divide" { me.score = 1 / me.score }; "stop" { } }`, "stop"},
	} {
		g := start(t, compile(t, fmt.Sprintf(army, test.play)), 1)
		for spec, budget := range map[Spec]int{
			greedy:                     greedySteps + maxAnswers*greedySamples*(2+maxLookAhead),
			{Kind: MCTS, Playouts: 20}: 20 * maxPlayout,
		} {
			b := New(spec)
			if got := g.move(b, 1); !strings.HasPrefix(got, test.want) || b.steps == 0 || b.steps > budget {
				t.Errorf("%s: %v takes %q in %d steps; want %q in at most %d", test.name, spec, got, b.steps, test.want, budget)
			}
		}
	}
}

func TestPlayoutsAreCountedAndCopiesFolded(t *testing.T) {
	g := start(t, compile(t, `game "Copies"
zone hand per player, private
card "Ant": card
card "Bee": card
card "Cat": card
phase game {
  first(seats).hand: "Ant", "Bee", "Ant", "Cat", "Ant"
  let c = choose a first(seats).hand by first(seats)
}`), 1)
	for _, playouts := range []int{1, 2, 7, 50, 333} {
		moves, tries := roomy(New(Spec{Kind: MCTS, Playouts: playouts}).Search(g.Machine, 1)), 0
		for _, move := range moves {
			tries += move.Tries
		}
		if len(moves) != 3 || tries > playouts || tries < playouts-1 {
			t.Errorf("mcts:%d tries %d options %d times, want 3 options", playouts, len(moves), tries)
		}
	}
}

func TestAUsedBotMovesAsANewOneAndChangesNothing(t *testing.T) {
	program := builtIn(t, "kona-spiel")
	for _, spec := range allKinds[1:] {
		used, g, untouched := New(spec), start(t, program, 1), start(t, program, 1)
		used.History = &g.history
		for step := range uint64(40) {
			fresh := New(spec)
			fresh.History = &untouched.history
			moves := thoughts(used, g.Machine, step)
			if diff := cmp.Diff(thoughts(fresh, untouched.Clone(), step), moves); diff != "" {
				t.Fatalf("%v, decision %d:\n%s", spec, step, diff)
			}
			g.take(moves[0].Option)
			untouched.take(moves[0].Option)
		}
	}
}

// Whoever takes the last stone wins, so the move is to leave a multiple of four. The pile is in a
// register, and only the log tells it.
func TestMCTSExpectsTheBestReply(t *testing.T) {
	program := compile(t, `game "Stones"
players 2
phase game {
  var left = 12
  var p = first(seats)
  while true {
    left -= choose 1..min(left, 3) by p
    says "{left} are left"
    if left == 0 { end_game for [p] }
    p = next(p)
  }
}`)
	for taken, want := range map[string]string{"1": "3", "2": "2", "3": "1"} {
		if got := start(t, program, 1).say(taken).move(New(Spec{Kind: MCTS, Playouts: 2000}), 1); got != want {
			t.Errorf("after %s it takes %s, want %s", taken, got, want)
		}
	}
}

func TestBotsPlayForTheirOwnResult(t *testing.T) {
	for want, options := range map[string]string{
		"lose little": `"lose much" { me.score = -2 }; "lose little" { me.score = -1 }`,
		"win much":    `"win little" { me.score = 1 }; "win much" { me.score = 5; next(me).score = 4 }`,
		"win":         `"lose rich" { me.score = 9; end_game for [next(me)] }; "win" { end_game for [me] }`,
		"draw":        `"lose" { end_game for [next(me)] }; "draw" { end_game for [] }`,
	} {
		g := start(t, compile(t, "game \"Results\"\nplayers 3\ndef me = last(seats)\nphase game { choose by me { "+options+" } }"), 1)
		for _, spec := range allKinds[1:] {
			for seed := range uint64(4) {
				if got := g.move(New(spec), seed); got != want {
					t.Errorf("%v takes %q, want %q", spec, got, want)
				}
			}
		}
	}
}

func TestGreedyLooksPastQuestionsAndTheStack(t *testing.T) {
	program := compile(t, `game "Stacked"
players 2
use turns, priority, playing
extend player { var gold: int }
override def evaluation(p: player): int = p.gold
action beg at priority { require empty(stack); you.gold += 1 }
action dig where_to: 1..2 with depth: 1..5 at priority {
  require empty(stack)
  queue "digging" { you.gold += if where_to == 2 and depth == 4 then 3 else -1 }
}
override phase turn { priority }`)
	g, b := start(t, program, 1), New(greedy)
	for _, want := range []string{"dig 2", "4"} {
		if got := g.move(b, 1); got != want {
			t.Fatalf("greedy takes %q, want %q", got, want)
		}
		g.say(want)
	}
}

func TestALosingBotDoesNotStallForEver(t *testing.T) {
	g, b := start(t, compile(t, `game "Doomed"
players 2
override def evaluation(p: player): int = 5
menu turn
action fidget n: 1..30 at turn { }
phase game {
  while ask first(seats) for turn or pass {}
  end_game for [last(seats)]
}`), 1), New(mcts50)
	for step := uint64(0); g.Status() == vm.Deciding; step++ {
		if g.say(g.move(b, step)); step > 10 {
			t.Fatal("it still fidgets")
		}
	}
}

func TestBotsBeatRandom(t *testing.T) {
	gateRuler, hearts := builtIn(t, "gate-ruler"), builtIn(t, "hearts")
	for spec, games := range map[Spec]int{greedy: 10, mcts50: 5} {
		if wins, _ := match(t, gateRuler, spec, Spec{}, games); wins*5 < games*4 {
			t.Errorf("%v wins %d of %d games of Gate Ruler", spec, wins, games)
		}
	}
	// A random seat scores about 19.5, with a standard error of 1.1 over so many games.
	const games = 40
	if _, score := match(t, hearts, mcts50, Spec{}, games); score < 22*games {
		t.Errorf("mcts:50 scores %d in %d games of Hearts", score, games)
	}
}
