package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// pattern is a phrase that matches events. Only names marked with `?` are bound, so a new
// parameter in the library never captures an author's variable.
type pattern struct {
	*typed.Pattern // whose Event is nil after an error
	// inside sees one row of the event; body is the same, unless rows are handled together.
	inside, body context
}

func (x context) pattern(phrase *syntax.Phrase, role bc.Role) pattern {
	event, written := x.watched(phrase)
	return x.patternFor(event, written, phrase, role)
}

func (x context) patternFor(event *typed.Func, written []*syntax.Expr, phrase *syntax.Phrase, role bc.Role) pattern {
	p := pattern{Pattern: &typed.Pattern{Site: typed.At(phrase.Verb.Pos)}, inside: x}
	if event == nil {
		for _, arg := range phrase.Args {
			if e := unquantified(arg.Value); e.Kind == syntax.Bind {
				p.inside = p.inside.withName(nameIn(e), bad(e.Pos))
			}
		}
		p.body = p.inside
		return p
	}
	p.Event = event
	for i, param := range event.Params {
		p.Bindings = append(p.Bindings, &typed.Local{Name: param.Name, Type: param.Type, Mutable: role == bc.RoleModify})
		if written[i] != nil {
			p.argument(written[i], i, role)
		}
	}
	p.body = p.inside
	if p.Together != nil && role != bc.RoleTrigger {
		p.bindColumns(written)
	}
	p.body = p.body.bind(p.Together)
	return p
}

// watched is a pattern's event, or nil after an error, and its arguments by parameter.
func (x context) watched(phrase *syntax.Phrase) (*typed.Func, []*syntax.Expr) {
	completer{x}.verbs(phrase.Verb, typed.Event)
	if x.find(phrase.Verb.Text, resolve.Verbs) == nil {
		watchable := slices.DeleteFunc(x.scope.Candidates(resolve.Verbs), func(name string) bool {
			o := x.find(name, resolve.Verbs)
			return o != nil && o.fn != nil && o.fn.Sort == typed.Effect
		})
		x.names.Unknown(phrase.Verb, "verb", watchable, x.scope.OtherMeaning(phrase.Verb.Text))
		return nil, nil
	}
	verb := x.verb(phrase.Verb)
	if verb == nil {
		return nil, nil
	}
	if verb.fn.Sort == typed.Effect {
		x.errorf(phrase.Verb.Pos, "pattern", "'%s' is an effect, which cannot be watched or replaced; "+
			"use the event that it causes, or declare it with 'event'", verb.Name)
		return nil, nil
	}
	written, ok := x.arguments(phrase, verb.fn)
	if !ok {
		return nil, nil
	}
	verb.fn.Watched = true
	return verb.fn, written
}

func unquantified(e *syntax.Expr) *syntax.Expr {
	if e.Kind == syntax.Quantified && e.Text == "each" {
		return e.Choice.Options
	}
	return e
}

func (p *pattern) argument(written *syntax.Expr, i int, role bc.Role) {
	x, e, local := p.inside, unquantified(written), p.Bindings[i]
	gathers := e != written
	if gathers && (e.Kind != syntax.Bind || i != p.Event.Subject || role == bc.RoleForbid) {
		x.errorf(written.Pos, "pattern", "in a pattern, 'each ?name' gathers all the cards that one event happens to, "+
			"for 'on', 'modify' or 'replace'; leave 'each' out here")
		gathers = false
	}
	arg := typed.PatternArg{Site: typed.At(e.Pos), Param: i}
	if e.Kind != syntax.Bind {
		arg.Value, arg.Test = x.match(ref(e.Pos, local), e)
		p.Args = append(p.Args, arg)
		return
	}
	t := local.Type
	if len(e.Args) > 0 {
		arg.Value, arg.Test = x.match(ref(e.Pos, local), e.Args[0])
		if in, ok := arg.Test.(*typed.Binary); ok && in.Op == typed.In && t.Is(bc.Object) {
			t.Kinds = x.overlap(t.Kinds, in.Y.Type().Kinds)
		}
	}
	arg.Name, local.Site = e.Text, typed.At(e.OpPos)
	p.Args, p.inside = append(p.Args, arg), x.withName(nameIn(e), retyped(ref(e.Pos, local), t))
	if gathers {
		p.Together = x.namedLocal(nameIn(e), t.As(bc.Set))
	}
}

// bindColumns is for a body that handles all rows at once. Each argument but the subjects is then
// the first row's, or one card's with `name[card]`.
func (p *pattern) bindColumns(written []*syntax.Expr) {
	for i, local := range p.Bindings {
		local.Mutable = false
		if e := written[i]; e != nil && e.Kind == syntax.Bind && !local.Type.IsObjects() && local.Type.Shape != bc.List {
			p.body = p.body.withName(nameIn(e), ref(e.Pos, local))
			p.body.locals.isColumn = true
		}
	}
}

func (p *pattern) tests() (tests []typed.Expr) {
	for _, arg := range p.Args {
		if arg.Test != nil {
			tests = append(tests, arg.Test)
		}
	}
	return tests
}

const pastUsage = "past events go in count(...), any(...), empty(...) or sum(..., number)"

// past checks count, any, empty and sum of the events that have happened in a period.
func (x context) past(e *syntax.Expr) typed.Expr {
	events := e.Args[0]
	p := x.purely("a question about the past").pattern(events.Phrase, bc.RoleForbid)
	past := &typed.Past{
		Head: typed.Typed(e.Pos, typed.IntType), Name: typed.BuiltinName(e.Text),
		Pattern: p.Pattern, Period: x.phase(x.scope, new(nameIn(events))),
	}
	if len(events.Args) > 0 {
		past.If = p.inside.test(events.Args[0])
	}
	switch name, plain := past.Name, len(e.Args) == 1; {
	case name == typed.Sum && !plain:
		past.Amount = p.inside.assumingAll(p.tests()).assuming(past.If, true).value(e.Args[1], typed.IntType)
	case plain && (name == typed.Any || name == typed.IsEmpty):
		past.Retype(typed.BoolType)
	case !plain || name != typed.Count:
		return x.fail(e.Pos, "arguments", pastUsage)
	}
	if p.Event == nil || past.Period == nil {
		return bad(e.Pos)
	}
	return past
}
