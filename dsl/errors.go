package dsl

import "strings"

// Error is a mistake in a game's sources: the reasons why it does not compile, or the rule that
// failed while it was played. It has at least one diagnostic.
type Error struct{ Diagnostics []Diagnostic }

func (e *Error) Error() string {
	var all []string
	for _, d := range e.Diagnostics {
		all = append(all, d.String())
	}
	return strings.Join(all, "\n")
}

// SettingError is a request for what a game does not have: a variant, two variants together, a
// number of players, a deck, a parameter's value, a seat or a bot. The message gives the choices.
type SettingError struct{ Message string }

func (e *SettingError) Error() string { return e.Message }

// DeckError lists the deck rules that the seats' decks break.
type DeckError struct{ Problems []string }

func (e *DeckError) Error() string { return strings.Join(e.Problems, "\n") }

// LimitError refuses a file, a bundle, a save or a step of a game for its size. The message names
// the limit. A limit that is passed at a place in the sources gives an [Error] instead.
type LimitError struct{ Message string }

func (e *LimitError) Error() string { return e.Message }

// OpenError says why data is not a bundle or a saved game that this release can open.
type OpenError struct {
	Message string
	// Newer says that the data is in a later format, and so may be sound.
	Newer bool
}

func (e *OpenError) Error() string { return e.Message }
