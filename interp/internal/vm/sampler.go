package vm

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Sampler deals many games from one position, for a search, and keeps its storage between
// positions. Where Sample would fall back on the truth in order to keep the player's view, it
// gives up the view.
type Sampler struct {
	player  int
	settled Machine
	auditor Auditor
	blanks  []blank
	// pool has the unseen cards by owner, and left is what a deal has not yet used of it.
	pool, left []pooled
	owners     [bc.MaxPlayers + 1]share
	loose      []looseCard
	refs       []int64
}

// blank is an unseen card, and the kinds that it could be of.
type blank struct {
	ref   int64
	kinds uint64
}

func (b blank) takes(kind uint8) bool { return b.kinds>>kind&1 != 0 }

type pooled struct {
	definition  int32
	owner, kind uint8
}

// share is one owner's part of the pool.
type share struct {
	start, end int
	kinds      uint64
}

// looseCard is a shuffled card. Those of one class look the same to the player.
type looseCard struct {
	slot  int
	place uint16
	class int64
}

// Prepare takes the position, in which the player is to decide.
func (s *Sampler) Prepare(m *Machine, player int) error {
	if err := s.start(m, player); err != nil {
		return err
	}
	m, s.refs = &s.settled, s.refs[:0]
	for slot := range m.objects {
		switch o := &m.objects[slot]; {
		case o.ref == 0:
		case m.isSecretItem(o, player):
			m.delete(o.ref) // what it does would tell what its source is
		case o.known>>player&1 == 0 && m.Program.Definitions[o.definition].IsCard:
			if o.original != 0 {
				m.redefine(slot, o.original)
				o.original = 0
			}
			s.refs = append(s.refs, o.ref)
		}
	}
	s.list(s.refs)
	s.listLoose()
	return nil
}

// isSecretItem reports whether an object is a waiting ability of a card that a player does not know.
func (m *Machine) isSecretItem(o *object, player int) bool {
	return !m.Program.Definitions[o.definition].IsCard && o.place != m.layout.Lasting && o.ref != m.mem[m.layout.Resolving] &&
		o.link != 0 && m.identity(o.link).definition != 0 && m.identity(o.link).known>>player&1 == 0
}

// Deal makes a game with the unseen cards dealt anew, and the shuffled ones in order. It depends
// on the seed and the player's view, but not on which card truly lies where.
func (s *Sampler) Deal(into *Machine, seed uint64) {
	random := Generator(seed, 1)
	s.settled.Seed(seed, 0)
	if !s.redeal(into, &random) {
		into.CopyFrom(&s.settled)
		s.deal(into, &random)
	}
	s.fixLoose(into, &random)
}

func (s *Sampler) start(m *Machine, player int) error {
	s.player = player
	s.settled.CopyFrom(m)
	return s.settled.Settle()
}

// list sorts the unseen cards by what the player can see of them, the choosiest first. Kinds
// form a tree, so dealing in that order never leaves a card without a place.
func (s *Sampler) list(unseen []int64) {
	m, inUse := &s.settled, s.settled.inUse(s.player)
	s.blanks, s.pool = s.blanks[:0], s.pool[:0]
	for _, ref := range unseen {
		o, kinds := &m.objects[slotOf(ref)], m.kindsAt(ref)
		kind := m.Program.Definitions[o.definition].Kind
		if slices.Contains(inUse, ref) {
			kinds = 1 << kind
		}
		s.blanks, s.pool = append(s.blanks, blank{ref, kinds}), append(s.pool, pooled{o.definition, o.owner, kind})
	}
	slices.SortFunc(s.blanks, func(a, b blank) int {
		first, second := &m.objects[slotOf(a.ref)], &m.objects[slotOf(b.ref)]
		return cmp.Or(bits.OnesCount64(a.kinds)-bits.OnesCount64(b.kinds), cmp.Compare(first.place, second.place),
			cmp.Compare(first.position, second.position), cmp.Compare(first.owner, second.owner), slotOf(a.ref)-slotOf(b.ref))
	})
	slices.SortFunc(s.pool, func(a, b pooled) int { // so that the true order has no say
		return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.definition, b.definition))
	})
	clear(s.owners[:])
	for i, card := range s.pool {
		owner := &s.owners[card.owner]
		if owner.end == 0 {
			owner.start = i
		}
		owner.end, owner.kinds = i+1, owner.kinds|1<<card.kind
	}
}

// redeal looks for a deal that agrees with the player's view.
func (s *Sampler) redeal(into *Machine, random *rand.PCG) bool {
	const deals = 32
	for range deals {
		into.CopyFrom(&s.settled)
		if s.deal(into, random); s.agrees(into) {
			return true
		}
	}
	return false
}

func (s *Sampler) agrees(sample *Machine) bool {
	return sample.Reoffer() == nil && sample.LooksAs(&s.settled, s.player) && s.auditor.Plausible(sample) && s.auditor.answerable(sample, s.player)
}

// deal shuffles each owner's cards among their places.
func (s *Sampler) deal(m *Machine, random *rand.PCG) {
	s.left = append(s.left[:0], s.pool...)
	owners := s.owners
	for _, b := range s.blanks {
		owner := &owners[m.objects[slotOf(b.ref)].owner]
		cards, at := s.left[owner.start:owner.end], 0
		if owner.kinds&^b.kinds == 0 {
			at = Below(random.Uint64(), len(cards))
		} else {
			at = b.pick(cards, random)
		}
		m.redefine(slotOf(b.ref), cards[at].definition)
		cards[at] = cards[0]
		owner.start++
	}
}

// pick draws one of the cards that fit. None does only if a rule has put a card where its kind
// does not belong.
func (b blank) pick(cards []pooled, random *rand.PCG) (at int) {
	fitting := 0
	for i, card := range cards {
		if b.takes(card.kind) {
			if fitting++; Below(random.Uint64(), fitting) == 0 {
				at = i
			}
		}
	}
	return at
}

func (s *Sampler) listLoose() {
	m := &s.settled
	s.loose = s.loose[:0]
	for slot := range Bits(m.wide(m.layout.Loose)) {
		o := &m.objects[slot]
		s.loose = append(s.loose, looseCard{slot, o.place, int64(o.definition)*int64(o.known>>s.player&1)<<8 | int64(o.owner)})
	}
	slices.SortFunc(s.loose, func(a, b looseCard) int { // from the top, as the blanks are from the bottom
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(b.class, a.class), b.slot-a.slot)
	})
}

// fixLoose settles the order of the shuffled zones, which chance would otherwise draw by slot.
// The deal has mixed a zone already, unless the player can tell some of its cards apart.
func (s *Sampler) fixLoose(m *Machine, random *rand.PCG) {
	for rest := s.loose; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].place == rest[0].place {
			size++
		}
		mixed := rest[0].class != rest[size-1].class
		s.refs = s.refs[:0]
		for i, card := range rest[:size] {
			if s.refs = append(s.refs, int64(card.slot)); mixed {
				other := Below(random.Uint64(), i+1)
				s.refs[i], s.refs[other] = s.refs[other], s.refs[i]
			}
		}
		for _, slot := range s.refs {
			if m.has(m.layout.Loose, int(slot)) {
				m.fix(int(slot), 1)
			}
		}
		rest = rest[size:]
	}
}
