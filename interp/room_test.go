package interp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/decklist"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/interp/tree"
)

// swarm outgrows its room in an effect, in a trigger, and in what only a reader works out: a
// continuous effect, an invariant, a measure and the conditions of an action that is never offered.
const swarm = `game "Swarm"
use drawing
kind bug { size: int, var spots: list of int }
zone field per player, public, in play
card "Ant": bug { size 1 }
card "Bee": bug { size 2 }
card "Queen": bug {
  size 3
  self gets size += count(values(1..(3 * count(self.spots)), it))
}
deck hive { field: "Queen"; deck: 4 "Ant", 4 "Bee" }
param extras: list of int = [1]
var rolls: list of int
menu main
menu never
action breed at main { repeat random(1..90) { create "Ant" into you.field } }
action roll at main { repeat random(1..12) { rolls += random(1..6) }; you.score += last(rolls) }
action spot at main { repeat 5 { first(your "Queen").spots += 1 } }
action forage at main { draw 1; you.score += sum(bug in you.hand, it.size) }
action boast at never { require count(values(1..(9 * count(rolls)), it)) % 2 == 0 }
always crowding { on forage at once { repeat count(rolls) { create "Bee" into first(seats).field } } }
invariant listed = count(values(1..(5 * count(rolls)), it)) >= 0
measure spread = count(values(1..(2 * count(bug)), it))
phase game {
  for p in seats { shuffle p.deck; p.score += sum(extras, it) }
  repeat 4 { for p in seats { ask p for main } }
}
`

// inBothRooms compiles a game to start in the smallest room, and in one that it never outgrows.
func inBothRooms(t *testing.T, source string) (small, large *dsl.Program) {
	return compile(t, source+"limit objects 1\nlimit list 1\n"), compile(t, source+"limit objects 4096\nlimit list 4096\n")
}

// probes are the calls that can be the first to outgrow a game's room.
var probes = map[string]func(t *testing.T, g *interp.Game, seed uint64) any{
	"view": func(t *testing.T, g *interp.Game, _ uint64) any { return look(t, g, interp.Seat(0)) },
	"why": func(t *testing.T, g *interp.Game, _ uint64) any {
		lines, err := g.WhyStat(interp.Judge, "Queen", "size")
		must(t, err)
		return append(lines, g.Why(interp.Judge, -1)...)
	},
	"why not": func(t *testing.T, g *interp.Game, _ uint64) any {
		lines, err := g.WhyNot(0, "boast", nil)
		must(t, err)
		return lines
	},
	"eval": func(t *testing.T, g *interp.Game, _ uint64) any {
		value, err := g.Eval("count(values(1..(40 + count(bug)), it))")
		must(t, err)
		return value
	},
	"do and undo": func(t *testing.T, g *interp.Game, _ uint64) any {
		must(t, g.Do(`repeat 70 { create "Bee" into p2.field }`))
		must(t, g.Add(`card "Wasp": bug { size 4 }`))
		changed := look(t, g, interp.Judge)
		must(t, g.Undo())
		must(t, g.Undo())
		return changed
	},
	"bots": func(t *testing.T, g *interp.Game, seed uint64) any {
		bot, err := interp.NewBot([]string{"greedy", "mcts:12"}[seed%2])
		must(t, err)
		return bot.Moves(g, seed)
	},
	"a sample of a sample": func(t *testing.T, g *interp.Game, seed uint64) any {
		for seat := range 2 {
			var err error
			g, err = g.Sample(seat, seed)
			must(t, err)
			playOn(t, g, seed, 2, nil)
		}
		return look(t, g, interp.Judge)
	},
	"save": func(t *testing.T, g *interp.Game, _ uint64) any {
		data, err := g.Save()
		must(t, err)
		var save struct{ Steps any }
		must(t, json.Unmarshal(data, &save))
		loaded, err := interp.Load(data)
		must(t, err)
		return []any{save, look(t, loaded, interp.Judge)}
	},
	"record": func(t *testing.T, g *interp.Game, _ uint64) any {
		text, err := g.Record("again")
		must(t, err)
		return text
	},
}

func TestAGameThatGrowsIsTheSameAsInTheLargestRoom(t *testing.T) {
	small, large := inBothRooms(t, swarm)
	for name, probe := range probes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(4) {
				course := func(program *dsl.Program) (seen []any) {
					game := start(t, program, interp.Setup{Seed: seed})
					earlier, random := game.Clone(), rand.New(rand.NewPCG(seed, 1))
					for step := uint64(0); !game.Over(); step++ {
						if step%4 == seed {
							seen = append(seen, probe(t, game, seed))
						}
						must(t, game.Choose(random.IntN(len(game.Decision().Options))))
					}
					return append(seen, look(t, game, interp.Judge), look(t, earlier, interp.Judge))
				}
				if diff := cmp.Diff(course(large), course(small)); diff != "" {
					t.Fatalf("seed %d:\n%s", seed, diff)
				}
			}
		})
	}
}

