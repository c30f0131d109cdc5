package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/interp"
)

// A table's journal starts with its seating and a save. Each later line is one step, a note or a new seating, so
// a move costs a few bytes however long the game is. After a jump, and when the table closes, it is written anew
// with a save of the whole game, which later releases can open. A step's line has only an option's number, and is
// for the release that wrote it.

const (
	journalFormat  = "fuda-table"
	journalVersion = 1
	// mostGrowth bounds the lines after the first, which changes of name or mind could add for ever.
	mostGrowth = 16 << 20
)

// record is a line of a journal.
type record struct {
	Format  string   `json:"format,omitempty"`
	Version int      `json:"version,omitempty"`
	Seating *seating `json:"seating,omitempty"`
	Save    string   `json:"save,omitempty"`

	Choice  *match.Choice `json:"choice,omitempty"`
	Back    *int          `json:"back,omitempty"`
	Concede *int          `json:"concede,omitempty"`
	Note    *interp.Note  `json:"note,omitempty"`
}

// keeper is what has yet to be written of a game.
type keeper struct {
	journal *store.Journal
	// whole says that the journal is right but for the steps, and reseated that the seating has changed too.
	whole, reseated bool
	steps           []record
	// unkept is why the last write failed.
	unkept error
}

func (k *keeper) noteStep(r record)         { k.steps = append(k.steps, r) }
func (k *keeper) noteChoice(c match.Choice) { k.noteStep(record{Choice: &c}) }

// keep writes what has changed. If it cannot, the game goes on, the host is told, and the next change tries again.
func (t *Table) keep() {
	g := t.game
	if g.whole && !g.reseated && len(g.steps) == 0 {
		return
	}
	var unsaved error
	noted := slices.ContainsFunc(g.steps, func(r record) bool { return r.Note != nil })
	if over := g.played().Over(); !over && g.Playtest != "" {
		g.Playtest, g.reseated = "", true // that ending stays, and the next has a file of its own
	} else if over && g.touched && (g.Playtest == "" || noted) {
		unsaved = t.keepPlaytest()
	}
	if g.reseated {
		g.noteStep(record{Seating: &g.seating})
	}
	if g.whole && g.journal.Grown() < mostGrowth {
		g.unkept = write(g.journal.Append, g.steps...)
	} else {
		g.unkept = g.rewrite()
	}
	g.whole, g.reseated, g.steps = g.unkept == nil, false, nil
	g.unkept = errors.Join(g.unkept, unsaved)
}

func (g *game) rewrite() error {
	save, err := g.played().Save()
	if err != nil {
		return err
	}
	first := record{Format: journalFormat, Version: journalVersion, Seating: &g.seating, Save: string(save)}
	return write(g.journal.Replace, first)
}

func write(to func(lines []byte) error, records ...record) error {
	var lines []byte
	for _, r := range records {
		line, err := json.Marshal(r)
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	return to(lines)
}

// keepPlaytest saves a finished game.
func (t *Table) keepPlaytest() (err error) {
	g, path := t.game, t.game.Playtest
	if path == "" {
		if path, err = store.NewPlaytest(t.Playtests, g.program().Title()); err != nil {
			return err
		}
	}
	save, err := g.played().Save()
	if err == nil {
		err = store.Output{Path: path, Sort: store.Save}.Write(save)
	}
	if err == nil {
		g.Playtest, g.reseated = path, true
	}
	return err
}

// leave closes the game's journal. It is dropped if nobody has moved, or if the game is over and has its save.
func (t *Table) leave() (left bool, err error) {
	g := t.game
	if g == nil {
		return false, nil
	}
	t.game = nil
	if !g.touched || g.played().Over() && g.unkept == nil {
		g.journal.Remove()
		return false, nil
	}
	err = g.rewrite()
	g.journal.Close()
	return err == nil, err
}

// Left is a game that was left unfinished.
type Left struct {
	store.Slot
	seating
	records []record
}

// ReadLeft reads a table's journal.
func ReadLeft(slot store.Slot) (*Left, error) {
	lines, err := slot.Lines()
	if err != nil {
		return nil, err
	}
	left := &Left{Slot: slot, records: make([]record, len(lines))}
	for i, line := range lines {
		if json.Unmarshal(line, &left.records[i]) != nil || i == 0 && left.records[0].Format != journalFormat {
			return nil, fmt.Errorf("%s is damaged at line %d, so the game cannot be resumed", slot.Path(), i+1)
		} else if left.records[0].Version > journalVersion {
			return nil, fmt.Errorf("%s is from a newer fuda; update fuda", slot.Path())
		} else if seating := left.records[i].Seating; seating != nil {
			left.seating = *seating
		}
	}
	if left.Host == "" {
		return nil, fmt.Errorf("%s is cut off, so the game cannot be resumed", slot.Path())
	}
	return left, nil
}

// PublicURL is the one that the table had, or nil.
func (l *Left) PublicURL() *url.URL {
	if public, err := url.Parse(l.Public); err == nil && l.Public != "" {
		return public
	}
	return nil
}

// replay gives the game as far as it goes, and an error too if that is not to its end.
func (l *Left) replay() (*interp.Game, error) {
	played, err := interp.Load([]byte(l.records[0].Save))
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
		return diverged.Game, err
	}
	for _, r := range l.records[1:] {
		switch {
		case err != nil:
			return played, err
		case r.Choice != nil:
			if seat, options := played.Asked(); seat != r.Choice.Seat || options != r.Choice.Of {
				return played, fmt.Errorf("the moves after step %d are from another version of fuda", played.Steps())
			}
			err = played.Choose(r.Choice.Option)
		case r.Back != nil:
			err = played.Rewind(*r.Back)
		case r.Concede != nil:
			err = played.Concede(*r.Concede)
		case r.Note != nil:
			played.AddNote(*r.Note)
		}
	}
	return played, err
}

// Resume puts a game that was left on a table that has had none, under all its links.
func (t *Table) Resume(left *Left) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.host = newScreen(forHost, left.Host)
	t.screens.Store(&[]*screen{t.host})
	return t.resume(left)
}

func (t *Table) resume(left *Left) error {
	played, failure := left.replay()
	if played == nil {
		return failure
	} else if played.Players() != len(left.Seats) {
		return fmt.Errorf("%s has been edited, so the game cannot be resumed", left.Path())
	}
	journal, err := left.Journal()
	if errors.Is(err, store.ErrInUse) {
		return fmt.Errorf("%w, at %s", err, left.Address)
	} else if err != nil || failure != nil { // the old journal is the only record of the later steps
		journal.Close()
		journal = store.NewJournal()
	}
	if err := t.open(left.seating, played, journal); err != nil {
		journal.Close()
		return err
	}
	t.game.touched, t.game.failure = failure == nil, errors.Join(failure, t.game.failure)
	t.publish()
	return nil
}
