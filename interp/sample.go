package interp

import (
	"fmt"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/seating"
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
	if seat < 0 || seat >= g.Players() {
		return nil, &dsl.SettingError{Message: fmt.Sprintf("there is no seat %d; they run from 0 to %d", seat, g.Players()-1)}
	}
	m, err := sample.Of(g.machine, seat+1, seed)
	if err != nil {
		return nil, seating.Located(g.program, err)
	}
	m.Trace = g.machine.Trace.Sequel()
	m.ForgetOrigins()
	return &Game{program: g.program, machine: m, language: g.language, last: &moment{checkpoint: checkpointOf(m)}}, nil
}
