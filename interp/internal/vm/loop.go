package vm

import (
	"math/bits"
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// A chain is triggers that set one another off, or rounds of state rules, with no real choice or
// chance between. It is endless if a link finds the position that one of its own causes found. Equal
// positions in two chains prove nothing, so each link hands on to what it sets off both its depth and
// one earlier position. By Brent's method that is enough: the one at the last power of two.
//
// If a rule counts past events, a position can come back with nothing new but that count. Whether the
// count will end the chain cannot be known in general. So it goes on until it has come round twice as
// often as any number that the count could be compared with.

// MaxChain bounds a chain that never repeats a position.
const MaxChain = 2000

// The word Layout.Chain, which an item inherits, has the depth in its low bits and a hash above. The
// history's length is added to the hash, so that a small difference is its growth. At the top are a few
// bits of the number of cards, which spare a chain that makes tokens most of the hashing.
const (
	depthBits = 16
	hashBits  = 42
)

func (m *Machine) cardsMark() int64 {
	return m.CardCount() % (1 << (63 - depthBits - hashBits)) << hashBits
}

// leastRounds is how often a chain goes round at least, if only a count of past events changes.
const leastRounds = 100

type chainWatch struct {
	// rounds counts the returns to the saved position with a longer history; period is their distance.
	rounds, period int32
	// links counts those of long chains since the last real choice, and epoch such choices.
	links, epoch, savedAt int32
	// The latest abilities, and the link at which each last ran.
	abilities [8]int64
	ranAt     [8]int32
}

// breakChain is for a real choice: what follows is not forced.
func (m *Machine) breakChain() {
	m.mem[m.layout.Chain] = 0
	if m.chain.links != 0 {
		m.chain = chainWatch{epoch: m.chain.epoch + 1}
	}
}

func (w *chainWatch) note(ability int64) {
	at := 0
	for i, known := range w.abilities {
		if state.AbilityID(known) == state.AbilityID(ability) {
			at = i
			break
		}
		if w.ranAt[i] < w.ranAt[at] {
			at = i
		}
	}
	w.abilities[at], w.ranAt[at] = ability, w.links
}

// repeats is asked at each link of a long chain: of an item about to resolve, or with none, after a
// round of state rules, which is its own next link.
func (m *Machine) repeats(item int64) bool {
	w, word := &m.chain, &m.mem[m.layout.Chain]
	w.links++
	if m.Exists(item) {
		w.note(state.AbilityValue(m.Link(item), state.AbilityID(m.abilities.OfItem(item))))
	}
	length := min(max(*word&(1<<depthBits-1)-bc.ShortChain, 1), int64(w.links))
	if length > MaxChain {
		state.Fail("more than %d abilities or state rules have followed one another without a choice", MaxChain)
	}
	seen, now := *word>>depthBits, m.cardsMark()
	saves := bits.OnesCount64(uint64(length)) == 1 || w.rounds > 0
	if saves || seen>>hashBits == now>>hashBits {
		now += int64(state.Mix(m.Fingerprint(item), int64(w.epoch))>>(65-hashBits)|1) + m.Recalled()
	}
	cameRound := seen != 0 && now > seen && now-seen <= state.MaxHistory
	if now == seen || cameRound && int64(w.rounds) >= max(leastRounds, 2*m.CountBound()) {
		*word, w.rounds, w.period = 0, 0, 0
		return true
	}
	switch {
	case cameRound:
		w.rounds, w.period = w.rounds+1, w.links-w.savedAt
		seen, w.savedAt = now, w.links
	case w.links-w.savedAt < w.period: // the next round is not yet due
	case saves:
		seen, w.savedAt, w.rounds, w.period = now, w.links, 0, 0
	}
	*word = seen<<depthBits | (bc.ShortChain + length + state.Truth(item == 0))
	return false
}

// list writes the abilities of the loop that has just been found. Any list has room for them.
func (w *chainWatch) list(list []int64) {
	list[0] = 0
	for i, ability := range w.abilities {
		if ability != 0 && w.ranAt[i] >= w.savedAt {
			list[0]++
			list[list[0]] = ability
		}
	}
}

// chainInWords ends the message of an error in a long chain.
func (m *Machine) chainInWords() string {
	var names []string
	for _, ability := range m.chain.abilities {
		if ability == 0 {
			continue
		}
		name := m.Ability(ability).Label
		if holder := m.Holder(ability); holder != 0 && m.Facts(holder).Known()&m.Everyone() == m.Everyone() {
			name = m.Definition(holder).Name.Text + " (" + name + ")"
		}
		names = append(names, name)
	}
	if names == nil {
		return ""
	}
	return "; these abilities keep setting one another off: " + strings.Join(names, ", ")
}
