package vm

import (
	"math/bits"
	"math/rand/v2"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Draws is told how cards come by chance, for the statistics. It must change nothing.
type Draws interface {
	// TurnedUp has the cards that a rule has found at one end of a zone.
	TurnedUp(cards []int64, zone int64)
	// Picked has the card that chance has taken from a set.
	Picked(card int64, among []int64)
	// Moved comes after any move.
	Moved()
	// Counted has a card that a rule counts as drawn.
	Counted(card int64)
}

// Generator returns one of a seed's independent streams.
func Generator(seed, stream uint64) rand.PCG {
	// Neighbouring seeds and streams must not start from neighbouring states.
	mixer := rand.NewPCG(seed, stream)
	return *rand.NewPCG(mixer.Uint64(), mixer.Uint64())
}

// Below scales 64 random bits to a number under n.
func Below(random uint64, n int) int { return state.Below(random, n) }

// Seed restarts the generator that chance draws from.
func (m *Machine) Seed(seed, stream uint64) { m.random = Generator(seed, stream) }

// Draw returns the generator's next number under n, whatever Dice says.
func (m *Machine) Draw(n int) int { return Below(m.random.Uint64(), n) }

// Ordering is for Dice: the slots among which it is picking, if it is putting a shuffled zone in order.
func (m *Machine) Ordering() []int64 { return m.ordering }

func (m *Machine) below(n int) int {
	if n > 1 {
		m.breakChain()
	}
	if m.Dice != nil {
		return m.Dice(n)
	}
	return m.Draw(n)
}

func endOf(in *bc.Instr) state.End {
	if in.Op == bc.Bottom {
		return state.Bottom
	}
	return state.Top
}

// takeEnd finds the top or bottom cards of a zone. When it stops for chance it runs again
// afterwards, and finds the cards that are fixed by then.
func (m *Machine) takeEnd(in *bc.Instr) (stop bool) {
	zone := m.mem[in.B]
	stop = m.findEnd(in)
	if m.Draws != nil && !stop {
		m.Draws.TurnedUp(m.Wide(in.A), zone)
	}
	return stop
}

func (m *Machine) findEnd(in *bc.Instr) (stop bool) {
	wanted := int(m.mem[in.C])
	m.zones.Contents(in.A, m.mem[in.B])
	cards := &m.mem[in.A]
	usual := !m.AskChance && m.Dice == nil && !m.Program.Reference && m.mem[m.layout.Chain]|int64(m.chain.links) == 0
	if usual && m.layout.Width == 1 {
		// The first card of a batch's games is fixed before the rest are dealt.
		loose := *cards & m.mem[m.layout.Loose]
		fixed := uint64(*cards ^ loose)
		if fixed == 0 || fixed&(fixed-1) == 0 && wanted > 0 && m.At(bits.TrailingZeros64(fixed)).Position()*int64(endOf(in)) > 0 {
			*cards = int64(fixed) | m.Writer().Deal(uint64(loose), wanted-int(state.Truth(fixed != 0)), endOf(in), &m.random)
			return false
		}
	}
	options := m.zones.Take(in.A, wanted, endOf(in), m.AskChance)
	if options > 0 {
		m.decision, m.status = Decision{prompt: in.K, Options: options}, Deciding
		m.pc--
	}
	return options > 0
}
