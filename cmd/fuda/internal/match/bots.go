package match

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/fuda/fuda/interp"
)

const (
	// HintBot gives hints, unless another is named.
	HintBot = "mcts:200"

	randomBot = "random"
	// botStream keeps the bots' numbers apart from the game's own chance.
	botStream = 0x626f74 << 32
)

// ErrStopped is for a search that the game's context has ended.
var ErrStopped = errors.New("the bot was stopped")

// random depends on the seed and the step alone, so that bots repeat themselves after an undo.
func (m *Match) random() *rand.Rand {
	return rand.New(rand.NewPCG(m.config.Seed, botStream+uint64(m.game.Steps())))
}

// Hint has a bot, or with "" HintBot, rank the options of the game's open decision. The bot sees only
// what that seat does, and nothing changes.
func (m *Match) Hint(name string) ([]interp.Move, error) {
	// The number of steps has no say, since it counts the others' secret answers too.
	return m.ranked(cmp.Or(name, HintBot), m.config.Seed)
}

func (m *Match) ranked(name string, seed uint64) ([]interp.Move, error) {
	m.bots[name] = cmp.Or(m.bots[name], m.config.Named[name])
	if m.bots[name] == nil {
		bot, err := interp.NewBotFor(m.game.Program(), name)
		if err != nil {
			return nil, err
		}
		m.bots[name] = bot
	}
	if m.game.Over() {
		return nil, interp.ErrOver
	}
	moves := m.bots[name].Moves(m.game, seed)
	if len(moves) == 0 {
		return nil, ErrStopped
	}
	return moves, nil
}

// preferences lists the options of a seat's bot, the best first.
func (m *Match) preferences(seat int) (options []int, err error) {
	if m.Player(seat) == randomBot {
		return m.shuffled(), nil
	}
	moves, err := m.ranked(m.Player(seat), m.random().Uint64())
	for _, move := range moves {
		options = append(options, move.Option)
	}
	return options, err
}

// shuffled puts the options that the prompt does not show, copies of others, last.
func (m *Match) shuffled() []int {
	if _, count := m.game.Asked(); count == 1 {
		return []int{0}
	}
	options := m.game.Decision().Options
	var shown, copies []int
	for _, option := range m.random().Perm(len(options)) {
		if options[option].Duplicate {
			copies = append(copies, option)
		} else {
			shown = append(shown, option)
		}
	}
	return append(shown, copies...)
}

func (m *Match) playBot(seat int) (failures []error, err error) {
	options, err := m.preferences(seat)
	if err != nil {
		return nil, err
	}
	for _, option := range options {
		err := m.chooseFor(seat, option)
		if err == nil {
			return failures, nil
		}
		failures = append(failures, err)
		if len(m.people) == 0 {
			break
		}
	}
	return failures, fmt.Errorf("the game stops here, because a rule failed on %s's move", SeatName(seat))
}
