package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// owner is what a list of members belongs to: a card, a kind, a keyword or the game.
type owner struct {
	card    *typed.Card
	kind    *typed.Kind
	keyword *object
	granted *typed.Field // for the block of a `gets`
	kinds   bc.Bits      // of self; empty for the game
	label   string

	abilities *[]*typed.Ability
	settings  *[]typed.Setting // nil where there are only abilities

	// Inside `while`:
	nested     bool
	zones      bc.Bits
	conditions []*syntax.Expr
}

// checkMembers checks those of keywords, kinds and cards.
func (g *game) checkMembers(input resolve.Input, owners owners) {
	for _, o := range g.all(resolve.Stats) {
		if keyword := o.Decl.Keyword; keyword != nil {
			label := g.nameText(o.At.Pos, bc.Spaced(o.Display.Text), typed.TermOf(o.field))
			g.contextOf(o.Entry).memberList(keyword.Members, owner{
				keyword: o, kinds: o.field.Kinds, label: label, abilities: &o.field.Abilities,
			})
		}
	}
	for _, kind := range g.program.Kinds {
		for _, part := range owners.kindParts[kind] {
			g.contextOf(part.by).memberList(part.members, owner{
				kind: kind, kinds: kind.Mask, abilities: &kind.Abilities, settings: &kind.Defaults,
			})
		}
	}
	g.handovers.settle(0)
	if g.recall != nil {
		g.checkCardsAgain(input, owners.cards)
	} else {
		for _, c := range owners.cards {
			if !g.index.FarFromCursor(c.card.Pos) {
				c.context.checkCard(c.card)
			}
		}
	}
	for _, e := range g.names.All(resolve.Triggers) {
		g.zoneSet(e.Scope, e.Decl.Trigger.Zones)
	}
}

func (x context) checkCard(card *typed.Card) {
	defer x.budget.endEntry(x.budget.parts)
	for _, kind := range card.Kind.Lineage {
		x.budget.spend(card.Pos, len(kind.Defaults))
	}
	defer x.handovers.settle(len(x.handovers))
	members := x.entry.Decl.Card.BodyIn(&x.scratch)
	if members != nil {
		card.Settings = make([]typed.Setting, 0, countSettings(members))
	}
	x.memberList(members, owner{
		card: card, kinds: bc.BitsOf(card.Kind.ID), abilities: &card.Abilities, settings: &card.Settings,
	})
}

func countSettings(members *syntax.Members) (n int) {
	for _, m := range members.List {
		if m.Tag != nil || m.Simple != nil && m.Simple.Head.Phrase != nil {
			n++
		}
	}
	return n
}

func (x context) memberList(members *syntax.Members, o owner) {
	if members == nil {
		return
	}
	given := map[*typed.Field]bool{}
	for _, m := range members.List {
		x.budget.spend(m.Pos, 1)
		completer{x}.members(m, o)
		switch {
		case m.While != nil:
			x.memberList(&m.While.Members, x.within(o, m.While))
		case m.Var != nil || m.Secret != nil || m.Public != nil || m.Stat != nil:
			if o.kind == nil || o.nested {
				x.errorf(m.Pos, "member", "only a kind declares stats and variables; "+
					"a card gives a stat its value without a colon, as in: level 2")
			}
		case m.When != nil:
			x.stateTrigger(o, m.When)
		case m.Listener != nil:
			x.ownListener(o, m.Listener, nil)
		case m.Classed != nil:
			if class := x.names.Lookup(x.scope, m.Classed.Class, resolve.Triggers); class != nil {
				x.ownListener(o, &m.Classed.Listener, class)
			}
		case m.Hook != nil:
			x.hook(o, m.Hook)
		case m.Simple != nil && m.Simple.Head.Changes != nil:
			x.ownChange(o, m.Pos, m.Simple)
		case o.settings == nil || o.nested:
			x.errorf(m.Pos, "member", "only abilities belong here; to change a stat, write 'self gets ...'")
		case m.Tag != nil:
			if tag := x.lookup(x.scope, syntax.Name(*m.Tag), resolve.Tags); tag != nil {
				*o.settings = append(*o.settings, typed.Setting{Site: typed.At(m.Pos), Field: tag.field})
			}
		case m.Simple.Head.Phrase == nil || len(m.Simple.Modifiers) > 0 || m.Simple.Granted != nil:
			x.errorf(m.Pos, "member", "a stat is written with its value and nothing else, as in: level 2")
		default:
			x.printStat(o, m.Simple.Head.Phrase, given)
		}
	}
}

