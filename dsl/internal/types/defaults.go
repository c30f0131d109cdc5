package types

import "github.com/fuda/fuda/dsl/internal/typed"

// UnderDefaults works out a printed value as if each parameter were a constant, at its default. It is false
// for what only the machine can work out, such as a loop over a list.
func UnderDefaults(e typed.Expr) (value typed.Value, known bool) {
	fixed, known := withDefaults(e).(*typed.Const)
	if !known {
		return nil, false
	}
	return fixed.Value, true
}

func withDefaults(e typed.Expr) typed.Expr {
	switch e := e.(type) {
	case *typed.Get:
		if e.Field.Sort == typed.Parameter && e.Field.Default != nil {
			return e.Field.Default
		} else if e.Field.Sort == typed.Parameter {
			return folded(e, nil)
		}
	case *typed.Negative:
		return negative(e.Pos(), withDefaults(e.X))
	case *typed.Not:
		return not(withDefaults(e.X))
	case *typed.Conditional:
		return conditional(withDefaults(e.Test), withDefaults(e.Then), withDefaults(e.Else))
	case *typed.Binary:
		return binaryWithDefaults(e, withDefaults(e.X), withDefaults(e.Y))
	case *typed.ListOf:
		var items typed.List
		for _, item := range e.Items {
			value, known := UnderDefaults(item)
			if !known {
				return e
			}
			items = append(items, value)
		}
		return folded(e, items)
	case *typed.Item:
		list, _ := valueOf(withDefaults(e.List)).(typed.List)
		if i := ordinalOf(withDefaults(e.Index)); i >= 1 && i <= int64(len(list)) {
			return folded(e, list[i-1])
		}
	case *typed.Builtin:
		return builtinWithDefaults(e)
	}
	return e
}

func binaryWithDefaults(e *typed.Binary, x, y typed.Expr) typed.Expr {
	switch e.Op {
	case typed.Add, typed.Sub, typed.Mul, typed.Div, typed.Mod:
		if n, ok := calculated(e.Op, ordinalOf(x), ordinalOf(y)); ok && isSimple(x, y) {
			return folded(e, typed.Int(n))
		}
	case typed.Eq, typed.Ne, typed.Lt, typed.Le, typed.Gt, typed.Ge:
		return compare(e.Op, x, y)
	case typed.And, typed.Or:
		return logical(e.Op, x, y)
	}
	return e
}

func builtinWithDefaults(e *typed.Builtin) typed.Expr {
	x := withDefaults(e.X)
	list, isList := valueOf(x).(typed.List)
	switch {
	case e.Name == typed.Number && isSimple(x):
		return folded(e, typed.Int(ordinalOf(x)))
	case e.Name == typed.Count && e.Y == nil && isList:
		return folded(e, typed.Int(len(list)))
	case e.Each != nil || e.Y == nil:
		return e
	}
	switch y := withDefaults(e.Y); {
	case e.Name == typed.Min && isSimple(x, y):
		return folded(e, typed.Int(min(ordinalOf(x), ordinalOf(y))))
	case e.Name == typed.Max && isSimple(x, y):
		return folded(e, typed.Int(max(ordinalOf(x), ordinalOf(y))))
	}
	return e
}
