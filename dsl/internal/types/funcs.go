package types

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (g *game) checkFuncs() {
	for _, o := range g.all(resolve.Values, resolve.Verbs) {
		switch x, d := g.contextOf(o.Entry), o.Decl; {
		case d.Const != nil:
			g.program.Constants = append(g.program.Constants, x.constantOf(o))
		case d.Def != nil || d.DeckRule != nil:
			x.checkDef(o)
		case d.Action != nil:
			x.checkAction(o)
		case o.fn != nil:
			x.checkVerb(o)
		}
		// The first release ran every verb on none, and the library that it stored relies on that.
		if o.Space == resolve.Verbs && !g.errs.IsOld(o.First().At.Pos) {
			o.fn.SkipsNone = skipsNone(o, g.core.Card.Mask)
		}
	}
	g.core.Fizzles, g.core.AttachedBonuses = g.policy("fizzles"), g.policy("attached_bonuses")
}

// inside is the context of a function's body.
func (x context) inside(o *object) context {
	x = x.waitingFor(o.Entry).bind(o.fn.Self, o.fn.You)
	for _, param := range o.fn.Params {
		x = x.bind(param.Local)
	}
	x.result = &o.fn.Result
	return x
}

func (x context) checkDef(o *object) {
	if o.state != unchecked {
		return
	}
	x.defs++
	if x.defs > syntax.MaxNesting {
		x.errorf(o.At.Pos, "limit", "defs use one another more than %d deep", syntax.MaxNesting)
		o.fn.Result, o.state = typed.BadType, checked
		return
	}
	o.state = checking
	x.inside(o).purely("a def").def(o.fn)
	o.state = checked
}

func (x context) def(f *typed.Func) {
	if original := f.Original; original != nil {
		x.checkDef(x.of(x.entry.Original))
		if f.Result == typed.VoidType {
			f.Result = original.Result
		} else if f.Result != original.Result && f.Result != typed.BadType {
			x.errorf(f.Pos, "override", "an override keeps the result of what it replaces: %s", x.describe(original.Result))
		}
	}
	switch def := x.entry.Decl.Def; {
	case def == nil:
		f.Value = x.condition(&x.entry.Decl.DeckRule.Condition)
	case def.Value != nil && def.Value.Kind == syntax.Choose && def.Value.Choice.Advance:
		x.advanceDef(f, def.Value)
	case def.Body != nil && f.Result == typed.VoidType:
		const message = "a def with a block names its result, as in def %s(...): int; to change the game, write 'effect'"
		x.errorf(f.Pos, "type", message, f.Name)
		f.Result = typed.BadType
	case def.Body != nil:
		f.Body = x.block(def.Body)
		x.mustReturn(f)
	case f.Result != typed.VoidType:
		f.Value = x.value(def.Value, f.Result)
	default:
		f.Value = x.inferred(def.Value)
		if isVague(f.Value.Type()) {
			f.Value = x.fail(f.Pos, "type", "say what '%s' gives, as in def %[1]s: set of card = ...", f.Name)
		}
		f.Result = f.Value.Type()
	}
}

// inferred checks the value of a name that has no written type, which is never a bare zone.
func (x context) inferred(e *syntax.Expr) typed.Expr {
	value := x.expr(e, typed.VoidType)
	if ownersZone(value) != nil {
		return x.contents(value)
	}
	return value
}

func (g *game) mustReturn(f *typed.Func) {
	if f.Result != typed.VoidType && !returns(f.Body) {
		g.errorf(f.Pos, "type", "'%s' can reach its end without returning %s", f.Name, g.describe(f.Result))
	}
}

// returns reports whether a statement, which may be nil, never reaches its end.
func returns(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Block:
		return n != nil && slices.ContainsFunc(n.Stmts, returns)
	case *typed.If:
		if branch, ok := decidedBranch(n); ok {
			return returns(branch)
		}
		return returns(n.Then) && returns(n.Else)
	case *typed.May:
		return returns(n.Body) && returns(n.Else)
	case *typed.While:
		holds, _ := truthOf(n.Test)
		return holds && !runs(n.Body, func(n typed.Node) bool {
			_, breaks := n.(*typed.Break)
			return breaks
		})
	case *typed.Return, *typed.Native, *typed.Bad:
		return true
	}
	return false
}

