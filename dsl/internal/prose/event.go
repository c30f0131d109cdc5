package prose

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// event is a pattern in words.
type event struct {
	clause piece        // "a unit is destroyed", with the forms would, cannot, past and never
	rest   []typed.Expr // the parts of its condition that the clause has not taken in
	// special is a whole opening, such as "at the beginning of your turn", if the reading has that form.
	special func(form string) (piece, bool)
}

// event words a pattern. body is the code that can use the names that it binds.
func (w *Writer) event(p *typed.Pattern, test typed.Expr, body typed.Node) (e event) {
	f := p.Event
	for i := 0; w.account != nil && i < len(w.game.Verbs); i++ {
		if w.game.Verbs[i].As == f {
			w.said(w.game.Verbs[i]) // `as enter` is about entering
		}
	}
	if test != nil {
		e.rest = w.operands(test, typed.And)
	}
	args := make([]piece, len(f.Params))
	for i := range f.Params {
		args[i] = w.matched(p, i, &e.rest, body)
	}
	r, doer := w.eventReading(f, args)
	slots := w.callSlots(f, args, nil)
	anyone := w.indefinite(typed.PlayerType)
	if doer >= 0 {
		anyone = args[doer]
	}
	for _, name := range []string{"who", "you"} {
		if !slices.ContainsFunc(f.Params, func(p *typed.Param) bool { return p.Name == name }) {
			slots.set(name, anyone)
		}
	}
	complete := w.completing(f, args, -1)
	amend := func(t *reading.Template) *reading.Template { return w.agreed(complete(t)) }
	e.clause = w.amended(r, "when", slots, amend)
	e.special = func(form string) (piece, bool) { return w.amended(r, form, slots, amend), best(r[form], slots) != nil }
	return e
}

// eventReading has a form "when", made if need be from the verb's doer, its line in the log or its name.
func (w *Writer) eventReading(f *typed.Func, args []piece) (r reading.Reading, doer int) {
	r = w.verbReading(f)
	doer = w.doerOf(f, r)
	if r["when"] != nil {
		return r, doer
	}
	var sources []string
	switch line, told := w.logLine(f); {
	case doer >= 0:
		for _, t := range r[""] {
			sources = append(sources, w.withDoer(t.Source, f.Params[doer].Name))
		}
	case told:
		sources = append(sources, line)
	case hasOwnCard(f) && w.reading(f)[""] == nil:
		name := w.inflected(escaper.Replace(w.name(f, f.Name)), "verb")
		passive := w.inflected(name, "passive")
		sources = append(sources, strings.NewReplacer("{x}", "{"+f.Params[0].Name+"}", "{verb}", passive).
			Replace(w.source("happens_to")))
	default:
		for _, t := range r[""] {
			sources = append(sources, w.withDoer(t.Source, "who"))
		}
	}
	var templates []*reading.Template
	for _, source := range sources {
		templates = append(templates, w.template(source))
	}
	return withForm(r, "when", templates...), doer
}

func hasOwnCard(f *typed.Func) bool {
	return len(f.Params) > 0 && f.Params[0].Preposition == "" && f.Params[0].Type.Base == bc.Object
}

func (w *Writer) withDoer(verb, slot string) string {
	return strings.NewReplacer("{who}", "{"+slot+"}", "{verb}", w.inflected(verb, "third")).Replace(w.source("happens"))
}

// logLine is an event's `says` as a template, if it is in English and shows nothing but parameters.
func (w *Writer) logLine(f *typed.Func) (source string, ok bool) {
	if f.Says == nil || f.Says.Text == nil || !w.isEnglish() || f.Renamed {
		return "", false
	}
	text := f.Says.Text
	for i, value := range text.Values {
		ref, ok := w.bare(value).(*typed.LocalRef)
		isIt := func(p *typed.Param) bool { return p.Name == ref.Local.Name }
		if !ok || ref.Local != f.You && !slices.ContainsFunc(f.Params, isIt) {
			return "", false
		}
		source += escaper.Replace(text.Words[i]) + "{" + ref.Local.Name + "}"
	}
	return source + escaper.Replace(text.Words[len(text.Values)]), strings.HasPrefix(source, "{")
}

