package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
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
		s := &secrets{Pass: p, judge: p.World.Judge(approx.AnyCards), reveals: reachingNative("reveal")}
		s.identifies = reaching(func(n typed.Node) bool { return s.readsFace(n, p.Core.Card.Mask) })
		for _, zone := range p.Zones {
			internal := zone.Visibility == bc.Hidden && !zone.Kinds.Meets(p.Core.Card.Mask)
			if zone.Visibility != bc.Public && zone.Audience == nil && !internal {
				s.zones = s.zones.Union(approx.Only(zone.ID))
			}
		}
		s.tells = map[*typed.Local]approx.Set{}
		for _, r := range p.Routines {
			if r.Live && r.Holds&code.Branches != 0 && (r.Func == nil || r.Func.Sort != typed.Def) {
				s.judge.Reset()
				clear(s.tells)
				s.revealed = false
				r.Walk(s.visit)
			}
		}
	},
}

type secrets struct {
	*Pass
	judge               *approx.Judge
	zones               approx.Set
	reveals, identifies reaches
	tells               map[*typed.Local]approx.Set // what each name for a number, a condition or a selection gives away
	revealed            bool
	calls               int // that may still be followed, since defs can double the work with each
}

func (s *secrets) visit(n typed.Node) {
	switch n := n.(type) {
	case *typed.Let:
		// What a player has chosen is theirs to show.
		if n.Local.Mutable || isChosen(n.Value) {
			break
		}
		if !n.Local.Type.Is(bc.Object) && !code.Acts(n.Value) {
			s.tells[n.Local] = s.told(n.Value)
		}
		s.judge.Bind(n.Local, s.judge.Value(n.Value))
	case *typed.For:
		s.judge.Bind(n.Each, s.judge.Value(n.In))
	case *typed.Do:
		s.do(n)
	case *typed.If:
		s.branch(n.Test, n.Then, n.Else)
	case *typed.Conditional:
		s.branch(n.Test, n.Then, n.Else)
	case *typed.While:
		s.branch(n.Test, n.Body)
	}
}

func isChosen(e typed.Expr) bool {
	switch e := e.(type) {
	case *typed.Choose, *typed.Target:
		return true
	case *typed.Builtin:
		return e.Name == typed.Random
	}
	return false
}

func (s *secrets) do(do *typed.Do) {
	reveals, toYou := s.reveals.in(do), false
	for _, arg := range do.Args {
		switch local := code.LocalIn(arg.Value); {
		case local == nil:
		case local.Name == "you":
			toYou = true
		case local.Type.Base == bc.Object && !reveals:
			s.judge.Bind(local, approx.Any(local.Type)) // it may have moved into the open
		}
	}
	s.revealed = s.revealed || reveals && !toYou
}

func (s *secrets) branch(test typed.Expr, ways ...typed.Node) {
	if !isOwn(test.Pos()) || s.revealed || code.Acts(test) {
		return
	}
	if !slices.ContainsFunc(ways, code.Acts) || slices.ContainsFunc(ways, s.reveals.in) {
		return
	}
	if zones := s.told(test); !zones.IsEmpty() {
		s.Warnf(test.Pos(), "what happens here tells everyone about a card in %s that they cannot see; "+
			"reveal it first", s.zoneNames(zones)).
			End = s.Source.lastWord(test.Pos(), false)
	}
}

// readsFace is true of what only the face of a card can answer, if it is known to be of some kinds.
func (s *secrets) readsFace(n typed.Node, known bc.Bits) bool {
	switch n := n.(type) {
	case *typed.IsKind:
		return !known.Within(n.Kind.Mask)
	case *typed.Noun:
		return !known.Within(n.Kind.Mask)
	case *typed.Property:
		return n.Name == typed.DefinitionOf
	case *typed.Convert:
		return n.How == typed.CardsNamed
	case *typed.Binary:
		return n.Op == typed.Named
	case *typed.AbilityOf:
		return !n.All
	}
	field := code.FieldRead(n)
	return field != nil && field.Printed()
}

// told returns the zones of the hidden cards whose faces an expression reads.
func (s *secrets) told(e typed.Expr) approx.Set {
	s.calls = 64
	return s.toldBy(e)
}

func (s *secrets) toldBy(e typed.Expr) (zones approx.Set) {
	code.Walk(e, func(n typed.Node) {
		var cards typed.Expr
		switch n := n.(type) {
		case *typed.LocalRef:
			zones = zones.Union(s.tells[n.Local])
		case *typed.Call:
			zones = zones.Union(s.toldByDef(n.Def, n.Args))
		case *typed.Where, *typed.Qualified:
			cards = n.(typed.Expr)
		case *typed.Binary:
			switch n.Op {
			case typed.Named:
				cards = n.X
			case typed.Within, typed.Intersect:
				cards = n
			}
		case *typed.Builtin:
			if n.Each != nil && n.Y != nil {
				cards = n.X
			}
		case *typed.IsKind:
			cards = n.X
		case *typed.Is:
			cards = n.X
		case *typed.Get:
			cards = n.Of
		case *typed.Property:
			cards = n.Of
		case *typed.AbilityOf:
			cards = n.Of
		}
		if cards != nil && cards.Type().Base == bc.Object {
			if from := s.judge.Value(cards).Bits; from.Within(s.zones) && s.tellsApart(n, from) {
				zones = zones.Union(from)
			}
		}
	})
	return zones
}

func (s *secrets) toldByDef(def *typed.Func, args []typed.Expr) approx.Set {
	if s.calls--; s.calls < 0 || def.Value == nil {
		return approx.Set{}
	}
	for i, param := range def.Params {
		s.judge.Bind(param.Local, s.judge.Value(args[i]))
	}
	return s.toldBy(def.Value)
}

// tellsApart reports whether some code asks more of cards than the kind that their zones hold anyway.
func (s *secrets) tellsApart(n typed.Node, zones approx.Set) bool {
	var held bc.Bits
	for _, zone := range s.Zones {
		if zones.Has(zone.ID) {
			held = held.Union(zone.Kinds.Intersect(s.Core.Card.Mask))
		}
	}
	return code.Has(n, func(n typed.Node) bool { return s.readsFace(n, held) || s.identifies.inFunc(code.Callee(n)) })
}
