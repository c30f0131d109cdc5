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
}

// NewBot returns "random", "greedy", "mcts", or "mcts:N" with N playouts for each decision. The
// error is a *dsl.SettingError.
func NewBot(name string) (*Bot, error) {
	spec, err := bot.Parse(name)
	if err != nil {
		return nil, &dsl.SettingError{Message: err.Error()}
	}
	return &Bot{spec, bot.New(spec)}, nil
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
	if b.search.Trail == nil {
		b.search.Trail = &bot.Trail{}
	}
	var found []bot.Move
	// If there is no more room to be had, the playouts that wanted it count as failed.
	err := g.withRoom(func(g *Game) (err error) {
		g.retrace(b.search.Trail)
		found, err = b.search.Search(g.machine, seed)
		return err
	})
	if interrupted(err) {
		b.search = bot.New(b.spec) // it was stopped in the middle of a playout
		return nil
	}
	listed := make([]int, len(options))
	for i, option := range options {
		listed[option.Number] = i
	}
	for _, move := range found {
		moves = append(moves, Move{listed[move.Option], move.Tries, move.Wins, move.Value, move.Evaluation})
	}
	return moves
}

// retrace fills a trail by replaying the end of the journal, as far back as the last Do or concession.
func (g *Game) retrace(trail *bot.Trail) {
	from := g.last
	for choices := 0; from.before != nil && from.Do == "" && from.Concede == 0 && choices < bot.TrailLength; from = from.before {
		if from.Seat != 0 {
			choices++
		}
	}
	from = from.lastCheckpoint()
	past := g.at(from)
	trail.Reset()
	for _, later := range g.last.since(from) {
		if later.Seat != 0 {
			trail.Note(past.machine, past.find(later.step))
		}
		if err := past.repeat(later.step); err != nil {
			trail.Reset()
			return
		} else if later.Do != "" || later.Concede != 0 {
			trail.Reset()
		}
	}
}
