package types

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ident resolves a bare name: a local, then in each scope what the hint asks for, then values,
// enum values, kinds, zones and phases.
func (x context) ident(e *syntax.Expr, hint typed.Type) typed.Expr {
	if b := x.locals.find(e.Text); b != nil {
		x.noteBinding(nameIn(e), b)
		return x.use(b, e.Pos)
	}
	spaces := []resolve.Space{resolve.Values, resolve.EnumValues, resolve.Types, resolve.Zones, resolve.Phases}
	switch hint.Base {
	case bc.Zone:
		spaces = slices.Insert(spaces, 0, resolve.Zones)
	case bc.Phase:
		spaces = slices.Insert(spaces, 0, resolve.Phases)
	case bc.Enum:
		if value := valueNamed(hint.Enum, e.Text); value != nil {
			x.index.Note(nameIn(e), value.Pos, "")
			return literal(e.Pos, hint.Enum.Type(), value)
		}
	}
	found := x.meaning(e.Text, spaces...)
	if found == nil {
		completer{x}.values(nameIn(e), hint)
		return x.unknownIdent(e, hint, spaces)
	}
	x.mention(nameIn(e), found)
	switch {
	case found.Space == resolve.Values:
		return x.global(found, e)
	case len(found.values) > 1:
		const message = "several enums have a value '%s'; write %s.%s"
		return x.fail(e.Pos, "ambiguous", message, e.Text, found.values[0].Enum.Name, e.Text)
	case found.values != nil:
		return literal(e.Pos, found.valueType(), found.values[0])
	case found.zone != nil:
		return x.zoneValue(e.Pos, found.zone, nil, nil)
	case found.phase != nil:
		return literal(e.Pos, typed.PhaseType, found.phase)
	case found.kind != nil:
		return x.noun(e.Pos, found.kind)
	}
	var all []int
	for _, value := range found.enum.Values {
		all = append(all, value.Number)
	}
	return literal(e.Pos, found.valueType(), set(bc.BitsOf(all...)))
}

// mention records that a name has been taken to mean a declaration.
func (g *game) mention(name syntax.Name, o *object) {
	o.Used = true
	g.index.NoteEntry(name, o.Entry)
}

// meaning is what a name means on its own. A def with parameters comes last, so that `ruler`
// can be both a kind and `you.ruler`.
func (x context) meaning(name string, spaces ...resolve.Space) *object {
	found := x.find(name, spaces...)
	if found == nil || found.Space != resolve.Values || found.fn == nil || len(found.fn.Params) == 0 {
		return found
	}
	others := slices.DeleteFunc(slices.Clone(spaces), func(space resolve.Space) bool { return space == resolve.Values })
	return cmp.Or(x.find(name, others...), found)
}

func (x context) overridesDef() bool { return x.entry.Original != nil && x.entry.Decl.Def != nil }

func (x context) unknownIdent(e *syntax.Expr, hint typed.Type, spaces []resolve.Space) typed.Expr {
	switch name := e.Text; {
	case name == "player" && x.core.Players == nil:
		return x.tooEarly(nameIn(e))
	case name == "player":
		return get(e.Pos, x.core.Players, nil)
	case name == "original" && x.overridesDef():
		return x.original(e.Pos)
	case slices.Contains(implicitNames, name):
		return x.fail(e.Pos, "no-subject", "%s", missing(name))
	case name == "it":
		return x.fail(e.Pos, "unknown-name", "'it' means something only after 'where', or in a function such as sum")
	case x.scope.Find(name, resolve.Cards) != nil:
		return x.fail(e.Pos, "unknown-name", "a card's name goes in double quotes: %s", bc.Quote(name))
	case x.scope.Find(name, resolve.Stats) != nil:
		return x.fail(e.Pos, "unknown-name", "'%s' is a stat of a card; say whose, as in self.%[1]s or it.%[1]s", name)
	case x.scope.Find(name, resolve.PlayerStats) != nil:
		return x.fail(e.Pos, "unknown-name", "'%s' is a stat of a player; say whose, as in you.%[1]s", name)
	}
	what, candidates := "name", x.locals.names()
	switch hint.Base {
	case bc.Zone, bc.Phase:
		what, candidates = string(spaces[0]), append(candidates, x.scope.Candidates(spaces[0], resolve.Values)...)
	case bc.Enum:
		what, candidates = hint.Enum.Name, append(candidates, valueNames(hint.Enum)...)
	default:
		candidates = slices.Concat(candidates, x.scope.Candidates(spaces...), []string{"player", "true", "false", "none"})
		if x.entry.Space == resolve.Scenarios {
			candidates = append(candidates, typed.LabelDone, typed.LabelNone)
		} else if x.entry.Original != nil {
			candidates = append(candidates, "original")
		}
	}
	x.names.Unknown(nameIn(e), what, candidates, x.scope.OtherMeaning(e.Text))
	return bad(e.Pos)
}

// tooEarly refuses a name that has no meaning yet, since only constants are being worked out.
func (x context) tooEarly(name syntax.Name) typed.Expr {
	return x.fail(name.Pos, "not-constant", "'%s' cannot be used here: this must be fixed before play", name.Text)
}

func get(at pos, field *typed.Field, of typed.Expr) typed.Expr {
	return &typed.Get{Head: typed.Typed(at, field.Type), Field: field, Of: of}
}

// global is a variable, a constant, or a def without arguments.
func (x context) global(found *object, e *syntax.Expr) typed.Expr {
	switch {
	case found.Decl.Const != nil:
		constant := x.constantOf(found)
		if constant.Value == nil {
			return bad(e.Pos)
		}
		name := &typed.ConstRef{Head: typed.Typed(e.Pos, constant.Value.Type()), Constant: constant}
		return folded(name, constant.Value.Value)
	case found.field != nil:
		return get(e.Pos, found.field, nil)
	case found.fn == nil:
		return x.tooEarly(nameIn(e))
	}
	return x.apply(found, e.OpPos, nil)
}

