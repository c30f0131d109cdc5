package lower

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// block lowers a block; nil stays nil.
func (l code) block(b *typed.Block) *model.Node {
	if b == nil {
		return nil
	}
	result := node(model.Seq, b.Pos(), model.Void, make([]*model.Node, 0, len(b.Stmts))...)
	for _, s := range b.Stmts {
		if n := l.statement(s); n != nil {
			result.Args = append(result.Args, n)
		}
	}
	return result
}

// inline is a block, which may be nil, that `return` leaves.
func (l code) inline(at pos, result model.Type, b *typed.Block) *model.Node {
	return node(model.Inline, at, result, cmp.Or(l.block(b), seq(at)))
}

// statement is nil if nothing is left of it.
func (l code) statement(s typed.Node) *model.Node {
	at := s.Pos()
	switch s := s.(type) {
	case typed.Expr:
		return l.unplaced(s)
	case *typed.Block:
		return l.block(s)
	case *typed.Let:
		return l.let(s)
	case *typed.Assign:
		return l.withReprint(s.Target, l.assign(s))
	case *typed.If:
		test, then := l.expr(s.Test), l.block(s.Then)
		if s.Else == nil {
			return cond(test, then, seq(test.Pos))
		}
		return cond(test, then, l.statement(s.Else))
	case *typed.While:
		return node(model.While, at, model.Void, l.expr(s.Test), l.block(s.Body))
	case *typed.Repeat:
		return l.repeat(at, l.expr(s.Count), l.block(s.Body))
	case *typed.For:
		return l.forLoop(s)
	case *typed.Break:
		return node(model.Break, at, model.Void)
	case *typed.Continue:
		return node(model.Continue, at, model.Void)
	case *typed.Return:
		if s.Value == nil {
			return node(model.Return, at, model.Void)
		}
		return node(model.Return, at, model.Void, l.expr(s.Value))
	case *typed.Modes:
		return l.modes(s)
	case *typed.Say:
		say := l.template(s.Text)
		if s.Audience != nil {
			say.Int, say.Args = 1, append(say.Args, l.expr(s.Audience))
		}
		return say
	case *typed.Require:
		return mustHold(l.expr(s.Test))
	case *typed.Lasting:
		return l.lastingListener(s)
	case *typed.Queue:
		return l.queue(s)
	case *typed.Gets:
		return l.lastingChange(s)
	case *typed.Create:
		return l.create(s)
	case *typed.Native:
		return l.native(s)
	}
	panic(fmt.Sprintf("lower: %s: unexpected %T", diag.Where(at), s))
}

// let needs no code for a name of a constant or of a target.
func (l code) let(s *typed.Let) *model.Node {
	value := l.expr(s.Value)
	if s.Local.Target != nil {
		l.locals[s.Local] = value.Local
		return nil
	}
	if _, isConst := s.Value.(*typed.Const); isConst && value.Op == model.Const && !s.Local.Mutable {
		return nil
	}
	return let(l.declare(s.Local), value)
}

// assign evaluates the holder of what it changes only once.
func (l code) assign(s *typed.Assign) *model.Node {
	store := func(target *model.Node) *model.Node {
		return assign(target, l.binary(s.Op, s.Pos(), target, l.expr(s.Value)))
	}
	target := l.expr(s.Target)
	if len(target.Args) != 1 {
		return store(target)
	}
	return retype(l.share(target.Args[0], func(holder *model.Node) *model.Node {
		once := *target
		once.Args = []*model.Node{holder}
		if holder.Type.Is(bc.Object) {
			return when(isSome(holder), store(&once)) // acting on nothing does nothing
		}
		return store(&once)
	}), model.Void)
}

func (t *tables) repeat(at pos, count, body *model.Node) *model.Node {
	return loop(t.newLocal("", model.Int), collect(at, model.Int.As(bc.Range), number(at, 1), count), body)
}

func (l code) forLoop(s *typed.For) *model.Node {
	from, size, each := l.expr(s.In), l.expr(s.Size), l.declare(s.Each)
	if size == nil {
		return loop(each, from, l.block(s.Body))
	}
	subsets := node(model.Subsets, s.Pos(), model.Void, from, size, l.block(s.Body))
	subsets.Local = each
	return subsets
}

// create makes the last card first in an ordered zone, so that the first is on top.
func (l code) create(s *typed.Create) *model.Node {
	zone := l.expr(s.Zone)
	return l.share(zone, func(place *model.Node) *model.Node {
		stmts := seq(s.Pos())
		for _, card := range s.Cards {
			stmts.Args = append(stmts.Args, l.newCards(s, card, place))
		}
		if zone.Op == model.Place && zone.Zone.Ordered {
			slices.Reverse(stmts.Args)
		}
		return stmts
	})
}

func (l code) newCards(s *typed.Create, card typed.NewCard, place *model.Node) *model.Node {
	name := l.expr(card.Card)
	at, t := name.Pos, model.Of(bc.Object, name.Type.Kinds)
	made := apply("adopt", s.Pos(), t, apply("create", at, t, name, place), l.implicit(card.Owner, s.Pos()))
	if card.Label != nil {
		made = assign(get(at, l.label(card.Label)), made)
	}
	if s.Listed {
		isFull := not(apply("room", at, model.Bool, place))
		made = seq(at, when(isFull, l.fault(at, "there is no room for this card in its zone")), made)
	}
	if card.Count == 1 {
		return made
	}
	return l.repeat(s.Pos(), number(s.Pos(), card.Count), made)
}

// native gives an operation the parameters of the function that it stands in, and returns its result.
func (l code) native(s *typed.Native) *model.Node {
	at, f := s.Pos(), l.function(s.In)
	args := paramValues(f, at)
	switch s.Name {
	case "move":
		facings := s.In.Params[2].Type.Enum.Values
		down := slices.IndexFunc(facings, func(v *typed.EnumValue) bool { return v.Name.Text == "face_down" })
		isDown := compare(model.Eq, args[2], l.value(at, args[2].Type, facings[down]))
		return applyOn(s.Name, at, isDown, args[0], args[1])
	case "run_phase":
		return node(model.RunPhase, at, model.Void, args...)
	case "check_state":
		return node(model.CheckState, at, model.Void)
	}
	n := applyWith(s.Name, l.routineOf(s.In), at, f.Result, args...)
	if s.Name == "create" {
		n = apply("adopt", at, f.Result, n, ref(at, f.You))
	}
	if f.Result == model.Void {
		return n
	}
	return node(model.Return, at, model.Void, n)
}
