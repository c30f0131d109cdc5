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
	if err := g.checkSeat(seat); err != nil {
		return nil, err
	}
	var actions []string
	var args [][]Argument
	err = g.withRoom(func(g *Game) error {
		ref, err := g.identified(Seat(seat), card)
		if err != nil {
			return err
		}
		actions, args = nil, nil
		for _, event := range g.actionsWith(seat, ref) {
			actions = append(actions, event.Name)
			args = append(args, []Argument{{Preposition: event.Prepositions[0], ID: card}})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	l := g.reader(Seat(seat)).Language
	for i, action := range actions {
		reasons, err := g.WhyNot(seat, action, args[i])
		if len(reasons) == 0 {
			return nil, err
		}
		lines = append(lines, LogLine{Text: l.Name(bytecode.OfVerb, action)})
		for _, reason := range reasons {
			reason.Depth++
			lines = append(lines, reason)
		}
	}
	if lines == nil {
		lines = []LogLine{{Text: l.Say("there is no action to take with it")}}
	}
	return lines, nil
}

// actionsWith lists the actions that have a card, or an ability of it, among their options before any
// condition. With none, it lists those that take its kind.
func (g *Game) actionsWith(seat int, card int64) []*bytecode.Event {
	var near, ofKind []*bytecode.Event
	q := &inquiry{game: g, m: g.scratch()}
	for i := range q.m.Program.Actions {
		q.action = &q.m.Program.Actions[i]
		event := &q.m.Program.Events[q.action.Event]
		if len(q.action.Domains) == 0 {
			continue
		}
		base := event.Types[0].Base
		q.values = make([]int64, len(event.Params))
		q.values[len(q.values)-1] = int64(seat + 1)
		isIt := func(value int64) bool {
			return base == bytecode.Object && value == card || base == bytecode.Ability && q.m.Holder(value) == card
		}
		if slices.ContainsFunc(q.options(0).Members, isIt) {
			near = append(near, event)
		} else if base == bytecode.Object && q.m.IsOf(card, q.action.Kinds[0]) {
			ofKind = append(ofKind, event)
		}
	}
	if near == nil {
		return ofKind
	}
	return near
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