// constantOf has no Value after an error.
func (x context) constantOf(o *object) *typed.Constant {
	switch o.state {
	case checking:
		x.errorf(o.At.Pos, "cycle", "'%s' is defined by itself", o.Name)
	case unchecked:
		o.state, o.constant = checking, declared(x.game, o.At.Pos, "", &typed.Constant{Name: o.Display.Text, Pos: o.At.Pos})
		o.constant.Value = x.waitingFor(o.Entry).purely("a constant").constant(&o.Decl.Const.Value)
		o.state = checked
	}
	return o.constant
}

// constant checks the value of a const, which keeps the type of one that it overrides.
func (x context) constant(e *syntax.Expr) *typed.Const {
	var value typed.Expr
	if x.entry.Original == nil {
		value = x.expr(e, typed.VoidType)
	} else if original := x.constantOf(x.of(x.entry.Original)).Value; original != nil {
		value = x.value(e, original.Type())
	} else {
		value = x.value(e, typed.BadType)
	}
	if !isConst(value) {
		x.errorf(e.Pos, "not-constant", "a const is fixed before play; for a value that changes, write 'def'")
	}
	fixed, _ := value.(*typed.Const)
	return fixed
}

// apply calls a def.
func (x context) apply(def *object, at pos, args []typed.Expr) typed.Expr {
	f := def.fn
	x.checkDef(def)
	if f.Result == typed.VoidType {
		return x.fail(at, "cycle", "'%s' uses itself, so give its result a type, as in def %[1]s(...): int", f.Name)
	}
	if len(args) != len(f.Params) {
		const message = "'%s' takes %s in brackets, but has %d"
		return x.fail(at, "arguments", message, f.Name, plural(len(f.Params), "value"), len(args))
	}
	result := f.Result
	if f == x.core.Landed && args[0].Type().Is(bc.Object) {
		result.Kinds = result.Kinds.Intersect(args[0].Type().Kinds)
	}
	for i, param := range f.Params {
		args[i] = x.coerce(args[i], param.Type)
	}
	f.Named = true
	call := &typed.Call{Head: typed.Typed(at, result), Def: f, Args: args, Implicit: x.handTo(f, at)}
	if f.Question != "" {
		return x.chosenInAdvance(call)
	}
	return call
}

func (x context) call(e *syntax.Expr) typed.Expr {
	found := x.find(e.Text, resolve.Values)
	if found != nil && found.Entry != x.entry {
		found.Used = true
	}
	if e.Text == "original" && x.overridesDef() {
		found = x.of(x.entry.Original)
	}
	if builtin := builtins[e.Text]; builtin != nil && (found == nil || found.fn == nil) {
		x.index.Note(nameIn(e), pos{}, builtin.usage)
		return builtin.check(x, e)
	}
	if found != nil {
		x.index.NoteEntry(nameIn(e), found.Entry)
	}
	if found == nil || found.fn == nil {
		return x.unknownFunction(nameIn(e))
	}
	var args []typed.Expr
	for i, arg := range e.Args {
		hint := typed.VoidType
		if i < len(found.fn.Params) {
			hint = found.fn.Params[i].Type
		}
		args = append(args, movedTo(x.expr(arg, hint), arg.Pos))
	}
	return x.apply(found, e.Pos, args)
}

func (x context) unknownFunction(name syntax.Name) typed.Expr {
	completer{x}.values(name, typed.VoidType)
	hint := x.scope.OtherMeaning(name.Text)
	if x.scope.Find(name.Text, resolve.Verbs) != nil {
		hint += ": " + verbAsValue(name.Text)
	}
	x.names.Unknown(name, "function", slices.AppendSeq(x.scope.Candidates(resolve.Values), maps.Keys(builtins)), hint)
	return bad(name.Pos)
}

func verbAsValue(verb string) string {
	return "write 'do " + verb + " ...' for its result, or 'can " + verb + " ...' to test it"
}

func (x context) indexed(e *syntax.Expr) typed.Expr {
	base, index := e.Args[0], e.Args[1]
	if base.Kind == syntax.Select {
		return x.selected(base, index)
	}
	if base.Kind == syntax.Ident {
		b := x.locals.find(base.Text)
		if b != nil && b.isColumn {
			x.noteBinding(nameIn(base), b)
			card := x.value(index, anObject(x.core.Object.Mask))
			return &typed.Cell{Head: typed.Typed(e.Pos, b.value.Type()), Binding: localIn(b.value), Card: card}
		}
		if o := x.of(x.scope.Use(base.Text, resolve.Values, resolve.Zones)); b == nil && o != nil && o.zone != nil {
			x.mention(nameIn(base), o)
			return x.slotOf(e.Pos, o.zone, nil, index)
		}
	}
	return x.item(x.expr(base, typed.VoidType), index)
}

// item is a list's item, or with no index the value itself.
func (x context) item(list typed.Expr, index *syntax.Expr) typed.Expr {
	if index == nil || isBad(list) {
		return list
	}
	t := list.Type()
	if _, isPool := list.(*typed.Pool); isPool || t.Shape != bc.List {
		return x.fail(index.Pos, "type", "only a list, or a zone with slots, takes [...], but this is %s", x.describe(t))
	}
	return &typed.Item{Head: typed.Typed(index.Pos, t.Member()), List: list, Index: x.value(index, typed.IntType)}
}
