// Package decklist reads deck lists as people save and paste them, and checks them against a
// game's deck rules. A list becomes one more source file with a deck declaration, so that saves
// and bundles hold it like any other deck.
package decklist

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/seating"
)

// Card is a card of a list, with its lines added up.
type Card struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// List is a deck list, read for one game.
type List struct {
	// Cards has them all, and Sideboard those of them that go to the game's sideboard.
	Cards, Sideboard []Card
	// Diagnostics has an error for each line that cannot be read, and a warning for each that
	// is skipped as a title or an unknown heading, or that gives a wrong total.
	Diagnostics []dsl.Diagnostic

	file    string
	entries []entry
}

// entry is a line that names a card.
type entry struct {
	Card
	zone string
}

// Read reads the list in a file's data. The error is for a rule of the game that failed;
// mistakes in the list are in its Diagnostics.
func Read(program *dsl.Program, file string, data []byte) (*List, error) {
	game, err := catalogueOf(program)
	if err != nil {
		return nil, err
	}
	r := &reader{game: game, list: &List{file: file}, line: 1}
	if len(data) > source.MaxDeckListMB<<20 {
		r.errorf("a deck list has at most %d MB", source.MaxDeckListMB)
	} else if text, flaw := source.Decode(data); flaw != nil {
		r.line = flaw.Line
		r.errorf("%s", flaw.Message)
		r.list.Diagnostics[0].Col = flaw.Col
	} else {
		r.read(text)
	}
	return r.list, nil
}

// Readable reports whether every line was understood.
func (l *List) Readable() bool {
	return !slices.ContainsFunc(l.Diagnostics, func(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError })
}

// Declare returns the program with a readable list as one more deck, which is named after its file.
func (l *List) Declare(program *dsl.Program) (with *dsl.Program, deck string, err error) {
	if !l.Readable() {
		return nil, "", &dsl.Error{Diagnostics: l.Diagnostics}
	}
	base := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, filepath.Base(l.file))
	deck = base
	taken := func(d bytecode.Deck) bool { return d.Name.Matches(deck) }
	for n := 2; slices.ContainsFunc(bytecode.Unwrap(program).Decks, taken); n++ {
		deck = base + "_" + strconv.Itoa(n)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "deck `%s` {\n", deck)
	for _, e := range l.entries {
		fmt.Fprintf(&text, "  `%s`: %d %s\n", e.zone, e.Count, bytecode.Quote(e.Name))
	}
	text.WriteString("}\n")
	with, err = program.Ruleset().With(dsl.File{Name: deck + bytecode.DeckListSuffix, Text: text.String()}).Compile(program.Variants()...)
	return with, deck, err
}

// BrokenRules words every deck rule that a readable list breaks in the first seat. Of the
// set-up, it uses the number of players and the parameters.
func (l *List) BrokenRules(program *dsl.Program, setup interp.Setup) ([]string, error) {
	program, deck, err := l.Declare(program)
	if err != nil {
		return nil, err
	}
	m, err := seating.Set(program, setup.Players, []string{deck}, setup.Params)
	if illegal := (*dsl.DeckError)(nil); !errors.As(err, &illegal) {
		return nil, err
	}
	return seating.BrokenRules(m, 0)
}
