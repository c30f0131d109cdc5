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

// Workspace is safe to share. It names a file by its absolute path, or if it has none, by its URI.
type Workspace struct {
	open func(name string) (*dsl.Ruleset, error)

	mutex    sync.Mutex
	root     string
	settings Settings
	base     *dsl.Ruleset // what open gave for the setting
	buffers  map[string]Buffer
	games    map[string]*analysis.Game // the last of each buffer
	copies   map[string]original       // by path
}

// New returns an empty workspace. open finds a game that is not a folder or a source file, and may be nil.
func New(open func(name string) (*dsl.Ruleset, error)) *Workspace {
	return &Workspace{open: open, buffers: map[string]Buffer{}, games: map[string]*analysis.Game{}, copies: map[string]original{}}
}

// Configure takes the settings, and the folder from which their paths start.
func (w *Workspace) Configure(root string, settings Settings) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.root, w.settings, w.base = root, settings, nil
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
	named, with := w.resolve(w.settings.Ruleset), w.settings.With
	places := []string{path}
	configured := w.settings.Ruleset != ""
	if configured && (within(path, named) || slices.ContainsFunc(with, func(place string) bool { return within(path, w.resolve(place)) })) {
		for _, place := range with {
			places = append(places, w.resolve(place))
		}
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

func (w *Workspace) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	absolute, _ := filepath.Abs(filepath.Join(w.root, path)) // without a working folder, it names nothing
	return absolute
}

func within(path, place string) bool {
	relative, err := filepath.Rel(place, path)
	return err == nil && filepath.IsLocal(relative)
}

func (w *Workspace) openBase(path string, exists bool) (base *dsl.Ruleset, err error) {
	switch {
	case w.base != nil:
	case w.open == nil:
		err = errors.New("there is no folder or source file " + path)
	case exists:
		w.base, err = w.open(path)
	default:
		w.base, err = w.open(w.settings.Ruleset)
	}
	return w.base, err
}
