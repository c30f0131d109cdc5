package interp

import (
	"context"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Sample returns a game that a seat cannot tell from this one: it has the same view, and if
// the seat is to decide, the same decision. A bot can search it without cheating.
//
// The cards that the seat does not know are dealt anew among their places, and chance starts
// from the seed. Each card keeps its owner, fits the kind of its zone, and keeps the ruleset's
// invariants true. Nothing is inferred from earlier play, and variables are left as they are.
// If another seat is in the middle of a question, it keeps the options that it had, by position,
// and the cards that the question is about keep their kinds.
// The sample's log and journal start empty, since the true ones would name the cards. So it
// cannot be saved, reloaded or recorded, and has no Do, Add or Eval.
func (g *Game) Sample(seat int, seed uint64) (*Game, error) {
	if err := g.checkSeat(seat); err != nil {
		return nil, err
	}
	var m *vm.Machine
	err := g.withRoom(func(g *Game) (err error) {
		m, err = sample.Of(g.machine, seat+1, seed)
		return err
	})
	if err != nil {
		return nil, err
	}
	return g.sampled(m, seat+1, seed), nil
}

// deal is how a sample came about, so that it can be made again with more room.
type deal struct {
	from   *Game // its journal, without a machine
	player int
	seed   uint64
	dealt  *vm.Machine
}

// sampled makes a game of a sample of g's machine.
func (g *Game) sampled(m *vm.Machine, player int, seed uint64) *Game {
	m.Trace = g.machine.Trace.Sequel()
	m.ForgetOrigins()
	from, start := &Game{program: g.program, origin: g.origin, deal: g.deal, last: g.last}, checkpointOf(m)
	all, seats := track.All(&m.State), uint16(1)<<player
	start.ids[readerIndex(seats)].Store(g.table(seats).Sequel(all))
	return &Game{
		program: g.program, deal: &deal{from, player, seed, &start.machine}, machine: m,
		language: g.language, last: &moment{checkpoint: start, sightings: all},
	}
}

// in returns the sample as it began, in another build of its program.
func (d *deal) in(ctx context.Context, code *bytecode.Program) (*Game, error) {
	from, err := d.from.in(ctx, code)
	if err != nil {
		return nil, err
	}
	m, err := sample.Like(d.dealt, from.machine, d.player, d.seed)
	if err != nil {
		return nil, err
	}
	return from.sampled(m, d.player, d.seed), nil
}
