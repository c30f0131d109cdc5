package lint

import (
	"reflect"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

var idleOverride = Check{
	Code: "idle-override",
	Doc: `An override that changes nothing: it repeats what it replaces word for word, or only says 'original'.

One that stands under a 'rule' is left alone, since it gives that rule a place in the log.`,
	Run: func(p *Pass) {
		for _, o := range p.Overrides {
			if len(o.Decl.Rules) > 0 || !isIdle(o.Decl, o.Original) || rebinds(p, o) {
				p.Clear(o.Decl.Pos)
				continue
			}
			warning := p.Warnf(o.Decl.Pos, "this override of '%s' changes nothing; remove it", o.Name)
			warning.Related = []diag.Note{{Pos: o.Original.Pos, Message: "it replaces this"}}
			warning.Fix = p.Source.deletion("remove the override", o.Decl.Pos)
		}
	},
}

const originalWord = "original"

func isIdle(decl, original *syntax.Decl) bool {
	a, b := *decl, *original
	a.Override, a.Private, a.Rules = b.Override, b.Private, b.Rules
	switch {
	case a.Def != nil && a.Def.Value != nil && a.Def.Value.Kind == syntax.Ident && a.Def.Value.Text == originalWord:
		return true
	case a.Phase != nil && onlyOriginal(a.Phase.Body):
		return sameSyntax(&a.Phase.Term, &b.Phase.Term) && a.Phase.Before == nil && a.Phase.After == nil && b.Phase.Before == nil && b.Phase.After == nil
	case a.Effect != nil && onlyOriginal(a.Effect.Body):
		return a.Effect.Then == nil && sameSyntax(&a.Effect.Header, &b.Effect.Header)
	case a.Event != nil && onlyOriginal(a.Event.Body):
		return a.Event.Then == nil && sameSyntax(&a.Event.Header, &b.Event.Header)
	}
	return sameSyntax(&a, &b) && !usesWord(decl, func(word string) bool { return word == originalWord })
}

func onlyOriginal(b *syntax.Block) bool {
	return b != nil && len(b.Stmts) == 1 && b.Stmts[0].Simple != nil && b.Stmts[0].Simple.Head.Phrase != nil &&
		b.Stmts[0].Simple.Head.Phrase.Verb.Text == originalWord
}

// rebinds reports whether the same words mean something else where the override stands.
func rebinds(p *Pass, o *typed.Override) bool {
	return usesWord(o.Decl, func(word string) bool { return word != o.Name && p.Rebound[word] })
}

func usesWord(decl *syntax.Decl, is func(string) bool) (found bool) {
	inspect(decl, func(node any) bool {
		switch n := node.(type) {
		case *syntax.Expr:
			found = found || is(n.Text)
		case *syntax.Name:
			found = found || is(n.Text)
		}
		return !found
	})
	return found
}

func sameSyntax[Node any](a, b *Node) bool {
	var same func(a, b reflect.Value) bool
	same = func(a, b reflect.Value) bool {
		var size int
		var part func(reflect.Value, int) reflect.Value
		switch {
		case a.Type() == posType:
			return true
		case a.Kind() == reflect.Pointer:
			return a.IsNil() == b.IsNil() && (a.IsNil() || same(a.Elem(), b.Elem()))
		case a.Kind() == reflect.Struct:
			size, part = a.NumField(), reflect.Value.Field
		case a.Kind() == reflect.Slice && a.Len() == b.Len():
			size, part = a.Len(), reflect.Value.Index
		default:
			return a.Kind() != reflect.Slice && a.Equal(b)
		}
		for i := range size {
			if !same(part(a, i), part(b, i)) {
				return false
			}
		}
		return true
	}
	return same(reflect.ValueOf(a), reflect.ValueOf(b))
}
