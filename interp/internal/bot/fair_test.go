package bot

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

var allKinds = []Spec{{}, greedy, {Kind: MCTS, Playouts: 8}}

// thoughts is all that a bot has made of a position, so that the smallest leak shows.
func thoughts(b *Bot, m *vm.Machine, seed uint64) []Move {
	return slices.Clone(roomy(b.Search(m, seed)))
}

func forCardGames(t *testing.T, test func(*testing.T, *dsl.Program)) {
	for _, game := range [][]string{{"gate-ruler"}, {"ange-unite"}, {"kona-spiel"}, {"dimension-zero"}, {"initiative-deck", "poker"}, {"duel"}, {"hearts"}, {"leduc"}} {
		t.Run(game[0], func(t *testing.T) {
			t.Parallel()
			test(t, builtIn(t, game[0], game[1:]...))
		})
	}
}

// mixUp swaps many pairs of the cards that a player has not seen, and counts them.
func mixUp(m *vm.Machine, player int, seed uint64) (swaps int) {
	random, unseen := vm.Generator(seed, 0), sample.Unseen(nil, m, player)
	for _, a := range unseen {
		if b := unseen[vm.Below(random.Uint64(), len(unseen))]; sample.Swappable(m, a, b) {
			sample.Swap(m, a, b)
			swaps++
		}
	}
	return swaps
}

func TestUnseenCardsAndComingChanceNeverChangeAMove(t *testing.T) {
	forCardGames(t, func(t *testing.T, program *dsl.Program) {
		const positions = 30
		for seed, compared := uint64(0), 0; compared < positions; seed++ {
			g, random := start(t, program, seed), vm.Generator(seed, 1)
			for step := uint64(0); g.Status() == vm.Deciding && compared < positions; step++ {
				twin := g.Clone()
				if twin.Seed(step, 7); g.Decision().Options > 1 && vm.Below(random.Uint64(), 6) == 0 && mixUp(twin, g.Decision().Player, step) > 0 {
					compared++
					for _, spec := range allKinds {
						if diff := cmp.Diff(thoughts(New(spec), g.Machine, step), thoughts(New(spec), twin, step)); diff != "" {
							t.Fatalf("%v, seed %d, decision %d:\n%s", spec, seed, step, diff)
						}
					}
				}
				g.take(vm.Below(random.Uint64(), g.Decision().Options))
			}
		}
	})
}

