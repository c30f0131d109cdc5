package store

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// MaxLeft is how many games are kept.
const MaxLeft = 10

// Left is a game that was left at the prompt, with what its save does not hold.
type Left struct {
	// Ruleset, With and Encoding are as on the command line, which ran in Folder.
	Folder   string   `json:"folder"`
	Ruleset  string   `json:"ruleset"`
	With     []string `json:"with"`
	Encoding string   `json:"encoding"`
	Bots     []string `json:"bots"`
	Seed     uint64   `json:"seed"`
	// Inputs are the absolute paths that the game was read from.
	Inputs []string `json:"inputs"`
	// About describes the game in a list.
	About string `json:"about"`
	Save  string `json:"save"`
	// Sequels are those of an interp.Autosave.
	Sequels [][]byte `json:"-"`
}

// A slot's first line is a Left. Each later one adds a few steps, so that a move costs the same however long the game is.
type laterLine struct {
	About  string          `json:"about"`
	Sequel json.RawMessage `json:"sequel"`
}

// Slot is the file of one left game. Each sitting has its own, so two terminals never share one.
type Slot struct {
	path string
	// Played is the time of the last move.
	Played time.Time
}

func stateFolder() (string, error) {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "fuda"), nil
}

// Slots lists the games that are kept, the latest first.
func Slots() ([]Slot, error) { return slotsNamed("left", ".json") }

func slotsNamed(start, end string) (slots []Slot, err error) {
	folder, err := stateFolder()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), start) && strings.HasSuffix(entry.Name(), end) {
			slots = append(slots, Slot{filepath.Join(folder, entry.Name()), info.ModTime()})
		}
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return b.Played.Compare(a.Played) })
	return slots, nil
}

// Read returns the game in a slot. A later line that a crash has cut short was never shown, and is left out.
func (s Slot) Read() (left Left, err error) {
	data, err := os.ReadFile(s.path)
	if err != nil {
		return left, err
	}
	first := json.NewDecoder(bytes.NewReader(data))
	err = first.Decode(&left)
	for line := range bytes.Lines(bytes.TrimLeft(data[first.InputOffset():], " \r\n")) {
		if err != nil || !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		var later laterLine
		err = json.Unmarshal(line, &later)
		left.About, left.Sequels = later.About, append(left.Sequels, later.Sequel)
	}
	if err != nil {
		return Left{}, fmt.Errorf("%s is cut off or has been edited, so the game cannot be resumed", s.path)
	}
	return left, nil
}

// Keeper keeps one game as it goes on. Until it is first used, it displaces no other.
type Keeper struct {
	// Resumed is the slot that the game came from, if this one takes its place.
	Resumed Slot
	path    string
}

// Keep stores the game, and drops the oldest if that makes too many.
func (k *Keeper) Keep(left Left) error {
	folder, err := stateFolder()
	if err != nil {
		return err
	}
	data, err := json.Marshal(left)
	if err != nil {
		return err
	}
	k.path = cmp.Or(k.path, filepath.Join(folder, "left-"+rand.Text()+".json"))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return cannotWrite(k.path, err)
	}
	if err := replace(k.path, append(data, '\n')); err != nil {
		return err
	}
	k.prune()
	return nil
}

// Append adds a sequel to what Keep has stored. After an error, as when another terminal has dropped the slot,
// the game must be kept anew.
func (k *Keeper) Append(about string, sequel []byte) error {
	line, err := json.Marshal(laterLine{about, sequel})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(k.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return cannotWrite(k.path, err)
	}
	_, err = file.Write(append(line, '\n'))
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return cannotWrite(k.path, err)
	}
	return nil
}

// prune reports nothing: a slot that stays is only one more game in the list.
func (k *Keeper) prune() {
	slots, _ := Slots()
	others := 0
	for _, slot := range slots {
		switch {
		case slot.path == k.path:
		// A slot that has changed since is being played at another terminal.
		case slot.path == k.Resumed.path && slot.Played.Equal(k.Resumed.Played), others == MaxLeft-1:
			os.Remove(slot.path)
		default:
			others++
		}
	}
}
