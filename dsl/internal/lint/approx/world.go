package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// World is what holds of a game in every position: what its variables and stats can be, and
// which zones its cards can reach.
type World struct {
	game *code.Game
	// InPlay has the zones in play.
	InPlay Set

	written  map[*typed.Field]*writes
	pool     map[*typed.Field][]Value // by kind
	existing Set                      // the kinds of which there can be an object
	reached  []Set                    // zones, by kind
	held     map[Set]Set              // kinds, by zones
	common   []*typed.Ability

	// See OnlyAbout.
	focus      *typed.Card
	hasStrayed bool
}

// writes has what code can give to one field, by whose it is.
type writes struct {
	anyones   possible // all the writes together
	ofKinds   []possible
	ofCards   map[*typed.Card]possible  // by a card's own abilities
	ofHolders map[*typed.Field]possible // by those of a keyword that it has
	keywords  []*typed.Field            // the keys of that
}

// possible is some values, or none yet.
type possible struct {
	Value
	any bool
}

func (p possible) and(value Value) Value {
	if p.any {
		return value.Join(p.Value)
	}
	return value
}

func (p possible) plus(value Value) possible { return possible{p.and(value), true} }

func (w *World) writesTo(field *typed.Field) *writes {
	found := w.written[field]
	if found == nil {
		found = &writes{
			ofKinds: make([]possible, len(w.game.Kinds)), ofCards: map[*typed.Card]possible{}, ofHolders: map[*typed.Field]possible{},
		}
		w.written[field] = found
	}
	return found
}

// NewWorld reads a game once.
func NewWorld(g *code.Game) *World {
	core := g.Core
	w := &World{
		game: g, InPlay: SetOf(g.InPlay), existing: SetOf(core.Item.Mask.Union(core.Effect.Mask)),
		written: map[*typed.Field]*writes{},
		pool:    map[*typed.Field][]Value{}, held: map[Set]Set{},
	}
	for _, card := range g.Cards {
		w.existing = w.existing.Union(Only(card.Kind.ID))
	}
	for _, a := range g.Abilities {
		if a.Hook != nil && a.Card == nil {
			w.common = append(w.common, a)
		}
	}
	byRuntime := []*typed.Field{core.Seats, core.Players, core.FaceDown, core.Targets, core.Cause, core.Depth, core.Chain}
	for _, field := range g.Fields {
		if field.Sort == typed.Parameter || slices.Contains(byRuntime, field) {
			w.note(field, All, Any(field.Type))
		}
	}
	for _, r := range g.Routines {
		for _, n := range r.Steps {
			w.noteWrites(n, r.Ability)
		}
	}
	for _, scenario := range g.Scenarios {
		blocks := slices.Clone(scenario.Given)
		for _, step := range scenario.Steps {
			blocks = append(blocks, step.Do)
		}
		for _, block := range blocks {
			code.Walk(block, func(n typed.Node) { w.noteWrites(n, nil) })
		}
	}
	w.followCards()
	return w
}

func (w *World) noteWrites(n typed.Node, by *typed.Ability) {
	switch n := n.(type) {
	case *typed.Assign:
		if variable, _ := code.Assigned(n); typed.Expr(variable) == n.Target {
			w.noteWrite(variable.Field, variable.Of, stored(n.Op, n.Value, variable.Type()), by)
		} else if variable != nil {
			w.noteWrite(variable.Field, variable.Of, Any(variable.Type()), by)
		}
	case *typed.Gets:
		if by != nil && by.Gets != n {
			by = nil // it outlasts the ability
		}
		for _, change := range n.Changes {
			for i, field := range w.game.Changed(change) {
				w.noteWrite(field, code.Bare(n.Cards), changed(change, i, field), by)
			}
		}
	}
}

// changed is what `gets` gives to the ith of the fields that one of its parts changes.
func changed(change typed.Change, i int, field *typed.Field) Value {
	switch {
	case i > len(change.Field.Params):
		return no // a keyword that `blank` takes away
	case i > 0 && i <= len(change.Values):
		return fixed(change.Values[i-1])
	case i > 0:
		return Any(field.Type)
	case len(change.Values) == 0 || field.Sort == typed.Keyword && !change.Assigns:
		return yes
	}
	return stored(change.Op, change.Values[0], field.Type)
}

// stored is what an assignment can add to the values of a field.
func stored(op typed.Op, value typed.Expr, t typed.Type) Value {
	v := fixed(value)
	switch op {
	case typed.Becomes:
		return v
	case typed.Union:
		v.Hi = most
		return v
	}
	return Any(t)
}

func (w *World) noteWrite(field *typed.Field, holder typed.Expr, value Value, by *typed.Ability) {
	own := field.Holder == typed.OfObject && by != nil && by.Self != nil && code.LocalIn(holder) == by.Self
	to := w.writesTo(field)
	switch {
	case own && by.Card != nil:
		to.ofCards[by.Card] = to.ofCards[by.Card].plus(value)
	case own && by.Keyword != nil:
		if !to.ofHolders[by.Keyword].any {
			to.keywords = append(to.keywords, by.Keyword)
		}
		to.ofHolders[by.Keyword] = to.ofHolders[by.Keyword].plus(value)
	case field.Holder == typed.OfObject:
		w.note(field, Any(holder.Type()).Kinds, value)
	}
	to.anyones = to.anyones.plus(value)
}

