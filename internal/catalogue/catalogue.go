// Package catalogue is a game's cards as they are printed, in one language. Package dsl makes it from the
// typed tree, and the commands that print, export or draw cards read it.
package catalogue

import (
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// Game is what a box would hold.
type Game struct {
	Title string
	Cards []Card // in order of declaration
	Decks []Deck
	// UsualDecks are the IDs of those that the seats take in turn, if they name none.
	UsualDecks []string
	Params     []Param
	// Turn lists the phases that the phase `turn` runs.
	Turn []Term
	// Rested and Attached are the game's names, as a view gives them, for the library's variables that turn a card
	// and put it on another. They are "" without those modules.
	Rested, Attached string
}

// Term is something that the sources name: ID as they spell it, and Name as a player reads it.
type Term struct{ ID, Name string }

// Card is a card as printed. A stat that depends on parameters has its value under their defaults.
type Card struct {
	Term
	Kind Term
	// KindNumber counts, from 0, the kinds that have cards.
	KindNumber int
	Private    bool
	File       string
	Line, Col  int

	// Stats are all that its kind has, with those that the layout shows first.
	Stats []Stat
	// Keywords are its keywords and tags, each with its arguments.
	Keywords  []Term
	Reminders []Reminder
	// Text is the author's, and Rules the text made from its keywords and abilities.
	Text  string
	Rules []string
	// InView is the text as a view of a game has it, unless that game's settings or effects change it.
	InView string
	// Picture is a path from the game's folder, or "".
	Picture string
	// Copies is the sum of its counts in tables, or 1 if no table counts it.
	Copies int
}

// Reading is what a player reads on the card, line by line: the author's text if it has one, else the made text.
func (c Card) Reading() []string {
	if c.Text != "" {
		return strings.Split(c.Text, "\n")
	}
	return c.Rules
}

// Reminder says what one of a card's keywords does there.
type Reminder struct{ Keyword, Text string }

// Sort is the type of a stat's values.
type Sort uint8

// The sorts of value.
const (
	Number Sort = iota
	Flag
	Enum
	Words
)

// Stat is a printed stat of one card.
type Stat struct {
	Term
	Sort Sort
	// Declared is its place among the game's stats, in order of declaration.
	Declared int
	// Several is set for a set, a list or a range. Any other stat has one value, or none for `none`.
	Several bool
	Values  []Value
	// Telling says that it belongs on the card's face: it has a value, or is a zero that a player would look for.
	Telling bool
	// Varies says that it depends on parameters.
	Varies bool
}

// Value is one value of a stat.
type Value struct {
	Term
	// Number is a number itself, 1 for true, or an enum value's place from 1.
	Number int64
	// Short is how a generated name spells an enum value, as "Q" for queen.
	Short string
}

// Unknown stands for a value that depends on parameters in a way that only a running game works out.
const Unknown = "?"

// Of is a number as a value.
func Of(n int64) Value {
	digits := strconv.FormatInt(n, 10)
	return Value{Term{digits, digits}, n, digits}
}

// Words gives the values, with commas between them.
func (s Stat) Words() string {
	var names []string
	for _, value := range s.Values {
		names = append(names, value.Name)
	}
	return strings.Join(names, ", ")
}

// Deck is a declared deck.
type Deck struct {
	Term
	// Spellings are all the names by which it can be asked for.
	Spellings bytecode.Name
	About     string
	// Cards has a line for each card, in the order in which the deck first names them.
	Cards []Count
	// Varies says that it also has cards that depend on parameters without a default.
	Varies bool
}

// Count is so many copies of the card at an index of [Game.Cards].
type Count struct{ Card, Copies int }

// Param is a parameter that a new game can set.
type Param struct {
	Term
	// Default is written as --set takes it. Choices lists the values of a yes-or-no or an enum.
	Default string
	Choices []string
}

// Handle is embedded in a dsl.Ruleset, to which it adds no exported name.
type Handle func(language string, variants []string) (*Game, error)

func (h Handle) catalogue(language string, variants []string) (*Game, error) {
	return h(language, variants)
}

// Read returns the catalogue of a *dsl.Ruleset. The error is a *dsl.Error or a *dsl.SettingError.
func Read(ruleset interface {
	catalogue(string, []string) (*Game, error)
}, language string, variants []string) (*Game, error) {
	return ruleset.catalogue(language, variants)
}
