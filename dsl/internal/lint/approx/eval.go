package approx

import (
	"math/bits"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Scope says how much an answer may rest on.
type Scope uint8

// The scopes.
const (
	// AsWritten does not look into defs, which a variant may override.
	AsWritten Scope = iota
	// AnyCards holds whatever cards are added to the game.
	AnyCards
	// TheseCards holds for the cards that the game has.
	TheseCards
)

const (
	budget       = 20_000 // steps for one question
	maxDepth     = 24     // of calls
	maxRecursion = 4
)

// Judge answers questions about code. A local that it has not been told of can be anything.
type Judge struct {
	world *World
	scope Scope

	locals []binding
	frame  int // where the locals of the running function start
	facts  []fact
	calls  []*model.Func
	steps  int

	// subject is the card whose membership of collections is followed, or nil.
	subject *model.Definition
	run
}

type binding struct {
	local *model.Local
	value Value
}

// Judge starts with no locals.
func (w *World) Judge(scope Scope) *Judge { return &Judge{world: w, scope: scope} }

// Reset forgets all locals and assumptions.
func (j *Judge) Reset() *Judge {
	j.locals, j.facts = j.locals[:0], j.facts[:0]
	return j
}

// Bind gives a local its value. The local may be nil.
func (j *Judge) Bind(local *model.Local, v Value) {
	if b := j.find(local); b != nil {
		b.value = v
	} else if local != nil {
		j.locals = append(j.locals, binding{local, v})
	}
}

func (j *Judge) find(local *model.Local) *binding {
	for i := len(j.locals) - 1; i >= j.frame; i-- {
		if j.locals[i].local == local {
			return &j.locals[i]
		}
	}
	return nil
}

// Value is what an expression can be; nil is a condition that holds.
func (j *Judge) Value(n *model.Node) Value {
	if n == nil {
		return yes
	}
	j.steps, j.stopped = 0, false
	if v := j.eval(n); j.steps <= budget {
		return v
	}
	return Any(n.Type)
}

// MayHold reports whether a collection can have a card of a definition.
func (j *Judge) MayHold(collection *model.Node, d *model.Definition) bool {
	j.subject = d
	defer func() { j.subject = nil }()
	return j.holdsSubject(j.Value(collection))
}

func (j *Judge) holdsSubject(v Value) bool {
	return !v.lacksSubject && v.Kinds>>j.subject.Kind.ID&1 != 0 && (v.Card == nil || v.Card == j.subject)
}

func (j *Judge) eval(n *model.Node) Value {
	if j.steps++; j.steps > budget {
		return Any(n.Type)
	}
	for _, f := range slices.Backward(j.facts) {
		if f.node.Op == n.Op && f.depth == len(j.calls) && Same(f.node, n) {
			return f.value
		}
	}
	switch n.Op {
	case model.Const:
		return j.world.constant(n.Type, n.Int)
	case model.LocalRef:
		if b := j.find(n.Local); b != nil {
			return b.value
		}
		return Any(n.Type)
	case model.Get:
		return j.get(n)
	case model.Instr:
		return j.instruction(n)
	case model.Call, model.Can, model.Do:
		return j.call(n)
	case model.Eq, model.Lt, model.Le:
		return j.compare(n)
	case model.Not:
		v := j.eval(n.Args[0])
		return truth(v.False(), v.True())
	case model.And, model.Or:
		return j.junction(n)
	case model.IsKind:
		v := j.eval(n.Args[0])
		return truth(v.Lo > 0 && v.Kinds&^uint64(n.Int) == 0, v.Kinds&uint64(n.Int) == 0)
	case model.Member:
		v, from := j.eval(n.Args[0]), j.size(n.Args[1])
		return truth(false, from.False() || !isNumber(n.Args[0].Type) && (v.Lo > 0 || n.Args[1].Type.Shape == bc.Set) && v.among(from).False())
	case model.Any:
		v := j.size(n.Args[0])
		return truth(v.Lo > 0, v.False())
	case model.Count:
		v := j.size(n.Args[0])
		return between(v.Lo, v.Hi)
	case model.Seq, model.Cond, model.Let, model.Assign, model.InstrOn, model.Inline, model.Return, model.Break, model.Continue,
		model.While, model.For, model.Recall, model.Subsets:
		return j.statement(n)
	}
	return j.collection(n)
}

// size evaluates a collection of which it does not matter whether it holds the subject.
func (j *Judge) size(n *model.Node) Value {
	subject := j.subject
	j.subject = nil
	v := j.eval(n)
	j.subject = subject
	return v
}

func (j *Judge) get(n *model.Node) Value {
	w, field := j.world, n.Field
	if field.Holder == model.OfObject {
		switch holder := j.eval(n.Args[0]); {
		case holder.Card != nil && holder.Card.Kind != nil:
			return w.ofCard(field, holder.Card)
		case j.scope == TheseCards:
			return w.ofKinds(field, holder.Kinds)
		case field.Printed:
			return Any(field.Type)
		}
	}
	return w.with(w.words(field.Type, field.Default), write{field: field, anyones: true})
}

func (j *Judge) compare(n *model.Node) Value {
	a, b, t := j.eval(n.Args[0]), j.eval(n.Args[1]), n.Args[0].Type
	switch {
	case j.watcher == nil && n.Args[0].Op != model.Const && Same(n.Args[0], n.Args[1]):
		return truth(n.Op != model.Lt, n.Op == model.Lt)
	case isNumber(t) && n.Op == model.Lt:
		return truth(a.Hi < b.Lo, a.Lo >= b.Hi)
	case isNumber(t) && n.Op == model.Le:
		return truth(a.Hi <= b.Lo, a.Lo > b.Hi)
	case isNumber(t):
		return truth(a.Lo == a.Hi && a == b, a.Hi < b.Lo || b.Hi < a.Lo)
	case n.Op != model.Eq || t.Shape != bc.One || n.Args[1].Type.Shape != bc.One:
		return unsure
	}
	oneValue := (t.Base == bc.Enum || t.Base == bc.Phase) && a.Lo > 0 && a == b && bits.OnesCount64(a.Bits) == 1
	return truth(oneValue || a.False() && b.False(), (a.Lo > 0 || b.Lo > 0) && a.among(b).False())
}

func (j *Judge) junction(n *model.Node) Value {
	a, isAnd := j.eval(n.Args[0]), n.Op == model.And
	if isAnd && a.False() || !isAnd && a.True() {
		return a
	}
	b := j.evalIf(n.Args[0], isAnd, n.Args[1])
	if isAnd {
		return truth(a.True() && b.True(), b.False())
	}
	return truth(b.True(), a.False() && b.False())
}

func (j *Judge) instruction(n *model.Node) Value {
	var args [3]Value
	for i, arg := range n.Args {
		args[min(i, 2)] = j.eval(arg)
	}
	switch a, b := args[0], args[1]; n.Code {
	case bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Mod:
		return arithmetic(n.Code, a, b)
	case bc.Adopt, bc.Ghost:
		return a
	case bc.Follow, bc.DefinitionOf:
		return a.Anywhere(n.Args[0].Type)
	case bc.Create:
		return a.some()
	case bc.Only, bc.Newest, bc.Oldest:
		return a.member(n.Type).some()
	case bc.Exists:
		return truth(false, a.False())
	case bc.ZoneIs:
		return truth(false, a.Bits>>n.Int&1 == 0)
	case bc.Item:
		if a.items != nil && b.Lo == b.Hi && b.Lo >= 1 && b.Lo <= a.Hi {
			return j.world.constant(n.Type, (*a.items)[b.Lo-1])
		}
	case bc.AbilityOf:
		if a.Card != nil && a.Card.Kind != nil {
			if !slices.ContainsFunc(j.world.Hooks(a.Card), func(h *model.Ability) bool { return int64(h.Index) == n.Int }) {
				return no
			}
			a.hook = n.Int
			return a.some()
		}
	case bc.Usable:
		return truth(false, a.False() || a.Card != nil && !j.usable(a))
	}
	return Any(n.Type)
}

func (j *Judge) usable(ability Value) bool {
	return slices.ContainsFunc(j.world.Hooks(ability.Card), func(a *model.Ability) bool {
		if int64(a.Index) != ability.hook {
			return false
		}
		return a.Match == nil || !j.inFrame(nil, a.Match.Type, func() Value {
			j.Bind(a.Self, OneOf(ability.Card))
			return j.size(a.Match)
		}).False()
	})
}