func (w *World) note(field *typed.Field, kinds Set, value Value) {
	to := w.writesTo(field)
	to.anyones = to.anyones.plus(value)
	for id := range to.ofKinds {
		if kinds.Has(id) {
			to.ofKinds[id] = to.ofKinds[id].plus(value)
		}
	}
}

func initial(field *typed.Field) Value {
	if field.Default == nil {
		return no
	}
	return fixed(field.Default)
}

// ofAnyone is what a variable can be, whoever's it is.
func (w *World) ofAnyone(field *typed.Field) Value {
	return w.writesTo(field).anyones.and(initial(field))
}

func printed(field *typed.Field, card *typed.Card) Value {
	if keyword := field.Keyword; keyword != nil {
		if setting := card.Printed(keyword); setting != nil {
			return fixed(setting.Values[slices.Index(keyword.Params, field)])
		}
		return no
	}
	switch setting := card.Printed(field); {
	case setting == nil:
		return no
	case len(setting.Values) == 0 || len(field.Params) > 0:
		return yes
	default:
		return fixed(setting.Values[0])
	}
}

// ofCard is what a field can be on cards of one name.
func (w *World) ofCard(field *typed.Field, card *typed.Card) Value {
	w.hasStrayed = w.hasStrayed || card != w.focus
	v := initial(field)
	if field.Printed() {
		v = printed(field, card)
	}
	to := w.writesTo(field)
	v = to.onCard(v, card)
	for _, keyword := range to.keywords {
		if w.mayHave(card, keyword) {
			v = to.ofHolders[keyword].and(v)
		}
	}
	return v
}

func (to *writes) onCard(v Value, card *typed.Card) Value {
	if !to.anyones.any {
		return v
	}
	return to.ofCards[card].and(to.ofKinds[card.Kind.ID].and(v))
}

// mayHave reports whether a card has a keyword or can be given it.
func (w *World) mayHave(card *typed.Card, keyword *typed.Field) bool {
	to := w.writesTo(keyword)
	return len(to.keywords) > 0 || !to.onCard(printed(keyword, card), card).False()
}

// ofKinds is what a field can be on the game's objects of some kinds.
func (w *World) ofKinds(field *typed.Field, kinds Set) Value {
	if w.pool[field] == nil {
		w.pool[field] = w.byKind(field)
	}
	v, found := Any(field.Type), false
	for id, ofKind := range w.pool[field] {
		switch {
		case !kinds.Has(id) || !w.existing.Has(id) || !field.Kinds.Has(id):
		case found:
			v = v.Join(ofKind)
		default:
			v, found = ofKind, true
		}
	}
	return v
}

func (w *World) byKind(field *typed.Field) []Value {
	defer func(was bool) { w.hasStrayed = was }(w.hasStrayed) // IsLike compares the result
	values, seen := make([]Value, len(w.game.Kinds)), make([]bool, len(w.game.Kinds))
	for id := range values {
		// Items and lasting effects have no list; the only thing printed on them is an ability's tags.
		if values[id] = Any(field.Type); !field.Printed() {
			values[id] = w.writesTo(field).ofKinds[id].and(initial(field))
		}
	}
	for _, card := range w.game.Cards {
		v, id := w.ofCard(field, card), card.Kind.ID
		if seen[id] {
			v = v.Join(values[id])
		}
		values[id], seen[id] = v, true
	}
	return values
}

// printedAs is the kinds that a card can count as, when it is found to be of some kinds. An effect may have
// given it one of those, or it may be known only by a kind that an effect has given it.
func (w *World) printedAs(kinds bc.Bits) Set {
	all := kinds
	for _, gain := range w.game.Gains {
		if kinds.Has(gain.Kind.ID) {
			all = all.Union(gain.By)
		}
		if kinds.Meets(gain.By) {
			all = all.Union(bc.BitsOf(gain.Kind.ID))
		}
	}
	return SetOf(all)
}

// Hooks lists the abilities of declared sorts that a card can have: its own, its kind's and its keywords'.
func (w *World) Hooks(card *typed.Card) (hooks []*typed.Ability) {
	w.hasStrayed = w.hasStrayed || card != w.focus
	for _, a := range card.Abilities {
		if a.Hook != nil {
			hooks = append(hooks, a)
		}
	}
	for _, a := range w.common {
		if a.Kind != nil && a.Kind.Mask.Has(card.Kind.ID) || a.Keyword != nil && !w.ofCard(a.Keyword, card).False() {
			hooks = append(hooks, a)
		}
	}
	return hooks
}

// IsWritten reports whether anything changes a field.
func (w *World) IsWritten(field *typed.Field) bool { return w.writesTo(field).anyones.any }
