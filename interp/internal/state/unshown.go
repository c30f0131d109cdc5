package state

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Unshown is one thing that the rules remember and a player does not see.
type Unshown struct {
	// Where stands for the variable or other place in which it is kept, and Hash for that and its value.
	Where, Hash uint64
	Keeper      Keeper
}

// Keeper says whose variable something is.
type Keeper uint8

// The keepers. The table's variables are the game's and the players'.
const (
	Elsewhere Keeper = iota
	OnTable
	OnObject
	// Unsuspected is for what is not expected to hold a card's value: references alone, or the library's own locals.
	Unsuspected
)

// listState finds the variables that no view has, and those of each kind.
func (c *Changeable) listState() {
	c.private, c.stateOfKind = make([]bool, len(c.program.State)), make([][]int, len(c.program.Kinds))
	for i, stat := range c.program.State {
		c.private[i] = !slices.ContainsFunc(c.program.Stats, func(shown bc.Stat) bool {
			return shown.Storage == stat.Storage && shown.Index == stat.Index && shown.Name.Text == stat.Name.Text
		})
		for kind := range c.stateOfKind {
			if (stat.Storage == bc.InRow || stat.Storage == bc.InFlag) && stat.Kinds.Has(kind) {
				c.stateOfKind[kind] = append(c.stateOfKind[kind], i)
			}
		}
	}
}

// Unshown appends what Seen leaves out, but for what the unseen cards are. As there, no slot or time goes
// into a hash. A variable that is as it began is left out.
func (s *State) Unshown(list []Unshown, player int, stats *Changeable) []Unshown {
	if stats.program != s.Program {
		stats.list(s.Program)
	}
	for i := range s.Program.State {
		switch stat := &s.Program.State[i]; {
		case !stats.private[i]:
		case stat.Storage == bc.InGame:
			list = s.unshownStat(list, i, 0, player)
		case stat.Storage == bc.InPlayer:
			for seat := range int64(s.Seats()) {
				list = s.unshownStat(list, i, seat+1, player)
			}
		}
	}
	for slot := range s.objects {
		if o := &s.objects[slot]; o.ref != 0 && !o.plain && !s.IsSecretItem(o, player) {
			list = s.unshownOf(list, o, player, stats)
		}
	}
	if len(s.history) > 0 {
		list = append(list, Unshown{Hash: s.HashWords(0, s.history, player)})
	}
	return list
}

func (s *State) unshownOf(list []Unshown, o *Object, player int, stats *Changeable) []Unshown {
	unseen := o.isCard && o.known>>player&1 == 0
	for _, i := range stats.stateOfKind[o.kind] {
		if stats.private[i] || unseen && !s.Program.State[i].Public {
			list = s.unshownStat(list, i, o.ref, player)
		}
	}
	if !o.isCard {
		list = s.unshownSubjects(list, o, player)
	}
	abilities := s.Program.Definitions[o.definition].Abilities
	if o.isCard || len(abilities) == 0 || len(s.Program.Abilities[abilities[0]].Kept) == 0 {
		return list
	}
	where := Mix(1, int64(o.definition))
	hash, keeper := where, Unsuspected
	for _, kept := range s.Program.Abilities[abilities[0]].Kept {
		hash = s.hashValue(hash, kept.Type, s.rowAt(o.row)[kept.At:][:kept.Words], player)
		if kept.Type.Base != bc.Object {
			keeper = Elsewhere
		}
	}
	return append(list, Unshown{where, hash, keeper})
}

// unshownSubjects appends which unseen cards a lasting `gets` is on, if any.
func (s *State) unshownSubjects(list []Unshown, effect *Object, player int) []Unshown {
	stored, hash := s.Subjects(effect.ref), uint64(0)
	for slot := range Bits(stored[:max(len(stored)-1, 0)]) {
		if card := s.objects[slot].ref; s.Affects(effect.ref, card) && !s.CanPointTo(card, 1<<player) {
			hash += s.lookOf(card, player)
		}
	}
	if where := Mix(3, int64(effect.definition)); hash != 0 {
		list = append(list, Unshown{where, Mix(where, int64(hash)), OnObject})
	}
	return list
}

func (s *State) unshownStat(list []Unshown, index int, holder int64, player int) []Unshown {
	stat, where := &s.Program.State[index], Mix(2, int64(index))
	hash := where
	if stat.Storage == bc.InFlag {
		if Truth(s.Flag(holder, stat.Index)) == stat.Default {
			return list
		}
	} else {
		words := s.Stored(holder, stat)
		if stat.Type.Shape == bc.One && words[0] == stat.Default || s.isEmpty(stat.Type, words) {
			return list
		} else if stat.Type.Shape == bc.List && !stat.InOrder {
			for i := range words[0] {
				hash += s.HashWords(where, words[1+i:][:1], player)
			}
		} else {
			hash = s.hashValue(hash, stat.Type, words, player)
		}
	}
	if stat.Storage == bc.InRow || stat.Storage == bc.InFlag {
		return append(list, Unshown{where, Mix(hash, int64(s.lookOf(holder, player))), OnObject})
	}
	return append(list, Unshown{where, Mix(hash, holder), OnTable})
}

func (s *State) isEmpty(t bc.Type, words []int64) bool {
	return t.Shape == bc.List && words[0] == 0 || t.Shape == bc.Set && CountBits(words[:s.layout.Words(t)]) == 0
}

// lookOf is the same for two objects that a player cannot tell apart.
func (s *State) lookOf(ref int64, player int) uint64 {
	return Mix(s.Whereabouts(ref), int64(s.NameHash(s.Look(ref), player)))
}

func (s *State) hashValue(hash uint64, t bc.Type, words []int64, player int) uint64 {
	if t.Wide() {
		set, stored := words[:s.layout.Width], words[s.layout.Width:]
		for slot := range Bits(set) {
			if o := &s.objects[slot]; o.ref != 0 && (len(stored) == 0 || o.Stayed(stored[0], false)) {
				hash += s.lookOf(o.ref, player)
			}
		}
		return Mix(hash, 0)
	}
	if t.Shape == bc.List {
		words = words[:1+words[0]]
	}
	return s.HashWords(hash, words, player)
}

// HashWords is for words of any type. One that could be a reference counts as what a player sees of its object.
func (s *State) HashWords(hash uint64, words []int64, player int) uint64 {
	for _, word := range words {
		if word >= 1<<bc.SlotBits && word < ghost && SlotOf(word) < len(s.objects) {
			if now := s.Follow(word); now >= word {
				word = int64(s.lookOf(now, player)) + Truth(now == word)
			}
		}
		hash = Mix(hash, word)
	}
	return hash
}

// Outline hashes a part of what Seen does, at a tenth of the cost: the phases, where there are cards, and which.
func (s *State) Outline(player int) (hash uint64) {
	for _, word := range s.Words(s.layout.Phases) {
		hash = Mix(hash, word)
	}
	for slot := range s.objects {
		if o := &s.objects[slot]; o.ref != 0 && o.isCard {
			hash += Mix(uint64(o.place), int64(o.definition)*int64(o.known>>player&1))
		}
	}
	return hash
}
