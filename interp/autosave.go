package interp

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/jsonsize"
	"github.com/fuda/fuda/interp/internal/naming"
)

// Autosave keeps a game as it goes on, at a cost that does not grow with its length. It gives a whole
// save first, and then sequels, which [JoinSave] adds to that. The zero value is ready for use.
type Autosave struct {
	// These are the game as it was last given.
	origin  *origin
	program *dsl.Program
	last    *moment
	notes   []Note
	// These are of the save and its sequels together, which must stay within a save's limits.
	bytes, parts int
}

// sequel replaces a save's steps from one on.
type sequel struct {
	From  int         `json:"from"`
	Steps []savedStep `json:"steps"`
}

// Next returns what must be stored for the game as it is now: a whole save, which replaces all that came before,
// or a sequel, which is one line of JSON. There is no data if nothing has changed. The error is one of Save's.
// If the data cannot be stored, go on with a new Autosave.
func (a *Autosave) Next(g *Game) (data []byte, whole bool, err error) {
	if g.origin == nil {
		return nil, false, errSample
	}
	if err := g.withRoom(func(g *Game) error { return g.accountForAll(naming.ScopeOf(g.machine.Program)) }); err != nil {
		return nil, false, err
	}
	alike := a.origin == g.origin && a.program == g.program && slices.Equal(a.notes, g.notes)
	if shared := commonPast(a.last, g.last); shared != nil && alike {
		if a.last == g.last {
			return nil, false, nil
		}
		if data, err = json.Marshal(sequel{shared.number + 1, g.last.saved(shared)}); err != nil {
			return nil, false, err
		}
		bytes, parts := a.bytes+len(data), a.parts+jsonsize.Parts(data)
		if bytes <= source.MaxBundleMB<<20 && parts <= jsonsize.MaxParts {
			a.last, a.bytes, a.parts = g.last, bytes, parts
			return data, false, nil
		}
	}
	if data, err = g.Save(); err != nil {
		return nil, false, err
	}
	*a = Autosave{g.origin, g.program, g.last, g.notes, len(data), jsonsize.Parts(data)}
	return data, true, nil
}

// JoinSave returns the save that an [Autosave]'s last whole one and its sequels stand for. The error is
// a *dsl.OpenError or a *dsl.LimitError.
func JoinSave(whole []byte, sequels [][]byte) ([]byte, error) {
	if len(sequels) == 0 {
		return whole, nil
	}
	s, err := readSave(whole)
	if err != nil {
		return nil, err
	}
	parts := 0
	for i, data := range sequels {
		var next sequel
		if parts += jsonsize.Parts(data); parts > jsonsize.MaxParts {
			return nil, errTooWide
		} else if json.Unmarshal(data, &next) != nil || next.From < 1 || next.From > len(s.Steps) {
			return nil, &dsl.OpenError{Message: fmt.Sprintf("this save is damaged: its sequel number %d does not fit it", i+1)}
		}
		s.Steps = append(s.Steps[:next.From], next.Steps...)
	}
	return s.signed("")
}
