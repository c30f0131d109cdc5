package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// pattern is a phrase that matches events. Only names marked with `?` are bound, so a new
// parameter in the library never captures an author's variable.
type pattern struct {
	event    *model.Func // nil after an error
	bindings []*model.Local
	together *model.Local
	match    *model.Node
	// inside sees one row of the event; body is the same, unless rows are handled together.
	inside, body context
}

func (x context) pattern(phrase *syntax.Phrase, role bc.Role) pattern {
	p := pattern{inside: x, body: x}
	x.suggestVerbs(phrase.Verb, model.Event)
	verb := x.verb(phrase.Verb)
	if verb != nil && verb.fn.Sort == model.Effect {
		x.errorf(phrase.Verb.Pos, "pattern", "'%s' is an effect, which cannot be watched or replaced; use the event that it causes, or declare it with 'event'", verb.name)
		verb = nil
	}
	var written []*syntax.Expr
	if ok := verb != nil; ok {
		if written, ok = x.arguments(phrase, verb.fn); ok {
			p.event = verb.fn
		}
	}
	if p.event == nil {
		for _, arg := range phrase.Args {
			if e := unquantified(arg.Value); e.Kind == syntax.Bind {
				p.inside = p.inside.withName(nameIn(e), invalid(e.Pos))
			}
		}
		p.body = p.inside
		return p
	}
	for i, param := range p.event.Params {
		local := x.newLocal(param.Name, param.Type)
		local.Mutable = role == bc.RoleModify
		p.bindings = append(p.bindings, local)
		if written[i] != nil {
			p.argument(written[i], i, role)
		}
	}
	if p.body = p.inside; p.together != nil && role == bc.RoleTrigger {
		p.body = p.body.bind(p.together)
	} else if p.together != nil {
		p.bindColumns(written)
	}
	return p
}

func unquantified(e *syntax.Expr) *syntax.Expr {
	if e.Kind == syntax.Quantified && e.Text == "each" {
		return e.Choice.Options
	}
	return e
}

func (p *pattern) argument(written *syntax.Expr, i int, role bc.Role) {
	x, e, local := p.inside, unquantified(written), p.bindings[i]
	value := ref(e.Pos, local)
	if e != written && (e.Kind != syntax.Bind || i != p.event.Subject || role == bc.RoleForbid) {
		x.errorf(written.Pos, "pattern", "in a pattern, 'each ?name' gathers all the cards that one event happens to, for 'on', 'modify' or 'replace'; leave 'each' out here")
		written = e
	}
	if e.Kind != syntax.Bind {
		p.match = and(p.match, x.matches(value, e))
		return
	}
	if len(e.Args) > 0 {
		test := x.matches(value, e.Args[0])
		if p.match = and(p.match, test); test.Op == model.Member && value.Type.Is(bc.Object) {
			value.Type.Kinds &= test.Args[1].Type.Kinds
		}
	}
	if p.inside = x.withName(nameIn(e), value); e != written {
		p.together = x.namedLocal(nameIn(e), value.Type.As(bc.Set))
	}
}

// bindColumns gives a body that handles all rows at once its names: the subjects as a set,
// and each other argument as the first row's, or by card with `name[card]`.
func (p *pattern) bindColumns(written []*syntax.Expr) {
	for i, local := range p.bindings {
		local.Mutable = false
		if written[i] == nil || written[i].Kind != syntax.Bind || local.Type.Wide() || local.Type.Shape == bc.List {
			continue
		}
		column := instr(bc.RowArg, written[i].Pos, local.Type)
		column.Local = local
		p.body = p.body.withName(nameIn(written[i]), ref(written[i].Pos, local))
		p.body.names.column = column
	}
	p.body = p.body.bind(p.together)
}

// recall checks count, any, empty and sum of the events that have happened in a period.
func (x context) recall(e *syntax.Expr) *model.Node {
	past, at := e.Args[0], e.Pos
	name := nameIn(past)
	p, period := x.purely("a question about the past").pattern(past.Phrase, bc.RoleForbid), x.phase(x.scope, &name)
	if len(past.Args) > 0 {
		p.match = and(p.match, p.inside.test(past.Args[0]))
	}
	amount := number(at, 1)
	switch {
	case e.Text == "sum" && len(e.Args) == 2:
		amount = p.inside.narrowed(p.match).typed(e.Args[1], model.Int)
	case len(e.Args) > 1 || e.Text != "count" && e.Text != "any" && e.Text != "empty":
		return x.fail(at, "arguments", "past events go in count(...), any(...), empty(...) or sum(..., number)")
	}
	if p.event == nil || period == nil {
		return invalid(at)
	}
	total := x.variable(model.Int)
	each := node(model.Recall, at, model.Void, when(p.match, assign(ref(at, total), arithmetic(bc.Add, at, ref(at, total), amount))))
	each.Func, each.Int, each.Locals = p.event, period.ID, p.bindings
	sum := yielding(at, let(total, number(at, 0)), each, ref(at, total))
	switch e.Text {
	case "any":
		return compare(model.Lt, number(at, 0), sum)
	case "empty":
		return compare(model.Eq, number(at, 0), sum)
	}
	return sum
}
