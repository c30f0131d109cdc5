package state

import (
	"iter"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// An ability, as a value, is an instance: its code, and who has it. For a printed ability that is the
// object, whose definition has the arguments and whose flags have the uses. A keyword that an effect
// gives is a grant, which stands where the object would, and has those of its own. So two grants are
// two abilities.
//
// Grants are derived like stats, but their records last, so that the same effect's grant is the
// same instance each time. An object's grants are a chain, in which the active ones stand in the
// order in which they were last given.

type grant struct {
	holder  int64  // 0 in a free record
	grantor int64  // the ability that gives it
	used    uint64 // the keyword's `once per` limits that are spent
	keyword int32  // a flag
	row     int32  // its arguments
	since   int32
	next    uint16
	active  bool
}

const (
	maxGrants  = 1<<bc.SlotBits - 1
	grantWords = 5
)

// isGrant tells a grant's number from a reference, whose generation is at least 1.
func isGrant(ref int64) bool { return uint64(ref-1) < maxGrants }

// AbilityValue is the instance of an ability that an object or a grant has.
func AbilityValue(holder int64, ability int32) int64 { return holder<<bc.AbilityShift | int64(ability) }

// AbilityID indexes Program.Abilities.
func AbilityID(ability int64) int32 { return int32(ability & (1<<bc.AbilityShift - 1)) }

// Ability is an instance's code.
func (s *State) Ability(ability int64) *bc.AbilityInfo {
	return &s.Program.Abilities[AbilityID(ability)]
}

func (s *State) grantOf(ability int64) *grant {
	if number := ability >> bc.AbilityShift; isGrant(number) {
		return &s.grants[number-1]
	}
	return nil
}

// Holder is the object that has an ability, or none for a rule of the game.
func (s *State) Holder(ability int64) int64 {
	if g := s.grantOf(ability); g != nil {
		return g.holder
	}
	return ability >> bc.AbilityShift
}

// Granted reports whether an instance comes from an effect, and if so, whether that still gives it.
func (s *State) Granted(ability int64) (granted, active bool) {
	g := s.grantOf(ability)
	return g != nil, g != nil && g.active
}

// Arguments are those of an instance of a keyword's ability.
func (s *State) Arguments(ability int64) []int64 {
	keyword := &s.Ability(ability).Keyword
	if g := s.grantOf(ability); g != nil {
		return s.rowAt(g.row)[:keyword.Words]
	}
	return s.Definition(ability >> bc.AbilityShift).Printed[keyword.Arguments:][:keyword.Words]
}

// Timestamp orders continuous effects: when the holder came, or what grants the ability if that is later.
func (s *State) Timestamp(ability int64) int64 {
	if g := s.grantOf(ability); g != nil {
		return int64(g.since)
	}
	if holder := ability >> bc.AbilityShift; holder != 0 {
		return int64(s.objects[SlotOf(holder)].since)
	}
	return 0
}

// Used reports whether an instance, whose holder exists, has spent its `once per` limit.
func (s *State) Used(ability int64) bool {
	once := s.Ability(ability).Once
	if once == 0 {
		return false
	}
	flag := &s.Program.Flags[once]
	if g := s.grantOf(ability); g != nil {
		return g.used&flag.UseBit != 0
	}
	return s.Has(flag.Set, SlotOf(ability>>bc.AbilityShift))
}

// Use spends it.
func (w Writer) Use(ability int64) {
	once := w.Ability(ability).Once
	if once == 0 {
		return
	}
	if g := w.grantOf(ability); g != nil {
		g.used |= w.Program.Flags[once].UseBit
		w.markReaders(w.Program.Flags[once].Readers)
		return
	}
	w.SetFlag(ability>>bc.AbilityShift, once, true)
}

func (w Writer) resetUses(limit *bc.FlagInfo) {
	for i := range w.grants {
		if g := &w.grants[i]; g.keyword == limit.Keyword {
			g.used &^= limit.UseBit
		}
	}
}

// Grants yields what stands for the holder in each granted instance of a keyword, or with 0 of any.
func (s *State) Grants(ref int64, keyword int32) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for at := s.Facts(ref).grants; at != 0; at = s.grants[at-1].next {
			if g := &s.grants[at-1]; g.active && (keyword == 0 || g.keyword == keyword) && !yield(int64(at)) {
				return
			}
		}
	}
}

