package format

import (
	"reflect"

	"github.com/fuda/fuda/dsl/internal/syntax"
)

// role is what only the parser knows of a token.
type role uint8

const (
	negation role = 1 << iota // the minus of `draw -1`, not of `n - 1`
	item                      // starts a member or an enum's value, which a comma can end
	declared                  // the name before a list of parameters
	keyword                   // a word that is a keyword only here, before a value
)

// roles are by offset.
type roles map[int]role

func rolesIn(tree *syntax.File) roles {
	found := roles{}
	found.walk(reflect.ValueOf(tree))
	return found
}

func (r roles) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			r.walk(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i))
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[syntax.Pos]() {
			return
		}
		r.note(v)
		for i := range v.NumField() {
			r.walk(v.Field(i))
		}
	}
}

func (r roles) note(v reflect.Value) {
	switch node := v.Addr().Interface().(type) {
	case *syntax.Expr:
		if node.Kind == syntax.Unary && node.Text == "-" {
			r[node.OpPos.Offset] |= negation
		}
	case *syntax.Member:
		r[node.Pos.Offset] |= item
	case *syntax.WhenHead:
		r[node.Pos.Offset] |= keyword
	case *syntax.Enum:
		for _, value := range node.Values {
			r[value.Name.Pos.Offset] |= item
		}
	case *syntax.Def:
		r[node.Name.Pos.Offset] |= declared
	case *syntax.Keyword:
		r[node.Name.Pos.Offset] |= declared
	case *syntax.Stmt:
		if node.Require != nil || node.Repeat != nil {
			r[node.Pos.Offset] |= keyword
		}
	case *syntax.Step:
		if node.Expect != nil {
			r[node.Pos.Offset] |= keyword
		}
	}
}
