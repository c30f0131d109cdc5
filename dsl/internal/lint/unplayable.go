package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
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
		for _, a := range p.Live.Abilities {
			checkAnnouncement(p, judge, a)
		}
		plays := findPlays(p)
		for _, d := range p.Program.Definitions[1:] {
			if p.Program.IsCard(d) {
				plays.check(p, judge, d)
			}
		}
	},
}

// selfOf is what an ability's `self` can be.
func selfOf(a *model.Ability) approx.Value {
	switch {
	case a.Self == nil:
		return approx.Value{}
	case a.Card() != nil:
		return approx.OneOf(a.Card())
	}
	self := approx.Any(a.Self.Type)
	if a.Owner == nil {
		self.Lo = 1
	}
	return self
}

func checkAnnouncement(p *Pass, judge *approx.Judge, a *model.Ability) {
	if a.Item == nil || a.Match == nil && a.Prepare == nil {
		return
	}
	judge.Reset().Bind(a.Self, selfOf(a))
	for _, c := range a.Conditions {
		if judge.Value(c.Test).False() {
			reason := map[bc.ReasonKind]string{bc.ReasonTarget: "nothing can ever be its target", bc.ReasonCost: "its cost can never be paid"}[c.Kind]
			p.Warnf(a.Pos, "this ability can never be used: %s", cmp.Or(reason, "its requirement never holds")).
				Related = []diag.Note{{Pos: c.Pos, Message: "none of this game's cards and positions meets this"}}
			return
		}
	}
	if a.Role == bc.RoleTrigger && a.Prepare != nil {
		for _, step := range a.Prepare.Args[0].Args {
			if step.Op == model.Let && step.Args[0].Op == model.Choose && step.Local.Type.Base == bc.Object && judge.Value(step.Args[0]).False() {
				p.Warnf(a.Pos, "nothing can ever be the target of this ability").
					Related = []diag.Note{{Pos: step.Pos, Message: "none of this game's cards fits this"}}
				return
			}
		}
	}
	p.Clear(a.Pos)
}

// play is an action that runs an ability of the card that it is taken with.
type play struct {
	action *model.Func
	param  int
}

// plays says how each sort of ability comes to run.
type plays struct {
	actions   [][]play // by sort
	otherwise []uint64 // by sort, the kinds for which something else runs it
	printed   []uint64 // by sort, the kinds of which some card has its own
	created   map[int64]bool
}

// use is a parameter whose card has its ability of one sort run.
type use struct {
	param *model.Local
	hook  int
}

func findPlays(p *Pass) *plays {
	sorts := len(p.Program.Hooks)
	found := &plays{make([][]play, sorts), make([]uint64, sorts), make([]uint64, sorts), map[int64]bool{}}
	uses, calls, aliases := []use{}, map[*model.Local][]*model.Node{}, map[*model.Local]*model.Node{}
	isParam, seen := map[*model.Local]bool{}, map[use]bool{}
	var follow func(card *model.Node, hook int)
	follow = func(card *model.Node, hook int) {
		switch {
		case card.Is(bc.Follow):
			follow(card.Args[0], hook)
		case card.Op == model.LocalRef && aliases[card.Local] != nil:
			follow(aliases[card.Local], hook)
		case card.Op != model.LocalRef || !isParam[card.Local]:
			found.otherwise[hook] |= card.Type.Kinds
		case !seen[use{card.Local, hook}]:
			seen[use{card.Local, hook}], uses = true, append(uses, use{card.Local, hook})
		}
	}
	var runs []*model.Node
	for _, r := range p.Routines {
		if !r.Live {
			continue
		}
		if a := r.Ability; a != nil && a.Role == bc.RoleHook && a.Card() != nil {
			found.printed[a.Index] |= 1 << a.Card().Kind.ID
		}
		if r.Func != nil {
			for _, param := range r.Func.Params {
				isParam[param] = true
			}
		}
		r.Walk(func(n *model.Node) {
			switch {
			case n.Op == model.Let && !n.Local.Mutable && n.Local.Type.Is(bc.Object):
				aliases[n.Local] = n.Args[0]
			case n.Op == model.Const && n.Type.Is(bc.Definition):
				found.created[n.Int] = true
			case n.Op == model.Do:
				for i, param := range n.Func.Params {
					if param.Type.Base == bc.Object {
						calls[param] = append(calls[param], n.Args[i])
					}
				}
			}
			// An ability that is only tested is not run.
			if n.Op != model.Eq && n.Op != model.Call {
				for _, arg := range n.Args {
					if arg.Is(bc.AbilityOf) || arg.Is(bc.Abilities) {
						runs = append(runs, arg)
					}
				}
			}
		})
	}
	for _, n := range runs {
		follow(n.Args[0], int(n.Int))
	}
	for i := 0; i < len(uses); i++ { // it grows
		for _, arg := range calls[uses[i].param] {
			follow(arg, uses[i].hook)
		}
	}
	for _, action := range p.Program.Verbs {
		for hook := 0; action.Offer != nil && hook < sorts; hook++ {
			for i := range action.Offer.Options {
				if seen[use{action.Params[i], hook}] {
					found.actions[hook] = append(found.actions[hook], play{action, i})
				}
			}
		}
	}
	return found
}