// within is the owner of the members of a `while`.
func (x context) within(o owner, while *syntax.WhileMember) owner {
	o.nested = true
	if while.Zones != nil {
		o.zones = x.zoneSet(x.scope, while.Zones)
	} else {
		o.conditions = append(slices.Clip(o.conditions), while.Condition)
	}
	return o
}

// guardedBy is the owner of one member, which may end in `while CONDITION`.
func (o owner) guardedBy(modifiers []syntax.Modifier) owner {
	for _, m := range modifiers {
		if m.While != nil {
			o.conditions = append(slices.Clip(o.conditions), m.While)
		}
	}
	return o
}

func (x context) printStat(o owner, phrase *syntax.Phrase, given map[*typed.Field]bool) {
	field := x.printedStat(phrase.Verb, o.kinds)
	if field == nil {
		return
	}
	if given[field] {
		x.errorf(phrase.Verb.Pos, "duplicate", "'%s' is given twice", phrase.Verb.Text)
	}
	given[field] = true
	check := context.printed
	if field.Sort == typed.Keyword {
		check = context.fixed
	}
	setting, ok := x.setting(field, phrase, check)
	if !ok {
		return
	}
	if field == x.core.Text && o.card != nil && x.entry.Decl.Card.Generators != nil {
		if written, ok := valueOf(setting.Values[0]).(typed.Text); ok {
			setting.Values[0] = literal(setting.Values[0].Pos(), typed.TextType, text(fill(string(written), "", x.locals)))
		}
	}
	*o.settings = append(*o.settings, setting)
}

// printedStat resolves a stat or keyword that cards of the given kinds all have. It is nil after an error.
func (x context) printedStat(name syntax.Name, kinds bc.Bits) *typed.Field {
	o := x.find(name.Text, resolve.Stats)
	if o == nil {
		x.unknownStat(name, kinds)
		return nil
	}
	x.mention(name, o)
	switch {
	case !kinds.Within(o.field.Kinds):
		x.errorf(name.Pos, "no-stat", "only %s has '%s', but this is %s", x.aKind(o.field.Kinds), name.Text, x.aKind(kinds))
	case !o.field.Printed():
		x.errorf(name.Pos, "member", "'%s' is a variable, not a printed stat; assign to it inside an ability", name.Text)
	default:
		return o.field
	}
	return nil
}

func isPrintedOn(field *typed.Field, kinds bc.Bits) bool {
	return field.Printed() && kinds.Within(field.Kinds)
}

func (x context) unknownStat(name syntax.Name, kinds bc.Bits) {
	completer{x}.stats(name, kinds)
	hint := x.scope.OtherMeaning(name.Text)
	if x.scope.Find(name.Text, resolve.Verbs) != nil {
		hint = "what a card does goes inside an ability, such as play { ... }"
	} else if name.Text == "picture" {
		hint = "to give cards pictures, add: use pictures"
	}
	candidates := slices.DeleteFunc(x.scope.Candidates(resolve.Stats), func(s string) bool {
		return !isPrintedOn(x.find(s, resolve.Stats).field, kinds)
	})
	x.names.Unknown(name, "stat or keyword", candidates, hint)
}

