package codegen

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// printed is a test that reads only what is printed on a card, so that one mask can answer it.
type printed struct {
	name  string // equal for equal tests
	parts int
	holds func(*model.Definition) bool
}

// maxPrintedParts bounds the work for each definition.
const maxPrintedParts = 12

// printedSelector is the test for being in a selector, or nil if that depends on the game.
func (g *generator) printedSelector(n *model.Node, depth int) *printed {
	switch depth++; {
	case depth > maxPrintedParts:
		return nil
	case n.Op == model.All:
		return &printed{"all", 0, func(*model.Definition) bool { return true }}
	case n.Op == model.Filter:
		return joined(model.And, g.printedSelector(n.Args[0], depth), func() *printed { return g.printedTest(n.Local, n.Args[1], depth) })
	case n.Op == model.Intersect:
		return joined(model.And, g.printedSelector(n.Args[0], depth), func() *printed { return g.printedSelector(n.Args[1], depth) })
	case n.Op == model.Union:
		return joined(model.Or, g.printedSelector(n.Args[0], depth), func() *printed { return g.printedSelector(n.Args[1], depth) })
	}
	return nil
}

func (g *generator) printedTest(card *model.Local, test *model.Node, depth int) *printed {
	switch args := test.Args; {
	case depth > maxPrintedParts:
	case test.Op == model.And, test.Op == model.Or:
		return joined(test.Op, g.printedTest(card, args[0], depth+1), func() *printed { return g.printedTest(card, args[1], depth+1) })
	case test.Op == model.Not:
		if p := g.printedTest(card, args[0], depth+1); p != nil {
			return &printed{"not " + p.name, p.parts, func(d *model.Definition) bool { return !p.holds(d) }}
		}
	case test.Op == model.IsKind && isLocal(args[0], card):
		return &printed{fmt.Sprintf("kind %x", test.Kinds), 1, func(d *model.Definition) bool { return test.Kinds.Has(d.Kind.ID) }}
	case test.Op == model.Member && isLocal(args[0], card):
		return g.printedSelector(args[1], depth)
	case test.Op == model.Eq && args[1].Op == model.Const:
		return g.printedEquals(card, args[0], args[1].Int)
	case g.isFormula(test) && len(test.Func.Params) == 1 && isLocal(args[0], card) && !slices.ContainsFunc(args[1:], func(n *model.Node) bool { return n.Has(mayFail) }):
		return g.printedTest(test.Func.Params[0], test.Func.Body, depth+1)
	}
	return nil
}

func (g *generator) printedEquals(card *model.Local, property *model.Node, value int64) *printed {
	switch field := property.Field; {
	case isLocal(property, card) && value == 0:
		return &printed{"none", 0, func(*model.Definition) bool { return false }}
	case len(property.Args) != 1 || !isLocal(property.Args[0], card):
	case is(property, bc.DefinitionOf):
		return &printed{fmt.Sprint("card ", value), 1, func(d *model.Definition) bool { return d.ID == value }}
	case property.Op == model.Get && g.storage[field].kind == bc.InDefinition && field.Type.Shape == bc.One:
		return &printed{fmt.Sprint("word ", g.storage[field].printed, value), 1, func(d *model.Definition) bool { return printedWord(d, field) == value }}
	}
	return nil
}

// joined is the And or the Or of two tests.
func joined(op model.Op, first *printed, other func() *printed) *printed {
	if first == nil {
		return nil
	}
	second := other()
	if second == nil || first.parts+second.parts > maxPrintedParts {
		return nil
	}
	return &printed{fmt.Sprintf("(%s %d %s)", first.name, op, second.name), first.parts + second.parts, func(d *model.Definition) bool {
		if decisive := op == model.Or; first.holds(d) == decisive {
			return decisive
		}
		return second.holds(d)
	}}
}

// compoundMask is one mask for a selector that would take several tests, or 0.
func (g *generator) compoundMask(selector *model.Node) bc.Addr {
	if !selector.Type.Wide() || !g.roomForMasks() {
		return 0
	}
	if p := g.printedSelector(selector, 0); p != nil && p.parts > 1 {
		return g.mask(maskKey{name: p.name}, p.holds)
	}
	return 0
}
