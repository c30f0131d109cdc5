package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

var constantCondition = Check{
	Code: "constant-condition",
	Doc: `A condition, or a part of one, that is always true or always false: it contradicts what has just been
tested, compares a count with what no count can be, or reads a variable that nothing sets.

It does not look into defs, and leaves alone 'while true' and whatever mentions a const or a card's generator,
since those are there to be changed.`,
	Run: func(p *Pass) {
		c := &constants{Pass: p, judge: p.World.Judge(approx.AsWritten), written: p.Source.conditionsByPlace(), seen: map[*model.Node]bool{}}
		for _, written := range p.Source.conditions {
			c.literals(written.Expr, written.ofLoop)
		}
		for _, r := range p.Routines {
			if c.judge.Reset(); r.Ability != nil {
				c.judge.Bind(r.Ability.Self, selfOf(r.Ability))
			}
			for _, part := range r.Parts {
				c.walk(part)
			}
		}
	},
}

type constants struct {
	*Pass
	judge   *approx.Judge
	written map[diag.Pos]condition
	seen    map[*model.Node]bool
}

func (w *written) conditionsByPlace() map[diag.Pos]condition {
	if w.byPlace == nil {
		w.byPlace = map[diag.Pos]condition{}
		for _, c := range w.conditions {
			w.byPlace[c.Pos] = c
		}
	}
	return w.byPlace
}

func isJunction(e *syntax.Expr) bool {
	return e.Kind == syntax.Binary && (e.Text == "and" || e.Text == "or")
}

// literals finds what the compiler has folded away.
func (c *constants) literals(e *syntax.Expr, ofLoop bool) {
	switch {
	case isJunction(e):
		c.literals(e.Args[0], false)
		c.literals(e.Args[1], false)
	case ofLoop && e.Text == "true":
	case isLiteral(e):
		c.Warnf(e.Pos, "this condition has only fixed values, so it never changes").End = lastPlace(e)
	}
}

func isLiteral(e *syntax.Expr) bool {
	return e.Kind == syntax.IntLit || e.Kind == syntax.Word ||
		(e.Kind == syntax.Unary || e.Kind == syntax.Binary) && !slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return !isLiteral(arg) })
}

// walk finds the conditions that an author wrote among those that the compiler adds.
func (c *constants) walk(n *model.Node) {
	if n == nil || c.seen[n] {
		return
	}
	if written, ok := c.written[n.Pos]; ok && n.Type == model.Bool && !isJoined(n, written.Expr) {
		c.seen[n] = true
		if !n.HasEffects() && !c.isSetting(written) {
			c.test(n, written.Expr)
		}
		// A `where` inside has conditions of its own.
		n.Walk(func(inner *model.Node) {
			if inner.Op == model.Filter && inner.Args[1].Pos != n.Pos {
				c.walk(inner.Args[1])
			}
		})
		return
	}
	if n.Op == model.Cond {
		c.chain(n)
	}
	for _, arg := range n.Args {
		c.walk(arg)
	}
}

// chain walks the condition of the `if` that some code starts with, and those that its branches
// start with: nothing happens between them.
func (c *constants) chain(branch *model.Node) {
	for branch.Op == model.Seq && len(branch.Args) > 0 {
		branch = branch.Args[0]
	}
	if branch.Op != model.Cond || c.seen[branch.Args[0]] || branch.Args[0].HasEffects() {
		return
	}
	c.walk(branch.Args[0])
	if _, ok := c.written[branch.Args[0].Pos]; !ok {
		return // what the compiler tests is not for the author to know
	}
	for i, inner := range branch.Args[1:] {
		mark := c.judge.Assume(branch.Args[0], i == 0)
		c.chain(inner)
		c.judge.Forget(mark)
	}
}

// isJoined reports whether n is a written condition and, after it, something else.
func isJoined(n *model.Node, e *syntax.Expr) bool {
	if n.Op != model.And {
		return false
	}
	at := n.Args[1].Pos
	return at.Filename != e.Pos.Filename || at.Offset < e.Pos.Offset || at.Offset > lastPlace(e).Offset
}

func (c *constants) isSetting(written condition) (found bool) {
	inspect(written.Expr, func(node any) bool {
		if e, ok := node.(*syntax.Expr); ok && e.Kind == syntax.Ident {
			card := written.decl.Card
			found = found || c.Source.constants[e.Text] ||
				card != nil && slices.ContainsFunc(card.Generators, func(g syntax.Generator) bool { return g.Name.Text == e.Text })
		}
		return !found
	})
	return found
}

func (c *constants) test(n *model.Node, e *syntax.Expr) {
	if isJunction(e) && (n.Op == model.And || n.Op == model.Or) && n.Args[1].Pos == e.Args[1].Pos {
		c.test(n.Args[0], e.Args[0])
		if left := c.judge.Value(n.Args[0]); !left.True() && !left.False() {
			defer c.judge.Forget(c.judge.Assume(n.Args[0], n.Op == model.And))
		}
		c.test(n.Args[1], e.Args[1])
		return
	}
	if v := c.judge.Value(n); n.Op != model.Const && (v.True() || v.False()) {
		c.Warnf(e.Pos, "this is always %t here%s", v.True(), c.neverSet(n)).End = lastPlace(e)
	} else if n.Op != model.Const {
		c.Clear(e.Pos)
	}
}

func (c *constants) neverSet(test *model.Node) (hint string) {
	test.Walk(func(n *model.Node) {
		if n.Op == model.Get && !n.Field.Printed && !c.World.IsWritten(n.Field) {
			hint = "; nothing sets '" + n.Field.Name.Text + "'"
		}
	})
	return hint
}
