package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// owner is what a list of members belongs to: a card, a kind, a keyword or the game.
type owner struct {
	definition *model.Definition
	kind       *model.Kind
	keyword    *entry
	kinds      uint64 // of self; 0 for the game
	printed    map[*model.Field][]int64
	label      string
	// Inside `while`:
	nested     bool
	zones      uint64
	conditions []*syntax.Expr
}

func (x context) checkMembers(members *syntax.Members, o owner) {
	if members == nil {
		return
	}
	given := map[*model.Field]bool{}
	for _, m := range members.List {
		x.grow(m.Pos, 1)
		switch x.suggestMembers(m, o); {
		case m.While != nil:
			inner := o
			if inner.nested = true; m.While.Zones != nil {
				inner.zones = x.zoneMask(x.scope, m.While.Zones)
			} else {
				inner.conditions = append(slices.Clip(o.conditions), m.While.Condition)
			}
			x.checkMembers(&m.While.Members, inner)
		case m.Var != nil || m.Secret != nil || m.Stat != nil:
			if o.kind == nil || o.nested {
				x.errorf(m.Pos, "member", "only a kind declares stats and variables; a card gives a stat its value without a colon, as in: level 2")
			}
		case m.Listener != nil:
			x.ownListener(o, m.Listener, nil)
		case m.Classed != nil:
			if class := x.resolve(x.scope, syntax.Name(m.Classed.Class), nsTrigger); class != nil {
				x.ownListener(o, &m.Classed.Listener, class)
			}
		case m.Hook != nil:
			x.hook(o, m.Hook)
		case m.Simple != nil && m.Simple.Head.Changes != nil:
			x.staticChange(o, m.Pos, m.Simple)
		case o.printed == nil || o.nested:
			x.errorf(m.Pos, "member", "only abilities belong here; to change a stat, write 'self gets ...'")
		case m.Tag != nil:
			if tag := x.resolve(x.scope, syntax.Name(*m.Tag), nsTag); tag != nil {
				o.printed[tag.field] = []int64{1}
			}
		case m.Simple.Head.Phrase == nil || len(m.Simple.Modifiers) > 0:
			x.errorf(m.Pos, "member", "a stat is written with its value and nothing else, as in: level 2")
		default:
			x.printStat(o, m.Simple.Head.Phrase, given)
		}
	}
}

func (x context) printStat(o owner, phrase *syntax.Phrase, given map[*model.Field]bool) {
	field := x.printedStat(phrase.Verb, o.kinds)
	if field == nil {
		return
	}
	if given[field] {
		x.errorf(phrase.Verb.Pos, "duplicate", "'%s' is given twice", phrase.Verb.Text)
	}
	given[field] = true
	for _, s := range x.settings(field, phrase) {
		if o.printed[s.field] = []int64{1}; s.value != nil {
			o.printed[s.field] = x.constantWords(s.value, s.field.Type)
		}
	}
}

// printedStat resolves a stat or keyword that cards of the given kinds all have.
func (x context) printedStat(name syntax.Name, kinds uint64) *model.Field {
	e := x.scope.use(name.Text, nsStat)
	switch x.noteUse(name, e); {
	case e == nil:
		x.suggestStats(name, kinds)
		hint := x.otherMeaning(x.scope, name.Text)
		if x.scope.find(name.Text, nsVerb) != nil {
			hint = "what a card does goes inside an ability, such as play { ... }"
		}
		candidates := slices.DeleteFunc(x.scope.list(nsStat), func(s string) bool {
			field := x.scope.find(s, nsStat).field
			return !field.Printed || kinds&^field.Kinds != 0
		})
		x.unknown(name, "stat or keyword", candidates, hint)
	case kinds&^e.field.Kinds != 0:
		x.errorf(name.Pos, "no-stat", "only %s has '%s', but this is %s", article(x.kindNames(e.field.Kinds)), name.Text, article(x.kindNames(kinds)))
	case !e.field.Printed:
		x.errorf(name.Pos, "member", "'%s' is a variable, not a printed stat; assign to it inside an ability", name.Text)
	default:
		return e.field
	}
	return nil
}

// setting gives a field a value; with none written, a flag is set.
type setting struct {
	field *model.Field
	at    pos
	value *syntax.Expr
}

func (x context) settingValue(s setting) *model.Node {
	if s.value == nil {
		return boolean(s.at, true)
	}
	return x.typed(s.value, s.field.Type)
}

