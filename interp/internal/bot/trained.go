package bot

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// sharpness is how much more surely a trained bot takes its best move in play than while it learns. With no
// chance left in its choices, two of them could go round in a circle.
const sharpness = 4

// recall ranks the moves by a trained policy. The first is drawn by their chances.
func (b *Bot) recall(m *vm.Machine) error {
	b.numbers = b.numbers[:0]
	for _, move := range b.moves {
		b.numbers = append(b.numbers, move.Option)
	}
	if err := b.policy.See(b.spec.Policy, m, b.History.Memory(b.player), b.numbers); err != nil {
		return err
	}
	random := vm.Generator(b.seed, choiceStream)
	drawn, chances := b.policy.Draw(sharpness, &random)
	for i, chance := range chances {
		b.moves[i].Value = float64(chance)
	}
	b.moves[0], b.moves[drawn] = b.moves[drawn], b.moves[0]
	slices.SortStableFunc(b.moves[1:], byValue)
	return nil
}

// Lister lists a decision's options for those who choose among them without a Bot.
type Lister struct {
	lister
	numbers []int
}

// Distinct gives the machine's numbers in the seat's order, with one for all the copies of a card. The result
// is valid until the next call.
func (l *Lister) Distinct(m *vm.Machine) []int {
	l.numbers = l.numbers[:0]
	for _, option := range l.distinct(m) {
		l.numbers = append(l.numbers, option.number)
	}
	return l.numbers
}
