// Package ability finds the abilities that work now, and makes items of them.
//
// Each event has a channel for each way of listening to it, and each layer has one. A channel knows
// the sets of objects that may hold such an ability and the zones where it may work, so a few ANDs
// find the candidates, and usually show that there are none. The reference mode asks every object.
package ability

import (
	"iter"
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/zone"
)

// Machine is what abilities need of the game that they are in.
type Machine interface {
	// Invoke calls a pure function, with one word before the other arguments.
	Invoke(fn bc.FuncID, first int64, args []int64) int64
	// Derive brings stale stats up to date.
	Derive()
	// NoteRun says that an ability has had its effect.
	NoteRun(ability int64)
	Log() *trace.Trace
}

// Index has the abilities of one game.
type Index struct {
	s         state.Writer
	zones     *zone.Zones
	machine   Machine
	stack     []int64 // the listeners that are being gone through
	gathering []gathering
}

// New returns the index of a game.
func New(s state.Writer, zones *zone.Zones, machine Machine) Index {
	return Index{s: s, zones: zones, machine: machine}
}

// Reset forgets what a game that has failed was in the middle of.
func (x *Index) Reset() { x.stack, x.gathering = x.stack[:0], x.gathering[:0] }

func (x *Index) settle(needed bool) {
	if (needed || x.s.Program.Reference) && x.s.Stale() {
		x.machine.Derive()
	}
}

// Has reports whether an instance's holder has it now, or had it when it ended.
func (x *Index) Has(ability int64) bool {
	if granted, active := x.s.Granted(ability); granted {
		return active
	}
	info, holder, blank := x.s.Ability(ability), x.s.Holder(ability), x.s.Layout().Blank
	switch {
	case info.Own:
		return blank == 0 || !x.s.Flag(holder, blank)
	case info.Keyword.Flag != 0:
		return x.s.Flag(holder, x.s.Program.Flags[info.Keyword.Flag].Own)
	case info.Keyword.Is:
		return x.s.Definition(holder).Printed[info.Keyword.Offset] != 0
	}
	return info.Kinds == "" || info.Kinds.Has(int(x.s.Definition(holder).Kind))
}

// works is for an instance whose holder is o.
func (x *Index) works(o *state.Object, ability int64) bool {
	return x.s.Ability(ability).Zones.Has(int(x.s.Program.Places[o.Place()].Zone)) && x.Has(ability) && !x.s.Used(ability)
}

// reach is one word of the objects in the zones where a channel's abilities may work.
func (x *Index) reach(channel *bc.Channel, word int) (zones int64) {
	for _, set := range channel.Zones {
		zones |= x.s.Word(set + bc.Addr(word))
	}
	return zones
}

// holders is one word of the objects that may have a channel's abilities.
func (x *Index) holders(channel *bc.Channel, word int) int64 {
	holders := x.s.Word(channel.Own + bc.Addr(word))
	for _, shared := range channel.Shared {
		holders |= x.s.Word(shared.Holders + bc.Addr(word))
	}
	return holders
}

// Quiet is a fast test that nothing listens on a channel.
func (x *Index) Quiet(id int32) bool {
	channel := &x.s.Program.Channels[id]
	if len(channel.Rules) > 0 {
		return false
	}
	x.settle(channel.Derived)
	for word := range x.s.WordsInUse() {
		if holders := x.holders(channel, word); holders != 0 && holders&x.reach(channel, word) != 0 {
			return false
		}
	}
	return true
}

// Silent is the sure test.
func (x *Index) Silent(id int32) bool {
	listeners := x.Listen(id)
	x.Release(listeners)
	return len(listeners) == 0
}

