package ability

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Lapse ends the lasting effects whose conditions no longer hold. All are tested before any ends, so
// that their order does not matter, and one's end may be another's.
func (x *Index) Lapse() {
	for again := true; again; {
		start := len(x.stack)
		for slot := range state.Bits(x.s.Lasting()) {
			if effect := x.s.At(slot).Ref(); x.hasLapsed(effect) {
				x.stack = append(x.stack, effect)
			}
		}
		for _, effect := range x.stack[start:] {
			x.zones.Delete(effect)
		}
		again, x.stack = len(x.stack) > start, x.stack[:start]
	}
}

func (x *Index) hasLapsed(effect int64) bool {
	for _, id := range x.s.Definition(effect).Abilities {
		info := &x.s.Program.Abilities[id]
		if info.Role == bc.RoleEnd && info.Channel == 0 && x.Matches(state.AbilityValue(effect, id), nil) {
			return true
		}
	}
	return false
}

// AwaitsEvent reports whether a lasting effect, which is no trigger, has an `until`.
func (x *Index) AwaitsEvent(effect int64) bool {
	abilities, all := x.s.Definition(state.Need(effect)).Abilities, x.s.Program.Abilities
	isUntil := func(id int32) bool { return all[id].Role == bc.RoleEnd && all[id].Channel != 0 }
	return slices.ContainsFunc(abilities, isUntil) && all[abilities[0]].Role != bc.RoleTrigger
}

// HasDuration reports whether a lasting effect ends with a phase, at an event or on a condition.
func (x *Index) HasDuration(effect int64) bool {
	info := x.s.Definition(state.Need(effect))
	isEnd := func(id int32) bool { return x.s.Program.Abilities[id].Role == bc.RoleEnd }
	return info.Expires != 0 || slices.ContainsFunc(info.Abilities, isEnd)
}
