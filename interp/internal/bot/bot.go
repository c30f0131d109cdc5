// Package bot chooses moves in any game, from what one seat can see.
package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// Bot chooses for any seat of any game. It keeps storage between moves, and no knowledge.
type Bot struct {
	spec  Spec
	moves []Move
}

// Move is an option, and what a bot has made of it.
type Move struct {
	Option int // the machine's number
	Tries  int
	Value  float64
}

// New returns a bot for one goroutine.
func New(spec Spec) *Bot { return &Bot{spec: spec} }

// Choose picks an option of a seat's open decision, and leaves m as it is. It draws exactly one
// number from the generator.
func (b *Bot) Choose(m *vm.Machine, random *rand.PCG) int {
	seed, options := random.Uint64(), m.Decision().Options
	if b.spec.Kind == Random || options == 1 {
		return vm.Below(seed, options)
	}
	return b.Search(m, seed)[0].Option
}

// Search ranks the options, best first. The result is valid until the bot is next used.
func (b *Bot) Search(m *vm.Machine, seed uint64) []Move {
	player, random := m.Decision().Player, vm.Generator(seed, 0)
	b.moves = b.moves[:0]
	for n := range m.Decision().Options {
		b.moves = append(b.moves, Move{Option: n})
	}
	for i := range max(b.spec.Playouts, len(b.moves)) {
		move := &b.moves[i%len(b.moves)]
		sample, err := m.Sample(player, random.Uint64())
		if err == nil {
			err = sample.Choose(move.Option)
		}
		for left := 1000; err == nil && left > 0 && sample.Status() == vm.Deciding; left-- {
			err = sample.Choose(vm.Below(random.Uint64(), sample.Decision().Options))
		}
		if err == nil {
			move.Tries++
			move.Value += (float64(sample.Winners()>>player&1) - move.Value) / float64(move.Tries)
		}
	}
	slices.SortStableFunc(b.moves, func(x, y Move) int { return cmp.Compare(y.Value, x.Value) })
	return b.moves
}
