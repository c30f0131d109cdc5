package load

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// Reread gives the ruleset of a save with its files as they now are on disk. A stranger may have
// chosen their names, so it reads only inside the current folder.
func Reread(ruleset *dsl.Ruleset, named encoding.Encoding) (*dsl.Ruleset, error) {
	// What was typed at the prompt has a name in angle brackets, and the game adds it again itself.
	files := slices.DeleteFunc(ruleset.Files(), func(file dsl.File) bool { return strings.HasPrefix(file.Name, "<") })
	found, missed := false, false
	for i, file := range files {
		onDisk, _, _ := source.CutSheet(file.Name)
		if !source.IsFuda(file.Name) && !source.IsTable(file.Name) {
			continue
		} else if inside, exists := locate(filepath.FromSlash(onDisk)); !inside {
			missed = missed || exists
			continue
		}
		fresh, err := readSource(file.Name, named)
		if err != nil {
			return nil, err
		}
		files[i].Text, found = fresh[0].Text, true
	}
	switch {
	case missed:
		return nil, errors.New("a save's files are reloaded only from inside the current folder, and this one names others; start fuda in a folder that holds them all")
	case !found:
		return nil, errors.New("none of this game's files is on disk here, so there is nothing to reload")
	}
	return dsl.Parse(files...), nil
}

// locate says whether a file is in or under the current folder once links are followed.
func locate(path string) (inside, exists bool) {
	// Even to look at a Windows share would contact its host.
	if len(filepath.VolumeName(path)) > len("C:") {
		return false, true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false, false
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil && filepath.IsAbs(target) {
		here, _ := os.Getwd()
		here, _ = filepath.EvalSymlinks(here) // if it is unknown, Rel fails
		target, err = filepath.Rel(here, target)
	}
	return err == nil && filepath.IsLocal(target), true
}
