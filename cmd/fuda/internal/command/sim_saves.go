package command

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp/sim"
)

// savesIn lists the saves of a folder that holds no game. For anything else, it is nil.
func savesIn(folder string) (paths []string) {
	entries, err := os.ReadDir(folder)
	if err != nil || slices.Contains(load.BuiltIn(), folder) {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); !strings.HasPrefix(entry.Name(), ".") && load.IsSave(path) {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return nil
	} else if files, err := dsl.ReadDir(os.DirFS(folder), "."); err != nil || slices.ContainsFunc(files, isFuda) {
		return nil
	}
	return paths
}

func isFuda(file dsl.File) bool { return source.IsFuda(file.Name) }

// simSaves reports on games that have been played, as Sim does on its own.
func (r *Request) simSaves(paths []string) error {
	compares := r.Compare.Deck != "" || len(r.Compare.Variants)+len(r.Compare.With)+len(r.Compare.Params) > 0
	if r.GameFlag != "" || r.Bots != nil || r.SeedGiven || r.SwapSeats || r.Shard.Count > 0 || compares {
		const message = "%s holds saves, whose games have been played; it takes only --json, --report and --csv"
		return usage.Errorf(message, r.Ruleset)
	}
	files, err := r.reportFiles(paths)
	if err != nil {
		return err
	}
	var playtests sim.Playtests
	about := &report.Playtests{Notes: []report.Note{}}
	for _, path := range paths {
		game, err := load.Game(path)
		if err != nil {
			return err
		}
		for _, note := range game.Notes() {
			by := cmp.Or(note.By, match.SeatName(note.Seat))
			about.Notes = append(about.Notes, report.Note{File: filepath.Base(path), Step: note.Step, By: by, Text: note.Text})
		}
		if !game.Over() {
			about.Unfinished++
		} else if err := playtests.Add(game); err != nil {
			return fmt.Errorf("%s %w; give each set-up a folder of its own", path, err)
		}
	}
	document := report.Document{Playtests: about}
	if document.Result, about.Versions = playtests.Result(); document.Games == 0 {
		return fmt.Errorf("none of the saves in %s is of a finished game", r.Ruleset)
	}
	return r.publish(document, files, "")
}
