package layer

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// A `gets` with changes in several layers has an ability for each. The first that applies notes its
// cards, and the later ones apply to those, even if by then the holder has lost them.

// part is the instance, beside another, of one of the abilities of its `gets`.
func part(effect int64, ability int32) int64 {
	return state.AbilityValue(effect>>bc.AbilityShift, ability)
}

// cardsOf is the set that an effect has begun on, or nil.
func (c *Cache) cardsOf(effect int64) []int64 {
	parts := c.s.Ability(effect).Layered
	if parts == nil {
		return nil
	}
	first, size := part(effect, parts[0]), 1+c.s.Layout().Width
	for at := 0; at < len(c.begun); at += size {
		if c.begun[at] == first {
			return c.begun[at+1 : at+size]
		}
	}
	return nil
}

// BegunOn is the set that the effect which is applying has begun on in an earlier layer, or nil.
func (c *Cache) BegunOn() []int64 { return c.cardsOf(c.applying) }

// BeginOn notes the cards of the effect that is applying.
func (c *Cache) BeginOn(cards []int64) {
	if c.BegunOn() == nil {
		c.begun = append(c.begun, part(c.applying, c.s.Ability(c.applying).Layered[0]))
		c.begun = append(c.begun, cards...)
	}
}

// addBegun adds to a layer's effects those that have begun, and whose holders have lost them since.
func (c *Cache) addBegun(layer int32) {
	for at := 0; at < len(c.begun); at += 1 + c.s.Layout().Width {
		for _, id := range c.s.Ability(c.begun[at]).Layered {
			effect := part(c.begun[at], id)
			if c.s.Ability(effect).Channel == layer && !slices.Contains(c.applied, effect) {
				c.applied = append(c.applied, effect)
			}
		}
	}
}
