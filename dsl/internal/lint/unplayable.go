package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var unplayable = Check{
	Code: "unplayable",
	Doc: `A card or an ability that can never be used: no action that plays the card is ever offered for it,
or a target, a cost or a requirement of the ability can never be met with the game's cards.

It reasons about printed stats, kinds, the sizes of zones and the variables that nothing sets, not about
what a deck can afford in time. A sort of ability that the rules also run without an action is left alone.`,
	Run: func(p *Pass) {
		judge := p.World.Judge(approx.TheseCards)
		for _, a := range p.Listening {
			if !code.IsAnnounced(a) || p.isCleared(a.Pos()) {
				continue
			}
			if p.answer(a.Card, a, func() bool { return hasNoObstacle(p, judge, a) }) {
				p.Clear(a.Pos())
			} else {
				checkAnnouncement(p, judge, a)
			}
		}
		plays := findPlays(p)
		for _, card := range p.Cards {
			if !p.isCleared(card.Pos) {
				plays.check(p, judge, card)
			}
		}
	},
}

// selfOf is what an ability's `self` can be.
func (g *game) selfOf(a *typed.Ability) approx.Value {
	switch {
	case a.Self == nil:
		return approx.Value{}
	case a.Card != nil:
		return approx.OneOf(a.Card)
	}
	self := approx.Any(a.Self.Type)
	if !g.Nested(a) {
		self.Lo = 1
	}
	return self
}

func hasNoObstacle(p *Pass, judge *approx.Judge, a *typed.Ability) bool {
	judge.Reset().Bind(a.Self, p.selfOf(a))
	isUnmet := func(clause typed.Node) bool { return !judge.MayMeet(clause) }
	return !slices.ContainsFunc(a.Clauses, isUnmet) && (len(a.Targets) == 0 || judge.MissingTarget(a.Body) == nil)
}

func checkAnnouncement(p *Pass, judge *approx.Judge, a *typed.Ability) {
	never := func(reason string, at diag.Pos) {
		p.Warnf(a.Pos(), "this ability can never be used: %s", reason).
			Related = []diag.Note{{Pos: at, Message: "none of this game's cards and positions meets this"}}
	}
	judge.Reset().Bind(a.Self, p.selfOf(a))
	for _, clause := range a.Clauses {
		if judge.MayMeet(clause) {
			continue
		}
		if _, ok := clause.(*typed.Cost); ok {
			never("its cost can never be paid", clause.Pos())
		} else {
			never("its requirement never holds", clause.Pos())
		}
		return
	}
	var missing *typed.Target
	if len(a.Targets) > 0 {
		missing = judge.MissingTarget(a.Body)
	}
	switch {
	case missing != nil && a.Hook != nil && missing.Count > 0:
		never("nothing can ever be its target", missing.Pos())
	case missing != nil && a.Hook != nil:
		never("nothing can ever be its target", missing.Options.Pos())
	case missing != nil && a.Role == bc.RoleTrigger && missing.Type().Is(bc.Object):
		p.Warnf(a.Pos(), "nothing can ever be the target of this ability").
			Related = []diag.Note{{Pos: missing.Options.Pos(), Message: "none of this game's cards fits this"}}
	default:
		p.Clear(a.Pos())
	}
}

