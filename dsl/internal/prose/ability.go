package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ability words one of a card's own, or one that is given to it.
func (w *Writer) ability(a *typed.Ability) piece {
	if a.Self != nil {
		w.locals[a.Self], w.locals[a.You] = w.self, w.you
	}
	for _, advance := range a.Advance {
		w.locals[advance.Local] = &referent{t: advance.Local.Type, fixed: w.advance(advance)}
	}
	return w.sentences(w.step(func() piece {
		var tests []piece
		if where := w.workplace(a); where.say != nil {
			tests = append(tests, where)
		}
		if a.While != nil {
			tests = append(tests, w.conjunction(a.While))
		}
		var p piece
		switch a.Role {
		case bc.RoleHook:
			p = w.hook(a)
		case bc.RoleLayer:
			p = w.gets(a.Gets, true)
		default:
			p = w.listener(a, piece{}, true)
		}
		if p = w.explained(p); tests != nil {
			p = w.phrase("only_while", with{{"test", w.joined("both", "both", tests)}, {"then", p}})
		}
		return w.phrase("tagged", with{{"tags", w.tags(a)}, {"text", p}})
	}))
}

func (w *Writer) advance(a *typed.Advance) piece {
	def := a.Options.Def
	if a.Local.Type == typed.IntType {
		return w.letter(def.Name)
	}
	return w.phrase("chosen", with{{"name", w.words(w.name(def, def.Name))}})
}

func (w *Writer) tags(a *typed.Ability) piece {
	var tags []piece
	for _, tag := range a.Tags {
		tags = append(tags, w.markName(tag))
	}
	return w.joined("comma", "comma", tags)
}

// workplace says where an ability works, if that is not the usual place.
func (w *Writer) workplace(a *typed.Ability) piece {
	if a.Zones == "" || a.Zones == w.game.InPlay || a.Trigger != "" {
		return piece{}
	}
	var zones []piece
	for id := range a.Zones.All() {
		zones = append(zones, w.anyZone(w.game.Zones[id-1]))
	}
	isLeftOut := func(z *typed.Zone) bool {
		return !a.Zones.Has(z.ID) && !bc.InLibrary(z.Pos.Filename) && z.Kinds.Intersect(a.Self.Type.Kinds) != ""
	}
	const many = 6
	if len(zones) >= many && !slices.ContainsFunc(w.game.Zones, isLeftOut) {
		return w.phrase("is_anywhere", with{{"x", w.mention(w.self)}})
	}
	place := zones[0]
	if len(zones) > 1 {
		place = w.prepositional(nil, w.listed("or", zones))
	}
	return w.phrase("is_placed", with{{"x", w.mention(w.self)}, {"place", place.in("in")}})
}

// hook words an ability of a declared sort, with its costs and conditions.
func (w *Writer) hook(a *typed.Ability) piece {
	var costs []piece
	var tests []typed.Expr
	for _, clause := range a.Clauses {
		switch clause := clause.(type) {
		case *typed.Require:
			tests = append(tests, clause.Test)
		case *typed.Cost:
			if clause.Do != nil {
				costs = append(costs, w.steps([]typed.Node{clause.Do}, false)...)
			} else {
				costs = append(costs, w.steps(clause.Body.Stmts, false)...)
			}
		}
	}
	slots := with{{"name", w.words(w.name(a.Hook, a.Hook.Name))}, {"test", w.conjunction(tests)}, {name: "effect"}}
	for i, cost := range costs {
		if cost.compound || cost.long {
			costs[i] = w.phrase("bracketed", with{{"text", cost}})
		}
	}
	if costs != nil {
		slots.set("cost", w.chained("costs", costs))
	}
	if a.OncePer != nil {
		slots.set("phase", w.phase(a.OncePer))
	}
	slots.set("effect", w.sentences(w.steps(a.Body.Stmts, true)))
	r := w.reading(a.Hook)
	if r[""] == nil {
		r = w.grammar("hook")
	}
	t, limits := best(r[""], slots), with{{"phase", slots.get("phase")}, {name: "test"}, {name: "text"}}
	if t == nil || !t.Tells("test") {
		limits.set("test", slots.get("test"))
	}
	if t != nil && !t.Tells("cost") && costs != nil {
		slots.set("effect", w.phrase("costed", with{{"cost", slots.get("cost")}, {"effect", slots.get("effect")}}))
	}
	limits.set("text", w.worded(r, "", slots))
	return w.phrase("limited", limits)
}

