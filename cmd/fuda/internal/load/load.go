// Package load finds the ruleset that the command line names, and the files added to it.
package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// Ruleset reads a built-in ruleset, a folder, a .fuda file or a bundle, and adds the .fuda
// files, tables, workbooks and folders in with. Tables that are not Unicode are in the named
// encoding, which may be nil.
func Ruleset(name string, named encoding.Encoding, with ...string) (*dsl.Ruleset, error) {
	ruleset, err := find(name, named)
	if err != nil {
		return nil, err
	}
	files := ruleset.Files()
	own := len(files)
	for _, path := range with {
		more, err := readAddition(path, named)
		if err != nil {
			return nil, err
		}
		for _, file := range more {
			files = addOnce(files, file)
		}
	}
	if len(files) == own {
		return ruleset, nil
	}
	return ruleset.With(files[own:]...), nil
}

func find(name string, named encoding.Encoding) (*dsl.Ruleset, error) {
	if slices.Contains(BuiltIn(), name) {
		return parsed(readBuiltIn(name))
	}
	info, err := os.Stat(name)
	switch {
	case isMissing(err):
		if example := filepath.ToSlash(filepath.Clean(name)); slices.Contains(Examples(), example) {
			return parsed(readExample(example))
		}
		return nil, usage.Unknown("ruleset, folder or file", name, slices.Concat(BuiltIn(), Examples()))
	case err != nil:
		return nil, cannotRead(name, err)
	case info.IsDir():
		return parsed(readFolder(name, named))
	case source.IsTable(name) || input.IsWorkbook(name):
		return nil, usage.Errorf("%s is a table of cards, not a game; name a ruleset, and add the table with --with", name)
	case source.IsFuda(name):
		return parsed(readSource(name, named))
	}
	data, err := readAtMost(name, source.MaxBundleMB)
	if err != nil {
		return nil, err
	}
	ruleset, err := dsl.OpenBundle(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return ruleset, nil
}

func parsed(files []dsl.File, err error) (*dsl.Ruleset, error) {
	if err != nil {
		return nil, err
	}
	return dsl.Parse(files...), nil
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func readAddition(path string, named encoding.Encoding) ([]dsl.File, error) {
	onDisk, _, _ := source.CutSheet(path)
	info, err := os.Stat(onDisk)
	switch {
	case isMissing(err):
		return nil, usage.Errorf("--with: there is no file or folder '%s'", onDisk)
	case err != nil:
		return nil, cannotRead(path, err)
	case info.IsDir():
		return readFolder(path, named)
	case !input.IsSource(path):
		return nil, usage.Errorf("--with takes a .fuda, .csv, .tsv or .xlsx file or a folder, not '%s'%s", path, otherSpreadsheet(path))
	}
	return readSource(path, named)
}

// addOnce compares texts, not paths, because a built-in or bundled file has no path.
func addOnce(files []dsl.File, file dsl.File) []dsl.File {
	if slices.ContainsFunc(files, func(f dsl.File) bool { return f.Text == file.Text }) {
		return files
	}
	// A diagnostic finds its line by file name, so two files cannot share one.
	for slices.ContainsFunc(files, func(f dsl.File) bool { return f.Name == file.Name }) {
		dir, base := filepath.Split(file.Name)
		file.Name = dir + "." + string(filepath.Separator) + base
	}
	return append(files, file)
}
