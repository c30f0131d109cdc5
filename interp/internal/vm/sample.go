package vm

import (
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Unseen cards are dealt anew by changing what they are, not where they are. Memory is
// untyped, so references cannot be rewritten; this way each keeps meaning "the card there".

// Unseen appends the cards that a player does not know, and that could be others. The source
// of a waiting ability could not, since the ability says what it is; nor could a transformed card.
func (m *Machine) Unseen(refs []int64, player int) []int64 {
	start := len(refs)
	for slot := range m.objects {
		if o := &m.objects[slot]; o.known>>player&1 == 0 && o.ref != 0 && o.original == 0 && m.Program.Definitions[o.definition].IsCard {
			refs = append(refs, o.ref)
		}
	}
	for slot := range m.objects {
		if o := &m.objects[slot]; o.ref != 0 && m.Exists(o.link) && !m.Program.Definitions[o.definition].IsCard {
			if i := slices.Index(refs[start:], o.link); i >= 0 {
				refs = slices.Delete(refs, start+i, start+i+1)
			}
		}
	}
	return refs
}

// kindsAt is the kinds that an object's zone holds.
func (m *Machine) kindsAt(ref int64) uint64 {
	o := &m.objects[slotOf(ref)]
	return m.Program.Zones[m.Program.Places[o.place].Zone].Kinds | 1<<m.Program.Definitions[o.definition].Kind
}

// Swappable reports whether two cards differ, have one owner, and each fits the other's zone.
func (m *Machine) Swappable(a, b int64) bool {
	first, second := &m.objects[slotOf(a)], &m.objects[slotOf(b)]
	return first.owner == second.owner && first.definition != second.definition &&
		m.kindsAt(a)>>m.definition(b).Kind&1 != 0 && m.kindsAt(b)>>m.definition(a).Kind&1 != 0
}

// Swap makes each of two cards what the other was.
func (m *Machine) Swap(a, b int64) {
	first, second := m.definitionID(a), m.definitionID(b)
	m.redefine(slotOf(a), second)
	m.redefine(slotOf(b), first)
}

// Reoffer brings derived stats up to date, and if a menu is open, works out its options anew.
func (m *Machine) Reoffer() (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	if m.refresh(); m.status == Deciding && m.Prompt().Menu {
		m.status = Idle
		m.execute(m.code.Restarts[m.decision.prompt])
	}
	return nil
}

// LooksAs reports whether a player could take a game for another that differs in unseen cards
// only. Both must be settled.
func (m *Machine) LooksAs(other *Machine, player int) bool {
	if m.status != other.status || m.decision.prompt != other.decision.prompt || m.decision.Player != other.decision.Player ||
		len(m.objects) != len(other.objects) || m.firstRederived(other, 1<<player) >= 0 {
		return false
	}
	return m.status != Deciding || m.decision.Player != player || m.OffersAs(other)
}

// OffersAs reports whether two courses of one game have come to the same options.
func (m *Machine) OffersAs(other *Machine) bool {
	same := m.decision == other.decision
	for n := 0; same && n < m.decision.Options; n++ {
		same = m.Option(n) == other.Option(n)
	}
	return same
}

// Plausible reports whether a game keeps the ruleset's invariants, which are facts that every
// player knows.
func (a *Auditor) Plausible(m *Machine) bool { return a.Promises(m) == nil }

// Sample returns a game that a player cannot tell from m. It has no trace.
func (m *Machine) Sample(player int, seed uint64) (*Machine, error) {
	var s Sampler
	if err := s.start(m, player); err != nil {
		return nil, err
	}
	s.settled.Seed(seed, 0)
	s.list(s.settled.Unseen(nil, player))
	sample, random := &Machine{}, Generator(seed, 1)
	if s.redeal(sample, &random) {
		return sample, nil
	}
	// So few deals agree that one must be reached from the true one, a swap at a time.
	for range 8 * len(s.blanks) {
		a, b := s.blanks[Below(random.Uint64(), len(s.blanks))], s.blanks[Below(random.Uint64(), len(s.blanks))]
		if s.settled.Swappable(a.ref, b.ref) && a.takes(s.settled.definition(b.ref).Kind) && b.takes(s.settled.definition(a.ref).Kind) {
			sample.CopyFrom(&s.settled)
			if sample.Swap(a.ref, b.ref); s.agrees(sample) {
				s.settled.CopyFrom(sample)
			}
		}
	}
	sample.CopyFrom(&s.settled)
	return sample, nil
}

// answerable reports whether the question that another player is in the middle of, whose
// options cannot be worked out anew, still has answers that work.
func (a *Auditor) answerable(m *Machine, player int) bool {
	if !m.questionsOther(player) {
		return true
	}
	const tries = 16
	for n := range min(m.decision.Options, tries) {
		if _, err := a.Complete(m, n, 0); err != nil {
			return false
		}
	}
	return true
}

// inUse lists the cards whose kinds another player's open question may rely on: those that it
// offers, if they are of one kind, and any that a running function may hold.
func (m *Machine) inUse(player int) (refs []int64) {
	if !m.questionsOther(player) {
		return nil
	}
	var kinds uint64
	for n := range m.decision.Options {
		if option := m.Option(n); option.Group.Options.Type.Base == bc.Object && m.Exists(option.Value) {
			refs, kinds = append(refs, option.Value), kinds|1<<m.definition(option.Value).Kind
		}
	}
	if bits.OnesCount64(kinds) > 1 {
		refs = nil
	}
	for _, frame := range m.frames {
		f := &m.Program.Funcs[frame.fn]
		for _, word := range m.mem[f.Base:][:f.Size] {
			refs = append(refs, word, Holder(word))
		}
	}
	return refs
}

func (m *Machine) questionsOther(player int) bool {
	return m.status == Deciding && m.decision.Player != player && !m.Prompt().Menu
}

// TraceAfter returns an empty trace that goes on from where another has stopped, or nil for nil.
func TraceAfter(t *Trace) *Trace {
	if t == nil {
		return nil
	}
	return &Trace{frames: t.frames}
}
