package sim

import (
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A game that outgrows its program is played again in a roomier build. It is the same game in any build
// that holds it, so each worker can start its games wherever is quickest: in a small room while few
// outgrow it, and otherwise in the one that they end in.

// room is a build of the program, with the games' common start in each rotation.
type room struct {
	code   *bytecode.Program
	starts []*vm.Machine
}

// roomIn sets the table in a build, or in a roomier one if the set-up needs that.
func (s *side) roomIn(code *bytecode.Program) (r room, err error) {
	err = seating.WithRoom(s.program, code, func(code *bytecode.Program) error {
		r = room{code: code}
		for rotation := range s.settings.rotations() {
			m, err := seating.SetIn(s.program, code, s.settings.Players, s.decksIn(rotation), s.settings.Params)
			if err != nil {
				return err
			}
			if !s.allRandom {
				// Bots work out which choices were secret from what the log would tell, so they need its code.
				m.KeepTrace()
				m.Trace = nil
			}
			start, err := headStart(m)
			if err != nil {
				return err
			}
			r.starts = append(r.starts, start)
		}
		return nil
	})
	return r, err
}

// rooms are those that one worker has needed.
type rooms struct {
	side  *side
	usual room
	known map[*bytecode.Program]room
	// strain rises with each game that outgrows the usual room, and falls with each that does not.
	strain int
}

// The usual room is given up when more than about one game in five outgrows it.
const strainPerGame, maxStrain = 4, 16

func newRooms(s *side) rooms {
	return rooms{side: s, usual: s.first, known: map[*bytecode.Program]room{}}
}

// play calls game with the start of a rotation, and again for as long as it needs more room.
func (r *rooms) play(rotation int, game func(start *vm.Machine) error) error {
	in, err := r.playFrom(r.usual, rotation, game)
	switch {
	case err != nil && r.usual.code != r.side.first.code:
		// Where an endless loop is stopped can differ between builds, and all workers must report one place.
		_, err = r.playFrom(r.side.first, rotation, game)
	case err != nil: // one that makes cards without end says nothing of what the others need
	case in.code == r.usual.code:
		r.strain = max(r.strain-1, 0)
	case r.strain < maxStrain:
		r.strain += strainPerGame
	default:
		r.usual, r.strain = in, 0
	}
	return err
}

// playFrom returns the room in which the game has ended.
func (r *rooms) playFrom(in room, rotation int, game func(start *vm.Machine) error) (room, error) {
	err := seating.WithRoom(r.side.program, in.code, func(code *bytecode.Program) (err error) {
		if code != in.code {
			if in, err = r.of(code); err != nil {
				return err
			}
		}
		return game(in.starts[rotation])
	})
	return in, err
}

func (r *rooms) of(code *bytecode.Program) (room, error) {
	if known, ok := r.known[code]; ok {
		return known, nil
	}
	made, err := r.side.roomIn(code)
	if err == nil {
		r.known[code] = made
	}
	return made, err
}
