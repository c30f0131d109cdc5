package interp

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/jsonsize"
	"github.com/fuda/fuda/interp/internal/naming"
)

const (
	saveFormat  = "fuda-save"
	saveVersion = 2
)

type saveHeader struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	Checksum string `json:"checksum"`
}

type saveSetup struct {
	Players int               `json:"players"`
	Decks   []string          `json:"decks,omitempty"`
	Params  map[string]string `json:"params,omitempty"`
	Seed    uint64            `json:"seed,string"` // many readers of JSON would round so large a number
}

// save is the format that docs/saves.md describes. Fields that it does not know are passed over, so one
// that is added later needs no new version.
type save struct {
	saveHeader
	Revision int `json:"revision"` // of the engine that played it
	saveSetup
	Steps   []savedStep     `json:"steps"`
	Notes   []Note          `json:"notes,omitempty"`
	Scope   naming.Scope    `json:"scope"` // of the steps' digests
	Sources json.RawMessage `json:"sources"`
}

type savedStep struct {
	step
	account
}

var (
	errTooWide = limitError("a save is limited to %d keys and values", jsonsize.MaxParts)
	errTooBig  = limitError("a save is limited to %d MB", source.MaxBundleMB)
)

// Save returns the game as JSON, with its sources and its log, for Load. It holds every seat's secrets.
func (g *Game) Save() ([]byte, error) {
	if g.origin == nil {
		return nil, errSample
	}
	sources, err := g.origin.program.Bundle()
	if err != nil {
		return nil, err
	}
	s := save{
		saveHeader: saveHeader{Format: saveFormat, Version: saveVersion}, Revision: revision(),
		saveSetup: saveSetup(g.origin.setup), Scope: naming.ScopeOf(g.machine.Program), Sources: sources,
		Notes: g.Notes(),
	}
	if err := g.withRoom(func(g *Game) error { return g.accountForAll(s.Scope) }); err != nil {
		return nil, err
	}
	s.Steps = g.last.saved(nil)
	return s.signed(" ")
}

// saved is since, for moments that have their accounts.
func (m *moment) saved(earlier *moment) []savedStep {
	return mapped(m.since(earlier), func(m *moment) savedStep { return savedStep{m.step, *m.account.Load()} })
}

// signed writes a save with its checksum.
func (s save) signed(indent string) ([]byte, error) {
	unsigned, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	if jsonsize.Parts(unsigned) > jsonsize.MaxParts {
		return nil, errTooWide
	}
	if s.Checksum, err = checksum(unsigned); err != nil {
		return nil, err
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(s); err != nil {
		return nil, err
	}
	if data.Len() > source.MaxBundleMB<<20 {
		return nil, errTooBig
	}
	return data.Bytes(), nil
}

// checksum covers every other field. It goes by content, so that a save can pass through a
// program that lays JSON out in its own way.
func checksum(data []byte) (string, error) {
	var fields map[string]any
	if err := json.Unmarshal(data, &fields); err != nil {
		return "", err
	}
	delete(fields, "checksum")
	canonical, err := json.Marshal(fields)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(canonical)), err
}

// Load replays a save, with the sources that it holds. The error is, or wraps, a *dsl.OpenError, a
// *dsl.LimitError, a *DivergedError, or one of Compile's or New's. A save that diverges holds more
// than the error's Game does, so never write that game over it.
func Load(data []byte) (*Game, error) { return LoadWith(data, nil) }

// LoadWith is Load for a caller that keeps compiled programs: compile is given the save's sources,
// as a bundle, and can answer with a program that it already has.
func LoadWith(data []byte, compile func(bundle []byte) (*dsl.Program, error)) (*Game, error) {
	return LoadContext(context.Background(), data, compile)
}

// LoadContext is LoadWith with a context, which the game keeps: see [Game.SetContext]. With nil for
// compile, it is Load with one.
func LoadContext(ctx context.Context, data []byte, compile func(bundle []byte) (*dsl.Program, error)) (*Game, error) {
	if compile == nil {
		compile = compileSources
	}
	s, err := readSave(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, err
	}
	program, err := compile(s.Sources)
	if _, located := errors.AsType[*dsl.Error](err); located {
		return nil, fmt.Errorf("this save's sources do not compile with this fuda:\n%w", err)
	} else if err != nil {
		return nil, fmt.Errorf("this save's sources cannot be read: %w", err)
	}
	game, err := s.restore(ctx, program)
	if err == nil {
		game.notes = s.Notes
	}
	return game, err
}

func compileSources(bundle []byte) (*dsl.Program, error) {
	ruleset, err := dsl.OpenBundle(bundle)
	if err != nil {
		return nil, err
	}
	return ruleset.Compile()
}

func readSave(data []byte) (s save, err error) {
	if jsonsize.Parts(data) > jsonsize.MaxParts {
		return s, errTooWide
	}
	err = json.NewDecoder(bytes.NewReader(data)).Decode(&s.saveHeader)
	switch {
	case err == io.EOF:
		return s, &dsl.OpenError{Message: "this save is empty"}
	case err == io.ErrUnexpectedEOF:
		return s, &dsl.OpenError{Message: "this save is cut off"}
	case err != nil && bytes.Contains(data, []byte(saveFormat)):
		return s, &dsl.OpenError{Message: "this save is damaged: " + err.Error()}
	case err != nil || s.Format != saveFormat:
		return s, &dsl.OpenError{Message: "this is not a saved game"}
	case s.Version > saveVersion:
		return s, &dsl.OpenError{Newer: true, Message: fmt.Sprintf("this save is from a newer fuda: it has format version %d, and this one reads version %d; update fuda", s.Version, saveVersion)}
	}
	sum, err := checksum(data)
	if err == nil && sum != s.Checksum {
		return s, &dsl.OpenError{Message: "this save has been edited or damaged: its checksum does not match"}
	}
	if err == nil && s.Version == 1 {
		err = s.decodeVersion1(data)
	} else if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return s, &dsl.OpenError{Message: "this save is damaged: " + err.Error()}
	}
	return s, checkLength(s.Steps)
}

// check finds what no game could have written; anyone can work out a checksum.
func (s *save) check() error {
	if s.Version < 1 {
		return fmt.Errorf("there is no format version %d", s.Version)
	}
	if len(s.Steps) == 0 {
		return errors.New("it has no steps")
	}
	for i, step := range s.Steps {
		sorts := 0
		for _, is := range []bool{i == 0, step.Seat != 0, step.Concede != 0, step.Do != "", step.Add != "", step.Fix != ""} {
			if is {
				sorts++
			}
		}
		if sorts != 1 {
			return fmt.Errorf("step %d is not one choice or one use of the workbench", i)
		}
		for _, roll := range step.Rolls {
			if roll[0] < 0 || roll[0] >= roll[1] {
				return fmt.Errorf("step %d has a roll that is out of range", i)
			}
		}
	}
	return nil
}