// CountGrants is how many instances of keywords an object has been given.
func (s *State) CountGrants(ref int64) (n int) {
	for range s.Grants(ref, 0) {
		n++
	}
	return n
}

// Grant gives an object one more instance of a keyword. A keyword that comes round to granting
// itself gives it only to those that lack it, so that deriving ends. Of a keyword that does not add up,
// the first instance stays, unless the new one brings arguments.
func (w Writer) Grant(slot int, keyword int32, grantor int64, arguments []int64) {
	if info := &w.Program.Flags[keyword]; w.Has(info.Set, slot) {
		if w.stemsFrom(grantor, keyword) || info.Single && len(arguments) == 0 {
			return
		}
		if info.Single {
			w.ChangeFlag(slot, keyword, false)
		}
	}
	w.ChangeFlag(slot, keyword, true)
	o := &w.objects[slot]
	at := w.unlinkGrant(o, keyword, grantor)
	if at == 0 {
		at = w.newGrant(grant{holder: o.ref, grantor: grantor, keyword: keyword})
	}
	g := &w.grants[at-1]
	g.active, g.next, g.since = true, 0, max(o.since, int32(w.Timestamp(grantor)))
	if len(arguments) > 0 {
		if g.row == 0 {
			g.row = w.newRow(w.layout.ItemRow)
		}
		copy(w.rowAt(g.row), arguments)
	}
	end := &o.grants
	for *end != 0 {
		end = &w.grants[*end-1].next
	}
	*end = at
}

func (s *State) stemsFrom(ability int64, keyword int32) bool {
	for g := s.grantOf(ability); g != nil; g = s.grantOf(g.grantor) {
		if g.keyword == keyword {
			return true
		}
	}
	return false
}

// unlinkGrant takes the record of an earlier derivation out of an object's chain, if there is one.
func (w Writer) unlinkGrant(o *Object, keyword int32, grantor int64) uint16 {
	for link := &o.grants; *link != 0; link = &w.grants[*link-1].next {
		if at, g := *link, &w.grants[*link-1]; !g.active && g.keyword == keyword && g.grantor == grantor {
			*link = g.next
			return at
		}
	}
	return 0
}

func (w Writer) newGrant(g grant) uint16 {
	w.room -= grantWords
	if at := w.freeGrant; at != 0 {
		w.freeGrant, w.grants[at-1] = w.grants[at-1].next, g
		return at
	}
	if len(w.grants) == maxGrants {
		Fail("effects grant more than %d keywords with abilities at once", maxGrants)
	}
	w.grants = append(w.grants, g)
	return uint16(len(w.grants))
}

// suspendGrants ends an object's instances of a keyword, or with 0 of all.
func (w Writer) suspendGrants(o *Object, keyword int32) {
	for at := o.grants; at != 0; at = w.grants[at-1].next {
		if g := &w.grants[at-1]; keyword == 0 || g.keyword == keyword {
			g.active = false
		}
	}
}

// suspendInPlace ends the abilities that blocks have given an object.
func (w Writer) suspendInPlace(o *Object) {
	for at := o.grants; at != 0; at = w.grants[at-1].next {
		if g := &w.grants[at-1]; w.Program.Flags[g.keyword].InPlace {
			g.active = false
			w.Exclude(w.Program.Flags[g.keyword].Set, SlotOf(o.ref))
		}
	}
}

func (w Writer) sweepGrants(kept []bool) {
	if len(w.grants) == 0 {
		return
	}
	unlink := func(f *Facts) {
		for link := &f.grants; *link != 0; {
			if g := &w.grants[*link-1]; kept[*link] {
				link = &g.next
			} else {
				*link = g.next
			}
		}
	}
	for i := range w.objects {
		unlink(&w.objects[i].Facts)
	}
	for i := range w.snapshots {
		unlink(&w.snapshots[i])
	}
	for i := range w.grants {
		if g := &w.grants[i]; !kept[i+1] && g.holder != 0 {
			w.giveUpRow(g.row)
			*g, w.freeGrant = grant{next: w.freeGrant}, uint16(i+1)
		}
	}
}
