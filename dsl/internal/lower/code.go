package lower

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// code lowers the code of one declaration. It is passed by value, so a change lasts for the code
// inside and no further.
type code struct {
	*tables
	locals    map[*typed.Local]*model.Local
	arguments []*model.Local // inside a keyword, those of one instance of it
	targets   *targets       // of the nearest ability that is announced
	paying    bool           // inside a cost, where what cannot be done fails the payment
	telling   bool           // inside a test that `why not` may put into words
}

func (t *tables) newCode() code { return code{tables: t, locals: map[*typed.Local]*model.Local{}} }

// newLocal numbers locals in the order in which they are made, which closures rely on.
func (t *tables) newLocal(name string, of model.Type) *model.Local {
	t.lastLocal++
	return &model.Local{ID: t.lastLocal, Name: name, Type: of}
}

func (t *tables) variable(of model.Type) *model.Local {
	local := t.newLocal("", of)
	local.Mutable = true
	return local
}

// declare starts a local's scope; nil stays nil. Code that is lowered twice declares its locals twice.
func (l code) declare(local *typed.Local) *model.Local {
	if local == nil {
		return nil
	}
	lowered := l.newLocal(local.Name, l.typeOf(local.Type))
	lowered.Mutable, l.locals[local] = local.Mutable, lowered
	return lowered
}

func (l code) local(local *typed.Local) *model.Local {
	if own := l.locals[local]; own != nil {
		return own
	}
	return l.params[local]
}

// implicit is the value of self or you for handing on, or none.
func (l code) implicit(value typed.Expr, at pos) *model.Node {
	if value == nil {
		return none(at)
	}
	return startingAt(l.unplaced(value), at)
}

// invocation adds self and you to a function's arguments. A def gets only those that it uses, so
// that a closure need not keep the others.
func (l code) invocation(op model.Op, at pos, f *typed.Func, args []*model.Node, from *typed.Implicit) *model.Node {
	n := &model.Node{Op: op, Pos: at, Type: model.Bool, Func: l.function(f)}
	if op == model.Do || op == model.Call {
		n.Type = n.Func.Result
	}
	hand := func(to *typed.Local, value typed.Expr) *model.Node {
		if _, isLocal := value.(*typed.LocalRef); to == nil || isLocal && op == model.Call && !to.Used {
			return none(at)
		}
		return l.implicit(value, at)
	}
	n.Args = append(append(make([]*model.Node, 0, len(args)+2), args...), hand(f.Self, from.Self), hand(f.You, from.You))
	return n
}

// share evaluates a value once, for code that uses it several times.
func (t *tables) share(value *model.Node, use func(*model.Node) *model.Node) *model.Node {
	if value.Op == model.Const || value.Op == model.LocalRef && !value.Local.Mutable {
		return use(value)
	}
	local := t.newLocal("", value.Type)
	return yielding(value.Pos, let(local, value), use(ref(value.Pos, local)))
}

// gather is the set or list of a value for each member of a collection.
func (t *tables) gather(collection *model.Node, each *model.Local, value *model.Node, shape bc.Shape) *model.Node {
	at, result := collection.Pos, t.variable(value.Type.As(shape))
	add := applyOn("append", at, ref(at, result), value)
	if shape == bc.Set {
		add = assign(ref(at, result), combine(model.Union, ref(at, result), collect(at, result.Type, value)))
	}
	return yielding(at, let(result, constant(at, result.Type, 0)), loop(each, collection, add), ref(at, result))
}

// reshape makes a set or a list of one value, or of the members of a collection.
func (t *tables) reshape(n *model.Node, shape bc.Shape) *model.Node {
	result := n.Type.As(shape)
	switch from := n.Type.Shape; {
	case from == shape:
		return n
	case from == bc.One:
		return collect(n.Pos, result, n)
	case n.Op == model.Collect && from == bc.List:
		return collect(n.Pos, result, n.Args...)
	case n.Op == model.Collect && from == bc.Range && allConstant(n.Args) && n.Args[1].Int-n.Args[0].Int <= bc.MaxSmallSet:
		var members []*model.Node
		for i := n.Args[0].Int; i <= n.Args[1].Int; i++ {
			members = append(members, number(n.Pos, i))
		}
		return collect(n.Pos, result, members...)
	}
	each := t.newLocal("it", n.Type.Member())
	return t.gather(n, each, ref(n.Pos, each), shape)
}