// Two games go the same way, but in one the decks were listed in another order.
func TestTheNumberingOfCardsNeverChangesAMove(t *testing.T) {
	for _, name := range []string{"gate-ruler", "dimension-zero", "duel"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := builtIn(t, name)
			if diff := cmp.Diff(movesWhenListed(t, program, 0), movesWhenListed(t, program, 1)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func movesWhenListed(t *testing.T, program *dsl.Program, order uint64) (moves []string) {
	m, err := seating.Set(program, 0, nil, nil)
	must(t, err)
	if order != 0 && mixUp(m, 1, order) == 0 {
		t.Fatal("no card has a new number")
	}
	m.AskChance = true
	must(t, m.Start(0))
	var listed lister
	for random := vm.Generator(1, 1); m.Status() == vm.Deciding && len(moves) < 60; {
		if m.Decision().Player != 0 && m.Decision().Options > 1 {
			for _, spec := range allKinds[1:] {
				move := roomy(New(spec).Search(m, 1))[0]
				moves = append(moves, fmt.Sprint((&game{Machine: m}).words(move.Option), " ", move.Value))
			}
		}
		must(t, m.Choose(listed.nth(m, vm.Below(random.Uint64(), m.Decision().Options))))
	}
	return moves
}

// In each game p1 makes a choice, and p2 wins by matching it.
const matching = `game "Matching"
players 2
use secret_choices
enum coin { heads, tails, edge }
def hider = first(seats)
def seeker = last(seats)
effect settle_up found: bool { end_game for [if found then seeker else hider] }
`

var hidingPlaces = map[string]struct {
	rules   string
	secrets [][]string
}{
	"a register": {`phase game {
  let hidden = choose a coin by hider
  let guess = choose a coin by seeker
  settle_up hidden == guess
}`, [][]string{{"heads"}, {"tails"}, {"edge"}}},

	"a private variable, some turns ago": {`private var hidden: coin
var rounds: int
menu hiding
menu waiting
action hide c: coin at hiding { says "{you} hides the coin"; hidden = c; rounds += 1 }
action wait at waiting { rounds += 1 }
phase game {
  ask hider for hiding
  ask seeker for waiting
  ask hider for waiting or pass
  let guess = choose a coin by seeker
  settle_up hidden == guess
}`, [][]string{{"hide heads", "wait", "wait"}, {"hide edge", "wait", "wait"}}},

	"a sealed bid": {`phase game {
  active = hider
  bid_secretly to 3
  settle_up hider.bid == seeker.bid
}`, [][]string{{"0"}, {"1"}, {"3"}}},

	"a set of cards, at the second question": {`zone row per player, public
card "Ant": card
card "Bee": card
phase game {
  active = hider
  for p in seats { p.row: "Ant", "Bee" }
  let picked = do pick_any_secretly from (card in row) for "keep"
  settle_up count(picked in hider.row) == count(picked in seeker.row)
}`, [][]string{{"done", "Ant in p2's row"}, {"Bee in p1's row", "done", "Ant in p2's row"}, {"Ant in p1's row", "Bee in p1's row", "Ant in p2's row"}}},
}

func TestASecretChoiceNeverChangesAMove(t *testing.T) {
	for name, hiding := range hidingPlaces {
		t.Run(name, func(t *testing.T) {
			program := compile(t, matching+hiding.rules)
			for _, spec := range allKinds[1:] {
				fair, peeking := map[string]bool{}, map[string]bool{}
				for _, answers := range hiding.secrets {
					g, b := start(t, program, 1).say(answers...), New(spec)
					peeking[fmt.Sprint(thoughts(b, g.Machine, 1))] = true
					var all [][]Move
					for seed := range uint64(10) {
						b.History = &g.history
						all = append(all, thoughts(b, g.Machine, seed))
					}
					fair[fmt.Sprint(all)] = true
				}
				if len(fair) != 1 || len(peeking) == 1 {
					t.Errorf("%v thinks in %d ways with a history, want 1; and in %d without, want more", spec, len(fair), len(peeking))
				}
			}
		})
	}
}

func TestAChoiceThatIsToldIsUsed(t *testing.T) {
	for _, telling := range []string{
		`says "it is {hidden}"; let guess = choose a coin by seeker`,
		`let guess = choose a coin by seeker as "it is {hidden}"`,
	} {
		program := compile(t, matching+"phase game {\n let hidden = choose a coin by hider\n"+telling+"\n settle_up hidden == guess\n}")
		for _, spec := range allKinds[1:] {
			for _, side := range []string{"heads", "tails", "edge"} {
				if got := start(t, program, 1).say(side).move(New(spec), 1); got != side {
					t.Errorf("%s: %v is told %s, and guesses %s", telling, spec, side, got)
				}
			}
		}
	}
}

func TestAnAbilityOfAHiddenCardTellsNothing(t *testing.T) {
	program := compile(t, `game "Waiting"
players 2
zone hand per player, private
zone vault per player, hidden
ability sprung
card "Gift": card { sprung { last(seats).score += 1 } }
card "Trap": card { sprung { last(seats).score -= 1 } }
deck kind_one { hand: "Gift"; vault: "Trap" }
deck cruel_one { hand: "Trap"; vault: "Gift" }
phase game {
  set_off first(first(seats).hand).sprung
  choose by last(seats) {
    "open" { for i in item in pending { perform i } }
    "leave" { }
  }
}`)
	for _, spec := range allKinds[1:] {
		kind, cruel := start(t, program, 1, "kind_one"), start(t, program, 1, "cruel_one")
		if diff := cmp.Diff(thoughts(New(spec), kind.Machine, 1), thoughts(New(spec), cruel.Machine, 1)); diff != "" {
			t.Errorf("%v:\n%s", spec, diff)
		}
	}
}
