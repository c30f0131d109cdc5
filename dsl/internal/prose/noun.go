package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// noun describes the members of a collection, in a number that is yet to be settled.
type noun struct {
	t    typed.Type
	head func(many bool) piece
	// Each of these wraps the words so far: first adjectives, then places, then clauses.
	adjectives []adjective
	places     []func(piece) piece
	clauses    []func(piece) piece
	definite   bool // it is some cards that are known, and takes no article
	named      bool // its head says more than its type does
}

type adjective struct {
	wrap   func(piece) piece
	exists func(piece) piece // words "there is ...", in place of wrap; or nil
	// follows says that it comes after its noun, as "you control" does.
	follows bool
	// A close one stands next to its noun, with only values such as "red" between them.
	isClose, isValue bool
}

func (n noun) said(w *Writer, many bool) piece {
	head := n.head(many)
	p := head.keyed(keyBare)
	for _, a := range n.ordered() {
		if !a.follows {
			p = a.wrap(p).like(head)
		}
	}
	for _, a := range slices.Backward(n.adjectives) {
		if a.follows {
			p = a.wrap(p).like(head)
		}
	}
	for _, wrap := range slices.Concat(n.places, n.clauses) {
		p = wrap(p).like(head)
	}
	if say := p.say; len(n.clauses) > 0 && n.t.Base == bc.Object {
		p.say = func(form string) string { // inside its clauses, "it" could be this card
			itself := &referent{t: n.t.Member()}
			w.current = append(slices.Clip(w.current), itself)
			text := say(form)
			w.current = slices.DeleteFunc(slices.Clone(w.current), func(r *referent) bool { return r == itself })
			return text
		}
	}
	if n.isPlain() && !n.definite && !n.named {
		p = p.keyed(keyShort)
	}
	return p
}

// ordered has the adjectives from the noun outwards.
func (n noun) ordered() []adjective {
	if !slices.ContainsFunc(n.adjectives, func(a adjective) bool { return a.isClose }) {
		return n.adjectives
	}
	distance := func(a adjective) int { return slices.Index([]bool{a.isValue, a.isClose, true}, true) }
	nearer := func(a, b adjective) int { return distance(a) - distance(b) }
	return slices.SortedStableFunc(slices.Values(n.adjectives), nearer)
}

func (n noun) plural(w *Writer) piece { return n.said(w, true) }

func (n noun) isPlain() bool { return len(n.adjectives)+len(n.places)+len(n.clauses) == 0 }

// singlesOut has the phrases that add nothing to one card that is known.
var singlesOut = []string{"a", "a_kind", "first", "last", "the", "newest", "oldest", "random"}

// quantified puts a word such as "a" or "target" to a noun. count is absent for one.
func (w *Writer) quantified(phrase string, n noun, count piece) piece {
	many := count.many || phrase == "all" || phrase == "any_number" || phrase == "one_or_more"
	thing := n.said(w, many)
	if n.definite && (phrase == "each" || phrase == "all" || !thing.many && slices.Contains(singlesOut, phrase)) {
		return thing
	}
	if n.definite {
		thing = w.phrase("among", with{{"thing", w.typeNoun(n.t, many)}, {"things", thing}}).like(w.typeNoun(n.t, many))
	}
	p := w.phrase(phrase, with{{"thing", thing}, {"n", count}}).like(thing)
	if thing.is(keyShort) {
		p = p.keyed(keyShort)
	}
	return p
}

func (w *Writer) all(e typed.Expr) piece {
	n := w.noun(e)
	if n.t.Base == bc.Player && !n.definite {
		return w.quantified("each", n, piece{})
	}
	return w.quantified("all", n, piece{})
}

func (w *Writer) indefinite(t typed.Type) piece { return w.quantified("a", w.anyOf(t), piece{}) }

func (w *Writer) anyOf(t typed.Type) noun {
	return noun{t: t, head: func(many bool) piece { return w.typeNoun(t, many) }}
}

