package approx

import (
	"reflect"
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// form is a node taken apart, so that two can be compared.
type form struct {
	head
	negated bool
	// steady is false if two such expressions can differ although they are written alike.
	steady   bool
	local    *typed.Local // that it reads
	each     *typed.Local // that it declares
	x, y     typed.Expr
	rest     []typed.Expr
	implicit *typed.Implicit
}

// head is what a node is, without its operands.
type head struct {
	sort       reflect.Type
	name, more any
}

func formOf(n typed.Node) form {
	f := form{head: head{sort: reflect.TypeOf(n)}, steady: true}
	switch n := n.(type) {
	case *typed.Const:
		if _, isList := n.Value.(typed.List); isList {
			f.name = n
		} else {
			f.name = n.Value
		}
	case *typed.LocalRef:
		f.local = n.Local
	case *typed.KeywordArg:
		f.name, f.local = n.Param, n.Self
	case *typed.Get:
		f.name, f.x = n.Field, n.Of
	case *typed.Property:
		f.name, f.x = n.Name, n.Of
	case *typed.AbilityOf:
		f.name, f.more, f.x = n.Hook, n.All, n.Of
	case *typed.Item:
		f.x, f.y = n.List, n.Index
	case *typed.ListOf:
		f.rest = n.Items
	case *typed.Place:
		f.name, f.x, f.y = n.Zone, n.Holder, n.Slot
	case *typed.OwnersZone:
		f.name, f.more = n.Zone, n.Slot
	case *typed.AllSlots:
		f.name, f.x = n.Zone, n.Holder
	case *typed.Everywhere:
		f.name = n.Zone
	case *typed.Noun:
		f.name, f.more = n.Kind, n.InPlay
	case *typed.Qualified:
		f.describe(n.Adjective, n.Of)
	case *typed.Is:
		f.describe(n.Adjective, n.X)
	case *typed.Where:
		f.x, f.each, f.y = n.Of, n.Each, n.Test
	case *typed.IsKind:
		f.name, f.x = n.Kind, n.X
	case *typed.IsZone:
		f.name, f.x = n.Zone, n.X
	case *typed.During:
		f.name = n.Phase
	case *typed.Not:
		f.x = n.X
	case *typed.Negative:
		f.x = n.X
	case *typed.Binary:
		op, negated := positive(n.Op)
		f.name, f.negated, f.x, f.y = op, negated, n.X, n.Y
	case *typed.Convert:
		f.name, f.x = n.How, n.X
	case *typed.Call:
		f.name, f.rest, f.implicit = n.Def, n.Args, n.Implicit
	case *typed.Builtin:
		f.name, f.x, f.each, f.y, f.steady = n.Name, n.X, n.Each, n.Y, n.Name != typed.Random
	case *typed.Conditional:
		f.x, f.rest = n.Test, []typed.Expr{n.Then, n.Else}
	case *typed.Assign:
		f.name, f.steady = n.Op, false
	case *typed.Do:
		f.name, f.steady = n.Verb, false
	default:
		f.steady = false
	}
	return f
}

func (f *form) describe(a *typed.Adjective, subject typed.Expr) {
	f.name, f.more, f.x = a.Field, a.Value, subject
	if a.Def != nil {
		f.name, f.implicit = a.Def, a.Implicit
	}
}

// Same reports whether two expressions are written alike, but for the names that they declare,
// and have one value.
func Same(a, b typed.Expr) bool { return same(a, b, nil) }

type renaming [2]*typed.Local

func same(a, b typed.Expr, renamed []renaming) bool {
	if a == nil || b == nil || reflect.TypeOf(a) != reflect.TypeOf(b) {
		return a == b
	}
	f, g := formOf(a), formOf(b)
	return f.head == g.head && f.negated == g.negated && sameOperands(f, g, renamed)
}

func sameOperands(f, g form, renamed []renaming) bool {
	if !f.steady || f.local != g.local && !slices.Contains(renamed, renaming{f.local, g.local}) {
		return false
	}
	if f.each != nil {
		renamed = append(renamed, renaming{f.each, g.each})
	}
	alike := func(a, b typed.Expr) bool { return same(a, b, renamed) }
	if def, ok := f.name.(*typed.Func); ok && f.implicit != nil && g.implicit != nil {
		if isRead(def.Self) && !alike(f.implicit.Self, g.implicit.Self) ||
			isRead(def.You) && !alike(f.implicit.You, g.implicit.You) {
			return false
		}
	}
	return alike(f.x, g.x) && alike(f.y, g.y) && slices.EqualFunc(f.rest, g.rest, alike)
}

func isRead(local *typed.Local) bool { return local != nil && local.Used }

// Alike compares code but not its locals, so that `self` on two cards is alike. A nil block is an empty one.
func Alike(a, b typed.Node) bool {
	type part struct {
		head
		negated bool
	}
	parts := func(n typed.Node) (list []part) {
		code.Walk(n, func(n typed.Node) {
			if block, ok := n.(*typed.Block); !ok || len(block.Stmts) > 0 {
				f := formOf(n)
				list = append(list, part{f.head, f.negated})
			}
		})
		return list
	}
	return slices.Equal(parts(a), parts(b))
}

// Expand writes out the defs that an expression calls, as far as they are single expressions,
// and puts the given values in the place of locals.
func Expand(e typed.Expr, values map[*typed.Local]typed.Expr) typed.Expr {
	return (&expander{calls: 64}).expand(e, values) // defs can double an expression with each call
}

type expander struct{ calls int }

func (x *expander) expand(e typed.Expr, values map[*typed.Local]typed.Expr) typed.Expr {
	switch e := e.(type) {
	case nil, *typed.Const:
		return e
	case *typed.LocalRef:
		if values[e.Local] != nil {
			return values[e.Local]
		}
		return e
	}
	twin := x.copy(reflect.ValueOf(e), values).Interface().(typed.Expr)
	call, ok := twin.(*typed.Call)
	if !ok || x.calls == 0 || call.Def.Value == nil || slices.ContainsFunc(call.Args, isLarge) {
		return twin
	}
	x.calls--
	args := map[*typed.Local]typed.Expr{}
	if call.Implicit != nil {
		args[call.Def.Self], args[call.Def.You] = call.Implicit.Self, call.Implicit.You
	}
	for i, param := range call.Def.Params {
		args[param.Local] = call.Args[i]
	}
	return x.expand(call.Def.Value, args)
}

// copy expands the operands of a node. It reflects, so that it holds for whatever nodes there are.
func (x *expander) copy(node reflect.Value, values map[*typed.Local]typed.Expr) reflect.Value {
	twin := reflect.New(node.Type().Elem())
	twin.Elem().Set(node.Elem())
	for i := range twin.Elem().NumField() {
		field := twin.Elem().Field(i)
		if !field.CanSet() || field.IsZero() {
			continue
		}
		switch operand := field.Addr().Interface().(type) {
		case *typed.Expr:
			*operand = x.expand(*operand, values)
		case *[]typed.Expr:
			*operand = slices.Clone(*operand)
			for i, item := range *operand {
				(*operand)[i] = x.expand(item, values)
			}
		case **typed.Implicit, **typed.Adjective:
			field.Set(x.copy(field, values))
		}
	}
	return twin
}

func isLarge(e typed.Expr) bool {
	const large = 100
	size := 0
	return code.Has(e, func(typed.Node) bool { size++; return size > large })
}
