package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
)

var unreachable = Check{
	Code: "unreachable",
	Doc: `A statement that can never run, because the one before always returns, breaks, loops for ever or ends the game.

An event can be replaced, so only an effect counts as ending the game.`,
	Run: func(p *Pass) {
		e := &exits{game: p.Game, ends: map[*typed.Func]bool{}}
		for _, r := range p.Routines {
			if r.Holds&code.Sequences == 0 {
				continue
			}
			r.Walk(func(n typed.Node) {
				block, ok := n.(*typed.Block)
				if !ok || len(block.Stmts) < 2 || !isOwn(block.Pos()) {
					return
				}
				if i := slices.IndexFunc(block.Stmts, e.leaves); i >= 0 && i+1 < len(block.Stmts) {
					p.Warnf(block.Stmts[i+1].Pos(), "this can never run").
						Related = []diag.Note{{Pos: block.Stmts[i].Pos(), Message: "nothing comes after this"}}
				}
			})
		}
	},
}

type exits struct {
	game *code.Game
	ends map[*typed.Func]bool
}

func (e *exits) endsGame(f *typed.Func) bool {
	ends, ok := e.ends[f]
	if ok || f.Sort != typed.Effect || len(f.Clauses) > 0 || f.Subject >= 0 {
		return ends
	}
	e.ends[f] = false // for a verb that does itself
	for n := range certainSteps(e.game, f) {
		if do, ok := n.(*typed.Do); code.IsNative(n, "end_game") || ok && e.endsGame(do.Verb) {
			e.ends[f] = true
		}
	}
	return e.ends[f]
}

// leaves reports whether the statement after n is never reached from it.
func (e *exits) leaves(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Block:
		return slices.ContainsFunc(n.Stmts, e.leaves)
	case *typed.If:
		return e.leaves(n.Else) && e.leaves(n.Then)
	case *typed.While:
		return isForever(n) && !breaks(n.Body)
	case *typed.Do:
		return isCertain(n) && e.endsGame(n.Verb)
	case *typed.Return, *typed.Break, *typed.Continue:
		return true
	}
	return false
}
