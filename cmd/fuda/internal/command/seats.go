package command

import (
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const (
	human     = "human"
	randomBot = "random"
)

// seatedSetup checks --bots, and without --players, makes room for every bot and deck named.
func (r *Request) seatedSetup(program *dsl.Program, validBots ...string) (interp.Setup, error) {
	if err := r.checkBots(validBots...); err != nil {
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

func (r *Request) checkBots(valid ...string) error {
	for _, bot := range r.Bots {
		if !slices.Contains(valid, bot) {
			return usage.Unknown("bot", bot, valid)
		}
	}
	return nil
}

// humanSeats lists the seats that people play. The last of --bots fills the seats after it.
func (r *Request) humanSeats(players int) (seats []int) {
	for seat := range players {
		if len(r.Bots) == 0 || r.Bots[min(seat, len(r.Bots)-1)] == human {
			seats = append(seats, seat)
		}
	}
	return seats
}
