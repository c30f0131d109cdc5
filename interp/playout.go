package interp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Playout is a game without words, ids or a log, for a program that plays very many. It runs the code that
// package sim does. Its options have the numbers that a [Game] gives them, so the same [Setup] and choices give the
// same game in both. It is not safe for use by several goroutines at once.
type Playout struct {
	program *dsl.Program
	setup   Setup
	seated  *vm.Machine // before the start; it never changes, so clones share it
	machine *vm.Machine
	choices []int32
}

// NewPlayout starts a game and runs it to its first decision. The error is one of New's.
func NewPlayout(program *dsl.Program, setup Setup) (*Playout, error) {
	setup.Decks, setup.Params = slices.Clone(setup.Decks), maps.Clone(setup.Params)
	seated, err := seating.Set(program, setup.Players, setup.Decks, setup.Params)
	if err != nil {
		return nil, err
	}
	p := &Playout{program: program, setup: setup, seated: seated, machine: &vm.Machine{}}
	if err := p.replay(seated.Program, setup.Seed, nil); err != nil {
		return nil, err
	}
	return p, nil
}

// Restart begins a new game in the storage of this one, which is far quicker than NewPlayout. The error
// is a *dsl.Error if a rule fails.
func (p *Playout) Restart(seed uint64) error {
	if err := p.replay(p.seated.Program, seed, nil); err != nil {
		return p.restored(err)
	}
	p.setup.Seed, p.choices = seed, p.choices[:0]
	return nil
}

// Choose is [Game.Choose]. It keeps no copy to go back to, so after a rule has failed it plays the game again.
func (p *Playout) Choose(option int) error {
	m := p.machine
	if err := checkOption(m, option); err != nil {
		return err
	} else if len(p.choices) >= maxSteps {
		return errTooLong
	}
	choices := append(p.choices, int32(option))
	if err := m.Choose(numberOf(m, option)); err != nil {
		roomier, err := vm.Roomier(err)
		if roomier != nil {
			err = p.replay(roomier, p.setup.Seed, choices)
		}
		if err != nil {
			return p.restored(seating.Located(p.program, err))
		}
	}
	p.choices = choices
	return nil
}

// replay plays from the start, in some build of the program or a roomier one.
func (p *Playout) replay(code *bytecode.Program, seed uint64, choices []int32) error {
	return seating.WithRoom(p.program, code, func(code *bytecode.Program) error {
		if code != p.seated.Program {
			seated, err := seating.SetIn(p.program, code, p.setup.Players, p.setup.Decks, p.setup.Params)
			if err != nil {
				return err
			}
			p.seated = seated
		}
		m := p.machine
		m.CopyFrom(p.seated)
		m.Seed(seed, 0)
		err := m.Start(0)
		for i := 0; i < len(choices) && err == nil; i++ {
			err = m.Choose(numberOf(m, int(choices[i])))
		}
		return err
	})
}

// restored goes back to before a call that has failed, and returns its error.
func (p *Playout) restored(failure error) error {
	if err := p.replay(p.seated.Program, p.setup.Seed, p.choices); err != nil {
		return err
	}
	return failure
}

// Asked is [Game.Asked].
func (p *Playout) Asked() (seat, options int) { return askedIn(p.machine) }

// Option says what one of the open decision's options is about: its action and its card, by their declared names.
// Either is empty if there is none, or if the seat does not know the card.
func (p *Playout) Option(option int) (action, card string) {
	m := p.machine
	if checkOption(m, option) != nil {
		return "", ""
	}
	number := numberOf(m, option)
	if event := cmp.Or(m.Option(number).Group.Action, m.Prompt().Action); event != 0 {
		action = m.Program.Events[event].Name
	}
	if offered := m.Option(number); offered.Group.Domain != bytecode.Labelled && offered.Group.Options.Type.Base != bytecode.Zone {
		ref, _ := m.ObjectIn(offered)
		card = askedReader(m).Card(m.Look(ref))
	}
	return action, card
}

// Over reports whether the game has ended.
func (p *Playout) Over() bool { return p.machine.Status() == vm.Over }

// Result is [Game.Result].
func (p *Playout) Result() Result { return resultOf(p.machine) }

// Clone returns a copy that plays on by itself, with the same hidden cards and the same chance.
func (p *Playout) Clone() *Playout {
	return &Playout{p.program, p.setup, p.seated, p.machine.Clone(), slices.Clone(p.choices)}
}

// Game plays the same game again as a [Game], to read or to save. The error is one of New's or Choose's, since
// a log has limits and rules of its own.
func (p *Playout) Game() (*Game, error) {
	g, err := New(p.program, p.setup)
	for i := 0; i < len(p.choices) && err == nil; i++ {
		err = g.Choose(int(p.choices[i]))
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}
