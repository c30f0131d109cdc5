package types

import (
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// skipsNone reports whether a checked verb does nothing when its own argument is none. That is so
// of a card, unless the verb reads as if it handles none: it tests for it, or has it as the default.
// A parameter with `each` is left out, since a card that is not there is never one of its cards.
func skipsNone(verb *object, cards bc.Bits) bool {
	f := verb.fn
	if len(f.Params) == 0 || f.Subject == 0 {
		return false
	}
	own, fallback := f.Params[0], verb.defaults[0]
	if own.Preposition != "" || !own.Type.Is(bc.Object) || !own.Type.Kinds.Meets(cards) {
		return false
	}
	return (fallback == nil || fallback.Kind != syntax.Word) && !testsForNone(f)
}

// testsForNone looks at a verb's own code, with the originals that it runs.
func testsForNone(f *typed.Func) bool {
	isOwn := func(e typed.Expr) bool { return localIn(e) == f.Params[0].Local }
	isNone := func(e typed.Expr) bool { return isConst(e) && valueOf(e) == nil }
	test := func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.Original:
			return n.Verb != nil && len(n.Verb.Params) > 0 && testsForNone(n.Verb)
		case *typed.Binary:
			if n.Op == typed.Otherwise {
				return isOwn(n.X)
			}
			return (n.Op == typed.Eq || n.Op == typed.Ne) && (isOwn(n.X) && isNone(n.Y) || isNone(n.X) && isOwn(n.Y))
		}
		return false
	}
	for part := range f.Parts() {
		if typed.Has(part, test) {
			return true
		}
	}
	return false
}
