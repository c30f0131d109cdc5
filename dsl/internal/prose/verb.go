package prose

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// do words a verb. If it has no reading, and is only another verb with a choice in it, it is worded as that one:
// its name would not tell a player what there is to choose from.
func (w *Writer) do(e *typed.Do) piece {
	f := e.Verb
	isQuantified := func(a typed.Arg) bool { return a.Pick != nil || a.Quantifier != typed.Plain }
	if w.parsed(f)[""] != nil || f.Sort != typed.Effect || f.Body == nil || len(f.Body.Stmts) != 1 || f.Clauses != nil ||
		e.Expansion != nil || f.Together != nil || slices.ContainsFunc(e.Args, isQuantified) || !w.mayInline(f) {
		return w.act(&e.Phrase)
	}
	inner, ok := f.Body.Stmts[0].(*typed.Do)
	isHidden := func(p *typed.Param) bool { return uses(inner, p.Local) == 0 }
	if !ok || !typed.Has(inner, isChoice) || slices.ContainsFunc(f.Params, isHidden) {
		return w.act(&e.Phrase)
	}
	for _, arg := range e.Args {
		w.aliases[f.Params[arg.Param].Local] = arg.Value
	}
	w.handOn(f.Self, f.You, e.Implicit)
	defer w.startInlining(f)()
	return w.statement(inner, false)
}

func isChoice(n typed.Node) bool {
	_, ok := n.(*typed.Choose)
	return ok
}

// forked words `draw (if test then 2 else 1)` as two statements. It is absent for any other phrase.
func (w *Writer) forked(e *typed.Do) piece {
	for i, arg := range e.Args {
		fork, ok := arg.Value.(*typed.Conditional)
		if !ok || arg.Default || fork.Type() != typed.IntType || !w.isSimple(fork.Then) || !w.isSimple(fork.Else) {
			continue
		}
		branch := func(value typed.Expr) *typed.Block {
			do := *e
			do.Args = slices.Clone(e.Args)
			do.Args[i].Value = value
			return &typed.Block{Stmts: []typed.Node{&do}}
		}
		return w.branch(&typed.If{Test: fork.Test, Then: branch(fork.Then), Else: branch(fork.Else)}, false)
	}
	return piece{}
}

// act words a phrase. A reading is an order, such as "draw a card", and whoever is to do it is its doer.
func (w *Writer) act(phrase *typed.Phrase) piece {
	f := phrase.Verb
	r, args := w.verbReading(f), make([]piece, len(f.Params))
	doerParam, doer := w.doerOf(f, r), w.actor(phrase.Implicit)
	if i := doerParam; i >= 0 && !phrase.Arg(i).Default {
		doer = w.subject(typed.PlayerType, w.argument(phrase.Arg(i), f.Params[i]))
	}
	if w.account != nil {
		w.account.Done[f] = true
	}
	variant, each := "", piece{}
	for i, param := range f.Params {
		arg := phrase.Arg(i)
		w.fromZone = r.Has(param.Name, "from")
		switch {
		case i == doerParam:
			args[i] = w.mention(doer)
		case arg.Default && !r.Has(param.Name, "") && !r.Has(param.Name, "into") && !isPlain(arg.Value):
		case arg.Default:
			args[i] = w.unheard(func() piece { return w.argument(arg, param) })
		case r.Has(param.Name, "one") && arg.Quantifier == typed.Plain:
			args[i] = w.quantified("a", w.noun(arg.Value), piece{})
		case param.Type != typed.IntType || arg.Pick != nil:
			args[i] = w.argument(arg, param)
		case i > slices.IndexFunc(f.Params, isNumber) || r["equal"] == nil || w.isSimple(arg.Value):
			args[i] = w.amount(arg.Value)
		default:
			args[i], each = w.rate(arg.Value)
			if each.say == nil {
				variant = "equal"
			}
		}
		args[i].quiet, w.fromZone = arg.Default && i != doerParam, false
		if i == f.Subject {
			w.movesMany = args[i].many
		}
	}
	w.movesMany = false
	w.mergeCopies(f, args)
	w.markWhole(phrase, args)
	verb := w.amended(r, variant, w.callSlots(f, args, phrase.Implicit), w.completing(f, args, doerParam))
	if each.say != nil {
		verb = w.phrase("per", with{{"verb", verb}, {"thing", each}})
	}
	return w.done(doer, verb)
}

