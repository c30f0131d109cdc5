// Package workspace knows the editor's buffers, and works out which files form the game of each.
package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
	"github.com/fuda/fuda/dsl/source"
)

// Settings are for files that add to a game elsewhere, as the command line's do.
type Settings struct {
	Ruleset string   `json:"ruleset"`
	With    []string `json:"with"`
}

// Buffer is a file that the editor has open. Its text counts, not the disk's.
type Buffer struct {
	URI     string
	Version int
	Text    string
}

// Options are what the program that runs the server decides.
type Options struct {
	// Open finds a game that is not a folder or a source file. It may be nil.
	Open func(name string) (*dsl.Ruleset, error)
	// Encoding is that of the tables on disk that are not Unicode, or nil.
	Encoding encoding.Encoding
}

// Workspace is safe to share. It names a file by its absolute path, or if it has none, by its URI.
type Workspace struct {
	Options

	mutex    sync.Mutex
	folders  []string // the editor's, from which the settings' paths start
	settings Settings
	bases    map[string]*dsl.Ruleset // what Open gave for the setting
	buffers  map[string]Buffer
	games    map[string]*analysis.Game // the last of each buffer
	copies   map[string]original       // by path
}

// New returns an empty workspace.
func New(options Options) *Workspace {
	return &Workspace{
		Options: options, bases: map[string]*dsl.Ruleset{}, buffers: map[string]Buffer{},
		games: map[string]*analysis.Game{}, copies: map[string]original{},
	}
}

// Configure takes the settings.
func (w *Workspace) Configure(settings Settings) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.settings = settings
	clear(w.bases)
}

// ChangeFolders adds to the editor's folders, and takes from them.
func (w *Workspace) ChangeFolders(added, removed []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.folders = slices.DeleteFunc(w.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	w.folders = append(w.folders, added...)
}

// Set opens or changes a buffer.
func (w *Workspace) Set(buffer Buffer) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.buffers[Path(buffer.URI)] = buffer
}

// Close leaves a file to the disk again.
func (w *Workspace) Close(uri string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	delete(w.buffers, Path(uri))
	delete(w.games, Path(uri))
}

// Buffers lists the open files, in order of name.
func (w *Workspace) Buffers() (buffers []Buffer) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range slices.Sorted(maps.Keys(w.buffers)) {
		buffers = append(buffers, w.buffers[path])
	}
	return buffers
}

// Game returns the game of a file as it is now, and the file's name in it. The disk is read each
// time, but the work on a game is kept for as long as its texts are the same.
func (w *Workspace) Game(uri string) (game *analysis.Game, file string, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := Path(uri)
	if copied, ok := w.copies[path]; ok {
		return copied.game, copied.name, nil
	}
	base, files, err := w.gather(path)
	if err != nil {
		return nil, "", err
	}
	for _, known := range w.games {
		if known.Is(base, files) {
			game = known
			break
		}
	}
	if last := w.games[path]; game == nil && last != nil {
		game = last.Next(base, files)
	} else if game == nil {
		game = analysis.New(base, files)
	}
	if _, open := w.buffers[path]; open {
		w.games[path] = game
	}
	return game, path, nil
}

// gather decides what a file belongs to. The settings come first where they name it, and last
// for a file that is in no game's folder.
func (w *Workspace) gather(path string) (base *dsl.Ruleset, files []dsl.File, err error) {
	file, err := w.read(path)
	if err != nil {
		return nil, nil, err
	}
	named := w.resolve(w.settings.Ruleset, path)
	var with []string
	for _, place := range w.settings.With {
		with = append(with, w.resolve(place, path))
	}
	places := []string{path}
	configured := w.settings.Ruleset != ""
	holds := func(place string) bool { return within(path, place) }
	if configured && (holds(named) || slices.ContainsFunc(with, holds)) {
		places = append(places, with...)
	} else if folder := w.gameFolder(path); folder != "" {
		places, configured = append(places, folder), false
	} else if analysis.DeclaresGame(file) {
		configured = false
	}
	if configured {
		if info, err := os.Stat(named); err == nil && (info.IsDir() || source.IsFuda(named)) {
			places = append(places, named)
		} else if base, err = w.openBase(named, err == nil); err != nil {
			return nil, nil, fmt.Errorf("the editor's setting 'ruleset': %w", err)
		}
	}
	files, err = w.readAll(places)
	return base, files, err
}

// resolve finds a setting's path for a file: in the innermost of the editor's folders that are
// around the file and have it, or else in the first of the others that has it.
func (w *Workspace) resolve(path, file string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	nearness := func(folder string) int {
		if within(file, folder) {
			return len(folder)
		}
		return 0
	}
	folders := slices.Clone(w.folders)
	slices.SortStableFunc(folders, func(a, b string) int { return nearness(b) - nearness(a) })
	found := slices.IndexFunc(folders, func(folder string) bool {
		_, err := os.Stat(filepath.Join(folder, path))
		return err == nil
	})
	if len(folders) > 0 {
		path = filepath.Join(folders[max(found, 0)], path)
	}
	absolute, _ := filepath.Abs(path) // without a working folder, it names nothing
	return absolute
}

func within(path, place string) bool {
	relative, err := filepath.Rel(place, path)
	return err == nil && filepath.IsLocal(relative)
}

func (w *Workspace) openBase(path string, exists bool) (base *dsl.Ruleset, err error) {
	if w.Open == nil {
		return nil, errors.New("there is no folder or source file " + path)
	}
	name := w.settings.Ruleset
	if exists {
		name = path
	}
	if w.bases[name] == nil {
		w.bases[name], err = w.Open(name)
	}
	return w.bases[name], err
}
