package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ident resolves a bare name: a local, then in each scope what the hint asks for, then values,
// enum values, kinds, zones and phases.
func (x context) ident(e *syntax.Expr, hint model.Type) *model.Node {
	if b := x.local(e.Text); b != nil {
		x.noteBinding(e, b)
		return x.bound(b, e.Pos)
	}
	spaces := []namespace{nsValue, nsEnumValue, nsType, nsZone, nsPhase}
	switch hint.Base {
	case bc.Zone:
		spaces = slices.Insert(spaces, 0, nsZone)
	case bc.Phase:
		spaces = slices.Insert(spaces, 0, nsPhase)
	case bc.Enum:
		if i := slices.IndexFunc(x.program.Enums[hint.Enum].Values, func(n bc.Name) bool { return n.Text == e.Text }); i >= 0 {
			x.noteValue(nameIn(e), hint.Enum, i)
			return constant(e.Pos, enumType(hint.Enum), int64(i+1))
		}
	}
	found := x.meaning(e.Text, spaces...)
	if x.noteUse(nameIn(e), found); found == nil {
		x.suggestValues(nameIn(e), hint)
		return x.unknownIdent(e, hint, spaces)
	}
	switch found.used = true; found.space {
	case nsValue:
		return x.global(found, e, nil)
	case nsEnumValue:
		if len(found.values) > 1 {
			return x.fail(e.Pos, "ambiguous", "several enums have a value '%s'; write %s.%s", e.Text, x.program.Enums[found.values[0].Type.Enum].Name, e.Text)
		}
		return usedAt(found.values[0], e.Pos)
	case nsZone:
		return x.zoneValue(e.Pos, found.zone, nil, nil)
	case nsPhase:
		return phaseValue(e.Pos, found.phase)
	}
	if found.kind != nil {
		return x.noun(e.Pos, found.kind)
	}
	return constant(e.Pos, enumType(found.enum).As(bc.Set), 1<<(len(x.program.Enums[found.enum].Values)+1)-2)
}

// meaning is what a name means on its own. A def with parameters comes last, so that `ruler`
// can be both a kind and `you.ruler`.
func (x context) meaning(name string, spaces ...namespace) *entry {
	found := x.scope.find(name, spaces...)
	if found == nil || found.space != nsValue || found.fn == nil || len(found.fn.Params) == 0 {
		return found
	}
	others := slices.DeleteFunc(slices.Clone(spaces), func(space namespace) bool { return space == nsValue })
	return cmp.Or(x.scope.find(name, others...), found)
}

func (x context) bound(b *binding, at pos) *model.Node {
	if b.selector != nil {
		written := *b.written
		written.anywhere, written.pure = x.anywhere, x.purely("a selector").pure
		return written.typed(b.selector, b.value.Type)
	}
	if b.value.Op == model.LocalRef {
		x.needed[b.value.Local] = true
	}
	return usedAt(b.value, at)
}

func (x context) unknownIdent(e *syntax.Expr, hint model.Type, spaces []namespace) *model.Node {
	switch name := e.Text; {
	case name == "player":
		return get(e.Pos, x.program.Core.Players)
	case name == "original" && x.entry.original != nil && x.entry.decl.Def != nil:
		return x.callOriginal(e.Pos)
	case slices.Contains(implicitNames, name):
		return x.fail(e.Pos, "no-subject", "%s", missing(name))
	case name == "it":
		return x.fail(e.Pos, "unknown-name", "'it' means something only after 'where', or in a function such as sum")
	case x.scope.find(name, nsCard) != nil:
		return x.fail(e.Pos, "unknown-name", "a card's name goes in double quotes: %s", bc.Quote(name))
	case x.scope.find(name, nsStat) != nil:
		return x.fail(e.Pos, "unknown-name", "'%s' is a stat of a card; say whose, as in self.%s or it.%s", name, name, name)
	case x.scope.find(name, nsPlayerStat) != nil:
		return x.fail(e.Pos, "unknown-name", "'%s' is a stat of a player; say whose, as in you.%s", name, name)
	}
	candidates := slices.Concat(x.localNames(), x.scope.list(spaces...), []string{"player", "true", "false", "none"})
	if x.entry.space == nsScenario {
		candidates = append(candidates, labelDone, labelNone)
	} else if x.entry.original != nil {
		candidates = append(candidates, "original")
	}
	what := "name"
	switch hint.Base {
	case bc.Zone, bc.Phase:
		what, candidates = string(spaces[0]), append(x.localNames(), x.scope.list(spaces[0], nsValue)...)
	case bc.Enum:
		what, candidates = x.program.Enums[hint.Enum].Name, append(x.localNames(), x.enumNames(hint.Enum)...)
	}
	x.unknown(nameIn(e), what, candidates, x.otherMeaning(x.scope, e.Text))
	return invalid(e.Pos)
}

func (c *checker) enumNames(enum int32) (names []string) {
	for _, value := range c.program.Enums[enum].Values {
		names = append(names, value.Text)
	}
	return names
}

