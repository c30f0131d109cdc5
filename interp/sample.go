package interp

import (
	"cmp"
	"context"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/track"
)

// Sample returns a game that a seat cannot tell from this one: it has the same view, and if
// the seat is to decide, the same decision. A bot can search it without cheating.
//
// What the seat has not seen is drawn again: cards, dice and the other seats' secret choices. Chance
// starts from the seed. The error is [ErrNoSample] if no such game is found. The manual's page on bots
// says what a sample of a large game keeps.
// The sample's log and journal start empty, since the true ones would name the cards. So it
// cannot be saved, reloaded or recorded, and has no Do, Add or Eval.
func (g *Game) Sample(seat int, seed uint64) (*Game, error) {
	if err := g.checkSeat(seat); err != nil {
		return nil, err
	}
	var sampled *Game
	err := g.withRoom(func(g *Game) (err error) {
		sampled, err = g.sampled(seat+1, seed)
		return err
	})
	if err != nil {
		return nil, err
	}
	return sampled, nil
}

// Twin returns a whole other game that has shown a seat the same facts at every step, with other unseen cards,
// dice, secret choices and chance to come. Whatever a program tells the seat must be the same in both, so it is for
// testing that the program keeps secrets. The error is [ErrNoSample] if a short search finds none, or if the game has
// a step that is no choice.
func (g *Game) Twin(seat int, seed uint64) (twin *Game, err error) {
	if err := g.checkSeat(seat); err != nil {
		return nil, err
	}
	err = g.withRoom(func(g *Game) error {
		twin, err = g.twin(seat+1, seed)
		return err
	})
	return twin, err
}

func (g *Game) twin(player int, seed uint64) (*Game, error) {
	if g.deal != nil || slices.ContainsFunc(g.last.steps()[1:], func(s step) bool { return s.Seat == 0 }) {
		return nil, ErrNoSample
	}
	history, err := new(past).of(g)
	if err != nil {
		return nil, err
	}
	steps, err := sample.Twin(g.machine, history, player, seed)
	if steps == nil || err != nil {
		return nil, cmp.Or(err, ErrNoSample)
	}
	from := *g.origin
	from.setup.Seed = ^from.setup.Seed
	twin, err := seated(g.machine.Context, &from, g.program, g.machine.Program)
	for i := 0; i < len(steps) && err == nil; i++ {
		if t := (&tape{numbers: append([]int{}, steps[i].Chance...)}); i == 0 {
			err = twin.take(step{}, t)
		} else {
			err = twin.choose(steps[i].Option, t)
		}
	}
	if err != nil {
		return nil, err
	}
	twin.language = g.language
	return twin, nil
}

// ErrNoSample says that no game was found that fits all that a seat has seen.
var ErrNoSample = sample.ErrNone

// deal is how a sample came about, so that it can be made again with more room.
type deal struct {
	from   *Game // its journal, without a machine
	player int
	seed   uint64
}

// sampled makes a game of a sample of g's machine.
func (g *Game) sampled(player int, seed uint64) (*Game, error) {
	source, err := g.samples(player, seed)
	if err != nil {
		return nil, err
	}
	m, err := source.Game(0)
	if err != nil {
		return nil, err
	}
	m.Trace = g.machine.Trace.Sequel()
	m.ForgetOrigins()
	from, start := &Game{program: g.program, origin: g.origin, deal: g.deal, last: g.last}, checkpointOf(m)
	all, seats := track.All(&m.State), uint16(1)<<player
	start.ids[readerIndex(seats)].Store(g.table(seats).Sequel(all, sample.Counterparts(g.machine, m, player)))
	return &Game{
		program: g.program, deal: &deal{from, player, seed}, machine: m,
		language: g.language, last: &moment{checkpoint: start, sightings: all},
	}, nil
}

// in returns the sample as it began, in another build of its program.
func (d *deal) in(ctx context.Context, code *bytecode.Program) (*Game, error) {
	from, err := d.from.in(ctx, code)
	if err != nil {
		return nil, err
	}
	return from.sampled(d.player, d.seed)
}