func (ps *plays) check(p *Pass, judge *approx.Judge, d *model.Definition) {
	hooks, kind := p.World.Hooks(d), uint64(1)<<d.Kind.ID
	for hook, actions := range ps.actions {
		has := slices.ContainsFunc(hooks, func(a *model.Ability) bool { return a.Index == hook })
		// A card with no abilities, among others of its kind that have this one, has lost it.
		forgot := len(d.Abilities) == 0 && len(hooks) == 0 && ps.printed[hook]&kind != 0 && !d.Private && !ps.created[d.ID]
		if len(actions) == 0 || !has && !forgot || ps.otherwise[hook]&kind != 0 {
			continue
		}
		if slices.ContainsFunc(actions, func(pl play) bool { return pl.isOffered(p, judge, d) }) {
			continue
		}
		if slices.ContainsFunc(d.Abilities, func(a *model.Ability) bool {
			return a.Role == bc.RoleHook && a.Index == hook && !p.cleared[a.Pos] && a.Match != nil
		}) {
			return // the ability itself is to blame
		}
		var notes []diag.Note
		for _, pl := range actions {
			if pl.action.Params[pl.param].Type.Kinds&kind != 0 {
				notes = append(notes, pl.refusal(p, judge, d))
			}
		}
		if name := p.Program.Hooks[hook]; has {
			p.Warnf(d.Pos, "\"%s\" can never be played: no action that runs its '%s' ability is ever offered for it", d.Name.Text, name).Related = notes
			return
		} else if len(notes) > 0 {
			p.Warnf(d.Pos, "\"%s\" can never be played: it has no '%s' ability", d.Name.Text, name).Related = notes
			return
		}
	}
	p.Clear(d.Pos)
}

func (pl play) isOffered(p *Pass, judge *approx.Judge, d *model.Definition) bool {
	offer := pl.action.Offer
	return pl.action.Params[pl.param].Type.Kinds>>d.Kind.ID&1 != 0 && p.Flow.runs(pl.action) && judge.Reset().MayHold(offer.Options[pl.param], d)
}

func (pl play) refusal(p *Pass, judge *approx.Judge, d *model.Definition) diag.Note {
	action, offer := pl.action, pl.action.Offer
	if !p.Flow.runs(action) {
		return diag.Note{Pos: action.Pos, Message: fmt.Sprintf("the game never asks for a menu that has '%s'", action.Name)}
	}
	if domain := offer.Domains[pl.param]; !judge.Reset().MayHold(domain, d) {
		return diag.Note{Pos: domain.Pos, Message: fmt.Sprintf("it is never among the cards for '%s'%s", action.Name, statsRead(domain, d))}
	}
	judge.Bind(action.Params[pl.param], approx.OneOf(d))
	for _, c := range offer.Conditions {
		if judge.Value(c.Test).False() {
			return diag.Note{Pos: c.Pos, Message: fmt.Sprintf("it can never meet this condition of '%s'", action.Name)}
		}
	}
	return diag.Note{Pos: action.Pos, Message: fmt.Sprintf("it can never meet all the conditions of '%s'", action.Name)}
}

// statsRead names the stats that some code reads and that a card leaves out.
func statsRead(code *model.Node, d *model.Definition) string {
	var names []string
	model.Reach(func(n *model.Node) {
		if f := n.Field; n.Op == model.Get && f.Printed && f.Kinds>>d.Kind.ID&1 != 0 && d.Printed[f] == nil && !slices.Contains(names, f.Name.Text) {
			names = append(names, f.Name.Text)
		}
	}, code)
	if len(names) == 0 {
		return ""
	}
	return "; those depend on what it lacks: " + strings.Join(names, ", ")
}
