package vm

import (
	"cmp"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shuffle only forgets the order of a zone. Chance picks a card when one is first asked
// for, so cards that are never drawn cost no time and add no branches to a game's tree.
//
// Positions, from the top: cards put there (placed + time), cards that chance has fixed at
// the top (placed - time), loose cards (0), and the same two groups, negated, at the bottom.
const placed = 1 << 40

func (m *Machine) shuffle(zone int64) {
	place := m.place(zone)
	if decl := &m.Program.Zones[place.Zone]; !decl.Ordered || decl.Visibility != bc.Hidden || place.Family || place.PerCard {
		m.fault("only one player's or a shared zone that is hidden and ordered can be shuffled")
	}
	m.mem[m.layout.Dirty] |= place.Dirty
	m.charge(m.wide(place.Set))
	for slot := range Bits(m.wide(place.Set)) {
		m.include(m.layout.Loose, slot)
		m.objects[slot].position, m.objects[slot].known = 0, 0
	}
}

// takeEnd finds the top or bottom cards of a zone. When it stops for chance it runs again
// afterwards, and finds the cards that are fixed by then.
func (m *Machine) takeEnd(in *bc.Instr) (stop bool) {
	result, wanted, sign := bc.Addr(in.A), int(m.mem[in.C]), int64(1)
	if in.Op == bc.Bottom {
		sign = -1
	}
	m.contents(result, m.mem[in.B])
	if m.layout.Width == 1 && m.mem[result]&^m.mem[m.layout.Loose] == 0 && !m.AskChance && m.Dice == nil {
		m.mem[result] = m.dealFrom(uint64(m.mem[result]), wanted, sign)
		return false
	}
	mark := len(m.scratch)
	m.scratch = append(m.scratch, m.wide(result)...)
	m.scratch = append(m.scratch, m.wide(result)...)
	fixed, loose := m.scratch[mark:][:m.layout.Width], m.scratch[mark+m.layout.Width:]
	m.scratch = m.scratch[:mark]
	for i, word := range m.wide(m.layout.Loose) {
		fixed[i], loose[i] = fixed[i]&^word, loose[i]&word
	}
	clear(m.wide(result))
	for left := countBits(loose); wanted > 0; wanted-- {
		from, slot := fixed, m.furthest(fixed, sign)
		if left > 0 && (slot < 0 || m.objects[slot].position*sign < 0) {
			if m.AskChance {
				copy(m.wide(result), loose)
				m.decision, m.status = Decision{prompt: in.K, Options: left}, Deciding
				m.pc--
				return true
			}
			from, slot = loose, nthBit(loose, m.below(left))
			m.fix(slot, sign)
			left--
		}
		if slot < 0 {
			break
		}
		from[slot>>6] &^= 1 << (slot & 63)
		m.include(result, slot)
	}
	return false
}

// dealFrom is takeEnd for one word of cards that are all loose.
func (m *Machine) dealFrom(cards uint64, wanted int, sign int64) (dealt int64) {
	now, left := m.mem[m.layout.Clock], bits.OnesCount64(cards)
	for range min(wanted, left) {
		slot := nthBitOfWord(cards, uint64(Below(m.random.Uint64(), left))) & 63
		cards, dealt, now, left = cards&^(1<<slot), dealt|1<<slot, now+1, left-1
		m.objects[slot].position = sign * (placed - now)
	}
	m.mem[m.layout.Clock] = now
	m.mem[m.layout.Loose] &^= dealt
	return dealt
}

func (m *Machine) fix(slot int, sign int64) {
	m.exclude(m.layout.Loose, slot)
	m.objects[slot].position = sign * (placed - m.tick())
}

// fixOrder is for code that needs the order of several cards at once. Where they are
// shuffled, chance settles their whole zone.
func (m *Machine) fixOrder(set bc.Addr) {
	if !m.overlap(set, m.layout.Loose) || m.count(set) < 2 {
		return
	}
	for slot := range Bits(m.wide(set)) {
		if !m.has(m.layout.Loose, slot) {
			continue
		}
		mark := len(m.scratch)
		for other := range Bits(m.wide(m.place(int64(m.objects[slot].place)).Set)) {
			if m.has(m.layout.Loose, other) {
				m.scratch = append(m.scratch, int64(other))
			}
		}
		for left := m.scratch[mark:]; len(left) > 0; left = left[1:] {
			picked := m.below(len(left))
			m.fix(int(left[picked]), 1)
			left[picked] = left[0]
		}
		m.scratch = m.scratch[:mark]
	}
}

// furthest returns the slot nearest the top, or with sign -1 the bottom, or -1.
func (m *Machine) furthest(set []int64, sign int64) int {
	best := -1
	m.charge(set)
	for slot := range Bits(set) {
		if best < 0 || m.objects[slot].position*sign > m.objects[best].position*sign {
			best = slot
		}
	}
	return best
}

func (m *Machine) extreme(set bc.Addr, newest bool) int64 {
	m.fixOrder(set)
	if slot := m.furthest(m.wide(set), 2*truth(newest)-1); slot >= 0 {
		return m.objects[slot].ref
	}
	return 0
}

func (m *Machine) sink(ref int64) {
	if m.Exists(ref) {
		m.exclude(m.layout.Loose, slotOf(ref))
		o := &m.objects[slotOf(ref)]
		o.position = -placed - m.tick()
		m.mem[m.layout.Dirty] |= m.place(int64(o.place)).Dirty
	}
}

// sortByPosition puts the lowest first, and keeps the order of equals.
func (m *Machine) sortByPosition(refs []int64) {
	const few = 16
	if len(refs) > few {
		slices.SortStableFunc(refs, func(a, b int64) int {
			return cmp.Compare(m.objects[slotOf(a)].position, m.objects[slotOf(b)].position)
		})
		return
	}
	// Counting each card's rank takes no branches, which a random order would defeat.
	var keys, unsorted [few]int64
	for i, ref := range refs {
		keys[i], unsorted[i] = m.objects[slotOf(ref)].position*few+int64(i), ref
	}
	for i, key := range keys[:len(refs)] {
		var rank uint64
		for _, other := range keys[:len(refs)] {
			rank += uint64(other-key) >> 63
		}
		refs[rank] = unsorted[i]
	}
}

func (m *Machine) inOrder(list, set bc.Addr) {
	m.fixOrder(set)
	m.charge(m.wide(set))
	m.mem[list] = 0
	for slot := range Bits(m.wide(set)) {
		m.push(list, m.objects[slot].ref)
	}
	m.sortByPosition(m.list(list))
	slices.Reverse(m.list(list))
}

// below returns a random number under n. Its bias is at most n in 2^64.
func (m *Machine) below(n int) int {
	if m.Dice != nil {
		return m.Dice(n)
	}
	return m.Draw(n)
}

// Below scales 64 random bits to a number under n.
func Below(random uint64, n int) int {
	scaled, _ := bits.Mul64(random, uint64(n))
	return int(scaled)
}
