package state

import (
	"cmp"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Mix adds a word to a hash.
func Mix(hash uint64, value int64) uint64 {
	high, low := bits.Mul64(hash^0x9e3779b97f4a7c15, uint64(value)^0xd1b54a32d192ed03)
	return high ^ low
}

// Fingerprint hashes all that the rules can tell of a position, with an item that is about to resolve
// or none. Times and generations grow in any loop, so it takes the order of times, and what an old
// reference reads. The history also grows, and is left to Recalled.
func (s *State) Fingerprint(item int64) uint64 {
	hash := s.mixReference(0, item, deep)
	for _, word := range s.Words(s.layout.Phases) {
		hash = Mix(hash, word)
	}
	for i := range s.Program.State {
		switch stat := &s.Program.State[i]; stat.Storage {
		case bc.InGame:
			hash = s.mixStat(hash, 0, stat, deep)
		case bc.InPlayer:
			for player := range s.Seats() {
				hash = s.mixStat(hash, int64(player+1), stat, deep)
			}
		}
	}
	type print struct {
		*Object
		hash uint64
	}
	var prints []print
	for slot := range s.objects {
		// Abilities that are resolving at once pile up in a zone of their own, and are not waited for.
		o := &s.objects[slot]
		if o.ref != 0 && (o.place == s.layout.Urgent || !s.Program.Zones[s.Program.Places[o.place].Zone].Internal) {
			prints = append(prints, print{o, Mix(s.mixObject(o.ref, deep), int64(o.base)<<1|Truth(o.position == 0))})
		}
	}
	for _, order := range []func(a, b print) int{
		func(a, b print) int { return cmp.Compare(a.position, b.position) },
		func(a, b print) int { return cmp.Compare(a.since, b.since) },
	} {
		slices.SortStableFunc(prints, order)
		for _, p := range prints {
			hash = Mix(hash, int64(p.hash))
		}
	}
	return hash
}

// deep is how many references are followed to items and to objects that have gone.
const deep = 2

// mixObject leaves out derived values, which follow from the rest, unless they are last known ones.
func (s *State) mixObject(ref int64, depth int) uint64 {
	f, exists := s.Facts(ref), s.Exists(ref&^ghost)
	info := &s.Program.Definitions[f.definition]
	hash := Mix(uint64(f.definition), int64(f.place)<<32|int64(f.known)<<16|int64(f.owner))
	hash = s.mixReference(hash, f.link, depth-1)
	if info.IsCard {
		hash = Mix(hash, int64(SlotOf(ref))<<1|Truth(s.Follow(ref) != 0))
	} else if len(info.Abilities) > 0 {
		for _, kept := range s.Program.Abilities[info.Abilities[0]].Kept {
			hash = s.mixValue(hash, kept.Type, s.rowAt(f.row)[kept.At:][:kept.Words], depth-1)
		}
	}
	if exists {
		hash = Mix(hash, int64(s.objects[SlotOf(ref)].Original()))
	} else {
		hash = Mix(hash, int64(f.controller))
		for stat := 0; stat < len(s.Program.Derived) && info.IsCard; stat++ {
			hash = s.mixValue(hash, bc.Type{}, s.Derived(ref, int32(stat)), 0)
		}
	}
	for i := range s.Program.State {
		if stat := &s.Program.State[i]; s.MayHave(info, stat) {
			hash = s.mixStat(hash, ref, stat, depth-1)
		}
	}
	for at := f.grants; at != 0; at = s.grants[at-1].next {
		if g := &s.grants[at-1]; g.used != 0 {
			hash += Mix(g.used, int64(g.keyword))
		}
	}
	return hash
}

func (s *State) mixReference(hash uint64, ref int64, depth int) uint64 {
	if ref == 0 {
		return Mix(hash, 0)
	}
	hash = Mix(hash, ref&ghost)
	if o := s.Current(ref &^ ghost); o != nil && o.isCard {
		return Mix(hash, int64(SlotOf(ref)+1))
	}
	if depth < 0 {
		return Mix(hash, int64(s.Facts(ref).definition))
	}
	return Mix(hash, int64(s.mixObject(ref, depth)))
}

func (s *State) mixStat(hash uint64, holder int64, stat *bc.Stat, depth int) uint64 {
	if stat.Storage == bc.InFlag {
		return Mix(hash, Truth(s.Flag(holder, stat.Index)))
	}
	return s.mixValue(hash, stat.Type, s.Stored(holder, stat), depth)
}

func (s *State) mixValue(hash uint64, t bc.Type, words []int64, depth int) uint64 {
	if t.Wide() {
		set, stored := words[:s.layout.Width], words[s.layout.Width:]
		for slot := range Bits(set) {
			if o := &s.objects[slot]; o.ref != 0 && (len(stored) == 0 || o.Stayed(stored[0], false)) {
				hash = s.mixReference(hash, o.ref, depth)
			}
		}
		return Mix(hash, -1)
	}
	if t.Shape == bc.List {
		hash, words = Mix(hash, words[0]), words[1:][:words[0]]
	}
	for _, word := range words {
		switch t.Base {
		case bc.Object:
			hash = s.mixReference(hash, word, depth)
		case bc.Ability:
			hash = s.mixReference(Mix(hash, int64(AbilityID(word))), s.Holder(word), depth)
		case bc.Zone:
			hash = s.mixReference(Mix(hash, int64(uint16(word))), HostOf(word), depth)
		default:
			hash = Mix(hash, word)
		}
	}
	return hash
}
