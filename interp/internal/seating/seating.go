// Package seating turns a user's settings into a game that is ready to start.
package seating

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

func refuse(format string, args ...any) error {
	return &dsl.SettingError{Message: fmt.Sprintf(format, args...)}
}

// Located gives a run-time error its line of source. It leaves alone one that WithRoom will mend.
func Located(program *dsl.Program, err error) error {
	if fault, ok := errors.AsType[*vm.Fault](err); ok && !vm.Cramped(err) {
		found := Diagnostic(program, fault.Site, "run-time", fault.Message)
		if fault.Secret {
			found.Source = "" // it would name the card
		}
		return &dsl.Error{Diagnostics: []dsl.Diagnostic{found}}
	}
	return err
}

// Diagnostic is an error at a place in a program's sources.
func Diagnostic(program *dsl.Program, site bytecode.Site, code, message string) dsl.Diagnostic {
	return dsl.Diagnostic{
		File: site.File, Line: site.Line, Col: site.Col, Severity: dsl.SeverityError, Code: code, Message: message,
		Source: program.Ruleset().Line(site.File, site.Line),
	}
}

// Set returns a game with its parameters set and its decks in place and checked. It returns
// the game with a *dsl.DeckError too.
func Set(program *dsl.Program, players int, deckNames []string, params map[string]string) (*vm.Machine, error) {
	return SetIn(program, bytecode.Unwrap(program), players, deckNames, params)
}

// SetIn is Set in a given build of the program, or in a roomier one if the set-up needs that.
func SetIn(
	program *dsl.Program, code *bytecode.Program, players int, deckNames []string, params map[string]string,
) (*vm.Machine, error) {
	return SetWithin(context.Background(), program, code, players, deckNames, params)
}

// SetWithin is SetIn for a machine with a context.
func SetWithin(
	ctx context.Context, program *dsl.Program, code *bytecode.Program,
	players int, deckNames []string, params map[string]string,
) (m *vm.Machine, err error) {
	err = WithRoom(program, code, func(code *bytecode.Program) (err error) {
		m, err = set(ctx, code, players, deckNames, params)
		return err
	})
	return m, err
}

func set(
	ctx context.Context, code *bytecode.Program, players int, deckNames []string, params map[string]string,
) (*vm.Machine, error) {
	if players == 0 {
		players = max(code.DefaultPlayers, min(len(deckNames), code.MaxPlayers))
	}
	if players < code.MinPlayers || players > code.MaxPlayers {
		if code.MinPlayers == code.MaxPlayers {
			return nil, refuse("%s is for %d players, not %d", code.Title.Text, code.MinPlayers, players)
		}
		return nil, refuse("%s is for %d to %d players, not %d", code.Title.Text, code.MinPlayers, code.MaxPlayers, players)
	}
	m := vm.New(code, players)
	m.SetContext(ctx)
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if err := setParam(m, name, params[name]); err != nil {
			return nil, err
		}
	}
	decks, err := chooseDecks(code, players, deckNames)
	if err == nil {
		err = GiveDecks(m, decks)
	}
	if err == nil {
		err = checkDecks(m, decks)
	}
	return m, err
}

func choices(what, name string, valid []string) error {
	return refuse("%s", bytecode.Unknown(what, name, valid))
}

// chooseDecks gives the seats that have no deck named the default ones, in turn.
func chooseDecks(code *bytecode.Program, players int, names []string) (decks []int, err error) {
	if len(names) > players {
		return nil, refuse("there are %d decks for %d players; give each seat at most one", len(names), players)
	}
	var valid []string
	for _, deck := range code.Decks {
		valid = append(valid, deck.Name.Text)
	}
	for _, name := range names {
		i := slices.IndexFunc(code.Decks, func(deck bytecode.Deck) bool { return deck.Name.Matches(name) })
		if i < 0 {
			return nil, choices("deck", name, valid)
		}
		decks = append(decks, i)
	}
	for len(decks) < players && len(code.DefaultDecks) > 0 {
		decks = append(decks, code.DefaultDecks[len(decks)%len(code.DefaultDecks)])
	}
	return decks, nil
}

// GiveDecks creates the cards of a deck for each seat in order. Every game starts so, once its
// parameters are set, so this first works out the printed stats that depend on them.
func GiveDecks(m *vm.Machine, decks []int) error {
	if reprint := m.Program.Reprint; reprint != 0 {
		if err := m.Run(reprint); err != nil {
			return err
		}
	}
	for seat, deck := range decks {
		if err := m.Run(m.Program.Decks[deck].Func, int64(seat+1)); err != nil {
			return err
		}
	}
	return nil
}

// BrokenRules words the deck rules that a seat's cards break. Seats count from 0.
func BrokenRules(m *vm.Machine, seat int) (broken []string, err error) {
	for _, rule := range m.Program.DeckRules {
		legal, err := m.Eval(rule.Func, int64(seat+1))
		if err != nil {
			return nil, err
		}
		if legal[0] != 0 {
			continue
		}
		message := rule.Message
		if len(rule.Rules) > 0 {
			message += " (" + strings.Join(rule.Rules, ", ") + ")"
		}
		broken = append(broken, message)
	}
	return broken, nil
}

func checkDecks(m *vm.Machine, decks []int) error {
	var problems []string
	for seat, deck := range decks {
		broken, err := BrokenRules(m, seat)
		if err != nil {
			return err
		}
		for _, rule := range broken {
			problems = append(problems, fmt.Sprintf("p%d's deck '%s' is illegal: %s", seat+1, m.Program.Decks[deck].Name.Text, rule))
		}
	}
	if problems != nil {
		return &dsl.DeckError{Problems: problems}
	}
	return nil
}
