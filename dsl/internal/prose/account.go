package prose

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// Account is what a card's made text says, for a comparison with its author's.
type Account struct {
	// Whole is the text with its reminders, before it is tidied.
	Whole string
	// Numbers are those of the abilities and keywords, without their signs, and with a 1 for "a card".
	// Explained are those that only a reminder or a stat's line has.
	Numbers, Explained []int64
	Terms              map[any]bool         // the declarations that it speaks of; false if only in explaining
	Done               map[*typed.Func]bool // the verbs that it does, and not only watches
	// Rules gives the text without its reminders, on one line.
	Rules func() string

	met []metNumber
}

// Account words a card, and notes what that takes.
func (w *Writer) Account(card *typed.Card) *Account {
	a := w.accountOf(func() string { return strings.Join(w.lines(card, true), " ") })
	a.Rules = func() string { return strings.Join(w.Rules(card), " / ") }
	return a
}

func (w *Writer) accountOf(word func() string) *Account {
	a, outer := &Account{Terms: map[any]bool{}, Done: map[*typed.Func]bool{}}, w.account
	w.account = a
	a.Whole = word()
	w.account = outer
	return a
}

// add takes in the account of a part.
func (a *Account) add(part *Account) {
	for subject, isNeeded := range part.Terms {
		a.Terms[subject] = a.Terms[subject] || isNeeded
	}
	maps.Copy(a.Done, part.Done)
	for _, n := range part.met {
		a.addNumber(n)
	}
}

type metNumber struct {
	place   typed.Expr
	value   typed.Value
	isAside bool
}

// addNumber counts a place once, though it can be worded more often.
func (a *Account) addNumber(n metNumber) {
	if slices.ContainsFunc(a.met, func(other metNumber) bool { return other.place == n.place }) {
		return
	}
	a.met = append(a.met, n)
	if n.isAside {
		a.Explained = append(a.Explained, Numbers(n.value)...)
	} else {
		a.Numbers = append(a.Numbers, Numbers(n.value)...)
	}
}

// said notes a term for the account.
func (w *Writer) said(subject any) {
	if w.account != nil {
		w.account.Terms[subject] = w.account.Terms[subject] || !w.isAside
	}
}

// saidNumber notes a number of the code.
func (w *Writer) saidNumber(e typed.Expr, value typed.Value) {
	if w.account != nil && e.Type().Base == bc.Int {
		w.account.addNumber(metNumber{e, value, w.isAside})
	}
}

// Numbers lists those that a value is written with, without their signs.
func Numbers(value typed.Value) (numbers []int64) {
	switch value := value.(type) {
	case typed.Int:
		return []int64{int64(max(value, -value))}
	case typed.Range:
		return []int64{max(value.Low, -value.Low), max(value.High, -value.High)}
	case typed.Set:
		for n := range bc.Bits(value).All() {
			numbers = append(numbers, int64(n))
		}
	case typed.List:
		for _, item := range value {
			numbers = append(numbers, Numbers(item)...)
		}
	}
	return numbers
}

// aside builds something whose numbers an author need not repeat.
func (w *Writer) aside(build func() piece) piece {
	defer func(was bool) { w.isAside = was }(w.isAside)
	w.isAside = true
	return build()
}

// unheard builds something that a card's text does not really say.
func (w *Writer) unheard(build func() piece) piece {
	account := w.account
	w.account = nil
	defer func() { w.account = account }()
	return build()
}

// Written lists the texts that a card's author has given it, in any language, with their braces filled in.
func (w *Writer) Written(card *typed.Card) (texts []typed.Words) {
	for _, s := range card.Settings {
		if s.Field == w.game.Core.Text {
			texts = append(texts, typed.Words{Pos: s.Pos(), Text: cmp.Or(card.Written, Stored(w.game, card))})
		}
	}
	for _, language := range w.game.Languages {
		if t := language.Translations[card]; t != nil && t.Attributes["text"].Text != "" {
			texts = append(texts, t.Attributes["text"])
		}
	}
	for i := range texts {
		texts[i].Text = w.filled(texts[i].Text, card, texts[i].Pos.Filename)
	}
	return texts
}

// numberWords has the phrase "number_words" of all the library's languages, since an author can write in any.
var numberWords = sync.OnceValue(func() (all struct {
	spaced map[string]string
	others *strings.Replacer
}) {
	var pairs []string
	all.spaced = map[string]string{}
	files, _ := stdlib.Languages.ReadDir("languages") // embedded, so it is there
	for _, file := range files {
		code, ok := strings.CutSuffix(file.Name(), phrasesFile)
		if !ok {
			continue
		}
		for pair := range strings.FieldsSeq(libraryPhrases(code)["number_words"]) {
			word, digits, _ := strings.Cut(pair, "=")
			if strings.ContainsFunc(word, isNotLatin) {
				pairs = append(pairs, word, digits)
			} else {
				all.spaced[word] = digits
			}
		}
	}
	all.others = strings.NewReplacer(pairs...)
	return all
})

// Comparable is a text in small letters of the usual width, with its numbers in digits. Signs such as ① stay.
func Comparable(text string) string {
	numbers := numberWords()
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = numbers.others.Replace(strings.ToLower(bc.Spaced(width.Fold.String(text))))
	} else {
		text = strings.ToLower(bc.Spaced(text))
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for text != "" {
		rest := strings.TrimLeftFunc(text, unicode.IsLetter)
		word := text[:len(text)-len(rest)]
		text = strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) })
		plain.WriteString(cmp.Or(numbers.spaced[word], word))
		plain.WriteString(rest[:len(rest)-len(text)])
	}
	return plain.String()
}
