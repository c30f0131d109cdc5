package approx

import (
	"math/bits"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// World is what holds of a game in every position: what its variables and stats can be, and
// which zones its cards can reach.
type World struct {
	program *model.Program
	// InPlay has a bit for each zone in play.
	InPlay uint64

	written  map[write]Value
	keywords map[*model.Field][]*model.Field // whose abilities write a field of their own card
	pool     map[*model.Field]*[64]Value
	existing uint64     // the kinds that have a definition
	reached  [64]uint64 // zones, by kind
	common   []*model.Ability
}

// write says whose field code changes: one card's own, that of a keyword's holder, or any of a kind.
type write struct {
	field, keyword *model.Field
	card           *model.Definition
	kind           int
	anyones        bool // all the writes together
}

// NewWorld reads a game once.
func NewWorld(p *model.Program, routines []*model.Routine) *World {
	w := &World{program: p, written: map[write]Value{}, keywords: map[*model.Field][]*model.Field{}, pool: map[*model.Field]*[64]Value{}}
	for _, zone := range p.Zones[1:] {
		if zone.InPlay {
			w.InPlay |= 1 << zone.ID
		}
	}
	for _, d := range p.Definitions[1:] {
		w.existing |= 1 << d.Kind.ID
	}
	for _, a := range p.Abilities[1:] {
		if a.Role == bc.RoleHook && a.Owner == nil {
			w.common = append(w.common, a)
		}
	}
	byRuntime := []*model.Field{p.Core.Seats, p.Core.Players, p.Core.FaceDown, p.Core.Cause, p.Core.Depth, p.Core.Chain}
	for _, param := range p.Params {
		byRuntime = append(byRuntime, param.Field)
	}
	for _, field := range byRuntime {
		w.note(field, all, Any(field.Type))
	}
	for _, r := range routines {
		for _, n := range r.Steps {
			w.noteWrite(n, r.Ability)
		}
	}
	for _, scenario := range p.Scenarios {
		for _, f := range scenario.Funcs {
			f.Body.Walk(func(n *model.Node) { w.noteWrite(n, nil) })
		}
	}
	w.followCards(routines)
	return w
}

// Written returns the field that a node changes, or nil, and the node for whose it is, if anyone's.
func Written(n *model.Node) (*model.Field, []*model.Node) {
	switch {
	case n.Op == model.Change:
		return n.Field, n.Args[:1]
	case n.Op == model.Assign && n.Args[0].Is(bc.Item):
		return n.Args[0].Args[0].Field, n.Args[0].Args[0].Args
	case n.Op == model.Assign:
		return n.Args[0].Field, n.Args[0].Args
	}
	return nil, nil
}

func (w *World) noteWrite(n *model.Node, by *model.Ability) {
	field, holder := Written(n)
	if field == nil {
		return
	}
	value := Any(field.Type)
	switch stored := n.Args[1]; {
	case n.Args[0].Is(bc.Item):
	case stored.Op == model.Const:
		value = w.constant(field.Type, stored.Int)
	case stored.Op == model.Union && stored.Args[0].Field == field && stored.Args[1].Op == model.Const:
		value = w.constant(field.Type, stored.Args[1].Int)
		value.Hi = most
	}
	own := field.Holder == model.OfObject && by != nil && by.Self != nil && holder[0].Op == model.LocalRef && holder[0].Local == by.Self
	switch {
	case own && by.Card() != nil:
		w.add(write{field: field, card: by.Card()}, value)
	case own && by.Keyword != nil:
		if w.add(write{field: field, keyword: by.Keyword}, value); !slices.Contains(w.keywords[field], by.Keyword) {
			w.keywords[field] = append(w.keywords[field], by.Keyword)
		}
	case field.Holder == model.OfObject:
		w.note(field, holder[0].Type.Kinds, value)
	}
	w.add(write{field: field, anyones: true}, value)
}

func (w *World) note(field *model.Field, kinds uint64, value Value) {
	w.add(write{field: field, anyones: true}, value)
	for _, kind := range w.program.Kinds {
		if kinds>>kind.ID&1 != 0 {
			w.add(write{field: field, kind: kind.ID}, value)
		}
	}
}

func (w *World) add(key write, value Value) { w.written[key] = w.with(value, key) }

func (w *World) with(value Value, key write) Value {
	if written, ok := w.written[key]; ok {
		return value.Join(written)
	}
	return value
}

func (w *World) constant(t model.Type, n int64) Value {
	v := Value{Lo: 1, Hi: 1, Bits: all, Kinds: all}
	switch {
	case isNumber(t):
		return Value{Lo: n, Hi: n}
	case n == 0:
		return no
	case t.Shape == bc.Set:
		size := int64(bits.OnesCount64(uint64(n)))
		v.Lo, v.Hi, v.Bits = size, size, uint64(n)
	case t.Base == bc.Enum || t.Base == bc.Phase:
		v.Bits = 1 << n
	case t.Base == bc.Definition:
		return OneOf(w.program.Definitions[n])
	}
	return v
}

// words reads a value as the model keeps it for a default or a printed stat.
func (w *World) words(t model.Type, words []int64) Value {
	switch {
	case len(words) == 0:
		return no
	case t.Shape == bc.List:
		return w.list(t, words[1:])
	case t.Shape == bc.Range:
		return Any(t)
	}
	return w.constant(t, words[0])
}

func (w *World) list(t model.Type, items []int64) Value {
	v := Value{Lo: int64(len(items)), Hi: int64(len(items)), Bits: all, Kinds: all, items: &items}
	if t.Base == bc.Enum {
		v.Bits = 0
		for _, item := range items {
			v.Bits |= 1 << item
		}
	}
	return v
}

// ofCard is what a field can be on cards of one definition.
func (w *World) ofCard(field *model.Field, d *model.Definition) Value {
	words := field.Default
	if field.Printed {
		words = d.Printed[field]
	}
	v := w.with(w.with(w.words(field.Type, words), write{field: field, kind: d.Kind.ID}), write{field: field, card: d})
	for _, keyword := range w.keywords[field] {
		if !w.ofCard(keyword, d).False() { // only `gets` changes a keyword, so this does not recur
			v = w.with(v, write{field: field, keyword: keyword})
		}
	}
	return v
}

// ofKinds is what a field can be on the game's cards of some kinds.
func (w *World) ofKinds(field *model.Field, kinds uint64) Value {
	byKind := w.pool[field]
	if byKind == nil {
		byKind = new([64]Value)
		var seen uint64
		for _, d := range w.program.Definitions[1:] {
			v, kind := w.ofCard(field, d), d.Kind.ID
			if seen>>kind&1 != 0 {
				v = v.Join(byKind[kind])
			}
			byKind[kind], seen = v, seen|1<<kind
		}
		w.pool[field] = byKind
	}
	if kinds &= w.existing & field.Kinds; kinds == 0 {
		return Any(field.Type)
	}
	v := byKind[bits.TrailingZeros64(kinds)]
	for ; kinds != 0; kinds &= kinds - 1 {
		v = v.Join(byKind[bits.TrailingZeros64(kinds)])
	}
	return v
}

// Hooks lists the abilities of declared sorts that a card can have: its own, its kind's and its keywords'.
func (w *World) Hooks(d *model.Definition) (hooks []*model.Ability) {
	for _, a := range d.Abilities {
		if a.Role == bc.RoleHook {
			hooks = append(hooks, a)
		}
	}
	for _, a := range w.common {
		if a.Kinds>>d.Kind.ID&1 != 0 || a.Keyword != nil && !w.ofCard(a.Keyword, d).False() {
			hooks = append(hooks, a)
		}
	}
	return hooks
}

// IsWritten reports whether anything changes a field.
func (w *World) IsWritten(field *model.Field) bool {
	_, ok := w.written[write{field: field, anyones: true}]
	return ok
}
