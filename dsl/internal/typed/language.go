package typed

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Language is a game's words in one language. A nil *Language is English.
//
// A subject is a *Card, *Kind, *Enum, *EnumValue, *Zone, *Phase, *Field, *Func, *Constant, *Menu, *Hook, *Deck
// or *Rule, or a Key for what the tree has no node for.
type Language struct {
	Code string
	// Declared is the first `language` block of the game's own files, if there is one.
	Declared *diag.Pos
	// Translations are by subject.
	Translations map[any]*Translation
	// Catalogue has the same words by name, as a running game needs them.
	Catalogue *bc.Language
}

// Key is the subject that is a rule's number, a text, a message, a phrase, a variant or a trigger class.
type Key = bc.Term

// Translation is all that a language says of one subject.
type Translation struct {
	Words      *Words // its name, or its text; nil if it has only attributes
	Attributes map[string]Words
}

// Words is a text of a language, and where it stands.
type Words struct {
	Pos  diag.Pos
	Text string
}

// Wording is a text of the sources that a player may read: a line of the log, a question or a label.
type Wording struct {
	Words
	// HasValues says that its braces hold values, which a translation must keep.
	HasValues bool
	// Optional says that a language can do without it.
	Optional bool
}

// Language returns nil unless the game declares the language, or was checked in order to be read in it.
func (p *Program) Language(code string) *Language {
	if i := slices.IndexFunc(p.Languages, func(l *Language) bool { return l.Code == code }); i >= 0 {
		return p.Languages[i]
	}
	return nil
}

func (l *Language) catalogue() *bc.Language {
	if l == nil {
		return nil
	}
	return l.Catalogue
}

// Find returns a subject's name or text, if the language has it.
func (l *Language) Find(subject any) (words string, ok bool) {
	if l == nil || l.Translations[subject] == nil || l.Translations[subject].Words == nil {
		return "", false
	}
	return l.Translations[subject].Words.Text, true
}

// Name is a subject's name or text: in the language, or else as it is declared, with spaces for underscores.
func (l *Language) Name(subject any) string {
	if words, ok := l.Find(subject); ok {
		return words
	}
	return (*bc.Language)(nil).Term(TermOf(subject))
}

// Attribute returns one of the named texts of a subject.
func (l *Language) Attribute(subject any, name string) (text string, ok bool) {
	if l == nil || l.Translations[subject] == nil {
		return "", false
	}
	words, ok := l.Translations[subject].Attributes[name]
	return words.Text, ok
}

// Text gives a label, a question or a line of the log, with its {values} still in it.
func (l *Language) Text(english string) string { return l.catalogue().Text(english) }

// Say words a message; see [bc.Language.Say].
func (l *Language) Say(message bc.Message, values ...any) string {
	return l.catalogue().Say(message, values...)
}

// TermOf is what a running game knows a subject by.
func TermOf(subject any) bc.Term {
	switch s := subject.(type) {
	case *Card:
		return bc.TermOf(bc.OfCard, s.Name.Text)
	case *Kind:
		return bc.TermOf(bc.OfKind, s.Name.Text)
	case *Enum:
		return bc.TermOf(bc.OfEnum, s.Name)
	case *EnumValue:
		return bc.ValueTerm(s.Enum.Name, s.Name.Text)
	case *Zone:
		return bc.TermOf(bc.OfZone, s.Name.Text)
	case *Phase:
		return bc.TermOf(bc.OfPhase, s.Name.Text)
	case *Field:
		return bc.TermOf(bc.OfStat, s.Name.Text)
	case *Constant:
		return bc.TermOf(bc.OfStat, s.Name)
	case *Func:
		if s.Sort == Def {
			return bc.TermOf(bc.OfStat, s.Name)
		}
		return bc.TermOf(bc.OfVerb, s.Name)
	case *Menu:
		return bc.TermOf(bc.OfMenu, s.Name)
	case *Hook:
		return bc.TermOf(bc.OfAbility, s.Name)
	case *Deck:
		return bc.TermOf(bc.OfDeck, s.Name.Text)
	case *Rule:
		return bc.TermOf(bc.OfStateRule, s.Name)
	}
	return subject.(Key)
}

// PlainLine is the line of an event or an action that has no `says`: its own phrase, with its
// parameters in braces, and those in the order in which they stand there.
func (f *Func) PlainLine() (text string, params []*Param) {
	text, rest := bc.Spaced(f.Name), f.Params
	if f.Sort == Action {
		last := len(rest) - 1
		text, params, rest = "{"+rest[last].Name+"}: "+text, []*Param{rest[last]}, rest[:last]
	}
	for _, param := range rest {
		if param.Preposition != "" {
			text += " " + param.Preposition
		}
		text += " {" + param.Name + "}"
	}
	return text, append(params, rest...)
}

var nounMessages = map[bc.Base]bc.Message{
	bc.Int: bc.Message("a number"), bc.Bool: bc.Message("a condition"), bc.Player: bc.Message("a player"),
	bc.Zone: bc.Message("a zone"), bc.Phase: bc.Message("a phase"), bc.Definition: bc.Message("a card name"),
	bc.Ability: bc.Message("an ability"), bc.Text: bc.Message("a text"),
}

// Noun is Describe for one value, noted in a phrasebook.
func (p *Program) Noun(t Type, book bc.Phrasebook) bc.Term {
	english := p.Describe(t)
	switch t.Base {
	case bc.Object:
		var kinds []bc.Term
		for id := range t.Kinds.All() {
			if p.Kinds[id].Widest(t.Kinds) {
				kinds = append(kinds, TermOf(p.Kinds[id]))
			}
		}
		if kinds == nil {
			kinds = append(kinds, TermOf(p.Core.Card))
		}
		book.Note(english, bc.Message("a {noun}"), Joined(book, bc.Message("{one} or {other}"), kinds))
	case bc.Enum:
		book.Note(english, bc.Message("a {noun}"), TermOf(t.Enum))
	default:
		book.Note(english, nounMessages[t.Base])
	}
	return bc.TermOf(bc.OfText, english)
}

// Joined makes one term of several, by a message that joins two.
func Joined(book bc.Phrasebook, two bc.Message, terms []bc.Term) bc.Term {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return bc.TermOf(bc.OfText, book.Make(two, Joined(book, two, terms[:half]), Joined(book, two, terms[half:])))
}

// Moment names a pattern's event, with its phase if it is the start or the end of one.
func (p *Program) Moment(pattern *Pattern) bc.Term {
	event := TermOf(pattern.Event)
	if pattern.Event != p.Core.Begin && pattern.Event != p.Core.End || len(pattern.Args) == 0 {
		return event
	}
	if fixed, ok := pattern.Args[0].Value.(*Const); ok {
		if phase, ok := fixed.Value.(*Phase); ok {
			return bc.TermOf(bc.OfText, p.Phrases.Make(bc.Message("{begin or end} {phase}"), event, TermOf(phase)))
		}
	}
	return event
}

// UsualQuestion asks for a later parameter of an action, if that has no question of its own.
func (f *Func) UsualQuestion(param *Param) string {
	return bc.Spaced(f.Name) + " " + param.Preposition + " ..."
}