var baseNouns = map[bc.Base]string{
	bc.Int: "a_number", bc.Player: "a_player", bc.Zone: "a_zone", bc.Phase: "a_phase", bc.Ability: "an_ability",
}

func (w *Writer) typeNoun(t typed.Type, many bool) piece {
	switch phrase := baseNouns[t.Base]; {
	case t.Base == bc.Object || t.Base == bc.Definition:
		p := w.kind(w.covering(t.Kinds), many)
		p.counter = cmp.Or(p.counter, w.sharedCounter(t.Kinds))
		return p
	case t.Base == bc.Enum:
		return w.numbered(w.term(t.Enum, bc.Name{Text: t.Enum.Name}), many)
	case phrase == "":
		return w.numbered(w.phrase("a_value", nil), many)
	default:
		p := w.numbered(w.phrase(phrase, nil), many)
		if r := w.grammar(phrase); r["counter"] != nil {
			p.counter = r["counter"][0].Source
		}
		return p
	}
}

func (w *Writer) kind(kind *typed.Kind, many bool) piece {
	p := w.numbered(w.term(kind, kind.Name), many).keyed(kind.Name.Text)
	for _, above := range kind.Lineage {
		if p.counter == "" {
			p.counter = w.counter(above)
		}
	}
	return p
}

// sharedCounter is the word that counts each of some kinds, or "" if they differ.
func (w *Writer) sharedCounter(kinds bc.Bits) string {
	shared, known := w.sharedCounters[kinds]
	if !known {
		shared = w.commonCounter(kinds)
		w.sharedCounters[kinds] = shared
	}
	return shared
}

func (w *Writer) commonCounter(kinds bc.Bits) (shared string) {
	for id := range kinds.All() {
		counter := w.unheard(func() piece { return w.kind(w.game.Kinds[id], false) }).counter
		if counter == "" || shared != "" && counter != shared {
			return ""
		}
		shared = counter
	}
	return shared
}

// numbered puts a noun in the plural if need be. Any other form is then made from that.
func (w *Writer) numbered(p piece, many bool) piece {
	if say := p.say; many {
		p.say = func(form string) string { return w.inflected(say("plural"), form) }
	}
	p.many = many
	return p
}

// isDefinite reports whether an expression names its cards, and does not describe them.
func (w *Writer) isDefinite(e typed.Expr) bool {
	switch e := w.bare(e).(type) {
	case *typed.LocalRef, *typed.Target, *typed.Choose:
		return true
	default:
		return e.Type().Is(bc.Object) || e.Type().Is(bc.Player)
	}
}

// members is the collection of a function such as count, with its test if it has one.
func (w *Writer) members(e *typed.Builtin, holds bool) noun {
	n := w.noun(e.X)
	if e.Y != nil && e.Each != nil && holds {
		n = w.narrowed(n, e.Each, e.Y)
	}
	return n
}

func (w *Writer) noun(e typed.Expr) noun {
	e = w.bare(e)
	n := w.anyOf(e.Type())
	if w.isSpent() {
		return n
	}
	if zone, ok := w.zone(e); ok {
		n = w.anyOf(typed.Of(bc.Object, e.Type().Kinds))
		n.places = append(n.places, w.placed(zone))
		return n
	}
	switch e := e.(type) {
	case *typed.Noun:
		n.head = func(many bool) piece { return w.kind(e.Kind, many) }
		return n
	case *typed.Pool:
		n.head = func(many bool) piece { return w.kind(e.Kind, many) }
		n.places = append(n.places, w.wrapping("in_pool", nil))
		return n
	case *typed.Qualified:
		n = w.opened(w.noun(e.Of))
		n.adjectives = append(n.adjectives, w.adjective(e.Adjective))
		return n
	case *typed.Where:
		return w.narrowed(w.noun(e.Of), e.Each, e.Test)
	case *typed.Convert:
		if name := w.value(e.X); e.How == typed.CardsNamed {
			n.head = func(many bool) piece {
				card := w.kind(w.game.Core.Card, many)
				return w.phrase("card_called", with{{"card", card}, {"name", name}}).like(card)
			}
			n.named = true
			return n
		}
	case *typed.Get:
		if e.Field == w.game.Core.Players {
			return n
		} else if e.Field == w.game.Core.Seats {
			n.clauses = append(n.clauses, w.wrapping("seated", nil))
			return n
		}
	case *typed.Const:
		if w.isEveryValue(e) {
			return n
		}
	case *typed.Call:
		if isCollection(e.Type()) && !w.isWhole(e) {
			return w.called(e)
		}
	case *typed.Binary:
		if combined, ok := w.combined(e); ok {
			return combined
		}
	}
	return w.given(e)
}

