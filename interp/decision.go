package interp

import "github.com/fuda/fuda/interp/internal/wording"

// Decision is a question to one seat.
type Decision struct {
	Seat   int
	Prompt string
	// Options can be just one: a forced choice is still offered. Chance is never a decision.
	Options []Option
	// Menu says that the seat is picking an action, not answering a question about one.
	Menu bool
}

// Option is an answer, in the game's own words.
type Option struct {
	Text string
	// Card is the name of the card that it is about, if the seat knows one.
	Card string
	// Declines marks the option that does nothing, and Duplicate one with the same result as an earlier one.
	Declines, Duplicate bool
}

// Decision returns the open decision, as its seat sees it. It has no options once the game is over.
func (g *Game) Decision() Decision {
	if g.Over() {
		return Decision{}
	}
	seat := g.machine.Decision().Player - 1
	decision := Decision{Seat: seat, Prompt: g.reader(Seat(seat)).Prompt(g.machine), Menu: g.machine.Prompt().Menu}
	for _, option := range g.worded() {
		decision.Options = append(decision.Options, Option{option.Text, option.Card, g.machine.Option(option.Number).Group.Decline, option.Duplicate})
	}
	return decision
}

func (g *Game) worded() []wording.Option {
	if g.options == nil {
		g.options = g.reader(Seat(g.machine.Decision().Player - 1)).Options(g.machine)
	}
	return g.options
}
