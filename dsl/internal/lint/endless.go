package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var endless = Check{
	Code: "endless",
	Doc: `A game, a phase or a loop that cannot end: a 'while' that nothing leaves, in which nothing changes its
condition or ends the game; or a state rule that changes nothing that it tests.

It asks only whether there is a way out, not whether play ever takes it.`,
	Run: func(p *Pass) {
		e := &endings{Pass: p, writers: map[*model.Field]func(*model.Node) bool{}}
		for _, r := range p.Routines {
			if r.Rule != nil && !e.canStop(r.Rule.Test, r.Rule.Body) {
				p.Warnf(r.Rule.Body.Pos, "this state rule changes nothing that it tests, so once it applies, it applies for ever")
			}
			for _, n := range r.Steps {
				if n.Op == model.While && r.Live && !escapes(n.Args[1], true) && !n.Args[0].HasEffects() && !e.canStop(n.Args[0], n.Args[1]) {
					e.report(r, n)
				}
			}
		}
	},
}

type endings struct {
	*Pass
	// Each says whether some code can lead to such a thing, and is made when first needed.
	ends, rearranges func(*model.Node) bool
	writers          map[*model.Field]func(*model.Node) bool
}

// escapes reports whether a loop's body has a return, or a break of its own.
func escapes(n *model.Node, own bool) bool {
	if n.Op == model.Return || n.Op == model.Break && own {
		return true
	}
	own = own && n.Op != model.While && n.Op != model.For && n.Op != model.Subsets
	return n.Op != model.Inline && slices.ContainsFunc(n.Args, func(arg *model.Node) bool { return escapes(arg, own) })
}

// canStop reports whether running a body again and again can make a test false, or end the game.
func (e *endings) canStop(test, body *model.Node) (stops bool) {
	readsGame := false
	test.Walk(func(n *model.Node) {
		stops = stops || n.Op == model.LocalRef && body.Has(func(step *model.Node) bool { return assigns(step, n.Local) })
	})
	model.Reach(func(n *model.Node) {
		switch n.Op {
		case model.Get:
			readsGame, stops = true, stops || e.writes(n.Field, body)
			if n.Field.Holder != model.OfObject {
				break
			}
			fallthrough
		case model.Contents, model.Everywhere, model.All, model.InPlay, model.Instr, model.Allowed:
			if n.Op != model.Instr || n.Code > bc.Mod {
				readsGame, stops = true, stops || e.rearrangesCards(body)
			}
		case model.Recall:
			stops = true
		}
	}, test)
	// A counter that is never counted is a mistake even where the game could end meanwhile.
	if stops || !readsGame && test.Op != model.Const {
		return stops
	}
	if e.ends == nil {
		e.ends = e.Flow.leadsTo(func(n *model.Node) bool { return n.Is(bc.EndGame) })
	}
	return test.Op == model.Const && test.Int == 0 || e.ends(body)
}

func (e *endings) writes(field *model.Field, body *model.Node) bool {
	if e.writers[field] == nil {
		e.writers[field] = e.Flow.leadsTo(func(n *model.Node) bool {
			written, _ := approx.Written(n)
			return written == field || n.Op == model.RunPhase && field.Period != nil ||
				e.Live.Derived[field] && (written != nil || n.Op == model.Spawn) || field == e.Program.Core.FaceDown && n.Is(bc.MoveAll)
		})
	}
	return e.writers[field](body)
}

func (e *endings) rearrangesCards(body *model.Node) bool {
	if e.rearranges == nil {
		changes := []bc.Op{bc.MoveAll, bc.Create, bc.Delete, bc.NewItem, bc.CopyItem, bc.Transform, bc.Shuffle, bc.Sink, bc.Reveal, bc.Conceal}
		e.rearranges = e.Flow.leadsTo(func(n *model.Node) bool {
			return slices.ContainsFunc(changes, n.Is) || n.Op == model.Spawn || n.Op == model.RunPhase || n.Op == model.Assign && n.Args[0].Is(bc.Controller)
		})
	}
	return e.rearranges(body)
}

func (e *endings) report(r *model.Routine, loop *model.Node) {
	if loop.Args[0].Op != model.Const {
		e.Warnf(loop.Pos, "once this loop starts it cannot end: nothing in it changes its condition")
		return
	}
	if isOwn(loop.Pos) {
		what := "this loop"
		if r.Phase != nil {
			what = "the phase '" + r.Phase.Name.Text + "'"
		}
		e.Warnf(loop.Pos, "%s cannot end: nothing in the loop breaks, returns or ends the game", what)
	} else if r.Phase != nil && e.Flow.runs(r.Func) {
		e.Warnf(e.Source.title, "this game cannot end: nothing that it runs leads to 'end_game'").
			Related = append([]diag.Note{{Pos: loop.Pos, Message: "it goes round here"}}, e.uncheckedRules()...)
	}
}

func (p *Pass) uncheckedRules() (notes []diag.Note) {
	for _, rule := range p.Program.StateRules {
		if !p.Flow.running[p.Flow.stateRules] {
			notes = append(notes, diag.Note{Pos: rule.Body.Pos, Message: "the state rule '" + rule.Name + "' never applies, because nothing says 'check_state'"})
		}
	}
	return notes
}
