package interp

import (
	"math/rand/v2"

	"github.com/fuda/fuda/interp/internal/bot"
)

// Bot chooses moves for any seat of any game, from that seat's view alone. It keeps storage
// between moves, so it is not safe for use by several goroutines at once.
type Bot struct {
	spec   bot.Spec
	search *bot.Bot
}

// Move is an option, and what a bot has made of it.
type Move struct {
	// Option is for Game.Choose.
	Option int
	// Tries is how often the bot played it out. With none, Value means nothing.
	Tries int
	// Value is the mean result for the seat, from 0 for the worst to 1 for the best.
	Value float64
}

// NewBot returns "random", "greedy", "mcts", or "mcts:N" with N playouts for each decision.
func NewBot(name string) (*Bot, error) {
	spec, err := bot.Parse(name)
	if err != nil {
		return nil, err
	}
	return &Bot{spec, bot.New(spec)}, nil
}

// Moves ranks the options of a game's open decision; the first is the bot's move. It does not
// change the game, and the same position and seed give the same moves. A game that is over has none.
func (b *Bot) Moves(g *Game, seed uint64) (moves []Move) {
	if g.Over() {
		return nil
	}
	options := g.worded()
	if b.spec.Kind == bot.Random {
		for _, option := range rand.New(rand.NewPCG(seed, 0)).Perm(len(options)) {
			moves = append(moves, Move{Option: option})
		}
		return moves
	}
	listed := make([]int, len(options))
	for i, option := range options {
		listed[option.Number] = i
	}
	for _, move := range b.search.Search(g.machine, seed) {
		moves = append(moves, Move{listed[move.Option], move.Tries, move.Value})
	}
	return moves
}