func (x context) checkVerb(o *object) {
	f := o.fn
	if f.TakesSelector() {
		f.Body = x.inside(o).block(verbOf(o.Entry).Body)
		return
	}
	f.Clauses = x.requirements(o)
	x.checkBody(o, f.Clauses)
	for owner := o.Entry; owner != nil && f.Then == nil; owner = owner.Original {
		if then := verbOf(owner).Then; then != nil {
			f.Then = x.contextOf(owner).bind(f.Self, f.You).block(then)
		}
	}
	if f.Sort != typed.Event {
		return
	}
	for _, is := range []func(*syntax.Stmt) bool{
		func(s *syntax.Stmt) bool { return s.Says != nil },
		func(s *syntax.Stmt) bool { return s.Triggers != nil },
	} {
		owner, clauses := inherited(o.Entry, is)
		for _, clause := range clauses {
			x.asWrittenIn(owner, f, nil).eventClause(f, clause)
		}
	}
}

func (g *game) requirements(o *object) (checked []typed.Node) {
	owner, clauses := inherited(o.Entry, isRequire)
	for _, clause := range clauses {
		x := g.asWrittenIn(owner, o.fn, o.fn.Together).assumingClauses(checked)
		checked = append(checked, x.require(clause, o.fn.Rules))
	}
	return checked
}

// asWrittenIn is the inside of a verb, under the names of a declaration that it overrides. If
// together is set, it stands for the subject.
func (g *game) asWrittenIn(owner *resolve.Entry, f *typed.Func, together *typed.Local) context {
	x, named := g.contextOf(owner).bind(f.Self, f.You), g.of(owner).fn.Params
	for i, param := range f.Params[:min(len(f.Params), len(named))] {
		local := param.Local
		if i == f.Subject {
			local = cmp.Or(together, local)
		}
		x = x.with(binding{name: named[i].Name, origin: named[i].Site, value: ref(f.Pos, local)})
	}
	return x
}

// checkBody checks what a verb does, where its requirements are known to hold.
func (x context) checkBody(o *object, requirements []typed.Node) {
	f := o.fn
	o.state = checked
	clauses, rest := splitClauses(verbOf(o.Entry).Body)
	// In an effect, `says` is a statement; the other clauses that are out of place get their errors.
	clauses = slices.DeleteFunc(slices.Clone(clauses), func(s *syntax.Stmt) bool {
		return isRequire(s) || o.Decl.Event != nil && s.Cost == nil
	})
	f.Body = x.inside(o).bind(f.Together).assumingClauses(requirements).statements(f.Pos, append(clauses, rest...))
	x.mustReturn(f)
}

// paramValues are a function's parameters as its body sees them.
func paramValues(f *typed.Func, at pos) (values []typed.Expr) {
	for i, param := range f.Params {
		local := param.Local
		if i == f.Subject {
			local = cmp.Or(f.Together, local)
		}
		local.Used = true
		values = append(values, ref(at, local))
	}
	return values
}

// original runs what the declaration being checked overrides, with the same arguments.
func (x context) original(at pos) typed.Expr {
	f, original := x.of(x.entry).fn, x.of(x.entry.Original)
	switch decl := x.entry.Decl; {
	case original == nil || decl.Def == nil && decl.Phase == nil && x.entry.Space != resolve.Verbs:
		return x.fail(at, "override", "'original' works in an overridden def, phase, action, event or effect")
	case decl.Def != nil:
		return x.apply(original, at, paramValues(f, at))
	case decl.Phase != nil:
		body := x.contextOf(original.Entry).phaseBody()
		return &typed.Original{Head: typed.Typed(at, typed.VoidType), Body: body}
	case decl.Action != nil:
		return x.originalAction(at)
	}
	head := typed.Typed(at, original.fn.Result)
	if original.fn.TakesSelector() && len(original.fn.Params) == len(f.Params) {
		inner := x.visiting(original.Entry)
		inner.result = &original.fn.Result
		for i, param := range original.fn.Params {
			same := x.locals.find(f.Params[i].Name)
			if same == nil {
				return x.fail(at, "override", "'original' needs the parameters of '%s', which 'then' does not have", f.Name)
			}
			inner = inner.with(binding{name: param.Name, origin: param.Site, value: same.value, deferred: same.deferred})
		}
		return &typed.Original{Head: head, Body: inner.block(original.Decl.Effect.Body)}
	}
	if original.state == unchecked {
		x.checkBody(original, x.requirements(original))
	}
	return &typed.Original{Head: head, Verb: original.fn, Args: paramValues(f, at), Implicit: x.handTo(original.fn, at)}
}

// native hands a body to an operation. One that has no row counts as changing everything.
func (x context) native(name syntax.Name) typed.Node {
	if !x.scope.IsLibrary || !x.names.InPrelude(x.entry.Decl.Pos) {
		return x.fail(name.Pos, "statement", "only the prelude can use 'native'")
	}
	if row := bc.Named(name.Text); row == nil || row.Writes() != 0 || row.Chance {
		x.mayAct(name.Pos, "'"+name.Text+"'")
	}
	return &typed.Native{Site: typed.At(name.Pos), Name: name.Text, In: x.of(x.entry).fn}
}
