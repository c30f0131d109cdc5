// Package store is the one way in which fuda replaces a file, and keeps the games left at the prompt.
//
// A slip of the keyboard must not cost an author's work. So an [Output] replaces a file only if
// that is the same sort of output, which is told from its content and never from its name, or if
// the user insists; and it never replaces an input. [Rewrite] is for the commands whose job is to
// edit their inputs. Both write a draft beside the file and rename it, so that after a crash or on
// a full disk the old file is whole.
package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
)

// Output is a file that a command is to write.
type Output struct {
	Path string
	Sort Sort
	// Inputs are the paths that the command reads. They count under any name, a link's too.
	Inputs []string
	// Force says that the user has agreed to lose whatever is at Path.
	Force bool
}

// RefusedError says why a path is not written, although it could be.
type RefusedError struct {
	Reason string
	// Forcible says that Force would lift the refusal.
	Forcible bool
}

func (e *RefusedError) Error() string { return e.Reason }

// Check finds what would stop Write, so that it can be said before any long work. It changes nothing.
func (o Output) Check() error {
	if err := o.permitted(); err != nil {
		return err
	}
	trial, err := newDraft(o.Path, nil)
	if err == nil {
		trial.discard()
	}
	return err
}

// Write writes the whole file or nothing. It checks again, since a file may have come since Check.
func (o Output) Write(data []byte) error {
	if err := o.permitted(); err != nil {
		return err
	}
	return replace(o.Path, data)
}

func (o Output) permitted() error {
	old, err := os.Stat(o.Path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return cannotWrite(o.Path, err)
	case !old.Mode().IsRegular():
		return &RefusedError{Reason: "that is a folder or a device; name a file"}
	}
	for _, name := range o.Inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, old) {
			return &RefusedError{Reason: fmt.Sprintf("that would overwrite the input %s; choose another name", name)}
		}
	}
	switch {
	case diverges(o.Path):
		return &RefusedError{Reason: "that save no longer replays to its end, " +
			"and is the only record of its later steps; choose another name"}
	case o.Force:
		return nil
	case old.Size() > 0 && !o.Sort.holds(o.Path): // an empty file, as from mktemp, has nothing to lose
		return &RefusedError{Reason: "that file exists, and is not " + o.Sort.Name, Forcible: true}
	case isReadOnly(o.Path):
		return &RefusedError{Reason: "that file is read-only", Forcible: true}
	}
	return nil
}

// Sort is a sort of output.
type Sort struct {
	// Name goes on from "that file is not".
	Name string
	// Matches reports whether fuda, in any version, wrote a file's content as this sort.
	Matches func(io.Reader) bool
}

// maxExamined is more than any output that has to be read to its end.
const maxExamined = 128 << 20

func (s Sort) holds(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	content := bufio.NewReader(io.LimitReader(file, maxExamined))
	if first, _, err := content.ReadRune(); err == nil && first != '\ufeff' {
		content.UnreadRune() // it cannot fail after a read
	}
	return s.Matches(content)
}
