package command

import (
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

const randomBot = "random"

// seatedSetup checks --bots, and without --players, makes room for every bot and deck named.
func (r *Request) seatedSetup(program *dsl.Program, others ...string) (interp.Setup, error) {
	if err := r.checkBots(others...); err != nil {
		return interp.Setup{}, err
	}
	setup := r.Setup
	least, most, usual := program.Players()
	if setup.Players == 0 {
		setup.Players = min(max(usual, len(r.Bots), len(setup.Decks)), most)
	}
	// Too few players is the plainer mistake, and the engine reports it.
	if setup.Players >= least && len(r.Bots) > setup.Players {
		return interp.Setup{}, usage.Errorf("--bots names %d seats, but the game has %d", len(r.Bots), setup.Players)
	}
	return setup, nil
}

// checkBots accepts every bot, and some other names.
func (r *Request) checkBots(others ...string) error {
	for _, name := range r.Bots {
		if slices.Contains(others, name) {
			continue
		}
		if _, err := interp.NewBot(name); err != nil && name == match.Human {
			return usage.Errorf("only bots play here; 'human' is for 'fuda repl'")
		} else if hint := bytecode.Hint(name, others); err != nil && hint != "" {
			return usage.Errorf("there is no bot '%s'%s", name, hint)
		} else if err != nil {
			return usage.Errorf("%v", err)
		}
	}
	return nil
}
