package interp

import (
	"math/rand/v2"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/bot"
)

// Bot chooses moves for any seat of any game, from that seat's view alone. It keeps storage
// between moves, so it is not safe for use by several goroutines at once.
type Bot struct {
	spec   bot.Spec
	search *bot.Bot
	past   past
}

// Move is an option, and what a bot has made of it.
type Move struct {
	// Option is for Game.Choose.
	Option int
	// Tries is how often the bot played it out, and Wins how many of those tries reached a win.
	Tries, Wins int
	// Value is their mean result for the seat, from 0 to 1. It compares the moves of one decision,
	// and is no chance of winning.
	Value float64
	// Evaluation is the mean of the ruleset's `evaluation` where the tries stopped.
	Evaluation float64
	// Unsearched says that the moves are in random order, since the bot found no game that fits all
	// that its seat has seen.
	Unsearched bool
}

// NewBot returns "random", "greedy", "mcts", or "mcts:N" with N playouts for each decision. The
// error is a *dsl.SettingError.
func NewBot(name string) (*Bot, error) {
	spec, err := bot.Parse(name)
	if err != nil {
		return nil, &dsl.SettingError{Message: err.Error()}
	}
	return &Bot{spec: spec, search: bot.New(spec)}, nil
}

// Moves ranks the options of a game's open decision; the first is the bot's move. A search leaves
// out options that repeat another. It does not change the game, and the same game and seed give
// the same moves. A game that is over has none, and nor has a search that its context has stopped.
func (b *Bot) Moves(g *Game, seed uint64) (moves []Move) {
	if g.Over() {
		return nil
	}
	options := g.listed()
	if b.spec.Kind == bot.Random {
		for _, option := range rand.New(rand.NewPCG(seed, 0)).Perm(len(options)) {
			moves = append(moves, Move{Option: option})
		}
		return moves
	}
	if len(options) == 1 {
		return []Move{{}}
	}
	var found []bot.Move
	// If there is no more room to be had, the playouts that wanted it count as failed.
	err := g.withRoom(func(g *Game) (err error) {
		if b.search.History, err = b.past.of(g); err != nil {
			return err
		}
		found, err = b.search.Search(g.machine, seed)
		return err
	})
	if interrupted(err) {
		b.search, b.past = bot.New(b.spec), past{} // it was stopped in the middle of a playout
		return nil
	}
	listed := make([]int, len(options))
	for i, option := range options {
		listed[option.Number] = i
	}
	for _, move := range found {
		moves = append(moves, Move{listed[move.Option], move.Tries, move.Wins, move.Value, move.Evaluation, b.search.Unsearched})
	}
	return moves
}
