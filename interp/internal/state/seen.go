package state

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Changeable lists the stats that can change, by who has them. The zero value is ready for Seen.
type Changeable struct {
	program *bc.Program
	ofTable []int // the game's and the players'
	ofKind  [][]int
	// These index Program.State, and not Program.Stats.
	stateOfKind [][]int
	private     []bool
}

func (c *Changeable) list(program *bc.Program) {
	*c = Changeable{program: program, ofKind: make([][]int, len(program.Kinds))}
	c.listState()
	for i, stat := range program.Stats {
		if stat.Storage == bc.InGame || stat.Storage == bc.InPlayer {
			c.ofTable = append(c.ofTable, i)
			continue
		}
		for kind := range c.ofKind {
			if stat.Storage != bc.InDefinition && stat.Kinds.Has(kind) {
				c.ofKind[kind] = append(c.ofKind[kind], i)
			}
		}
	}
}

// Seen appends a hash of each thing that a player sees of a settled position. No slot or time goes into
// one, so two games that look the same give the same hashes, in some order.
func (s *State) Seen(facts []uint64, player int, stats *Changeable) []uint64 {
	if stats.program != s.Program {
		stats.list(s.Program)
	}
	var phases uint64
	for _, word := range s.Words(s.layout.Phases) {
		phases = Mix(phases, word)
	}
	facts = append(facts, phases)
	for slot := range s.objects {
		if o := &s.objects[slot]; o.ref != 0 {
			facts = s.seenOf(facts, o, player, stats.ofKind[o.kind])
		}
	}
	for _, i := range stats.ofTable {
		switch stat := &s.Program.Stats[i]; stat.Storage {
		case bc.InGame:
			facts = s.seenStat(facts, Mix(1, int64(i)), 0, stat, player)
		case bc.InPlayer:
			for seat := range int64(s.Seats()) {
				facts = s.seenStat(facts, Mix(uint64(2+seat), int64(i)), seat+1, stat, player)
			}
		}
	}
	return facts
}

func (s *State) seenOf(facts []uint64, o *Object, player int, stats []int) []uint64 {
	place, known := &s.Program.Places[o.place], !o.isCard || o.known>>player&1 != 0
	if !o.isCard && (s.Program.Zones[place.Zone].Internal || s.Veiled(o.ref, 1<<player)) {
		return facts
	}
	hash := uint64(o.place)
	if known || place.PerCard {
		hash = Mix(s.Whereabouts(o.ref), int64(s.NameHash(s.Look(o.ref), player)))
	}
	if !o.isCard {
		hash += s.pointedAt(o.link, player)
		if cards, ok := s.Affected(o.ref); ok {
			for _, card := range cards.Members {
				hash += s.pointedAt(card, player)
			}
		}
	}
	if !(o.mingled && o.controller == o.base) && (known || place.Audience != 0 || place.Player != 0 || place.InPlay) {
		hash = Mix(hash, int64(o.controller))
	}
	facts = append(facts, Mix(hash, 0))
	if o.plain {
		return facts
	}
	for _, i := range stats {
		stat := &s.Program.Stats[i]
		if !known && !stat.Public {
			continue
		}
		if !known {
			hash = s.Whereabouts(o.ref)
		}
		facts = s.seenStat(facts, Mix(hash, int64(i)), o.ref, stat, player)
	}
	return facts
}

// Marks hashes the variables that some players see on a card. It is 0 if all are as they began.
func (s *State) Marks(ref int64, players uint16) (hash uint64) {
	o := s.Current(ref)
	if o == nil || !o.isCard || o.plain {
		return 0
	}
	for i := range s.Program.Stats {
		stat := &s.Program.Stats[i]
		if !stat.Printed && stat.Kinds.Has(int(o.kind)) && (stat.Public || o.known&players == players) {
			for _, fact := range s.seenStat(nil, uint64(i), ref, stat, 0) {
				hash += fact
			}
		}
	}
	return hash
}

