package dsl

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/fuda/fuda/dsl/internal/input"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
)

// File is a source file, or a table of cards if its name ends in .csv or .tsv. A table is in
// UTF-8 or has a byte-order mark; [source.ToUTF8] converts others. The name is the one that
// diagnostics show, and is never opened.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

var (
	errOddName = errors.New("its name holds a control character or is not UTF-8; rename it")
	errLarge   = &LimitError{input.TooLarge}
	errCount   = &LimitError{fmt.Sprintf("a ruleset has at most %d files", input.MaxFiles)}
	errSize    = &LimitError{fmt.Sprintf("a ruleset's files have at most %d MB together", input.MaxRulesetMB)}
	errTokens  = &LimitError{syntax.TooManyTokens}
)

// ReadDir reads the .fuda, .csv and .tsv files in and under a folder, in order of name, with the
// tables turned into UTF-8. It passes over names that start with a dot and follows no symbolic
// link. It refuses more than 10,000 files, 16 MB in one or 32 MB in all. The error is an
// *fs.PathError, which for these wraps a *LimitError.
func ReadDir(fsys fs.FS, dir string) (files []File, err error) {
	size := 0
	err = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case name != dir && hidden && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || hidden || !source.IsFuda(name) && !source.IsTable(name):
			return nil
		case entry.Type()&fs.ModeSymlink != 0:
			err = input.ErrLink
		case !entry.Type().IsRegular():
			err = input.ErrNotAFile
		case source.Printable(name) != name || strings.ToValidUTF8(name, "") != name:
			err = errOddName
		case len(files) == input.MaxFiles:
			err = errCount
		default:
			file, err := readFile(fsys, name)
			if files, size = append(files, file), size+len(file.Text); err != nil || size <= input.MaxRulesetMB<<20 {
				return err
			}
			return &fs.PathError{Op: "read", Path: name, Err: errSize}
		}
		return &fs.PathError{Op: "read", Path: source.Printable(name), Err: err}
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}

func readFile(fsys fs.FS, name string) (File, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	const limit = source.MaxSourceMB << 20
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if len(data) > limit {
		return File{}, &fs.PathError{Op: "read", Path: name, Err: errLarge}
	}
	return decoded(File{name, string(data)}), err
}

// pastLimit finds the first file that a ruleset cannot take, and why.
func pastLimit(files []File) (File, error) {
	size := 0
	for i, file := range files {
		switch size += len(file.Text); {
		case i == input.MaxFiles:
			return file, errCount
		case len(file.Text) > source.MaxSourceMB<<20:
			return file, errLarge
		case size > input.MaxRulesetMB<<20:
			return file, errSize
		}
	}
	if size <= syntax.MaxTokens {
		return File{}, nil
	}
	tokens := 0
	for _, file := range files {
		text := file.Text
		if source.IsTable(file.Name) {
			text = openCells.Replace(text)
		}
		if tokens += syntax.CountTokens(text); tokens > syntax.MaxTokens {
			return file, errTokens
		}
	}
	return File{}, nil
}

// openCells leaves a table's words to be counted, whichever of its cells hold code.
var openCells = strings.NewReplacer(`"`, " ", "`", " ", "/", " ", ",", " ", ";", " ", "\t", " ")
