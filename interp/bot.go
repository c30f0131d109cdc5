package interp

import (
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/learn"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Bot chooses moves for any seat of any game, from that seat's view alone. It keeps storage
// between moves, so it is not safe for use by several goroutines at once.
type Bot struct {
	botHandle
	search *bot.Bot
	past   past
}

// botHandle lets other packages of this module, and no others, see which bot it is.
type botHandle = bot.Handle

func newBot(spec bot.Spec) *Bot { return &Bot{botHandle: bot.Wrap(spec), search: bot.New(spec)} }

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
func NewBot(name string) (*Bot, error) { return NewBotFor(nil, name) }

// NewBotFor is NewBot, and also takes the name of one of a program's strategies.
func NewBotFor(program *dsl.Program, name string) (*Bot, error) {
	var code *bytecode.Program
	if program != nil {
		code = bytecode.Unwrap(program)
	}
	spec, err := bot.Parse(name, code)
	if err != nil {
		return nil, &dsl.SettingError{Message: err.Error()}
	}
	return newBot(spec), nil
}

// ReadBot returns a bot that package train has written.
func ReadBot(data []byte) (*Bot, error) {
	file, err := learn.Decode(data)
	if err != nil {
		return nil, err
	}
	return newBot(bot.Spec{Kind: bot.Trained, Name: file.Checksum, Policy: file.Policy}), nil
}

// Learnt gives the title of the game that a trained bot has learnt, and reports whether a program has the same
// rules and cards. It plays any, by the names that it knows. Any other bot has no title, and suits all.
func (b *Bot) Learnt(program *dsl.Program) (title string, same bool) {
	policy := bot.Unwrap(b).Policy
	if policy == nil {
		return "", true
	}
	return policy.Title, policy.Sources == bytecode.Unwrap(program).Fingerprint()
}

// Moves ranks the options of a game's open decision; the first is the bot's move. A search leaves
// out options that repeat another. It does not change the game, and the same game and seed give
// the same moves. A game that is over has none, and nor has a search that its context has stopped.
func (b *Bot) Moves(g *Game, seed uint64) (moves []Move) {
	if g.Over() {
		return nil
	}
	options := g.listed()
	if bot.Unwrap(b).IsRandom() {
		for _, option := range g.shuffled(rand.New(rand.NewPCG(seed, 0))) {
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
		b.search, b.past = bot.New(bot.Unwrap(b)), past{} // it was stopped in the middle of a playout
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

// shuffled lists the options in a random order, in which the first is no copy of an earlier one.
func (g *Game) shuffled(random *rand.Rand) []int {
	m, options := g.machine, g.listed()
	isCopy := func(i int) bool {
		option := m.Option(options[i].Number)
		alike := func(earlier wording.Option) bool {
			return m.Interchangeable(earlier.Object(), option.Value) && m.Option(earlier.Number).Group == option.Group
		}
		return option.Group.Cards && m.Gist(options[i].Number).Card != 0 && slices.ContainsFunc(options[:i], alike)
	}
	order := random.Perm(len(options))
	first := slices.IndexFunc(order, func(i int) bool { return !isCopy(i) })
	order[0], order[first] = order[first], order[0]
	return order
}
