package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var staleCard = Check{
	Code: "stale-card",
	Doc: `An effect that acts on a card after moving it, or reads its zone or a variable. A card that changes zone is
a new object: acting on the old one does nothing, and reading it gives what it was. Write now(c) for what it has
become, or read the value before the move. Likewise, a card's 'on EVENT self' misses an event that is given the old
one, or that moves the card and does not declare it with 'each'.

Printed stats, the controller and the owner may be read: last known values are there for that. A move counts
if it is certain, and one into play only if the card is known to come from outside.`,
	Run: func(p *Pass) {
		s := &staleness{
			Pass: p, mover: newMover(), judge: p.World.Judge(approx.AnyCards), copies: map[*model.Local]*model.Local{},
			testsPresence: reaching(func(n *model.Node) bool { return n.Is(bc.Exists) }), watched: watchedBySelf(p.Live.Abilities),
		}
		for _, r := range p.Routines {
			s.judge.Reset()
			s.moved = nil
			switch a, f := r.Ability, r.Func; {
			case a != nil && isOwn(a.Pos):
				s.triggeredByMove(a)
				s.prepare(a.Prepare)
				s.walk(a.Body)
			case f != nil && f.Sort != model.Pure && isOwn(f.Pos):
				if f.Offer != nil {
					for i, options := range f.Offer.Domains {
						s.judge.Bind(f.Params[i], s.judge.Value(options))
					}
					s.walk(f.Offer.Pay)
				}
				s.walk(f.Body)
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
	watched       map[*model.Local]bool
	moved         []staleRef
	copies        map[*model.Local]*model.Local // what each of the compiler's own locals stands for
}

type staleRef struct {
	card *model.Local
	at   diag.Pos
	verb *model.Func
	// onlyActs allows reading, as in a trigger that is about the card as it left.
	onlyActs bool
}

// watchedBySelf has the parameters of events that some trigger wants to be its own card.
func watchedBySelf(abilities []*model.Ability) map[*model.Local]bool {
	watched := map[*model.Local]bool{}
	for _, a := range abilities {
		for i, binding := range a.Bindings {
			if a.Role == bc.RoleTrigger && i < len(a.Event.Params) && mustBeSelf(a, binding) {
				watched[a.Event.Params[i]] = true
			}
		}
	}
	return watched
}

func mustBeSelf(a *model.Ability, binding *model.Local) bool {
	return a.Self != nil && slices.ContainsFunc(a.Match.Conjuncts(), func(test *model.Node) bool {
		return test.Op == model.Eq && test.Args[0].Local == binding && test.Args[1].Local == a.Self
	})
}

// triggeredByMove notes that the card of a trigger such as `on destroy self` has already left.
func (s *staleness) triggeredByMove(a *model.Ability) {
	event := a.Event
	if a.Role != bc.RoleTrigger || !event.LooksBack || event.Subject < 0 {
		return
	}
	if zones := s.mover.moves(event, event.Subject).zones; zones == 0 || zones&s.World.InPlay != 0 {
		return
	}
	subject := a.Bindings[event.Subject]
	s.moved = append(s.moved, staleRef{subject, a.Pos, event, true})
	if mustBeSelf(a, subject) {
		s.moved = append(s.moved, staleRef{a.Self, a.Pos, event, true})
	}
}

// prepare takes an item's costs as paid, although one that is free skips them.
func (s *staleness) prepare(n *model.Node) {
	for _, step := range straightLine(n) {
		if step.Op == model.Cond {
			step = step.Args[1]
		}
		s.walk(step)
	}
}

func (s *staleness) walk(n *model.Node) {
	if n == nil {
		return
	}
	switch n.Op {
	case model.Cond:
		s.walk(n.Args[0])
		before := s.moved
		s.moved = slices.Clone(before)
		s.walk(n.Args[1])
		then := s.moved
		s.moved = slices.Clone(before)
		s.walk(n.Args[2])
		s.moved = slices.DeleteFunc(s.moved, func(r staleRef) bool { return s.indexIn(then, r.card) < 0 })
	case model.For, model.While, model.Subsets:
		if s.walk(n.Args[0]); n.Op == model.For {
			s.judge.Bind(n.Local, s.judge.Value(n.Args[0]))
		}
		before := slices.Clone(s.moved)
		s.walk(n.Args[len(n.Args)-1])
		s.moved = before
	case model.Assign:
		s.walk(n.Args[1])
		if target := n.Args[0]; target.Op == model.LocalRef {
			s.forget(target.Local)
		} else if len(target.Args) == 1 {
			s.use(target.Args[0], "changing it does nothing", true)
		}
	default:
		for _, arg := range n.Args {
			s.walk(arg)
		}
		s.step(n)
	}
}

func (s *staleness) step(n *model.Node) {
	switch {
	case n.Op == model.Let:
		s.bind(n)
	case n.Op == model.Call && s.testsPresence.in(n):
		for _, arg := range n.Args {
			s.forget(localIn(arg)) // the author knows that it may have stayed
		}
	case n.Op == model.Get && len(n.Args) == 1 && !n.Field.Printed:
		s.use(n.Args[0], "this reads the '"+n.Field.Name.Text+"' that it had", false)
	case n.Is(bc.ZoneOf):
		s.use(n.Args[0], "this is not the zone that it went to", false)
	case n.Op == model.Do:
		if subject := n.Func.Subject; subject >= 0 {
			s.use(n.Args[subject], "'"+n.Func.Name+"' does nothing to it", true)
		}
		for i, param := range n.Func.Params {
			if s.watched[param] && i != n.Func.Subject {
				s.missedByTrigger(n, i)
			}
			if card := localIn(n.Args[i]); card != nil && card.Type.Is(bc.Object) && s.renews(card, n.Args[i], s.mover.movedBy(n, i).zones) {
				s.use(n.Args[i], "'"+n.Func.Name+"' cannot move it", true)
				s.moved = append(s.moved, staleRef{card: card, at: n.Pos, verb: n.Func})
			}
		}
	}
}

// missedByTrigger looks at an argument that triggers get as it was given, unlike an event's subject.
func (s *staleness) missedByTrigger(call *model.Node, i int) {
	event, arg := call.Func, call.Args[i]
	s.use(arg, "'on "+event.Name+" self' does not see it", true)
	if !event.LooksBack && s.changesIdentity(s.judge.Value(arg).Bits, arg, s.mover.movedBy(call, i).zones) {
		const message = "'%s' moves this card and makes it a new object, so 'on %[1]s self' does not see it; write 'each %s' in the event's declaration"
		s.Warnf(call.Pos, message, event.Name, event.Params[i].Name).Related = declaredAt(event)
	}
}

func (s *staleness) bind(let *model.Node) {
	value := let.Args[0]
	switch {
	case let.Local.Type.Base != bc.Object || let.Local.Mutable:
	case let.Local.Name == "" && let.Local.Type.Wide() && value.Op == model.Collect: // the cards before `gets`
		s.use(value, "it gets nothing", true)
	default:
		s.judge.Bind(let.Local, s.judge.Value(value))
		s.forget(let.Local)
		// A cost names its arguments anew before it uses them.
		if let.Local.Name == "" && value.Op == model.LocalRef {
			s.copies[let.Local] = value.Local
		}
	}
}

// renews reports whether a move to some zones makes a card a new object.
func (s *staleness) renews(card *model.Local, arg *model.Node, to uint64) bool {
	return to != 0 && s.changesIdentity(s.judge.Value(&model.Node{Op: model.LocalRef, Type: card.Type, Local: card}).Bits, arg, to)
}

func (s *staleness) changesIdentity(from uint64, arg *model.Node, to uint64) bool {
	if to == 0 || to == anyZone || arg.Type.Kinds&^s.Program.Core.CardKinds != 0 {
		return false
	}
	return from != to && (to&s.World.InPlay == 0 || from&s.World.InPlay == 0)
}

func (s *staleness) indexIn(refs []staleRef, card *model.Local) int {
	return slices.IndexFunc(refs, func(r staleRef) bool { return r.card == card || card != nil && s.copies[r.card] == card })
}

func (s *staleness) forget(card *model.Local) {
	for i := s.indexIn(s.moved, card); i >= 0; i = s.indexIn(s.moved, card) {
		s.moved = slices.Delete(s.moved, i, i+1)
	}
}

func (s *staleness) use(n *model.Node, consequence string, acts bool) {
	if n.Op == model.Collect && len(n.Args) == 1 {
		n = n.Args[0]
	}
	i := s.indexIn(s.moved, localIn(n))
	if i < 0 || !acts && s.moved[i].onlyActs {
		return
	}
	name, moved := "this card", s.moved[i]
	_, lexemes := s.Source.from(n.Pos)
	if len(lexemes) > 0 {
		name = lexemes[0].Text
	} else if n.Local.Name != "" {
		name = n.Local.Name
	}
	warning := s.Warnf(n.Pos, "'%s' has moved and is a new object, so %s; write now(%[1]s) for what it has become", name, consequence)
	warning.Related = []diag.Note{{Pos: moved.at, Message: "'" + moved.verb.Name + "' moves it"}}
	if acts && len(lexemes) > 0 && lexemes[0].Class == syntax.Operand && (lexemes[0].Value == n.Local.Name || n.Local.Name == "target") {
		warning.Fix = s.Source.surrounding("write now("+name+")", n.Pos, "now(", lexemes[0].Value, ")")
	}
}
