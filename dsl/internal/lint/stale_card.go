package lint

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var staleCard = Check{
	Code: "stale-card",
	Doc: `An effect that acts on a card after moving it, or reads its zone or a variable. A card that changes zone is
a new object: acting on the old one does nothing, and reading it gives what it was. Write now(c) for what it has
become, or read the value before the move. Likewise, a card's 'on EVENT self' misses an event that is given the old
one.

Printed stats, the controller and the owner may be read: last known values are there for that. A move counts
if it is certain, and one into play only if the card is known to come from outside.`,
	Run: func(p *Pass) {
		s := &staleness{
			Pass: p, mover: newMover(p.Game), judge: p.World.Judge(approx.AnyCards),
			testsPresence: reachingNative("exists"), watched: watchedBySelf(p.Listening),
		}
		for _, r := range p.Routines {
			s.judge.Reset()
			s.moved = nil
			switch a, f := r.Ability, r.Func; {
			case a != nil && isOwn(a.Pos()):
				s.triggeredByMove(a)
				if s.moved != nil || slices.ContainsFunc(r.Steps, s.movesALocal) {
					s.payAndDo(a.Clauses, a.Body)
				}
			case f != nil && f.Sort != typed.Def && isOwn(f.Pos):
				for _, param := range f.Params {
					if param.Options != nil {
						s.judge.Bind(param.Local, s.judge.Value(param.Options))
					}
				}
				s.payAndDo(f.Clauses, f.Body)
			case r.Phase != nil:
				s.walk(r.Phase.Body)
			case r.Rule != nil:
				s.walk(r.Rule.Body)
			}
		}
	},
}

type staleness struct {
	*Pass
	mover         *mover
	judge         *approx.Judge
	testsPresence reaches
	watched       map[*typed.Param]bool
	moved         []staleRef
}

type staleRef struct {
	card *typed.Local
	at   diag.Pos
	verb *typed.Func
	// onlyActs allows reading, as in a trigger that is about the card as it left.
	onlyActs bool
}

// watchedBySelf has the parameters of events that some trigger wants to be its own card.
func watchedBySelf(abilities []*typed.Ability) map[*typed.Param]bool {
	watched := map[*typed.Param]bool{}
	for _, a := range abilities {
		if a.Role != bc.RoleTrigger {
			continue
		}
		for i, param := range a.Pattern.Event.Params {
			if mustBeSelf(a, i) {
				watched[param] = true
			}
		}
	}
	return watched
}

func mustBeSelf(a *typed.Ability, param int) bool {
	isSelf := func(test typed.Expr) bool {
		eq, ok := test.(*typed.Binary)
		return ok && eq.Op == typed.Eq && code.LocalIn(eq.X) == a.Pattern.Bindings[param] && code.LocalIn(eq.Y) == a.Self
	}
	return a.Self != nil && slices.ContainsFunc(code.Match(a), func(test typed.Node) bool {
		return slices.ContainsFunc(code.Conjuncts(test.(typed.Expr)), isSelf)
	})
}

// triggeredByMove notes that the card of a trigger such as `on destroy self` has already left.
func (s *staleness) triggeredByMove(a *typed.Ability) {
	event := code.Event(a)
	if a.Role != bc.RoleTrigger || !event.LooksBack || event.Subject < 0 {
		return
	}
	if zones := s.mover.moves(event, event.Subject).zones; zones.IsEmpty() || zones.Meets(s.World.InPlay) {
		return
	}
	s.moved = append(s.moved, staleRef{a.Pattern.Bindings[event.Subject], a.Pos(), event, true})
	if mustBeSelf(a, event.Subject) {
		s.moved = append(s.moved, staleRef{a.Self, a.Pos(), event, true})
	}
}

// payAndDo takes the costs as paid, although an item that is free skips them.
func (s *staleness) payAndDo(clauses []typed.Node, body *typed.Block) {
	for _, clause := range clauses {
		if cost, ok := clause.(*typed.Cost); ok {
			s.walk(cost)
		}
	}
	s.walk(body)
}

func (s *staleness) walk(n typed.Node) { code.Inspect(n, s.visit) }

// either keeps the moves that are made whichever way is taken.
func (s *staleness) either(one, other func()) {
	before := s.moved
	s.moved = slices.Clone(before)
	one()
	first := s.moved
	s.moved = slices.Clone(before)
	other()
	s.moved = slices.DeleteFunc(s.moved, func(r staleRef) bool { return indexIn(first, r.card) < 0 })
}

// perhaps walks what may not run at all.
func (s *staleness) perhaps(n typed.Node) { s.either(func() { s.walk(n) }, func() {}) }