func isNumber(param *typed.Param) bool { return param.Type == typed.IntType }

func isPlain(e typed.Expr) bool {
	switch e.(type) {
	case *typed.Const, *typed.LocalRef, *typed.Place:
		return true
	}
	return false
}

// actor is whoever `you` is at some place.
func (w *Writer) actor(implicit *typed.Implicit) *referent {
	if implicit == nil || implicit.You == nil {
		return w.you
	}
	return w.subject(typed.PlayerType, w.value(implicit.You))
}

// subject is the referent that a piece mentions, or a new one for it.
func (w *Writer) subject(t typed.Type, p piece) *referent {
	if p.of != nil {
		return p.of
	}
	return w.refer(t, p)
}

// done is the statement that someone does something.
func (w *Writer) done(doer *referent, verb piece) piece {
	p := verb
	if doer != w.you {
		p = w.phrase("does", with{{"who", w.mention(doer)}, {"verb", verb}})
	}
	p.doer, p.verb = doer, &verb
	return p
}

// doerOf is the parameter that says who does a verb, or -1: one that is `you` unless it is given,
// and that the reading has no plain place for.
func (w *Writer) doerOf(f *typed.Func, r reading.Reading) int {
	isOwn := len(f.Params) > 0 && f.Params[0].Preposition == "" && f.Params[0].Type == typed.PlayerType
	if isOwn && w.reading(f)[""] == nil && strings.Contains(f.Name, "_") {
		return 0 // as in `lose_a_card victim`, whose name has its own object
	}
	return slices.IndexFunc(f.Params, func(p *typed.Param) bool {
		return p.Yours && !(reading.Reading{"": r[""]}).Has(p.Name, "")
	})
}

// rate splits a number such as 2 * count(units) into 2 and "unit". Any other has no such thing.
func (w *Writer) rate(e typed.Expr) (n, thing piece) {
	n, counted := w.number(1), e
	if product, ok := w.bare(e).(*typed.Binary); ok && product.Op == typed.Mul && w.isSimple(product.X) {
		n, counted = w.value(product.X), product.Y
	} else if ok && product.Op == typed.Mul && w.isSimple(product.Y) {
		n, counted = w.value(product.Y), product.X
	}
	if count, ok := w.bare(counted).(*typed.Builtin); ok && count.Name == typed.Count && !w.isDefinite(count.X) {
		if members := w.members(count, true); !members.definite {
			return n, members.said(w, false)
		}
	}
	return w.value(e), piece{}
}

func (w *Writer) argument(arg *typed.Arg, param *typed.Param) piece {
	e := arg.Written()
	switch {
	case param.Selector:
		return w.quantified("a_kind", w.noun(e), piece{})
	case arg.Quantifier == typed.A:
		return w.one(w.noun(e))
	case arg.Quantifier == typed.Each:
		n := w.noun(e)
		if len(n.places) > 0 && len(n.adjectives)+len(n.clauses) == 0 {
			return w.quantified("all", n, piece{})
		}
		return w.quantified("each", n, piece{})
	case isCollection(param.Type) && isDescription(e):
		return w.noun(e).plural(w) // the verb may take them all, or pick among them
	}
	p := w.value(e)
	if param.Type.Is(bc.Zone) && !w.isZone(e) {
		return w.prepositional(nil, p)
	}
	p.apart = param.Type.Base == bc.Enum && isCollection(param.Type) && !p.is(keyFixed) && !isList(w.bare(e))
	return p
}

func (w *Writer) isZone(e typed.Expr) bool {
	switch w.bare(e).(type) {
	case *typed.Place, *typed.OwnersZone, *typed.Everywhere:
		return true
	}
	return false
}

// isDescription reports whether an expression says what cards are like, and not which they are.
func isDescription(e typed.Expr) bool {
	switch e := e.(type) {
	case *typed.Noun, *typed.Pool, *typed.Qualified, *typed.Where:
		return true
	case *typed.Binary:
		return e.Op == typed.Within && isDescription(e.X)
	}
	return false
}

