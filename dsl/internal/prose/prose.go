// Package prose writes a card's rules as the text that would be printed on it.
package prose

import "github.com/fuda/fuda/dsl/internal/typed"

// Writer makes the texts of one game in one language. It is for one goroutine.
type Writer struct {
	game     *typed.Program
	language string
}

// New returns a writer for a language, such as "en" or "ja".
func New(game *typed.Program, language string) *Writer { return &Writer{game, language} }

// Author is the card's own `text`, or "" if it has none.
func (w *Writer) Author(card *typed.Card) string {
	if setting := card.Printed(w.game.Core.Text); setting != nil {
		if fixed, ok := setting.Values[0].(*typed.Const); ok {
			text, _ := fixed.Value.(typed.Text)
			return string(text)
		}
	}
	return ""
}

// Rules is the text made from the card's keywords and abilities: the keywords, then a line for each ability.
func (w *Writer) Rules(card *typed.Card) (lines []string) {
	for _, a := range card.Abilities {
		lines = append(lines, a.Label)
	}
	return lines
}

// Reminder says what a keyword does, or is "" if only the rules know.
func (w *Writer) Reminder(keyword *typed.Field) (text string) {
	for _, a := range keyword.Abilities {
		text += a.Label
	}
	return text
}

// Reminder is a keyword as a card has it, and what it does there.
type Reminder struct{ Keyword, Text string }

// Reminders explains those of a card's keywords that have something to explain.
func (w *Writer) Reminders(card *typed.Card) (list []Reminder) {
	for _, s := range card.Settings {
		if text := w.Reminder(s.Field); text != "" {
			list = append(list, Reminder{typed.Spaced(s.Field.Name.Text), text})
		}
	}
	return list
}