func (s *staleness) visit(n typed.Node) (goOn bool) {
	switch n := n.(type) {
	case *typed.If:
		s.walk(n.Test)
		s.either(func() { s.walk(n.Then) }, func() { s.walk(n.Else) })
	case *typed.Conditional:
		s.walk(n.Test)
		s.either(func() { s.walk(n.Then) }, func() { s.walk(n.Else) })
	case *typed.May:
		var agreed typed.Node = n.Body
		if n.Do != nil {
			agreed = n.Do
		}
		s.either(func() { s.walk(agreed) }, func() { s.walk(n.Else) })
	case *typed.Modes:
		for _, mode := range n.Modes {
			s.perhaps(mode.Body)
		}
	case *typed.While:
		s.walk(n.Test)
		s.perhaps(n.Body)
	case *typed.Repeat:
		s.walk(n.Count)
		s.perhaps(n.Body)
	case *typed.For:
		s.walk(n.In)
		s.judge.Bind(n.Each, s.judge.Value(n.In))
		s.perhaps(n.Body)
	case *typed.Let:
		s.walk(n.Value)
		if n.Local.Type.Base == bc.Object && !n.Local.Mutable {
			s.judge.Bind(n.Local, s.judge.Value(n.Value))
		}
	case *typed.Assign:
		s.assign(n)
	case *typed.Do:
		s.do(n)
	default:
		s.read(n)
		return true
	}
	return false
}

func (s *staleness) assign(n *typed.Assign) {
	s.walk(n.Value)
	switch target := n.Target.(type) {
	case *typed.LocalRef:
		s.forget(target.Local)
	case *typed.Get:
		s.use(target.Of, "changing it does nothing", true)
	case *typed.Property:
		s.use(target.Of, "changing it does nothing", true)
	}
}

func (s *staleness) read(n typed.Node) {
	had := func(card typed.Expr, field *typed.Field) {
		if len(s.moved) > 0 && field != nil && !field.Printed() {
			s.use(card, "this reads the '"+field.Name.Text+"' that it had", false)
		}
	}
	switch n := n.(type) {
	case *typed.Call:
		s.tested(n.Def, n.Args...)
	case *typed.Is:
		s.tested(n.Adjective.Def, n.X)
		had(n.X, n.Adjective.Field)
	case *typed.Get:
		had(n.Of, n.Field)
	case *typed.Property:
		if n.Name == typed.ZoneOf {
			s.use(n.Of, "this is not the zone that it went to", false)
		}
	case *typed.Gets:
		s.use(n.Cards, "it gets nothing", true)
	}
}

// tested forgets the cards that a def looks for: the author knows that they may have stayed.
func (s *staleness) tested(def *typed.Func, args ...typed.Expr) {
	if s.testsPresence.inFunc(def) {
		for _, arg := range args {
			s.forget(code.LocalIn(arg))
		}
	}
}

func (s *staleness) do(do *typed.Do) {
	for _, arg := range do.Args {
		s.walk(arg.Written())
		if arg.Pick != nil {
			s.judge.Bind(arg.Pick.Member, s.judge.Value(arg.Pick.From))
		}
	}
	if do.Expansion != nil {
		s.perhaps(do.Expansion.Body)
		return
	}
	f := do.Verb
	if f.Subject >= 0 {
		s.use(do.Arg(f.Subject).Value, "'"+f.Name+"' does nothing to it", true)
	}
	for i, param := range f.Params {
		arg := do.Arg(i).Value
		if s.watched[param] && i != f.Subject {
			s.use(arg, "'on "+f.Name+" self' does not see it", true)
		}
		if card := code.LocalIn(arg); card != nil && card.Type.Is(bc.Object) && s.renews(do, i) {
			s.use(arg, "'"+f.Name+"' cannot move it", true)
			if isCertain(do) {
				s.moved = append(s.moved, staleRef{card: card, at: do.Pos(), verb: f})
			}
		}
	}
}

func (s *staleness) movesALocal(step typed.Node) bool {
	do, ok := step.(*typed.Do)
	return ok && slices.ContainsFunc(do.Args, func(arg typed.Arg) bool {
		card := code.LocalIn(arg.Value)
		return card != nil && card.Type.Is(bc.Object) && !s.mover.moves(do.Verb, arg.Param).zones.IsEmpty()
	})
}

// renews reports whether a call makes one of its arguments a new object.
func (s *staleness) renews(do *typed.Do, param int) bool {
	arg, to := code.Bare(do.Arg(param).Value), s.mover.movedBy(do, param).zones
	if to.IsEmpty() || to == approx.All || !arg.Type().Kinds.Within(s.Core.Card.Mask) {
		return false
	}
	from := s.judge.Value(arg).Bits
	return from != to && !(to.Meets(s.World.InPlay) && from.Meets(s.World.InPlay))
}

func indexIn(refs []staleRef, card *typed.Local) int {
	return slices.IndexFunc(refs, func(r staleRef) bool { return r.card == card })
}

func (s *staleness) forget(card *typed.Local) {
	s.moved = slices.DeleteFunc(s.moved, func(r staleRef) bool { return r.card == card })
}

func (s *staleness) use(e typed.Expr, consequence string, acts bool) {
	card := code.LocalIn(e)
	i := indexIn(s.moved, card)
	if i < 0 || !acts && s.moved[i].onlyActs {
		return
	}
	at, name, moved := code.Bare(e).Pos(), cmp.Or(card.Name, "this card"), s.moved[i]
	_, lexemes := s.Source.from(at)
	if len(lexemes) > 0 {
		name = lexemes[0].Text // a pattern gives an argument a name of its own
	}
	warning := s.Warnf(at, "'%s' has moved and is a new object, so %s; "+
		"write now(%[1]s) for what it has become", name, consequence)
	warning.Related = []diag.Note{{Pos: moved.at, Message: "'" + moved.verb.Name + "' moves it"}}
	if acts {
		warning.Fix = s.Source.surrounding("write now("+name+")", at, "now(", card.Name, ")")
	}
}
