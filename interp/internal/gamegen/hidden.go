package gamegen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const hiddenFrame = `game "Hidden %d"
players %d
use settling
kind piece { n: int; public var marked: bool }
card "P{k}" for k in 1..4: piece { n k }
event alarm { }
card "Watcher": piece { n 5; while in hand { on alarm { may "score?" { you.score += 1 } } } }
zone deck shared, hidden, ordered, of piece
zone pile shared, hidden, ordered, of piece
zone bag shared, hidden, of piece
zone hand per player, private, of piece
zone vault per player, private, of piece
zone table shared, public, of piece
private var die: int
extend player { private var plan: int }
menu moves
override phase setup {
  for d in definitions(piece) { repeat 2 { create d into deck } }
  shuffle deck
  die = random(1..4)
  for p in seats { repeat 2 { move top(deck) to p.hand } }
}
override phase turn {
  ask active for moves
  settle
  if turn_number == 12 { end_game for [] }
}
`

// hiddenMoves hide something, or tell a part of it.
var hiddenMoves = []string{
	`die = random(1..4)`,
	`die = random(1..3) + random(1..3); says "the dice make {die}" to you`,
	`says "the die is high: {die > 2}"`,
	`if die > 2 { says "it is high" to you }`,
	`you.plan = choose 1..3`,
	`says "{you} is on plan: {you.plan == die}"`,
	`you.score += you.plan`,
	`if (choose 1..4) == die { you.score += 1 }; die = random(1..4)`,
	`if die > 2 { you.score += 1 }; die = random(1..4)`,
	`move top(deck) to you.hand`,
	`move top(deck) to table`,
	`move (choose a you.hand) to table`,
	`move (choose a you.hand) to you.vault`,
	`move you.vault to you.hand`,
	`move (choose a you.hand) to next(you).hand`,
	`move random(next(you).hand) to you.hand`,
	`for p in seats { move (choose a p.hand by p) to pile }; shuffle pile; move top(pile) to table`,
	`for p in seats { move (choose a p.hand by p) to pile }; shuffle pile; move pile to table`,
	`for p in seats { move (choose a p.hand by p) to bag }; move random(bag) to table`,
	`move (choose a table) to you.hand`,
	`move (choose a you.hand) to deck; shuffle deck`,
	`reveal (choose a you.hand) to next(you)`,
	`reveal each you.hand`,
	`reveal random(you.hand)`,
	`says "{you} holds {count(piece in you.hand where it.n > 2)} high cards"`,
	`for c in piece in you.hand { says "{c} is counted" }`,
	`let c = choose a piece in you.hand; if c != none { c.marked = true }`,
	`if count(you.hand) < 4 { create random(definitions(piece)) into you.hand }`,
	`delete (choose a you.hand)`,
	`alarm`,
	`let mine = choose a you.hand; let theirs = choose a next(you).hand by next(you)
  move mine to next(you).hand; move theirs to you.hand`,
}

// hiddenConditions give `why not` reasons that a seat cannot know.
var hiddenConditions = []string{`die > 2`, `next(you).plan != 1`, `any(piece in you.hand, it.n > 1)`}

// hiddenPreferences are lines of a strategy. Most read what its seat has not seen.
var hiddenPreferences = []string{
	`move_0 if die > 2`,
	`move_1 if next(you).plan == 1`,
	`move_2 if any(piece in next(you).hand, it.n > 2)`,
	`move_3 if any(piece in pile, it.controller == you)`,
	`move_4 if count(piece in deck where it.n < 3) > 1`,
	`choose "P1"`,
	`choose piece by it.n + die`,
	`choose 1..4 by 0 - (it - die) * (it - die)`,
	`answer "yes" if die < 3`,
}

// Hidden returns the source of a game of hidden zones, dice and secret choices, which depends on the seed alone.
func Hidden(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	fmt.Fprintf(&text, hiddenFrame, seed, 2+random.IntN(2))
	for i := range 5 {
		fmt.Fprintf(&text, "action move_%d at moves {\n", i)
		if i > 0 && random.IntN(3) == 0 {
			fmt.Fprintf(&text, "  require %s\n", hiddenConditions[random.IntN(len(hiddenConditions))])
		}
		if random.IntN(2) == 0 {
			fmt.Fprintf(&text, "  says \"{you} makes move %d\"\n", i)
		}
		for _, n := range random.Perm(len(hiddenMoves))[:1+random.IntN(2)] {
			fmt.Fprintf(&text, "  %s\n", hiddenMoves[n])
		}
		text.WriteString("}\n")
	}
	text.WriteString("strategy sly else random {\n")
	for _, n := range random.Perm(len(hiddenPreferences))[:4] {
		fmt.Fprintf(&text, "  %s\n", hiddenPreferences[n])
	}
	text.WriteString("}\n")
	return text.String()
}