func TestABatchDoesNotDependOnRoom(t *testing.T) {
	small, large := inBothRooms(t, swarm)
	for bot, games := range map[string]int{"random": 40, "greedy": 3} {
		batch := func(program *dsl.Program, jobs int) string {
			result, err := sim.Run(context.Background(), program, sim.Options{Games: games, Jobs: jobs, Bots: []string{bot}})
			must(t, err)
			if result.Finished != games {
				t.Fatalf("%d of %d games have finished: %v", result.Finished, games, result.Failures)
			}
			result.Settings.Sources = ""
			text, err := json.MarshalIndent(result, "", " ")
			must(t, err)
			return string(text)
		}
		want := batch(large, 1)
		for _, jobs := range []int{1, 3} {
			if diff := cmp.Diff(want, batch(small, jobs)); diff != "" {
				t.Errorf("%s, %d jobs:\n%s", bot, jobs, diff)
			}
		}
		opened := func(program *dsl.Program) sight {
			game, err := sim.Replay(program, sim.Options{Bots: []string{bot}}, 2)
			must(t, err)
			return look(t, game, interp.Judge)
		}
		if diff := cmp.Diff(opened(large), opened(small)); diff != "" {
			t.Errorf("%s, one game:\n%s", bot, diff)
		}
	}
}

func TestATreeGrows(t *testing.T) {
	program := compile(t, `game "G"
		zone pile shared, public
		card "A": card
		phase game {
			let you = first(seats)
			repeat 100 * (choose 0..3) { create "A" into pile }
			you.score = count(pile)
		}`)
	result, err := tree.Walk(context.Background(), program, tree.Options{})
	must(t, err)
	if result.Terminals != 4 || result.UniformScores[0] != 150 {
		t.Errorf("got %+v, want 4 terminals and a mean of 150", result)
	}
}

func TestTheSetUpGrows(t *testing.T) {
	small, _ := inBothRooms(t, swarm+`deck big { deck: 300 "Ant" }
		legal deck slim "at most 400 cards" = count(values(you.deck, 1)) <= 400
	`)
	long := map[string]string{"extras": strings.Repeat("2,", 999) + "2"}
	game := start(t, small, interp.Setup{Decks: []string{"big"}, Params: long})
	if got := game.Result().Scores[0]; got != 2000 {
		t.Errorf("1,000 extras of 2 give %d", got)
	}
	for cards, want := range map[int]int{400: 0, 401: 1} {
		list, err := decklist.Read(small, "list.txt", fmt.Appendf(nil, "deck:\n%d Ant\n", cards))
		must(t, err)
		broken, err := list.BrokenRules(small, interp.Setup{})
		must(t, err)
		if len(broken) != want {
			t.Errorf("%d cards break %q", cards, broken)
		}
	}
}

func TestAPickFromAHugePool(t *testing.T) {
	const source = `game "Pool"
		kind minion { cost: int }
		zone board shared, public
		menu main
		action summon at main {
			create random(definitions(minion) where it.cost > 0) into board
			says "{newest(board)} comes"
		}
		phase game { repeat 3 { ask first(seats) for main }; first(seats).score = count(board) }
	`
	cards := times(30, "card \"Minion %d {n}\" for n in 1..1000: minion { cost n - 1 }\n")
	game := start(t, compile(t, source+cards), interp.Setup{})
	must(t, game.Fix("Minion 30 1000"))
	choose(t, game, "summon", "summon", "summon")
	if log := logOf(game); game.Result().Scores[0] != 3 || !strings.Contains(log, "Minion 30 1000") {
		t.Errorf("the scores are %v after:\n%s", game.Result().Scores, log)
	}
	sameGame(t, "the loaded game", look(t, game, interp.Judge), saveAndLoad(t, game))
}

// This game has no spare room, so the second cards take the slots of the first.
func TestANewCardIsNotInAnOldSet(t *testing.T) {
	game := start(t, compile(t, `game "G"
		zone pile shared, public
		kind k
		card "A{n}" for n in 1..3: k
		phase game {
			for d in definitions(k) { create d into pile }
			let old = k in pile
			delete each old
			for d in definitions(k) { create d into pile }
			first(seats).score = count(old)
		}`), interp.Setup{})
	if got := game.Result().Scores[0]; got != 0 {
		t.Errorf("the set of deleted cards has %d members", got)
	}
}
