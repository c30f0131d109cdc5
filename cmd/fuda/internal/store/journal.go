package store

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/gofrs/flock"
)

const journalStart, journalEnd = "table-", ".jsonl"

// Journal is the file of a game at a table in the browser. It grows by whole lines, and each call returns only
// once its lines are on the disk. It lies in the user's state folder, since it holds the table's tokens.
type Journal struct {
	path  string
	file  *os.File     // for appending; nil until the first Replace
	lock  *flock.Flock // on a file beside it, which no Replace changes
	grown int
}

// NewJournal has no file until it is first written.
func NewJournal() *Journal { return &Journal{} }

// Journals lists the tables that are kept, the latest first.
func Journals() ([]Slot, error) { return slotsNamed(journalStart, journalEnd) }

// ErrInUse is for a journal that another table is writing.
var ErrInUse = errors.New("that game is open already")

// Journal goes on with a slot of Journals, which no other table can until Close.
func (s Slot) Journal() (*Journal, error) {
	j := &Journal{path: s.path}
	return j, j.claim()
}

func (j *Journal) claim() error {
	if j.lock != nil {
		return nil
	}
	lock := flock.New(j.path + ".lock")
	if got, err := lock.TryLock(); err != nil {
		return cannotWrite(j.path, err)
	} else if !got {
		return ErrInUse
	}
	j.lock = lock
	return nil
}

// Path is where a slot is.
func (s Slot) Path() string { return s.path }

// Lines reads a journal. A last line that a crash has cut short was never shown, and is left out.
func (s Slot) Lines() ([][]byte, error) {
	data, err := os.ReadFile(s.path)
	lines := bytes.Split(data, []byte("\n"))
	return lines[:len(lines)-1], err
}

// Path is "" until the journal is first written.
func (j *Journal) Path() string { return j.path }

// Replace writes the journal anew, whole or not at all.
func (j *Journal) Replace(lines []byte) error {
	folder, err := stateFolder()
	if err != nil {
		return err
	}
	j.closeFile()
	j.grown = 0
	j.path = cmp.Or(j.path, filepath.Join(folder, journalStart+rand.Text()+journalEnd))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return cannotWrite(j.path, err)
	}
	if err := j.claim(); err != nil {
		return err
	}
	if err := replace(j.path, lines); err != nil {
		return err
	}
	if j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return cannotWrite(j.path, err)
	}
	return nil
}

// Append adds lines. After an error, the journal must be replaced.
func (j *Journal) Append(lines []byte) error {
	j.grown += len(lines)
	_, err := j.file.Write(lines)
	if err = cmp.Or(err, j.file.Sync()); err != nil {
		return cannotWrite(j.path, err)
	}
	return nil
}

// Grown counts the bytes that have been appended since the last Replace.
func (j *Journal) Grown() int { return j.grown }

// Close leaves the file.
func (j *Journal) Close() {
	j.closeFile()
	if j.lock != nil {
		j.lock.Unlock() // the end of the process would too
		j.lock = nil
	}
}

func (j *Journal) closeFile() {
	if j.file != nil {
		j.file.Close() // all that was written has been synced
		j.file = nil
	}
}

// Remove reports nothing: a journal that stays is only one more game in the list.
func (j *Journal) Remove() {
	j.Close()
	if j.path != "" {
		os.Remove(j.path)
		os.Remove(j.path + ".lock")
	}
}

// NewPlaytest names a file for a finished game, and makes its folder. With "" for that, it is the game's own in the
// user's state folder.
func NewPlaytest(folder, title string) (path string, err error) {
	if folder == "" {
		state, err := stateFolder()
		if err != nil {
			return "", err
		}
		apart := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		words := strings.FieldsFunc(strings.ToLower(title), apart)
		const longest = 40
		name := []rune(cmp.Or(strings.Join(words, "-"), "game"))
		folder = filepath.Join(state, "playtests", string(name[:min(len(name), longest)]))
	}
	if folder, err = filepath.Abs(folder); err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return "", cannotWrite(folder, err)
	}
	return filepath.Join(folder, time.Now().Format("2006-01-02-150405-")+strings.ToLower(rand.Text()[:4])+".save"), nil
}