// isEveryValue reports whether an expression is the name of an enum.
func (w *Writer) isEveryValue(e typed.Expr) bool {
	all, ok := w.bare(e).(*typed.Const)
	if !ok || all.From != nil || all.Type().Enum == nil {
		return false
	}
	n := len(slices.Collect(typed.Members(all.Value).All()))
	return n == len(all.Type().Enum.Values) && n > 1
}

// given is a collection that has words of its own, such as "those cards" or "red and blue".
func (w *Writer) given(e typed.Expr) noun {
	n, p := w.anyOf(e.Type()), w.value(e)
	if e.Type().Shape == bc.Range {
		n.places = append(n.places, w.wrapping("in_range", with{{"range", p}}))
		return n
	}
	n.head, n.definite = func(bool) piece { return p }, true
	return n
}

// opened makes some known cards a noun that can take adjectives.
func (w *Writer) opened(n noun) noun {
	if !n.definite {
		return n
	}
	open := w.anyOf(n.t)
	open.places = append(open.places, w.wrapping("among", with{{"things", n.plural(w)}}))
	return open
}

// wrapping is a phrase about a {thing} that is yet to be worded.
func (w *Writer) wrapping(phrase string, slots with) func(piece) piece {
	return func(thing piece) piece {
		return w.phrase(phrase, slices.Concat(slots, with{{"thing", thing}}))
	}
}

func (w *Writer) placed(zone piece) func(piece) piece {
	form := "in"
	if w.fromZone {
		form, w.fromZone = "from", false
	}
	return w.wrapping("placed", with{{"place", zone.in(form)}})
}

// isWhole reports whether a def gives a collection that is named as one, as in "its colours".
func (w *Writer) isWhole(e *typed.Call) bool {
	base := e.Type().Base
	return base != bc.Object && base != bc.Player && base != bc.Definition
}

// called is a def that gives cards or players. Its reading names one of them.
func (w *Writer) called(e *typed.Call) (n noun) {
	n = w.anyOf(e.Type())
	counter, name := w.typeNoun(n.t, false).counter, w.name(e.Def, e.Def.Name)
	singular, isPlural := w.rules("singular").First(name)
	var one piece
	switch r := w.reading(e.Def); {
	case r[""] != nil:
		one = w.worded(r, "", w.callSlots(e.Def, w.values(e.Args), e.Implicit))
	case len(e.Args) == 0 && isPlural && !strings.Contains(name, " "):
		one = w.words(singular)
	case w.inline(e, func(body typed.Expr) { n = w.noun(body) }):
		return n
	default:
		n.places = append(n.places, w.wrapping("among", with{{"things", w.call(e)}}))
		return n
	}
	one.counter = counter
	n.head, n.named = func(many bool) piece { return w.numbered(one, many) }, true
	return n
}

