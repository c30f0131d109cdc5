package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// context is where a piece of code stands. It is passed by value, so a change lasts for the
// code inside and no further.
type context struct {
	*checker
	entry *entry
	scope *scope
	names *binding

	// pure says why nothing may change here, or is empty.
	pure    string
	result  *model.Type
	targets *targets // where `target` is collected; nil where it is not allowed
	inLoop  bool
	paying  bool
	placing *placing // set where a deck or a position is being listed

	anywhere    bool // a kind selects its cards in all zones, not only in play
	anyonesZone bool // a bare zone name may stand for every player's
}

// binding is a local name, in a chain that ends with nil.
type binding struct {
	outer *binding
	name  string
	value *model.Node
	// origin is where the name is declared. It is nil without an index, and for self, you and it.
	origin *syntax.Name
	// A selector parameter is checked anew at each use, where its argument was written.
	selector *syntax.Expr
	written  *context
	// A column is an argument of an event whose rows are being replaced together.
	column *model.Node
}

func (c *checker) contextOf(e *entry) context { return context{checker: c, entry: e, scope: e.scope} }

func (x context) fail(at pos, code, format string, args ...any) *model.Node {
	x.errorf(at, code, format, args...)
	return invalid(at)
}

func (x context) with(name string, value *model.Node) context {
	return x.withOrigin(name, nil, value)
}

// withName is with, for a name that the author has declared.
func (x context) withName(name syntax.Name, value *model.Node) context {
	return x.withOrigin(name.Text, x.noteLocal(name, value.Type), value)
}

func (x context) withOrigin(name string, origin *syntax.Name, value *model.Node) context {
	x.names = &binding{outer: x.names, name: name, value: value, origin: origin}
	return x
}

// bind adds locals under their own names; nil ones are skipped.
func (x context) bind(locals ...*model.Local) context {
	for _, local := range locals {
		if local != nil {
			x = x.withOrigin(local.Name, x.origins[local], ref(pos{}, local))
		}
	}
	return x
}

func (x context) local(name string) *binding {
	for b := x.names; b != nil; b = b.outer {
		if b.name == name {
			return b
		}
	}
	return nil
}

func (x context) localNames() (names []string) {
	for b := x.names; b != nil; b = b.outer {
		names = append(names, b.name)
	}
	return names
}

func (x context) purely(why string) context {
	if x.pure == "" {
		x.pure = why
	}
	return x
}

// mayAct reports whether the game can be changed here, and is an error if not.
func (x context) mayAct(at pos, what string) bool {
	if x.pure != "" {
		x.errorf(at, "impure", "%s cannot be part of %s, which only looks at the game", what, x.pure)
	}
	return x.pure == ""
}

// narrowed is x where a condition is known to hold: `c is unit` makes c a unit.
func (x context) narrowed(test *model.Node) context {
	switch {
	case test == nil:
	case test.Op == model.And:
		return x.narrowed(test.Args[0]).narrowed(test.Args[1])
	case test.Op == model.IsKind:
		return x.narrow(test.Args[0], uint64(test.Int))
	case test.Op == model.Member && test.Args[0].Type.Is(bc.Object):
		return x.narrow(test.Args[0], test.Args[1].Type.Kinds)
	}
	return x
}

func (x context) narrow(value *model.Node, kinds uint64) context {
	if value.Op != model.LocalRef || value.Local.Mutable {
		return x
	}
	for b := x.names; b != nil; b = b.outer {
		if v := b.value; v != nil && v.Op == model.LocalRef && v.Local == value.Local && x.local(b.name) == b && v.Type.Kinds&kinds != 0 {
			x = x.withOrigin(b.name, b.origin, retype(v, model.Of(bc.Object, v.Type.Kinds&kinds)))
		}
	}
	return x
}

// `self` and `you` are handed from caller to callee without being written. A handover
// records one such step, so that a function which needs one can be refused where there is none.
type handover struct {
	callee   *model.Func
	to, from *model.Local
	arg      *model.Node // nil for a lasting effect's
	isPure   bool        // so the argument is dropped if it is not needed
}

var implicitNames = []string{"self", "you"}

// implicit is the value of self or you for handing on, or none.
func (x context) implicit(name string, at pos) *model.Node {
	want := model.Player.Base
	if name == "self" {
		want = bc.Object
	}
	if b := x.local(name); b != nil && b.value != nil && b.value.Type.Is(want) {
		return usedAt(b.value, at)
	}
	return none(at)
}

// invocation adds self and you to a function's arguments.
func (x context) invocation(op model.Op, at pos, t model.Type, f *model.Func, args []*model.Node) *model.Node {
	n := &model.Node{Op: op, Pos: at, Type: t, Func: f, Args: append(make([]*model.Node, 0, len(args)+len(implicitNames)), args...)}
	for i, param := range []*model.Local{f.Self, f.You} {
		if param == nil {
			n.Args = append(n.Args, none(at))
			continue
		}
		value := x.implicit(implicitNames[i], at)
		if value.Op == model.LocalRef || value.Type.Loose == model.None {
			x.handovers = append(x.handovers, handover{callee: f, to: param, from: value.Local, arg: value, isPure: op == model.Call})
		}
		n.Args = append(n.Args, value)
	}
	return n
}

func (c *checker) checkHandovers() {
	for changed := true; changed; {
		changed = false
		for _, h := range c.handovers {
			if c.needed[h.to] && h.from != nil && !c.needed[h.from] {
				c.needed[h.from], changed = true, true
			}
		}
	}
	for _, h := range c.handovers {
		if c.needed[h.to] && h.from == nil {
			c.errorf(h.arg.Pos, "no-subject", "'%s' uses '%s', but %s", h.callee.Name, h.to.Name, missing(h.to.Name))
		}
		if !c.needed[h.to] && h.isPure {
			*h.arg = *none(h.arg.Pos)
		}
	}
	for _, a := range c.program.Abilities[1:] {
		a.ReadsSelf = c.needed[a.Self]
	}
}

func missing(name string) string {
	if name == "you" {
		return "no player is 'you' here; name the player, or write 'let you = ...' first"
	}
	return "no card is 'self' here; name the card, or write 'let self = ...' first"
}

// you is the player on whose behalf the code runs.
func (x context) you(at pos) *model.Node {
	return x.typed(&syntax.Expr{Pos: at, OpPos: at, Kind: syntax.Ident, Text: "you"}, model.Player)
}
