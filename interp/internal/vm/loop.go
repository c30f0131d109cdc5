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

// MaxChain bounds a chain that never repeats a position.
const MaxChain = 2000

// The word Layout.Chain, which an item inherits, has the depth in its low bits and a hash above.
const depthBits = 16

type chainWatch struct {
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
	seen, now := *word>>depthBits, int64(state.Mix(m.Fingerprint(item), int64(w.epoch))>>(depthBits+1)|1)
	if now == seen {
		*word = 0
		return true
	}
	if bits.OnesCount64(uint64(length)) == 1 {
		seen, w.savedAt = now, w.links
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