// setting reads `level 2`, `legend` or `intercept 2`, with a check for each value.
func (x context) setting(
	field *typed.Field, phrase *syntax.Phrase, check func(context, *syntax.Expr, typed.Type) typed.Expr,
) (_ typed.Setting, ok bool) {
	setting, takers := typed.Setting{Site: typed.At(phrase.Verb.Pos), Field: field}, field.Params
	// A yes-or-no stat takes a condition or nothing, so a number after it is one value too many.
	isCondition := len(phrase.Args) > 0 && phrase.Args[0].Value.Kind != syntax.IntLit
	if takers == nil && (field.Type != typed.BoolType || isCondition) {
		takers = []*typed.Field{field}
	}
	hasPreposition := slices.ContainsFunc(phrase.Args, func(a syntax.Argument) bool { return a.Preposition.Text != "" })
	if len(phrase.Args) != len(takers) || hasPreposition {
		completer{x}.insideSetting(phrase, takers)
		var wanted []string
		for _, taker := range takers {
			wanted = append(wanted, x.describe(taker.Type))
		}
		takes := cmp.Or(strings.Join(wanted, " and "), "no value; write just '"+phrase.Verb.Text+"'")
		x.errorf(phrase.Verb.Pos, "arguments", "'%s' takes %s", phrase.Verb.Text, takes)
		return setting, false
	}
	for i, taker := range takers {
		setting.Values = append(setting.Values, check(x, phrase.Args[i].Value, taker.Type))
	}
	return setting, true
}

// ownAbility starts an ability of a card, kind, keyword or the game.
func (x context) ownAbility(o owner, at pos, role bc.Role) (*typed.Ability, context) {
	var self, you *typed.Local
	if o.kinds != "" {
		self, you = newLocal("self", anObject(o.kinds)), newYou()
	}
	a, x := x.newAbility(at, role, self, you)
	*o.abilities = append(*o.abilities, a)
	a.Card, a.Kind, a.Keyword, a.Label, a.Zones = o.card, o.kind, o.granted, o.label, o.zones
	if role != bc.RoleHook {
		a.Zones = cmp.Or(a.Zones, x.program.InPlay)
	}
	if o.keyword != nil {
		a.Keyword = o.keyword.field
		for i, param := range a.Keyword.Params {
			arg := &typed.KeywordArg{Head: typed.Typed(at, param.Type), Param: param, Self: self}
			x = x.withName(o.keyword.Decl.Keyword.Params[i].Name, arg)
		}
	}
	for _, condition := range o.conditions {
		a.While = append(a.While, x.test(condition))
	}
	return a, x
}

func (x context) ownListener(o owner, l *syntax.Listener, class *resolve.Entry) {
	if class != nil && o.zones == "" {
		o.zones = x.zoneSet(class.Scope, class.Decl.Trigger.Zones)
	}
	at := l.Head.Pos
	a, inner := x.ownAbility(o.guardedBy(l.Modifiers), at, roles[l.Head.Role])
	if l.Head.Next {
		x.errorf(at, "ability", "'next' is for an effect that waits; put this inside an ability such as play { ... }")
	}
	inner.listener(a, l, "once while", class)
	if o.zones == "" && comesBeforeShaping(a) {
		a.Zones = "" // the card is still wherever it comes from
	}
	switch {
	case o.kinds != "":
	case a.OncePer != nil:
		const message = "a rule of the game has no card to note its use on; use a variable that lasts 'this %s'"
		x.errorf(at, "modifier", message, a.OncePer.Name.Text)
	case a.Role == bc.RoleTrigger && !a.AtOnce:
		x.errorf(at, "ability", "a rule of the game has no player to announce it; add 'at once'")
	}
}

func (x context) hook(o owner, h *syntax.Hook) {
	name := h.Name
	declared := x.lookup(x.scope, name, resolve.Hooks)
	if o.kinds == "" {
		x.errorf(name.Pos, "member", "only cards have '%s' abilities", name.Text)
		return
	}
	a, inner := x.ownAbility(o, name.Pos, bc.RoleHook)
	if declared != nil {
		a.Hook, a.Label = declared.hook, cmp.Or(a.Label, x.nameText(name.Pos, declared.hook.Name, typed.TermOf(declared.hook)))
	}
	m := x.modifiers(h.Modifiers, `once # "`, "'"+name.Text+"'")
	a.OncePer = m.oncePer
	inner.announced(a, m, &h.Body, true)
}
