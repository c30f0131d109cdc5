package types

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// stateTrigger checks `when CONDITION { }`, which is a trigger on the prelude's watch_state.
func (x context) stateTrigger(o owner, w *syntax.StateTrigger) {
	at, first := w.Head.Pos, w.Head.First
	isValue := x.scope.Find(first, resolve.Values, resolve.Stats, resolve.Types, resolve.Zones) != nil
	switch {
	case o.kinds == "":
		x.errorf(at, "ability", "a rule of the game has no player to announce it; write 'state rule NAME if ...'")
		return
	case x.scope.Find(first, resolve.Verbs) != nil && !isValue && w.Condition.Kind != syntax.Call:
		x.errorf(at, "ability", syntax.NotAState)
		return
	}
	a, inner := x.ownAbility(o, at, bc.RoleTrigger)
	a.Pattern = &typed.Pattern{Site: a.Site, Event: x.core.WatchState}
	a.If, a.OfState = inner.test(&w.Condition), true
	m := x.modifiers(w.Modifiers, `once # "`, "'when'")
	label := x.madeText(at, "when "+w.Condition.String(), bc.Message("when its condition holds"))
	a.Label, a.OncePer = cmp.Or(a.Label, label), m.oncePer
	inner.assumingAll(a.While).assuming(a.If, true).announced(a, m, &w.Body, false)
}
