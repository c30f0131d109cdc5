package prose

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (w *Writer) branch(s *typed.If, last bool) piece {
	if may, ok := s.Test.(*typed.May); ok && may.Else == nil {
		return w.may(may, s.Then, s.Else, last)
	}
	w.prepare(s.Test)
	test := w.condition(s.Test, true)
	w.chosen = nil
	p := w.scoped("if", with{{"test", test}}, w.nested(s.Then.Stmts, last && s.Else == nil))
	if s.Else == nil {
		return p
	}
	return w.sentences([]piece{p, w.scoped("else", with{}, w.alternative(s.Else, last))})
}

// alternative is what follows "otherwise". A chain of conditions needs no brackets.
func (w *Writer) alternative(n typed.Node, last bool) piece {
	if block, ok := n.(*typed.Block); ok {
		return w.nested(block.Stmts, last)
	}
	return w.sentences(w.step(func() piece { return w.statement(n, last) }))
}

// may words an offer, with what follows if it is taken and if it is not. Each may be nil.
func (w *Writer) may(s *typed.May, taken *typed.Block, declined typed.Node, last bool) piece {
	who := w.subject(typed.PlayerType, w.value(s.Chooser))
	var offer piece
	switch {
	case s.Do != nil:
		w.prepareArguments(s.Do)
		offer = w.do(s.Do)
	case s.Body != nil:
		offer = w.nested(s.Body.Stmts, last && taken == nil && declined == nil)
	case taken != nil:
		offer, taken = w.nested(taken.Stmts, last && declined == nil), nil
	default:
		offer = w.done(who, w.phrase("agree", nil))
	}
	slots := with{{"who", w.mention(who)}}
	var p piece
	switch {
	case offer.verb == nil:
		p = w.scoped("may_steps", slots, offer)
	case offer.doer == who:
		slots.set("verb", *offer.verb)
		p = w.phrase("may", slots)
	default:
		slots.set("verb", *offer.verb)
		slots.set("other", w.mention(offer.doer))
		p = w.phrase("may_have", slots)
	}
	p.compound = true
	steps := []piece{w.explained(p)}
	if taken != nil {
		then := w.nested(taken.Stmts, last && declined == nil)
		steps = append(steps, w.scoped("if_done", with{{"who", w.mention(who)}}, then))
	}
	if declined != nil {
		steps = append(steps, w.scoped("if_not_done", with{{"who", w.mention(who)}}, w.alternative(declined, last)))
	}
	return w.sentences(steps)
}

// enclosed is a body for a phrase that puts it in brackets.
func (w *Writer) enclosed(body *typed.Block) piece {
	if steps := w.steps(body.Stmts, true); steps != nil {
		return w.sentences(steps)
	}
	return w.phrase("nothing", nil)
}

func (w *Writer) while(s *typed.While) piece {
	tests := w.operands(s.Test, typed.And)
	ask, ok := tests[len(tests)-1].(*typed.Ask)
	if !ok {
		return w.phrase("while", with{{"test", w.condition(s.Test, true)}, {"steps", w.enclosed(s.Body)}})
	}
	return w.phrase("keep_asking", with{
		{"test", w.conjunction(tests[:len(tests)-1])}, {"ask", w.statement(ask, false)},
		{"steps", w.sentences(w.steps(s.Body.Stmts, true))},
	})
}

func (w *Writer) repeat(s *typed.Repeat) piece {
	w.prepare(s.Count)
	n, body := w.amount(s.Count), w.enclosed(s.Body)
	if body.verb == nil || body.long {
		return w.phrase("repeat_steps", with{{"n", n}, {"steps", body}})
	}
	return w.around(body, func(step piece) piece { return w.phrase("repeat", with{{"n", n}, {"step", step}}) })
}

func (w *Writer) loop(s *typed.For, last bool) piece {
	w.prepare(s.In)
	members := w.noun(s.In)
	if members.definite {
		members = w.opened(members)
	}
	each := w.quantified("each", members, piece{})
	if w.isEveryValue(s.In) {
		each = w.phrase("each_value", with{{"thing", members.said(w, false)}})
	} else if s.Size != nil {
		each = w.phrase("each_combination", with{{"n", w.amount(s.Size)}, {"things", members.plural(w)}})
	}
	r := &referent{t: s.Each.Type, first: each}
	w.locals[s.Each] = r
	isOneStep := len(s.Body.Stmts) == 1 && (r.t.Base == bc.Object || r.t.Base == bc.Player) && uses(s.Body, s.Each) == 1 &&
		w.opensWith(s.Body.Stmts[0], s.Each)
	body := w.nested(s.Body.Stmts, last)
	if body.verb != nil && (body.doer == r || isOneStep) {
		return w.around(body, w.afresh) // "each player draws a card"
	}
	return w.afresh(w.scoped("for", with{{"each", w.mention(r)}}, body))
}

func (w *Writer) modes(s *typed.Modes, last bool) piece {
	var modes []piece
	for _, mode := range s.Modes {
		slots := with{}
		if mode.If != nil {
			slots.set("test", w.condition(mode.If, true))
		}
		slots.set("then", w.afresh(w.enclosed(mode.Body)))
		modes = append(modes, w.phrase("mode", slots))
	}
	phrase := "modes"
	if s.InAdvance {
		phrase = "modes_in_advance"
	}
	verb := w.phrase(phrase, with{{"modes", w.joined("sentences", "sentences", modes)}})
	p := w.done(w.subject(typed.PlayerType, w.value(s.Chooser)), verb)
	if !last {
		p = w.phrase("bracketed_sentences", with{{"steps", p}})
	}
	p.long, p.verb = true, nil
	return p
}

// afresh words a part whose referents are forgotten after it.
func (w *Writer) afresh(p piece) piece {
	say := p.say
	p.say = func(form string) string {
		known := len(w.known)
		text := say(form)
		w.known, w.current = w.known[:min(known, len(w.known))], nil
		return text
	}
	return p
}

func (w *Writer) create(s *typed.Create) piece {
	w.prepare(s.Zone)
	var cards []piece
	for _, card := range s.Cards {
		count := &typed.Const{Head: typed.Typed(s.Pos(), typed.IntType), Value: typed.Int(card.Count)}
		p := w.phrase("copies", with{{"n", w.value(count)}, {"name", w.value(card.Card)}})
		owner := w.value(card.Owner)
		if owner.say != nil && !owner.is(keyYou) && w.referentOf(card.Owner) != w.holderOf(s.Zone) {
			p = w.phrase("owned_by", with{{"thing", p}, {"who", owner}})
		}
		cards = append(cards, p)
	}
	zone, ok := w.zone(s.Zone)
	if !ok {
		zone = w.prepositional(nil, w.value(s.Zone))
	}
	return w.done(w.you, w.phrase("create", with{{"cards", w.listed("and", cards)}, {"zone", zone}}))
}

func (w *Writer) holderOf(zone typed.Expr) *referent {
	if place, ok := w.bare(zone).(*typed.Place); ok && place.Holder != nil {
		return w.referentOf(place.Holder)
	}
	return w.you
}