// Listen returns the abilities that work on a channel now. The caller gives them back with Release,
// in the reverse order of the calls, and may reorder them meanwhile.
func (x *Index) Listen(id int32) []int64 {
	channel := &x.s.Program.Channels[id]
	x.settle(channel.Derived)
	start := len(x.stack)
	for _, rule := range channel.Rules {
		x.stack = append(x.stack, state.AbilityValue(0, rule))
	}
	for word := range x.s.WordsInUse() {
		if x.holders(channel, word) == 0 {
			continue
		}
		zones := x.reach(channel, word)
		for set := x.s.Word(channel.Own+bc.Addr(word)) & zones; set != 0; set &= set - 1 {
			o := x.s.At(word<<6 + bits.TrailingZeros64(uint64(set)))
			for _, ability := range x.s.Program.Definitions[o.Definition()].Abilities {
				if info := &x.s.Program.Abilities[ability]; info.Role != bc.RoleHook && info.Channel == id {
					x.offer(o, state.AbilityValue(o.Ref(), ability))
				}
			}
		}
		for _, shared := range channel.Shared {
			for set := x.s.Word(shared.Holders+bc.Addr(word)) & zones; set != 0; set &= set - 1 {
				o := x.s.At(word<<6 + bits.TrailingZeros64(uint64(set)))
				for instance := range x.instances(o.Ref(), shared.Ability) {
					x.offer(o, instance)
				}
			}
		}
	}
	return x.stack[start:]
}

// ListenInSight is Listen where players see the order.
func (x *Index) ListenInSight(id int32) []int64 {
	listeners := x.Listen(id)
	if len(listeners) > 1 {
		x.s.SortInSight(listeners)
	}
	return listeners
}

func (x *Index) offer(o *state.Object, ability int64) {
	if x.works(o, ability) {
		x.stack = append(x.stack, ability)
	}
}

// Release gives back what Listen returned.
func (x *Index) Release(listeners []int64) { x.stack = x.stack[:len(x.stack)-len(listeners)] }

// instances yields what an object may have of a kind's or keyword's ability: its own, then those granted.
func (x *Index) instances(ref int64, ability int32) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		keyword := x.s.Program.Abilities[ability].Keyword.Flag
		if !yield(state.AbilityValue(ref, ability)) || keyword == 0 {
			return
		}
		for grant := range x.s.Grants(ref, keyword) {
			if !yield(state.AbilityValue(grant, ability)) {
				return
			}
		}
	}
}

// Receiver is the first argument of an ability's functions: its holder, or if they read its
// arguments, the instance.
func (x *Index) Receiver(ability int64) int64 {
	if x.s.Ability(ability).Keyword.Words > 0 {
		return ability
	}
	return x.s.Holder(ability)
}

// Matches reports whether an ability's pattern and conditions hold for an event's arguments.
func (x *Index) Matches(ability int64, args []int64) bool {
	match := x.s.Ability(ability).Match
	return match == 0 || x.machine.Invoke(match, x.Receiver(ability), args) != 0
}

// Hooked yields an object's abilities of one hook: its own, then its keywords' and kinds'.
func (x *Index) Hooked(ref int64, hook int32) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		x.settle(x.s.Program.Hooks[hook].Derived)
		for _, id := range x.s.Definition(ref).Abilities {
			info, ability := &x.s.Program.Abilities[id], state.AbilityValue(ref, id)
			if info.Role == bc.RoleHook && info.Channel == hook && x.Has(ability) && !yield(ability) {
				return
			}
		}
		for _, id := range x.s.Program.Hooks[hook].Shared {
			for instance := range x.instances(ref, id) {
				if x.Has(instance) && !yield(instance) {
					return
				}
			}
		}
	}
}

// Usable reports whether an ability could be announced.
func (x *Index) Usable(ability int64) bool {
	o := x.s.Current(x.s.Holder(ability))
	if o == nil {
		return false
	}
	if info := x.s.Ability(ability); info.Role == bc.RoleHook && info.Channel >= 0 {
		x.settle(x.s.Program.Hooks[info.Channel].Derived)
	}
	return x.works(o, ability) && x.Matches(ability, nil)
}

// Prohibitions yields the abilities that forbid an event.
func (x *Index) Prohibitions(event *bc.Event, args []int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		listeners := x.Listen(event.Forbid)
		for _, ability := range listeners {
			if x.Matches(ability, args) && !yield(ability) {
				break
			}
		}
		x.Release(listeners)
	}
}

// Forbidden reports whether there is any.
func (x *Index) Forbidden(event *bc.Event, args []int64) bool {
	for ability := range x.Prohibitions(event, args) {
		x.machine.NoteRun(ability)
		return true
	}
	return false
}