// matched words one argument of a pattern, with the parts of the condition that are about it alone.
func (w *Writer) matched(p *typed.Pattern, i int, rest *[]typed.Expr, body typed.Node) piece {
	binding := p.Bindings[i]
	var arg typed.PatternArg
	if at := slices.IndexFunc(p.Args, func(a typed.PatternArg) bool { return a.Param == i }); at >= 0 {
		arg = p.Args[at]
	}
	t := binding.Type
	switch {
	case t == typed.IntType:
		return w.matchedNumber(arg, binding, *rest, body)
	case t.Base == bc.Enum && isCollection(t):
		return w.matchedQualities(arg, binding, rest)
	case arg.Value != nil && w.namesOne(arg.Value, t):
		w.aliases[binding] = arg.Value
		if t.Is(bc.Zone) && !w.isZone(arg.Value) {
			return w.prepositional(nil, w.value(arg.Value))
		}
		return w.value(arg.Value)
	}
	n, told := w.anyOf(t.Member()), arg.Value != nil
	if told && arg.Value.Type().Is(bc.Definition) {
		n = w.noun(&typed.Convert{Head: typed.Typed(arg.Pos(), t.As(bc.Set)), How: typed.CardsNamed, X: arg.Value})
	} else if told {
		n = w.opened(w.noun(arg.Value))
	}
	others := slices.Delete(slices.Clone(p.Bindings), i, i+1)
	*rest = slices.DeleteFunc(*rest, func(test typed.Expr) bool {
		isAlone := !slices.ContainsFunc(others, func(other *typed.Local) bool { return uses(test, other) > 0 })
		taken := isAlone && t.Is(bc.Object) && w.modify(&n, binding, test)
		told = told || taken
		return taken
	})
	quantifier, local := "a_kind", binding
	if p.Together != nil && i == p.Event.Subject {
		quantifier, local = "one_or_more", p.Together
	}
	description := w.quantified(quantifier, n, piece{})
	if t.Is(bc.Zone) {
		description = w.prepositional(nil, description)
	}
	isUsed := uses(body, local) > 0 || slices.ContainsFunc(*rest, func(e typed.Expr) bool { return uses(e, binding) > 0 })
	if !isUsed {
		description = w.noted(t, description)
		description.quiet = !told
		return description
	}
	if t.Base == bc.Object && n.t.Kinds != "" {
		t.Kinds = n.t.Kinds
	}
	r := w.refer(t, description)
	w.bind(binding, r)
	w.bind(local, r)
	return w.mention(r)
}

func (w *Writer) namesOne(value typed.Expr, t typed.Type) bool {
	if t.Is(bc.Zone) && w.isZone(value) {
		return true
	}
	v := w.bare(value).Type()
	return !isCollection(v) && (v.Base == t.Base || t.Base != bc.Object)
}

// matchedNumber gives a bound number a letter, unless "that amount" will do: if it is only tested and changed.
func (w *Writer) matchedNumber(arg typed.PatternArg, binding *typed.Local, tests []typed.Expr, body typed.Node) piece {
	n := uses(body, binding)
	typed.Inspect(body, func(node typed.Node) bool {
		if assign, ok := node.(*typed.Assign); ok && w.isLocal(assign.Target, binding) {
			n -= uses(assign, binding)
		}
		return true
	})
	isCell := typed.Has(body, func(node typed.Node) bool {
		cell, ok := node.(*typed.Cell)
		return ok && cell.Binding == binding
	})
	r := &referent{t: typed.IntType, fixed: w.phrase("that_amount", nil).keyed(keyShort)}
	w.locals[binding] = r
	switch {
	case arg.Value != nil && !isCollection(arg.Value.Type()):
		return w.value(arg.Value)
	case arg.Value != nil:
		return w.value(arg.Value).in("or")
	case n == 0 && !isCell:
		return piece{many: true}
	}
	r.fixed = w.letter("")
	return r.fixed
}