func (ps *plays) check(p *Pass, judge *approx.Judge, card *typed.Card) {
	hooks, kind := p.World.Hooks(card), card.Kind.ID
	for _, hook := range p.Hooks {
		actions := ps.actions[hook]
		has := slices.ContainsFunc(hooks, func(a *typed.Ability) bool { return a.Hook == hook })
		// A card with no abilities, among others of its kind that have this one, has lost it.
		forgot := len(card.Abilities) == 0 && len(hooks) == 0 && ps.printed[hook].Has(kind) &&
			!card.Private && !ps.created[card] && slices.ContainsFunc(actions, play.fromOutOfPlay)
		if len(actions) == 0 || !has && !forgot || ps.otherwise[hook].Has(kind) {
			continue
		}
		if slices.ContainsFunc(actions, func(pl play) bool { return pl.isOffered(p, judge, card) }) {
			continue
		}
		if slices.ContainsFunc(card.Abilities, func(a *typed.Ability) bool { return a.Hook == hook && !p.isCleared(a.Pos()) }) {
			return // the ability itself is to blame
		}
		var notes []diag.Note
		for _, pl := range actions {
			if pl.takes(card) {
				notes = append(notes, pl.refusal(p, judge, card))
			}
		}
		if has {
			p.Warnf(card.Pos, "\"%s\" can never be played: no action that runs its '%s' ability is ever offered for it",
				card.Name.Text, hook.Name).Related = notes
			return
		} else if len(notes) > 0 {
			p.Warnf(card.Pos, "\"%s\" can never be played: it has no '%s' ability", card.Name.Text, hook.Name).Related = notes
			return
		}
	}
	p.Clear(card.Pos)
}

func (pl play) takes(card *typed.Card) bool {
	return pl.action.Params[pl.param].Type.Kinds.Has(card.Kind.ID)
}

// fromOutOfPlay is false of an action on cards in play, which have been played some other way.
func (pl play) fromOutOfPlay() (found bool) {
	code.Reach(func(n typed.Node) {
		if e, ok := n.(typed.Expr); ok {
			zone := code.ZoneNamed(e)
			found = found || zone != nil && !zone.InPlay
		}
	}, pl.action.Params[pl.param].Options)
	return found
}

func (pl play) isOffered(p *Pass, judge *approx.Judge, card *typed.Card) bool {
	type question struct {
		action *typed.Func
		param  int
	}
	return pl.takes(card) && p.Flow.runs(p.Routine(pl.action)) &&
		p.answer(card, question{pl.action, pl.param}, func() bool { return pl.admits(judge, card) })
}

func (pl play) admits(judge *approx.Judge, card *typed.Card) bool {
	judge.Reset()
	for _, param := range pl.action.Params[pl.param:] {
		if param.Options != nil && !judge.BindMember(param.Local, param.Options, card) {
			return false
		}
		card = nil // the later parameters can be anything
	}
	return judge.MayMeet(pl.conditions...)
}

func (pl play) refusal(p *Pass, judge *approx.Judge, card *typed.Card) diag.Note {
	action, param := pl.action, pl.action.Params[pl.param]
	note := func(at diag.Pos, format string) diag.Note {
		return diag.Note{Pos: at, Message: fmt.Sprintf(format, action.Name)}
	}
	if !p.Flow.runs(p.Routine(action)) {
		return note(action.Pos, "the game never asks for a menu that has '%s'")
	}
	if !judge.Reset().MayHold(param.Options, card) {
		refusal := note(param.Options.Pos(), "it is never among the cards for '%s'")
		refusal.Message += statsRead(param.Options, card)
		return refusal
	}
	judge.Bind(param.Local, approx.OneOf(card))
	for _, clause := range action.Clauses {
		if !judge.MayMeet(clause) {
			return note(clause.Pos(), "it can never meet this condition of '%s'")
		}
	}
	return note(action.Pos, "it can never meet all the conditions of '%s'")
}

// statsRead names the stats that some code reads and that a card leaves out.
func statsRead(options typed.Expr, card *typed.Card) string {
	var names []string
	code.Reach(func(n typed.Node) {
		f := code.FieldRead(n)
		if f != nil && f.Printed() && f.Kinds.Has(card.Kind.ID) &&
			card.Printed(cmp.Or(f.Keyword, f)) == nil && !slices.Contains(names, f.Name.Text) {
			names = append(names, f.Name.Text)
		}
	}, options)
	if len(names) == 0 {
		return ""
	}
	return "; those depend on what it lacks: " + strings.Join(names, ", ")
}
