package types

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// context is where a piece of code stands. It is passed by value, so a change lasts for the
// code inside and no further.
type context struct {
	*game
	entry    *resolve.Entry
	scope    *resolve.Scope
	locals   *binding
	implicit *typed.Implicit // self and you, as locals has them

	// pure says why nothing may change here, or is empty.
	pure      string
	result    *typed.Type    // nil where there is nothing to return from
	targets   *targets       // where `target` is collected; nil where it is not allowed
	advance   *typed.Ability // whose choices in advance can be read here, or nil
	copied    *binding       // the locals of which this code has only copies
	placing   *placing       // set where a deck or a position is being listed
	expanding *expansion     // set inside a verb that is being written out
	defs      int            // how many are waiting for this code to be checked
	inLoop    bool
	paying    bool

	anywhere    bool // a kind selects its cards in all zones, not only in play
	anyonesZone bool // a bare zone name may stand for every player's
}

var nobody = &typed.Implicit{}

func (g *game) contextOf(e *resolve.Entry) context {
	return context{game: g, entry: e, scope: e.Scope, implicit: nobody}
}

// waitingFor is the context of a declaration that has to be checked before this code can go on.
func (x context) waitingFor(e *resolve.Entry) context {
	other := x.contextOf(e)
	other.defs = x.defs
	return other
}

// visiting is the context of code that another declaration has written out here, with this self and you.
func (x context) visiting(e *resolve.Entry) context {
	other := x.waitingFor(e)
	other.pure, other.paying, other.expanding = x.pure, x.paying, x.expanding
	for _, name := range implicitNames {
		if b := x.locals.find(name); b != nil {
			other = other.with(binding{name: name, value: b.value, deferred: b.deferred})
		}
	}
	return other
}

func (x context) find(name string, spaces ...resolve.Space) *object {
	return x.of(x.scope.Find(name, spaces...))
}

func (x context) purely(why string) context {
	x.pure = cmp.Or(x.pure, why)
	return x
}

// mayAct reports whether the game can be changed here, and is an error if not.
func (x context) mayAct(at pos, what string) bool {
	if x.pure != "" {
		x.errorf(at, "impure", "%s cannot be part of %s, which only looks at the game", what, x.pure)
	}
	return x.pure == ""
}

// binding is a local name, in a chain that ends with nil.
type binding struct {
	outer  *binding
	name   string
	origin typed.Site // where the name is declared, if anyone has
	// value is copied for each use, unless the name is deferred.
	value    typed.Expr
	deferred *deferred
	// isColumn marks an argument of an event whose rows are being replaced together.
	isColumn bool
}

// deferred is an expression that is checked anew wherever its name is used, as if where it was
// written: the argument for a selector, or a value in a scenario's cases.
type deferred struct {
	expr       *syntax.Expr
	written    context
	isSelector bool
}

func (b *binding) find(name string) *binding {
	for ; b != nil && b.name != name; b = b.outer {
	}
	return b
}

// has reports whether some name in the chain, even a hidden one, stands for a local.
func (b *binding) has(local *typed.Local) bool {
	for ; b != nil; b = b.outer {
		if localIn(b.value) == local {
			return true
		}
	}
	return false
}

func (b *binding) names() (names []string) {
	for ; b != nil; b = b.outer {
		names = append(names, b.name)
	}
	return names
}

func (x context) isLocal(name string) bool { return x.locals.find(name) != nil }

func (x context) with(b binding) context {
	b.outer, x.locals = x.locals, &b
	switch b.name {
	case "self":
		x.implicit = &typed.Implicit{Self: ifIs(b.value, bc.Object), You: x.implicit.You}
	case "you":
		x.implicit = &typed.Implicit{Self: x.implicit.Self, You: ifIs(b.value, bc.Player)}
	}
	return x
}

func ifIs(e typed.Expr, base bc.Base) typed.Expr {
	if e.Type().Is(base) {
		return e
	}
	return nil
}

// withName binds a name that the author has declared.
func (x context) withName(name syntax.Name, value typed.Expr) context {
	x.noteLocal(name, value.Type())
	return x.with(binding{name: name.Text, origin: typed.At(name.Pos), value: value})
}

// bind adds locals under their own names; nil ones are skipped.
func (x context) bind(locals ...*typed.Local) context {
	for _, local := range locals {
		if local != nil {
			x = x.with(binding{name: local.Name, origin: local.Site, value: ref(local.Pos(), local)})
		}
	}
	return x
}

// use is what a local name means at a place.
func (x context) use(b *binding, at pos) typed.Expr {
	if d := b.deferred; d != nil && d.isSelector {
		written := d.written
		written.anywhere, written.pure = x.anywhere, x.purely("a selector").pure
		return written.value(d.expr, b.value.Type())
	} else if d != nil {
		return movedTo(d.written.expr(d.expr, typed.VoidType), at)
	}
	switch value := b.value.(type) {
	case *typed.LocalRef:
		value.Local.Used = true
		return movedTo(new(*value), at)
	case *typed.Const:
		fixed := new(*value)
		if value.From != nil {
			fixed.From = x.use(&binding{value: value.From}, at)
		}
		return movedTo(fixed, at)
	case *typed.KeywordArg:
		return movedTo(new(*value), at)
	case *typed.Label:
		return movedTo(new(*value), at)
	}
	return bad(at)
}

func newLocal(name string, t typed.Type) *typed.Local { return &typed.Local{Name: name, Type: t} }

func newYou() *typed.Local { return newLocal("you", typed.PlayerType) }

// namedLocal is newLocal, for a name that the author has declared.
func (g *game) namedLocal(name syntax.Name, t typed.Type) *typed.Local {
	g.noteLocal(name, t)
	return &typed.Local{Site: typed.At(name.Pos), Name: name.Text, Type: t}
}

func ref(at pos, local *typed.Local) *typed.LocalRef {
	return &typed.LocalRef{Head: typed.Typed(at, local.Type), Local: local}
}

// localIn is the local that an expression names, or nil.
func localIn(e typed.Node) *typed.Local {
	if ref, ok := e.(*typed.LocalRef); ok {
		return ref.Local
	}
	return nil
}
