package lower

import (
	"cmp"
	"math"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// words is a prompt with no values in it.
func words(at pos, text string) *model.Node {
	return &model.Node{Op: model.Say, Pos: at, Details: &model.Details{Labels: []string{text}, Source: text}}
}

// madeWords is a prompt that is put together from a message.
func (t *tables) madeWords(at pos, message bc.Message, terms ...bc.Term) *model.Node {
	return words(at, t.out.Phrases.Make(message, terms...))
}

// sentence is a line or a prompt with a value for each of the placeholders of its text.
func sentence(at pos, text string, values ...*model.Node) *model.Node {
	say := node(model.Say, at, model.Void, values...)
	say.Source = text
	say.Labels, _ = bc.Split(text)
	return say
}

// message is a sentence in the compiler's own words.
func (t *tables) message(at pos, message bc.Message, values ...*model.Node) *model.Node {
	return sentence(at, t.out.Phrases.Make(message), values...)
}

// askFor is the usual prompt for a choice among some options.
func (t *tables) askFor(at pos, options typed.Expr) *model.Node {
	return t.madeWords(at, bc.Message("choose {what}"), t.tree.Noun(options.Type().Member(), t.out.Phrases))
}

// question is who is asked, by which card and in what words.
type question struct {
	at                  pos
	seat, asker, prompt *model.Node
	round, discreet     bool // see [model.Details]
}

func (l code) question(at pos, seat, prompt *model.Node, from *typed.Implicit) question {
	return question{at: at, seat: seat, asker: l.implicit(from.Self, at), prompt: prompt}
}

// one is a decision among values. With no options it gives none, and nobody is asked.
func (q question) one(options *model.Node, decline string) *model.Node {
	n := node(model.Choose, q.at, options.Type.Member(), q.seat, options, q.asker, q.prompt)
	n.Round = q.round
	if decline != "" {
		n.Labels = []string{decline}
	}
	return n
}

// labelled is a decision among labels, each with the condition that it is offered. It gives the number of one.
func (q question) labelled(labels []string, offered ...*model.Node) *model.Node {
	n := node(model.Pick, q.at, model.Int, append([]*model.Node{q.seat, q.asker, q.prompt}, offered...)...)
	n.Labels, n.Discreet = labels, q.discreet
	return n
}

// yesOrNo offers yes only if a condition, which may be nil, holds.
func (q question) yesOrNo(possible *model.Node) *model.Node {
	always := boolean(q.at, true)
	answer := q.labelled([]string{typed.LabelYes, typed.LabelNo}, cmp.Or(possible, always), always)
	return compare(model.Eq, answer, number(q.at, 1))
}

// several factors the choice of a subset into single choices, so that no list of options explodes.
func (l code) several(q question, options, count *model.Node, atMost bool) *model.Node {
	at, seat, t, decline := q.at, q.seat, options.Type.As(bc.Set), ""
	if atMost {
		decline = typed.LabelDone
	}
	left, chosen, wanted := l.variable(t), l.variable(t), l.variable(model.Int)
	chooser, one := l.newLocal("", model.Player), l.newLocal("", t.Member())
	q.seat = ref(at, chooser)
	l.forecasts.noteSubset(chosen, options)
	round := seq(at,
		let(one, q.one(ref(at, left), decline)),
		when(not(isSome(ref(at, one))), node(model.Break, at, model.Void)),
		assign(ref(at, chosen), combine(model.Union, ref(at, chosen), collect(at, t, ref(at, one)))),
		assign(ref(at, left), combine(model.Except, ref(at, left), collect(at, t, ref(at, one)))),
		assign(ref(at, wanted), arithmetic("sub", at, ref(at, wanted), number(at, 1))))
	var enough *model.Node
	if l.paying && !atMost {
		enough = mustHold(compare(model.Le, ref(at, wanted), countOf(ref(at, left))))
	}
	return yielding(at,
		let(chooser, seat), let(left, l.reshape(options, bc.Set)), let(chosen, constant(at, t, 0)), let(wanted, count),
		enough,
		node(model.While, at, model.Void, compare(model.Lt, number(at, 0), ref(at, wanted)), round),
		ref(at, chosen))
}

// mustHold fails a payment unless a condition holds.
func mustHold(test *model.Node) *model.Node {
	return when(not(test), apply("unpaid", test.Pos, model.Void))
}

func (l code) choose(e *typed.Choose) *model.Node {
	at, options := e.Pos(), l.expr(e.Options)
	q := l.question(at, l.expr(e.Chooser), cmp.Or(l.template(e.Prompt), l.askFor(at, e.Options)), e.Implicit)
	if l.paying && options.Type.Shape == bc.Range {
		options = l.reshape(options, bc.Set) // from which dead ends can be struck
	}
	switch {
	case e.Any:
		return l.several(q, options, number(at, math.MaxInt32), true)
	case e.Count != nil:
		return l.several(q, options, l.expr(e.Count), e.UpTo || e.Optional)
	case e.Optional:
		n := q.one(options, typed.LabelNone)
		n.Int = truth(e.Always)
		return n
	case l.paying:
		return l.share(options, func(options *model.Node) *model.Node {
			return yielding(at, mustHold(anyOf(options)), q.one(options, ""))
		})
	}
	return q.one(options, "")
}

func (l code) ask(e *typed.Ask) *model.Node {
	n := node(model.Ask, e.Pos(), model.Bool, l.expr(e.Player))
	n.Menu = l.menus[e.Menu]
	if e.Decline != "" {
		n.Labels = []string{e.Decline}
	}
	return n
}

// may asks nobody about what cannot be done, unless it is to ask always.
func (l code) may(e *typed.May) *model.Node {
	var possible *model.Node
	at, then := e.Pos(), l.block(e.Body)
	if e.Do != nil {
		c := l.callOf(e.Do)
		then = l.perform(c, true)
		if c.isPure() {
			possible = l.possible(c)
		}
	}
	otherwise := cmp.Or(l.block(e.Else), seq(at))
	q := l.question(at, l.expr(e.Chooser), cmp.Or(l.template(e.Prompt), words(at, e.Question)), e.Implicit)
	stmts := l.tree.Core.Declare.Body.Stmts
	if len(stmts) > 0 && at == stmts[len(stmts)-1].Pos() && len(q.prompt.Args) > 0 {
		q.discreet, q.asker = true, l.template(e.Prompt).Args[0] // the card that may be shown
	}
	agreed := and(possible, q.yesOrNo(nil))
	if e.Always {
		agreed = q.yesOrNo(possible)
	}
	return cond(agreed, yielding(at, then, boolean(at, true)), yielding(at, otherwise, boolean(at, false)))
}

// modes that are chosen in advance are picked among the ability's targets, and one is offered only
// if its own targets exist.
func (l code) modes(s *typed.Modes) *model.Node {
	at := s.Pos()
	usual := l.madeWords(at, bc.Message("choose one"))
	q := l.question(at, l.expr(s.Chooser), cmp.Or(l.template(s.Prompt), usual), s.Implicit)
	pick := q.labelled(nil)
	picked, stmts := l.newLocal("", model.Int), seq(at)
	ts, entry := &targets{}, 0
	if s.InAdvance {
		ts, entry = l.targets, len(l.targets.list)
	} else {
		stmts.Args = append(stmts.Args, let(picked, pick))
	}
	ts.list = append(ts.list, target{local: picked, pick: pick})
	for i, mode := range s.Modes {
		offered, first := cmp.Or(l.expr(mode.If), boolean(at, true)), len(ts.list)
		ts.mode = compare(model.Eq, ref(at, picked), number(at, int64(i+1)))
		stmts.Args = append(stmts.Args, when(ts.mode, l.block(mode.Body)))
		ts.mode, ts.list[entry].end = nil, len(ts.list)
		offered = and(offered, ts.exist(first, len(ts.list)))
		pick.Args, pick.Labels = append(pick.Args, offered), append(pick.Labels, mode.Label)
	}
	return stmts
}
