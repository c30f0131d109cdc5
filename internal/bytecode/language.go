package bytecode

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// English is the code of the language that the sources, the library and Go's own messages are keyed by.
const English = "en"

// Language is a game's words in one language. Whatever it lacks stays in English, and so a nil
// *Language is English. It never changes once it is made.
//
// Words are of three sorts. A declared thing has a name, under its [Term]. A text of the sources, or a
// [Message] of Go code, has a translation under its English words, with the same {values} in any
// order. What the compiler has put together, such as "choose a unit", is put together again
// from its [Phrase].
type Language struct {
	Code    string
	Words   map[Term]string
	Phrases Phrasebook
}

// Sort says what a Term stands for.
type Sort string

// The sorts of term.
const (
	Verbatim    Sort = "" // the same in every language
	OfGame      Sort = "game"
	OfVariant   Sort = "variant"
	OfCard      Sort = "card"
	OfKind      Sort = "kind"
	OfEnum      Sort = "enum"
	OfValue     Sort = "value" // see [ValueTerm]
	OfZone      Sort = "zone"
	OfPhase     Sort = "phase"
	OfStat      Sort = "stat" // also a variable, a parameter, a keyword, a tag, a def or a constant
	OfVerb      Sort = "verb"
	OfAction    Sort = "action" // an action as an option, with its first parameter in braces
	OfMenu      Sort = "menu"
	OfAbility   Sort = "ability"
	OfTrigger   Sort = "trigger"
	OfDeck      Sort = "deck"
	OfStateRule Sort = "state rule" // also an `always`
	OfRule      Sort = "rule"       // the text of a rule, under its number
	OfText      Sort = "text"
	OfMessage   Sort = "message"
	OfPhrase    Sort = "phrase" // a part of the grammar of card text
)

// Term is something that has words in a language. A declared name has spaces for underscores.
type Term struct {
	Sort Sort
	Name string
}

// TermOf is the term of a name as it is declared.
func TermOf(sort Sort, name string) Term {
	switch sort {
	case Verbatim, OfGame, OfCard, OfRule, OfText, OfMessage, OfPhrase:
		return Term{sort, name}
	}
	return Term{sort, Spaced(name)}
}

// ValueTerm is the term of an enum's value. Enums can share a value's name.
func ValueTerm(enum, value string) Term { return TermOf(OfValue, enum+"\n"+value) }

// Message is English that Go code shows to a player, with {names} for its values. The library's
// language files have each one, which a test checks by finding the literals that are given to Say, Fail
// or this type.
type Message string

// Phrase is a message with the terms that fill it.
type Phrase struct {
	Message Message
	Terms   []Term
}

// Phrasebook has the texts that the compiler has put together, by their English.
type Phrasebook map[string]Phrase

// Note lists a text, and returns it.
func (b Phrasebook) Note(english string, message Message, terms ...Term) string {
	if _, known := b[english]; !known && !slices.Contains(terms, Term{OfText, english}) {
		b[english] = Phrase{message, terms}
	}
	return english
}

// Make is Note for a text whose English is the message with its terms.
func (b Phrasebook) Make(message Message, terms ...Term) string {
	return b.Note((*Language)(nil).phrase(Phrase{message, terms}), message, terms...)
}

// IsEnglish reports whether names and texts are read as they are declared.
func (l *Language) IsEnglish() bool { return l == nil || l.Code == English }

// Find returns a term's words, if the language has them.
func (l *Language) Find(term Term) (words string, ok bool) {
	if l != nil {
		words, ok = l.Words[term]
	}
	return words, ok
}

// Term gives a term in the language.
func (l *Language) Term(term Term) string {
	if words, ok := l.Find(term); ok {
		return words
	}
	if term.Sort == OfValue {
		_, value, _ := strings.Cut(term.Name, "\n")
		return value
	}
	if term.Sort == OfText && !l.IsEnglish() {
		if phrase, ok := l.Phrases[term.Name]; ok {
			return l.phrase(phrase)
		}
	}
	return term.Name
}

// Name gives the name of something that is declared.
func (l *Language) Name(sort Sort, declared string) string { return l.Term(TermOf(sort, declared)) }

// Text gives a label, a question or a line of the log, with its {values} still in it.
func (l *Language) Text(english string) string { return l.Term(Term{OfText, english}) }

// Say words a message. The values go to its {names} in the order in which those first stand in the English.
func (l *Language) Say(message Message, values ...any) string {
	translated := l.Term(Term{OfMessage, string(message)})
	if len(values) == 0 {
		return translated
	}
	words := make([]string, 0, 4)
	for _, value := range values {
		text, isText := value.(string)
		if !isText {
			text = fmt.Sprint(value)
		}
		words = append(words, text)
	}
	return Fill(translated, appendPlaceholders(make([]string, 0, 4), string(message)), words)
}

// Fail is Say, as an error.
func (l *Language) Fail(message Message, values ...any) error {
	return errors.New(l.Say(message, values...))
}

// List joins words as a list with commas does.
func (l *Language) List(words []string) string { return strings.Join(words, l.Say(", ")) }

// Hint suggests the choice that name most likely misspells, as the end of a sentence, or is "".
func (l *Language) Hint(name string, choices []string) string {
	if near := Nearest(name, choices); near != "" {
		return l.Say("; did you mean '{name}'?", near)
	}
	return ""
}

func (l *Language) phrase(p Phrase) string {
	values := make([]any, len(p.Terms))
	for i, term := range p.Terms {
		values[i] = l.Term(term)
	}
	return l.Say(p.Message, values...)
}

// cut finds a text's first placeholder, with its braces. With none, before is the whole text.
func cut(text string) (before, placeholder, after string) {
	if open := strings.IndexByte(text, '{'); open >= 0 {
		if size := strings.IndexByte(text[open:], '}') + 1; size > 0 {
			return text[:open], text[open : open+size], text[open+size:]
		}
	}
	return text, "", ""
}

// Split cuts a text at its placeholders: words[0], placeholders[0], words[1] and so on.
func Split(text string) (words, placeholders []string) {
	for {
		before, placeholder, after := cut(text)
		if words = append(words, before); placeholder == "" {
			return words, placeholders
		}
		placeholders, text = append(placeholders, placeholder), after
	}
}

// Placeholders lists the {values} of a text with their braces, each once.
func Placeholders(text string) []string { return appendPlaceholders(nil, text) }

func appendPlaceholders(found []string, text string) []string {
	for text != "" {
		var placeholder string
		if _, placeholder, text = cut(text); placeholder != "" && !slices.Contains(found, placeholder) {
			found = append(found, placeholder)
		}
	}
	return found
}

// Fill puts words in place of a text's placeholders. Braces inside those words stay as they are.
func Fill(text string, placeholders, words []string) string {
	filled := make([]byte, 0, 128)
	for text != "" {
		before, placeholder, after := cut(text)
		if i := slices.Index(placeholders, placeholder); i >= 0 && i < len(words) {
			placeholder = words[i]
		}
		filled = append(append(filled, before...), placeholder...)
		text = after
	}
	return string(filled)
}
