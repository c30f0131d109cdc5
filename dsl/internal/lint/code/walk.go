package code

import "github.com/fuda/fuda/dsl/internal/typed"

// Inspect is typed.Inspect for the code that runs as part of n. It leaves out the abilities that
// statements leave behind, and what constants were folded from.
func Inspect(n typed.Node, visit func(typed.Node) bool) {
	typed.Inspect(n, func(n typed.Node) bool {
		switch n.(type) {
		case *typed.Const, *typed.Lasting, *typed.Queue:
			visit(n)
			return false
		}
		return visit(n)
	})
}

// Walk visits all that Inspect finds.
func Walk(n typed.Node, visit func(typed.Node)) {
	Inspect(n, func(n typed.Node) bool {
		visit(n)
		return true
	})
}

// Has reports whether anything that Inspect finds passes a test.
func Has(n typed.Node, test func(typed.Node) bool) (found bool) {
	Inspect(n, func(n typed.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// Reach visits some code and all that it can call, each function once.
func Reach(visit func(typed.Node), roots ...typed.Node) {
	seen := map[*typed.Func]bool{}
	var follow func(typed.Node)
	enter := func(f *typed.Func) {
		if f != nil && !seen[f] {
			seen[f] = true
			for part := range f.Parts() {
				Walk(part, follow)
			}
		}
	}
	follow = func(n typed.Node) {
		visit(n)
		enter(Callee(n))
		if ask, ok := n.(*typed.Ask); ok {
			for _, action := range ask.Menu.Actions {
				enter(action)
			}
		}
	}
	for _, root := range roots {
		Walk(root, follow)
	}
}

// Callee is the function that a node runs or tests, or nil. A verb that is written out in place is none.
func Callee(n typed.Node) *typed.Func {
	switch n := n.(type) {
	case *typed.Call:
		return n.Def
	case *typed.Adjective:
		return n.Def
	case *typed.Can:
		return n.Verb
	case *typed.Original:
		return n.Verb
	case *typed.Do:
		if n.Expansion == nil {
			return n.Verb
		}
	}
	return nil
}

// LeftBehind is the ability that a statement makes, or nil.
func LeftBehind(n typed.Node) *typed.Ability {
	switch n := n.(type) {
	case *typed.Lasting:
		return n.Ability
	case *typed.Queue:
		return n.Ability
	}
	return nil
}

// FieldRead is the field that a node reads, or nil.
func FieldRead(n typed.Node) *typed.Field {
	switch n := n.(type) {
	case *typed.Get:
		return n.Field
	case *typed.Adjective:
		return n.Field
	case *typed.KeywordArg:
		return n.Param
	}
	return nil
}

// Assigned is the variable or the local that a statement sets, whole or in part. Both are nil for any other node.
func Assigned(n typed.Node) (*typed.Get, *typed.Local) {
	assign, ok := n.(*typed.Assign)
	if !ok {
		return nil, nil
	}
	target := assign.Target
	if item, ok := target.(*typed.Item); ok {
		target = item.List
	}
	switch target := target.(type) {
	case *typed.Get:
		return target, nil
	case *typed.LocalRef:
		return nil, target.Local
	case *typed.Cell:
		return nil, target.Binding
	}
	return nil, nil
}

// Bare is a value without its conversion to a set or a list.
func Bare(e typed.Expr) typed.Expr {
	if c, ok := e.(*typed.Convert); ok && c.How == typed.Reshape {
		return Bare(c.X)
	}
	return e
}

// LocalIn is the local that e is, alone or as a collection; or nil.
func LocalIn(e typed.Expr) *typed.Local {
	if ref, ok := Bare(e).(*typed.LocalRef); ok {
		return ref.Local
	}
	return nil
}

// Mentions reports whether some code reads a local.
func Mentions(n typed.Node, local *typed.Local) bool {
	return Has(n, func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.LocalRef:
			return n.Local == local
		case *typed.Cell:
			return n.Binding == local
		}
		return false
	})
}

// Conjuncts lists the conditions that e joins with `and`.
func Conjuncts(e typed.Expr) []typed.Expr {
	if and, ok := e.(*typed.Binary); ok && and.Op == typed.And {
		return append(Conjuncts(and.X), Conjuncts(and.Y)...)
	}
	return []typed.Expr{e}
}

// ZoneNamed is the declared zone that an expression is one of, if it says so itself; or nil.
func ZoneNamed(e typed.Expr) *typed.Zone {
	switch e := e.(type) {
	case *typed.Place:
		return e.Zone
	case *typed.OwnersZone:
		return e.Zone
	}
	return nil
}

// IsNative reports whether a node hands over to the operation of a name.
func IsNative(n typed.Node, name string) bool {
	native, ok := n.(*typed.Native)
	return ok && native.Name == name
}
