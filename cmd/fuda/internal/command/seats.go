package command

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

const randomBot = "random"

// seatedSetup checks --bots, and without --players, makes room for every bot and deck named.
func (r *Request) seatedSetup(program *dsl.Program, others ...string) (interp.Setup, error) {
	if err := r.checkBots(program, others...); err != nil {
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

// checkBots accepts every bot, and some other names. It reads those that are files.
func (r *Request) checkBots(program *dsl.Program, others ...string) error {
	for _, name := range r.Bots {
		_, err := interp.NewBotFor(program, name)
		if err == nil || slices.Contains(others, name) || r.trained[name] != nil {
			continue
		}
		info, missing := os.Stat(name)
		switch hint := bytecode.Hint(name, others); {
		case missing == nil && !info.IsDir() || strings.ContainsAny(name, `./\`) && !strings.HasPrefix(name, "mcts:"):
			err = r.readBot(program, name)
		case name == match.Human:
			err = usage.Errorf("only bots play here; 'human' is for 'fuda repl'")
		case hint != "":
			err = usage.Errorf("there is no bot '%s'%s", name, hint)
		default:
			err = usage.Errorf("%v", err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Request) readBot(program *dsl.Program, path string) error {
	bot, err := load.Bot(path)
	if err != nil {
		return err
	}
	switch title, same := bot.Learnt(program); {
	case title != program.Title():
		fmt.Fprintf(r.Stderr, "%s has learnt another game, %s; it plays by the names that the two share\n", path, title)
	case !same:
		fmt.Fprintf(r.Stderr, "the rules or cards have changed since %s was trained; it still plays, perhaps less well\n", path)
	}
	r.trained = maps.Collect(maps.All(r.trained))
	r.trained[path] = bot
	return nil
}
