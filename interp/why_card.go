package interp

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
)

// WhyCardStat is [Game.WhyStat] for the one card that has an id.
func (g *Game) WhyCardStat(viewer Viewer, card CardID, stat string) (lines []LogLine, err error) {
	err = g.withRoom(func(g *Game) error {
		ref, err := g.identified(viewer, card)
		if err == nil {
			lines, err = statLines(g.scratch(), g.reader(viewer), []int64{ref}, stat)
		}
		return err
	})
	return lines, err
}

// WhyNotCard says what keeps a seat from taking any action with the card that has an id. There is a line for
// each action that could be meant, with its reasons under it. It has no lines if one of them is offered.
func (g *Game) WhyNotCard(seat int, card CardID) (lines []LogLine, err error) {
	uses, err := g.actionsWith(seat, card)
	if err != nil {
		return nil, err
	}
	near := uses.near
	if near == nil {
		near = slices.Concat(uses.picked, uses.ofKind)
	}
	lines, offered, err := g.whyNotThese(seat, card, near)
	if offered || err != nil {
		return nil, err
	} else if lines == nil {
		lines = []LogLine{{Text: g.reader(Seat(seat)).Language.Say("there is no action to take with it")}}
	}
	return lines, nil
}

// cardAction is an action that takes a card, or an ability of one, after a preposition or as its own argument.
type cardAction struct {
	name, preposition string
	onMenu            bool
}

// cardUses are the actions that could be meant for a card, by how likely that is.
type cardUses struct {
	near   []cardAction // have it, or an ability of it, among their options before any condition
	later  []cardAction // have it among those of a later argument, as an attack has the attacker
	picked []cardAction // pick their options from its zone, and have left it out
	ofKind []cardAction // only take its kind
}

func (g *Game) whyNotThese(seat int, card CardID, actions []cardAction) (lines []LogLine, offered bool, err error) {
	for _, action := range actions {
		reasons, err := g.WhyNot(seat, action.name, []Argument{{Preposition: action.preposition, ID: card}})
		if err != nil {
			return nil, false, err
		} else if len(reasons) == 0 {
			offered = true
			continue
		}
		lines = append(lines, LogLine{Text: g.reader(Seat(seat)).Language.Name(bytecode.OfVerb, action.name)})
		for _, reason := range reasons {
			reason.Depth++
			lines = append(lines, reason)
		}
	}
	return lines, offered, nil
}

func (g *Game) actionsWith(seat int, id CardID) (uses cardUses, err error) {
	if err := g.checkSeat(seat); err != nil {
		return uses, err
	}
	err = g.withRoom(func(g *Game) error {
		card, err := g.identified(Seat(seat), id)
		if err == nil {
			uses = g.actionsWithObject(seat, card)
		}
		return err
	})
	return uses, err
}

func (g *Game) actionsWithObject(seat int, card int64) (uses cardUses) {
	q := &inquiry{game: g, m: g.scratch()}
	asked, _ := g.Asked()
	zone := int(q.m.Place(q.m.ZoneOf(card)).Zone)
	for i := range q.m.Program.Actions {
		q.action = &q.m.Program.Actions[i]
		event := &q.m.Program.Events[q.action.Event]
		if len(q.action.Domains) == 0 {
			continue
		}
		q.values = make([]int64, len(event.Params))
		q.values[len(q.values)-1] = int64(seat + 1)
		takes := func(param int) bool {
			base := event.Types[param].Base
			return slices.ContainsFunc(q.options(param).Members, func(value int64) bool {
				return base == bytecode.Object && value == card || base == bytecode.Ability && q.m.Holder(value) == card
			})
		}
		param := 0
		for param < len(q.action.Domains) && !takes(param) {
			param++
		}
		action := cardAction{event.Name, event.Prepositions[0], asked == seat && q.onMenu()}
		switch {
		case param == 0:
			uses.near = append(uses.near, action)
		case param < len(q.action.Domains):
			action.preposition = event.Prepositions[param]
			uses.later = append(uses.later, action)
		case event.Types[0].Base != bytecode.Object || !q.m.IsOf(card, q.action.Kinds[0]):
		case q.action.Sources.Has(zone):
			uses.picked = append(uses.picked, action)
		default:
			uses.ofKind = append(uses.ofKind, action)
		}
	}
	return uses
}

// candidatesByID are the values that an argument with an id can mean: the card, or its abilities among some.
func (q *inquiry) candidatesByID(id CardID, t bytecode.Type, options []int64) ([]int64, error) {
	card := q.cards[id]
	if t.Base == bytecode.Object {
		return []int64{card}, nil
	}
	return slices.DeleteFunc(slices.Clone(options), func(value int64) bool {
		return t.Base != bytecode.Ability || q.m.Holder(value) != card
	}), nil
}
