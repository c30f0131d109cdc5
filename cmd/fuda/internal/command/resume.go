package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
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

// kept is the games that one command has left.
type kept struct {
	command string
	slots   func() ([]store.Slot, error)
	none    string
}

var (
	keptGames  = kept{"repl", store.Slots, "there is no game to resume; start one with 'fuda repl RULESET'"}
	keptTables = kept{"play", store.Journals, "there is no table to resume; start one with 'fuda play'"}
)

func (k kept) all() ([]store.Slot, error) {
	slots, err := k.slots()
	if err == nil && len(slots) == 0 {
		err = errors.New(k.none)
	}
	return slots, err
}

func (k kept) list(w io.Writer, about func(store.Slot) (string, error)) error {
	slots, err := k.all()
	for i, slot := range slots {
		words, err := about(slot)
		if err != nil {
			words = err.Error()
		}
		fmt.Fprintf(w, "%2d  %s  %s\n", i+1, slot.Played.Format("2006-01-02 15:04"), source.Printable(words))
	}
	return err
}

// pick takes the operand of --resume, and also says how many games there are.
func (k kept) pick(operand string) (slot store.Slot, among int, err error) {
	number, err := strconv.Atoi(cmp.Or(operand, "1"))
	if err != nil || number < 1 {
		return slot, 0, usage.Errorf("--resume takes a game's number from 'fuda %s --resume list', not '%s'", k.command, operand)
	}
	slots, err := k.all()
	if err != nil {
		return slot, 0, err
	} else if number > len(slots) {
		return slot, 0, usage.Errorf("there is no game %d to resume; see 'fuda %s --resume list'", number, k.command)
	}
	return slots[number-1], len(slots), nil
}

func (r *Request) listLeftGames() error {
	return keptGames.list(r.Stdout, func(slot store.Slot) (string, error) {
		left, err := slot.Read()
		return cmp.Or(left.About, left.Ruleset, "a saved game"), err
	})
}

// resume opens a game that was left. It also restores what the command line said, unless this one says otherwise.
func (f *promptFiles) resume() (*interp.Game, error) {
	slot, among, err := keptGames.pick(f.Ruleset)
	if err != nil {
		return nil, err
	}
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
	if among > 1 {
		fmt.Fprintf(f.Stderr, "%s are kept; 'fuda repl --resume list' shows them.\n", counted(among, "game"))
	}
	return game, err
}
