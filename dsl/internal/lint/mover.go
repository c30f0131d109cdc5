package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// mover works out which verbs always move the card that they are given.
type mover struct {
	game  *code.Game
	known map[*typed.Param]movement
}

// movement is where a card goes: to some zones, which are all of them if a parameter says where.
type movement struct {
	zones approx.Set
	param *typed.Local
}

func newMover(g *code.Game) *mover { return &mover{g, map[*typed.Param]movement{}} }

// moves is the first move of a parameter outside any condition or loop of a verb.
func (m *mover) moves(f *typed.Func, param int) movement {
	card := f.Params[param]
	moved, ok := m.known[card]
	switch {
	case ok || card.Type.Base != bc.Object:
		return moved
	case param == 0 && code.TransferBy(f) == code.Moves:
		return movement{approx.All, f.Params[1].Local}
	case param == 0 && f.Name == "enter" && bc.InLibrary(f.Pos.Filename): // a def says to which zone
		return movement{zones: approx.SetOf(m.game.InPlay)}
	}
	m.known[card] = moved // for a verb that does itself
	for n := range certainSteps(m.game, f) {
		do, ok := n.(*typed.Do)
		for i := 0; ok && i < len(do.Args) && moved.zones.IsEmpty(); i++ {
			local := code.LocalIn(do.Args[i].Value)
			if local == card.Local || local != nil && param == f.Subject && local == f.Together {
				moved = m.movedBy(do, do.Args[i].Param)
			}
		}
	}
	m.known[card] = moved
	return moved
}

// movedBy is where a call takes the argument for a parameter.
func (m *mover) movedBy(do *typed.Do, param int) movement {
	moved := m.moves(do.Verb, param)
	i := slices.IndexFunc(do.Verb.Params, func(p *typed.Param) bool { return p.Local == moved.param })
	if i < 0 {
		return movement{zones: moved.zones}
	}
	if zone := code.ZoneNamed(do.Arg(i).Value); zone != nil {
		return movement{zones: approx.Only(zone.ID)}
	}
	return movement{approx.All, code.LocalIn(do.Arg(i).Value)}
}
