package types

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Settings has values for a game's parameters. Those that it lacks are at their defaults.
type Settings map[*typed.Field]typed.Value

// SettingsOf reads the values that a running game has.
func SettingsOf(game *typed.Program, numbers bc.Settings) Settings {
	s := Settings{}
	for _, field := range game.Fields {
		members, given := numbers[field.Name.Text]
		if field.Sort != typed.Parameter || !given {
			continue
		}
		var items typed.List
		for _, n := range members {
			items = append(items, valueNumbered(game, field.Type, n))
		}
		switch {
		case items == nil:
			s[field] = nil
		case field.Type.Shape == bc.List:
			s[field] = items
		default:
			s[field] = items[0]
		}
	}
	return s
}

func valueNumbered(game *typed.Program, t typed.Type, n int64) typed.Value {
	switch {
	case t.Base == bc.Int:
		return typed.Int(n)
	case t.Base == bc.Bool:
		return typed.Bool(n != 0)
	case n == 0:
		return nil
	case t.Base == bc.Enum:
		return t.Enum.Values[n-1]
	}
	return game.Cards[n-1]
}

// UnderDefaults works out a printed value as if each parameter were a constant, at its default. It is false
// for what only the machine can work out, such as a loop over a list.
func UnderDefaults(e typed.Expr) (value typed.Value, known bool) { return Settings{}.Value(e) }

// Value is like UnderDefaults, with these settings.
func (s Settings) Value(e typed.Expr) (value typed.Value, known bool) {
	fixed, known := s.settled(e).(*typed.Const)
	if !known {
		return nil, false
	}
	return fixed.Value, true
}

func (s Settings) settled(e typed.Expr) typed.Expr {
	switch e := e.(type) {
	case *typed.Get:
		if value, given := s[e.Field]; given {
			return folded(e, value)
		} else if e.Field.Sort == typed.Parameter && e.Field.Default != nil {
			return e.Field.Default
		} else if e.Field.Sort == typed.Parameter {
			return folded(e, nil)
		}
	case *typed.Negative:
		return negative(e.Pos(), s.settled(e.X))
	case *typed.Not:
		return not(s.settled(e.X))
	case *typed.Conditional:
		return conditional(s.settled(e.Test), s.settled(e.Then), s.settled(e.Else))
	case *typed.Binary:
		return s.settledBinary(e, s.settled(e.X), s.settled(e.Y))
	case *typed.ListOf:
		var items typed.List
		for _, item := range e.Items {
			value, known := s.Value(item)
			if !known {
				return e
			}
			items = append(items, value)
		}
		return folded(e, items)
	case *typed.Item:
		list, _ := valueOf(s.settled(e.List)).(typed.List)
		if i := ordinalOf(s.settled(e.Index)); i >= 1 && i <= int64(len(list)) {
			return folded(e, list[i-1])
		}
	case *typed.Builtin:
		return s.settledBuiltin(e)
	}
	return e
}

func (s Settings) settledBinary(e *typed.Binary, x, y typed.Expr) typed.Expr {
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

func (s Settings) settledBuiltin(e *typed.Builtin) typed.Expr {
	x := s.settled(e.X)
	list, isList := valueOf(x).(typed.List)
	switch {
	case e.Name == typed.Number && isSimple(x):
		return folded(e, typed.Int(ordinalOf(x)))
	case e.Name == typed.Count && e.Y == nil && isList:
		return folded(e, typed.Int(len(list)))
	case e.Each != nil || e.Y == nil:
		return e
	}
	switch y := s.settled(e.Y); {
	case e.Name == typed.Min && isSimple(x, y):
		return folded(e, typed.Int(min(ordinalOf(x), ordinalOf(y))))
	case e.Name == typed.Max && isSimple(x, y):
		return folded(e, typed.Int(max(ordinalOf(x), ordinalOf(y))))
	}
	return e
}
