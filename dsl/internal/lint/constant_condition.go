package lint

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var constantCondition = Check{
	Code: "constant-condition",
	Doc: `A condition, or a part of one, that is always true or always false: it contradicts what has just been
tested, compares a count with what no count can be, or reads a variable that nothing sets.

It does not look into defs, and leaves alone 'while true' and whatever mentions a const or a card's generator,
since those are there to be changed.`,
	Run: func(p *Pass) {
		c := &constants{Pass: p, judge: p.World.Judge(approx.AsWritten)}
		for _, r := range p.Routines {
			if r.Ability != nil && r.Holds&(code.Branches|code.Tests) == 0 {
				continue
			}
			c.judge.Reset()
			c.named = c.named[:0]
			if r.Ability != nil {
				c.judge.Bind(r.Ability.Self, p.selfOf(r.Ability))
			}
			if r.Rule != nil && r.Rule.Selection == nil {
				c.condition(r.Rule.Test)
			}
			if r.Func != nil {
				c.conditions(r.Func.TriggerIf...)
			}
			for _, part := range r.Parts {
				code.Inspect(part, c.visit)
			}
		}
	},
}

type constants struct {
	*Pass
	judge *approx.Judge
	named []*typed.Local // by `let`
}

func (c *constants) visit(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Let:
		c.named = append(c.named, n.Local)
	case *typed.If:
		c.branches(n, true)
		return false
	case *typed.Conditional:
		c.branches(n, true)
		return false
	case *typed.While:
		if !isForever(n) {
			c.condition(n.Test)
		}
	case *typed.Where:
		c.condition(n.Test)
	case *typed.Require:
		c.condition(n.Test)
	case *typed.Modes:
		for _, mode := range n.Modes {
			c.conditions(mode.If)
		}
	case *typed.Ability:
		c.conditions(n.While...)
		c.conditions(n.If)
	}
	return true
}

// isForever reports whether a loop is `while true`.
func isForever(loop *typed.While) bool {
	test, ok := loop.Test.(*typed.Const)
	return ok && test.From == nil && test.Value == typed.Bool(true)
}

// branches judges the condition of the `if` that some code starts with, and those that its branches
// start with, each by the ones before: nothing happens between them. It returns all that then remains.
func (c *constants) branches(n typed.Node, outermost bool) (rest []typed.Node) {
	var test typed.Expr
	var ways [2]typed.Node
	switch n := n.(type) {
	case *typed.Block:
		if len(n.Stmts) == 0 {
			return nil
		}
		return append(c.branches(n.Stmts[0], false), n.Stmts[1:]...)
	case *typed.If:
		test, ways = n.Test, [2]typed.Node{n.Then, n.Else}
	case *typed.Conditional:
		test, ways = n.Test, [2]typed.Node{n.Then, n.Else}
	default:
		return []typed.Node{n}
	}
	c.condition(test)
	if code.Acts(test) {
		rest = []typed.Node{test, ways[0], ways[1]}
	} else {
		code.Inspect(test, c.visit)
		for i, way := range ways {
			mark := c.judge.Assume(test, i == 0)
			rest = append(rest, c.branches(way, false)...)
			c.judge.Forget(mark)
		}
	}
	for i := 0; outermost && i < len(rest); i++ {
		code.Inspect(rest[i], c.visit)
	}
	return rest
}

func (c *constants) conditions(tests ...typed.Expr) {
	for _, test := range tests {
		if test != nil {
			c.condition(test)
		}
	}
}

func (c *constants) condition(test typed.Expr) {
	if isOwn(test.Pos()) {
		c.part(test, !code.Acts(test) && !typed.Has(test, c.isSetting))
	}
}

// isSetting is true of the name of a const or of a generator.
func (c *constants) isSetting(n typed.Node) bool {
	fixed, ok := n.(*typed.Const)
	if !ok {
		return false
	}
	switch from := fixed.From.(type) {
	case *typed.ConstRef:
		return true
	case *typed.LocalRef:
		return !slices.Contains(c.named, from.Local)
	}
	return false
}

// part looks at each operand of `and` and `or`. Unless judged is set, it looks only for literals.
func (c *constants) part(test typed.Expr, judged bool) {
	fixed, isFixed := test.(*typed.Const)
	junction, _ := test.(*typed.Binary)
	if isFixed {
		junction, _ = fixed.From.(*typed.Binary)
	}
	switch {
	case junction != nil && (junction.Op == typed.And || junction.Op == typed.Or):
		c.part(junction.X, judged)
		if left := c.judge.Value(junction.X); !left.True() && !left.False() {
			defer c.judge.Forget(c.judge.Assume(junction.X, junction.Op == typed.And))
		}
		c.part(junction.Y, judged)
	case !typed.Has(test, isNoLiteral):
		c.warn(test, "this condition has only fixed values, so it never changes")
	case judged && !isFixed:
		if v := c.judge.Value(test); v.True() || v.False() {
			c.warn(test, fmt.Sprintf("this is always %t here%s", v.True(), c.neverSet(test)))
		} else {
			c.Clear(test.Pos())
		}
	}
}

func (c *constants) warn(test typed.Expr, message string) {
	c.Warnf(test.Pos(), "%s", message).End = c.Source.lastWord(test.Pos(), true)
}

func isNoLiteral(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Const:
		return n.Value != nil && n.Type().Base != bc.Int && n.Type().Base != bc.Bool
	case *typed.Binary, *typed.Not, *typed.Negative:
		return false
	}
	return true
}

func (c *constants) neverSet(test typed.Expr) (hint string) {
	code.Walk(test, func(n typed.Node) {
		if field := code.FieldRead(n); field != nil && !field.Printed() && !c.World.IsWritten(field) {
			hint = "; nothing sets '" + field.Name.Text + "'"
		}
	})
	return hint
}
