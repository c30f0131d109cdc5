package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
)

// original is what a read-only copy was made from.
type original struct {
	game *analysis.Game
	name string
}

// URI names a game's file for the editor, in the editor's own spelling if it has the file open.
// A file of the library or of a built-in game is copied to the user's cache folder first.
func (w *Workspace) URI(game *analysis.Game, file string) (string, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := file
	if !game.Editable(file) {
		var err error
		if path, err = readOnlyCopy(file, game.Document(file).Text); err != nil {
			return "", fmt.Errorf("cannot copy %s to the cache folder: %w", file, err)
		}
		w.copies[path] = original{game, file}
	}
	if buffer, open := w.buffers[path]; open {
		return buffer.URI, nil
	}
	var from mount
	for _, open := range slices.Sorted(maps.Keys(w.buffers)) {
		if game.Editable(open) && from.uri == "" {
			_, from, _ = here.parse(w.buffers[open].URI)
		}
	}
	return here.format(filepath.ToSlash(path), from), nil
}

func copiesFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "fuda", "sources"), err
}

// IsCopy reports whether a URI is of a read-only copy, which this or an earlier server made.
func IsCopy(uri string) bool {
	folder, err := copiesFolder()
	return err == nil && within(Path(uri), folder)
}

// readOnlyCopy names the folder after the text, so that versions of fuda never meet.
func readOnlyCopy(name, text string) (path string, err error) {
	folder, err := copiesFolder()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(text))
	folder = filepath.Join(folder, hex.EncodeToString(sum[:8]))
	path = filepath.Join(folder, filepath.Base(name))
	if found, err := os.ReadFile(path); err == nil && string(found) == text {
		return path, nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	draft, err := os.CreateTemp(folder, ".draft")
	if err != nil {
		return "", err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Chmod(0o444), draft.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(draft.Name(), path)
}