// markWhole gives the key "all" to a number or a list that is as much as the verb's own number,
// and to that number, as in `pay 1 with [red]`.
func (w *Writer) markWhole(phrase *typed.Phrase, args []piece) {
	if len(args) < 2 {
		return
	}
	total, _ := w.fixed(phrase.Arg(0).Value)
	for _, arg := range phrase.Args {
		part, _ := w.fixed(arg.Value)
		if list, ok := part.(typed.List); ok {
			part = typed.Int(len(list))
		}
		if n, ok := part.(typed.Int); ok && arg.Param > 0 && n > 0 && part == total {
			args[arg.Param] = args[arg.Param].keyed("all")
			args[0] = args[0].keyed("all")
		}
	}
}

// mergeCopies makes one argument of `2 of "Wolf"`, for a verb without a reading.
func (w *Writer) mergeCopies(f *typed.Func, args []piece) {
	if w.reading(f)[""] == nil && takesCopies(f) && args[0].say != nil && args[1].say != nil {
		args[0], args[1] = w.phrase("copies", with{{"n", args[0]}, {"name", args[1]}}), piece{}
	}
}

func takesCopies(f *typed.Func) bool {
	p := f.Params
	return len(p) > 1 && isNumber(p[0]) && p[0].Preposition == "" &&
		p[1].Preposition == "of" && p[1].Type.Is(bc.Definition)
}

// verbReading is a verb's own, with its name and its first argument if that has no plain form.
type verbReading struct {
	reading.Reading
	object *typed.Kind // whose name the verb's may end in; or nil
}

func (w *Writer) verbReading(f *typed.Func) reading.Reading {
	if r := w.reading(f); r[""] != nil {
		return r
	}
	r, known := w.verbs[f]
	if !known {
		r = w.readingByName(f)
		w.verbs[f] = r
	}
	if r.object != nil {
		w.said(r.object)
	}
	return r.Reading
}

func (w *Writer) readingByName(f *typed.Func) (r verbReading) {
	source := w.inflected(escaper.Replace(w.name(f, f.Name)), "verb")
	if len(f.Params) > 0 && f.Params[0].Preposition == "" && w.doerOf(f, nil) != 0 {
		if t := f.Params[0].Type; t.Is(bc.Object) { // use_power POWER
			r.object = w.covering(t.Kinds)
			source = strings.TrimSuffix(source, " "+w.name(r.object, r.object.Name.Text))
		}
		source = w.extended(source, f.Params[0])
		if isNumber(f.Params[0]) && !takesCopies(f) {
			source = w.inflected(source, "verb_with_number")
		} else {
			source = w.inflected(source, "verb_with_object")
		}
	}
	r.Reading = withForm(w.parsed(f), "", w.template(source))
	return r
}

// extended adds an argument to a template, by its preposition.
func (w *Writer) extended(source string, param *typed.Param) string {
	form := strings.Trim(param.Preposition, typed.Unspoken)
	if param.Preposition == typed.Unspoken {
		form = "by"
	}
	templates := w.grammar("argument")[form]
	if templates == nil {
		return source
	}
	around := strings.Split(templates[0].Source, "{verb}")
	for i := range around {
		around[i] = strings.ReplaceAll(around[i], "{x}", "{"+param.Name+"}")
	}
	return strings.Join(around, source)
}

// completing adds to a template the arguments that are given, but that it does not tell.
func (w *Writer) completing(f *typed.Func, args []piece, doer int) func(*reading.Template) *reading.Template {
	return func(t *reading.Template) *reading.Template {
		source := t.Source
		for i, param := range f.Params {
			if i != doer && !args[i].absent() && !tells(t, f, i, args[i]) {
				source = w.extended(source, param)
			}
		}
		return w.template(source)
	}
}

func tells(t *reading.Template, f *typed.Func, i int, arg piece) bool {
	for part, optional := range t.Slots() {
		for named := f; named != nil && i < len(named.Params); named = named.Original {
			if part.Slot == named.Params[i].Name && part.Tells() && !(optional && arg.apart) {
				return true
			}
		}
	}
	return false
}

// agreed lets the verb of a clause such as "{c} is destroyed" follow its subject.
func (w *Writer) agreed(t *reading.Template) *reading.Template {
	return w.template(w.inflected(t.Source, "agreeing"))
}

func (w *Writer) sourced(source string, slots with) piece {
	return w.amended(reading.Reading{"": {w.template(source)}}, "", slots, w.agreed)
}
