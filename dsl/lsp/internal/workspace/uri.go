package workspace

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
)

// Path is the file that a URI names. Any other URI, such as an unsaved buffer's, stands for itself.
func Path(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return uri
	}
	path := parsed.Path
	if drive := filepath.VolumeName(strings.TrimPrefix(path, "/")); drive != "" {
		path = strings.ToUpper(drive) + path[1+len(drive):] // editors differ in the letter's case
	} else if parsed.Host != "" && parsed.Host != "localhost" {
		path = "//" + parsed.Host + path
	}
	return filepath.Clean(filepath.FromSlash(path))
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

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
	return fileURI(path), nil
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
