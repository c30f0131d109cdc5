package store

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/fuda/fuda/dsl/source"
)

// Edit is a new text for a file, and the text that it was made from.
type Edit struct{ Path, Old, New string }

// Rewrite edits files in place. It drafts them all before it replaces one, so that a full disk or
// a read-only file changes none.
func Rewrite(edits ...Edit) error {
	var drafts []draft
	for _, edit := range edits {
		if isReadOnly(edit.Path) {
			return cannotWrite(edit.Path, errors.New("it is read-only"))
		}
		d, err := newDraft(edit.Path, []byte(edit.New))
		if err != nil {
			return err
		}
		defer d.discard()
		drafts = append(drafts, d)
	}
	for _, edit := range edits {
		if now, err := os.ReadFile(edit.Path); err != nil || string(now) != edit.Old {
			return cannotWrite(edit.Path, errors.New("it has changed since fuda read it; run the command again"))
		}
	}
	for _, d := range drafts {
		if err := d.commit(); err != nil {
			return err
		}
	}
	return nil
}

func replace(path string, data []byte) error {
	d, err := newDraft(path, data)
	if err != nil {
		return err
	}
	defer d.discard()
	return d.commit()
}

// isReadOnly must be asked, because a rename needs only a writable folder.
func isReadOnly(path string) bool {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return true
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, os.ErrPermission)
}

// draft is a file's next content, on the disk under a hidden name.
type draft struct {
	path   string // as the user gave it
	target string // where its links lead
	temp   string
}

func newDraft(path string, data []byte) (draft, error) {
	target, err := followLinks(path)
	if err != nil {
		return draft{}, cannotWrite(path, err)
	}
	d := draft{path, target, filepath.Join(filepath.Dir(target), ".fuda-"+rand.Text())}
	// Not os.CreateTemp, whose files only their owner can read, whatever the umask.
	file, err := os.OpenFile(d.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return draft{}, cannotWrite(path, err)
	}
	if err := cmp.Or(d.fill(file, data), file.Close()); err != nil {
		d.discard()
		return draft{}, cannotWrite(path, err)
	}
	return d, nil
}

func (d draft) fill(file *os.File, data []byte) error {
	if old, err := os.Stat(d.target); err == nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

func (d draft) commit() error {
	if err := os.Rename(d.temp, d.target); err != nil {
		return cannotWrite(d.path, err)
	}
	return nil
}

// discard finds nothing to remove after a commit.
func (d draft) discard() { os.Remove(d.temp) }

// followLinks is filepath.EvalSymlinks for a file that need not exist, so that a link stays a link.
func followLinks(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		named, name := filepath.Split(path) // Dir would drop "link/..", which is not "."
		folder, err := filepath.EvalSymlinks(cmp.Or(named, "."))
		if errors.Is(err, os.ErrNotExist) {
			return "", fmt.Errorf("there is no folder %s", source.Printable(filepath.Clean(named)))
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		switch {
		case err != nil:
			return path, nil // it is no link
		case filepath.IsAbs(next):
			path = next
		default:
			path = folder + string(filepath.Separator) + next
		}
	}
	return "", errors.New("its symbolic links go round in a circle")
}

// cannotWrite leaves out the system call and the draft's name.
func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", source.Printable(path), cmp.Or(errors.Unwrap(err), err))
}
