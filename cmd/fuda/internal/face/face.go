// Package face draws a card in HTML. One face serves the sheets of `fuda print` and the table of `fuda play`.
//
// A face is made from a card as printed, and knows no game. It tells the parts of a card by their types: a number
// goes in a badge, a word in the line under the picture, and the stat that is a price in the corner. Every length in
// face.css is in em, so one font size scales the card. A game restyles it through the classes that docs/printing.md
// lists, which are therefore fixed.
package face

import (
	_ "embed"
	"html/template"
	"slices"
	"strings"
	"unicode"

	"github.com/fuda/fuda/internal/catalogue"
)

var (
	// Template defines "face", for a [Face].
	//
	//go:embed face.html
	Template string
	// Style is the CSS for it.
	//
	//go:embed face.css
	Style string
	// Script defines fitText, which fits a face's text to the fonts that the browser really has.
	//
	//go:embed face.js
	Script string
)

// Face is one card, ready for the template.
type Face struct {
	Name, Kind string
	// Classes name its kind and its enum values, for a game's CSS.
	Classes []string
	// Tone is the colour of its frame.
	Tone template.CSS
	Cost *Stat
	// Traits are words, Keywords are words that the text does not already have, and Numbers go in badges.
	Traits, Keywords, Numbers []Stat
	Text                      []string
	Reminders                 []catalogue.Reminder
	// Rank and Pip stand in place of the emblem on a card that is only a rank, as a playing card is.
	Rank, Pip string
	Emblem    template.HTML
	// NameSize and TextSize are in em.
	NameSize, TextSize float64
}

// Stat is a value on a face.
type Stat struct {
	ID, Name, Value string
	// Bare says that the value needs no name before it.
	Bare bool
	// Minor says that a small card can do without it.
	Minor bool
	// Change is "up", "down", "lost" or "other" for a stat that effects have changed in play.
	Change string
}

// prices are the usual names of what a card costs, the likeliest first.
var prices = []string{"cost", "price", "level"}

// pips are the signs of the usual suits.
var pips = map[string]string{"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}

// Of lays a card out. fits is false if its text is too long at any size that can be read.
func Of(card catalogue.Card) (f Face, fits bool) {
	f = Face{Name: card.Name, Kind: card.Kind.Name, Tone: tone(card), Text: card.Reading()}
	f.Classes = []string{"kind-" + Class(card.Kind.ID)}
	if card.Text == "" {
		f.Reminders = card.Reminders
	}
	price := priceOf(card)
	for _, stat := range card.Stats {
		if !stat.Telling {
			continue
		}
		shown := Stat{ID: stat.ID, Name: stat.Name, Value: stat.Words()}
		switch {
		case stat.ID == price:
			f.Cost = &shown
		case stat.Sort == catalogue.Number && !stat.Several:
			f.Numbers = append(f.Numbers, shown)
		case stat.Sort == catalogue.Flag && !stat.Several:
			f.addKeyword(stat.Term)
		default:
			shown.Bare = stat.Sort == catalogue.Enum && !slices.Contains(prices, stat.ID) && !repeats(stat, card)
			f.Traits = append(f.Traits, shown)
		}
		for i := 0; stat.Sort == catalogue.Enum && i < len(stat.Values); i++ {
			f.Classes = append(f.Classes, Class(stat.ID)+"-"+Class(stat.Values[i].ID))
		}
	}
	for i := 0; card.Text != "" && i < len(card.Keywords); i++ { // a made text starts with them
		f.addKeyword(card.Keywords[i])
	}
	f.findRank(card)
	if f.Rank == "" {
		f.Emblem = Emblem(card.ID)
	}
	fits = f.fit()
	return f, fits
}

func priceOf(card catalogue.Card) string {
	for _, name := range prices {
		if slices.ContainsFunc(card.Stats, func(s catalogue.Stat) bool {
			return s.ID == name && s.Sort == catalogue.Number && !s.Several
		}) {
			return name
		}
	}
	return ""
}

// repeats reports whether a stat's values alone would be unclear: it counts one several times, as a cost in
// colours does, or an earlier stat has the same.
func repeats(stat catalogue.Stat, card catalogue.Card) bool {
	for _, other := range card.Stats {
		if other.ID == stat.ID {
			break
		} else if other.Telling && slices.Contains(other.Values, stat.Values[0]) {
			return true
		}
	}
	return len(slices.Compact(slices.Clone(stat.Values))) < len(stat.Values)
}

func (f *Face) addKeyword(keyword catalogue.Term) {
	if !mentions(strings.Join(f.Text, " "), keyword.Name) {
		f.Keywords = append(f.Keywords, Stat{ID: keyword.ID, Name: keyword.Name})
	}
}

// mentions reports whether a text has a word, or some words in a row.
func mentions(text, words string) bool {
	apart := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	spaced := func(text string) string { return strings.Join(strings.FieldsFunc(strings.ToLower(text), apart), " ") }
	text, wanted := spaced(text), spaced(words)
	if strings.ContainsFunc(wanted, isWide) { // such a script has no spaces
		return strings.Contains(text, wanted)
	}
	return strings.Contains(" "+text+" ", " "+wanted+" ")
}

func (f *Face) findRank(card catalogue.Card) {
	if len(f.Text) > 0 {
		return
	}
	for _, stat := range card.Stats {
		switch {
		case stat.Several || len(stat.Values) == 0:
		case stat.ID == "rank":
			f.Rank = stat.Values[0].Short
			if stat.Values[0].ID == "ten" {
				f.Rank = "10" // a name has T, to be as short as the others
			}
		case stat.ID == "suit":
			f.Pip = pips[stat.Values[0].ID]
		}
	}
	const longestRank = 2
	if f.Rank == "" || widths.StringWidth(f.Rank) > longestRank {
		f.Rank, f.Pip = "", ""
		return
	}
	isIndex := func(s Stat) bool { return s.ID == "rank" || s.ID == "suit" && f.Pip != "" }
	f.Numbers, f.Traits = slices.DeleteFunc(f.Numbers, isIndex), slices.DeleteFunc(f.Traits, isIndex)
	f.Classes = append(f.Classes, "ranked")
	if f.Cost == nil && len(f.Traits) == 0 && widths.StringWidth(card.ID) <= longestRank+1 {
		f.Classes = append(f.Classes, "index-only") // its name says no more than the index
	}
}

// Class spells a name of the sources as a part of a class's name.
func Class(id string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && !unicode.IsSpace(r) || unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, id)
}

// Class is the stat's class.
func (s Stat) Class() string { return "stat-" + Class(s.ID) }

// Paragraph is a line of the text, with what its keywords do.
type Paragraph struct{ Text, Reminder string }

// Paragraphs puts each reminder after the line that has its keyword.
func (f Face) Paragraphs() []Paragraph {
	paragraphs := make([]Paragraph, len(f.Text))
	for i, line := range f.Text {
		paragraphs[i].Text = line
	}
	for _, reminder := range f.Reminders {
		i := slices.IndexFunc(paragraphs, func(p Paragraph) bool { return mentions(p.Text, reminder.Keyword) })
		if i < 0 {
			i, paragraphs = len(paragraphs), append(paragraphs, Paragraph{Text: reminder.Keyword})
		}
		if !mentions(reminder.Keyword, reminder.Text) { // else it only says the keyword again
			paragraphs[i].Reminder += bracketed(reminder.Text)
		}
	}
	return paragraphs
}

func bracketed(text string) string {
	if strings.ContainsFunc(text, isWide) {
		return "（" + text + "）"
	}
	return " (" + text + ")"
}
