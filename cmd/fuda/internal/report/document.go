// Package report writes a simulation's results as text, JSON, HTML and CSV, and reads the JSON back.
package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/jsonsize"
	"github.com/fuda/fuda/interp/sim"
)

// Document is a result, with what only the command line knows about it.
type Document struct {
	sim.Result
	// REPL opens a game of the batch, once --game N is added.
	REPL   string  `json:"repl"`
	Change *Change `json:"change,omitempty"`
	// Playtests is set for games that were read from saves.
	Playtests *Playtests `json:"playtests,omitempty"`
	// Edits are the printed stats that --set has changed.
	Edits []string `json:"edits,omitempty"`
	// Checksum covers the other fields' content, so another program may lay the JSON out anew.
	Checksum string `json:"checksum"`
}

// Change is what a comparison changed, in words, and the command that opens its games.
type Change struct {
	About string `json:"about"`
	REPL  string `json:"repl"`
}

// Playtests is what a folder of saves tells besides its results.
type Playtests struct {
	// Versions counts the different sources that the games were played from.
	Versions   int    `json:"versions"`
	Unfinished int    `json:"unfinished"`
	Notes      []Note `json:"notes"`
}

// Note is a player's remark in a save.
type Note struct {
	File string `json:"file"`
	Step int    `json:"step"`
	By   string `json:"by"`
	Text string `json:"text"`
}

// checksum goes by the fields that this release has, so one that is added must be omitzero.
func (d Document) checksum() (string, error) {
	d.Checksum = ""
	data, err := json.Marshal(d)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data)), err
}

// JSON is the document with its checksum. A shard's is all ASCII, so that a shell which re-encodes
// what it redirects, as Windows PowerShell does, cannot spoil it.
func (d Document) JSON() (data []byte, err error) {
	if d.Checksum, err = d.checksum(); err != nil {
		return nil, err
	}
	return encode(d, d.Shard.Count > 0)
}

func encode(value any, inASCII bool) (data []byte, err error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil || !inASCII {
		return text.Bytes(), err
	}
	for _, unit := range utf16.Encode([]rune(text.String())) {
		if unit < utf8.RuneSelf {
			data = append(data, byte(unit))
		} else {
			data = fmt.Appendf(data, `\u%04x`, unit)
		}
	}
	return data, nil
}

// Read returns the documents in a file, which has one or several in a row. An error goes on from
// the file's name.
func Read(data []byte) (documents []Document, err error) {
	// UTF-8 is taken as it is, since decoding tidies characters that a name may hold.
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\n\ufeff", "\n")
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		var flaw *source.Flaw
		if text, flaw = source.Decode(data); flaw != nil {
			return nil, errors.New("is not text, so it is not a result of 'fuda sim --json'")
		}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		start := decoder.InputOffset()
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		switch {
		case err == io.EOF && documents == nil:
			return nil, errors.New("is empty; did its run fail?")
		case err == io.EOF:
			return documents, nil
		case err == io.ErrUnexpectedEOF:
			return nil, errors.New("is cut off; run it again")
		case err != nil:
			at := len(text) - len(strings.TrimLeft(text[start:], " \t\r\n"))
			if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text[at:]), &raw)); ok {
				at += max(int(syntax.Offset)-1, 0)
			}
			return nil, fmt.Errorf("is not JSON at line %d (%w); it must hold only the standard output of 'fuda sim --json'", 1+strings.Count(text[:at], "\n"), err)
		}
		document, err := decode(raw)
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

func decode(raw []byte) (d Document, err error) {
	if jsonsize.Parts(raw) > jsonsize.MaxParts {
		return d, fmt.Errorf("has more than the limit of %d keys and values in a result", jsonsize.MaxParts)
	}
	var header struct {
		Version  int
		Settings json.RawMessage
	}
	if json.Unmarshal(raw, &header); header.Settings == nil { // the full decoding reports any error
		return d, errors.New("is not a result of 'fuda sim --json'")
	} else if header.Version > sim.FormatVersion {
		return d, fmt.Errorf("is from a newer fuda: it has format version %d, and this one reads version %d; update fuda", header.Version, sim.FormatVersion)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&d); err != nil {
		return d, fmt.Errorf("is damaged, or from another release of fuda (%w); run it again", err)
	}
	if sum, err := d.checksum(); err != nil || sum != d.Checksum || (d.Change == nil) != (d.Comparison == nil) {
		return d, errors.New("has been edited, damaged or saved in another encoding: its checksum does not match; run it again")
	}
	return d, nil
}

// Side is one way in which the games were played. A comparison has two.
type Side struct {
	sim.Result
	Changed bool
	REPL    string
	Edits   []string
}

// Batches lists the batch, and then the changed one if there is one.
func (d Document) Batches() []Side {
	sides := []Side{{d.Result, false, d.REPL, d.Edits}}
	if d.Comparison != nil {
		sides = append(sides, Side{d.Comparison.Changed, true, d.Change.REPL, nil})
	}
	return sides
}

// Fault is an error, and the games that ended in it.
type Fault struct {
	Message string
	// Games names them, and Command opens the first.
	Games, Command string
}

// Faults gives each distinct error once, since one bad rule fails many games alike.
func (s Side) Faults() (faults []Fault) {
	numbers := map[string][]string{}
	for _, failure := range s.Failures {
		if numbers[failure.Message] == nil {
			faults = append(faults, Fault{Message: failure.Message})
			if s.REPL != "" {
				faults[len(faults)-1].Command = fmt.Sprintf("%s --game %d", s.REPL, failure.Game)
			}
		}
		numbers[failure.Message] = append(numbers[failure.Message], fmt.Sprint(failure.Game))
	}
	for i, fault := range faults {
		games := numbers[fault.Message]
		faults[i].Games = plural(len(games), "game") + " " + strings.Join(games, ", ")
	}
	return faults
}

// Unnamed counts the failed games that Faults leaves out.
func (s Side) Unnamed() int { return s.Errors - len(s.Failures) }
