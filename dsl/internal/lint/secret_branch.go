package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var secretBranch = Check{
	Code: "secret-branch",
	Doc: `An 'if' or a 'while' that looks at what a card in a private or hidden zone is, and then does something that
all can see. What happens gives the card away, and at a real table nobody could check it. Reveal the card, or let
its player choose.

Counting hidden cards is no secret. Nothing is reported after a 'reveal' to others, or if the branch reveals.
Face-down cards, private variables and the pause of a 'may' are not looked at.`,
	Run: func(p *Pass) {
		s := &secrets{
			Pass: p, judge: p.World.Judge(approx.AnyCards), written: p.Source.conditionsByPlace(),
			reveals: reaching(func(n *model.Node) bool { return n.Is(bc.Reveal) }),
		}
		s.identifies = reaching(s.readsIdentity)
		for _, zone := range p.Program.Zones[1:] {
			if zone.Visibility != bc.Public && zone.Audience == nil && !zone.Internal {
				s.zones |= 1 << zone.ID
			}
		}
		for _, r := range p.Routines {
			if !r.Live || r.Func != nil && r.Func.Sort == model.Pure {
				continue
			}
			s.judge.Reset()
			s.values, s.revealed = map[*model.Local]*model.Node{}, false
			r.Walk(s.visit)
		}
	},
}

type secrets struct {
	*Pass
	judge               *approx.Judge
	written             map[diag.Pos]condition
	zones               uint64
	reveals, identifies reaches
	values              map[*model.Local]*model.Node // of the names for numbers, conditions and selections
	revealed            bool
}

func (s *secrets) visit(n *model.Node) {
	switch n.Op {
	case model.Let:
		if n.Local.Mutable {
			break
		}
		if value := n.Args[0]; n.Local.Type.Is(bc.Object) || value.HasEffects() {
			// What a player has chosen is theirs to show.
			if value.Op != model.Choose {
				s.judge.Bind(n.Local, s.judge.Value(value))
			}
		} else {
			s.values[n.Local] = value
		}
	case model.For:
		s.judge.Bind(n.Local, s.judge.Value(n.Args[0]))
	case model.Do:
		toYou := slices.ContainsFunc(n.Args[:len(n.Func.Params)], func(arg *model.Node) bool { return localIn(arg) != nil && localIn(arg).Name == "you" })
		s.revealed = s.revealed || !toYou && s.reveals.in(n)
		for _, arg := range n.Args[:len(n.Func.Params)] {
			if card := localIn(arg); card != nil && card.Type.Base == bc.Object && !s.reveals.in(n) {
				s.judge.Bind(card, approx.Any(card.Type)) // it may have moved into the open
			}
		}
	case model.Cond, model.While:
		test := n.Args[0]
		written, ok := s.written[test.Pos]
		if !ok || s.revealed || test.HasEffects() || !slices.ContainsFunc(n.Args[1:], (*model.Node).HasEffects) || slices.ContainsFunc(n.Args[1:], s.reveals.in) {
			break
		}
		if zones := s.told(approx.Expand(test, s.values)); zones != 0 {
			s.Warnf(test.Pos, "what happens here tells everyone about a card in %s that they cannot see; reveal it first", zoneNames(s.Program, zones)).
				End = lastPlace(written.Expr)
		}
	}
}

// readsIdentity is true of what only the face of a card can answer.
func (s *secrets) readsIdentity(n *model.Node) bool {
	return n.Op == model.IsKind && s.Program.Core.CardKinds&^uint64(n.Int) != 0 || n.Op == model.Get && n.Field.Printed || n.Is(bc.DefinitionOf) || n.Is(bc.AbilityOf)
}

// told returns the zones of the hidden cards whose faces a condition reads.
func (s *secrets) told(test *model.Node) (zones uint64) {
	test.Walk(func(n *model.Node) {
		cards := n
		switch {
		case n.Op == model.For:
			cards = n.Args[0]
		case n.Op != model.Filter && n.Op != model.Intersect && !s.readsIdentity(n):
			return
		case n.Op != model.Filter && n.Op != model.Intersect:
			cards = n.Args[0]
		}
		if v := s.judge.Value(cards); cards.Type.Base == bc.Object && v.Bits&^s.zones == 0 && s.identifies.in(n) && !s.isGiven(n, v) {
			zones |= v.Bits
		}
	})
	return zones
}

// isGiven reports whether a selection asks only for the kind that its zone holds anyway.
func (s *secrets) isGiven(n *model.Node, cards approx.Value) bool {
	var held uint64
	for _, zone := range s.Program.Zones[1:] {
		if cards.Bits>>zone.ID&1 != 0 {
			held |= zone.Kinds
		}
	}
	return !n.Has(func(n *model.Node) bool {
		return n.Op == model.IsKind && held&^uint64(n.Int) != 0 || n.Op != model.IsKind && (s.readsIdentity(n) || n.Func != nil && s.identifies.in(n))
	})
}
