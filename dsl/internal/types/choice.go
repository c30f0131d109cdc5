package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// labels are the words by which a scenario can pick an option.
type labels struct {
	declines  []string // the words that take no action at a menu
	options   map[string]bool
	abilities map[string]bool
	covered   int // how many of the program's abilities those have
}

func newLabels() labels {
	options := map[string]bool{typed.LabelYes: true, typed.LabelNo: true, typed.LabelDone: true, typed.LabelNone: true}
	return labels{options: options, abilities: map[string]bool{}}
}

// has first takes in the abilities made since it was last asked, as a scenario can make some.
func (l *labels) has(text string, abilities []*typed.Ability) bool {
	for _, a := range abilities[l.covered:] {
		l.abilities[a.Label] = true
	}
	l.covered = len(abilities)
	return l.options[text] || l.abilities[text]
}

func (x context) chooser(by *syntax.Expr, at pos) typed.Expr {
	if by != nil {
		return x.value(by, typed.PlayerType)
	}
	return x.you(at)
}

// several is the type of a choice of several options.
func (x context) several(options typed.Expr) typed.Type {
	t := options.Type()
	if t == typed.BadType {
		return t
	}
	if !formsSets(t) || t.Base == bc.Int {
		x.errorf(options.Pos(), "type", "only cards, their names, players and enum values can be chosen several at a time")
		return typed.BadType
	}
	return t.As(bc.Set)
}

func (x context) choose(e *syntax.Expr, hint typed.Type) typed.Expr {
	if e.Choice.Advance {
		return x.fail(e.Pos, "target", advanceUsage)
	}
	if !x.mayAct(e.Pos, "a choice") {
		return bad(e.Pos)
	}
	w := e.Choice
	choice := &typed.Choose{
		Options: x.members(w.Options, hint), Chooser: x.chooser(w.Chooser, e.Pos), Prompt: x.template(w.Prompt),
		UpTo: w.UpTo, Any: w.Any, Optional: w.Optional, Always: w.Always, Implicit: x.implicit,
	}
	if w.Count != nil {
		choice.Count = x.value(w.Count, typed.IntType)
	}
	t := choice.Options.Type().Member()
	if w.Any || w.Count != nil {
		t = x.several(choice.Options)
	}
	if t == typed.BadType {
		return bad(e.Pos)
	}
	choice.Head = typed.Typed(e.Pos, t)
	return choice
}

func (x context) quantified(e *syntax.Expr, hint typed.Type) typed.Expr {
	switch e.Text {
	case "target":
		return x.target(e, hint)
	case "each":
		return x.fail(e.Pos, "type", "'each' goes before an argument of a verb, or before 'gets'; leave it out here")
	}
	return x.choose(e, hint)
}

func (x context) ask(e *syntax.Expr) typed.Expr {
	player, menu := x.value(e.Args[0], typed.PlayerType), x.lookup(x.scope, nameIn(e.Args[1]), resolve.Menus)
	if menu == nil || !x.mayAct(e.Pos, "'ask'") {
		return bad(e.Pos)
	}
	ask := &typed.Ask{Head: typed.Typed(e.Pos, typed.BoolType), Player: player, Menu: menu.menu}
	if len(e.Args) > 2 {
		ask.Decline, x.labels.options[e.Args[2].Text] = bc.Spaced(e.Args[2].Text), true
		x.declineText(e.Args[2].Pos, ask.Decline)
		x.labels.declines = append(x.labels.declines, e.Args[2].Text)
	}
	return ask
}

func (x context) may(at pos, written *syntax.May) typed.Expr {
	if !x.mayAct(at, "'may'") {
		return bad(at)
	}
	may := &typed.May{
		Head: typed.Typed(at, typed.BoolType), Always: written.Always, Implicit: x.implicit,
		Question: x.program.Phrases.Make(bc.Message("use this effect?")),
	}
	if phrase := written.Body.Phrase; phrase != nil {
		may.Question = bc.Spaced(phrase.String()) + "?"
		if c, ok := x.phrase(phrase); ok {
			may.Do = x.do(c)
			x.madeText(at, may.Question, bc.Message("{verb}?"), typed.TermOf(may.Do.Verb))
		}
	} else if written.Body.Block != nil {
		may.Body = x.block(written.Body.Block)
	}
	if written.Else != nil {
		may.Else = x.block(written.Else)
	}
	may.Prompt, may.Chooser = x.template(written.Prompt), x.you(at)
	return may
}

func (x context) modes(at pos, written *syntax.Modes) typed.Node {
	if !x.mayAct(at, "a choice") {
		return refused(at)
	}
	modes := &typed.Modes{
		Site: typed.At(at), InAdvance: written.InAdvance, Implicit: x.implicit,
		Chooser: x.chooser(written.Chooser, at), Prompt: x.template(written.Prompt),
	}
	untargeted := x
	untargeted.targets = nil
	if !modes.InAdvance {
		x = untargeted
	} else if x.targets == nil || x.targets.inMode || x.inLoop {
		const message = "only an ability that is announced chooses a mode in advance, and not inside a loop or another mode"
		return x.fail(at, "target", message)
	} else {
		x.targets = &targets{ability: x.targets.ability, known: x.targets.known, inMode: true}
	}
	for _, mode := range written.Modes {
		x.labels.options[x.plainText(mode.Label, mode.Aliases...)] = true
		available := untargeted.test(mode.Condition)
		if modes.InAdvance {
			x.mustBeKnown(available)
		}
		modes.Modes = append(modes.Modes, typed.Mode{Label: mode.Label.Text, If: available, Body: x.block(&mode.Body)})
	}
	return modes
}