// matchedQualities takes a test such as `combat in how` into the clause.
func (w *Writer) matchedQualities(arg typed.PatternArg, binding *typed.Local, rest *[]typed.Expr) piece {
	same := w.phrase("its_qualities", with{{"noun", w.typeNoun(binding.Type, true)}})
	w.locals[binding] = &referent{t: binding.Type, fixed: same}
	var items []piece
	if arg.Value != nil {
		items = append(items, w.value(arg.Value).in("or"))
	}
	*rest = slices.DeleteFunc(*rest, func(test typed.Expr) bool {
		not, isNegative := w.bare(test).(*typed.Not)
		if isNegative {
			test = not.X
		}
		in, ok := w.bare(test).(*typed.Binary)
		if !ok || in.Op != typed.In || !w.isLocal(in.Y, binding) || !w.isSimple(in.X) {
			return false
		}
		if item := w.value(in.X); isNegative {
			items = append(items, w.phrase("non", with{{"name", item}}))
		} else {
			items = append(items, item)
		}
		return true
	})
	return w.listed("and", items)
}

// phased is a pattern that knows whose phase it is about, if a test says so: `on begin turn if you == active`.
func (w *Writer) phased(p *typed.Pattern, test typed.Expr, body typed.Node, form string) (opening piece, e event) {
	e = w.event(p, test, body)
	opening, ok := e.special(form)
	if !ok {
		return piece{}, e
	}
	if len(p.Args) != 1 || p.Args[0].Value == nil || p.Args[0].Value.Type() != typed.PhaseType {
		return opening, e
	}
	for i, part := range e.rest {
		if whose, ok := w.whosePhase(part); ok && w.reading(p.Event)[form+"_whose"] != nil {
			slots := w.callSlots(p.Event, []piece{w.value(p.Args[0].Value)}, nil)
			slots.set("who", whose)
			e.rest = slices.Delete(e.rest, i, i+1)
			return w.worded(w.reading(p.Event), form+"_whose", slots), e
		}
	}
	return opening, e
}

// whosePhase finds the player in a test of a variable whose reading has the form "whose".
func (w *Writer) whosePhase(test typed.Expr) (who piece, ok bool) {
	equal, ok := w.bare(test).(*typed.Binary)
	if !ok || equal.Op != typed.Eq {
		return who, false
	}
	for _, pair := range [][2]typed.Expr{{equal.X, equal.Y}, {equal.Y, equal.X}} {
		if get, ok := w.bare(pair[0]).(*typed.Get); ok && w.reading(get.Field)["whose"] != nil {
			return w.worded(w.reading(get.Field), "whose", with{{"value", w.value(pair[1])}}), true
		}
	}
	return who, false
}

// past words a question about the events of a period.
func (w *Writer) past(e *typed.Past, holds bool) piece {
	happened := w.event(e.Pattern, e.If, e.Amount)
	slots := with{
		{"event", happened.clause}, {"test", w.conjunction(happened.rest)}, {"period", w.period(e.Period)},
		{"amount", w.value(e.Amount)},
	}
	switch {
	case e.Name == typed.Count:
		return w.phrase("past_count", slots)
	case e.Name == typed.Sum:
		return w.phrase("past_sum", slots)
	case holds == (e.Name == typed.Any):
		return w.phrase("past_any", slots)
	}
	return w.phrase("past_none", slots)
}

func (w *Writer) period(phase *typed.Phase) piece {
	return w.phrase("period", with{{"phase", w.phase(phase)}})
}

// duration is absent for an effect that never ends.
func (w *Writer) duration(period *typed.Phase, ends []*typed.End) piece {
	var items []piece
	if period != nil {
		items = append(items, w.period(period))
	}
	for _, end := range ends {
		if end.Pattern == nil {
			items = append(items, w.phrase("as_long_as", with{{"test", w.condition(end.Test, true)}}))
			continue
		}
		opening, e := w.phased(end.Pattern, end.Test, nil, "until")
		if opening.say == nil {
			opening = w.phrase("until", with{{"event", e.clause}})
		}
		items = append(items, w.phrase("provided_then", with{{"text", opening}, {"test", w.conjunction(e.rest)}}))
	}
	if len(items) > 1 {
		return w.phrase("first_end", with{{"ends", w.listed("or", items)}})
	}
	return w.listed("or", items)
}
