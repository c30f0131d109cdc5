package check

import (
	"cmp"
	"math"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// The labels of the options that the language itself offers.
const (
	labelYes  = "yes"
	labelNo   = "no"
	labelDone = "done"
	labelNone = "nothing"
)

// words is a prompt with no values in it.
func words(at pos, text string) *model.Node {
	return &model.Node{Op: model.Say, Pos: at, Details: &model.Details{Labels: []string{text}}}
}

// choice is one decision. With no options it gives none, and nobody is asked.
func (x context) choice(at pos, seat, options, prompt *model.Node, decline string) *model.Node {
	if options.Type == model.Bad {
		return options
	}
	n := node(model.Choose, at, options.Type.Member(), seat, options, x.implicit("self", at), cmp.Or(prompt, words(at, "choose "+x.describe(options.Type.Member()))))
	if decline != "" {
		n.Labels = []string{decline}
	}
	return n
}

// several factors the choice of a subset into single choices, so that no list of options explodes.
func (x context) several(at pos, seat, options, count, prompt *model.Node, atMost bool) *model.Node {
	if options.Type == model.Bad {
		return options
	}
	if !formsSets(options.Type) || options.Type.Base == bc.Int {
		return x.fail(options.Pos, "type", "only cards, players and enum values can be chosen several at a time")
	}
	t, decline := options.Type.As(bc.Set), ""
	if atMost {
		decline = labelDone
	}
	left, chosen, wanted := x.variable(t), x.variable(t), x.variable(model.Int)
	chooser, one := x.newLocal("", model.Player), x.newLocal("", t.Member())
	round := seq(at,
		let(one, x.choice(at, ref(at, chooser), ref(at, left), prompt, decline)),
		when(not(isSome(ref(at, one))), node(model.Break, at, model.Void)),
		assign(ref(at, chosen), combine(model.Union, ref(at, chosen), collect(at, t, ref(at, one)))),
		assign(ref(at, left), combine(model.Except, ref(at, left), collect(at, t, ref(at, one)))),
		assign(ref(at, wanted), arithmetic(bc.Sub, at, ref(at, wanted), number(at, 1))))
	var enough *model.Node
	if x.paying && !atMost {
		enough = mustHold(compare(model.Le, ref(at, wanted), countOf(ref(at, left))))
	}
	return yielding(at, let(chooser, seat), let(left, x.coerce(options, t)), let(chosen, constant(at, t, 0)), let(wanted, count), enough,
		node(model.While, at, model.Void, compare(model.Lt, number(at, 0), ref(at, wanted)), round), ref(at, chosen))
}

// mustHold fails a payment unless a condition holds.
func mustHold(test *model.Node) *model.Node {
	return when(not(test), instr(bc.Unpaid, test.Pos, model.Void))
}

func (x context) chooser(by *syntax.Expr, at pos) *model.Node {
	if by != nil {
		return x.typed(by, model.Player)
	}
	return x.you(at)
}

func (x context) choose(e *syntax.Expr, hint model.Type) *model.Node {
	written := e.Choice
	if !x.mayAct(e.Pos, "a choice") {
		return invalid(e.Pos)
	}
	options, seat, prompt := x.members(written.Options, hint), x.chooser(written.Chooser, e.Pos), x.template(written.Prompt)
	if x.paying && options.Type.Shape == bc.Range {
		options = x.coerce(options, model.Int.As(bc.Set)) // from which dead ends can be struck
	}
	switch {
	case written.Any:
		return x.several(e.Pos, seat, options, number(e.Pos, math.MaxInt32), prompt, true)
	case written.Count != nil:
		return x.several(e.Pos, seat, options, x.typed(written.Count, model.Int), prompt, written.UpTo || written.Optional)
	case written.Optional:
		n := x.choice(e.Pos, seat, options, prompt, labelNone)
		n.Int = truth(written.Always)
		return n
	case x.paying:
		return x.share(options, func(options *model.Node) *model.Node {
			return yielding(e.Pos, mustHold(anyOf(options)), x.choice(e.Pos, seat, options, prompt, ""))
		})
	}
	return x.choice(e.Pos, seat, options, prompt, "")
}

func (x context) quantified(e *syntax.Expr, hint model.Type) *model.Node {
	switch e.Text {
	case "target":
		return x.target(e, hint)
	case "each":
		return x.fail(e.Pos, "type", "'each' goes before an argument of a verb, or before 'gets'; leave it out here")
	}
	return x.choose(e, hint)
}

func (x context) ask(e *syntax.Expr) *model.Node {
	seat, menu := x.typed(e.Args[0], model.Player), x.resolve(x.scope, nameIn(e.Args[1]), nsMenu)
	if menu == nil || !x.mayAct(e.Pos, "'ask'") {
		return invalid(e.Pos)
	}
	n := &model.Node{Op: model.Ask, Pos: e.Pos, Type: model.Bool, Args: []*model.Node{seat}, Details: &model.Details{Menu: menu.menu}}
	if len(e.Args) > 2 {
		n.Labels, x.optionLabels[e.Args[2].Text] = []string{spaced(e.Args[2].Text)}, true
	}
	return n
}

func (x context) yesOrNo(at pos, prompt *model.Node) *model.Node {
	pick := node(model.Pick, at, model.Int, x.you(at), x.implicit("self", at), prompt, boolean(at, true), boolean(at, true))
	pick.Labels = []string{labelYes, labelNo}
	return compare(model.Eq, pick, number(at, 1))
}

// may is true if the player could do it, and did. Nobody is asked about what cannot be done.
func (x context) may(at pos, may *syntax.May) *model.Node {
	if !x.mayAct(at, "'may'") {
		return invalid(at)
	}
	var possible, deed *model.Node
	prompt := "use this effect?"
	if phrase := may.Body.Phrase; phrase != nil {
		call := x.bindPhrase(phrase)
		if prompt, deed = spaced(phrase.String())+"?", x.perform(call, true); call.pure() {
			possible = x.possible(call)
		}
	} else {
		deed = x.block(may.Body.Block)
	}
	otherwise := seq(at)
	if may.Else != nil {
		otherwise = x.block(may.Else)
	}
	agreed := x.yesOrNo(at, cmp.Or(x.template(may.Prompt), words(at, prompt)))
	if may.Always && possible != nil {
		agreed.Args[0].Args[3], possible = possible, nil // it decides only whether "yes" is offered
	}
	return cond(and(possible, agreed), yielding(at, deed, boolean(at, true)), yielding(at, otherwise, boolean(at, false)))
}

func (x context) modes(at pos, modes *syntax.Modes) *model.Node {
	if !x.mayAct(at, "a choice") {
		return seq(at)
	}
	pick := node(model.Pick, at, model.Int, x.chooser(modes.Chooser, at), x.implicit("self", at), cmp.Or(x.template(modes.Prompt), words(at, "choose one")))
	picked := x.newLocal("", model.Int)
	stmts, outer := []*model.Node{let(picked, pick)}, x.targets
	if x.targets = nil; modes.InAdvance {
		if outer == nil || outer.mode != nil || x.inLoop {
			return x.fail(at, "target", "only an ability that is announced chooses a mode in advance, and not inside a loop or another mode")
		}
		stmts, x.targets, outer.list = nil, outer, append(outer.list, target{local: picked, pick: pick})
		defer func() { outer.mode = nil }()
	}
	entry := len(x.targets.all()) - 1
	for i, mode := range modes.Modes {
		chosen, plain := compare(model.Eq, ref(at, picked), number(at, int64(i+1))), x
		plain.targets = nil
		before := x.locals
		available, first := cmp.Or(plain.test(mode.Condition), boolean(at, true)), len(x.targets.all())
		if x.optionLabels[mode.Label.Text] = true; modes.InAdvance {
			outer.mode = chosen
			x.mustBeKnown(available, before)
		}
		stmts = append(stmts, when(chosen, x.block(&mode.Body)))
		if modes.InAdvance {
			available, outer.list[entry].end = and(available, outer.exist(first, len(outer.list))), len(outer.list)
		}
		pick.Args, pick.Labels = append(pick.Args, available), append(pick.Labels, mode.Label.Text)
	}
	return seq(at, stmts...)
}
