package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var assignments = map[typed.Op]string{
	typed.Becomes: "set", typed.Add: "increase", typed.Sub: "reduce", typed.Mul: "multiply", typed.Union: "add",
	typed.Join: "add", typed.Except: "remove",
}

func (w *Writer) assignment(s *typed.Assign) piece {
	op, value, floored := w.adjustment(s)
	p := w.assigned(w.bare(s.Target), op, value)
	if floored {
		p = w.around(p, func(text piece) piece { return w.phrase("not_below_zero", with{{"text", text}}) })
	}
	return p
}

// adjustment sees through `n = max(n - 2, 0)`, which is a reduction.
func (w *Writer) adjustment(s *typed.Assign) (op typed.Op, value typed.Expr, floored bool) {
	if x, ok := w.floored(s.Value); ok && s.Op == typed.Becomes {
		if less, ok := w.bare(x).(*typed.Binary); ok && less.Op == typed.Sub && w.isSame(less.X, s.Target) {
			return typed.Sub, less.Y, true
		}
	}
	return s.Op, s.Value, false
}

// isSame reports whether two expressions are one variable.
func (w *Writer) isSame(a, b typed.Expr) bool {
	switch a := w.bare(a).(type) {
	case *typed.LocalRef:
		return w.isLocal(b, a.Local)
	case *typed.Get:
		b, ok := w.bare(b).(*typed.Get)
		return ok && a.Field == b.Field && (a.Of == nil || w.isSame(a.Of, b.Of))
	}
	return false
}

func (w *Writer) assigned(target typed.Expr, op typed.Op, value typed.Expr) piece {
	switch target := target.(type) {
	case *typed.Get:
		if p, ok := w.assignedField(target, op, value); ok {
			return p
		}
	case *typed.Property:
		phrase := "gain_control"
		if target.Name == typed.Owner {
			phrase = "gain_ownership"
		}
		return w.done(w.subject(typed.PlayerType, w.value(value)), w.phrase(phrase, with{{"it", w.value(target.Of)}}))
	case *typed.LocalRef:
		if r := w.locals[target.Local]; r != nil && r.t == typed.BoolType {
			name := w.phrase("variable", with{{"name", w.words(bc.Spaced(target.Local.Name))}})
			return w.done(w.you, w.phrase("set", with{{"it", name}, {"value", w.value(value)}}))
		} else if r != nil && r.fixed.say == nil && op == typed.Becomes {
			return w.done(w.you, w.phrase("substitute", with{{"it", w.value(target)}, {"value", w.value(value)}}))
		}
	}
	phrase := assignments[op]
	if most, ok := w.bare(value).(*typed.Builtin); ok && most.Name == typed.Min && most.Each == nil {
		if op == typed.Becomes && w.isSame(most.X, target) {
			phrase, value = "cap", most.Y
		}
	}
	return w.done(w.you, w.phrase(phrase, with{{"it", w.value(target)}, {"value", w.value(value)}}))
}

func (w *Writer) assignedField(target *typed.Get, op typed.Op, value typed.Expr) (p piece, ok bool) {
	field, phrase := target.Field, assignments[op]
	r, slots := w.reading(field), with{{"stat", w.term(field, field.Name)}}
	fixed, _ := w.fixed(w.bare(value))
	truth, isTruth := fixed.(typed.Bool)
	if isTruth && !bool(truth) {
		phrase = "unset"
	}
	switch isPlayers := field.Holder == typed.OfPlayer && (op == typed.Add || op == typed.Sub); {
	case isPlayers:
		doer := w.subject(typed.PlayerType, w.value(target.Of))
		slots.set("it", w.mention(doer))
		slots.set("value", w.amount(value))
		return w.done(doer, w.either(r, phrase, "player_"+phrase, slots)), true
	case r[phrase] != nil && (isTruth || field.Type != typed.BoolType):
		slots.set("it", w.value(target.Of))
		slots.set("value", w.value(value))
		return w.amended(r, phrase, slots, w.agreed), best(r[phrase], slots) != nil
	case isTruth && target.Of != nil:
		doer := w.subject(target.Of.Type(), w.value(target.Of))
		return w.done(doer, w.phrase("flag_"+phrase, slots)), true
	case field.Type == typed.BoolType:
		return w.done(w.you, w.phrase("set", with{{"it", w.stat(field, target.Of)}, {"value", w.value(value)}})), true
	}
	return p, false
}

// gets words a continuous effect: a card's own, or else a lasting one.
func (w *Writer) gets(s *typed.Gets, isStatic bool) piece {
	cards := w.value(s.Cards)
	if s.Each {
		cards = w.quantified("each", w.noun(s.Cards), piece{})
	}
	doer := w.subject(s.Card.Type, cards)
	w.locals[s.Card] = doer
	defer func(outer bool) { w.isStatic = outer }(w.isStatic)
	w.isStatic = isStatic
	var verbs []piece
	for changes := s.Changes; len(changes) > 0; {
		n := 1
		for n < len(changes) && sortOf(changes[0]) != "" && sortOf(changes[n]) == sortOf(changes[0]) {
			n++
		}
		verbs, changes = append(verbs, w.changes(changes[:n], doer)), changes[n:]
	}
	slots := with{
		{"who", w.mention(doer)}, {"verb", w.joined("verb_comma", "verb_and", verbs)}, {"duration", w.duration(s.Period, s.Ends)},
	}
	if s.Layer == "" {
		return w.phrase("gets", slots)
	}
	layer := w.words(bc.Spaced(s.Layer)).keyed(s.Layer)
	return w.phrase("in_layer", with{{"text", w.phrase("gets", slots)}, {"layer", layer}})
}

