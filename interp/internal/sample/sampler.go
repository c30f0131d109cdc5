package sample

import (
	"cmp"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Sampler deals many games from one position, for a search, and keeps its storage between positions.
//
// It changes what the unseen cards are, not where they are. Memory is untyped, so references cannot be
// rewritten; this way each keeps meaning "the card there".
type Sampler struct {
	player  int
	settled vm.Machine
	auditor audit.Auditor
	cramp   vm.Cramp
	blanks  []blank
	// pool has the unseen cards by owner, and left is what a deal has not yet used of it.
	pool, left []pooled
	owners     [bc.MaxPlayers + 1]share
	anyKept    bool
	loose      []looseCard
	mingled    mingled
	refs       []int64

	doubts doubts
	// stock is the pool without what is in doubt: handed are the strays that it has taken back, and wanted counts
	// each rival's cards that it lacks.
	stock  []pooled
	handed []stray
	wanted []int

	blendedOwners, dealtOwners []uint8
}

// doubts is what a player does not know of who owns which cards.
type doubts struct {
	rivals  []*rival
	strays  []stray
	blended []uint16 // places
	keepers uint16   // see ownership.keepers
}

func (d doubts) ofPool() bool { return len(d.rivals) > 0 || len(d.strays) > 0 }

func (d doubts) blends(o *state.Object, player int) bool {
	return o.Known()>>player&1 == 0 && o.IsCard() && slices.Contains(d.blended, o.Place())
}

// poolOf is the player among whose cards an unseen one is dealt.
func (s *Sampler) poolOf(o *state.Object) uint8 {
	if holder := s.settled.Place(int64(o.Place())).Player; o.Owner() == 0 && s.doubts.keepers>>holder&1 != 0 {
		return holder
	}
	return o.Owner()
}

// blank is an unseen card, and the kinds that it could be of.
type blank struct {
	ref   int64
	kinds bc.Bits
	// These order it, and its slot last.
	choices, place int32
	position       int64
	owner          uint8
	blended        bool // each deal gives it an owner
}

func (b blank) takes(kind uint16) bool { return b.kinds.Has(int(kind)) }

// pooled is a card's owner, definition and kind, in a word that sorts by those.
type pooled uint64

// kept marks a card that has no owner, and is pooled with those of the player who has it.
const kept pooled = 1 << 47

func pooledOf(o *state.Object) pooled {
	return pooled(o.Owner())<<48 | pooled(o.Definition())<<16 | pooled(o.Kind())
}

func (s *Sampler) pooledAs(owner uint8, name int32) pooled {
	return (pooled(name)<<16 | pooled(s.settled.Program.Definitions[name].Kind)).of(owner)
}

// of is the same card with another owner.
func (p pooled) of(owner uint8) pooled { return p&(1<<48-1) | pooled(owner)<<48 }

func (p pooled) owner() uint8      { return uint8(p >> 48) }
func (p pooled) definition() int32 { return int32(p &^ kept >> 16) }
func (p pooled) kind() uint16      { return uint16(p) }

// share is one owner's part of the pool.
type share struct {
	start, end int
	kinds      bc.Bits
}

// looseCard is a shuffled card. Those of one class look the same to the player.
type looseCard struct {
	slot  int
	place uint16
	class int64
}

// Prepare takes the position, in which the player is to decide.
func (s *Sampler) Prepare(m *vm.Machine, player int, doubts doubts) error {
	if err := s.start(m, player, doubts); err != nil {
		return err
	}
	m, s.refs = &s.settled, s.refs[:0]
	for slot := range m.Slots() {
		switch o := m.At(slot); {
		case o.Ref() == 0:
		case m.IsSecretItem(o, player):
			m.Writer().Delete(slot) // what it does would tell what its source is
		case o.Known()>>player&1 == 0 && o.IsCard():
			if o.Transformed() {
				m.Writer().Substitute(slot, o.Original())
			}
			s.refs = append(s.refs, o.Ref())
		}
	}
	s.list(s.refs)
	s.listLoose()
	return nil
}

// Deal makes a game with the unseen cards dealt anew, and the shuffled ones in order. It depends
// on the seed and the player's view, but not on which card truly lies where. The error is
// ErrNone, or asks for more room.
func (s *Sampler) Deal(into *vm.Machine, seed uint64) error {
	random := vm.Generator(seed, 1)
	s.settled.Seed(seed, 0)
	if !s.redeal(into, seed, &random) {
		return cmp.Or(s.cramp.Err, ErrNone)
	}
	s.fixLoose(into, &random)
	return s.cramp.Err
}

func (s *Sampler) start(m *vm.Machine, player int, doubts doubts) error {
	s.player, s.doubts, s.cramp = player, doubts, vm.Cramp{}
	s.settled.CopyFrom(m)
	return s.settled.Settle()
}

// list sorts the unseen cards by what the player can see of them, the choosiest first. Kinds
// form a tree, so dealing in that order never leaves a card without a place.
func (s *Sampler) list(unseen []int64) {
	m, held := &s.settled, inUse(&s.settled, s.player)
	s.blanks, s.pool, s.blendedOwners = s.blanks[:0], s.pool[:0], s.blendedOwners[:0]
	s.anyKept = false
	s.mingled.list(m, s.player, s.doubts)
	for _, ref := range unseen {
		o := m.Current(ref)
		kinds := kindsAt(m, o)
		if slices.Contains(held, ref) {
			kinds = bc.BitsOf(o.Kind())
		}
		b := blank{ref, kinds, int32(kinds.Len()), int32(o.Place()), o.Position(), s.poolOf(o), s.doubts.blends(o, s.player)}
		card := pooledOf(o)
		if b.owner != o.Owner() {
			card, s.anyKept = card.of(b.owner)|kept, true
		}
		if b.blended {
			s.blendedOwners, b.owner = append(s.blendedOwners, b.owner), 0
		}
		s.blanks, s.pool = append(s.blanks, b), append(s.pool, card)
	}
	slices.Sort(s.blendedOwners)
	slices.SortFunc(s.blanks, func(a, b blank) int {
		switch {
		case a.choices != b.choices:
			return int(a.choices - b.choices)
		case a.place != b.place:
			return int(a.place - b.place)
		case a.position != b.position:
			return cmp.Compare(a.position, b.position)
		}
		return cmp.Or(int(a.owner)-int(b.owner), state.SlotOf(a.ref)-state.SlotOf(b.ref))
	})
	if s.doubts.ofPool() {
		s.unmix()
	} else {
		s.share()
	}
}

// share divides the pool by owner.
func (s *Sampler) share() {
	slices.Sort(s.pool) // so that the true order has no say
	clear(s.owners[:])
	for i, card := range s.pool {
		owner := &s.owners[card.owner()]
		if owner.end == 0 {
			owner.start = i
		}
		if !owner.kinds.Has(int(card.kind())) {
			owner.kinds = owner.kinds.Union(bc.BitsOf(int(card.kind())))
		}
		owner.end = i + 1
	}
}

// redeal looks for a deal that agrees with the player's view.
func (s *Sampler) redeal(into *vm.Machine, seed uint64, random *rand.PCG) bool {
	const deals = 256
	guesses := vm.Generator(seed, 2) // so that a right guess leads to the deal that knowing would
	for try := range deals {
		if s.doubts.ofPool() && !s.restock(try >= deals/2, &guesses) {
			return false
		}
		into.CopyFrom(&s.settled)
		s.blend(into, random)
		if !s.deal(into, random) {
			continue
		}
		// Where holders make a difference that shows, the player can tell them after all.
		if try < deals/2 {
			s.mingled.deal(into, random)
		}
		if s.agrees(into) {
			return true
		}
	}
	return false
}

func (s *Sampler) agrees(sample *vm.Machine) bool {
	// The ruleset's invariants are facts that every player knows.
	return s.cramp.Sound(sample.Reoffer()) && LooksAs(sample, &s.settled, s.player) &&
		s.cramp.Sound(s.auditor.Promises(sample)) && s.answerable(sample)
}

// deal shuffles each owner's cards among their places. It fails if what it has guessed leaves a place without a card.
func (s *Sampler) deal(m *vm.Machine, random *rand.PCG) bool {
	s.left = append(s.left[:0], s.pool...)
	owners := s.owners
	for i := range s.blanks {
		b := &s.blanks[i]
		owner := &owners[b.owner]
		cards, at := s.left[owner.start:owner.end], 0
		if owner.kinds.Within(b.kinds) {
			at = vm.Below(random.Uint64(), len(cards))
		} else {
			at = b.pick(cards, random)
		}
		name := cards[at].definition()
		if (s.doubts.ofPool() || len(s.blendedOwners) > 0) && !b.takes(cards[at].kind()) {
			if name = s.fitting(b, random); name == 0 {
				return false
			}
		}
		m.Writer().Substitute(state.SlotOf(b.ref), name)
		if s.anyKept && !b.blended {
			m.Writer().SetOwner(state.SlotOf(b.ref), b.owner*uint8(state.Truth(cards[at]&kept == 0)))
		}
		cards[at] = cards[0]
		owner.start++
	}
	return true
}

// pick draws one of the cards that fit. None does only if a rule has put a card where its kind
// does not belong.
func (b blank) pick(cards []pooled, random *rand.PCG) (at int) {
	fitting := 0
	for i, card := range cards {
		if b.takes(card.kind()) {
			if fitting++; vm.Below(random.Uint64(), fitting) == 0 {
				at = i
			}
		}
	}
	return at
}

func (s *Sampler) listLoose() {
	m := &s.settled
	s.loose = s.loose[:0]
	for slot := range state.Bits(m.Wide(m.Layout().Loose)) {
		o := m.At(slot)
		owner := int64(s.poolOf(o)) * state.Truth(!s.doubts.blends(o, s.player))
		s.loose = append(s.loose, looseCard{slot, o.Place(), int64(o.Definition())*int64(o.Known()>>s.player&1)<<8 | owner})
	}
	// From the top, as the blanks are from the bottom. Each deck is then mostly in order.
	slices.SortStableFunc(s.loose, func(a, b looseCard) int { return int(a.place) - int(b.place) })
	for rest := s.loose; len(rest) > 0; {
		zone := firstZone(rest)
		slices.Reverse(zone)
		slices.SortStableFunc(zone, func(a, b looseCard) int { return cmp.Compare(b.class, a.class) })
		rest = rest[len(zone):]
	}
}

func firstZone(cards []looseCard) []looseCard {
	size := 1
	for size < len(cards) && cards[size].place == cards[0].place {
		size++
	}
	return cards[:size]
}

// fixLoose settles the order of the shuffled zones, which chance would otherwise draw by slot.
// The deal has mixed a zone already, unless the player can tell some of its cards apart.
func (s *Sampler) fixLoose(m *vm.Machine, random *rand.PCG) {
	for rest := s.loose; len(rest) > 0; {
		size := len(firstZone(rest))
		mixed := rest[0].class != rest[size-1].class
		s.refs = s.refs[:0]
		for i, card := range rest[:size] {
			if s.refs = append(s.refs, int64(card.slot)); mixed {
				other := vm.Below(random.Uint64(), i+1)
				s.refs[i], s.refs[other] = s.refs[other], s.refs[i]
			}
		}
		for _, slot := range s.refs {
			if m.Has(m.Layout().Loose, int(slot)) {
				m.Writer().Fix(int(slot), state.Top)
			}
		}
		rest = rest[size:]
	}
}