func (w *Writer) lasting(s *typed.Lasting, last bool) piece {
	a := s.Ability
	w.handOn(a.Self, a.You, s.Implicit)
	for _, arg := range a.Pattern.Args {
		w.prepare(arg.Value)
	}
	duration := w.duration(s.Period, s.Ends)
	if duration.say == nil && !a.Next {
		duration = w.phrase("for_good", nil)
	}
	p := w.listener(a, duration, last)
	if len(a.Tags) > 0 {
		p = w.around(p, func(text piece) piece { return w.phrase("tagged", with{{"tags", w.tags(a)}, {"text", text}}) })
	}
	return p
}

// listener words a trigger, a replacement or a prohibition. duration is absent for a card's own.
func (w *Writer) listener(a *typed.Ability, duration piece, last bool) piece {
	slots := with{{"duration", duration}, {name: "opening"}, {name: "event"}, {name: "test"}, {name: "then"}}
	form := "trigger"
	if a.Next {
		form = "next"
	}
	var e event
	switch {
	case a.OfState:
		slots.set("opening", w.phrase("when_true", with{{"test", w.condition(a.If, true)}}))
	case a.Role == bc.RoleTrigger:
		var opening piece
		opening, e = w.phased(a.Pattern, a.If, a.Body, form)
		slots.set("opening", opening)
	default:
		e = w.event(a.Pattern, a.If, a.Body)
	}
	slots.set("event", e.clause)
	slots.set("test", w.conjunction(e.rest))
	if a.Role == bc.RoleForbid {
		return w.phrase("forbid", slots)
	}
	if a.Trigger != "" && a.ClassBody && w.reading(triggerClass(a))[""] != nil {
		return w.phrase("provided_then", with{{"text", w.worded(w.reading(triggerClass(a)), "", slots)}, {"test", slots.get("test")}})
	}
	if slots.get("opening").say == nil {
		slots.set("opening", w.phrase(opening(a), slots))
	}
	if a.AtOnce {
		slots.set("opening", w.phrase("at_once", with{{"text", slots.get("opening")}}))
	}
	body := w.reaction(a, last)
	phrase := "replaces"
	if a.Next {
		phrase = "reacts_once"
	} else if a.Role == bc.RoleTrigger {
		phrase = "reacts"
	}
	p := w.scoped(phrase, slots, body)
	if a.Rechecks {
		p = w.sentences([]piece{p, w.phrase("rechecks", with{{"test", w.condition(a.If, true)}})})
	}
	if a.OncePer != nil {
		p = w.sentences([]piece{p, w.phrase("once_per", with{{"phase", w.phase(a.OncePer)}})})
	}
	if a.Trigger != "" {
		p = w.phrase("tagged", with{{"tags", w.words(w.name(triggerClass(a), a.Trigger))}, {"text", p}})
	}
	return p
}

func opening(a *typed.Ability) string {
	switch {
	case a.Shapes:
		return "as"
	case a.Role == bc.RoleTrigger && a.Next:
		return "when_next"
	case a.Role == bc.RoleTrigger:
		return "when"
	case a.Next:
		return "would_next"
	}
	return "would"
}

// reaction is what a trigger or a replacement does.
func (w *Writer) reaction(a *typed.Ability, last bool) piece {
	if a.Body == nil {
		return w.offered(a, w.done(w.you, w.either(w.reading(a.Pattern.Event), "prevent", "prevent", nil)))
	}
	var body piece
	if a.Role == bc.RoleTrigger && (a.Card != nil || a.Keyword != nil || a.Kind != nil) {
		body = w.sentences(w.steps(a.Body.Stmts, last))
	} else {
		body = w.nested(a.Body.Stmts, last)
	}
	switch {
	case body.say == nil:
		return w.phrase("nothing", nil)
	case a.Role == bc.RoleReplace:
		body = w.around(body, func(text piece) piece { return w.phrase("instead", with{{"text", text}}) })
	}
	return w.offered(a, body)
}

func (w *Writer) offered(a *typed.Ability, body piece) piece {
	if a.Chooser == nil {
		return body
	}
	who := w.value(a.Chooser)
	if body.verb != nil && body.doer == who.of {
		return w.phrase("may", with{{"who", who}, {"verb", *body.verb}})
	}
	return w.scoped("may_steps", with{{"who", who}}, body)
}
