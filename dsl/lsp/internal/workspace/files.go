package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/input"
	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
	"github.com/fuda/fuda/dsl/source"
)

// maxEntries keeps a game file that lies in a home folder from having all of that searched.
const maxEntries = 2 * input.MaxFiles

func isSource(path string) bool { return source.IsFuda(path) || source.IsTable(path) }

// read gives a file as an editor shows it, which from the disk is without a byte-order mark.
func (w *Workspace) read(path string) (dsl.File, error) {
	if buffer, open := w.buffers[path]; open {
		return dsl.File{Name: path, Text: buffer.Text}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return dsl.File{}, err
	}
	switch {
	case !info.Mode().IsRegular():
		return dsl.File{}, fmt.Errorf("cannot read %s: %w", path, input.ErrNotAFile)
	case !isSource(path):
		return dsl.File{}, fmt.Errorf("cannot read %s: an editor's game has only .fuda, .csv and .tsv files", path)
	case info.Size() > source.MaxSourceMB<<20:
		return dsl.File{}, &fs.PathError{Op: "read", Path: path, Err: errors.New(input.TooLarge)}
	}
	data, err := os.ReadFile(path)
	if err == nil && source.IsTable(path) {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), source.ToUTF8(data, w.Encoding))
	}
	return dsl.File{Name: path, Text: strings.TrimPrefix(string(data), text.ByteOrderMark)}, err
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") }

// list names the sources directly in a folder, saved or not, and the folders in it.
func (w *Workspace) list(folder string) (sources, folders []string, entries int) {
	found, _ := os.ReadDir(folder) // one that cannot be read holds only buffers
	for _, entry := range found {
		if path := filepath.Join(folder, entry.Name()); entry.IsDir() && !hidden(entry.Name()) {
			folders = append(folders, path)
		} else if !entry.IsDir() {
			sources = append(sources, path)
		}
	}
	for path := range w.buffers {
		if filepath.Dir(path) == folder && !slices.Contains(sources, path) {
			sources = append(sources, path)
		}
	}
	return slices.DeleteFunc(sources, func(path string) bool { return hidden(filepath.Base(path)) || !isSource(path) }), folders, len(found)
}

// titles counts the files that declare a game.
func (w *Workspace) titles(sources []string) (n int) {
	for _, path := range sources {
		if source.IsTable(path) {
			continue
		}
		if file, err := w.read(path); err == nil && analysis.DeclaresGame(file) {
			n++
		}
	}
	return n
}

// gameFolder is the nearest folder around a file in which one file declares a game, or "". If
// several do, each is a game by itself. The search ends at the top of a repository.
func (w *Workspace) gameFolder(path string) string {
	for folder := filepath.Dir(path); filepath.IsAbs(folder); folder = filepath.Dir(folder) {
		sources, _, _ := w.list(folder)
		titles := w.titles(sources)
		if titles == 1 {
			return folder
		}
		if _, err := os.Stat(filepath.Join(folder, ".git")); titles > 1 || err == nil || folder == filepath.Dir(folder) {
			break
		}
	}
	return ""
}

// readAll reads files and folders, each file once and in order of name.
func (w *Workspace) readAll(places []string) (files []dsl.File, err error) {
	paths := map[string]bool{}
	for _, place := range places {
		if info, err := os.Stat(place); err != nil || !info.IsDir() {
			paths[place] = true
		} else if err := w.walk(place, paths); err != nil {
			return nil, err
		}
	}
	size := 0
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		file, err := w.read(path)
		if err != nil {
			return nil, err
		}
		if size += len(file.Text); size > input.MaxRulesetMB<<20 {
			return nil, fmt.Errorf("the files of this game come to more than %d MB", input.MaxRulesetMB)
		}
		files = append(files, file)
	}
	return files, nil
}

// walk leaves out a folder that has a game of its own inside another.
func (w *Workspace) walk(root string, paths map[string]bool) error {
	seen, titled := 0, false
	for waiting := []string{root}; len(waiting) > 0; waiting = waiting[1:] {
		sources, folders, entries := w.list(waiting[0])
		if seen += entries; seen > maxEntries {
			return fmt.Errorf("the folder %s has more than %d files; give the game a folder of its own", root, maxEntries)
		}
		if w.titles(sources) > 0 {
			if titled {
				continue
			}
			titled = true
		}
		for _, path := range sources {
			if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
				return fmt.Errorf("cannot read %s: %w", path, input.ErrLink)
			}
			paths[path] = true
		}
		waiting = append(waiting, folders...)
	}
	return nil
}
