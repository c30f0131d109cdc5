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
	near, ofKind, err := g.actionsWith(seat, card)
	if err != nil {
		return nil, err
	} else if near == nil {
		near = ofKind
	}
	lines, offered, err := g.whyNotThese(seat, card, near)
	if offered || err != nil {
		return nil, err
	} else if lines == nil {
		lines = []LogLine{{Text: g.reader(Seat(seat)).Language.Say("there is no action to take with it")}}
	}
	return lines, nil
}

// WhyNotEach is WhyNotCard for a card that may have several uses, as one that can be set or played has. It explains
// each that is not offered, even if another is. For a card that an offered action takes only as a later argument, as
// an attacker can be, it says that instead.
func (g *Game) WhyNotEach(seat int, card CardID) ([]LogLine, error) {
	near, _, err := g.actionsWith(seat, card)
	if err != nil {
		return nil, err
	}
	if action := g.offeredLater(seat, card); action != "" {
		l := g.reader(Seat(seat)).Language
		const message = bytecode.Message("it can {action}: first pick what to {action}, and then this card")
		return []LogLine{{Text: l.Say(message, l.Name(bytecode.OfVerb, action))}}, nil
	} else if near == nil {
		return g.WhyNotCard(seat, card)
	}
	lines, _, err := g.whyNotThese(seat, card, near)
	return lines, err
}

// offeredLater names an action of the seat's open menu that can be done with a card after its preposition "with".
func (g *Game) offeredLater(seat int, card CardID) (action string) {
	ref, err := g.identified(Seat(seat), card)
	if asked, _ := g.Asked(); asked != seat || err != nil {
		return ""
	}
	q := &inquiry{game: g}
	for i := range g.machine.Program.Actions {
		q.action = &g.machine.Program.Actions[i]
		event := &g.machine.Program.Events[q.action.Event]
		param := slices.Index(event.Prepositions, "with")
		if param < 1 || param >= len(q.action.Kinds) || event.Types[param].Base != bytecode.Object || !q.onMenu() ||
			!g.machine.IsOf(ref, q.action.Kinds[param]) {
			continue
		}
		if lines, err := g.WhyNot(seat, event.Name, []Argument{{Preposition: "with", ID: card}}); err == nil && lines == nil {
			return event.Name
		}
	}
	return ""
}

// cardAction is an action whose own argument is a card, or an ability of one.
type cardAction struct{ name, preposition string }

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

// actionsWith lists the actions that have a card, or an ability of it, among their options before any
// condition, and the others that take its kind.
func (g *Game) actionsWith(seat int, id CardID) (near, ofKind []cardAction, err error) {
	if err := g.checkSeat(seat); err != nil {
		return nil, nil, err
	}
	err = g.withRoom(func(g *Game) error {
		card, err := g.identified(Seat(seat), id)
		if err == nil {
			near, ofKind = g.actionsWithObject(seat, card)
		}
		return err
	})
	return near, ofKind, err
}

func (g *Game) actionsWithObject(seat int, card int64) (near, ofKind []cardAction) {
	q := &inquiry{game: g, m: g.scratch()}
	for i := range q.m.Program.Actions {
		q.action = &q.m.Program.Actions[i]
		event := &q.m.Program.Events[q.action.Event]
		if len(q.action.Domains) == 0 {
			continue
		}
		base, action := event.Types[0].Base, cardAction{event.Name, event.Prepositions[0]}
		q.values = make([]int64, len(event.Params))
		q.values[len(q.values)-1] = int64(seat + 1)
		isIt := func(value int64) bool {
			return base == bytecode.Object && value == card || base == bytecode.Ability && q.m.Holder(value) == card
		}
		if slices.ContainsFunc(q.options(0).Members, isIt) {
			near = append(near, action)
		} else if base == bytecode.Object && q.m.IsOf(card, q.action.Kinds[0]) {
			ofKind = append(ofKind, action)
		}
	}
	return near, ofKind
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
