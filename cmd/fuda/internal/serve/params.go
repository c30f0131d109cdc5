package serve

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
)

const (
	// maxParamBytes holds for all but the parameters that carry files: names are compared with
	// many others, and quoted back.
	maxParamBytes = 4096
	maxSources    = 1000
	maxDecks      = 100
)

// params is a call's parameters. It keeps the first mistake, so a method reads all that it
// needs, and checks err before it changes anything.
type params struct {
	values map[string]json.RawMessage
	err    error
	// ctx ends when the call has run for too long.
	ctx context.Context
}

func readParams(method string, raw json.RawMessage, valid []string) (*params, error) {
	p := &params{}
	if startsWith(raw, "{") {
		p.values = members(raw)
	} else if startsWith(raw, "[") {
		return nil, refuse(codeParams, "%s takes its parameters by name, in an object: %s", method, strings.Join(valid, ", "))
	}
	names := slices.AppendSeq(make([]string, 0, 8), maps.Keys(p.values))
	slices.Sort(names)
	for _, name := range names {
		switch value := p.values[name]; {
		case !slices.Contains(valid, name):
			return nil, usage.Unknown("parameter of "+method, fit.Short(name), valid)
		case startsWith(value, "n"):
			delete(p.values, name)
		case len(value) > maxParamBytes && name != "sources" && name != "save" && name != "decks":
			return nil, refuse(codeLimit, "'%s' is larger than the limit of %d bytes", name, maxParamBytes)
		}
	}
	return p, nil
}

func (p *params) has(name string) bool { return p.values[name] != nil }

func (p *params) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// reject notes that a parameter is missing, or is not what it must be.
func (p *params) reject(name, what string) {
	if value := p.values[name]; value != nil {
		p.fail(refuse(codeParams, "'%s' must be %s, not %s", name, what, fit.Short(string(value[:min(len(value), maxParamBytes)]))))
	} else {
		p.fail(refuse(codeParams, "'%s' is missing; it is %s", name, what))
	}
}

func required[T any](p *params, name, what string) (value T) {
	if json.Unmarshal(p.values[name], &value) != nil {
		p.reject(name, what)
	}
	return value
}

// integer is required for a whole number.
func (p *params) integer(name, what string) int64 {
	n, err := strconv.ParseInt(string(p.values[name]), 10, 64)
	if err != nil {
		p.reject(name, what)
	}
	return n
}

func optional[T any](p *params, name, what string) (value T) {
	if p.has(name) {
		return required[T](p, name, what)
	}
	return value
}

func (p *params) number(name string, least, most int) int {
	n, err := strconv.Atoi(string(p.values[name]))
	if err != nil || n < least || n > most {
		p.reject(name, "a whole number from "+strconv.Itoa(least)+" to "+strconv.Itoa(most))
	}
	return n
}

// seed can be a string, because many writers of JSON round large numbers.
func (p *params) seed() uint64 {
	seed, err := strconv.ParseUint(strings.Trim(string(p.values["seed"]), `"`), 10, 64)
	if err != nil {
		p.reject("seed", "a whole number from 0 to 18446744073709551615")
	}
	return seed
}

// viewer never takes a negative number, which the engine would read as the judge.
func (p *params) viewer(players int) interp.Viewer {
	switch string(p.values["seat"]) {
	case `"judge"`:
		return interp.Judge
	case `"spectator"`:
		return interp.Spectator
	}
	return interp.Seat(p.number("seat", 0, players-1))
}

// settings gives the ruleset's parameters as --set would.
func (p *params) settings() map[string]string {
	const what = "an object of numbers, strings, true or false, or lists of them"
	settings := map[string]string{}
	for name, value := range optional[map[string]setting](p, "set", what) {
		settings[name] = string(value)
	}
	return settings
}

type setting string

func (s *setting) UnmarshalJSON(data []byte) error {
	switch {
	case startsWith(data, "{n"):
		return errors.ErrUnsupported
	case startsWith(data, `"`):
		return json.Unmarshal(data, (*string)(s))
	case !startsWith(data, "["):
		*s = setting(data)
		return nil
	}
	var items []setting
	err := json.Unmarshal(data, &items)
	for i, item := range items {
		if i > 0 {
			*s += ","
		}
		*s += item
	}
	return err
}

// list reads an optional list whose items can be large.
func (p *params) list(name, what string, most int) []json.RawMessage {
	if !p.has(name) {
		return nil
	}
	if !startsWith(p.values[name], "[") {
		p.reject(name, what)
		return nil
	}
	items, err := splitList(p.values[name], most, name)
	p.fail(err)
	return items
}

func (p *params) sources() (files []dsl.File) {
	const what = `a list such as [{"name": "cards.fuda", "text": "..."}], with names that end in .fuda, .csv or .tsv`
	for _, item := range p.list("sources", what, maxSources) {
		var file struct {
			Name string
			Text *string
		}
		if json.Unmarshal(item, &file) != nil || file.Text == nil || !source.IsFuda(file.Name) && !source.IsTable(file.Name) || len(file.Name) > maxParamBytes {
			p.reject("sources", what)
			return nil
		}
		files = append(files, dsl.File{Name: file.Name, Text: *file.Text})
	}
	return files
}

// decks returns a name for each seat, which is "" where the seat has a deck list instead.
func (p *params) decks() (names []string, lists map[int]string) {
	const what = `a list with, for each seat, a deck's name or {"list": "the text of a deck list"}`
	lists = map[int]string{}
	for seat, item := range p.list("decks", what, maxDecks) {
		var name string
		var given struct{ List string }
		switch {
		case startsWith(item, `"`) && len(item) <= maxParamBytes && json.Unmarshal(item, &name) == nil:
		case json.Unmarshal(item, &given) != nil || given.List == "":
			p.reject("decks", what)
		case len(given.List) > source.MaxDeckListMB<<20:
			p.fail(refuse(codeLimit, "this deck list is larger than the limit of %d MB", source.MaxDeckListMB))
		default:
			lists[seat] = given.List
		}
		names = append(names, name)
	}
	return names, lists
}
