package vm

import (
	"math/bits"
	"math/rand/v2"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// playout answers decisions without leaving the instruction loop.
type playout struct {
	random rand.PCG
	left   int
	// onlyPasses stops at every decision but a menu that can only be declined.
	onlyPasses bool
}

// PlayOut plays on as Choose would with Pick's options, until the game ends or
// has had so many more decisions.
func (m *Machine) PlayOut(random *rand.PCG, limit int) (decisions int, err error) {
	if m.status != Deciding || limit <= 0 {
		return 0, nil
	}
	first := m.Pick(random)
	m.playout = playout{random: *random, left: limit - 1}
	err = m.Choose(first)
	*random, decisions, m.playout.left = m.playout.random, limit-m.playout.left, 0
	return decisions, err
}

// ChooseAndPass is Choose, and then declines up to so many menus that offer nothing else.
func (m *Machine) ChooseAndPass(n, limit int) (passed int, err error) {
	m.playout = playout{left: limit, onlyPasses: true}
	err = m.Choose(n)
	passed, m.playout.left = limit-m.playout.left, 0
	return passed, err
}

// pickAtOnce is all of ask for a playout's plainest decision, if nothing unusual bears on it.
func (m *Machine) pickAtOnce(prompt *bc.Prompt) (done bool) {
	mem, l := m.mem, m.layout
	cards := uint64(mem[prompt.Groups[0].Options.Addr])
	if cards == 0 || int64(cards)&mem[l.Loose]|mem[l.Chain]|int64(m.chain.links)|int64(m.conceded) != 0 || m.paying || mem[l.Players]>>(mem[prompt.Seat]&63)&1 == 0 {
		return false
	}
	m.Writer().TakeUp()
	m.Writer().PutBack()
	m.playout.left, m.steps = m.playout.left-1, MaxSteps
	for {
		slot := state.NthBitOfWord(cards, uint64(Below(m.playout.random.Uint64(), bits.OnesCount64(cards))))
		if !m.HasCopies() || !m.RepeatsIn(mem[prompt.Groups[0].Options.Addr:], slot, int(mem[prompt.Seat])) {
			mem[prompt.Group], mem[prompt.Value] = 0, m.At(slot).Ref()
			return true
		}
	}
}

// passAtOnce is the same for a menu that can only be declined, as most are in a game with priority.
func (m *Machine) passAtOnce(prompt *bc.Prompt) (done bool) {
	last := len(prompt.Spans) - 1
	if m.nextOffer(prompt.Spans, 0) != last || m.conceded != 0 || m.paying || !m.Playing(m.mem[prompt.Seat]) {
		return false
	}
	m.Writer().TakeUp()
	m.playout.random.Uint64() // as Pick draws
	m.playout.left, m.steps = m.playout.left-1, MaxSteps
	m.mem[prompt.Group], m.mem[prompt.Value] = int64(last), 0
	return true
}

// Pick takes one of a seat's options at random. Copies of a card are one option, as at the prompt: only
// the first counts, and for another it draws again.
func (m *Machine) Pick(random *rand.PCG) int {
	for {
		if n := Below(random.Uint64(), m.decision.Options); !m.isCopy(m.Option(n)) {
			return n
		}
	}
}

func (m *Machine) isCopy(o Option) bool {
	return o.Group.Cards && m.HasCopies() && m.RepeatsIn(m.Wide(o.Group.Options.Addr), state.SlotOf(o.Value), m.decision.Player)
}
