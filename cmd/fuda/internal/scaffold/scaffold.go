// Package scaffold writes the folder of a new game.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/rulesets"
)

//go:embed starter
var starter embed.FS

// Files holds a game's texts by their paths, which have slashes.
type Files map[string]string

// Source returns the files for a new game in dir: a copy of a built-in ruleset or an example, or
// for the name "" a small game.
func Source(name, dir string) (Files, error) {
	if name == "" {
		return read(starter, "starter")
	}
	choices, clean := load.BuiltIn(), path.Clean(filepath.ToSlash(name))
	if slices.Contains(choices, clean) {
		return copyOf(rulesets.Files, clean, dir)
	}
	for _, example := range load.Examples() {
		short := path.Base(example)
		if clean == example || clean == short {
			return copyOf(examples.Files, example, dir)
		}
		choices = append(choices, short)
	}
	return nil, usage.Unknown("built-in ruleset or example", name, choices)
}

func read(embedded fs.FS, folder string) (Files, error) {
	files := Files{}
	err := fs.WalkDir(embedded, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(embedded, name)
		files[strings.TrimPrefix(name, folder+"/")] = string(data)
		return err
	})
	return files, err
}

// Write copies files into a folder that is missing or empty. If it fails, it takes away all that
// it made. It fills the folder in place, because a shell may be standing in it.
func Write(dir string, files Files) error {
	dir = filepath.Clean(dir)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s already has files in it, such as %s; name a new or an empty folder", dir, entries[0].Name())
	}
	var w writer
	err := w.copy(dir, files)
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot write %s: %w", failed.Path, failed.Err)
	}
	for _, made := range slices.Backward(w.made) {
		err = errors.Join(err, os.Remove(made))
	}
	return err
}

// writer remembers what it has made, so that nothing else is ever removed.
type writer struct{ made []string }

func (w *writer) copy(dir string, files Files) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := w.folder(filepath.Dir(target)); err != nil {
			return err
		}
		if err := w.file(target, files[name]); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) folder(name string) error {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil
	} else if err == nil {
		return fmt.Errorf("%s is a file; name a new or an empty folder", name)
	}
	if parent := filepath.Dir(name); parent != name {
		if err := w.folder(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(name, 0o777); err != nil {
		return err
	}
	w.made = append(w.made, name)
	return nil
}

func (w *writer) file(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.made = append(w.made, name)
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
