package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
)

// resumeList is the operand of --resume that lists the games.
const resumeList = "list"

func keptGames() ([]store.Slot, error) {
	slots, err := store.Slots()
	if err == nil && len(slots) == 0 {
		err = errors.New("there is no game to resume; start one with 'fuda repl RULESET'")
	}
	return slots, err
}

func (r *Request) listLeftGames() error {
	slots, err := keptGames()
	for i, slot := range slots {
		left, err := slot.Read()
		about := cmp.Or(left.About, left.Ruleset, "a saved game")
		if err != nil {
			about = err.Error()
		}
		fmt.Fprintf(r.Stdout, "%2d  %s  %s\n", i+1, slot.Played.Format("2006-01-02 15:04"), source.Printable(about))
	}
	return err
}

// resume opens a game that was left. It also restores what the command line said, unless this one says otherwise.
func (f *promptFiles) resume() (*interp.Game, error) {
	number, err := strconv.Atoi(cmp.Or(f.Ruleset, "1"))
	if err != nil || number < 1 {
		return nil, usage.Errorf("--resume takes a game's number from 'fuda repl --resume list', not '%s'", f.Ruleset)
	}
	slots, err := keptGames()
	if err != nil {
		return nil, err
	}
	if number > len(slots) {
		return nil, usage.Errorf("there is no game %d to resume; see 'fuda repl --resume list'", number)
	}
	slot := slots[number-1]
	left, err := slot.Read()
	if err != nil {
		return nil, err
	}
	f.Ruleset, f.guarded = "", left.Inputs
	if folder, _ := os.Getwd(); folder == left.Folder { // elsewhere, the paths mean other files
		f.Ruleset, f.With = left.Ruleset, left.With
	}
	if f.Bots == nil {
		f.Bots = left.Bots
	}
	if !f.SeedGiven {
		f.Setup.Seed = left.Seed
	}
	if f.Encoding == nil {
		f.Encoding, _ = htmlindex.Get(left.Encoding) // nil, if none was named
	}
	save, err := interp.JoinSave([]byte(left.Save), left.Sequels)
	if err != nil {
		return nil, err
	}
	game, err := asFarAsItGoes(interp.Load(save))
	if game == nil {
		return nil, err
	}
	if err == nil { // else the slot is the only record of the later steps
		f.keeper.Resumed = slot
	}
	for _, file := range game.Program().Ruleset().Files() {
		if load.IsFromFlag(file) {
			f.deckSources = append(f.deckSources, file)
		}
	}
	if len(slots) > 1 {
		fmt.Fprintf(f.Stderr, "%s are kept; 'fuda repl --resume list' shows them.\n", counted(len(slots), "game"))
	}
	return game, err
}