// settings reads `level 2`, `legend` or `intercept 2`.
func (x context) settings(field *model.Field, phrase *syntax.Phrase) []setting {
	at, takers := phrase.Verb.Pos, field.Amounts
	var settings []setting
	if takers != nil || field.Type == model.Bool && len(phrase.Args) == 0 {
		settings = append(settings, setting{field: field, at: at})
	} else {
		takers = []*model.Field{field}
	}
	if len(phrase.Args) != len(takers) || slices.ContainsFunc(phrase.Args, func(a syntax.Argument) bool { return a.Preposition.Text != "" }) {
		x.suggestInSettings(phrase, takers)
		var wanted []string
		for _, taker := range takers {
			wanted = append(wanted, x.describe(taker.Type))
		}
		x.errorf(at, "arguments", "'%s' takes %s", phrase.Verb.Text, cmp.Or(strings.Join(wanted, " and "), "no value"))
		return nil
	}
	for i, taker := range takers {
		settings = append(settings, setting{taker, at, phrase.Args[i].Value})
	}
	return settings
}

// ownAbility starts an ability of a card, kind, keyword or the game.
func (x context) ownAbility(o owner, at pos, role bc.Role) (*model.Ability, context) {
	self := model.Void
	if o.kinds != 0 {
		self = model.Of(bc.Object, o.kinds)
	}
	a, x := x.newAbility(at, role, self, o.kinds != 0)
	a.Owner, a.Label, a.Zones = o.definition, o.label, o.zones
	if role != bc.RoleHook {
		a.Zones = cmp.Or(a.Zones, x.playZones)
	}
	a.Zones = cmp.Or(a.Zones, math.MaxUint64)
	switch {
	case o.definition != nil:
		o.definition.Abilities = append(o.definition.Abilities, a)
	case o.keyword != nil:
		a.Keyword = o.keyword.field
		for i, param := range o.keyword.decl.Keyword.Params {
			x, x.needed[a.Self] = x.withName(param.Name, get(at, a.Keyword.Amounts[i], ref(at, a.Self))), true
		}
	default:
		a.Kinds = o.kinds
	}
	for _, condition := range o.conditions {
		a.Match = and(a.Match, x.test(condition))
	}
	return a, x
}

func (x context) limitUse(a *model.Ability, o owner, period *model.Phase) {
	switch {
	case period == nil:
	case o.kinds == 0:
		x.errorf(a.Pos, "modifier", "a rule of the game has no card to note its use on; use a variable that lasts 'this %s'", period.Name.Text)
	case o.definition == nil:
		a.Once = x.onceFlag(period, -int(a.ID))
	default:
		limited := slices.DeleteFunc(slices.Clone(o.definition.Abilities), func(a *model.Ability) bool { return a.Once == nil })
		a.Once = x.onceFlag(period, len(limited)+1)
	}
}

func (x context) ownListener(o owner, l *syntax.Listener, class *entry) {
	if class != nil && o.zones == 0 {
		o.zones = x.zoneMask(class.scope, class.decl.Trigger.Zones)
	}
	a, inner := x.ownAbility(o, l.Head.Pos, roles[l.Head.Role])
	if l.Head.Next {
		x.errorf(l.Head.Pos, "ability", "'next' is for an effect that waits; put this inside an ability such as play { ... }")
	}
	m := inner.listener(a, l, "once", class)
	if x.limitUse(a, o, m.oncePer); o.kinds == 0 && a.Role == bc.RoleTrigger && !a.AtOnce {
		x.errorf(a.Pos, "ability", "a rule of the game has no player to announce it; add 'at once'")
	}
}

func (x context) hook(o owner, h *syntax.Hook) {
	name := syntax.Name(h.Name)
	hook := x.resolve(x.scope, name, nsHook)
	if o.kinds == 0 {
		x.errorf(name.Pos, "member", "only cards have '%s' abilities", name.Text)
		return
	}
	a, inner := x.ownAbility(o, name.Pos, bc.RoleHook)
	if hook != nil {
		a.Index, a.Label = hook.index, cmp.Or(a.Label, hook.display.Text)
	}
	m := x.modifiers(h.Modifiers, `once # "`, "'"+name.Text+"'")
	inner.announced(a, m, &h.Body, true)
	x.limitUse(a, o, m.oncePer)
}

// staticChange follows the game: its cards and its amounts are worked out anew each time.
func (x context) staticChange(o owner, at pos, s *syntax.Simple) {
	m := x.modifiers(s.Modifiers, `as "`, "a card's own 'gets'")
	// Each layer is an ability of its own, and which layers there are shows only on checking.
	for n, layers := 0, []int{0}; n < len(layers); n++ {
		a, inner := x.ownAbility(o, at, bc.RoleLayer)
		inner = inner.purely("a continuous effect")
		subjects := inner.changed(s.Head.Subject)
		if subjects.Type == model.Bad {
			return
		}
		card := x.newLocal("it", subjects.Type.Member())
		changes := inner.changes(s.Head.Changes, card, m.class)
		if layers = layersOf(changes); len(layers) > 0 {
			a.Index, a.Body, a.Match = layers[n], when(a.Match, inner.inLayer(changes, layers[n], subjects, card)), nil
			a.Label = cmp.Or(m.label, describeChanges(s.Head.Changes))
		}
	}
}