// sortOf names the phrase that several changes in a row can share, or is "".
func sortOf(c typed.Change) string {
	switch f := c.Field; {
	case f == nil || f.InPlace:
		return ""
	case f.Sort == typed.Keyword && !c.Assigns:
		return "gain_keywords"
	case f.Type == typed.IntType && (c.Op == typed.Add || c.Op == typed.Sub):
		return "get_amounts"
	case f.Type == typed.IntType && c.Op == typed.Becomes:
		return "have_amounts"
	}
	return ""
}

func (w *Writer) changes(changes []typed.Change, of *referent) piece {
	sort := sortOf(changes[0])
	if sort == "" {
		return w.change(changes[0], of)
	}
	var items, verbs []piece
	for _, c := range changes {
		if sort == "gain_keywords" {
			items = append(items, w.mark(&c.Setting))
			continue
		}
		phrase, slots := assignments[c.Op], with{{"stat", w.term(c.Field, c.Field.Name)}, {"value", w.amount(c.Values[0])}}
		if r := w.reading(c.Field); r["gets_"+phrase] != nil {
			verbs = append(verbs, w.worded(r, "gets_"+phrase, slots))
		} else {
			items = append(items, w.phrase("amount_"+phrase, slots))
		}
	}
	if items != nil {
		verbs = slices.Insert(verbs, 0, w.gaining(sort, w.listed("and", items)))
	}
	return w.joined("verb_comma", "verb_and", verbs)
}

// gaining tells a card that has something for now from one that comes by it.
func (w *Writer) gaining(phrase string, things piece) piece {
	if w.isStatic {
		return w.either(w.grammar(phrase), "static", phrase, with{{"things", things}})
	}
	return w.phrase(phrase, with{{"things", things}})
}

func (w *Writer) change(c typed.Change, of *referent) piece {
	slots := with{{"it", w.phrase("it", with{{"noun", piece{many: of.many()}}})}}
	if c.Field != nil && c.Field.InPlace {
		return w.granted(c.Field)
	} else if len(c.Values) > 0 {
		slots.set("value", w.value(c.Values[0]))
	}
	switch {
	case c.Copy:
		return w.phrase("become_copy", slots)
	case c.Kind != nil && c.Lost:
		return w.phrase("lose_kind", with{{"kind", w.kind(c.Kind, false)}})
	case c.Kind != nil:
		return w.phrase("gain_kind", with{{"kind", w.kind(c.Kind, false)}})
	case c.Field == nil:
		return w.phrase("change_control", slots)
	}
	r, phrase := w.reading(c.Field), assignments[c.Op]
	slots.set("stat", w.term(c.Field, c.Field.Name))
	if c.Field.Type != typed.BoolType {
		return w.either(r, "gets_"+phrase, "gets_"+phrase, slots)
	}
	var fixed typed.Value = typed.Bool(true)
	if len(c.Values) > 0 {
		fixed, _ = w.fixed(w.bare(c.Values[0]))
	}
	if c.Field.Sort == typed.Keyword {
		slots.set("things", w.markName(c.Field))
	}
	switch {
	case fixed == nil:
		slots.set("test", w.condition(c.Values[0], true))
		return w.phrase("flag_while", slots)
	case c.Field.Sort == typed.Keyword && fixed == typed.Bool(true):
		return w.phrase("gain_keywords", slots)
	case c.Field.Sort == typed.Keyword:
		return w.phrase("lose_keywords", slots)
	case fixed == typed.Bool(true):
		return w.either(r, "gets_set", "flag_set", slots)
	}
	return w.either(r, "gets_unset", "flag_unset", slots)
}

// granted quotes the abilities in a block. They have a self of their own.
func (w *Writer) granted(block *typed.Field) piece {
	outer, inner := w.self, w.newSelf(block.Kinds)
	w.self = inner
	var lines []piece
	for _, a := range block.Abilities {
		text := w.ability(a)
		lines = append(lines, w.phrase("quoted_ability", with{{"text", piece{say: func(string) string {
			fixed, earlier, current := outer.fixed, w.earlier, w.current
			outer.fixed, w.earlier, w.current = w.phrase("granter", nil), nil, nil
			said := text.say("")
			outer.fixed, w.earlier, w.current = fixed, earlier, current
			return said
		}}}}))
	}
	w.self = outer
	return w.gaining("gain_abilities", w.listed("and", lines))
}

// mark is a keyword or a tag as it is printed, with its arguments.
func (w *Writer) mark(s *typed.Setting) piece {
	if len(s.Field.Params) == 0 {
		return w.markName(s.Field)
	}
	values, slots := w.values(s.Values), with{}
	for i, param := range s.Field.Params {
		if param.Type == typed.IntType {
			values[i] = w.amount(s.Values[i])
		}
		slots.set(param.Param, values[i])
	}
	if r := w.reading(s.Field); r[""] != nil {
		return w.worded(r, "", slots)
	}
	arguments := w.joined("comma", "comma", values)
	arguments.many = len(values) > 1 || s.Field.Params[0].Type.Base != bc.Int
	return w.phrase("keyword_with", with{{"name", w.markName(s.Field)}, {"arguments", arguments}})
}

func (w *Writer) markName(field *typed.Field) piece {
	if r := w.reading(field); r[""] != nil && len(field.Params) == 0 {
		return w.worded(r, "", nil)
	}
	return w.phrase("keyword", with{{"name", w.words(w.name(field, field.Name.Text))}})
}
