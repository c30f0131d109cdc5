package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var unreachable = Check{
	Code: "unreachable",
	Doc: `A statement that can never run, because the one before always returns, breaks, loops for ever or ends the game.

An event can be replaced, so only an effect counts as ending the game.`,
	Run: func(p *Pass) {
		ends, known := map[diag.Pos]bool{}, map[*model.Func]bool{}
		for _, r := range p.Routines {
			for _, n := range r.Steps {
				if n.Op == model.Do && isOwn(n.Pos) && endsGame(n.Func, known) {
					ends[n.Pos] = true
				}
			}
		}
		for _, block := range p.Source.blocks {
			if i := slices.IndexFunc(block.Stmts, func(s *syntax.Stmt) bool { return leaves(s, ends) }); i >= 0 && i+1 < len(block.Stmts) {
				p.Warnf(block.Stmts[i+1].Pos, "this can never run").Related = []diag.Note{{Pos: block.Stmts[i].Pos, Message: "nothing comes after this"}}
			}
		}
	},
}

func endsGame(f *model.Func, known map[*model.Func]bool) bool {
	ends, ok := known[f]
	if ok || f.Sort != model.Effect || f.Require != nil || f.Subject >= 0 {
		return ends
	}
	known[f] = false // for a verb that does itself
	for _, n := range straightLine(f.Body) {
		if ends = n.Is(bc.EndGame) || n.Op == model.Do && endsGame(n.Func, known); ends || n.Has(func(n *model.Node) bool { return n.Op == model.Return }) {
			break
		}
	}
	known[f] = ends
	return ends
}

// leaves reports whether the statement after s is never reached from it.
func leaves(s *syntax.Stmt, ends map[diag.Pos]bool) bool {
	blockLeaves := func(b *syntax.Block) bool {
		return slices.ContainsFunc(b.Stmts, func(s *syntax.Stmt) bool { return leaves(s, ends) })
	}
	switch {
	case s.If != nil:
		chain := s.If.Else
		return len(chain) > 0 && chain[len(chain)-1].Body != nil && blockLeaves(&s.If.First.Body) && !slices.ContainsFunc(chain, func(e syntax.Else) bool {
			return e.If != nil && !blockLeaves(&e.If.Body) || e.Body != nil && !blockLeaves(e.Body)
		})
	case s.While != nil:
		breaks := false
		inspect(&s.While.Body, func(node any) bool {
			inner, ok := node.(*syntax.Stmt)
			breaks = breaks || ok && inner.Jump == "break"
			return !ok || inner.While == nil && inner.For == nil && inner.Repeat == nil
		})
		return s.While.Value.Kind == syntax.Word && s.While.Value.Text == "true" && !breaks
	case s.Simple != nil && s.Simple.Head.Phrase != nil:
		// With `each`, `a` or `target`, there may be nothing to do it to.
		return ends[s.Pos] && !slices.ContainsFunc(s.Simple.Head.Phrase.Args, func(arg syntax.Argument) bool { return arg.Value.Kind == syntax.Quantified })
	}
	return s.Return != nil || s.Jump != ""
}