func (w *Writer) combined(e *typed.Binary) (n noun, ok bool) {
	switch e.Op {
	case typed.Union:
		if e.Type().Base != bc.Object || w.isDefinite(e.X) || w.isDefinite(e.Y) {
			return n, false
		}
		var nouns []noun
		for _, operand := range w.operands(e, typed.Union) {
			nouns = append(nouns, w.noun(operand))
		}
		n = w.anyOf(e.Type())
		n.head = func(many bool) piece {
			var items []piece
			for _, each := range nouns {
				items = append(items, each.said(w, many))
			}
			return w.listed("either_kind", items).like(items[0])
		}
		n.named = true
		return n, true
	case typed.Within, typed.Intersect:
		n = w.opened(w.noun(e.X))
		if w.isDefinite(e.Y) {
			n.clauses = append(n.clauses, w.within(e.Y))
		} else {
			n.places = append(n.places, w.within(e.Y))
		}
		return n, true
	case typed.Outside, typed.Except:
		n = w.opened(w.noun(e.X))
		n.clauses = append(n.clauses, w.without(e.Y))
		return n, true
	}
	return n, false
}

func (w *Writer) within(e typed.Expr) func(piece) piece {
	if zone, ok := w.zone(e); ok {
		return w.placed(zone)
	}
	if call, ok := w.bare(e).(*typed.Call); ok && w.reading(call.Def)["in"] != nil {
		slots := w.callSlots(call.Def, w.values(call.Args), call.Implicit)
		return w.wrapping("placed", with{{"place", w.worded(w.reading(call.Def), "in", slots)}})
	}
	others := w.noun(e)
	if others.definite && !isCollection(others.t) {
		return w.wrapping("that_is", with{{"other", others.plural(w)}})
	}
	if _, isKind := w.bare(e).(*typed.Noun); isKind {
		return w.wrapping("that_is", with{{"other", w.quantified("a_kind", others, piece{})}})
	}
	return w.wrapping("among", with{{"things", others.plural(w)}})
}

func (w *Writer) without(e typed.Expr) func(piece) piece {
	if zone, ok := w.zone(e); ok {
		return w.wrapping("not_placed", with{{"place", zone.in("in")}})
	}
	return w.wrapping("other_than", with{{"other", w.quantified("a", w.unbounded(e), piece{})}})
}

// unbounded lets known cards stand as they are after "a".
func (w *Writer) unbounded(e typed.Expr) noun {
	n := w.noun(e)
	if head := n.head; n.definite {
		n.head = func(bool) piece {
			p := head(true)
			p.many = false
			return p
		}
	}
	return n
}

func (w *Writer) target(e *typed.Target) piece {
	n, phrase := w.noun(e.Options), "target"
	var count piece
	switch {
	case e.Any:
		count = piece{many: true}
		phrase = "target_any"
	case e.IfAble:
		phrase = "target_if_able"
	case e.Amount != nil:
		count = w.amount(e.Amount)
	case isCollection(e.Type()):
		count = w.value(&typed.Const{Head: typed.Typed(e.Pos(), typed.IntType), Value: typed.Int(e.Count)})
	case e.UpTo:
		count = w.number(1)
	}
	if count.say != nil {
		phrase = "target_several"
	}
	if count.say != nil && e.UpTo {
		phrase = "target_up_to"
	}
	return w.quantified(phrase, n, count)
}

// choice is what a player chooses on the spot.
func (w *Writer) choice(e *typed.Choose) piece {
	n := w.noun(e.Options)
	switch {
	case e.Any:
		return w.quantified("any_number", n, piece{})
	case e.Count != nil && e.UpTo:
		return w.quantified("up_to", n, w.amount(e.Count))
	case e.Count != nil && e.Optional:
		return w.quantified("several_or_none", n, w.amount(e.Count))
	case e.Count != nil:
		return w.quantified("several", n, w.amount(e.Count))
	case e.Optional:
		return w.noted(e.Type(), w.quantified("up_to", n, w.number(1)))
	}
	return w.one(n)
}

func (w *Writer) one(n noun) piece {
	if options := n.said(w, false); n.definite && n.isPlain() && options.is(keyFixed) {
		return w.phrase("choice_of", with{{"options", options.in("or")}})
	}
	return w.noted(n.t.Member(), w.quantified("a", n, piece{}))
}
