package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Left is a game that was left at the prompt, with what its save does not hold.
type Left struct {
	// Ruleset and With are as on the command line, which ran in Folder.
	Folder  string   `json:"folder"`
	Ruleset string   `json:"ruleset"`
	With    []string `json:"with"`
	Bots    []string `json:"bots"`
	Seed    uint64   `json:"seed"`
	Save    string   `json:"save"`
}

func leftPath() (string, error) {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "fuda", "left.json"), nil
}

// Keep stores a game in place of the one that was left before.
func Keep(left Left) error {
	path, err := leftPath()
	if err != nil {
		return err
	}
	data, err := json.Marshal(left)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return cannotWrite(path, err)
	}
	return Replace(path, data)
}

// Kept returns the game that was left last.
func Kept() (left Left, err error) {
	path, err := leftPath()
	if err != nil {
		return left, err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return left, errors.New("there is no game to resume; start one with 'fuda repl RULESET'")
	} else if err != nil {
		return left, err
	}
	if json.Unmarshal(data, &left) != nil {
		return left, fmt.Errorf("%s is cut off or has been edited, so the game cannot be resumed", path)
	}
	return left, nil
}
