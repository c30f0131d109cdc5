package sample

import (
	"cmp"
	"iter"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Unseen appends the cards that a player does not know, and that could be others. The source
// of a waiting ability could not, since the ability says what it is; nor could a transformed card.
func Unseen(refs []int64, m *vm.Machine, player int) []int64 {
	start := len(refs)
	for slot := range m.Slots() {
		if o := m.At(slot); o.Known()>>player&1 == 0 && o.Ref() != 0 && !o.Transformed() && o.IsCard() {
			refs = append(refs, o.Ref())
		}
	}
	for slot := range m.Slots() {
		if o := m.At(slot); o.Ref() != 0 && m.Exists(o.Link()) && !o.IsCard() {
			if i := slices.Index(refs[start:], o.Link()); i >= 0 {
				refs = slices.Delete(refs, start+i, start+i+1)
			}
		}
	}
	return refs
}

// kindsAt is the kinds that an object's zone holds.
func kindsAt(m *vm.Machine, o *state.Object) bc.Bits {
	kinds := kindsOf(m, o.Place())
	if kinds.Has(o.Kind()) {
		return kinds
	}
	return kinds.Union(bc.BitsOf(o.Kind()))
}

// Swappable reports whether two cards differ, have one owner, and each fits the other's zone.
func Swappable(m *vm.Machine, a, b int64) bool {
	first, second := m.At(state.SlotOf(a)), m.At(state.SlotOf(b))
	return first.Owner() == second.Owner() && first.Definition() != second.Definition() &&
		kindsAt(m, first).Has(second.Kind()) && kindsAt(m, second).Has(first.Kind())
}

// Swap makes each of two cards what the other was.
func Swap(m *vm.Machine, a, b int64) {
	first, second := m.Facts(a).Definition(), m.Facts(b).Definition()
	m.Writer().Substitute(state.SlotOf(a), second)
	m.Writer().Substitute(state.SlotOf(b), first)
}

// LooksAs reports whether a player could take a game for another that differs in unseen cards
// only. Both must be settled.
func LooksAs(m, other *vm.Machine, player int) bool {
	if m.Status() != other.Status() || m.Slots() != other.Slots() || !derivesAs(m, other, 1<<player) {
		return false
	}
	if m.Status() != vm.Deciding {
		return true
	}
	asked := m.Decision().Player
	return m.Prompt() == other.Prompt() && asked == other.Decision().Player && (asked != player || m.OffersAs(other))
}

// derivesAs reports whether all objects have the same controllers in two games, and those that some
// players know, the same derived stats.
func derivesAs(m, other *vm.Machine, players uint16) bool {
	l := m.Layout()
	for word := range bc.Addr(l.Width) {
		var flags int64
		for i := 1; i < len(m.Program.Flags); i++ {
			flags |= m.Word(m.Program.Flags[i].Set+word) ^ other.Word(m.Program.Flags[i].Set+word)
		}
		for bit := range state.Bits([]int64{(flags | m.Word(l.Changed+word) | other.Word(l.Changed+word)) & m.Word(l.Alive+word)}) {
			o := m.At(int(word)<<6 + bit)
			if o.Known()&players == players && (flags>>bit&1 != 0 || !sameStats(m, other, o.Ref())) {
				return false
			}
		}
	}
	for slot := range m.Slots() {
		if o := m.At(slot); o.Controller() != other.At(slot).Controller() && !m.Mingled(o.Ref()) {
			return false
		}
	}
	return true
}

func sameStats(m, other *vm.Machine, ref int64) bool {
	for stat := range int32(len(m.Program.Derived)) {
		if !slices.Equal(m.Derived(ref, stat), other.Derived(ref, stat)) {
			return false
		}
	}
	return true
}

// redealt returns a game with the same view, in which the cards that a player has not seen are dealt anew.
func redealt(m *vm.Machine, player int, doubts doubts, seed uint64) (*vm.Machine, error) {
	var s Sampler
	if err := s.start(m, player, doubts); err != nil {
		return nil, err
	}
	s.settled.Seed(seed, 0)
	s.list(Unseen(nil, &s.settled, player))
	sample, random := &vm.Machine{}, vm.Generator(seed, 1)
	if !s.redeal(sample, seed, &random) {
		return nil, cmp.Or(s.cramp.Err, ErrNone)
	}
	return sample, s.cramp.Err
}

// Counterparts pairs each object of a game with the one that a player would take for it in a sample.
func Counterparts(m, sample *vm.Machine, player int) map[int64]int64 {
	inOrder := func(m *vm.Machine, place int) []int64 {
		refs := slices.DeleteFunc(m.Cards(place), func(ref int64) bool { return m.Veiled(ref, 1<<player) })
		slices.SortStableFunc(refs, func(a, b int64) int {
			return cmp.Or(cmp.Compare(m.NameHash(m.Look(a), player), m.NameHash(m.Look(b), player)),
				cmp.Compare(m.Whereabouts(a), m.Whereabouts(b)), cmp.Compare(m.Marks(a, 1<<player), m.Marks(b, 1<<player)))
		})
		return refs
	}
	pairs := map[int64]int64{}
	for place := 1; place < len(m.Program.Places); place++ {
		if m.Program.Places[place].Family {
			continue
		}
		ours, theirs := inOrder(m, place), inOrder(sample, place)
		for i := range min(len(ours), len(theirs)) {
			pairs[ours[i]] = theirs[i]
		}
	}
	return pairs
}

// Extremes yields copies of a game in which every unseen card that could be is one and the same, for each
// of those cards in turn. What holds in all these is unlikely to rest on any of them.
func Extremes(m *vm.Machine, player int) iter.Seq[*vm.Machine] {
	return func(yield func(*vm.Machine) bool) {
		unseen, tried, extreme := Unseen(nil, m, player), map[int32]bool{}, &vm.Machine{}
		for _, model := range unseen {
			o := m.Current(model)
			if tried[o.Definition()] {
				continue
			}
			tried[o.Definition()] = true
			extreme.CopyFrom(m)
			for _, ref := range unseen {
				if kindsAt(m, m.Current(ref)).Has(o.Kind()) {
					extreme.Writer().Substitute(state.SlotOf(ref), o.Definition())
				}
			}
			if !yield(extreme) {
				return
			}
		}
	}
}

// answerable reports whether the question that another player is in the middle of, whose
// options cannot be worked out anew, still has answers that work.
func (s *Sampler) answerable(m *vm.Machine) bool {
	if !questionsOther(m, s.player) {
		return true
	}
	const tries = 16
	for n := range min(m.Decision().Options, tries) {
		if _, err := s.auditor.Complete(m, n, 0); !s.cramp.Sound(err) {
			return false
		}
	}
	return true
}

// inUse lists the cards whose kinds another player's open question may rely on: those that it
// offers, if they are of one kind, and any that a running function may hold.
func inUse(m *vm.Machine, player int) (refs []int64) {
	if !questionsOther(m, player) {
		return nil
	}
	for n := range m.Decision().Options {
		if option := m.Option(n); option.Group.Options.Type.Base == bc.Object && m.Exists(option.Value) {
			refs = append(refs, option.Value)
		}
	}
	if slices.ContainsFunc(refs, func(ref int64) bool { return m.Definition(ref).Kind != m.Definition(refs[0]).Kind }) {
		refs = nil
	}
	for word := range m.Registers() {
		refs = append(refs, word, word>>bc.AbilityShift)
	}
	return refs
}

func questionsOther(m *vm.Machine, player int) bool {
	return m.Status() == vm.Deciding && m.Decision().Player != player && !m.Prompt().Menu
}