// global is a variable, a constant, or a call of a def with checked arguments.
func (x context) global(found *entry, e *syntax.Expr, args []*model.Node) *model.Node {
	switch {
	case found.decl.Const != nil:
		return usedAt(x.constantOf(found), e.Pos)
	case found.field != nil:
		return get(e.Pos, found.field)
	case found.fn == nil:
		return x.fail(e.OpPos, "not-constant", "'%s' cannot be used here: this must be fixed before play", e.Text)
	}
	return x.apply(found, e.OpPos, args)
}

func (c *checker) constantOf(e *entry) *model.Node {
	switch e.state {
	case checking:
		return c.contextOf(e).fail(e.at.Pos, "cycle", "'%s' is defined by itself", e.name)
	case unchecked:
		e.state = checking
		x, value := c.contextOf(e).purely("a constant"), &e.decl.Const.Value
		if e.original != nil {
			e.constant = x.typed(value, c.constantOf(e.original).Type)
		} else {
			e.constant = x.expr(value, model.Void)
		}
		if n := e.constant; n.Op != model.Const && (n.Op != model.Collect || !allConstant(n.Args)) {
			e.constant = x.fail(value.Pos, "not-constant", "a const is fixed before play; for a value that changes, write 'def'")
		}
		e.state = checked
	}
	return e.constant
}

// apply calls a def.
func (x context) apply(def *entry, at pos, args []*model.Node) *model.Node {
	f := def.fn
	if x.checkDef(def); f.Result == model.Void {
		return x.fail(at, "cycle", "'%s' uses itself, so give its result a type, as in def %s(...): int", f.Name, f.Name)
	}
	if len(args) != len(f.Params) {
		return x.fail(at, "arguments", "'%s' takes %s in brackets, but has %d", f.Name, plural(len(f.Params), "value"), len(args))
	}
	args = slices.Clone(args)
	for i, param := range f.Params {
		args[i] = x.coerce(args[i], param.Type)
	}
	return x.invocation(model.Call, at, f.Result, f, args)
}

func (x context) call(e *syntax.Expr) *model.Node {
	found := x.scope.find(e.Text, nsValue)
	if found != nil && found != x.entry {
		found.used = true
	}
	if e.Text == "original" && x.entry.original != nil && x.entry.decl.Def != nil {
		found = x.entry.original
	}
	if builtin := builtins[e.Text]; builtin != nil && (found == nil || found.fn == nil) {
		x.noteBuiltIn(nameIn(e), builtin.usage)
		return builtin.check(x, e)
	}
	if x.noteUse(nameIn(e), found); found == nil || found.fn == nil {
		x.suggestValues(nameIn(e), model.Void)
		hint := x.otherMeaning(x.scope, e.Text)
		if x.scope.find(e.Text, nsVerb) != nil {
			hint += ": write 'do " + e.Text + " ...' for its result, or 'can " + e.Text + " ...' to test it"
		}
		x.unknown(nameIn(e), "function", append(x.scope.list(nsValue), slices.Collect(maps.Keys(builtins))...), hint)
		return invalid(e.Pos)
	}
	var args []*model.Node
	for i, arg := range e.Args {
		hint := model.Void
		if i < len(found.fn.Params) {
			hint = found.fn.Params[i].Type
		}
		args = append(args, usedAt(x.expr(arg, hint), arg.Pos))
	}
	return x.apply(found, e.Pos, args)
}

func (x context) indexed(e *syntax.Expr) *model.Node {
	base, index := e.Args[0], e.Args[1]
	if base.Kind == syntax.Select {
		return x.selected(base, index)
	}
	if base.Kind == syntax.Ident {
		if b := x.local(base.Text); b != nil && b.column != nil {
			x.noteBinding(base, b)
			cell := usedAt(b.column, e.Pos)
			cell.Args = []*model.Node{x.typed(index, model.Of(bc.Object, x.kinds.object.Mask))}
			return cell
		} else if zone := x.scope.use(base.Text, nsValue, nsZone); b == nil && zone != nil && zone.zone != nil {
			x.noteUse(nameIn(base), zone)
			return x.slotOf(e.Pos, zone.zone, nil, index)
		}
	}
	return x.item(x.expr(base, model.Void), index)
}

func (x context) slotOf(at pos, zone *model.Zone, holder *model.Node, index *syntax.Expr) *model.Node {
	switch {
	case index == nil:
		return x.zoneValue(at, zone, holder, nil)
	case zone.Index == 0:
		return x.fail(index.Pos, "type", "%s has no slots; for its first card write top(...)", zone.Name.Text)
	}
	return x.zoneValue(at, zone, holder, x.typed(index, enumType(zone.Index)))
}

func (x context) item(list *model.Node, index *syntax.Expr) *model.Node {
	switch {
	case index == nil || list.Type == model.Bad:
		return list
	case list.Type.Shape != bc.List || list.Op == model.Pool:
		return x.fail(index.Pos, "type", "only a list, or a zone with slots, takes [...], but this is %s", x.describe(list.Type))
	}
	return instr(bc.Item, index.Pos, list.Type.Member(), list, x.typed(index, model.Int))
}
