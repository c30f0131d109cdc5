package prose

import (
	"strconv"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// value words an expression as a noun phrase.
func (w *Writer) value(e typed.Expr) piece {
	if e == nil {
		return piece{}
	} else if w.isSpent() {
		return w.words(ellipsis)
	}
	e = w.bare(e)
	if r := w.referentOf(e); r != nil {
		return w.mention(r)
	}
	if fixed, ok := w.fixed(e); ok {
		w.saidNumber(e, fixed)
		return w.constant(e.Type(), fixed)
	}
	if e.Type() == typed.BoolType {
		return w.phrase("whether", with{{"test", w.condition(e, true)}})
	}
	if zone, ok := w.zone(e); ok && e.Type().Base == bc.Zone {
		return zone
	}
	switch e := e.(type) {
	case *typed.LocalRef:
		return w.phrase("variable", with{{"name", w.words(bc.Spaced(e.Local.Name))}})
	case *typed.KeywordArg:
		return w.arguments[e.Param]
	case *typed.Label:
		return w.words(e.Name)
	case *typed.Target:
		w.named[e] = w.refer(e.Type(), w.target(e))
		return w.mention(w.named[e])
	case *typed.Choose:
		if chooser := w.value(e.Chooser); !chooser.is(keyYou) || isAbstract(e) {
			choice := w.choice(e)
			return w.phrase("chosen_by", with{{"thing", choice}, {"who", chooser}}).like(choice)
		}
		return w.choice(e)
	case *typed.Do:
		return w.phrase("result_of", with{{"verb", w.do(e)}})
	case *typed.Get:
		if e.Field != w.game.Core.Players && e.Field != w.game.Core.Seats {
			return w.stat(e.Field, e.Of)
		}
	case *typed.Property:
		return w.property(e)
	case *typed.AbilityOf:
		p := w.phrase("ability_of", with{{"of", w.value(e.Of)}, {"name", w.words(w.name(e.Hook, e.Hook.Name))}})
		p.many = e.All
		return p
	case *typed.Item:
		return w.phrase("item", with{{"list", w.value(e.List)}, {"n", w.value(e.Index)}})
	case *typed.Cell:
		return w.phrase("cell", with{{"value", w.mention(w.locals[e.Binding])}, {"card", w.value(e.Card)}})
	case *typed.ListOf:
		return w.list(w.values(e.Items))
	case *typed.Negative:
		return w.phrase("negative", with{{"x", w.operand(e.X)}})
	case *typed.Conditional:
		return w.phrase("conditional", with{
			{"test", w.condition(e.Test, true)}, {"then", w.value(e.Then)}, {"else", w.value(e.Else)},
		})
	case *typed.Past:
		return w.past(e, true)
	case *typed.Call:
		if !isCollection(e.Type()) || w.isWhole(e) {
			return w.call(e)
		}
	case *typed.Builtin:
		if p, ok := w.builtin(e); ok {
			return p
		}
	case *typed.Binary:
		if p, ok := w.binary(e); ok {
			return p
		}
	case *typed.Original:
		return w.phrase("original", nil)
	}
	if !isCollection(e.Type()) && !e.Type().Is(bc.Zone) {
		return w.indefinite(e.Type())
	}
	return w.all(e)
}

// isAbstract reports whether a choice is of a value, which "a colour" alone would not show to be chosen.
func isAbstract(e *typed.Choose) bool {
	base := e.Type().Base
	return base != bc.Object && base != bc.Player && !isList(e.Options) && e.Options.Type().Shape != bc.List
}

func (w *Writer) values(exprs []typed.Expr) (items []piece) {
	for _, e := range exprs {
		items = append(items, w.value(e))
	}
	return items
}

func isCollection(t typed.Type) bool { return t.Shape != bc.One }

func (w *Writer) number(n int64) piece {
	text := strconv.FormatInt(n, 10)
	p := w.words(text).keyed(text, keyFixed, keyShort)
	p.many = n != 1
	return p
}

func (w *Writer) constant(t typed.Type, value typed.Value) piece {
	var items []piece
	switch value := value.(type) {
	case typed.Int:
		if t.Base == bc.Player {
			return w.phrase("seat", with{{"n", w.number(int64(value))}})
		}
		return w.number(int64(value))
	case typed.Bool:
		if value {
			return w.phrase("yes", nil)
		}
		return w.phrase("no", nil)
	case typed.Text:
		return w.phrase("quoted", with{{"text", w.words(w.translated(string(value)))}})
	case *typed.EnumValue:
		return w.term(value, value.Name).keyed(value.Name.Text, keyFixed, keyShort)
	case *typed.Phase:
		return w.phase(value)
	case *typed.Card:
		p := w.phrase("card_name", with{{"name", w.words(w.cardName(value))}}).keyed(keyFixed, keyShort)
		p.counter = w.kind(value.Kind, false).counter
		return p
	case typed.Range:
		return w.phrase("range", with{{"low", w.number(value.Low)}, {"high", w.number(value.High)}})
	case typed.List:
		for _, item := range value {
			items = append(items, w.constant(t.Member(), item))
		}
	case typed.Set:
		for n := range bc.Bits(value).All() {
			items = append(items, w.constant(t.Member(), w.member(t, n)))
		}
	}
	return w.list(items).keyed(keyFixed)
}

func (w *Writer) member(t typed.Type, n int) typed.Value {
	switch t.Base {
	case bc.Enum:
		return t.Enum.Values[n-1]
	case bc.Definition:
		return w.game.Cards[n-1]
	}
	return typed.Int(n)
}

func (w *Writer) phase(phase *typed.Phase) piece {
	return w.words(w.term(phase, phase.Name).say("phase")).keyed(phase.Name.Text, keyFixed)
}

// list has forms of its own: "a or b"; "a nor b"; "ab", as for symbols; and "2 a and 1 b".
func (w *Writer) list(items []piece) piece {
	if len(items) == 0 {
		return w.phrase("none", nil).keyed(keyNone)
	}
	p := piece{many: len(items) > 1}
	if len(items) == 1 {
		p.keys = items[0].keys
	}
	p.say = func(form string) string {
		switch form {
		case "or":
			return w.listed("or", items).say("")
		case "nor":
			return w.listed("nor", items).say("")
		case "run":
			return w.joined("run", "run", items).say("")
		case "counted":
			return w.listed("and", w.counted(items)).say("")
		}
		return w.listed("and", items).say(form)
	}
	return p
}

func (w *Writer) counted(items []piece) (groups []piece) {
	var names []string
	counts := map[string]int64{}
	for _, item := range items {
		name := w.probe(item)
		if counts[name] == 0 {
			names = append(names, name)
		}
		counts[name]++
	}
	for _, name := range names {
		groups = append(groups, w.phrase("counted", with{{"n", w.number(counts[name])}, {"thing", w.words(name)}}))
	}
	return groups
}

// stat is a variable or a stat, of a card, a player or the game.
func (w *Writer) stat(field *typed.Field, of typed.Expr) piece {
	slots, phrase := with{{"stat", w.term(field, field.Name)}, {"it", w.value(of)}}, "stat_of"
	if field.Type == typed.IntType && w.parsed(field)[""] == nil {
		slots.set("stat", slots.get("stat").in("amount"))
	}
	switch {
	case of == nil:
		phrase = "game_value"
	case of.Type().Is(bc.Definition):
		phrase = "printed_stat_of"
	}
	p := w.either(w.reading(field), "of", phrase, slots)
	p.many = isCollection(field.Type)
	if of == nil || slots.get("it").is(keySelf) {
		p = p.keyed(keyShort)
	}
	return w.noted(field.Type, p)
}

// noted lets a card that is only described keep a pronoun from meaning another.
func (w *Writer) noted(t typed.Type, p piece) piece {
	if !t.Is(bc.Object) || p.of != nil {
		return p
	}
	return w.mention(w.refer(t, p))
}

var properties = map[typed.PropertyName]string{
	typed.Controller: "controller_of", typed.Owner: "owner_of", typed.ZoneOf: "zone_of", typed.Source: "source_of",
	typed.Host: "host_of", typed.PlayerOf: "player_of",
}

func (w *Writer) property(e *typed.Property) piece {
	of := w.value(e.Of)
	switch e.Name {
	case typed.DefinitionOf:
		return of
	case typed.SlotOf:
		if zone, ok := w.bare(e.Of).(*typed.Property); ok && zone.Name == typed.ZoneOf {
			of = w.value(zone.Of)
		}
		return w.phrase("stat_of", with{{"stat", w.typeNoun(e.Type(), false)}, {"it", of}})
	}
	p := w.phrase(properties[e.Name], with{{"it", of}})
	if of.is(keyShort) {
		return p.keyed(keyShort)
	}
	return p
}

var operators = map[typed.Op]string{
	typed.Add: "plus", typed.Sub: "minus", typed.Mul: "times", typed.Div: "divided", typed.Mod: "remainder",
	typed.Join: "followed_by", typed.Otherwise: "otherwise",
}

func (w *Writer) binary(e *typed.Binary) (p piece, ok bool) {
	switch phrase := operators[e.Op]; {
	case e.Op == typed.Through:
		return w.phrase("range", with{{"low", w.value(e.X)}, {"high", w.value(e.Y)}}), true
	case e.Op == typed.Union && (e.Type().Base != bc.Object || w.isDefinite(e.X) || w.isDefinite(e.Y)):
		return w.list(w.values(w.operands(e, typed.Union))), true
	case (e.Op == typed.Intersect || e.Op == typed.Except) && e.Type().Base == bc.Enum && !w.isEveryValue(e.X):
		phrase = map[typed.Op]string{typed.Intersect: "common", typed.Except: "apart_from"}[e.Op]
		p = w.phrase(phrase, with{{"x", w.value(e.X)}, {"y", w.value(e.Y)}})
		p.many = true
		return p, true
	case phrase == "":
		return p, false
	default:
		return w.phrase(phrase, with{{"x", w.operand(e.X)}, {"y", w.operand(e.Y)}}), true
	}
}

// operand brackets a sum inside another.
func (w *Writer) operand(e typed.Expr) piece {
	p := w.value(e)
	if inner, ok := w.bare(e).(*typed.Binary); ok && operators[inner.Op] != "" && !p.is(keyFixed) {
		return w.phrase("bracketed", with{{"text", p}})
	}
	return p
}

// operands lists those of a chain of one operator.
func (w *Writer) operands(e typed.Expr, op typed.Op) []typed.Expr {
	if chain, ok := w.bare(e).(*typed.Binary); ok && chain.Op == op {
		return append(w.operands(chain.X, op), w.operands(chain.Y, op)...)
	}
	return []typed.Expr{e}
}

// floored reports whether an expression is max(x, 0), and gives x.
func (w *Writer) floored(e typed.Expr) (x typed.Expr, ok bool) {
	call, ok := w.bare(e).(*typed.Builtin)
	if !ok || call.Name != typed.Max || call.Each != nil {
		return nil, false
	}
	floor, _ := w.fixed(call.Y)
	return call.X, floor == typed.Int(0)
}

func (w *Writer) builtin(e *typed.Builtin) (p piece, ok bool) {
	name := string(e.Name)
	switch e.Name {
	case typed.Count:
		return w.phrase("count", with{{"things", w.members(e, true).plural(w)}}), true
	case typed.Min, typed.Max:
		if x, ok := w.floored(e); ok {
			return w.phrase("at_least_zero", with{{"x", w.value(x)}}), true
		} else if e.Each == nil {
			return w.phrase(name+"_of_two", with{{"x", w.operand(e.X)}, {"y", w.operand(e.Y)}}), true
		}
		return w.through(name, e, true), true
	case typed.Sum, typed.Sorted, typed.Values, typed.Distinct:
		p = w.through(name, e, true)
		p.many = e.Name != typed.Sum
		return p, true
	case typed.Highest, typed.Lowest:
		return w.noted(e.Type(), w.through(name, e, false)), true
	case typed.First, typed.Last, typed.The, typed.Newest, typed.Oldest, typed.Random:
		return w.noted(e.Type(), w.quantified(name, w.members(e, true), piece{})), true
	case typed.InOrder:
		return w.phrase(name, with{{"things", w.value(e.X)}}), true
	case typed.Number:
		return w.phrase("number_of", with{{"it", w.value(e.X)}}), true
	case typed.Top, typed.Bottom:
		slots := with{{"zone", w.value(e.X)}, {"n", w.number(1)}}
		if e.Y != nil {
			slots.set("n", w.amount(e.Y))
		}
		p = w.phrase(name, slots)
		p.many = slots.get("n").many
		return w.noted(e.Type(), p), true
	}
	return p, false
}

// through words a function that works out a value for each member of a collection.
func (w *Writer) through(name string, e *typed.Builtin, many bool) piece {
	slots := with{{"things", w.noun(e.X).said(w, many)}, {"thing", w.noun(e.X).said(w, false)}}
	if e.Y == nil {
		return w.worded(w.grammar(name), "plain", slots)
	}
	if stat, ok := w.statOf(e.Y, e.Each); ok {
		slots.set("stat", stat)
		return w.phrase(name, slots)
	}
	slots.set("value", w.about(e.Each, func() piece { return w.value(e.Y) }))
	return w.worded(w.grammar(name), "worked", slots)
}

// statOf names the stat, or the def that is like one, that an expression reads from a local.
func (w *Writer) statOf(e typed.Expr, of *typed.Local) (name piece, ok bool) {
	switch e := w.bare(e).(type) {
	case *typed.Get:
		if e.Of != nil && w.isLocal(e.Of, of) {
			return w.term(e.Field, e.Field.Name), true
		}
	case *typed.Call:
		if len(e.Args) == 1 && w.isLocal(e.Args[0], of) && w.reading(e.Def)[""] == nil {
			return w.words(w.name(e.Def, e.Def.Name)), true
		}
	}
	return name, false
}

// amount is a number that can stand before a noun. One that takes many words gets a letter.
func (w *Writer) amount(e typed.Expr) piece {
	if w.isSimple(e) {
		return w.value(e)
	}
	value := w.value(e)
	words := w.probe(value)
	if w.meanings == nil {
		w.meant = map[string]piece{}
	}
	if _, known := w.meant[words]; !known || acts(e) {
		w.meant[words] = w.letter("")
		w.meanings = append(w.meanings, w.phrase("meaning", with{{"letter", w.meant[words]}, {"value", value}}))
	}
	return w.meant[words]
}

func (w *Writer) isSimple(e typed.Expr) bool {
	_, isFixed := w.fixed(w.bare(e))
	_, isArgument := w.bare(e).(*typed.KeywordArg)
	r := w.referentOf(e)
	return isFixed || isArgument || r != nil && r.fixed.is(keyLetter)
}
