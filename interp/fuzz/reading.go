package fuzz

import (
	"encoding/json"
	"fmt"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// transcript is what a seat reads of a game, a line at a time.
type transcript []string

func (t *transcript) add(what string, value any, err error) {
	text, _ := json.Marshal(value) // plain data cannot fail
	if err != nil {
		text = []byte(err.Error())
	}
	*t = append(*t, what+": "+string(text))
}

// shown reads the log, the question and the view, with all their ids.
func shown(g *interp.Game, seat int, _ uint64) transcript {
	var t transcript
	for _, line := range g.Log(interp.Seat(seat), 0) {
		t.add("in the log", line, nil)
	}
	if asked, _ := g.Asked(); asked == seat {
		decision := g.Decision()
		t.add("the question", []any{decision.Prompt, decision.Source, decision.Menu}, nil)
		for _, option := range decision.Options {
			t.add("an option", option, nil)
		}
		cards, err := g.OptionCards()
		t.add("the options' cards", cards, err)
		t.add("an option too many", nil, g.Choose(len(decision.Options)))
	}
	view, err := g.View(interp.Seat(seat))
	for _, zone := range view.Zones {
		t.add("a zone", zone, nil)
	}
	view.Zones = nil
	t.add("the view", view, err)
	return t
}

// explained asks why of the latest events and of some cards' stats. Most of those cards are out of sight, or
// lack the stat, and give errors.
func explained(g *interp.Game, seat int, seed uint64) transcript {
	const questions = 4
	var t transcript
	viewer, cards := interp.Seat(seat), g.Program().Cards()
	log := g.Log(viewer, 0)
	t.add("why", g.Why(viewer, -1), nil)
	for _, line := range log[max(len(log)-questions, 0):] {
		t.add("why "+line.Text, g.Why(viewer, line.ID), nil)
	}
	for i := range uint64(min(len(cards), questions)) {
		name, stat := cards[(seed+i)%uint64(len(cards))].Name, "?"
		if printed, ok := g.Printed(viewer, name); ok && len(printed.Stats) > 0 {
			stat = printed.Stats[seed%uint64(len(printed.Stats))].Name
		}
		lines, err := g.WhyStat(viewer, name, stat)
		t.add("why "+name+" "+stat, lines, err)
		id := interp.CardID(1 + (seed+i)%uint64(len(log)+1))
		lines, err = g.WhyCardStat(viewer, id, stat)
		t.add(fmt.Sprintf("why card %d %s", id, stat), lines, err)
	}
	return t
}

// refused asks why not of an action.
func refused(g *interp.Game, seat int, seed uint64) (t transcript) {
	if actions := g.Actions(); len(actions) > 0 {
		action := actions[seed%uint64(len(actions))]
		lines, err := g.WhyNot(seat, action, nil)
		t.add("why not "+action, lines, err)
	}
	return t
}

// adviser is a bot that reads all that it makes of the seat's decision. A hint is the same thing.
type adviser struct {
	name string
	bot  *interp.Bot
}

func (a adviser) advised(g *interp.Game, seat int, seed uint64) (t transcript) {
	if asked, _ := g.Asked(); asked == seat {
		t.add(a.name, a.bot.Moves(g, seed), nil)
	}
	return t
}

// advisers picks one search, and one of a program's strategies if it has any.
func advisers(program *dsl.Program, seed uint64) (picked []adviser) {
	searches := [...]string{"greedy", "mcts:8"}
	names := []string{searches[seed%uint64(len(searches))]}
	if strategies := bytecode.Unwrap(program).Strategies; len(strategies) > 0 {
		names = append(names, strategies[seed%uint64(len(strategies))].Name)
	}
	for _, name := range names {
		bot, _ := interp.NewBotFor(program, name) // the names are the program's own
		picked = append(picked, adviser{name, bot})
	}
	return picked
}
