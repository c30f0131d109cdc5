package command

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/repl"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// promptFiles is the disk as the prompt uses it. Its Ruleset is "" for a game from a save.
type promptFiles struct {
	*Request
	// guarded holds the absolute paths that this run has read rules from. They stay safe after a load.
	guarded []string
	keeper  store.Keeper
	// autosave knows what the keeper has, and keptGuards how many of the guarded paths.
	autosave   interp.Autosave
	keptGuards int
}

func (f *promptFiles) guard(paths ...string) {
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil {
			f.guarded = append(f.guarded, absolute)
		}
	}
	slices.Sort(f.guarded)
	f.guarded = slices.Compact(f.guarded)
}

// Inputs puts the names as they were typed first, for the sake of messages.
func (f *promptFiles) Inputs(program *dsl.Program) []string {
	return f.withStdin(append(f.inputs(program.Ruleset()), f.guarded...))
}

func (f *promptFiles) Load(path string) (*interp.Game, error) {
	game, err := asFarAsItGoes(load.Game(path))
	if game == nil {
		return nil, err
	}
	f.Ruleset, f.With, f.keeper, f.autosave = "", nil, store.Keeper{}, interp.Autosave{}
	f.guard(f.inputs(game.Program().Ruleset())...)
	return game, err
}

// asFarAsItGoes gives a save that replays only in part as both a game and an error.
func asFarAsItGoes(game *interp.Game, err error) (*interp.Game, error) {
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
		return diverged.Game, err
	}
	return game, err
}

func (f *promptFiles) Keep(game *interp.Game) error {
	if len(f.guarded) != f.keptGuards {
		f.autosave, f.keptGuards = interp.Autosave{}, len(f.guarded)
	}
	data, whole, err := f.autosave.Next(game)
	if data == nil {
		return err
	}
	about := fmt.Sprintf("%s, after %s", repl.Title(game.Program(), ""), counted(game.Steps(), "step"))
	if game.Over() {
		about += ", over"
	}
	if whole {
		err = f.keepWhole(about, data)
	} else {
		err = f.keeper.Append(about, data)
	}
	if err != nil {
		f.autosave = interp.Autosave{}
	}
	if err != nil && !whole {
		return f.Keep(game)
	}
	return err
}

func (f *promptFiles) keepWhole(about string, save []byte) error {
	left := store.Left{
		Ruleset: f.Ruleset, With: f.With, Bots: f.Bots, Seed: f.Setup.Seed, Inputs: f.guarded, About: about, Save: string(save),
	}
	if f.Encoding != nil {
		left.Encoding, _ = htmlindex.Name(f.Encoding) // it came from that index
	}
	left.Folder, _ = os.Getwd() // without it, the game still resumes
	return f.keeper.Keep(left)
}

func (f *promptFiles) Recompile(old *dsl.Program, with string) (program *dsl.Program, notes []string, err error) {
	var ruleset *dsl.Ruleset
	switch {
	case f.Ruleset == "":
		ruleset, notes, err = load.Reread(old.Ruleset(), f.Encoding, with)
	case with != "":
		err = errors.New("this game's files are those that the command line names; to add others, save it and load it")
	default:
		ruleset, err = f.load()
	}
	if err != nil {
		return nil, nil, err
	}
	f.guard(f.inputs(ruleset)...)
	program, err = ruleset.Compile(old.Variants()...)
	return program, append(changedFiles(old.Ruleset(), ruleset), notes...), err
}

// changedFiles says which files a ruleset has gained and lost.
func changedFiles(old, now *dsl.Ruleset) (notes []string) {
	if gained := load.FilesOnlyIn(now, old); gained != "" {
		notes = append(notes, "New files: "+gained+".")
	}
	if lost := load.FilesOnlyIn(old, now); lost != "" {
		notes = append(notes, "Files that are gone: "+lost+".")
	}
	return notes
}
