package approx

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
)

// OnlyAbout runs some questions, and reports whether they have looked at no card but one. Their answers
// then hold for that edition of the card in any world that IsLike this.
func (w *World) OnlyAbout(card *typed.Card, ask func()) bool {
	w.focus, w.hasStrayed = card, false
	ask()
	return !w.hasStrayed
}

// IsLike compares all that the cards together have made of two worlds, as far as the earlier has been asked.
func (w *World) IsLike(earlier *World) bool {
	sameSite := func(a, b *typed.Ability) bool { return a.Site == b.Site && a.Keyword == b.Keyword }
	if w.existing != earlier.existing || !slices.Equal(w.reached, earlier.reached) ||
		!slices.EqualFunc(w.common, earlier.common, sameSite) ||
		w.game.Changing != earlier.game.Changing || !slices.Equal(w.game.Gains, earlier.game.Gains) {
		return false
	}
	none := &writes{ofKinds: make([]possible, len(w.game.Kinds))}
	for _, written := range []map[*typed.Field]*writes{w.written, earlier.written} {
		for field := range written {
			a, b := cmp.Or(w.written[field], none), cmp.Or(earlier.written[field], none)
			if a.anyones != b.anyones || !slices.Equal(a.ofKinds, b.ofKinds) || !maps.Equal(a.ofHolders, b.ofHolders) {
				return false
			}
		}
	}
	for field, values := range earlier.pool {
		if w.pool[field] = w.byKind(field); !slices.Equal(w.pool[field], values) {
			return false
		}
	}
	return true
}