// Whereabouts hashes an object's zone, and how far from the top it is unless that is a heap.
func (s *State) Whereabouts(ref int64) uint64 {
	o := s.Current(ref)
	if o == nil {
		return 0
	}
	place, above := &s.Program.Places[o.place], int64(0)
	if !IsHeap(place) && o.isCard || place.Ordered {
		for slot := range Bits(s.Wide(place.Set)) {
			above += Truth(s.objects[slot].position > o.position && (!place.PerCard || s.objects[slot].link == o.link))
		}
	}
	hash := Mix(uint64(o.place), above)
	if host := s.Current(o.link); place.PerCard && host != nil && !s.Program.Places[host.place].PerCard {
		hash = Mix(hash, int64(s.Whereabouts(o.link)))
	}
	return hash
}

// seenStat leaves out a stat that is as it began. Each member of a list is a fact of its own.
func (s *State) seenStat(facts []uint64, hash uint64, holder int64, stat *bc.Stat, player int) []uint64 {
	var words []int64
	switch {
	case stat.Storage == bc.InFlag:
		flag := Truth(s.Flag(holder, stat.Index))
		if stat.Printed && flag == s.Definition(holder).Printed[stat.Offset] || !stat.Printed && flag == stat.Default {
			return facts
		}
		return append(facts, Mix(hash, flag))
	case stat.Type.Wide():
		words = s.StatOf(holder, *stat)
	default:
		words = s.Stored(holder, stat)
	}
	single := stat.Type.Shape == bc.One
	asPrinted := stat.Printed && slices.Equal(words, s.PrintedStat(holder, *stat))
	if asPrinted || !stat.Printed && single && words[0] == stat.Default {
		return facts
	}
	if base := stat.Type.Base; single && base != bc.Object && base != bc.Ability && base != bc.Zone {
		return append(facts, Mix(hash, words[0]))
	}
	value := s.Capture(stat.Type, words)
	for _, sight := range value.Sights {
		hash += s.pointedAt(sight.Ref, player)
	}
	return s.SeenValue(facts, hash, value, player)
}

// pointedAt tells a card on the table from its copies there, for a player who sees something refer to it.
func (s *State) pointedAt(ref int64, player int) uint64 {
	if o := s.Current(ref); o == nil || o.known>>player&1 == 0 || IsHeap(&s.Program.Places[o.place]) {
		return 0
	}
	return s.Whereabouts(ref)
}

// SeenValue appends a hash of each member of a value, as it is worded for a player.
func (s *State) SeenValue(facts []uint64, hash uint64, v Value, player int) []uint64 {
	for i, member := range v.Members {
		switch v.Type.Base {
		case bc.Object:
			member = int64(s.NameHash(v.Sights[i], player))
		case bc.Ability:
			name := s.NameHash(v.Sights[i], player)
			member = int64(Mix(name, int64(AbilityID(member))*Truth(name != hiddenName)))
		case bc.Zone:
			member = int64(Mix(s.NameHash(v.Sights[i], player), int64(uint16(member))))
		}
		facts = append(facts, Mix(Mix(hash, int64(i)*Truth(v.Type.Shape != bc.Set)), member))
	}
	return facts
}

const hiddenName = 1 << 62

// NameHash stands for the words in which a player reads of an object.
func (s *State) NameHash(sight Sight, player int) uint64 {
	info := &s.Program.Definitions[sight.Definition]
	switch {
	case info.IsCard && sight.Known>>player&1 == 0:
		return hiddenName
	case info.IsCard || sight.Source.Definition == 0:
		return uint64(sight.Definition)
	case sight.Source.Known>>player&1 != 0:
		return uint64(sight.Source.Definition)<<32 | uint64(sight.Definition)
	case info.Place == s.layout.Lasting:
		return uint64(sight.Definition)
	}
	return hiddenName + 1
}
