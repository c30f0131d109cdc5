// Package layer derives current stats from printed ones: layer by layer, and within a layer oldest
// effect first. The result stays in the store as a cache, until a write marks it stale.
//
// In a layer with dependency, an effect waits for any other that would change which stats of which
// cards it changes. That is found by trying the effects out on a copy of the game, if one changes a stat
// that the other reads.
package layer

import (
	"cmp"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/ability"
	"github.com/fuda/fuda/interp/internal/state"
)

// Machine is what layers need of the game that they are in.
type Machine interface {
	// Invoke calls a pure function, with one word before the other arguments.
	Invoke(fn bc.FuncID, first int64, args []int64) int64
	// NoteRun says that an ability has had its effect.
	NoteRun(ability int64)
	// Fork returns the cache of a copy of the game, which lasts until Join.
	Fork() *Cache
	Join()
}

// Cache keeps one game's stats derived.
type Cache struct {
	s         state.Writer
	abilities *ability.Index
	machine   Machine

	// Watch, if it is set, is called when each effect has applied.
	Watch func(ability int64)

	*pass // made when first needed, so that a clone is smaller
}

// pass is what is known while effects apply.
type pass struct {
	applying  int64
	applied   []int64 // in this layer
	footprint uint64  // of what has been changed
	begun     []int64 // each effect that goes on in a later layer, and then its set of cards
}

func (c *Cache) startPass(begun []int64) {
	if c.pass == nil {
		c.pass = &pass{}
	}
	c.begun = append(c.begun[:0], begun...)
}

// New returns the cache of a game.
func New(s state.Writer, abilities *ability.Index, machine Machine) Cache {
	return Cache{s: s, abilities: abilities, machine: machine}
}

// Derive works out all stats anew.
func (c *Cache) Derive() {
	c.s.StartDeriving()
	c.startPass(nil)
	for _, layer := range c.s.Program.Layers {
		c.applyLayer(layer)
	}
	c.s.EndDeriving()
}

// applyLayer goes round again for the abilities of keywords that the layer itself grants.
func (c *Cache) applyLayer(layer int32) {
	channel := &c.s.Program.Channels[layer]
	c.applied = c.applied[:0]
	for again := true; again; {
		earlier, listeners := len(c.applied), c.abilities.Listen(layer)
		slices.Sort(c.applied)
		for _, effect := range listeners {
			if _, done := slices.BinarySearch(c.applied[:earlier], effect); !done {
				c.applied = append(c.applied, effect)
			}
		}
		c.abilities.Release(listeners)
		c.addBegun(layer)
		fresh := c.applied[earlier:]
		if len(fresh) > 1 {
			slices.SortStableFunc(fresh, func(a, b int64) int { return cmp.Compare(c.s.Timestamp(a), c.s.Timestamp(b)) })
		}
		for i := range fresh {
			if channel.Dependent {
				c.putIndependentFirst(fresh[i:])
			}
			c.apply(fresh[i])
		}
		again = len(fresh) > 0 && channel.Derived
	}
}

// apply does nothing if an earlier effect has taken the ability away before it began.
func (c *Cache) apply(effect int64) {
	if c.s.Holder(effect) != 0 && !c.abilities.Has(effect) && c.cardsOf(effect) == nil {
		return
	}
	c.machine.NoteRun(effect)
	c.applying = effect
	c.machine.Invoke(c.s.Ability(effect).Body, c.abilities.Receiver(effect), nil)
	if c.Watch != nil {
		c.Watch(effect)
	}
}

// putIndependentFirst moves up the oldest effect that depends on no other. If all do, in a
// circle, age decides.
func (c *Cache) putIndependentFirst(effects []int64) {
	for i := 0; i < len(effects) && len(effects) > 1; i++ {
		if effect := effects[i]; c.isIndependent(effects, i) {
			copy(effects[1:], effects[:i])
			effects[0] = effect
			return
		}
	}
}

func (c *Cache) isIndependent(effects []int64, i int) bool {
	var alone uint64
	reads, tried := c.s.Ability(effects[i]).Reads, false
	for j, other := range effects {
		if j == i || c.s.Ability(other).Changes&reads == 0 {
			continue
		}
		if !tried {
			alone, tried = c.footprintAfter(effects[i], nil), true
		}
		if c.footprintAfter(effects[i], effects[j:j+1]) != alone {
			return false
		}
	}
	return true
}

// footprintAfter tells which stats of which cards an effect would change after some others.
func (c *Cache) footprintAfter(effect int64, others []int64) uint64 {
	trial := c.machine.Fork()
	trial.s.GoOnDeriving()
	trial.startPass(c.begun)
	for _, other := range others {
		trial.apply(other)
	}
	trial.footprint = 0
	trial.apply(effect)
	c.machine.Join()
	return trial.footprint
}

// touch reports whether a card can be changed, and notes that it is.
func (c *Cache) touch(ref int64, stat int32) bool {
	if !c.s.Exists(ref) {
		return false
	}
	c.footprint += state.Mix(uint64(ref), int64(stat))
	return true
}

// Change sets a stat, for the effect that is applying.
func (c *Cache) Change(ref int64, stat int32, value []int64) {
	if c.touch(ref, stat+1) {
		c.s.Change(state.SlotOf(ref), stat, value)
	}
}

// ChangeFlag sets a yes-or-no stat.
func (c *Cache) ChangeFlag(ref int64, flag int32, on bool) {
	if c.touch(ref, -flag) {
		c.s.ChangeFlag(state.SlotOf(ref), flag, on)
	}
}

// Grant gives an instance of a keyword that has abilities.
func (c *Cache) Grant(ref int64, keyword int32, arguments []int64) {
	if c.touch(ref, -keyword) {
		c.s.Grant(state.SlotOf(ref), keyword, c.applying, arguments)
	}
}

// TakeControl sets the controller.
func (c *Cache) TakeControl(ref int64, player uint8) {
	if player != 0 && c.touch(ref, 0) {
		c.s.ChangeController(state.SlotOf(ref), player)
	}
}
