package interp

import (
	"cmp"

	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Decision is a question to one seat.
type Decision struct {
	Seat   int
	Prompt string
	// Options can be just one: a forced choice is still offered. Chance is never a decision.
	Options []Option
	// Menu says that the seat is picking an action, not answering a question about one.
	Menu bool
	// Source is the card or ability that asks, if the seat can point to one.
	Source CardID
}

// Option is an answer, in the game's own words.
type Option struct {
	Text string
	// Card is the name of the card that it is about, if the seat knows one.
	Card string
	// Declines marks the option that does nothing, and Duplicate one with the same result as an earlier one.
	Declines, Duplicate bool
	// Action is the action that it takes at a menu, or for which it gives a later argument.
	Action string
	// Argument is what it chooses, if it is no mere label. An action's arguments are chosen one at a time.
	Argument Argument
}

// Decision returns the open decision, as its seat sees it. It has no options once the game is over.
func (g *Game) Decision() Decision {
	if g.Over() {
		return Decision{}
	}
	reader := g.identifying(Seat(g.machine.Decision().Player - 1))
	return decisionOf(g.machine, reader, g.worded(&reader))
}

func decisionOf(m *vm.Machine, reader wording.Reader, options []wording.Option) Decision {
	prompt := m.Prompt()
	decision := Decision{Seat: m.Decision().Player - 1, Prompt: reader.Prompt(m), Menu: prompt.Menu}
	decision.Options = make([]Option, len(options))
	if asker := m.Asker(); reader.Card(m.Look(asker)) != "" {
		decision.Source = reader.ID(m.FirstAlike(asker, reader.Seats, nil))
	}
	for i := range options {
		worded, option := &options[i], &decision.Options[i]
		group := worded.Group()
		option.Text, option.Card, option.Declines, option.Duplicate = worded.Text, worded.Card, group.Decline, worded.Duplicate
		option.Argument.Name, option.Argument.ID = worded.Value, reader.ID(worded.Object())
		if action := cmp.Or(group.Action, prompt.Action); action != 0 {
			option.Action = m.Program.Events[action].Name
			if worded.Value != "" {
				option.Argument.Preposition = m.Program.Events[action].Prepositions[prompt.Param]
			}
		}
	}
	return decision
}

// Asked returns the seat of the open decision, and how many options it has. Like [Game.Choose], it
// words nothing. Once the game is over, the seat is -1.
func (g *Game) Asked() (seat, options int) { return askedIn(g.machine) }

func askedIn(m *vm.Machine) (seat, options int) {
	if m.Status() == vm.Over {
		return -1, 0
	}
	return m.Decision().Player - 1, m.Decision().Options
}

// listed gives the options in their order, without words.
func (g *Game) listed() []wording.Option { return askedReader(g.machine).List(g.machine) }

// worded is valid until the next step.
func (g *Game) worded(reader *wording.Reader) []wording.Option {
	if len(g.options) == 0 {
		g.options = reader.OptionsIn(g.options, g.machine)
	}
	return g.options
}
