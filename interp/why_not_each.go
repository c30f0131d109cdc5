package interp

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
)

// WhyNotEach is WhyNotCard for a card that may have several uses, as one that can be set or played has. It explains
// each that is not offered, even if another is, and leaves out those of other menus if the open one has any. For a
// card that an offered action takes only as a later argument, as an attacker can be, it says that instead.
func (g *Game) WhyNotEach(seat int, card CardID) ([]LogLine, error) {
	uses, err := g.actionsWith(seat, card)
	if err != nil {
		return nil, err
	}
	l := g.reader(Seat(seat)).Language
	if asked, _ := g.Asked(); asked == seat && !g.machine.Prompt().Menu {
		return g.whyNoAnswer(seat, card)
	}
	for _, action := range uses.later {
		if !action.onMenu {
			continue
		}
		lines, err := g.WhyNot(seat, action.name, []Argument{{Preposition: action.preposition, ID: card}})
		if err != nil {
			return nil, err
		} else if lines == nil {
			const message = bytecode.Message("it can {action}: first pick what to {action}, and then this card")
			return []LogLine{{Text: l.Say(message, l.Name(bytecode.OfVerb, action.name))}}, nil
		}
	}
	actions := uses.likely()
	if len(actions) == 0 {
		return []LogLine{{Text: l.Say("there is no action to take with it")}}, nil
	}
	open := slices.DeleteFunc(slices.Clone(actions), func(a cardAction) bool { return !a.onMenu })
	lines, _, err := g.whyNotThese(seat, card, open)
	if lines == nil && err == nil {
		lines, _, err = g.whyNotThese(seat, card, slices.DeleteFunc(actions, func(a cardAction) bool { return a.onMenu }))
	}
	return lines, err
}

// likely leaves out what a player would not think of doing with the card.
func (u cardUses) likely() []cardAction {
	// Actions that take it after the same word, such as two ways to attack, fail for the same reasons.
	later := slices.CompactFunc(slices.Clone(u.later), func(a, b cardAction) bool {
		return a.preposition == b.preposition && a.onMenu == b.onMenu
	})
	return slices.Concat(u.picked, u.near, later)
}

// whyNoAnswer is for a question that is no menu, and so has nothing to do with the card's actions.
func (g *Game) whyNoAnswer(seat int, card CardID) ([]LogLine, error) {
	if slices.ContainsFunc(g.Decision().Options, func(o Option) bool { return o.Argument.ID == card }) {
		return nil, nil
	}
	l := g.reader(Seat(seat)).Language
	return []LogLine{{Text: l.Say("it is not among the answers to the open question, which comes first")}}, nil
}
