// Package scaffold writes the folder of a new game.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/rulesets"
)

//go:embed starter
var starter embed.FS

// Source returns the files of a built-in ruleset or an example, or for "" those of a small game.
func Source(name string) (fs.FS, error) {
	if name == "" {
		return fs.Sub(starter, "starter")
	}
	choices, clean := load.BuiltIn(), path.Clean(filepath.ToSlash(name))
	if slices.Contains(choices, clean) {
		return copyOf(rulesets.Files, clean, clean)
	}
	for _, example := range load.Examples() {
		short := path.Base(example)
		if clean == example || clean == short {
			return copyOf(examples.Files, short, example)
		}
		choices = append(choices, short)
	}
	return nil, usage.Unknown("built-in ruleset or example", name, choices)
}

// Write copies files into a folder that is missing or empty. If it fails, it takes away all that
// it made. It fills the folder in place, because a shell may be standing in it.
func Write(dir string, files fs.FS) error {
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

func (w *writer) copy(dir string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(dir, filepath.FromSlash(name))
		if entry.IsDir() {
			return w.folder(target)
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return w.file(target, data)
	})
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

func (w *writer) file(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.made = append(w.made, name)
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
