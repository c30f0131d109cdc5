package load

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// Reread gives the ruleset of a save with its files as they now are on disk, and with those of
// the file or folder with, unless that is "". A stranger may have chosen a save's names, so by
// them it reads only inside the current folder.
//
// A save names files, not the folder that they came from. Where it is plain that they were a whole
// folder, that is read again, new files and all. Other new files beside them may be no part of the
// game, so they are only named, in the notes.
func Reread(ruleset *dsl.Ruleset, named encoding.Encoding, with string) (_ *dsl.Ruleset, notes []string, err error) {
	saved := slices.DeleteFunc(ruleset.Files(), IsTyped)
	var files fileList
	edits := slices.DeleteFunc(slices.Clone(saved), func(file dsl.File) bool { return !isEdit(file) })
	saved = slices.DeleteFunc(saved, isEdit)
	folder := wholeFolder(saved)
	if folder != "" {
		inFolder, err := readFolder(folder, named)
		if err != nil {
			return nil, nil, err
		}
		files.add(inFolder...)
	}
	var beside []string // the folders of the files that are read one by one
	for _, file := range saved {
		onDisk, _, _ := source.CutSheet(file.Name)
		switch inside, exists := locate(filepath.FromSlash(onDisk)); {
		case files.has(file.Name):
		case !isSourceName(file.Name), !exists && !within(onDisk, folder):
			files.add(file)
		case exists && !inside:
			return nil, nil, errOutside
		case exists:
			fresh, err := readSource(file.Name, named)
			if err != nil {
				return nil, nil, err
			}
			files.add(dsl.File{Name: file.Name, Text: fresh[0].Text})
			beside = append(beside, filepath.Dir(onDisk))
		}
	}
	if with != "" {
		more, err := readAddition(with, named)
		if err != nil {
			return nil, nil, err
		}
		files.addNew(more)
	} else if folder == "" && beside == nil {
		return nil, nil, errors.New("none of this game's files is on disk here, so there is nothing to reload")
	}
	if others := leftOut(beside, &files); others != "" {
		notes = append(notes, "Not read, since the save does not name them: "+others+".",
			"If one belongs to the game, type 'reload FILE', or 'reload FOLDER' for all in it.")
	}
	return dsl.Parse(append(files.files, edits...)...), notes, nil
}

var errOutside = errors.New("a save's files are reloaded only from inside the current folder, " +
	"and this one names others; start fuda in a folder that holds them all")

func isSourceName(name string) bool { return source.IsFuda(name) || source.IsTable(name) }

// fileList holds a ruleset's files in order.
type fileList struct {
	files []dsl.File
	paths map[string]bool
}

func absolute(name string) string {
	path, _ := filepath.Abs(name) // without a working folder, no file is found either
	return path
}

func (l *fileList) has(name string) bool { return l.paths[absolute(name)] }

func (l *fileList) add(files ...dsl.File) {
	if l.paths == nil {
		l.paths = map[string]bool{}
	}
	for _, file := range files {
		l.files, l.paths[absolute(file.Name)] = append(l.files, file), true
	}
}

func (l *fileList) addNew(files []dsl.File) {
	for _, file := range files {
		if !l.has(file.Name) {
			l.add(file)
		}
	}
}

var gameLine = regexp.MustCompile(`(?m)(^|[;\r\x{feff}])[\pZ\t]*game[\pZ\t]*"`)

func hasTitle(file dsl.File) bool { return source.IsFuda(file.Name) && gameLine.MatchString(file.Text) }

// wholeFolder is the folder that a ruleset was read from, or "" if it may have been one file with
// others added. Such a file comes first, so any before the one with the title prove a folder.
func wholeFolder(files []dsl.File) string {
	title := slices.IndexFunc(files, hasTitle)
	if title < 1 {
		return ""
	}
	if inside, _ := locate(filepath.FromSlash(files[title].Name)); !inside {
		return ""
	}
	folder := filepath.Dir(files[title].Name)
	for _, file := range files[:title] {
		for !within(file.Name, folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	if !isInside(folder) {
		return ""
	}
	return folder
}

func within(path, folder string) bool {
	relative, err := filepath.Rel(folder, filepath.FromSlash(path))
	return folder != "" && err == nil && filepath.IsLocal(relative)
}

// leftOut lists the sources in some folders that are neither in a ruleset nor games of their own.
func leftOut(folders []string, read *fileList) string {
	var names []string
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, _ := os.ReadDir(folder) // one that cannot be listed has nothing to offer
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") || !isSourceName(path) || read.has(path) {
				continue
			}
			data, _ := readAtMost(path, source.MaxSourceMB) // if it is asked for, the error is shown
			if !hasTitle(dsl.File{Name: path, Text: string(data)}) {
				names = append(names, path)
			}
		}
	}
	return shortList(names)
}

// FilesOnlyIn lists, in words, the sources that one ruleset has and another lacks.
func FilesOnlyIn(ruleset, other *dsl.Ruleset) string {
	var known fileList
	known.add(other.Files()...)
	var names []string
	for _, file := range ruleset.Files() {
		if isSourceName(file.Name) && !known.has(file.Name) {
			names = append(names, file.Name)
		}
	}
	return shortList(names)
}

func shortList(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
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
	return isInside(path), true
}

func isInside(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err == nil && filepath.IsAbs(target) {
		here, _ := os.Getwd()
		here, _ = filepath.EvalSymlinks(here) // if it is unknown, Rel fails
		target, err = filepath.Rel(here, target)
	}
	return err == nil && filepath.IsLocal(target)
}

// IsFromFlag reports whether a file is one that --deck or --set has made, and so is not on the disk.
func IsFromFlag(file dsl.File) bool {
	return strings.HasSuffix(file.Name, bytecode.DeckListSuffix) || isEdit(file)
}

// IsTyped reports whether a file is what was typed at the prompt or the console. A game adds those again itself.
func IsTyped(file dsl.File) bool { return strings.HasPrefix(file.Name, "<") }

func isEdit(file dsl.File) bool { return strings.HasPrefix(file.Name, EditPrefix) }
